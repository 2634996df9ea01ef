import json

import pytest

from okey_rules import Hand, __version__, check_hand, to_data
from tests.support import JUNK, MELDS, PAIRS

ONE_AWAY = "R1 R2 R3 Y7 B7 K7 B12 B13 B1 K2 K3 K5 K6 Y11"


def test_a_winning_hand_is_shown_in_groups(run):
    assert run("check", MELDS.replace("R2", "K10"), "--indicator", "K9") == (
        0,
        "Wins with melds: R1 K10*=R2 R3 | Y2 Y3 Y4 Y5 Y6 | Y7 B7 K7 | B12 B13 B1\n",
        "",
    )


def test_tiles_may_come_quoted_or_not_and_on_both_sides_of_an_option(run):
    tiles = PAIRS.split()
    quoted = run("check", PAIRS, "--indicator", "black 9")
    assert quoted.out.startswith("Wins with pairs: R1 R1 | R9 R9")
    assert quoted == run("check", *tiles, "--indicator", "K9")
    assert quoted == run("check", *tiles[:3], "--indicator", "K9", *tiles[3:])


def test_a_losing_hand_gets_its_distance_its_nearest_win_and_what_helps(run):
    status, out, _ = run("check", ONE_AWAY, "--indicator", "Y1")
    assert (status, out.splitlines()) == (
        1,
        [
            "Does not win: 1 tile away",
            "Nearest win: R1 R2 R3 | Y7 B7 K7 | B12 B13 B1 | K2 K3 K4 K5 K6",
            "Missing: K4",
            "Spare: Y11",
            "Tiles that help: Y2 K4",
        ],
    )


def test_fifteen_tiles_get_their_winning_discards_and_points(run):
    status, out, _ = run("check", PAIRS, "K10", "--indicator", "K9")
    assert status == 0
    assert out.startswith("Wins by discarding R1 (4 points), R9 (4 points)")
    assert "K10 (8 points)\nLayout after K10: R1 R1 |" in out


def test_fifteen_tiles_that_do_not_win_get_the_best_discards_with_their_outs(run):
    status, out, _ = run("check", ONE_AWAY, "R9", "--indicator", "Y1")
    assert (status, out.splitlines()[0]) == (1, "No discard wins: 1 tile away")
    assert "Best discards:\n  R9  1 away, 4 outs: Y2 K4\n  Y11 1 away" in out


def test_json(run):
    def answer(tiles):
        return json.loads(run("check", tiles, "--indicator", "Y1", "--json").out)

    lost, won = answer(ONE_AWAY), answer(f"{ONE_AWAY} K4")
    assert lost["tiles"] == list(Hand(ONE_AWAY))
    assert (lost["wins"], lost["distance"], lost["win"], lost["wild"]) == (False, 1, None, "Y2")
    assert (lost["nearest"]["missing"], lost["improving"]) == (["K4"], ["Y2", "K4"])
    assert (won["wins"], won["winning_discards"], won["nearest"]) == (True, {"Y11": 2}, None)
    assert (won["win"]["pattern"], won["discards"][0]["tile"]) == ("melds", "Y11")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["R1 R2", "--indicator", "K9"], "expected 14 or 15 tiles, got 2"),
        ([PAIRS, "R1", "--indicator", "K9"], "3 copies of R1"),
        ([PAIRS, "--indicator", "R1"], "one of the two is the indicator"),
        ([JUNK, "--indicator", "J"], "the indicator cannot be J"),
        ([JUNK, "S5", "--indicator", "K9"], "'S5' may mean sarı or siyah"),
        ([JUNK, "\x1b[2J\n", "--indicator", "K9"], "'\\x1b' is not a tile"),
        ([JUNK], "needs tiles with --indicator"),
        ([JUNK, "--indicator"], "expected one argument"),
        ([JUNK, "--indicator", "K9", "--jsno"], "unknown argument '--jsno'"),
        ([JUNK, "--file", "hands.txt"], "--file does not go with TILES"),
        ([JUNK, "--indicator", "K9", "--svg", "-"], "needs a file"),
        ([JUNK, "--indicator", "K9", "--encoding", "utf-8"], "--encoding needs --file or --csv"),
        (["--file", "hands.txt", "--output", "out.csv"], "--output needs --csv"),
        (["--csv", "hands.csv", "--output", "-"], "needs a file"),
        (["--file", "missing.txt"], "missing.txt: No such file"),
    ],
)
def test_bad_input_exits_with_two_and_one_line(run, arguments, cause):
    assert cause in run("check", *arguments).refusal()


def test_help_says_that_b_is_blue_and_k_is_black(run):
    for command in ([], ["check"], ["play"], ["replay"], ["arena"]):
        status, out, _ = run(*command, "--help")
        assert status == 0
        assert "B is blue and K is black" in " ".join(out.split())


def test_version(run):
    assert run("--version").out.startswith(f"okey-rules {__version__} (")


def test_a_command_is_needed(run):
    assert "see okey-rules --help" in run().refusal()


def test_the_wild_may_be_given_for_the_indicator(run, tmp_path):
    hand = "R1 R2 R3 Y7 B7 K7 B13 B1 B2 K2 K3 okey K5 K6"
    by_wild = run("check", hand, "--wild", "Y2", "--json")
    assert by_wild == run("check", hand, "--indicator", "Y1", "--json")
    assert json.loads(by_wild.out) == to_data(check_hand(hand, "Y1"))
    assert (
        "mav13 mav1 mav2: " in run("check", hand.replace("K", "siy"), "--wild=Y2", "--lang=tr").out
    )
    assert "does not go with" in run("check", hand, "--wild=Y2", "--indicator=Y1").refusal()
    wins = hand.replace("B2", "B12").replace("okey", "Y2")
    for headings, cells in [("Okey", "Y2"), ("wild", "Y2*"), ("okey,gösterge", "yes,Y1")]:
        (tmp_path / "f.csv").write_text(f"{headings},tiles\n{cells},{wins}\n", "utf-8")
        assert run("check", "--csv", "f.csv").out.endswith(",true,melds,0,\n")
