from collections import Counter
from random import Random

import pytest
from hypothesis import given

from okey_rules import Discard, GameState, Hand, IllegalActionError, distance
from okey_rules.bots import greedy_bot, idle_bot, random_bot
from tests.support import (
    INDICATOR,
    JUNK,
    MELDS,
    WILD,
    any_state,
    examples,
    last_tiles,
    move,
    position,
    refused,
    with_twin,
)

ONE_AWAY = Hand(MELDS) - "R2" + "K13"


def test_the_random_bot_plays_every_legal_action_about_equally():
    view, rng = position(Hand(MELDS) + "J", to_move=0).view(0), Random(1)
    counts = Counter(random_bot(view, rng) for _ in range(3200))
    assert set(counts) == set(view.legal_actions())
    assert 150 < min(counts.values()) <= max(counts.values()) < 250


def test_the_greedy_bot_shows_when_it_can():
    assert move(greedy_bot, with_twin(1, dealer=0)) == "show"
    assert move(greedy_bot, with_twin(2, dealer=0)) == "pass"


def test_the_greedy_bot_finishes_for_the_most_points():
    assert move(greedy_bot, position(Hand(MELDS) + WILD, to_move=0)) == "finish K10"


@pytest.mark.parametrize(("offered", "action"), [("R2", "take"), ("K1", "draw")])
def test_the_greedy_bot_takes_a_discard_that_lowers_its_distance(offered, action):
    assert move(greedy_bot, position(ONE_AWAY, discards=["", "", "", offered], to_move=0)) == action


def test_the_greedy_bot_passes_on_an_empty_stock():
    assert move(greedy_bot, last_tiles(MELDS, "")) == "pass"


def test_the_greedy_bot_discards_to_keep_its_distance_lowest():
    hand = ONE_AWAY + "R11"
    view = position(hand, to_move=0).view(0)
    best = {Discard(tile) for tile in hand if distance(hand - tile, INDICATOR) == 1}
    assert {greedy_bot(view, Random(seed)) for seed in range(30)} == best


@examples(0.3)
@given(any_state.filter(lambda state: not state.is_over))
def test_bots_play_legal_actions_under_any_rules(state):
    for bot in (random_bot, greedy_bot):
        assert state.is_legal(move(bot, state))


@pytest.mark.parametrize("seat", [1, None])
def test_a_bot_has_no_move_out_of_turn(seat):
    with refused(IllegalActionError, "not_your_turn"):
        greedy_bot(position(JUNK, to_move=0).view(seat), Random())


def test_a_bot_takes_a_view_and_not_the_state():
    with refused(TypeError, "wrong_type", "PlayerView"):
        greedy_bot(position(), Random())


def test_the_idle_bot_draws_discards_what_it_drew_passes_and_deals():
    state = position(MELDS, discards=["", "", "", "J"], to_move=0)
    assert move(idle_bot, state) == "draw"
    assert move(idle_bot, state.apply("draw")) == f"discard {state.stock[0]}"
    assert move(idle_bot, state.apply("take")) == "discard R1"
    assert move(idle_bot, GameState.new(7)) == move(idle_bot, last_tiles(JUNK, "")) == "pass"
    assert move(idle_bot, state.apply("take").apply("finish J")) == "deal"


def test_the_idle_bot_keeps_a_wild_that_it_drew_and_breaks_no_meld():
    state = last_tiles(MELDS.replace("Y6", "K5"), "K10").apply("draw")
    assert move(idle_bot, state) == "discard K5"
