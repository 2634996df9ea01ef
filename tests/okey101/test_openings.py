"""``best_opening`` and ``check_opening``."""

from functools import cache

import pytest
from hypothesis import given
from hypothesis import strategies as st

from okey_rules import Hand, HandError, testing
from okey_rules.okey101 import best_opening, check_opening
from tests.okey101.moments import MOMENTS, RICH, opened, unopened
from tests.oracles import hands as oracle
from tests.support import after, examples, refused

PAIRS = [(face, face) for face in oracle.TILES[:-1]]


def most(tiles, indicator, pattern, using):
    """Tries every group, with a wild or a held tile in each place."""
    wild = oracle.wild_of(indicator)

    def ways(faces, tiles):
        if not faces:
            yield tiles, ()
            return
        for tile in {wild, "J" if faces[0] == wild else faces[0]} & set(tiles):
            for rest, used in ways(faces[1:], tuple(oracle.without(tiles, tile))):
                yield rest, (tile, *used)

    @cache
    def best(tiles, owed):
        found = [0] if tiles and not owed else []
        for faces in PAIRS if pattern == "pairs" else oracle.MELDS[False]:
            worth = 1 if pattern == "pairs" else sum(int(face[1:]) for face in faces)
            for rest, used in ways(faces, tiles) if len(faces) < min(len(tiles), 6) else ():
                if (more := best(rest, None if owed in used else owed)) is not None:
                    found.append(worth + more)
        return max(found, default=None)

    return best(tuple(map(str, tiles)), using and str(using))


@examples(1)
@given(testing.hands(min_size=1, max_size=9), st.sampled_from(["melds", "pairs"]), st.data())
def test_the_best_opening_is_that_of_a_search_of_every_layout(case, pattern, data):
    using = data.draw(st.none() | st.sampled_from(list(case[0])))
    best, expected = best_opening(*case, pattern=pattern, using=using), most(*case, pattern, using)
    if best is None:
        assert expected is None
        return
    laid = [tile for group in best.groups for tile in group.tiles]
    assert (len(best.groups) if pattern == "pairs" else best.points) == expected
    assert Hand([*laid, *best.leftover]) == case[0]
    assert best.leftover
    assert using is None or using in laid
    assert best.points == sum(face.number for group in best.groups for face in group.faces)


@pytest.mark.parametrize(
    ("tiles", "options", "groups"),
    [
        ("R11 R12 R13", {}, []),
        ("R10 R11 R12 R13", {"using": "R10"}, ["R10 R11 R12"]),
        ("R12 R13 R1 Y1", {}, []),
        ("R1 Y1 B1 K1 K10 Y9", {"using": "K10"}, ["R1 Y1 B1 K10=K1"]),
        ("R1 R1 K10", {"using": "K10", "pattern": "pairs"}, ["R1 K10=R1"]),
    ],
)
def test_an_opening_keeps_a_tile_and_holds_the_one_asked_for(tiles, options, groups):
    assert [str(group) for group in best_opening(tiles, "K9", **options).groups] == groups


def test_the_tile_to_use_must_be_held():
    with refused(HandError, "tile_not_held"):
        best_opening("R1 R2 R3", "K9", using="R4")


MELDS = ["R13 R12 R11", "Y11 Y12 Y13", "B11 B12 B13"]
FIVE = ["R1 R1", "Y3 Y3", "B5 B5", "K7 K7", "K2 K2"]


def test_a_verdict_without_problems_has_the_actions_that_open():
    state = unopened(RICH + " J")
    for groups, points, pattern in [(MELDS, 108, "melds"), (FIVE, 0, "pairs")]:
        verdict = check_opening(state.view(0), groups)
        assert (bool(verdict), verdict.points) == (True, points)
        assert after(state, *verdict.actions).opened[0] == pattern
    begun = MOMENTS["opening"]()
    assert check_opening(begun.view(0), [MELDS[1], ["B10", "B11", "B12", "B13"]])


def test_the_actions_stop_where_the_round_is_void():
    state = unopened(RICH + " Y8", opened=[None, "pairs", "pairs", "pairs"])
    actions = check_opening(state.view(0), [*FIVE, "Y8 Y8"]).actions
    assert after(state, *actions).results[-1].reason == "all_pairs"


VERDICTS = [
    (lambda: unopened(RICH + " J").view(0), MELDS[:2], ["below_the_mark"]),
    (lambda: unopened(RICH + " J").view(0), [], ["below_the_mark"]),
    (lambda: unopened(RICH + " J").view(0), [*MELDS, "R1 R1"], ["mixed_patterns"]),
    (
        lambda: unopened(RICH + " J").view(0),
        ["R12 R13 R1", "K1 K1"],
        ["no_high_one", "tile_not_held"],
    ),
    (lambda: unopened(RICH, "B10").apply("take").view(0), MELDS, ["tile_owed"]),
    (lambda: unopened(RICH).view(0), MELDS, ["wrong_phase"]),
    (lambda: unopened(RICH).view(None), [], ["not_your_turn"]),
    (lambda: opened("R1 R2 R3").view(0), ["R1 R2 R3"], ["already_opened", "last_tile"]),
]


@pytest.mark.parametrize(("view", "groups", "codes"), VERDICTS)
def test_a_verdict_lists_its_problems(view, groups, codes):
    verdict = check_opening(view(), groups)
    assert ([it.code for it in verdict.problems], verdict.actions, bool(verdict)) == (
        codes,
        (),
        False,
    )


def test_problems_say_what_they_are_about():
    view = unopened(RICH, "B10").apply("take").view(0)
    short, owed = check_opening(view, ["R11 R12 R13"]).problems
    assert (short.pattern, short.worth, short.needed) == ("melds", 36, 101)
    assert (owed.tiles, owed.message) == (("B10",), "The taken tile, B10, must be in a group.")
    assert check_opening(view, ["K1 K2 K3"]).problems[0].tiles == ("K1", "K3")


def test_no_tiles_have_an_empty_opening():
    assert best_opening("", "K9").groups == ()
