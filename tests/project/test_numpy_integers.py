"""Every public ``int`` takes a NumPy integer. Only the compiled build is strict about that."""

import numpy as np
import pytest

import okey_rules as okey
from okey_rules import arrays, bots, okey101
from okey_rules.adapters.pettingzoo import env

ONE_ROUND = okey.Rules(max_rounds=1, turn_limit=4)
CALLS = {
    "new": lambda n: okey.GameState.new(n(7), rules=okey.Rules(players=n(3))).view(n(1)),
    "apply": lambda n: okey.GameState.new(7).apply("pass", player=n(0)),
    "amend": lambda n: okey.GameState.new(7).amend([n(1)] * 4, later=True),
    "sample": lambda n: okey101.GameState.new(n(7)).view(n(0)).sample_state(n(1)),
    "position": lambda n: okey101.GameState.from_position(
        indicator="K9", dealer=n(1), to_move=n(2), scores=[n(3)] * 4, turn=n(1), seed=n(4)
    ).to_open_for(n(1)),
    "plays": lambda n: (okey101.LayOff("R1", n(0)), okey101.Swap("R1", n(0))),
    "ids": lambda n: (
        okey.Tile.of("red", n(5)),
        okey.Hand.from_ids([n(4)]),
        okey.action_from_id(n(4)),
    ),
    "wall": lambda n: okey.build_wall(n(7), n(2)),
    "rack": lambda n: (
        okey.Rack.of("R1", n(1), n(4)).move(n(0), n(1)).insert(n(0), "J").remove(n(0))
    ),
    "pad": lambda n: (
        okey.Pad().add(okey.Entry(winner=n(1))).replace(n(0), okey.Entry(shown_by=n(2))).to_json()
    ),
    "score": lambda n: okey101.score_round(opened=["melds"] * 4, held=[n(5)] * 4, fines=[n(1)] * 4),
    "play": lambda n: bots.play([bots.greedy_bot] * 4, n(7), rules=ONE_ROUND).scorecard(n(0)),
    "arena": lambda n: bots.arena([bots.greedy_bot] * 4, n(2), n(7), rules=ONE_ROUND),
    "tables": lambda n: (it := arrays.Tables(n(2), seed=n(2)), it.reset(), it.state(n(1)))[-1],
    "action": lambda n: arrays.action_from_id(n(57), okey101.GameState.new(7).view(0)),
    "env": lambda n: (it := env(), it.reset(seed=n(7)), it.step(n(109)), it.game_state)[-1],
}


@pytest.mark.parametrize("kind", [np.int64, np.uint8])
@pytest.mark.parametrize("name", CALLS)
def test_a_numpy_integer_is_an_integer(name, kind):
    assert CALLS[name](kind) == CALLS[name](int)
