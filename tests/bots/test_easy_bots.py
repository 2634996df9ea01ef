"""Under K9, K10 is wild."""

from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from okey_rules import Discard, GameState, Rules, bots, okey101
from okey_rules.bots import okey101 as bots101
from tests.okey101 import moments
from tests.okey101.moments import opened
from tests.support import MELDS, any_state, examples, position


def moves_of(bot, state):
    view = state.view(state.current_player, recall=True)
    return {str(bot(view, Random(seed))) for seed in range(100)}


@examples(0.5)
@given(any_state | moments.any_state, st.integers())
def test_it_moves_legally_and_never_throws_a_wild_away(state, seed):
    if not state.is_over:
        bot = bots.easy_bot if isinstance(state, GameState) else bots101.easy_bot
        view = state.view(state.current_player, recall=True)
        action = bot(view, Random(seed))
        assert state.is_legal(action)
        assert action != Discard(state.wild) or set(view.hand) == {state.wild}


def test_in_classic_okey_it_overlooks_a_useful_tile_but_not_one_that_wins():
    def offering(hand, tile):
        return position(hand, discards=["", "", "", tile], to_move=0)

    assert moves_of(bots.easy_bot, offering(f"{MELDS[:-6]} K5 R9", "Y5")) == {"draw", "take"}
    winning = offering(f"{MELDS[:-3]} K5", "Y6")
    assert moves_of(bots.easy_bot, winning) == {"take"}
    assert moves_of(bots.easy_bot, winning.apply("take")) == {"finish K5"}


def test_in_101_it_overlooks_a_useful_tile_but_not_one_that_finishes():
    assert moves_of(bots101.easy_bot, opened("Y1 B9", "R3")) == {"draw", "take"}
    assert moves_of(bots101.easy_bot, opened("Y1", "R3")) == {"take"}


@pytest.mark.release
def test_it_is_clearly_weaker_than_greedy_bots_but_no_pushover():
    players = [bots.easy_bot, *[bots.greedy_bot] * 3]
    report = bots.arena(players, 1600, "test", rules=Rules(max_rounds=1))
    assert 0.10 < report.standings[0].round_share.value < 0.18
    players = [bots101.easy_bot, *[bots101.greedy_bot] * 3]
    report = bots.arena(players, 1600, "test", rules=okey101.Rules(rounds=1))
    assert 15 < report.difference("greedy_bot", "easy_bot").value < 50
