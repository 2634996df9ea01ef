"""Prints a digest of a game of each kind, and on standard error how long each took."""

import hashlib
import sys
from time import perf_counter

from okey_rules import Rules, bots, describe, okey101
from okey_rules.bots import okey101 as bots101

for bot, rules in [
    (bots.greedy_bot, Rules(max_rounds=3)),
    (bots101.greedy_bot, okey101.Rules(rounds=3)),
]:
    start = perf_counter()
    state = bots.play([bot] * 4, seed=7, rules=rules)
    milliseconds = (perf_counter() - start) / state.step * 1e3
    print(f"{type(state).__module__}: {milliseconds:.3f} ms a move", file=sys.stderr)
    assert type(state).from_json(state.to_json()) == state
    print(hashlib.sha256(state.to_json().encode()).hexdigest(), describe(state.results[-1], "tr"))
