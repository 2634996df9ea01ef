"""Rewards, likely states and play-outs."""

from statistics import fmean

import pytest
from hypothesis import given
from hypothesis import strategies as st

from okey_rules import (
    GameState,
    Hand,
    IllegalActionError,
    OkeyError,
    Rules,
    bots,
    distance,
    okey101,
    testing,
)
from okey_rules.analysis import likely_state
from okey_rules.bots import okey101 as bots101
from okey_rules.bots import rollout
from tests.okey101 import moments
from tests.support import MELDS, any_state, examples, position, refused


@examples(0.3)
@given(any_state | moments.any_state, st.integers(), st.booleans(), st.integers(0, 4))
def test_a_likely_state_gives_the_view_and_is_a_state_that_can_be(state, seed, recall, seat):
    view = state.view(seat if seat < state.rules.players else None, recall=recall)
    try:
        view.sample_state(seed)
    except OkeyError:
        with refused(OkeyError, "mid_turn"):
            likely_state(view, seed)
        return
    likely = likely_state(view, seed)
    assert likely.view(view.seat, recall=recall) == view
    assert type(state).from_json(likely.to_json()) == likely == likely_state(view, seed)


def test_likely_hands_are_about_as_near_as_real_ones_and_keep_what_is_known():
    found = []
    for seed in range(25):
        states = []
        bots.play_from(
            GameState.new(seed), [bots.greedy_bot] * 4, seed, "round", watch=states.append
        )
        for real in [it for it in states if it.turn == 24][:2]:
            view = real.view(1, recall=True)
            likely = likely_state(view, seed)
            assert GameState.from_json(likely.to_json()).view(1, recall=True) == view
            found.append(
                [
                    fmean(distance(it.hands[seat], it.indicator) for seat in (0, 2, 3))
                    for it in (real, likely, view.sample_state(seed))
                ]
            )
    real, likely, sampled = map(fmean, zip(*found, strict=True))
    assert abs(likely - real) < 0.4 < 1 < sampled - real


@examples(0.1)
@given(testing.rules() | testing.okey101_rules(), st.integers())
def test_greedy_bots_play_the_same_round_with_views_as_without(rules, seed):
    game, home = (GameState, bots) if isinstance(rules, Rules) else (okey101.GameState, bots101)
    arguments = game.new(seed, rules=rules), [home.greedy_bot] * rules.players, seed, "round"
    assert bots.play_from(*arguments) == bots.play_from(*arguments, watch=lambda _: None)


def test_every_choice_is_played_out_in_the_same_worlds():
    view = position(Hand(MELDS) + "K10", to_move=0).view(0, recall=True)
    choices = ["finish K10", ["finish Y6"], "discard K10", ("discard K10",)]
    on_wild, plain, thrown, again = rollout(view, choices, worlds=6, seed=1)
    assert (on_wild, plain) == (bots.Estimate(12, 12, 12), bots.Estimate(6, 6, 6))
    assert thrown == again == rollout(view, ["discard K10"], 6, 1)[0]
    assert thrown.low <= thrown.value < 12
    assert rollout(view, []) == ()


def test_a_turn_of_101_is_a_choice_and_so_is_its_start():
    view = moments.opened("R5 R7").view(0, recall=True)
    plays = okey101.best_plays(view)
    whole, begun = rollout(view, [[*plays, "discard K10"], plays[0]], worlds=3)
    assert whole == begun
    assert whole.value > 150


@pytest.mark.parametrize(
    ("seat", "arguments", "kind", "code"),
    [
        (1, {}, IllegalActionError, "not_your_turn"),
        (None, {}, IllegalActionError, "not_your_turn"),
        (0, {"choices": ["draw"]}, IllegalActionError, "wrong_phase"),
        (0, {"choices": "pass"}, TypeError, "wrong_type"),
        (0, {"choices": [None]}, TypeError, "wrong_type"),
        (0, {"worlds": 0}, OkeyError, "bad_argument"),
        (0, {"worlds": 1.5}, TypeError, "wrong_type"),
        (0, {"seed": None}, TypeError, "wrong_type"),
    ],
)
def test_bad_arguments_are_refused(seat, arguments, kind, code):
    with refused(kind, code):
        rollout(GameState.new(7).view(seat), **{"choices": ["pass"]} | arguments)
