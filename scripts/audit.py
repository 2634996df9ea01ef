"""What each of the coach's rules costs, by play-outs: ``python -m scripts.audit``.

Weak and strong bots play rounds. Wherever a rule keeps the choice with the most points from coming
first, both choices are rolled out. A gain is the advised choice's reward less the other's.
"""

import argparse
from collections import defaultdict
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from random import Random
from statistics import fmean, stdev

from okey_rules import bots
from okey_rules.analysis import advise
from okey_rules.cli._typing import read_rules
from okey_rules.variants import NAMES, game_of_rules

FOR_THE_GAME = ("loses_game", "passes_game", "risks_game")
"""These give up points on purpose."""


def gains_in(rules, seed, worlds, number):
    game, rng, states = game_of_rules(rules), Random(f"{seed} {number}"), []
    own = game.part("okey_rules.bots")
    kinds = (own.random_bot, own.easy_bot, own.greedy_bot, own.expert_bot)
    players = rng.choices(kinds, (1, 1, 2, 4), k=rules.players)
    start = game.new_state(f"{seed} {number}", rules)
    bots.play_from(start, players, number, "round", watch=states.append)
    gains = []
    for state in states[:-1]:
        view = state.view(state.current_player, recall=True)
        first, *others = advise(view)
        top = max([first, *others], key=lambda advice: advice.points)
        if top is not first and top.ruled_out not in FOR_THE_GAME:
            kept, lost = bots.rollout(
                view, [first.actions, top.actions], worlds, rng.random().hex()
            )
            gains.append((top.ruled_out, kept.value - lost.value))
    return gains


def report(gains):
    by_rule = defaultdict(list)
    for code, gain in gains:
        by_rule[code].append(gain)
    print("rule            positions     gain   95% margin")
    for code, some in sorted(by_rule.items()):
        margin = 1.96 * stdev(some) / len(some) ** 0.5 if len(some) > 1 else float("inf")
        print(f"{code:<16}{len(some):>9,}{fmean(some):>+9.3f}{margin:>13.3f}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--game", choices=NAMES, default=NAMES[0])
    parser.add_argument("--rule", action="append", default=[], metavar="NAME=VALUE")
    parser.add_argument("--rounds", type=int, default=600)
    parser.add_argument("--worlds", type=int, default=20)
    parser.add_argument("--seed", default="report")
    given = parser.parse_args()
    play = partial(gains_in, read_rules(given), given.seed, given.worlds)
    with ProcessPoolExecutor() as pool:
        report([it for gains in pool.map(play, range(given.rounds), chunksize=5) for it in gains])
