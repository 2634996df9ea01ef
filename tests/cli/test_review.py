import json
import re
from pathlib import Path
from xml.etree import ElementTree

import pytest

from okey_rules import GameState, Rules, bots, describe, okey101, to_data
from okey_rules.analysis import review
from okey_rules.bots import okey101 as bots101
from tests.support import MELDS, after, position

WILD_THROWN = after(position(f"{MELDS[:-6]} K10 K5 R9", to_move=0), "discard K10", "take")


@pytest.fixture
def saved(run):
    Path("g.json").write_text(WILD_THROWN.record().to_json())


def test_it_says_what_was_better_and_why_in_either_language(run, saved):
    status, out, err = run("review", "g.json")
    assert (status, err) == (0, "")
    assert re.search(r"Round 1, turn 1\. It cost about .*\n    Hand: .*K10\*", out)
    assert "\n    Played: Discard K10*. It throws a wild away." in out
    assert re.search(r"Better: Discard \w+\. The hand is 1 tile from a win, with \d+ outs", out)
    assert "Okeyi boşa attı." in run("review", "g.json", "--lang", "tr").out
    assert "Played" not in run("review", "g.json", "--top", 0).out


def test_json_has_every_decision(run, saved):
    assert json.loads(run("review", "g.json", "--json").out) == to_data(
        review(WILD_THROWN.record())
    )


@pytest.mark.parametrize(("game", "rule"), [("classic", "max_rounds=1"), ("101", "rounds=1")])
def test_the_chart_has_a_line_for_each_seat_and_marks_the_mistakes(run, game, rule):
    run("play", "--game", game, "--rule", rule, "--seed", 7, "--against=easy", "--record", "g.json")
    assert run("review", "g.json", "--svg", "g.svg").status == 0
    chart = ElementTree.parse("g.svg").getroot()
    steps = len(json.loads(Path("g.json").read_text())["actions"]) + 1
    lengths = [len(it.get("points").split()) for it in chart.findall("{*}polyline")]
    assert lengths.count(steps) == 4
    assert "Better: " in chart.find("{*}g/{*}title").text


@pytest.mark.parametrize(
    ("home", "rules"),
    [(bots, Rules(players=2, max_rounds=2)), (bots101, okey101.Rules(players=2, rounds=2))],
    ids=["classic", "101"],
)
def test_the_page_has_each_rounds_chart_and_each_mistakes_position(run, home, rules):
    record = bots.play([home.easy_bot, home.greedy_bot], 7, rules=rules).record()
    Path("g.json").write_text(record.to_json())
    assert run("review", "g.json", "--html", "g.html", "--lang", "tr").status == 0
    page = Path("g.html").read_text(encoding="utf-8")
    mistakes = [it for it in review(record).decisions if "Better: " in describe(it)]
    assert page.count("<svg") - 2 == page.count("<h3>") == len(mistakes) > 0
    assert (page.count("<h2>"), '<html lang="tr">' in page) == (2, True)
    assert not re.search(r"<script|<link|\b(src|href)=", page)


def test_a_record_with_no_move_has_a_chart_too(run):
    Path("g.json").write_text(GameState.new(7).record().to_json())
    assert "no clear mistake in 0 choices" in run("review", "g.json", "--svg", "g.svg").out
    assert "Round 1" in Path("g.svg").read_text()


@pytest.mark.parametrize(
    ("options", "says"),
    [
        (["--svg", "g.svg", "--round", 2], "from 1 to 1"),
        (["--round", 1], "needs --svg"),
        (["--svg", "g.svg", "--html", "./g.svg"], "name the same file"),
        (["--html", "g.json"], "the file that was read"),
        (["--top", -1], "--top must be from 0"),
        (["--svg", "no/g.svg"], "no/g.svg"),
    ],
)
def test_bad_options_are_refused(run, saved, options, says):
    assert says in run("review", "g.json", *options).refusal()


def test_progress_is_shown_on_a_terminal(run, saved, monkeypatch):
    monkeypatch.setattr("sys.stderr.isatty", lambda: True, raising=False)
    assert "\r1 / 2" in run("review", "g.json").err


def test_a_picture_never_replaces_the_file_that_was_read(run):
    run("play", "--seed", 7, "--rule", "max_rounds=1", "--record", "game.json")
    saved = Path("game.json").read_text()
    assert "the file that was read" in run("review", "game.json", "--svg", "./game.json").refusal()
    assert Path("game.json").read_text() == saved


def test_the_page_sorts_the_hand_by_melds_and_marks_both_tiles(run):
    hand = "R7 Y7 B7 R1 R2 R3 B11 B12 B13 Y2 Y3 K10 K5 R9 Y13"
    state = position(hand, to_move=0, rules=Rules(partners=True)).apply("discard K10")
    Path("g.json").write_text(state.record().to_json())
    run("review", "g.json", "--html", "g.html")
    chart, picture = re.findall(r"<svg.*?</svg>", Path("g.html").read_text("utf-8"), re.DOTALL)
    assert "each team" in chart
    groups = ElementTree.fromstring(picture).findall("{*}g")
    tiles = [[text.text for text in it.findall("{*}text")] for it in groups][-15:]
    assert "7 7 7" in " ".join(it[0] for it in tiles)
    marked = {it[1]: it[0] for it in tiles if len(it) > 1}
    assert (marked["\u2717"], marked["\u2713"] in ("5", "9", "13")) == ("10", True)
