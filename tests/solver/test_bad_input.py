from itertools import repeat

import pytest

import okey_rules as okey
from okey_rules import Hand, HandError, NotationError, OkeyError, render
from tests.support import INDICATOR, JUNK, refused

SIZES = {
    okey.is_winning: (14, 14),
    okey.solve: (14, 14),
    okey.improving: (14, 14),
    okey.waits: (14, 14),
    okey.winning_discards: (15, 15),
    okey.rank_discards: (15, 15),
    okey.distance: (0, 15),
    okey.nearest: (0, 15),
    okey.arrange: (0, 22),
}
PLENTY = JUNK.split() * 2
every_call = pytest.mark.parametrize("call", SIZES, ids=lambda call: call.__name__)


def fitting(call, *first):
    return [*first, *PLENTY][: min(15, SIZES[call][1])]


@every_call
def test_a_wrong_number_of_tiles_never_just_loses(call):
    fewest, most = SIZES[call]
    call(PLENTY[:fewest], INDICATOR)
    expected = f"at most {most}" if fewest < most else most
    for size in {fewest - 1, most + 1} - {-1}:
        with refused(HandError, "wrong_count", f"expected {expected} tiles, got {size}"):
            call(PLENTY[:size], INDICATOR)


@every_call
def test_tiles_that_cannot_exist_together(call):
    with refused(HandError, "third_copy", "3 copies of B2"):
        call(fitting(call, "B2", "B2", "B2"), INDICATOR)
    with refused(HandError, "third_copy", "2 copies of K9, but one of the two is the indicator"):
        call(fitting(call, "K9", "K9"), INDICATOR)
    with refused(HandError, "joker_indicator", "J"):
        call(fitting(call), "J")
    with refused(HandError, "too_many_tiles"):
        call(repeat("R1"), INDICATOR)


@every_call
def test_tiles_and_indicators_come_in_any_form(call):
    tiles = fitting(call)
    expected = call(Hand(tiles), INDICATOR)
    assert call(" ".join(tiles), "black 9") == call(iter(tiles), "K9") == expected


@every_call
def test_arguments_of_the_wrong_type(call):
    tiles = fitting(call)
    for arguments in [(5, INDICATOR), ([5], INDICATOR), (tiles, 5), (tiles, None), (tiles, ["K9"])]:
        with refused(TypeError, "wrong_type"):
            call(*arguments)
    with refused(TypeError, "wrong_type", "Rules"):
        call(tiles, INDICATOR, rules="standard")


def test_unknown_patterns_and_goals():
    with refused(NotationError, "unknown_name", "'runs' is not a Pattern: use melds, pairs"):
        okey.distance(JUNK, INDICATOR, pattern="runs")
    with refused(OkeyError, "bad_argument", "'tiles', 'points' or 'leftover', not 'most'"):
        okey.arrange(JUNK, INDICATOR, goal="most")


@pytest.mark.parametrize(
    ("extra", "seen", "tile"),
    [("B2", "R1 R1 R5 R5", "R1"), ("R1", "R1", "R1"), ("K9", "K9", "K9"), ("B2", "K9 K9", "K9")],
)
def test_seen_tiles_must_exist_beside_the_hand(extra, seen, tile):
    with refused(HandError, "third_copy", f"more than 2 copies of {tile} among the hand"):
        okey.rank_discards(Hand(JUNK) + extra, INDICATOR, seen=seen)


@every_call
@pytest.mark.parametrize("marked", ["Y2*", "Y2=K4", "J=Y2", "sarı 2*"])
def test_a_mark_that_contradicts_the_indicator_is_refused(call, marked):
    tiles = [marked, *(it for it in PLENTY if it != "Y2")][: min(15, SIZES[call][1])]
    for given in (tiles, " ".join(tiles)):
        assert call(given, "Y1") == call(Hand(given), "Y1")
        with refused(okey.NotationError, "wrong_wild", "Y3 is wild"):
            call(given, "Y2")


@pytest.mark.parametrize(
    "call",
    [
        lambda: okey.is_winning(JUNK, "K10*"),
        lambda: okey.check_groups(["R1 R2* R3"], "K9"),
        lambda: okey.rank_discards(f"{JUNK} J", "K9", seen="R2*"),
        lambda: okey.okey101.best_opening("R1 K9=R1", "K9"),
        lambda: okey.okey101.GameState.new(7).apply("discard R3*"),
        lambda: okey.okey101.score_round("K9", opened=["melds"] * 4, held=["R2*", 1, 1, 1]),
        lambda: okey.GameState.new(7).apply("show").apply("discard R3*"),
        lambda: okey.GameState.from_position(indicator="K9", discards=["R2*", "", "", ""]),
        lambda: render.text("R2*", "K9"),
        lambda: render.svg("R2*", "K9"),
    ],
    ids=range(10),
)
def test_so_does_every_other_call_that_has_an_indicator(call):
    with refused(okey.NotationError, "wrong_wild"):
        call()
