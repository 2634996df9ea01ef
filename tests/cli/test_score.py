import json
import shlex
from pathlib import Path

import pytest

from tests.support import PAIRS

LEFTOVERS = "--indicator K5 --winner 2 --rule scoring=leftovers"
OKEY_101 = "--game 101 --indicator K5 --winner 3"


@pytest.mark.parametrize(
    ("typed", "changes"),
    [
        ("--indicator 'siyah 5' --winner 2 --on-wild --shown-by 0", [-4, -5, -1, -5]),
        (f"{LEFTOVERS} --held 17 4 - 30", [85, 20, -50, 150]),
        (f"{LEFTOVERS} --held '17, 4, -, 30' --pattern çift", [170, 40, -100, 300]),
        (f"{LEFTOVERS} --held 17 4 '{PAIRS}' 30", [170, 40, -100, 300]),
        (
            f"{OKEY_101} --opened melds - pairs per --held 'kırmızı 5, B9' - 14 ''",
            [14, 202, 28, -101],
        ),
        (
            f"{OKEY_101} --opened melds,,pairs,melds --held 1,,1,0 --wilds 1 0 0 0",
            [102, 202, 2, -101],
        ),
        (f"{LEFTOVERS} --held 17, 4, -, 30", [85, 20, -50, 150]),
        (f"{LEFTOVERS} --winner 0 --held -,14,14,3", [-50, 70, 70, 15]),
        (f"{OKEY_101} --opened açmadı yok AÇMADI per", [202, 202, 202, -101]),
        (f"{OKEY_101} --opened - - - melds --from-hand --fines 101 0 0 0", [505, 404, 404, -202]),
    ],
)
def test_a_round_as_people_type_it(run, typed, changes):
    assert json.loads(run("score", "--json", *shlex.split(typed)).out)["changes"] == changes


def test_the_card_says_why(run):
    assert run("score", *f"{LEFTOVERS} --held 17 0 - 30 --lang tr".split()).out.splitlines() == [
        "Oyuncu 0: elde kalan taşlar için +85",
        "Oyuncu 1: 0",
        "Oyuncu 2: bitiş için -50",
        "Oyuncu 3: elde kalan taşlar için +150",
    ]


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        (f"{LEFTOVERS} --held 17 - - 30", "seat 1: its hand is scored"),
        (f"{LEFTOVERS} --held 17 4", "each of 4 seats, not 2"),
        (f"{LEFTOVERS} --held '5 9' - 14", "seat 0: '5' is not a tile"),
        (f"{LEFTOVERS} --held 17 melds - 30", "seat 1"),
        (f"{LEFTOVERS} --from-hand", "--from-hand is only for --game 101"),
        (f"{OKEY_101} --shown-by 0", "--shown-by is only for --game classic"),
        (OKEY_101, "needs --opened"),
    ],
)
def test_what_is_wrong_is_named(run, typed, message):
    assert message in run("score", *shlex.split(typed)).refusal()


def test_a_note_says_when_the_hands_are_not_scored(run):
    status, out, err = run("score", "--indicator", "K5", "--winner", 2, "--held", "17,4,-,30")
    assert (status, out.count("-2"), "do not score hands" in err) == (0, 3, True)


def test_a_game_of_leftovers_is_told_with_its_hands_and_replays(run):
    rules = ["--rule", "scoring=leftovers", "--rule", "max_rounds=1"]
    told = run("play", "--seed", 7, *rules, "--record", "game.json").out
    assert (told.count(" held: "), told.count("for the tiles held")) == (3, 3)
    assert "The record is valid" in run("replay", "game.json").out


def sheet(run, typed):
    return run("score", "--sheet", "game.json", *shlex.split(typed))


def test_a_sheet_keeps_a_game_with_its_rules_corrections_and_amendments(run):
    rules = "--game 101 --rule rounds=2 --rule 'opening_bonuses=[[151,7,101]]'"
    first = "--opened melds - - melds --held 14 - - - --winner 3"
    assert "In the lead: seat 3." in sheet(run, f"{rules} {first} --worths 101 - - 155").out
    assert sheet(run, "--amend -5,0,0,101 'false opening'").out == sheet(run, "--print").out
    assert "Game over" in sheet(run, f"{first} --rule rounds=2").out
    assert "Game over" not in sheet(run, "--undo").out
    assert json.loads(sheet(run, "--print --json").out)["scores"] == [9, 202, 202, -101]


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("--winner 7", "seats run from 0 to 3"),
        ("--winner 1 --amend 1 2", "each of 4 seats"),
        ("--amend 0 101 0 x", "each of 4 seats"),
        ("--winner 1 --game 101", "is a sheet of --game classic"),
        ("--winner 1 --rule players=3", "keeps the rules that it began with"),
        ("--undo --winner 1", "with no round"),
        ("--undo --print", "with no round"),
    ],
)
def test_a_refused_round_leaves_the_sheet_as_it_was(run, typed, message):
    sheet(run, "--winner 0")
    saved = Path("game.json").read_bytes()
    assert message in sheet(run, typed).refusal()
    assert Path("game.json").read_bytes() == saved


@pytest.mark.parametrize("reason", ["x", "yok", "false opening", "'false opening'", "rule 7"])
def test_the_words_after_an_amendments_numbers_are_its_reason(run, reason):
    found = json.loads(sheet(run, f"--winner 0 --json --amend - -4 0 0 {reason}").out)
    assert [(it["changes"], it["reason"]) for it in found["amendments"]] == [
        ([0, -4, 0, 0], reason.strip("'"))
    ]


def test_a_failed_write_or_a_file_of_another_kind_loses_nothing(run, monkeypatch):
    def fail(_):
        raise OSError(28, "No space left on device")

    assert "No such file" in sheet(run, "--print").refusal()
    run("play", "--seed", 7, "--rule", "max_rounds=1", "--record", "record.json")
    assert "expected 'pad'" in run("score", "--sheet", "record.json", "--winner", 0).refusal()
    saved = sheet(run, "--winner 0").out
    monkeypatch.setattr("os.fsync", fail)
    assert "No space" in sheet(run, "--winner 1").refusal()
    assert sheet(run, "--print").out == saved


def test_the_abbreviations_of_0_3_0_still_work(run):
    for short in ("--s", "--sh", "--sho"):
        typed = f"--i K5 --winn 2 --p pairs {short} 0 --r players=3 --g classic --l tr --j"
        assert json.loads(run("score", *typed.split()).out)["changes"] == [-4, -5, -1]
