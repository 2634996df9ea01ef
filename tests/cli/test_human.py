"""A person at the table. With seed 7, seat 0 opens under B5 and holds its twin."""

import re
from pathlib import Path
from random import Random

import pytest

from okey_rules import GameState, Hand, Record, bots, okey101
from tests.okey101.moments import POOR, RICH, opened, unopened
from tests.support import JUNK, MELDS, position, texts

PROMPT = "Your move ("


@pytest.fixture
def sit(run, monkeypatch, tmp_path):
    """Type lines in a position. It gives the output, and seat 0's moves."""

    def sit(state, *lines, options=()):
        kind = okey101 if isinstance(state, okey101.GameState) else None
        monkeypatch.setattr(type(state), "new", lambda seed, rules: state)
        game = [
            "--game",
            "101" if kind else "classic",
            "--record",
            "game.json",
            "--force",
            *options,
        ]
        status, out, err = run("play", "--human", "--seed", 1, *game, typed="\n".join([*lines, ""]))
        assert (status, err) == (0, "")
        record = (kind.Record if kind else Record).from_json((tmp_path / "game.json").read_text())
        moves = zip(record.replay(), record.actions, strict=False)
        return out, texts(action for before, action in moves if before.current_player == 0)

    return sit


def test_a_mistyped_or_illegal_move_is_asked_for_again(sit):
    out, moves = sit(GameState.new(7), "shwo", "draw", "R14", "at", "show" + " " * 30_000, "SHOW")
    assert (moves, out.count("Your move (show, pass): ")) == (["show"], 6)
    for answer in ("'shwo' is not a move", "time to show", "1 to 13", "Name the tile", "10,000"):
        assert answer in out


@pytest.mark.parametrize(
    "lines",
    [
        ["show", "discard R3", "draw"],
        ["s", "r3", "d"],
        ["show B5", "d red 3", "Draw."],
        ["göster", "kırmızı 3 at", "çek"],
        ["GOSTER", "at 3 kirmizi", "ÇEK"],
        ["s", "3 r", "cek"],
        ["gösterge yap", "R3 at", "ortadan taş çek"],
    ],
)
def test_ways_to_type_the_same_moves(sit, lines):
    assert sit(GameState.new(7), *lines)[1] == ["show", "discard R3", "draw"]


def test_it_shows_a_sorted_rack_and_the_tile_on_offer_and_nothing_hidden(run):
    out = run("play", "--seed", 7, "--human", typed="pass\nK13\ndraw\n").out
    rack = re.search(r"Hand: (.*\n.*)", out)[1]
    assert rack.startswith("Y9 Y10 Y11 | K3 K4 K5 | K9 K10 | ")
    assert Hand(rack) == GameState.new(7).hands[0]
    assert re.search(r"On offer: \w+\.\nYour move \(draw, take\)", out)
    assert re.findall(r"Seat (\d) draws \w", out) == ["0"]
    assert re.search(r"Seat [123] draws\.", out)
    assert not re.search("Seed|held", out)


def test_help_hint_sort_and_quit_make_no_move(sit):
    out, moves = sit(GameState.new(7), "help", "hint", "sort", "diz per", "quit", "show")
    assert moves == []
    for answer in ("seven pairs", "Hint: Show the", "Sorted by pairs", "Sorted by melds"):
        assert answer in out


def test_nothing_is_asked_when_there_is_one_move(sit):
    out, moves = sit(position(MELDS, to_move=0))
    assert (moves, out.count(PROMPT)) == (["draw"], 1)


@pytest.mark.parametrize("line", ["J", "f", "bitir sahte okey"])
def test_after_a_round_it_shows_the_other_hands_and_waits(sit, line):
    state = position(f"{MELDS} J", to_move=0, dealer=3)
    out, moves = sit(state, line)
    assert moves == ["finish J"]
    assert "You can finish with: J." in out
    held = re.findall(r"held:\n((?:    .*\n)+)", out)
    assert list(map(Hand, held)) == list(state.hands[1:])
    assert out.endswith("Press Enter for the next round: \n")
    assert "Round 2" in sit(state, line, "")[0]


def test_a_human_can_play_to_the_end(run):
    rules = ["--rule", "max_rounds=1", "--rule", "turn_limit=2"]
    out = run("play", "--seed", 7, "--human", *rules, typed="pass\ndiscard red 3\n").out
    assert "Game over. Won by seat 0 and seat 1 and seat 2 and seat 3." in out
    assert out.endswith("Seed: 7\n")


def test_the_opponents_can_be_chosen(run, tmp_path):
    run("play", "--seed", 7, "--against", "random", "--rule", "max_rounds=1", "--record", "game")
    record = Record.from_json((tmp_path / "game").read_text())
    assert record == bots.play([bots.random_bot] * 4, 7, rules=record.start.rules).record()
    assert "no bot is called 'best'" in run("play", "--against", "best").refusal()


def test_in_turkish(sit):
    out, _ = sit(GameState.new(7), "yardım", "çek", "R14", "göster", options=["--lang", "tr"])
    for words in (
        "Sıra sizde (göster, pas)",
        "yedi çift",
        "Olmaz: şimdi",
        "1 ile 13",
        "gösterge yaptı",
    ):
        assert words in out
    assert not re.search(r"(?i)seat|round|hand|wild", out)


@pytest.mark.parametrize(("line", "first"), [("open", "R11"), ("aç çift", "R1 R1")])
def test_open_lays_the_best_opening(sit, line, first):
    out, moves = sit(unopened(RICH), line)
    assert moves[0] == "draw"
    assert any(first in move for move in moves)
    assert ("Seat 0 lays" in out, out.count(PROMPT)) == (True, 2)


def test_open_says_what_is_lacking(sit):
    out, moves = sit(unopened(RICH, to_open=(200, 9)), "open", "auto")
    assert moves == ["draw"]
    assert re.search(r"has \d+ points, and it needs 200", out)
    assert "nothing to play" in out


def test_the_wild_can_be_discarded_by_that_name(sit):
    assert sit(opened("K10 R1 Y9", table=["R4 R5 R6"]), "okey at")[1][0] == "discard K10"


def test_a_play_before_opening_is_refused_for_its_true_cause(sit):
    state = unopened(POOR.replace("K13", "B10"), "B11")
    out, _ = sit(state, "open", "take", "open pairs", "hint", "l R1", "l J", "lay")
    for answer in (
        "time to draw",
        "With B11 in a group, you have 110 points in melds, or 0 pairs.",
        "could not open that way",
        "Hint: Lay",
        "Only a player who has opened",
        "You have no J.",
        "Name the tiles too",
    ):
        assert answer in out


@pytest.mark.parametrize(
    "lines",
    [
        ["swap R5 on 0", "lay R7 on 0", "lay Y2 K10 Y4"],
        ["w r5", "l r7", "y2 k10 y4"],
        ["değiş kırmızı 5 0", "kırmızı 7 0 işle", "koy Y2 K10 Y4"],
        ["auto"],
    ],
)
def test_ways_to_play_on_the_table(sit, lines):
    out, moves = sit(opened("R5 R7 Y2 Y4 B13 K1", table=["R4 K10 R6"]), *lines)
    assert moves == ["swap R5 on 0", "lay R7 on 0", "lay Y2 K10=Y3 Y4"]
    assert "Fined if discarded: R5 R7." in out


def test_a_tile_that_fits_twice_or_nowhere_is_asked_about(sit):
    out, moves = sit(opened("R7 K1 K5"), "lay R7", "lay K1", "lay K1 K5")
    assert moves == []
    for answer in (
        "Say which: lay R7 on 0, lay R7 on 1.",
        "K1 cannot be played",
        "A pair is two tiles",
    ):
        assert answer in out


@pytest.mark.parametrize("game", ["classic", "101"])
def test_no_typing_breaks_it(run, game):
    words = [*"dtspfoalwxi01J*=ç-", "on", "99", "pairs", "\x1b[2J", "'R1'", "deal", "sort"]
    words += [f"{color}{number}" for color in "RYBK" for number in range(1, 14)]
    rng = Random(game)
    lines = [" ".join(rng.choices(words, k=rng.choice([1, 1, 2, 4]))) for _ in range(1500)]
    status, out, err = run("play", "--human", "--seed", 7, "--game", game, typed="\n".join(lines))
    assert (status, err, "\x1b" in out, "Seat 0 discards" in out) == (0, "", False, True)


def test_a_wild_has_its_star_in_the_lines_that_tell_moves(run):
    state = GameState.from_position(indicator="K9", hands=[f"{JUNK} K10", *[None] * 3], to_move=0)
    Path("game.json").write_text(state.apply("discard K10").apply("take").record().to_json())
    assert "Seat 0 discards K10*.\n  Seat 1 takes K10*." in run("replay", "game.json").out


def test_undo_takes_back_the_plays_of_one_command_and_no_more(sit):
    lines = ["undo", "open", "undo", "geri al", "open pairs", "lay R11 R12 R13", "u", "u", "open"]
    out, moves = sit(unopened(RICH), *lines)
    assert (out.count("Undone."), out.count("no play of this turn")) == (2, 3)
    assert (out.count("Seat 0 lays Y11 Y12 Y13."), out.count("Seat 0 lays R1 R1.")) == (2, 1)
    assert (moves[0], len(moves)) == ("draw", 4)


def test_a_taken_tile_can_be_given_back(sit):
    rules = okey101.Rules(taking="free", giving_back_fine=101)
    out, moves = sit(opened("R3 Y9", "R7", rules=rules), "take", "draw")
    assert moves == ["take", "draw"]
    assert "To give R7 back, for a fine of 101, draw." in out
    assert re.search(r"Seat 0 gives R7 back.\n.* draws .*\n  Seat 0 is fined 101.", out)
