"""Digests of the planes, rows and masks of some games, which networks were trained on."""

import hashlib
from random import Random

import numpy as np

import okey_rules as okey
from okey_rules import arrays, okey101

RULES = {
    "classic": okey.Rules(turn_limit=60, max_rounds=3),
    "endless": okey.Rules(players=3, turn_limit=30, show="first_turn"),
    "large": okey.Rules(players=2, turn_limit=10**6, starting_score=10**5, indicator_points=9000),
    "gains": okey.Rules(scoring="gains", partners=True, turn_limit=20, starting_score=3),
    "leftovers": okey.Rules(scoring="leftovers", players=2, turn_limit=25),
    "101": okey101.Rules(rounds=3, opening_points=40),
    "pairs": okey101.Rules(players=2, opening_pairs=3, escalating=True, swap="any_set"),
    "free": okey101.Rules(players=3, opening_points=51, taking="free", giving_back_fine=101),
}


class Digests(dict):
    def add(self, name, array):
        digest = self.setdefault(name, hashlib.sha256())
        digest.update(f"{array.dtype} {array.shape}".encode() + array.tobytes())


def digests_of(rules):
    game = okey101 if isinstance(rules, okey101.Rules) else okey
    found, rng, state = Digests(), Random(0), game.GameState.new(7, rules=rules)
    for _ in range(250):
        for seat in (state.current_player, 0, None):
            view = state.view(seat, recall=rng.random() < 0.7)
            found.add("planes", arrays.observation(view))
            found.add("rows", arrays.compact(view))
            found.add("expanded", arrays.expand(arrays.compact(view), rules))
            found.add("masks", arrays.action_mask(view))
        legal = sorted(state.legal_actions(), key=str)
        keen = [it for it in legal if not str(it).startswith(("discard", "draw", "pass"))]
        if choices := (rng.random() < 0.9 and keen) or legal:
            state = state.apply(choices[int(rng.random() * len(choices))])
    for observe, plays in [("planes", "each"), ("compact", "auto" if game is okey101 else "each")]:
        tables = arrays.Tables(4, 7, rules, observe, plays=plays)
        batch = tables.reset()
        for step in range(100):
            for name, array in batch._asdict().items():
                found.add(f"tables of {observe}: {name}", array)
            legal = [np.flatnonzero(mask) for mask in batch.legal_action_mask]
            batch = tables.step([ids[-1 if step % 5 else 0] for ids in legal])
    return {name: digest.hexdigest()[:16] for name, digest in found.items()}
