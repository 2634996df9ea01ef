"""Okey 101 in PettingZoo, and as arrays. Under K9, K10 is wild."""

from random import Random

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pettingzoo.test import api_test, seed_test

from okey_rules import (
    Finish,
    GameState,
    IllegalActionError,
    NotationError,
    OkeyError,
    Tile,
    arrays,
    okey101,
)
from okey_rules.adapters.pettingzoo import env
from okey_rules.bots.okey101 import greedy_bot
from tests.okey101.moments import MOMENTS, RICH, any_state, unopened
from tests.support import examples, refused

states = any_state | st.sampled_from(list(MOMENTS)).map(lambda name: MOMENTS[name]())
SHAPES = arrays.shapes(okey101.STANDARD)


@pytest.mark.filterwarnings("ignore:Observation (space|is not)")
@pytest.mark.parametrize("episode", ["round", "game"])
def test_pettingzoos_own_tests(episode):
    rules = okey101.Rules(rounds=2, players=3 if episode == "game" else 4)
    api_test(env(rules=rules, episode=episode), num_cycles=100)
    seed_test(lambda: env(rules=rules, episode=episode), num_cycles=50)


@given(states)
def test_the_mask_is_exactly_the_legal_actions(state):
    for seat in (0, 1, None):
        view = state.view(seat)
        marked = [
            arrays.action_from_id(it, view) for it in np.flatnonzero(arrays.action_mask(view))
        ]
        legal = state.legal_actions() if seat == state.current_player else ()
        assert sorted(map(str, marked)) == sorted(map(str, legal))


@pytest.mark.parametrize("indicator", ["K9", "R13"])
def test_each_id_is_one_action(indicator):
    view = okey101.GameState.from_position(indicator=indicator).view(0)
    ids = list(range(*SHAPES.action_mask))
    assert [arrays.action_id(arrays.action_from_id(it, view), view) for it in ids] == ids


@pytest.mark.parametrize(
    ("number", "text"),
    [
        (4, "discard R5"),
        (53, "draw"),
        (54, "take"),
        (55, "deal"),
        (56, "lay R1 R2 R3"),
        (57, "lay K10=R1 R2 R3"),
    ],
)
def test_the_numbering_is_that_in_the_manual(number, text):
    assert str(arrays.action_from_id(number, unopened(RICH).view(0))) == text


def test_what_has_no_id_is_refused():
    view = unopened(RICH).view(0)
    for number in (-1, *SHAPES.action_mask):
        with refused(NotationError, "bad_id", "action ids run"):
            arrays.action_from_id(number, view)
    for text in ("lay R1 on 52", "swap K10 on 0"):
        with refused(NotationError, "bad_id", text):
            arrays.action_id(okey101.parse_action(text), view)
    with refused(TypeError, "wrong_type", "of the view's game"):
        arrays.action_id(Finish("R1"), view)


@examples(0.5)
@given(states, st.integers())
def test_observations_are_the_same_whatever_is_hidden(state, seed):
    seat = state.current_player
    if seat is None:
        return
    other = state.view(seat, recall=True).sample_state(seed)
    seen = []
    for start in (state, other):
        table = env(rules=state.rules, episode="game")
        table.reset(seed=0, options={"state": start})
        found = table.observe(table.agent_selection)
        assert table.observation_space("player_0").contains(found)
        row = arrays.compact(start.view(seat, recall=True))
        assert row.shape == SHAPES.compact
        seen.append([part.tobytes() for part in (*found.values(), row)])
    assert seen[0] == seen[1]


def test_observations_do_not_tell_the_other_hands_or_the_stock():
    first, second = (unopened(RICH, seed=seed) for seed in (1, 2))
    assert first.stock != second.stock
    for numbers in (arrays.observation, arrays.compact):
        mine, theirs = (
            [numbers(it.view(seat, recall=True)).tobytes() for it in (first, second)]
            for seat in (0, 1)
        )
        assert (len(set(mine)), len(set(theirs))) == (1, 2)


def test_the_planes_and_bytes_are_those_in_the_manual():
    view = MOMENTS["owing"]().view(1, recall=True)
    planes, row = arrays.observation(view), arrays.compact(view)
    assert planes[27:31, 0].tolist() == [1, 0, 0, 1]
    assert planes[47:51, 0] * 22 == pytest.approx([view.hand_sizes[it] for it in (1, 2, 3, 0)])
    assert np.flatnonzero(planes[51]).tolist() == [0, 1, 2]
    assert planes[55, 0] * 13 == pytest.approx(1)
    assert [planes[it].argmax() for it in (56, 57)] == [Tile.R9.id] * 2
    assert planes[59:61, 0] * [404, 11] == pytest.approx([101, 5])
    assert {Tile.from_id(it): planes[64, it] for it in np.flatnonzero(planes[64])} == {
        "R7": 0.5,
        "Y7": 1,
        "B7": 1,
        "J": 0.5,
    }
    assert row[510:518].view("<i2").tolist() == [101, 5, 0, 0]
    assert row[518:522].tolist() == [1, 0, 0, 1]
    assert row[526:533].tolist() == [Tile.R9.id, Tile.R9.id, 0, 0, 0, 0, 255]
    assert row[581:583].tolist() == [1, 0]
    assert [row[it + 4] for it in (633, 737, 841)] == [1, Tile.K10.id, Tile.R7.id]


@pytest.mark.parametrize("partners", [False, True])
def test_a_rounds_reward_is_the_mean_points_less_the_own(partners):
    table = env(rules=okey101.Rules(partners=partners))
    table.reset(seed=7)
    totals = dict.fromkeys(table.agents, 0)
    for agent in table.agent_iter():
        _, reward, terminated, *_ = table.last()
        totals[agent] += reward
        view = table.game_state.view(int(agent[-1]))
        table.step(None if terminated else arrays.action_id(greedy_bot(view, Random(0)), view))
    ((a, b, c, d),) = (result.points for result in table.game_state.results)
    own = [(a + c) / 2, (b + d) / 2] * 2 if partners else [a, b, c, d]
    assert list(totals.values()) == [(a + b + c + d) / 4 - points for points in own]
    assert any(totals.values())


def test_an_illegal_id_and_a_state_of_the_other_game_are_refused():
    table = env(rules=okey101.STANDARD)
    table.reset(seed=7)
    with refused(IllegalActionError, "wrong_phase"):
        table.step(53)
    with refused(OkeyError, "wrong_type", "of this game"):
        table.reset(options={"state": GameState.new(7)})
