"""What the rules of Okey 101 leave open. The indicator is K9, so K10 is wild."""

import pytest

from okey_rules import Hand, Phase, okey101
from tests.okey101.support import (
    ALL_21,
    FIVE_PAIRS,
    WORTH_100,
    WORTH_101,
    assert_refused,
    lays,
    legal,
    opening,
    plays,
    position,
    unopened,
)
from tests.support import after, texts

ALL_ON_PAIRS = {1: ("pairs", "R5"), 2: ("pairs", "K10"), 3: ("pairs", "B13")}
LOW_21 = ("R1 R2 R3", "Y1 Y2 Y3", "B1 B2 B3", "K1 K2 K3", "R4 Y4 B4", "R5 Y5 B5", "R6 Y6 B6")


def test_a_lay_that_cannot_grow_into_an_opening_is_illegal():
    state = unopened(WORTH_101)
    assert plays(state) == set(lays(*WORTH_101))
    assert_refused(state, "lay K2 K3 K4", "cannot_open")


def test_a_play_that_would_strand_the_taken_tile_is_illegal():
    state = position("R4 R5 Y4 B4 K13", offered="R6").apply("take")
    assert legal(state) == {"lay R4 R5 R6"}
    assert_refused(state, "lay R4 Y4 B4", "tile_owed")


def test_a_play_that_would_leave_only_the_taken_tile_is_illegal():
    state = position("Y4", "Y5 Y6 Y7", offered="Y8").apply("take")
    assert legal(state) == {"lay Y8 on 0"}
    assert_refused(state, "lay Y4 on 0", "tile_owed")


def test_a_take_that_only_the_whole_hand_could_use_is_illegal():
    assert_refused(position("R4 R5", offered="R6"), "take", "take_unusable")


def test_every_play_after_which_the_turn_can_be_ended_is_legal_however_poor():
    state = position("R4 R5 R6 R7 B12", "Y5 Y6 Y7", offered="Y8").apply("take")
    assert legal(state) == {*lays("R4 R5 R6", "R5 R6 R7", "R4 R5 R6 R7"), "lay Y8 on 0"}


def test_no_lay_may_empty_the_hand():
    assert_refused(position("R4 R5 R6"), "lay R4 R5 R6", "last_tile")


def test_the_last_tile_must_be_discarded_though_it_fits_a_run():
    state = position("Y8", "Y5 Y6 Y7")
    assert legal(state) == {"discard Y8"}
    assert_refused(state, "lay Y8 on 0", "last_tile")


def test_the_last_tile_may_be_swapped_since_the_wild_takes_its_place():
    assert legal(position("Y6", "Y5 K10=Y6 Y7")) == {"swap Y6 on 0", "discard Y6"}


def test_an_opening_below_the_mark_is_complete_when_it_leaves_one_tile():
    state = opening(LOW_21[:-1], "R6 Y6 B6 K13")
    assert state.opened[0] is None
    state = state.apply("lay R6 Y6 B6")
    assert (state.opened[0], legal(state)) == ("melds", {"discard K13"})
    assert state.apply("discard K13").results[0].points[0] == -202


def test_an_opening_that_leaves_one_tile_must_still_hold_the_taken_tile():
    assert_refused(unopened(ALL_21, offered="B9"), "take", "cannot_open")


def test_lay_offs_never_count_toward_the_opening():
    assert plays(unopened(WORTH_100, "Y8", "Y5 Y6 Y7")) == set()


def test_a_wild_that_a_swap_would_win_does_not_count_toward_the_opening():
    assert plays(unopened(WORTH_100, "Y7", "Y5 Y6 K10=Y7")) == set()


def test_either_copy_of_the_taken_tile_settles_the_debt():
    state = after(position("Y8 B12", "Y5 Y6 Y7", offered="Y8"), "take", "lay Y8 on 0")
    assert (state.owed, legal(state)) == (None, {"discard Y8", "discard B12"})


def test_the_player_chooses_the_face_of_a_wild_in_a_run_even_one_that_they_hold():
    state = position("R4 R5 R6 K10")
    assert {"lay K10=R3 R4 R5", "lay R4 R5 K10=R6", "lay R4 K10=R5 R6"} <= legal(state)
    assert state.apply("lay R4 K10=R5 R6").hands[0] == Hand("R5")


def test_a_lay_off_never_moves_a_wild():
    state = position("B3 B4 B7 B8 R12", "B5 B6 K10=B7")
    assert plays(state) == {"lay B4 on 0", "lay B8 on 0", "swap B7 on 0"}
    assert_refused(state, "lay B3 on 0", "does_not_fit")
    assert_refused(state, "lay B7 on 0", "does_not_fit")


def test_a_wild_is_laid_off_at_the_end_that_the_player_chooses():
    state = position("K10 R12", "B5 B6 B7")
    assert plays(state) == {"lay K10=B4 on 0", "lay K10=B8 on 0"}
    assert str(state.apply("lay K10=B4 on 0").table[0]) == "K10=B4 B5 B6 B7"
    assert str(state.apply("lay K10=B8 on 0").table[0]) == "B5 B6 B7 K10=B8"
    assert_refused(state, "lay K10 on 0", "ambiguous_end")


def test_a_wild_needs_no_face_on_a_run_with_room_at_one_end():
    state = position("K10 R12", "K11 K12 K13")
    assert plays(state) == {"lay K10=K10 on 0"}
    assert texts(state.apply("lay K10 on 0").plays) == ["lay K10=K10 on 0"]


@pytest.mark.parametrize(
    ("tile", "written"),
    [("Y7", "R7 Y7 K10=B7 K7"), ("B7", "R7 K10=Y7 B7 K7"), ("K10", "R7 K10=Y7 K10=B7 K7")],
)
def test_a_wild_in_a_set_has_no_fixed_colour_and_is_written_as_the_first_missing(tile, written):
    state = position(f"{tile} B12", "R7 K10=Y7 K7").apply(f"lay {tile} on 0")
    assert str(state.table[0]) == written


def test_a_set_with_a_wild_is_listed_once_and_may_be_laid_with_any_missing_colour():
    state = position("R7 K7 K10 B12")
    assert plays(state) == {"lay R7 K10=Y7 K7"}
    assert str(state.apply("lay R7 K10=B7 K7").table[-1]) == "R7 K10=Y7 K7"


def test_a_wild_is_not_swapped_out_of_a_set_of_three():
    state = position("Y7 B7 B12", "R7 K10=Y7 K7")
    assert_refused(state, "swap Y7 on 0", "cannot_swap")
    assert str(after(state, "lay Y7 on 0", "swap B7 on 0").table[0]) == "R7 Y7 B7 K7"


def test_a_set_of_four_gives_a_wild_for_any_colour_that_no_other_tile_has():
    state = position("R7 Y7 B7 B12", "R7 K10=Y7 K10=B7 K7")
    assert plays(state) == {"swap Y7 on 0", "swap B7 on 0", "lay R7 Y7 B7"}
    assert str(state.apply("swap B7 on 0").table[0]) == "R7 K10=Y7 B7 K7"


def test_a_wild_in_a_pair_is_swapped_for_the_other_tile():
    state = position("R4 B12", "R4 K10=R4", opened="pairs").apply("swap R4 on 0")
    assert (str(state.table[0]), state.hands[0]) == ("R4 R4", Hand("K10 B12"))


def test_two_wilds_stand_for_their_own_face_so_a_false_joker_swaps_one_out():
    state = position("J R4", "K10 K10", opened="pairs")
    assert plays(state) == {"swap J on 0"}
    assert str(state.apply("swap J on 0").table[0]) == "J=K10 K10"


@pytest.mark.parametrize("group", ["Y5 K10=Y6 Y7", "K10 K11 K12"])
def test_a_wild_is_never_swapped_for_a_wild(group):
    assert_refused(position("K10 B12", group), "swap K10 on 0", "cannot_swap")


def test_a_wild_won_by_a_swap_need_not_be_played():
    state = after(position("Y6 B12", "Y5 K10=Y6 Y7"), "swap Y6 on 0", "discard B12")
    assert (state.hands[0], state.current_player) == (Hand("K10"), 1)


def test_a_wild_won_by_a_swap_may_be_the_last_discard():
    result = after(position("Y6", "Y5 K10=Y6 Y7"), "swap Y6 on 0", "discard K10").results[0]
    assert (result.winner, result.multiplier) == (0, 2)


def test_one_tile_and_two_wilds_are_a_run_or_a_set():
    groups = ["K10=R3 K10=R4 R5", "K10=R4 R5 K10=R6", "R5 K10=R6 K10=R7", "R5 K10=Y5 K10=B5"]
    state = position("R5 K10 K10 B12")
    assert {play for play in plays(state) if "B12" not in play} == set(lays(*groups))
    kinds = [state.apply(play).table[-1].kind for play in lays(*groups)]
    assert kinds == ["run", "run", "run", "set"]


def test_a_discarded_wild_may_be_taken_and_is_then_owed_like_any_tile():
    state = position("K10 B12", "Y5 Y6 Y7", others={1: ("melds", "R4 B13")})
    state = after(state, "discard K10", "take")
    assert (state.owed, legal(state)) == ("K10", {"lay K10=Y4 on 0", "lay K10=Y8 on 0"})


def test_the_round_is_void_at_once_when_every_player_has_opened_with_pairs():
    state = opening(FIVE_PAIRS, others=ALL_ON_PAIRS, fines=[0, 101, 0, 202])
    result = state.results[0]
    assert (state.phase, result.reason, result.winner) == (Phase.ROUND_OVER, "all_pairs", None)
    assert (result.multiplier, result.points) == (1, (0, 101, 0, 202))


def test_a_void_round_counts_as_one_of_the_11():
    assert opening(FIVE_PAIRS, others=ALL_ON_PAIRS, round_number=11).is_over


def test_fines_reach_the_score_at_the_end_of_the_round():
    state = position("K10 B12", others={1: ("melds", "Y8")}, stock="B13").apply("discard K10")
    assert (state.fines[0], state.scores[0]) == (101, 0)
    assert after(state, "draw", "discard B13").scores[0] == 113


def test_every_hand_is_revealed_at_the_end_of_a_round():
    state = position("B12", others={1: ("melds", "R5 Y7")})
    ended = state.apply("discard B12")
    for seat in (0, 2, None):
        assert ended.view(seat).results[0].hands == (Hand(""), *state.hands[1:])


def test_groups_keep_their_places_and_owners_in_the_order_laid():
    state = position("Y8 Y9 R2 R3 R4 B12", "Y10 Y11 Y12", "Y5 Y6 Y7")
    state = after(state, "lay R2 R3 R4", "lay Y8 on 1", "lay Y9 on 1")
    assert texts(state.table) == ["Y10 Y11 Y12", "Y5 Y6 Y7 Y8 Y9", "R2 R3 R4"]
    assert state.owners == (0, 0, 0)


def test_two_wilds_are_a_pair_and_one_is_not():
    assert "lay K10 K10" in plays(position("K10 K10 R1", opened="pairs"))
    assert plays(position("K10 R1 Y5", opened="pairs")) == {"lay R1 K10=R1", "lay Y5 K10=Y5"}


def test_a_wild_completes_an_opening_of_pairs():
    assert "lay R3 R3" in plays(unopened(FIVE_PAIRS[:4], "K10"))
    assert "lay R3 R3" not in plays(unopened(FIVE_PAIRS[:4]))


def test_a_wild_may_be_taken_for_a_new_meld_when_the_table_has_no_room():
    assert "take" in legal(position("R1 R2 Y9", offered="K10"))
    assert_refused(position("R1 B5 Y9", offered="K10"), "take", "take_unusable")


def test_a_tile_may_be_taken_to_go_below_a_run_after_another():
    assert "take" in legal(position("R3 Y9", "R4 R5 R6", offered="R2"))


def test_a_swap_in_a_run_with_two_wilds_wins_the_one_that_stands_for_the_tile():
    state = position("R6 Y9", "R4 K10=R5 K10=R6 R7").apply("swap R6 on 0")
    assert str(state.table[0]) == "R4 K10=R5 R6 R7"


def test_five_pairs_do_not_open_while_the_taken_tile_is_owed():
    state = after(unopened(FIVE_PAIRS, "B13", offered="B13"), "take", *lays(*FIVE_PAIRS))
    assert_refused(state, "discard B13", "tile_owed")


def test_only_a_discard_that_would_finish_now_is_free():
    drawn, waiting = position("R7", "R4 R5 R6"), position("R7", "R4 R5 R6", offered="B1")
    assert (drawn.view(0).fine_for("R7"), drawn.view(0).fine_for("R3")) == (0, 101)
    assert (waiting.view(0).fine_for("R7"), drawn.view(None).fine_for("R7")) == (101, 101)


def test_a_tile_is_swapped_in_only_as_its_own_face():
    state = position("R5 J B1", "R4 K10 R6", "K10 K11 K12")
    assert_refused(state, "swap R5=B9 on 0", "cannot_swap", "R5 cannot be swapped in as B9")
    assert_refused(state, "swap J=K11 on 1", "cannot_swap")
    assert state.apply("swap R5=R5 on 0") == state.apply("swap R5 on 0")
    assert state.apply("swap J=K10 on 1") == state.apply(okey101.parse_action("swap J=K10 on 1"))


def test_what_play_adds_to_the_largest_chosen_numbers_can_be_read_back():
    state = position("R7 B1", "R4 R5 R6", fines=[10**15, 0, 0, 0], turn=10**15).apply("discard R7")
    assert okey101.PlayerView.from_json(state.view(0).to_json()).fines[0] == 10**15 + 101
