import csv
import json
import re
from itertools import pairwise
from pathlib import Path

import pytest

from okey_rules import okey101
from okey_rules.bots import play
from okey_rules.bots.okey101 import greedy_bot
from tests.okey101.moments import POOR, RICH

CHECK = ["check", "--game", "101", "--indicator", "K9"]
LOW = "R1 R2 R3 R1 R2 R3 Y1 Y2 Y3 B1 B2 B3 K1 K2 K3 K4 Y4 B4 R4 R5 R6"


def test_bots_play_a_whole_game_and_its_record_replays(run):
    status, out, err = run("play", "--game", 101, "--seed", 7, "--record", "game.json")
    final = play([greedy_bot] * 4, 7, rules=okey101.STANDARD)
    assert (status, err) == (0, "")
    assert re.findall("Points: (.*)", out) == [
        " ".join(map(str, it.points)) for it in final.results
    ]
    assert out.count(" opens with ") == sum(4 - it.opened.count(None) for it in final.results)
    status, told, _ = run("replay", "game.json")
    assert set(out.splitlines()[:-1]) < set(told.splitlines())
    assert (status, told.splitlines()[-1]) == (0, f"The record is valid: {final.step} actions.")


def test_fines_are_told(run):
    out = run("play", "--game", 101, "--seed", 7, "--against", "random").out
    assert re.search(r"Seat \d is fined 101\.", out)


@pytest.mark.parametrize(
    ("hand", "status", "headline"),
    [
        (RICH, 0, "Opens with melds (108 points) or with pairs (5 pairs)"),
        (POOR, 1, "Does not open: 72 points, 0 pairs"),
        (f"{LOW} K13", 0, "Opens with melds, by going out: 57 points"),
        ("R1", 1, "Does not open: 0 points, 0 pairs"),
    ],
)
def test_check_gives_the_best_openings(run, hand, status, headline):
    outcome = run(*CHECK, hand, "--svg", "hand.svg")
    assert (outcome.status, outcome.out.splitlines()[0]) == (status, headline)
    assert json.loads(run(*CHECK, hand, "--json").out)["opens"] is (status == 0)


def test_the_marks_are_house_rules(run):
    assert run(*CHECK, POOR, "--rule", "opening_points=51").status == 0
    assert "use players, rounds," in run(*CHECK, POOR, "--rule", "high_one=true").refusal()
    assert "1 to 22 tiles, got 23" in run(*CHECK, POOR, "J J").refusal()
    assert "invalid choice" in run("play", "--game", "102").refusal()


def test_files_and_sheets_of_hands(run, tmp_path):
    (tmp_path / "hands").write_text(f"tiles\n{RICH}\n{POOR}\n")
    status, out, err = run(*CHECK, "--csv", "hands")
    assert [row[1:] for row in csv.reader(out.splitlines())] == [
        ["opens", "pattern", "points", "pairs", "error"],
        ["true", "melds", "108", "5", ""],
        ["false", "", "72", "0", ""],
    ]
    assert (status, err) == (1, "2 rows: 1 opening, 1 not opening, 0 bad\n")
    assert "line 3: Does not open" in run(*CHECK, "--file", "hands").out


def test_the_arena(run):
    out = run("arena", "greedy", "random", "--game", 101, "--games", 2, "--rule", "rounds=1").out
    assert "points a round (lower is better)" in out
    assert (
        "games: 2;" in run("arena", "greedy", "random", "--games", 2, "--rule", "max_rounds=1").out
    )


APP = """escalating=true partners=true partner_raises=false twin_pairs=any rounds=3
    lost_wild_fine=101 opening_bonuses=[[110,6,101]] lay_off_limit=2 limit_each_end=true"""


def test_a_game_under_an_apps_rules_is_told_with_whole_openings_and_replays(run):
    rules = [word for rule in APP.split() for word in ("--rule", rule)]
    told = run("play", "--game", 101, "--seed", 7, *rules, "--record", "game.json").out
    states = list(okey101.Record.from_json(Path("game.json").read_text()).replay())
    worths = [a.opening_worth for a, b in pairwise(states) if a.opening and b.turn > a.turn]
    assert [int(it) for it in re.findall(r"The opening has (\d+)", told)] == worths
    assert all(it in told for it in ("earns a bonus of 101", "For seat 1 and seat 3, an opening"))
    assert "The record is valid" in run("replay", "game.json").out
    assert (
        "opening_bonuses must be"
        in run("play", "--game", 101, "--rule", "opening_bonuses=[[1").refusal()
    )
