"""Measure `outlook` on rounds between expert bots: ``python -m scripts.calibrate``.

Every seat's outlook is taken at every third step. A plain table of averages, filled from the first
half of the rounds, is the baseline; both are scored on the second half. Errors are root mean
squares, and the slope is that of the real reward against ``points``.
"""

import argparse
from collections import defaultdict
from concurrent.futures import ProcessPoolExecutor
from functools import partial

import numpy as np

from okey_rules import Phase, bots, distance, improving, okey101
from okey_rules.analysis import outlook
from okey_rules.cli._typing import read_rules
from okey_rules.variants import NAMES, game_of_rules

PRIOR = 10
"""A cell of the table starts as this many moments at the average of its coarser cell."""


def cell_of(view):
    """The baseline's facts, the weightiest first."""
    if isinstance(view, okey101.PlayerView):
        points = okey101.best_opening(view.hand, view.indicator).points
        is_open = view.opened[view.seat] is not None
        return is_open, min(points, 130) // 10, view.stock_size // 4
    hand, indicator = view.hand, view.indicator
    if len(hand) > 14:
        hand = min((hand - tile for tile in hand), key=lambda rest: distance(rest, indicator))
    seen = view.seen
    outs = sum(2 - hand.count(it) - seen.count(it) for it in improving(hand, indicator))
    return distance(hand, indicator), outs // 4, view.stock_size // 8


def moments_of(rules, seed, number):
    """Each as the round's number, the outlook, what really happened, and the baseline's cell."""
    game, states = game_of_rules(rules), []
    expert = game.part("okey_rules.bots").expert_bot
    start = game.new_state(f"{seed} {number}", rules)
    ended = bots.play_from(start, [expert] * rules.players, number, "round", watch=states.append)
    result = ended.results[-1]
    rewards, rows = game.round_rewards(result, rules), []
    for state in states[number % 3 :: 3]:
        for seat in range(rules.players * (state.phase not in (Phase.ROUND_OVER, Phase.GAME_OVER))):
            view = state.view(seat, recall=True)
            said = outlook(view)
            figures = number, said.chance, said.points, result.winner == seat, rewards[seat]
            rows.append((figures, cell_of(view)))
    return rows


def baseline(cells, real, learning):
    sums, counts = defaultdict(float), defaultdict(int)
    for cell, value, is_learned in zip(cells, real, learning, strict=True):
        for depth in range(len(cell) + 1) if is_learned else ():
            sums[cell[:depth]] += value
            counts[cell[:depth]] += 1

    def mean(cell):
        coarser = mean(cell[:-1]) if cell else 0.0
        return (sums[cell] + PRIOR * coarser) / (counts[cell] + PRIOR)

    means = {cell: mean(cell) for cell in set(cells)}
    return np.array([means[cell] for cell in cells])


def report(rows, rounds):
    figures, cells = zip(*rows, strict=True)
    number, chance, points, won, reward = np.array(figures, float).T
    print("chance     moments   rounds    said     won")
    tenths = np.minimum(chance * 10, 9).astype(int)
    for tenth in np.unique(tenths):
        some = tenths == tenth
        print(
            f"{tenth * 10:>2} to {tenth * 10 + 10:<3}{some.sum():>9,}{len(set(number[some])):>9,}"
            f"{chance[some].mean():>8.1%}{won[some].mean():>8.1%}"
        )
    found = {
        "chance less wins": np.mean(chance - won),
        "points less rewards": np.mean(points - reward),
        "slope": np.polyfit(points, reward, 1)[0],
    }
    learning = number < rounds // 2
    for name, said, real in (("chance", chance, won), ("points", points, reward)):
        for by, guess in (("", said), (" by the table", baseline(cells, real, learning))):
            found[f"error of {name}{by}"] = np.sqrt(np.mean((guess - real)[~learning] ** 2))
    print(*(f"{name}: {figure:.4f}" for name, figure in found.items()), sep="\n")
    return found


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--game", choices=NAMES, default=NAMES[0])
    parser.add_argument("--rule", action="append", default=[], metavar="NAME=VALUE")
    parser.add_argument("--rounds", type=int, default=4000)
    parser.add_argument("--seed", default="report")
    arguments = parser.parse_args()
    play = partial(moments_of, read_rules(arguments), arguments.seed)
    with ProcessPoolExecutor() as pool:
        played = pool.map(play, range(arguments.rounds), chunksize=20)
        report([row for rows in played for row in rows], arguments.rounds)
