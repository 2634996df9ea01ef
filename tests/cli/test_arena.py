import json
import re
import subprocess
import sys
from pathlib import Path

import pytest

from okey_rules import Record, Rules, __version__
from okey_rules.bots import arena, greedy_bot, random_bot

SHORT = ["--games", "4", "--rule", "max_rounds=1"]
MY_BOTS = """
import os
def first(view, rng): return view.legal_actions()[0]
def broken(view, rng): raise RuntimeError("\\x1b[2J")
def leaving(view, rng): raise SystemExit(0)
def dying(view, rng): os._exit(1)
"""


@pytest.fixture
def mine(tmp_path):
    (tmp_path / "my_bots.py").write_text(MY_BOTS)

    def mine(*arguments):
        command = [sys.executable, "-P", "-m", "okey_rules", "arena", *arguments, *SHORT]
        return subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)

    return mine


def test_the_table_is_the_report_of_those_bots(run):
    report = arena([greedy_bot, random_bot], 4, 5, rules=Rules(players=2, max_rounds=1))
    status, out, err = run("arena", "greedy", "random", "--seed", 5, *SHORT)
    assert (status, out) == (0, f"{report}\n")
    assert re.fullmatch(r"ms a move: greedy_bot [\d.]+, random_bot [\d.]+\n", err)


def test_the_expert_has_a_short_name_too(run):
    status, table, _ = run("arena", "expert", "random", *SHORT, "--rule", "turn_limit=4")
    assert (status, table.splitlines()[1].split()[0]) == (0, "expert_bot")


def test_a_bot_of_ones_own_plays_the_same_in_any_number_of_processes(mine):
    one, two = (mine("greedy", "my_bots:first", "--jobs", jobs) for jobs in "12")
    assert (one.returncode, one.stderr.count("\n"), one.stdout) == (0, 1, two.stdout)
    assert "\nfirst " in one.stdout


def test_a_failing_bot_is_named_and_its_game_is_saved(mine, tmp_path):
    failed = mine("greedy", "my_bots:broken", "--jobs", "2", "--record", "game.json")
    assert (failed.returncode, failed.stderr.count("\n")) == (2, 1)
    assert "broken in seat 1, with seed " in failed.stderr
    assert "RuntimeError: \\x1b[2J" in failed.stderr
    *_, last = Record.from_json(Path(tmp_path, "game.json").read_text()).replay()
    assert last.current_player == 1


def test_a_bot_that_exits_is_named(mine):
    failed = mine("greedy", "my_bots:leaving")
    assert (failed.returncode, "leaving in seat 1" in failed.stderr) == (2, True)


def test_a_worker_that_dies_is_reported(mine):
    assert "a worker process died" in mine("greedy", "my_bots:dying", "--jobs", "2").stderr


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("greedy clever", "no bot is called 'clever'"),
        ("greedy nowhere:bot", "cannot load 'nowhere:bot': ModuleNotFoundError"),
        ("greedy math:pi", "expected a bot"),
        ("greedy", "players must be a whole number from 2 to 4, not 1"),
        ("greedy greedy --rule players=3", "the rules seat 3 bots, not 2"),
        ("greedy greedy --games 0", "--games must be from 1"),
        ("greedy greedy --jobs 0", "--jobs must be from 1"),
    ],
)
def test_bad_arguments(run, monkeypatch, arguments, cause):
    monkeypatch.setattr(sys, "path", sys.path.copy())
    assert cause in run("arena", *arguments.split()).refusal()


@pytest.mark.parametrize("games", [1, 6])
def test_the_report_as_json(run, games):
    options = "--rule", "max_rounds=1", "--rule", "turn_limit=9", "--seed", 5, "--games", games
    out = run("arena", "greedy", "random", *options, "--json", "--names", "a", "b").out
    data = json.loads(out, parse_constant=pytest.fail)
    assert (data["seed"], data["version"], data["rules"]["turn_limit"]) == (5, __version__, 9)
    assert [(it["name"], it["ms_a_move"] > 0) for it in data["standings"]] == [
        ("a", True),
        ("b", True),
    ]
    assert (len(data["deals"]), data["differences"][0]["second"]) == ((games + 1) // 2, "b")
