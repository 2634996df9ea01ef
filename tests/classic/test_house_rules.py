"""Each house rule in a game. The solver's own tests have them in hands."""

import pytest

from okey_rules import (
    GameState,
    Hand,
    IllegalActionError,
    Phase,
    Rules,
    rank_discards,
    winning_discards,
)
from tests.support import (
    INDICATOR,
    JUNK,
    MELDS,
    PAIRS,
    WILD,
    after,
    position,
    refused,
    texts,
    with_twin,
)

READY = Hand(MELDS) + "K4"
FIRST_TURN = Rules(show="first_turn")


@pytest.mark.parametrize(("players", "stock"), [(2, 76), (3, 62), (4, 48)])
def test_with_fewer_players_the_stock_is_what_the_deal_leaves(players, stock):
    state = GameState.new(1, rules=Rules(players=players))
    assert (len(state.stock), sorted(map(len, state.hands))) == (stock, [14] * (players - 1) + [15])


@pytest.mark.parametrize("players", [2, 3])
def test_play_goes_round_the_seats_that_there_are(players):
    last = players - 1
    state = position(*[None] * last, READY, to_move=last, rules=Rules(players=players))
    state = after(state, "discard K4", "take")
    assert (state.current_player, state.discards) == (0, ((),) * players)


def test_the_starting_score():
    rules = Rules(starting_score=7)
    assert GameState.new(1, rules=rules).scores == position(rules=rules).scores == (7,) * 4


@pytest.mark.parametrize(
    ("hand", "discard", "lost"), [(MELDS, "J", 3), (PAIRS, "J", 5), (PAIRS, WILD, 15)]
)
def test_the_points_of_a_win(hand, discard, lost):
    rules = Rules(meld_points=3, pair_points=5, wild_multiplier=3)
    state = position(Hand(hand) + discard, to_move=0, rules=rules).apply(f"finish {discard}")
    assert state.results[0].losses == (0, lost, lost, lost)


@pytest.mark.parametrize("points", [0, 5])
def test_the_points_for_showing(points):
    state = with_twin(1, dealer=0, rules=Rules(indicator_points=points)).apply("show")
    assert state.scores == (20 - points, 20, 20 - points, 20 - points)


def test_without_the_high_one_twelve_thirteen_one_does_not_finish():
    assert not position(READY, to_move=0, rules=Rules(high_one=False)).is_legal("finish K4")


def test_with_no_showing_the_opener_starts_at_once():
    state = with_twin(1, dealer=0, rules=Rules(show="never"))
    assert (state.phase, state.is_legal("show")) == (Phase.DISCARD, False)


def test_on_the_first_turn_the_opener_may_show_before_discarding_and_the_turn_goes_on():
    state = with_twin(1, dealer=0, rules=FIRST_TURN).apply("show")
    assert (state.phase, state.current_player, state.scores) == (Phase.DISCARD, 1, (19, 20, 19, 19))
    assert not state.is_legal("show")


def turns(state, count):
    """Each of the next players discards what they draw, and the opener any tile but the twin."""
    for _ in range(count):
        if state.phase is Phase.DRAW:
            state = after(state, "draw", f"discard {state.stock[0]}")
        else:
            tile = next(tile for tile in state.hands[state.current_player] if tile != INDICATOR)
            state = state.apply(f"discard {tile}")
    return state


@pytest.mark.parametrize("seat", [2, 3, 0])
def test_on_the_first_turn_the_holder_may_show_before_drawing_and_the_turn_goes_on(seat):
    state = turns(with_twin(seat, dealer=0, rules=FIRST_TURN), (seat - 1) % 4)
    assert texts(state.legal_actions()) == ["draw", "take", "show"]
    shown = state.apply("show")
    assert (shown.current_player, texts(shown.legal_actions())) == (seat, ["draw", "take"])
    assert not state.apply("draw").is_legal("show")


@pytest.mark.parametrize("seat", range(4))
def test_after_the_first_turn_it_is_too_late_to_show(seat):
    state = turns(with_twin(seat, dealer=0, rules=FIRST_TURN), 4 + (seat - 1) % 4)
    with refused(IllegalActionError, "wrong_phase", "the twin cannot be shown now"):
        state.apply("show", player=seat)


@pytest.mark.parametrize("gain", ["draw", "take"])
def test_an_opener_who_has_drawn_in_a_chosen_position_may_not_show(gain):
    hand = Hand(JUNK) - "R1" + INDICATOR
    state = position(hand, discards=["", "", "", "J"], dealer=3, to_move=0, rules=FIRST_TURN)
    for moment in (state, state.apply(gain)):
        assert "show" not in texts(moment.legal_actions() + moment.view(0).legal_actions())


@pytest.mark.parametrize(("turn", "may_show"), [(3, True), (4, False)])
def test_the_first_turns_of_a_chosen_position_are_one_for_each_player(turn, may_show):
    hand = Hand(JUNK) - "R1" + INDICATOR
    state = position(hand, dealer=0, to_move=0, turn=turn, rules=FIRST_TURN)
    assert state.is_legal("show") == may_show


def test_showing_on_the_first_turn_can_end_the_game():
    state = with_twin(2, dealer=0, rules=FIRST_TURN, scores=[1, 5, 5, 5])
    assert turns(state, 1).apply("show").results[0].reason == "shown"


def test_a_partner_loses_nothing_by_a_win_or_a_showing():
    rules = Rules(partners=True)
    assert position(READY, to_move=0, rules=rules).apply("finish K4").scores == (20, 18, 20, 18)
    assert with_twin(1, dealer=0, rules=rules).apply("show").scores == (19, 20, 19, 20)


def test_partners_win_together():
    state = position(READY, to_move=0, rules=Rules(partners=True), scores=[5, 2, 5, 9])
    assert state.apply("finish K4").winners == (1, 3)


@pytest.mark.parametrize(("round_number", "over"), [(2, False), (3, True)])
def test_the_game_also_ends_after_max_rounds(round_number, over):
    state = position(READY, to_move=0, rules=Rules(max_rounds=3), round_number=round_number)
    assert state.apply("finish K4").winners == ((0,) if over else ())


def test_the_turn_limit():
    state = position(READY, to_move=0, rules=Rules(turn_limit=2)).apply("discard K4")
    assert after(state, "take", "discard K4").results[0].reason == "turn_limit"


@pytest.mark.parametrize(("indicator", "factor"), [("R9", 2), ("K9", 2), ("Y9", 1), ("B9", 1)])
def test_double_red_black_doubles_every_loss_under_those_colours(indicator, factor):
    rules, hand = Rules(double_red_black=True), Hand(MELDS) + indicator
    state = GameState.from_position(
        indicator=indicator, hands=[hand, None, None, None], dealer=3, rules=rules
    ).apply("show")
    assert state.scores[1] == 20 - factor
    assert state.apply(f"finish {indicator}").results[-1].losses == (0, *[3 * factor] * 3)
    assert winning_discards(hand, indicator, rules=rules) == {indicator: 2 * factor}
    assert rank_discards(hand, indicator, rules=rules)[0].points == 2 * factor
    assert rules.points("pairs", True, indicator=indicator) == 8 * factor
