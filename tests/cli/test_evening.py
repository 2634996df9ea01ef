"""A whole evening's sheet, kept by name."""

import csv
import re
import shlex
from pathlib import Path

import pytest

from okey_rules import okey101

ROUND = "--winner BATI --opened per - çift per --held 14 - 9 -"


@pytest.fixture
def score(run):
    def score(options):
        return run("score", "--sheet", "f.json", *shlex.split(options))

    assert score("--game 101 --rule partners=true --names Kuzey Doğu Güney Batı").status == 0
    return score


def saved():
    return okey101.Pad.from_json(Path("f.json").read_bytes())


def test_eleven_rounds_in_turkish_with_no_seat_number(score):
    commands = ["--amend 0 101 0 0 hatalı açma", *[ROUND] * 4, "--round 5 --amend 101 0 0 0 ceza"]
    commands += [
        *["--totals -101 40 0 202"] * 6,
        "--round 3 --winner dogu --opened - per - -",
        ROUND,
    ]
    outcomes = [score(f"--lang tr {it}") for it in commands]
    assert [it.status for it in outcomes] == [0] * len(commands)
    pad = saved()
    assert (pad.scores, pad.team_scores, pad.is_over) == ((-247, 240, 274, 808), (27, 1048), True)
    assert "Kuzey ve Güney" in outcomes[-1].out.splitlines()[-1]
    outcomes.append(score("--lang tr --round 2 --winner kuzey --opened - - - per"))
    assert "Kuzey" in outcomes[-1].refusal()
    assert not re.search(
        r"(?i)seat|oyuncu|--winner \d", "".join(it.out + it.err for it in outcomes)
    )


@pytest.mark.parametrize(
    "change",
    [
        "--remove 1",
        "--remove 2",
        "--remove 3",
        "--undo",
        "--undo --round 1",
        "--undo --round 2",
        "--undo --round 3",
        "--round 1 --totals 1 2 3 4",
        f"--round 2 {ROUND}",
    ],
)
@pytest.mark.parametrize("lang", ["en", "tr"])
def test_what_a_command_prints_restores_what_it_took_away(score, change, lang):
    for it in [ROUND, '--totals 0 0 -1 0 --amend 1 0 0 0 "it\'s"', "--amend 0 2 0 0", ROUND]:
        score(it)
    score("--round 4 --amend 0 0 0 9 'a; b'")
    before, told = saved(), score(f"{change} --lang {lang}").out
    assert saved() != before
    for options in re.findall(r": (--.*)", told):
        assert score(f"{options} --lang {lang}").status == 0
    assert saved() == before


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--totals 1 2 3 4 --winner Batı", "does not go with --winner"),
        ("--totals 1 2 3", "each of 4 seats"),
        ("--totals 1 2 3 four", "a number for each seat"),
        ("--totals 1 2 3 x", "a number for each seat"),
        ("--totals 1 2 3 ''", "a number for each seat"),
        ("--winner Ali --opened per - - -", "no player is called 'Ali'; use Kuzey, Doğu"),
        ("--winner kuzey --opened - per - -", "Kuzey: it cannot be the winner"),
        ("--names a b c d", "keeps its names: Kuzey"),
        ("--round 3 --totals 1 2 3 4", "from 1 to 2"),
        ("--round 0 --undo", "from 1 to 2"),
        ("--round 1", "--round needs"),
        ("--insert --totals 1 2 3 4", "--insert needs --round"),
        ("--remove 2", "no round 2 to remove"),
        ("--remove 0", "no round 0 to remove"),
        ("--csv --json", "does not go with"),
    ],
)
def test_a_refused_command_leaves_the_file_as_it_was(score, options, cause):
    score(ROUND)
    before = Path("f.json").read_bytes()
    assert cause in score(options).refusal()
    assert Path("f.json").read_bytes() == before


def test_in_a_spreadsheet_a_name_stays_text(run):
    printed = run(*shlex.split("score --sheet g.json --csv --names =1+1 1e3 'a;@b' Şu --winner şU"))
    assert list(csv.reader(printed.out.splitlines())) == [
        ["\ufeff", "'=1+1", "'1e3", "a;'@b", "Şu"],
        ["Start", "20", "20", "20", "20"],
        ["Round 1", "-2", "-2", "-2", "0"],
        ["Total", "18", "18", "18", "20"],
    ]


def test_a_round_is_restored_with_the_amendment_that_keeps_the_game_going(run):
    def score(options):
        return run("score", "--sheet", "m.json", *options.split())

    for it in ("--rule starting_score=4 --winner 0 --amend 0 2 2 2", "--winner 0", "--no-winner"):
        before = score(it).out
    assert score(re.search(": (--.*)", score("--remove 1").out)[1]).out == before
    assert "1. elde bitiyor" in score("--lang tr --round 1 --totals 0 -9 0 0").refusal()
