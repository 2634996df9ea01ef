"""``check --file``, ``play --record``, ``replay`` and ``--rule``."""

import codecs
import json
from pathlib import Path

import pytest

from okey_rules import GameState, Record, Rules
from okey_rules.bots import greedy_bot, play
from tests.support import JUNK, MELDS

TURKISH = MELDS.replace("R", "kırmızı ").replace("B1 ", "MAVİ 1 ")
HANDS = f"siyah 9 | {TURKISH}\n\n# gösterge | taşlar\nK9 | {JUNK}\n"


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    ("mark", "encoding"),
    [
        (b"", "utf-8"),
        (b"", "utf-8-sig"),
        (b"", "utf-16"),
        (b"", "utf-16-le"),
        (b"", "utf-16-be"),
        (codecs.BOM_UTF16_BE, "utf-16-be"),
        (b"", "utf-32"),
        (b"", "cp1254"),
    ],
)
def test_files_as_people_save_them(run, mark, encoding, newline):
    Path("hands.txt").write_bytes(mark + HANDS.replace("\n", newline).encode(encoding))
    status, out, err = run("check", "--file", "hands.txt")
    assert (status, err) == (1, "")
    assert out.splitlines() == [
        "line 1: Wins with melds: R1 R2 R3 | Y2 Y3 Y4 Y5 Y6 | Y7 B7 K7 | B12 B13 B1",
        "line 4: Does not win: 7 tiles away",
    ]


@pytest.mark.parametrize("encoding", ["utf-8", "cp1254"])
def test_turkish_letters_may_first_come_late_in_a_file(run, encoding):
    Path("hands.txt").write_bytes(("# plain\n" * 50_000 + HANDS).encode(encoding))
    assert run("check", "--file", "hands.txt").out.startswith("line 50001: Wins")


READERS = [["check", "--file"], ["check", "--csv"], ["replay"]]


@pytest.mark.parametrize("command", READERS, ids=" ".join)
def test_a_file_that_is_not_text_is_named(run, command):
    Path("hands.png").write_bytes(b"\x89PNG\r\n\x1a\n" + bytes(range(256)))
    assert "hands.png: line 1 is not utf-8 text" in run(*command, "hands.png").refusal()


@pytest.mark.parametrize("command", READERS, ids=" ".join)
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_unreadable_bytes_are_refused_with_their_line_and_the_encoding(run, command, newline):
    Path("old").write_bytes(f"#{newline}#{newline}# Gül, Işıl{newline}".encode("cp857"))
    refusal = run(*command, "old").refusal()
    assert "old: line 3 is not utf-8 text; name the file's encoding with --encoding" in refusal


@pytest.mark.parametrize(
    ("data", "encoding", "line"),
    [
        ("# Ayşe\n".encode() * 5000 + "# Ayşe\n".encode("cp1254"), "utf-8", 5001),
        ("#\n# ş".encode()[:-1], "utf-8", 2),
        ("#\n#".encode("utf-16") + b"#", "utf-16", 2),
        (b"#\n#\n", "utf-16", 1),
        (b"#\n#\x81\n", "cp1254", 2),
    ],
    ids=["mixed", "cut short", "half a unit", "no byte-order mark", "unassigned"],
)
def test_a_named_encoding_is_held_to(run, data, encoding, line):
    Path("hands").write_bytes(data)
    refusal = run("check", "--file", "hands", "--encoding", encoding).refusal()
    assert f"line {line} is not {encoding} text" in refusal


@pytest.mark.parametrize(
    ("mark", "encoding"), [("", "cp857"), ("\ufeff", "utf-8"), ("\ufeff", "utf-16-le")]
)
def test_every_command_that_reads_a_file_takes_its_encoding(run, mark, encoding):
    record = play([greedy_bot] * 4, 1, rules=Rules(max_rounds=1, turn_limit=2)).record()
    texts = [HANDS, f"ad,gösterge,taşlar\nIşıl,K9,{TURKISH}\n", record.to_json()]
    for command, text in zip(READERS, texts, strict=True):
        Path("clean").write_bytes(text.encode())
        Path("other").write_bytes((mark + text).encode(encoding))
        clean = run(*command, "clean")
        assert clean.status < 2
        assert run(*command, "other", "--encoding", encoding) == clean


@pytest.mark.parametrize("name", ["turkish", "", "hex", "undefined"])
def test_an_unknown_encoding_is_refused(run, name):
    assert "no text encoding is called" in run("replay", "-", "--encoding", name).refusal()


def test_each_bad_line_is_named_and_the_rest_are_checked(run):
    lines = [MELDS, f"K9 | {MELDS} S5", "K9 | R1", "K9 | " + "R1 " * 9000, f"K9 | {MELDS}"]
    Path("hands.txt").write_text("\n".join(lines))
    status, out, err = run("check", "--file", "hands.txt", "--json")
    rows = [json.loads(line) for line in out.splitlines()]
    assert (status, [row["line"] for row in rows], rows[-1]["wins"]) == (2, [1, 2, 3, 4, 5], True)
    codes = ["bad_line", "ambiguous_tile", "wrong_count", "text_too_long"]
    assert [row["error"]["code"] for row in rows[:-1]] == codes
    assert [line.split(": ")[1] for line in err.splitlines()] == [f"line {n}" for n in range(1, 5)]


@pytest.mark.parametrize("line", [f"{MELDS} | K9", f" | {MELDS}"])
def test_a_line_that_does_not_start_with_its_indicator_is_told_so(run, line):
    Path("hands.txt").write_text(line)
    assert "the indicator, before the first bar" in run("check", "--file", "hands.txt").refusal()


def test_a_recorded_game_is_checked_and_narrated(run):
    played = run("play", "--seed", "x", "--rule", "max_rounds=2", "--record", "game.json")
    final = play([greedy_bot] * 4, "x", rules=Rules(max_rounds=2))
    assert Record.from_json(Path("game.json").read_text()) == final.record()
    status, out, _ = run("replay", "game.json")
    assert status == 0
    assert set(played.out.splitlines()[:-1]) < set(out.splitlines())
    assert out.endswith(f"The record is valid: {final.step} actions.\n")


def test_a_game_that_is_left_early_is_still_recorded(run):
    run("play", "--seed", 7, "--human", "--record", "game.json", typed="show\n")
    assert run("replay", "game.json").out.endswith("1 action. The game is not over.\n")


def test_a_replay_names_the_bad_action_or_field(run):
    record = play([greedy_bot] * 4, 1, rules=Rules(max_rounds=1)).record().to_dict()
    record["actions"][9] = "deal"
    Path("game.json").write_text(json.dumps(record), encoding="utf-16")
    status, _, err = run("replay", "game.json")
    assert (status, err[:34]) == (2, "okey-rules: action 9: cannot deal:")
    Path("game.json").write_text(json.dumps({**record, "version": 99}))
    assert "$.version" in run("replay", "game.json").refusal()


def test_a_record_that_cannot_be_written_is_refused_before_the_game(run):
    assert "No such file" in run("play", "--record", "missing/game.json").refusal()


def test_every_house_rule_can_be_set(run):
    settings = "players=3 starting_score=9 meld_points=3 pair_points=5 indicator_points=0"
    settings += " wild_multiplier=3 high-one=False show=first_turn partners=false"
    settings += " max_rounds=none turn_limit=90 double_red_black=true"
    run("play", "--record", "game.json", *(f"--rule={setting}" for setting in settings.split()))
    assert repr(Record.from_json(Path("game.json").read_text()).start.rules) == (
        "Rules(players=3, starting_score=9, meld_points=3, pair_points=5, indicator_points=0, "
        "wild_multiplier=3, high_one=False, show='first_turn', turn_limit=90, "
        "double_red_black=True)"
    )
    assert run("check", MELDS, "--indicator", "K9", "--rule", "high_one=false").status == 1


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ("players", "--rule takes NAME=VALUE, not 'players'"),
        ("seats=3", "no rule is called 'seats'"),
        ("players=five", "players must be a whole number from 2 to 4, not 'five'"),
        ("players=3 players=2", "the rule players is given twice"),
        ("players=3 partners=true", "partners needs 4 players"),
    ],
)
def test_a_senseless_rule_is_refused(run, settings, cause):
    assert cause in run("play", *(f"--rule={setting}" for setting in settings.split())).refusal()


ONE_ROUND = ["--rule", "max_rounds=1"]


@pytest.mark.parametrize("kind", [["score", "--sheet"], ["play", *ONE_ROUND, "--record"]])
@pytest.mark.parametrize(
    "command",
    [
        ["play", *ONE_ROUND, "--record"],
        ["check", MELDS, "--indicator", "K9", "--svg"],
        ["check", "--csv", "hands.csv", "--output"],
        ["review", "short.json", "--html"],
        ["arena", "greedy", "random", "--games", 1, *ONE_ROUND, "--record"],
    ],
    ids=lambda command: command[0] + command[-1],
)
def test_no_output_replaces_a_saved_game_or_pad_without_force(run, kind, command):
    Path("hands.csv").write_text(f"indicator,tiles\nK9,{MELDS}\n")
    Path("short.json").write_text(GameState.new(7).record().to_json())
    run(*kind, "kept.json")
    kept = Path("kept.json").read_bytes()
    assert "add --force" in run(*command, "kept.json").refusal()
    assert Path("kept.json").read_bytes() == kept
    assert run(*command, "kept.json", "--force").status == 0


def test_a_saved_game_is_resumed_and_saved_in_its_file(run):
    run("play", "--seed", 7, "--human", *ONE_ROUND, "--record", "game.json", typed="show\n")
    assert (
        "--resume does not go with" in run("play", "--resume", "game.json", "--seed", 1).refusal()
    )
    assert "Game over" in run("play", "--resume", "game.json").out
    states = list(Record.from_json(Path("game.json").read_text()).replay())
    assert (states[1], states[-1].is_over) == (
        GameState.new(7, rules=Rules(max_rounds=1)).apply("show"),
        True,
    )
