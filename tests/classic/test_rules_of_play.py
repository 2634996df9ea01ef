"""The rules of a game, case by case. In chosen positions the indicator is K9, so K10 is wild."""

import pytest

from okey_rules import GameState, Hand, Phase, RoundResult, Rules, Tile, build_wall, solve
from tests.support import (
    INDICATOR,
    JUNK,
    MELDS,
    PAIRS,
    WILD,
    after,
    last_tiles,
    position,
    texts,
    with_twin,
)

READY = Hand(MELDS) + "K4"


def test_everyone_starts_with_twenty():
    state = GameState.new(1)
    assert (state.scores, state.results, state.winners) == ((20,) * 4, (), ())
    assert (state.round_number, state.step, state.turn, state.shown_by) == (1, 0, 0, None)


def test_the_first_dealer_is_chosen_at_random():
    assert {GameState.new(seed).dealer for seed in range(20)} == {0, 1, 2, 3}


@pytest.mark.parametrize("seed", range(6))
def test_the_opener_on_the_dealers_right_gets_fifteen_and_the_rest_is_the_stock(seed):
    state, wall = GameState.new(seed), build_wall(seed)
    tiles = sum(wall.stacks, ())
    seats = [(state.dealer + place) % 4 for place in range(1, 5)]
    dealt = [tiles[:15], tiles[15:29], tiles[29:43], tiles[43:57]]
    assert state.current_player == seats[0]
    assert [state.hands[seat] for seat in seats] == list(map(Hand, dealt))
    assert (state.stock, state.indicator, state.discards) == (tiles[57:], wall.indicator, ((),) * 4)


def test_the_tile_after_the_indicator_is_wild():
    assert position().wild is WILD


def test_every_seat_is_asked_to_show_from_the_opener_holder_or_not():
    state, asked = with_twin(3, dealer=0), []
    while state.phase is Phase.SHOW:
        asked.append((state.current_player, texts(state.legal_actions())))
        state = state.apply("pass")
    assert asked == [(1, ["pass"]), (2, ["pass"]), (3, ["show", "pass"]), (0, ["pass"])]
    assert (state.phase, state.current_player, state.shown_by) == (Phase.DISCARD, 1, None)
    assert state.scores == (20,) * 4


def test_showing_costs_every_other_player_a_point_at_once_and_ends_the_asking():
    state = after(with_twin(2, dealer=0), "pass", "show")
    assert (state.scores, state.shown_by) == ((19, 19, 20, 19), 2)
    assert (state.phase, state.current_player) == (Phase.DISCARD, 1)


def test_a_shown_tile_stays_in_the_hand():
    state = with_twin(2, dealer=0)
    assert after(state, "pass", "show").hands == state.hands


def test_showing_that_takes_a_score_to_zero_ends_the_game_before_the_round_is_played():
    state = after(with_twin(2, dealer=0, scores=[1, 9, 5, 2]), "pass", "show")
    assert (state.is_over, state.scores, state.winners) == (True, (0, 8, 5, 1), (1,))
    assert state.results == (RoundResult("shown", 0, INDICATOR, 2, (1, 1, 0, 1), None, None, None),)


def test_the_opener_discards_onto_their_own_pile_and_play_goes_to_the_right():
    state = after(position(None, None, None, READY, dealer=2), *["pass"] * 4, "discard K4")
    assert (state.discards, state.hands[3]) == (((), (), (), ("K4",)), Hand(MELDS))
    assert (state.phase, state.current_player, state.turn, state.step) == (Phase.DRAW, 0, 1, 5)
    assert texts(state.legal_actions()) == ["draw", "take"]


def test_a_draw_is_the_next_tile_of_the_stock():
    before = position(to_move=2)
    state = before.apply("draw")
    assert (state.hands[2], state.stock) == (before.hands[2] + before.stock[0], before.stock[1:])
    assert (state.phase, state.current_player) == (Phase.DISCARD, 2)


def test_only_the_previous_players_last_discard_can_be_taken():
    state = position(JUNK, discards=["R2", "R3", "R4", "Y1 Y3"], to_move=0).apply("take")
    assert state.hands[0] == Hand(JUNK) + "Y3"
    assert state.discards == (("R2",), ("R3",), ("R4",), ("Y1",))


def test_the_tile_just_taken_may_be_discarded():
    state = after(position(JUNK, discards=["R2", "", "", "J"], to_move=0), "take", "discard J")
    assert state.discards == (("R2", "J"), (), (), ())


def test_a_wild_may_be_discarded_without_finishing_and_the_next_player_may_take_it():
    state = after(position(Hand(JUNK) + WILD, MELDS, to_move=0), "discard K10", "take")
    assert state.hands[1] == Hand(MELDS) + WILD


def test_a_player_who_could_finish_may_play_on():
    state = position(READY, to_move=0)
    assert texts(state.legal_actions())[-3:] == ["discard K4", "discard K7", "finish K4"]
    assert state.apply("discard K4").phase is Phase.DRAW


def test_the_opener_may_finish_on_the_first_discard():
    state = after(position(READY, dealer=3), *["pass"] * 4, "finish K4")
    assert state.results[0].winner == 0


def test_finishing_always_takes_a_discard_which_goes_on_the_pile():
    assert texts(position(MELDS, to_move=0).legal_actions()) == ["draw"]
    state = position(READY, to_move=0, dealer=2).apply("finish K4")
    assert (state.discards[0], state.hands[0], state.turn) == (("K4",), Hand(MELDS), 1)
    win = solve(MELDS, INDICATOR)
    assert state.results == (RoundResult("won", 2, INDICATOR, None, (0, 2, 2, 2), 0, win, Tile.K4),)


@pytest.mark.parametrize(
    ("hand", "discard", "left"),
    [
        pytest.param(MELDS, "K4", 18, id="melds"),
        pytest.param(MELDS, WILD, 16, id="melds on a wild"),
        pytest.param(PAIRS, "K4", 16, id="pairs"),
        pytest.param(PAIRS, WILD, 12, id="pairs on a wild"),
        pytest.param(MELDS, "J", 18, id="a false joker is not doubled"),
        pytest.param("R1 R1 R2 R2 R3 R3 B4 B4 B5 B5 B6 B6 B7 B7", "K4", 16, id="both is pairs"),
    ],
)
def test_each_other_player_loses_by_the_score_table(hand, discard, left):
    state = position(None, Hand(hand) + discard, to_move=1).apply(f"finish {discard}")
    assert state.scores == (left, 20, left, left)


def test_a_rounds_losses_include_the_showing():
    state = position(READY, Hand(JUNK) - "R1" + INDICATOR, dealer=3)
    state = after(state, "pass", "show", "finish K4")
    assert (state.results[0].losses, state.scores) == ((1, 2, 3, 3), (19, 18, 17, 17))


def test_whoever_draws_the_last_tile_of_the_stock_still_has_that_turn():
    state = after(last_tiles(MELDS, "K4"), "draw", "finish K4")
    assert (state.stock, state.results[0].reason) == ((), "won")


def test_with_an_empty_stock_the_player_takes_the_discard_or_passes():
    state = after(last_tiles(JUNK, "J"), "draw", "discard J")
    assert texts(state.legal_actions()) == ["take", "pass"]
    assert after(state, "take", "discard J").current_player == 2


def test_a_pass_on_an_empty_stock_ends_the_round_with_no_winner_and_no_loss():
    state = last_tiles(MELDS, "").apply("pass")
    nobody = RoundResult("stock_empty", 0, INDICATOR, None, (0,) * 4, None, None, None)
    assert (state.phase, state.scores, state.results) == (Phase.ROUND_OVER, (20,) * 4, (nobody,))


def test_the_indicator_stays_on_view_and_is_never_drawn():
    state, drawn = position(Hand(JUNK) + INDICATOR, to_move=0).apply("discard R1"), []
    while state.stock:
        drawn.append(state.stock[0])
        state = after(state, "draw", f"discard {drawn[-1]}")
    assert (len(drawn), INDICATOR in drawn, state.view(None).indicator) == (48, False, INDICATOR)


def test_if_everyone_keeps_taking_discards_the_round_ends_at_the_turn_limit():
    state = after(position(READY, to_move=0), "discard K4", *["take", "discard K4"] * 399)
    assert (state.turn, state.phase, state.scores) == (400, Phase.ROUND_OVER, (20,) * 4)
    assert (state.results[0].reason, state.results[0].winner) == ("turn_limit", None)


def test_the_last_discard_before_the_turn_limit_may_finish():
    assert position(READY, to_move=0, turn=399).apply("finish K4").results[0].reason == "won"


@pytest.mark.parametrize("last", ["finish K4", "discard K4"], ids=["won", "no winner"])
@pytest.mark.parametrize("dealer", range(4))
def test_the_deal_passes_to_the_right(dealer, last):
    ended = position(READY, to_move=0, turn=399, dealer=dealer, round_number=5, seed=3).apply(last)
    assert (ended.current_player, texts(ended.legal_actions())) == ((dealer + 1) % 4, ["deal"])
    state = ended.apply("deal")
    assert (state.dealer, state.current_player) == ((dealer + 1) % 4, (dealer + 2) % 4)
    assert (state.round_number, state.turn, state.step, state.phase) == (6, 0, 2, Phase.SHOW)
    assert (state.scores, state.results) == (ended.scores, ended.results)
    assert state.stock == sum(build_wall(3, 6).stacks, ())[57:]


@pytest.mark.parametrize(("lowest", "over"), [(3, False), (2, True), (1, True)])
def test_the_game_ends_when_any_score_is_zero_or_less(lowest, over):
    state = position(READY, to_move=0, scores=[5, lowest, 9, 9]).apply("finish K4")
    assert (state.is_over, state.scores[1]) == (over, lowest - 2)
    assert (state.current_player is None, state.legal_actions() == ()) == (over, over)
    assert bool(state.winners) == over


@pytest.mark.parametrize(("scores", "winners"), [([3, 1, 9, 4], (2,)), ([7, 1, 9, 9], (0, 2, 3))])
def test_the_highest_score_wins_the_game_and_ties_share_it(scores, winners):
    assert position(READY, to_move=0, scores=scores).apply("finish K4").winners == winners


def test_a_state_is_made_by_its_class_methods():
    with pytest.raises(TypeError, match=r"^make a GameState with GameState\.new, .* from_json$"):
        GameState()


def test_a_new_game_takes_only_rules():
    with pytest.raises(TypeError, match="Rules"):
        GameState.new(1, rules={"players": 2})
    assert GameState.new(1, rules=Rules(players=2)).rules.players == 2
