"""Measure ``game_chance`` on whole games of expert bots: ``python -m scripts.game_chance``.

Every seat's estimate is taken at every 25th step. The last line is the factor for the model's
spread that would fit these games best, which is how the spreads are found.
"""

import argparse
from concurrent.futures import ProcessPoolExecutor
from functools import partial

import numpy as np

from okey_rules import bots
from okey_rules.analysis import outlook
from okey_rules.cli._typing import read_rules
from okey_rules.variants import NAMES, game_of_rules


def moments_of(rules, seed, number):
    """Each as the game's number, the estimate, and whether the seat won."""
    expert, states = game_of_rules(rules).part("okey_rules.bots").expert_bot, []
    ended = bots.play(
        [expert] * rules.players, f"{seed} {number}", rules=rules, watch=states.append
    )
    return [
        (number, outlook(state.view(seat, recall=True)).game_chance, seat in ended.winners)
        for state in states[number % 25 : -1 : 25]
        for seat in range(rules.players)
    ]


def report(rows, sides):
    number, said, won = np.array(rows, float).T
    print("chance     moments    games    said     won")
    tenths, gaps = np.minimum(said * 10, 9).astype(int), {}
    for tenth in np.unique(tenths):
        some = tenths == tenth
        games = len(set(number[some]))
        print(
            f"{tenth * 10:>2} to {tenth * 10 + 10:<3}{some.sum():>9,}{games:>9,}"
            f"{said[some].mean():>8.1%}{won[some].mean():>8.1%}"
        )
        gaps[tenth] = games, said[some].mean() - won[some].mean()
    odds = np.clip(said, 1e-6, 1 - 1e-6)
    odds = odds / (1 - odds) * (sides - 1)

    def loss(factor):
        chance = 1 / (1 + (sides - 1) * odds ** (-1 / factor))
        return -np.log(np.where(won, chance, 1 - chance) + 1e-12).mean()

    print(f"best factor: {min(np.arange(0.5, 2, 0.05), key=loss):.2f}")
    return gaps


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--game", choices=NAMES, default=NAMES[0])
    parser.add_argument("--rule", action="append", default=[], metavar="NAME=VALUE")
    parser.add_argument("--games", type=int, default=1000)
    parser.add_argument("--seed", default="measure")
    given = parser.parse_args()
    rules = read_rules(given)
    with ProcessPoolExecutor() as pool:
        played = pool.map(partial(moments_of, rules, given.seed), range(given.games), chunksize=5)
        report([row for rows in played for row in rows], 2 if rules.partners else rules.players)
