"""The rules of winning, case by case. The indicator is K9, so K10 is wild and J is a black 10."""

import typing

import pytest

from okey_rules import (
    Group,
    GroupKind,
    Hand,
    Pattern,
    Rules,
    Tile,
    arrange,
    distance,
    improving,
    is_winning,
    nearest,
    okey101,
    rank_discards,
    solve,
    waits,
    winning_discards,
)
from tests.support import INDICATOR, JUNK, MELDS, PAIRS, WILD

REST = {
    3: "Y1 Y2 Y3 Y4 Y5 Y6 Y7 Y8 Y9 Y10 Y11",
    4: "Y1 Y2 Y3 Y4 Y5 Y6 Y7 Y8 Y9 Y10",
    5: "Y1 Y2 Y3 Y4 Y5 Y6 Y7 Y8 Y9",
}
BOTH = "R1 R1 R2 R2 R3 R3 B4 B4 B5 B5 B6 B6 B7 B7"


def wins_with(group, **rules):
    """Whether a group wins beside a yellow run that fills the hand."""
    return is_winning(f"{group} {REST[len(group.split())]}", INDICATOR, rules=Rules(**rules))


def test_a_set_is_one_number_in_three_or_four_colours():
    assert wins_with("R13 B13 K13")
    assert wins_with("R13 Y13 B13 K13")


def test_a_set_cannot_repeat_a_colour():
    assert not wins_with("R13 R13 K13")
    assert not wins_with("R13 B13 K13 B13")


def test_wilds_cannot_stretch_a_set_to_five():
    assert not is_winning("R8 Y8 B8 K8 K10 R2 Y2 B2 K2 R12 Y12 B12 K12 R5", INDICATOR)
    win = solve("R8 Y8 B8 K8 R2 Y2 B2 K2 R12 Y12 B12 K12 K10 K10", INDICATOR)
    assert max(len(group.tiles) for group in win.groups) == 4


def test_a_run_is_consecutive_numbers_of_one_colour():
    assert wins_with("B1 B2 B3")
    assert not wins_with("B1 B2 B4")
    assert not wins_with("B1 B2 R3")


def test_a_run_does_not_go_on_into_the_next_colour():
    assert not wins_with("B12 B13 K1")


def test_a_one_may_follow_thirteen():
    assert wins_with("B12 B13 B1")
    assert wins_with("B11 B12 B13 B1")


def test_a_one_after_thirteen_ends_the_run():
    assert not wins_with("B13 B1 B2")
    assert not wins_with("B12 B13 B1 B2")


def test_a_wild_cannot_carry_a_run_past_the_high_one():
    assert not wins_with("B13 B1 K10 B3")
    assert not is_winning(
        "B13 B1 B2 K10 R5 Y5 B5 R8 Y8 B8 R11 Y11 K11 B11", "K9", rules=Rules(high_one=False)
    )


def test_all_fourteen_from_one_to_one_are_a_run():
    run = [*(f"B{number}" for number in range(1, 14)), "B1"]
    assert solve(run, INDICATOR).groups == (Group(GroupKind.RUN, tuple(run), tuple(run)),)


def test_without_the_high_one_a_one_never_follows_thirteen():
    assert not wins_with("B12 B13 B1", high_one=False)
    assert not wins_with("B13 B1 K10", high_one=False)
    assert wins_with("B12 B13 K10", high_one=False)


def test_seven_pairs_win():
    assert solve(PAIRS, INDICATOR).pattern is Pattern.PAIRS


def test_a_pair_has_one_colour():
    assert not is_winning(Hand(PAIRS) - "B13" + "K13", INDICATOR)


def test_pairs_never_mix_with_melds():
    assert not is_winning("R1 R1 Y3 Y3 B5 B5 K7 K7 R9 R10 R11 Y12 B12 K12", INDICATOR)


def test_no_tile_is_used_twice():
    assert not wins_with("R11 R12 R13 B13 K13")


def test_a_wild_stands_for_any_tile_and_solve_says_which():
    assert str(solve(Hand(MELDS) - "R2" + WILD, INDICATOR).groups[0]) == "R1 K10=R2 R3"


@pytest.mark.parametrize(
    "hand",
    [
        pytest.param(f"K9 K10 K11 {REST[3]}", id="its own"),
        pytest.param("K7 K8 K10 J K11 R9 Y9 K9 R1 R2 R3 B4 B5 B6", id="the indicator's"),
        pytest.param("R4 K10 R6 R5 Y5 B5 R5 Y5 B5 K1 K2 K3 K4 K5", id="one held twice"),
    ],
)
def test_a_wild_may_stand_for_any_face(hand):
    assert is_winning(hand, INDICATOR)


def test_a_meld_may_have_both_wilds():
    assert wins_with("B3 K10 K10 B6")


def test_a_wild_pairs_with_any_tile_and_with_the_other_wild():
    assert str(solve(Hand(PAIRS) - "B13" + WILD, INDICATOR)).endswith("B13 K10=B13 | K7 K7")
    both = Hand(PAIRS) - "B13" - "B13" + WILD + WILD
    assert solve(both, INDICATOR).groups[-1].tiles == (WILD, WILD)


def test_two_false_jokers_are_a_pair():
    assert is_winning(Hand(PAIRS) - "B13" - "B13" + "J" + "J", INDICATOR)


def test_a_false_joker_plays_as_the_face_that_the_wilds_gave_up():
    assert "J=K10 K11 K12" in str(solve(f"J K11 K12 {REST[3]}", INDICATOR))
    assert wins_with("R10 B10 J")


def test_a_false_joker_is_not_wild():
    assert not wins_with("R13 B13 J")
    assert not is_winning(Hand(PAIRS) - "B13" + "J", INDICATOR)


def test_under_a_thirteen_the_one_is_wild():
    assert is_winning(Hand(MELDS) - "Y4" + "K1", "K13")
    assert is_winning(f"B12 B13 J {REST[3]}", "B13")


def test_a_hand_that_is_both_scores_as_pairs_the_higher():
    assert solve(BOTH, INDICATOR).pattern is Pattern.PAIRS
    assert solve(BOTH, INDICATOR, rules=Rules(meld_points=4)).pattern is Pattern.PAIRS
    assert solve(BOTH, INDICATOR, rules=Rules(meld_points=5)).pattern is Pattern.MELDS
    assert solve(PAIRS, INDICATOR, rules=Rules(meld_points=5)).pattern is Pattern.PAIRS


@pytest.mark.parametrize(("pattern", "meld_points"), [("melds", 2), ("pairs", 5)])
def test_a_hand_that_is_both_is_laid_in_the_pattern_asked_for(pattern, meld_points):
    hint = nearest(BOTH, INDICATOR, pattern=pattern, rules=Rules(meld_points=meld_points))
    assert hint.win.pattern == pattern


def test_any_fifteenth_tile_beside_a_win_is_a_winning_discard():
    hand = Hand(f"B1 B2 B3 {REST[3]}") - "Y1" + "Y12"
    assert [tile for tile in Tile if tile not in winning_discards(hand + tile, INDICATOR)] == []


@pytest.mark.parametrize(
    ("hand", "discard", "points"),
    [(MELDS, "K4", 2), (MELDS, WILD, 4), (PAIRS, "K4", 4), (PAIRS, WILD, 8)],
)
def test_the_score_table(hand, discard, points):
    assert winning_discards(Hand(hand) + discard, INDICATOR)[discard] == points


def test_finishing_on_a_false_joker_is_not_doubled():
    assert winning_discards(Hand(MELDS) + "J", INDICATOR) == {Tile.J: 2}


def test_a_losing_hand_has_no_layout_and_no_winning_discard():
    assert solve(JUNK, INDICATOR) is None
    assert winning_discards(Hand(JUNK) + "J", INDICATOR) == {}


@pytest.mark.parametrize("pattern", [None, "melds", "pairs"])
def test_no_tiles_are_fourteen_away(pattern):
    missing = nearest("", INDICATOR, pattern=pattern).missing
    assert distance("", INDICATOR, pattern=pattern) == len(missing) == 14


def test_a_hint_asks_for_a_wild_only_when_the_box_has_nothing_else():
    assert nearest(Hand(PAIRS) - "B13", INDICATOR).missing == Hand("B13")
    assert nearest(Hand(PAIRS) - "B13" - "B13" + "K9", INDICATOR).missing == Hand([WILD])


def test_a_hint_lets_go_of_a_plain_tile_before_a_wild():
    assert WILD not in nearest(Hand(MELDS) + WILD, INDICATOR).spare


def test_a_win_waits_on_the_whole_box_and_nothing_improves_it():
    assert set(waits(PAIRS, INDICATOR)) == set(Tile) - set(Hand(PAIRS))
    assert improving(PAIRS, INDICATOR) == ()


def test_outs_leave_out_the_hand_the_indicator_and_what_was_seen():
    hand = Hand("R1 R2 R3 Y7 B7 R7 B12 B13 B1 K5 K6 K7 K8 Y12 R10")
    best = rank_discards(hand, INDICATOR, seen=["K4", "K10"])[0]
    assert (best.tile, best.distance) == (Tile.R10, 1)
    copies = {tile: 2 - hand.count(tile) - (tile in ("K9", "K4", "K10")) for tile in best.improving}
    assert copies["K9"] == copies["K4"] == 1
    assert best.outs == sum(copies.values())


def test_arranging_never_wraps_a_run_round():
    assert arrange("R13 R1 R2 R3", INDICATOR).leftover == Hand("R13")


def test_a_run_is_cut_short_when_that_frees_a_tile():
    assert arrange("R3 R4 R5 R6 R7 Y6 B6", INDICATOR).leftover == Hand("R7")


def test_a_one_counts_one_point_even_after_thirteen():
    assert arrange("R12 R13 R1", INDICATOR).points == 26
    assert str(arrange("R1 K10 K10", INDICATOR, goal="points").groups[0]) == "K10=R12 K10=R13 R1"


def test_for_points_two_wilds_are_worth_most_as_thirteens():
    row = " ".join(f"R{number}" for number in range(1, 14))
    assert arrange(f"{row} K10 K10", INDICATOR, goal="points").points == 91 + 2 * 13


def test_the_two_goals_can_differ():
    hand = "R1 R2 R4 R5 Y13 B13 K10"
    assert arrange(hand, INDICATOR).leftover == Hand("Y13 B13")
    assert arrange(hand, INDICATOR, goal="points").points == 39


@pytest.mark.parametrize("tiles", ["K10", "K10 K10", "R1 Y5 K10"])
def test_wilds_with_nothing_to_join_are_left_over(tiles):
    assert arrange(tiles, INDICATOR).leftover == Hand(tiles)


def test_twelve_and_thirteen_wait_on_the_one_only_with_the_high_one():
    hand = f"R12 R13 K2 {REST[3]}"
    assert waits(hand, INDICATOR) == ("R1", "R11", "K10")
    assert waits(hand, INDICATOR, rules=Rules(high_one=False)) == ("R11", "K10")


def test_of_equal_spare_tiles_a_hint_lets_go_of_the_last():
    assert nearest(f"R12 K2 K6 B9 {REST[3]}", INDICATOR).spare == Hand("B9 K2 K6")


def test_arrange_takes_the_rules_of_okey_101_which_have_no_high_one():
    assert arrange("R12 R13 R1", "K9", rules=okey101.STANDARD).groups == ()
    assert arrange("R12 R13 R1", "K9", rules=Rules(players=2)).points == 26
    assert isinstance(okey101.STANDARD, typing.get_type_hints(arrange)["rules"])


@pytest.mark.parametrize(
    ("tiles", "pattern", "left"),
    [
        ("Y13 B13 K10 R5 R6 R8 R9", "melds", "Y13 B13"),
        ("R2 Y2 B2 K2 K10", "melds", "R2"),
        ("R2 R2 K10", "pairs", "R2"),
        ("R12 R12 K10", "pairs", "K10"),
        ("R2 B12 K10", "pairs", "R2"),
    ],
)
def test_the_least_left_over_counts_a_wild_as_its_number(tiles, pattern, left):
    assert arrange(tiles, "K9", goal="leftover", pattern=pattern).leftover == Hand(left)
