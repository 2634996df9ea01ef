"""Compare sampled and likely states with the real ones: ``python -m scripts.worlds``.

Greedy bots play rounds. At some turns, the mover's share of wins in play-outs is taken from the
real state, and from states made of its view. In classic Okey, so is the other hands' mean distance.
"""

import argparse
from statistics import fmean

from okey_rules import GameState, bots, distance
from okey_rules.analysis import likely_state
from okey_rules.cli._typing import read_rules
from okey_rules.variants import NAMES, game_of_rules

SOURCES = ("real", "sample_state", "likely_state")


def figures(rules, seed, rounds, turns):
    """For each turn and source: the share of wins, and the distance."""
    game, rows = game_of_rules(rules), {}
    players = [game.part("okey_rules.bots").greedy_bot] * rules.players
    for number in range(rounds):
        states, start = [], game.new_state(f"{seed} {number}", rules)
        bots.play_from(start, players, number, "round", watch=states.append)
        for real in (it for it in states if it.turn in turns and it.phase == "draw"):
            seat, own = real.current_player, f"{number} {real.step}"
            view = real.view(seat, recall=True)
            worlds = real, view.sample_state(own), likely_state(view, own)
            for source, state in zip(SOURCES, worlds, strict=True):
                winner = bots.play_from(state, players, own, "round").results[-1].winner
                others = [it for at, it in enumerate(state.hands) if at != seat]
                is_classic = isinstance(state, GameState)
                away = fmean(distance(it, view.indicator) for it in others) if is_classic else 0
                rows.setdefault((real.turn, source), []).append((winner == seat, away))
    return {key: (len(it), *map(fmean, zip(*it, strict=True))) for key, it in rows.items()}


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--game", choices=NAMES, default=NAMES[0])
    parser.add_argument("--rule", action="append", default=[], metavar="NAME=VALUE")
    parser.add_argument("--rounds", type=int, default=4000)
    parser.add_argument("--turns", type=int, nargs="+", default=[8, 24, 40, 52])
    parser.add_argument("--seed", default="report")
    given = parser.parse_args()
    found = figures(read_rules(given), given.seed, given.rounds, given.turns)
    print("turn  states        positions     won  distance")
    for (turn, source), (count, won, away) in sorted(found.items(), key=lambda it: it[0][0]):
        print(f"{turn:>4}  {source:<14}{count:>9,}{won:>8.1%}{away:>10.2f}")
