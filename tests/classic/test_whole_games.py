"""What holds at every step of every game, under any rules."""

import os
import subprocess
import sys
from itertools import islice

import pytest
from hypothesis import given
from hypothesis import strategies as st

from okey_rules import ACTION_COUNT, GameState, IllegalActionError, action_from_id
from okey_rules.bots import greedy_bot, play, random_bot
from tests.oracles.game import Model
from tests.support import BOX, all_tiles, any_state, examples, played

ACTIONS = [action_from_id(id) for id in range(ACTION_COUNT)]


@pytest.mark.long
@examples(0.2)
@given(any_state, st.sampled_from([0.0, 0.5]))
def test_the_106_tiles_are_conserved(start, careless):
    for state in islice(played(start, careless=careless), 200):
        assert all_tiles(state) == BOX


@examples(0.3)
@given(any_state)
def test_an_action_applies_and_is_listed_if_and_only_if_the_model_allows_it(final):
    start = final.record().start
    model = Model(int(start.to_dict()["seed"].removeprefix("int:")), start.rules)
    for state, move in zip(final.record().replay(), [*final.record().actions, None], strict=True):
        allowed = model.legal() if final.step - state.step < 20 else None
        if move is not None:
            model.play(str(move))
        if allowed is None:
            continue
        applied = []
        for action in ACTIONS:
            try:
                state.apply(action)
            except IllegalActionError:
                assert not state.is_legal(action)
            else:
                assert state.is_legal(action)
                applied.append(action)
        assert set(map(str, applied)) == allowed
        assert state.legal_actions() == tuple(applied)
        assert state.is_over == (not applied)


@examples(0.3)
@given(any_state)
def test_apply_leaves_the_old_state_as_it_was(start):
    def snapshot(state):
        return state.to_json(), state.results, state.view(0, recall=True), state.legal_actions()

    states = [(state, snapshot(state)) for state in islice(played(start), 20)]
    for state, _ in states:
        for action in state.legal_actions():
            state.apply(action).view(None)
    for state, before in states:
        assert snapshot(state) == before


@pytest.mark.long
def test_the_same_seed_gives_the_same_game_in_another_process():
    code = (
        "from okey_rules import Rules; from okey_rules.bots import *;"
        "bots = [greedy_bot, random_bot, greedy_bot, greedy_bot];"
        "print(play(bots, 'seed', rules=Rules(max_rounds=2)).to_json())"
    )
    for hash_seed in "12":
        env = {**os.environ, "PYTHONHASHSEED": hash_seed}
        there = GameState.from_json(subprocess.check_output([sys.executable, "-c", code], env=env))
        bots = [greedy_bot, random_bot, greedy_bot, greedy_bot]
        assert there == play(bots, "seed", rules=there.rules)
