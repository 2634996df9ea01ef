"""The rules of Okey 101, case by case. The indicator is K9, so K10 is wild."""

import pytest

from okey_rules import GameState, Hand, IllegalActionError, Phase, build_wall, okey101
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
    tiles_of,
    unopened,
)
from tests.support import after, refused, texts

# Seat 1 holds 12, seat 2 holds 7 and opened with pairs, and seat 3 has not opened.
LOSERS = {1: ("melds", "R5 Y7"), 2: ("pairs", "B3 K4")}


def idle_round(state):
    """Everyone draws and discards until the round ends."""
    while state.phase in (Phase.DRAW, Phase.DISCARD):
        hand = state.hands[state.current_player]
        state = state.apply("draw" if state.phase is Phase.DRAW else f"discard {next(iter(hand))}")
    return state


# The deal and the turn


def test_everyone_starts_at_zero_with_an_empty_table():
    state = okey101.GameState.new(1)
    assert (state.scores, state.fines, state.opened) == ((0,) * 4, (0,) * 4, (None,) * 4)
    assert (state.table, state.owners, state.results, state.to_open) == ((), (), (), (101, 5))


@pytest.mark.parametrize("seed", range(4))
def test_the_dealer_the_indicator_and_the_wild_are_classics(seed):
    state, classic = okey101.GameState.new(seed), GameState.new(seed)
    for name in ("dealer", "indicator", "wild", "current_player"):
        assert getattr(state, name) == getattr(classic, name)


@pytest.mark.parametrize("seed", range(4))
def test_the_opener_gets_22_tiles_the_others_21_and_the_stock_is_20(seed):
    state, tiles = okey101.GameState.new(seed), sum(build_wall(seed).stacks, ())
    dealt = [tiles[:22], tiles[22:43], tiles[43:64], tiles[64:85]]
    seats = [(state.dealer + place) % 4 for place in range(1, 5)]
    assert [state.hands[seat] for seat in seats] == list(map(Hand, dealt))
    assert (state.stock, len(state.stock)) == (tiles[85:], 20)


def test_there_is_no_showing_and_the_openers_first_turn_has_no_draw():
    state = okey101.GameState.new(1)
    assert state.phase is Phase.DISCARD
    assert not {"show", "pass"} & legal(state)
    assert_refused(state, "draw", "wrong_phase")
    assert_refused(state, "take", "wrong_phase")


def test_a_turn_is_a_draw_any_plays_and_a_discard():
    state = position("R4 R5 Y8 B12 K13", "Y5 Y6 Y7", phase="draw", stock="R6 B3")
    state = after(state, "draw", "lay R4 R5 R6", "lay Y8 on 0")
    assert (state.phase, state.current_player) == (Phase.DISCARD, 0)
    assert texts(state.plays) == ["lay R4 R5 R6", "lay Y8 on 0"]
    state = state.apply("discard B12")
    assert (state.phase, state.current_player, state.plays) == (Phase.DRAW, 1, ())
    assert (state.hands[0], state.discards[0][-1], state.stock) == (Hand("K13"), "B12", ("B3",))


@pytest.mark.parametrize("action", ["lay R4 R5 R6", "lay Y8 on 0", "swap Y7 on 0", "discard Y8"])
def test_nothing_is_played_or_discarded_before_the_draw(action):
    state = position("R4 R5 R6 Y7 Y8", "Y5 Y6 K10=Y7", phase="draw")
    assert_refused(state, action, "wrong_phase")


@pytest.mark.parametrize("action", ["lay R4 R5 R6", "lay Y8 on 0", "swap Y7 on 0", "discard Y8"])
def test_only_tiles_that_are_held_are_played(action):
    assert_refused(position("R4 R5 B12 K13", "Y5 Y6 K10=Y7"), action, "tile_not_held")


def test_only_the_seat_to_move_may_act():
    with refused(IllegalActionError, "not_your_turn"):
        position("R4 R5").apply("discard R4", player=1)


def test_an_empty_pile_has_nothing_to_take():
    assert_refused(position("R4 R5", phase="draw"), "take", "nothing_to_take")


# Plays


@pytest.mark.parametrize(
    "group",
    [
        "R4 R5 R6",
        " ".join(f"Y{number}" for number in range(1, 14)),
        "R7 Y7 K7",
        "R7 Y7 B7 K7",
        "J=K10 K11 K12",
        "R10 Y10 J=K10",
    ],
)
def test_a_run_of_3_to_13_or_a_set_of_three_or_four_is_laid(group):
    state = position(tiles_of(group, "B12")).apply(f"lay {group}")
    assert (str(state.table[-1]), state.owners[-1], state.hands[0]) == (group, 0, Hand("B12"))


@pytest.mark.parametrize("tiles", ["R4 R5", "R4 R5 R7", "R4 Y5 R6", "R7 R7 K7", "R4 J R6", "R4 K4"])
def test_other_tiles_are_no_group(tiles):
    assert_refused(position(f"{tiles} B12"), f"lay {tiles}", "not_a_group")


def test_a_1_never_follows_13():
    state = position("R12 R13 R1 Y1 B5", "Y11 Y12 Y13")
    assert_refused(state, "lay R12 R13 R1", "not_a_group")
    assert_refused(state, "lay Y1 on 0", "does_not_fit")


def test_a_tile_is_laid_off_at_either_end_of_anyones_run():
    state = position("Y4 Y8 B12", "Y5 Y6 Y7", others={2: ("melds", "B13")})
    state = after(state, "lay Y4 on 0", "lay Y8 on 0")
    assert (str(state.table[0]), state.owners[0]) == ("Y4 Y5 Y6 Y7 Y8", 2)


@pytest.mark.parametrize("tile", ["Y9", "R8", "Y6"])
def test_a_run_takes_only_the_next_tile_of_its_colour(tile):
    assert_refused(position(f"{tile} B12", "Y5 Y6 Y7"), f"lay {tile} on 0", "does_not_fit")


def test_a_set_of_three_takes_its_fourth_colour_and_then_nothing():
    state = position("R7 B7 K10 B12", "R7 Y7 K7")
    assert_refused(state, "lay R7 on 0", "does_not_fit")
    state = state.apply("lay B7 on 0")
    assert str(state.table[0]) == "R7 Y7 B7 K7"
    assert_refused(state, "lay K10 on 0", "does_not_fit")


def test_a_false_joker_is_laid_off_as_the_face_that_it_plays():
    state = position("J B12", "K11 K12 K13", "R5 R6 R7")
    assert plays(state) == {"lay J on 0"}
    assert str(state.apply("lay J on 0").table[0]) == "J=K10 K11 K12 K13"


@pytest.mark.parametrize(
    ("pair", "tile"), [("R4 R4", "Y4"), ("R4 R4", "K10"), ("R4 K10=R4", "Y4"), ("R4 K10=R4", "R4")]
)
def test_pairs_never_grow_even_with_a_wild_in_them(pair, tile):
    state = position(f"{tile} B12", pair, opened="pairs")
    assert_refused(state, f"lay {tile} on 0", "pair_cannot_grow")


@pytest.mark.parametrize("action", ["lay Y8 on 1", "swap Y8 on 1"])
def test_a_play_names_a_group_that_is_on_the_table(action):
    assert_refused(position("Y8 B12", "Y5 Y6 Y7"), action, "no_such_group")


def test_a_swap_puts_a_tile_in_the_wilds_place_and_the_wild_in_the_hand():
    state = position("Y6 B12", "Y5 K10=Y6 Y7").apply("swap Y6 on 0")
    assert (str(state.table[0]), state.hands[0]) == ("Y5 Y6 Y7", Hand("K10 B12"))


@pytest.mark.parametrize(
    ("group", "tile"), [("Y5 K10=Y6 Y7", "R6"), ("Y5 K10=Y6 Y7", "Y8"), ("Y5 Y6 Y7", "Y6")]
)
def test_a_swap_needs_a_wild_that_stands_for_the_tile(group, tile):
    assert_refused(position(f"{tile} B12", group), f"swap {tile} on 0", "cannot_swap")


# Opening


def test_melds_worth_101_open():
    state = opening(WORTH_101)
    assert (state.opened, state.owners) == (("melds", None, None, None), (0,) * 4)


def test_melds_worth_100_do_not_open():
    state = unopened(WORTH_100)
    assert plays(state) == set()
    assert_refused(state, "lay R11 R12 R13", "cannot_open", "100")
    assert_refused(state, "lay R11 R12 R13", "cannot_open", "101")


def test_five_pairs_open():
    assert opening(FIVE_PAIRS).opened == ("pairs", None, None, None)


def test_four_pairs_do_not_open():
    assert_refused(unopened(FIVE_PAIRS[:4]), "lay R3 R3", "cannot_open")


def test_six_pairs_open_too():
    state = opening((*FIVE_PAIRS, "B11 B11"))
    assert (state.opened[0], len(state.table)) == ("pairs", 6)


@pytest.mark.parametrize(("group", "worth"), [("K10=R11 R12 R13", 36), ("J=K10 K11 K12", 33)])
def test_a_meld_is_worth_the_numbers_of_its_faces(group, worth):
    assert opening([group], to_open=(worth, 5), rules={"opening_points": worth}).opened[0]
    short = unopened([group], rules={"opening_points": worth + 1})
    assert_refused(short, f"lay {group}", "cannot_open")


def test_a_wild_beside_12_and_13_is_an_11_and_never_a_1():
    state = position("R12 R13 K10 B5").apply("lay R12 R13 K10")
    assert str(state.table[-1]) == "K10=R11 R12 R13"


@pytest.mark.parametrize(
    "action", ["discard B8", "lay Y8 on 0", "swap Y7 on 0", "lay B8 B8"], ids=str
)
def test_until_the_opening_is_complete_nothing_else_may_be_done(action):
    state = unopened(WORTH_101, "B8 B8 Y7 Y8", "Y5 Y6 K10=Y7").apply("lay R11 R12 R13")
    assert state.opened[0] is None
    assert_refused(state, action, "opening_incomplete")


def test_an_opening_begun_with_pairs_takes_no_meld():
    state = unopened(FIVE_PAIRS, "Y11 Y12 Y13").apply("lay R3 R3")
    assert_refused(state, "lay Y11 Y12 Y13", "opening_incomplete")


@pytest.mark.parametrize("action", ["lay Y8 on 0", "swap Y7 on 0"])
def test_lay_offs_and_swaps_wait_for_the_opening_and_may_follow_it_in_the_same_turn(action):
    state = unopened(WORTH_101, "Y7 Y8", "Y5 Y6 K10=Y7")
    assert_refused(state, action, "not_opened")
    assert action in legal(after(state, *lays(*WORTH_101)))


def test_a_player_who_could_open_need_not():
    state = unopened(WORTH_101).apply("discard R13")
    assert (state.opened[0], state.current_player) == (None, 1)


def test_after_opening_with_melds_a_meld_of_any_worth_may_be_laid():
    assert "lay R1 R2 R3" in legal(position("R1 R2 R3 B12"))


def test_a_melds_player_lays_pairs_only_once_another_has_opened_with_pairs():
    assert_refused(position("R4 R4 B12"), "lay R4 R4", "no_pairs")
    state = position("R4 R4 B12", others={2: ("pairs", "B13")}).apply("lay R4 R4")
    assert (str(state.table[-1]), state.opened[0]) == ("R4 R4", "melds")


def test_a_pairs_player_lays_pairs_lays_off_and_swaps_but_lays_no_meld():
    others = {2: ("melds", "B13")}
    state = position("R4 R4 R5 R6 Y7 Y8", "Y5 Y6 K10=Y7", opened="pairs", others=others)
    assert plays(state) == {"lay R4 R4", "lay Y8 on 0", "swap Y7 on 0"}
    assert_refused(state, "lay R4 R5 R6", "no_melds")


# Taking


@pytest.mark.parametrize(
    ("tile", "play"), [("R6", "lay R4 R5 R6"), ("Y8", "lay Y8 on 0"), ("Y7", "swap Y7 on 0")]
)
def test_a_taken_tile_must_be_laid_laid_off_or_swapped_before_the_discard(tile, play):
    state = position("R4 R5 B12 K13", "Y5 Y6 K10=Y7", offered=tile).apply("take")
    assert (state.taken, state.owed, state.discards[3]) == (tile, tile, ())
    assert_refused(state, "discard B12", "tile_owed")
    assert_refused(state, f"discard {tile}", "tile_owed")
    state = state.apply(play)
    assert (state.taken, state.owed) == (tile, None)
    assert state.apply("discard B12").taken is None


def test_a_tile_that_cannot_reach_the_table_cannot_be_taken():
    assert_refused(position("R4 R5 B12", "Y5 Y6 Y7", offered="Y9"), "take", "take_unusable")


def test_a_taken_tile_may_be_played_at_any_point_of_the_turn():
    state = position("R4 R5 R6 Y8 B12", "Y5 Y6 Y7", offered="Y9")
    state = after(state, "take", "lay R4 R5 R6", "lay Y8 on 0", "lay Y9 on 0")
    assert (state.owed, legal(state)) == (None, {"discard B12"})


def test_a_take_may_rest_on_a_wild_that_a_swap_will_win():
    state = position("Y6 R4 B12 K13", "Y5 K10=Y6 Y7", offered="R6").apply("take")
    assert legal(state) == {"swap Y6 on 0"}
    assert after(state, "swap Y6 on 0", "lay R4 K10=R5 R6").owed is None


def test_a_player_who_has_not_opened_takes_only_to_open_with_the_tile():
    state = unopened(WORTH_101[1:], "R11 R12", offered="R13").apply("take")
    assert after(state, *lays(*WORTH_101)).opened[0] == "melds"
    assert_refused(unopened(WORTH_100[1:], "R11 R12", offered="R13"), "take", "cannot_open")


def test_a_tile_that_could_only_be_laid_off_after_the_opening_cannot_be_taken():
    assert_refused(unopened(WORTH_101, "", "Y5 Y6 Y7", offered="Y8"), "take", "cannot_open")


def test_an_opening_is_not_complete_until_the_taken_tile_is_in_it():
    state = after(unopened(WORTH_101, "R7 Y7", offered="B7"), "take", *lays(*WORTH_101))
    assert (state.opened[0], state.owed, legal(state)) == (None, "B7", {"lay R7 Y7 B7"})
    assert state.apply("lay R7 Y7 B7").opened[0] == "melds"


# Fines


@pytest.mark.parametrize(
    ("tile", "fine"), [("K10", 101), ("Y8", 101), ("Y6", 101), ("Y9", 0), ("J", 0)]
)
@pytest.mark.parametrize("opened", ["melds", None])
def test_discarding_a_wild_or_a_playable_tile_costs_101_once_opened_or_not(tile, fine, opened):
    others = {2: ("melds", "B13")}
    state = position(f"{tile} B12", "Y5 K10=Y6 Y7", opened=opened, others=others)
    assert state.apply(f"discard {tile}").fines == (fine, 0, 0, 0)


def test_a_wild_is_fined_on_an_empty_table():
    assert unopened([], "K10").apply("discard K10").fines == (101, 0, 0, 0)


def test_what_is_playable_follows_the_table_as_it_stands():
    state = position("Y8 Y9 B12", "Y5 Y6 Y7")
    assert after(state, "discard Y9").fines[0] == 0
    assert after(state, "lay Y8 on 0", "discard Y9").fines[0] == 101


def test_fines_add_up():
    assert position("K10 B12", fines=[101, 0, 0, 0]).apply("discard K10").fines[0] == 202


@pytest.mark.parametrize("tile", ["Y8", "K10"])
def test_the_discard_that_finishes_is_free(tile):
    assert position(tile, "Y5 Y6 Y7").apply(f"discard {tile}").results[0].fines == (0,) * 4


def test_the_discard_that_ends_the_stock_is_not_free():
    result = position("Y8 B12", "Y5 Y6 Y7", stock=0).apply("discard Y8").results[0]
    assert (result.fines[0], result.points[0]) == (101, 113)


# The end of a round


def test_discarding_the_last_tile_wins_the_round():
    state = position("B12", others=LOSERS, dealer=2).apply("discard B12")
    result = state.results[0]
    assert (result.reason, result.winner, result.discard) == ("won", 0, "B12")
    assert (result.dealer, result.indicator, result.multiplier) == (2, "K9", 1)
    assert result.opened == ("melds", "melds", "pairs", None)
    assert result.points == state.scores == (-101, 12, 14, 202)
    assert (state.phase, legal(state)) == (Phase.ROUND_OVER, {"deal"})


def test_the_round_ends_at_the_discard_after_the_last_draw_with_no_winner():
    state = position("B12", others=LOSERS, phase="draw", stock="R13").apply("draw")
    assert (state.phase, state.results) == (Phase.DISCARD, ())
    result = state.apply("discard B12").results[0]
    assert (result.reason, result.winner, result.multiplier) == ("stock_empty", None, 1)
    assert result.points == (13, 12, 14, 202)


def test_whoever_draws_the_last_tile_may_still_finish():
    state = position("B12", "Y5 Y6 Y7", phase="draw", stock="Y8")
    assert after(state, "draw", "lay Y8 on 0", "discard B12").results[0].winner == 0


def test_a_wild_discarded_with_no_winner_doubles_nothing():
    result = position("K10 B12", others=LOSERS, stock=0).apply("discard K10").results[0]
    assert (result.multiplier, result.points) == (1, (113, 12, 14, 202))


@pytest.mark.parametrize(
    ("opened", "tile", "multiplier"),
    [("melds", "J", 1), ("melds", "K10", 2), ("pairs", "B12", 2), ("pairs", "K10", 4)],
)
def test_a_last_wild_and_an_opening_with_pairs_each_double_the_round(opened, tile, multiplier):
    result = position(tile, opened=opened, others=LOSERS).apply(f"discard {tile}").results[0]
    assert result.multiplier == multiplier
    assert result.points == tuple(points * multiplier for points in (-101, 12, 14, 202))


@pytest.mark.parametrize(("tile", "multiplier"), [("B12", 2), ("K10", 4)])
def test_finishing_from_hand_doubles_the_round(tile, multiplier):
    result = opening(ALL_21, tile).apply(f"discard {tile}").results[0]
    assert result.points == tuple(points * multiplier for points in (-101, 202, 202, 202))


def test_a_finish_in_the_opening_turn_is_not_from_hand_once_another_has_opened():
    result = opening(ALL_21, "B12", "B7 B8 B9").apply("discard B12").results[0]
    assert (result.multiplier, result.points[0]) == (1, -101)


def test_a_finish_after_the_opening_turn_is_not_from_hand_though_nobody_else_has_opened():
    assert position("B12").apply("discard B12").results[0].points == (-101, 202, 202, 202)


def test_pairs_cannot_finish_from_hand_since_they_leave_two_tiles():
    pairs = (*FIVE_PAIRS, "B11 B11", "Y1 Y1", "K2 K2", "R13 R13", "Y8 Y8")
    state = opening(pairs, "B4 K10")
    assert legal(state) == {"discard B4", "discard K10"}


def test_a_wild_held_costs_an_opened_player_101_and_is_never_multiplied():
    others = {1: ("melds", "R5 K10"), 2: ("pairs", "B3 K10")}
    result = position("B12", opened="pairs", others=others).apply("discard B12").results[0]
    assert result.points == (-202, 10 + 101, 12 + 101, 404)


def test_a_wild_costs_nothing_more_to_a_player_who_has_not_opened():
    state = position("B12", others={1: (None, "K10 K10")})
    assert state.apply("discard B12").results[0].points[1] == 202


def test_a_false_joker_held_costs_the_number_that_it_plays():
    state = position("B12", others={1: ("melds", "R4 J")})
    assert state.apply("discard B12").results[0].points[1] == 14


def test_fines_are_never_multiplied_and_the_winner_pays_them_too():
    state = position("K10", others=LOSERS, fines=[101, 0, 202, 101])
    assert state.apply("discard K10").results[0].points == (-101, 24, 230, 505)


# The game


def test_a_new_round_has_the_next_dealer_and_no_opening_table_or_fine():
    state = position("B12", others=LOSERS, fines=[0, 101, 0, 0], dealer=2)
    state = after(state, "discard B12", "deal")
    assert (state.round_number, state.dealer, state.current_player) == (2, 3, 0)
    assert (state.opened, state.fines) == ((None,) * 4, (0,) * 4)
    assert (state.table, state.owners, state.scores) == ((), (), (-101, 113, 14, 202))


def test_the_game_ends_after_11_rounds():
    state = idle_round(okey101.GameState.new(3))
    while not state.is_over:
        assert state.winners == ()
        state = idle_round(state.apply("deal"))
    assert (len(state.results), state.phase, legal(state)) == (11, Phase.GAME_OVER, set())
    assert state.scores == tuple(map(sum, zip(*(r.points for r in state.results), strict=True)))
    assert_refused(state, "deal", "game_over")


@pytest.mark.parametrize(
    ("scores", "winners"), [((500, 20, 30, 0), (1,)), ((500, 20, 18, 0), (1, 2))]
)
def test_the_lowest_total_wins_and_ties_share_it(scores, winners):
    state = position("B12", others=LOSERS, scores=scores, round_number=11)
    assert state.apply("discard B12").winners == winners
