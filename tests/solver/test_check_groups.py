from itertools import repeat

import attrs
import pytest
from hypothesis import given
from hypothesis import strategies as st

from okey_rules import HandError, Pattern, Problem, Rules, Tile, check_groups, solve, testing
from tests.oracles import hands as oracle
from tests.support import INDICATOR, refused

RED_ROW = " ".join(f"R{number}" for number in range(1, 14))
SIX_PAIRS = ["R1 R1", "Y3 Y3", "B5 B5", "K7 K7", "R9 R9", "Y11 Y11"]


def problems_of(group, **rules):
    verdict = check_groups(["B1 B2 B3", group], INDICATOR, rules=Rules(**rules))
    return [attrs.astuple(problem)[1:3] for problem in verdict.problems if problem.group == 1]


@pytest.mark.parametrize(
    ("group", "code", "reason"),
    [
        ("B13 B1 B2", "past_high_one", "a 1 after 13 ends the run"),
        ("B13 K10 B2", "past_high_one", "a 1 after 13 ends the run"),
        ("R5 Y5 B5 Y5", "repeated_color", "a set cannot have yellow twice"),
        ("R5 R5 K10", "repeated_color", "a set cannot have red twice"),
        ("R8 Y8 B8 K10 K10", "set_too_long", "a set has at most 4 tiles"),
        ("R5 Y5 J", "not_a_meld", "a set has one number and a run has one colour"),
        ("R5 Y6 R7", "not_a_meld", "a set has one number and a run has one colour"),
        ("B12 B13 B1 B2", "past_high_one", "a 1 after 13 ends the run"),
        ("B10 B11 B12 B13 B1 B2", "past_high_one", "a 1 after 13 ends the run"),
        ("R1 R10 R12", "gap_in_run", "the numbers of a run must follow one another"),
        ("R6 R7 R9", "gap_in_run", "the numbers of a run must follow one another"),
        ("R5 R6", "too_short", "a set or a run needs at least 3 tiles"),
        ("K10", "too_short", "a set or a run needs at least 3 tiles"),
        ("R5 R6 R8", "gap_in_run", "the numbers of a run must follow one another"),
        ("R5 K10 R8", "gap_in_run", "the numbers of a run must follow one another"),
        ("R5 R6 R6 R7", "repeated_number", "a run cannot have 6 twice"),
        (f"{RED_ROW} R7", "repeated_number", "a run cannot have 7 twice"),
        (f"{RED_ROW} R1 K10", "run_too_long", "a run has at most 14 tiles"),
    ],
)
def test_each_fault_of_a_group_has_a_code_and_a_message(group, code, reason):
    assert problems_of(group) == [(code, f"{group}: {reason}.")]


def test_faults_without_the_high_one():
    assert problems_of("R12 R13 R1", high_one=False) == [
        ("no_high_one", "R12 R13 R1: a 1 may not follow 13 at this table.")
    ]
    assert problems_of(f"{RED_ROW} R1", high_one=False)[0][1].endswith("at most 13 tiles.")


def test_an_empty_group_is_too_short():
    assert problems_of([]) == [("too_short", "Empty group: a set or a run needs at least 3 tiles.")]


def test_among_pairs_two_odd_tiles_are_not_a_pair():
    message = "Y4 K4: a pair is two tiles of one number and one colour."
    assert check_groups([*SIX_PAIRS, "Y4 K4"], INDICATOR).problems == (
        Problem(6, "not_a_pair", message, ("Y4", "K4")),
    )
    lone = check_groups([*SIX_PAIRS, "Y4", "K4"], INDICATOR)
    assert [problem.code for problem in lone.problems] == ["too_short"] * 2


@pytest.mark.parametrize("last", ["B13 K10", "K10 K10", "J J", "K10 J"])
def test_wilds_and_false_jokers_in_pairs(last):
    verdict = check_groups([*SIX_PAIRS, last], INDICATOR)
    assert verdict
    assert verdict.win.pattern is Pattern.PAIRS
    oracle.check_group(verdict.win.groups[-1], INDICATOR)


def test_two_wilds_that_pair_stand_for_themselves():
    assert str(check_groups([*SIX_PAIRS, "K10 K10"], INDICATOR).win.groups[-1]) == "K10 K10"


def test_pairs_cannot_be_mixed_with_melds():
    verdict = check_groups(["R1 R1", "Y1 Y2 Y3 Y4 Y5 Y6", "B1 B2 B3 B4 B5 B6"], INDICATOR)
    assert not verdict
    assert verdict.problems == (
        Problem(None, "mixed_patterns", "Pairs cannot be mixed with sets or runs."),
    )


def test_a_wrong_count_and_impossible_copies_are_problems_and_not_errors():
    verdict = check_groups(["K7 K8 K9", "R9 Y9 K9", "R1 R2 R3", "R1 Y1 B1", "R1 Y1 B1"], INDICATOR)
    assert verdict.win is None
    assert verdict.problems == (
        Problem(None, "wrong_count", "A win has 14 tiles, not 15.", worth=15, needed=14),
        Problem(None, "third_copy", "There are 3 copies of R1, but the box has only 2.", ("R1",)),
        Problem(None, "third_copy", "There are 2 copies of K9, but one is the indicator.", ("K9",)),
    )


def test_a_layout_is_judged_as_laid():
    both = ["R1 R2 R3", "R1 R2 R3", "B4 B5 B6 B7", "B4 B5 B6 B7"]
    assert check_groups(both, INDICATOR).win.pattern is Pattern.MELDS
    assert not check_groups(["R1 R2 R3", "R1 R2 R3", "B4 B5 B6 B7 B7", "B4 B5 B6"], INDICATOR)


def test_endless_groups_are_refused():
    assert not check_groups([""] * 106, INDICATOR)
    with refused(HandError, "too_many_tiles", "more groups than the 106 tiles"):
        check_groups(repeat("R1"), INDICATOR)


def test_text_is_not_a_list_of_groups():
    with refused(TypeError, "wrong_type", "expected an iterable of groups, each of them tiles"):
        check_groups("R1 R2 R3", INDICATOR)


def test_two_wilds_are_a_pair_of_their_own_face():
    laid = ["R1 R1", "Y3 Y3", "B5 B5", "K7 K7", "R9 R9", "Y11 Y11", "K10 K10"]
    assert check_groups(laid, "K9").win.groups[-1].faces == ("K10", "K10")


@given(testing.winning_hands(), st.data())
def test_every_solved_layout_passes_in_any_order(case, data):
    win = solve(*case)
    laid = [data.draw(st.permutations(group.tiles)) for group in win.groups]
    verdict = check_groups(laid, case[1])
    assert (verdict.problems, verdict.win.pattern) == ((), win.pattern)
    oracle.check_win(verdict.win, *case)
    for solved, judged in zip(
        win.groups, check_groups(win.groups, case[1]).win.groups, strict=True
    ):
        assert judged == solved or solved.kind != "run"


@given(st.sampled_from(oracle.MELDS[True]), testing.indicators(), st.booleans(), st.data())
def test_a_changed_meld_is_a_group_when_the_oracle_says_so(meld, indicator, high_one, data):
    changes = testing.tiles() | st.sampled_from([Tile(oracle.wild_of(indicator)), Tile.J])
    tiles = data.draw(st.permutations(meld))[data.draw(st.integers(0, 2)) :]
    tiles += data.draw(st.lists(changes, max_size=2))
    verdict = check_groups([tiles], indicator, rules=Rules(high_one=high_one))
    fine = not any(problem.group == 0 for problem in verdict.problems)
    assert fine == oracle.is_group(tiles, indicator, high_one)


@pytest.mark.parametrize(
    ("laid", "read"),
    [
        ("Y2 R2 R3", "Y2=R1 R2 R3"),
        ("R2 R3 Y2", "R2 R3 Y2=R4"),
        ("R3 R2 Y2", "Y2=R1 R2 R3"),
        ("Y2 R3 R2", "R2 R3 Y2=R4"),
        ("R2 Y2 R3", "R2 R3 Y2=R4"),
        ("Y2 Y2 R5", "Y2=R3 Y2=R4 R5"),
        ("Y2 R12 R13", "Y2=R11 R12 R13"),
    ],
)
def test_an_order_that_makes_a_run_says_where_the_wild_is(laid, read):
    verdict = check_groups([laid, "Y7 B7 K7", "B12 B13 B1", "K2 K3 K4 K5 K6"], "Y1")
    assert str(verdict.win.groups[0]) == read
