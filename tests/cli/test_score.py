import json
import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

from okey_rules import Entry, Pad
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
        (f"{LEFTOVERS.replace('2', '0')} --held -,14,14,3", [-50, 70, 70, 15]),
        (f"{OKEY_101} --opened açmadı yok AÇMADI per", [202, 202, 202, -101]),
        (f"{OKEY_101} --opened - - - melds --from-hand --fines 101 0 0 0", [505, 404, 404, -202]),
    ],
)
def test_a_round_as_people_type_it(run, typed, changes):
    assert json.loads(run("score", "--json", *shlex.split(typed)).out)["changes"] == changes


def test_the_card_says_why(run):
    assert run(
        "score", *f"{LEFTOVERS} --held 17 0 - 30 --lang tr".replace("K5", "siy5").split()
    ).out.splitlines() == [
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
        ("--amend 0 101 0 fine", "each of 4 seats"),
        ("--amend 0 101 0 0 5", "each of 4 seats"),
        ("--winner 1 --winner 2", "--winner is given twice"),
        ("--winner 1 --no-winner", "does not go with"),
        ("--shown-by 1", "--shown-by needs --winner"),
        ("--winner 1 --game 101", "is a sheet of --game classic"),
        ("--winner 1 --rule players=3", "keeps the rules that it began with"),
        ("--undo --winner 1", "--undo does not go with --winner"),
    ],
)
def test_a_refused_round_leaves_the_sheet_as_it_was(run, typed, message):
    sheet(run, "--winner 0")
    saved = Path("game.json").read_bytes()
    assert message in sheet(run, typed).refusal()
    assert Path("game.json").read_bytes() == saved


@pytest.mark.parametrize("reason", ["x", "yok", "!!", "false opening", "'false opening'", "rule 7"])
def test_the_words_after_an_amendments_numbers_are_its_reason(run, reason):
    found = json.loads(sheet(run, f"--winner 0 --json --amend - -4 0 0 {reason}").out)
    assert [(it["changes"], it["reason"]) for it in found["amendments"]] == [
        ([0, -4, 0, 0], reason.strip("'"))
    ]


def test_a_failed_write_or_a_file_of_another_kind_loses_nothing(run, monkeypatch):
    def fail(_):
        raise OSError(28, "No space left on device")

    run("play", "--seed", 7, "--rule", "max_rounds=1", "--record", "record.json")
    assert "expected 'pad'" in run("score", "--sheet", "record.json", "--winner", 0).refusal()
    saved = sheet(run, "--winner 0").out
    monkeypatch.setattr("os.fsync", fail)
    assert "No space" in sheet(run, "--winner 1").refusal()
    assert sheet(run, "--print").out == saved


def saved():
    return Pad.from_json(Path("game.json").read_bytes())


@pytest.mark.parametrize("typed", ["", "--lang tr", "--json", "--rule players=4"])
def test_looking_at_a_sheet_adds_no_round(run, typed):
    assert (sheet(run, typed).status, saved()) == (0, Pad())
    sheet(run, "--no-winner --shown-by 1")
    assert (sheet(run, typed).status, saved().entries) == (0, (Entry(shown_by=1),))


def test_print_shows_what_a_command_would_do_and_writes_nothing(run):
    would = sheet(run, "--winner 0 --print").out
    assert list(Path().iterdir()) == []
    assert sheet(run, "--winner 0").out == would
    assert ("Took back" in sheet(run, "--undo --print").out, len(saved().entries)) == (True, 1)


@pytest.mark.parametrize("lang", ["en", "tr"])
@pytest.mark.parametrize(
    "first",
    [
        "--no-winner --shown-by 0",
        f"--rule scoring=leftovers --indicator siy9 --winner 0 --on-wild"
        f" --held - '{PAIRS.replace('K', 'siy')}' 0 9",
        "--game 101 --opened pairs - - per --held 'mav5' - - -"
        " --indicator sar1 --winner 3 --fines 0 101 - -",
    ],
)
def test_undo_takes_back_one_thing_and_says_how_to_enter_it_again(run, first, lang):
    files = []
    for typed in (first, "--amend yok -4 yok yok 'it is late'"):
        assert sheet(run, typed).status == 0
        files.append(Path("game.json").read_bytes())
    again = [sheet(run, f"--undo --lang {lang}").out.rpartition(": ")[2] for _ in files]
    for typed, expected in zip(again[::-1], files, strict=True):
        assert sheet(run, f"{typed} --lang {lang}").status == 0
        assert Path("game.json").read_bytes() == expected


def command(*arguments, **options):
    typed = [sys.executable, "-m", "okey_rules", "score", "--sheet", "game.json", *arguments]
    return subprocess.Popen(typed, **{"stdout": subprocess.DEVNULL} | options)


@pytest.mark.long
def test_commands_that_run_at_once_all_keep_their_round(run):
    writers = [command("--winner", str(seat % 4)) for seat in range(6)]
    assert [it.wait() for it in writers] == [0] * 6
    assert sorted(it.winner for it in saved().entries) == [0, 0, 1, 1, 2, 3]


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is always full")
def test_a_round_that_cannot_be_shown_is_not_added(run):
    sheet(run, "")
    with open("/dev/full", "w") as full:
        assert (command("--winner", "0", stdout=full).wait(), saved()) == (2, Pad())


def test_a_sheet_that_was_edited_is_named_with_the_way_to_go_on(run):
    data = json.loads(sheet(run, "--winner 0 --json").out)
    data["entries"][0]["winner"] = 1
    Path("game.json").write_text(json.dumps(data))
    refusal = sheet(run, "").refusal()
    fields = re.search("game.json: .* delete the fields (.*):", refusal)[1].split(", ")
    Path("game.json").write_text(json.dumps({it: data[it] for it in data if it not in fields}))
    assert "In the lead: seat 1." in sheet(run, "").out
