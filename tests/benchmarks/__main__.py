"""Time this library against its peers. A ratio above 1 means that this library is the faster.

Name sections to run only those: ``python -m tests.benchmarks wins distances``.
"""

import gc
import os
import platform
import resource
import subprocess
import sys
from functools import partial
from importlib.util import find_spec
from itertools import islice, repeat, tee
from random import Random
from statistics import median
from time import perf_counter

import okey_rules as okey
from okey_rules.bots import expert_bot, greedy_bot, play, play_from
from tests.benchmarks import inputs, okey101, paths
from tests.benchmarks.inputs import distinct
from tests.benchmarks.timing import (
    PASSES,
    heading,
    microseconds_each,
    over_pairs,
    over_singles,
    race,
    slowest,
)

HANDS = 4000
WILDS = {None: "", 0: ", no wild", 1: ", one wild", 2: ", two wilds"}
rng = Random(2026)


def hand_race(title, call, hands, peer, peer_inputs, size=HANDS):
    race(title, over_pairs(call), distinct(hands), peer, peer_inputs, size, call)


def counts_of(hands):
    return map(inputs.mahjong_counts, distinct(hands, tuple))


def kinds_of_hand():
    for wilds, label in WILDS.items():
        yield f"random{label}", inputs.random_hands(rng, 14, wilds), inputs.random_mahjong(rng)
    for wilds, label in WILDS.items():
        yield f"winning{label}", inputs.winning_hands(rng, wilds), inputs.winning_mahjong(rng)
    yield "from play", inputs.played_hands(rng, 14), inputs.random_mahjong(rng)


def wins():
    from mahjong.agari import Agari

    peer = over_singles(Agari.is_agari)
    for kind, ours, theirs in kinds_of_hand():
        hand_race(f"is_winning / mahjong, {kind}", okey.is_winning, ours, peer, counts_of(theirs))


def distances():
    import riichienv
    from mahjong.shanten import Shanten

    peer = over_singles(Shanten.calculate_shanten)
    for kind, ours, theirs in kinds_of_hand():
        hand_race(f"distance / mahjong, {kind}", okey.distance, ours, peer, counts_of(theirs))
    peer = over_singles(riichienv.calculate_shanten)
    for kind, ours, theirs in kinds_of_hand():
        hand_race(
            f"distance / riichienv, {kind}", okey.distance, ours, peer, distinct(theirs, tuple)
        )


def arrangements():
    if not find_spec("okey_solver"):
        print("arrange: left out, as okey-solver-py needs Python below 3.13")
        return
    import okey_solver

    def translated(case):
        hand, wild = case[0], okey.wild_for(case[1])
        tiles = [
            okey_solver.Tile(id=str(at), color=tile.color.name, value=tile.number)
            for at, tile in enumerate(hand)
        ]
        return tiles, okey_solver.OkeyMeta(color=wild.color.name, value=wild.number)

    def by_points(hand, indicator):
        return okey.arrange(hand, indicator, goal="points", rules=okey.STANDARD)

    solver = okey_solver.create_standard_okey_solver(strategy="backtracking")
    peer = over_pairs(solver.find_best_arrangement)
    for size in (14, 21):
        for wilds, label in WILDS.items():
            # Both get the same hands, and both look for the most points.
            ours, same = tee(distinct(inputs.random_hands(rng, size, wilds, jokers=False)))
            title = f"arrange / okey-solver-py, {size} tiles{label}"
            hand_race(title, by_points, ours, peer, map(translated, same), size=300)


def leftovers():
    ours, peer = (
        partial(okey.arrange, goal=goal, rules=okey.STANDARD) for goal in ("leftover", "points")
    )
    for size in (14, 21):
        hands, same = tee(distinct(inputs.random_hands(rng, size, None)))
        title = f"arrange, leftover / our own points, {size} tiles"
        hand_race(title, ours, hands, over_pairs(peer), same)


def reports():
    def apart(hand, indicator):
        okey.nearest(hand, indicator)
        okey.improving(hand, indicator)

    for kind, stream, _ in kinds_of_hand():
        hands, same = tee(distinct(stream))
        title = f"check_hand / nearest + improving, {kind}"
        hand_race(title, okey.check_hand, hands, over_pairs(apart), same, size=1000)


def rankings():
    streams = {
        f"random{label}": inputs.random_hands(rng, 15, wilds) for wilds, label in WILDS.items()
    }
    for kind, stream in {**streams, "from play": inputs.played_hands(rng, 15)}.items():
        hands, same = tee(distinct(stream))
        fourteens = ((hand - rng.choice(list(hand)), indicator) for hand, indicator in same)
        times = []
        for _ in range(PASSES):
            pair = []
            for call, cases in ((okey.rank_discards, hands), (okey.distance, fourteens)):
                ready, loop = list(islice(cases, HANDS)), over_pairs(call)
                start = perf_counter()
                loop(ready)
                pair.append((perf_counter() - start) / HANDS * 1e6)
            times.append(pair)
        first, *later = (rank / distance for rank, distance in times)
        print(
            f"rank_discards, {kind}: {median(rank for rank, _ in times[1:]):.1f} microseconds, "
            f"the cost of {median(later):.0f} calls of distance (first pass {first:.0f})"
        )


def steps():
    import pyspiel

    def ours(rolls):
        state = okey.GameState.new(rng.getrandbits(64))
        for roll in rolls:
            if not (actions := state.legal_actions()):
                state = okey.GameState.new(rng.getrandbits(64))
                actions = state.legal_actions()
            state = state.apply(actions[int(roll * len(actions))])

    theirs = paths.gin_rummy_steps(pyspiel)
    rolls = (rng.random() for _ in repeat(None))
    race("legal_actions + apply / open_spiel gin_rummy", ours, rolls, theirs, rolls, 50_000)


def imports():
    def milliseconds(module):
        code = f"from time import perf_counter as t; s = t(); import {module}; print(t() - s)"
        return float(subprocess.check_output([sys.executable, "-I", "-c", code])) * 1e3

    times = [(milliseconds("okey_rules"), milliseconds("attrs")) for _ in range(21)]
    ours, theirs = (median(column) for column in zip(*times, strict=True))
    ratio = median(mine / other for mine, other in times)
    print(f"import: {ours:.1f} ms, {ratio:.2f} times attrs, which takes {theirs:.1f} ms")


def dense():
    calls = [
        ("is_winning", okey.is_winning, 14),
        ("distance", okey.distance, 15),
        ("nearest", okey.nearest, 15),
        ("improving", okey.improving, 14),
        ("rank_discards", okey.rank_discards, 15),
        ("arrange, tiles", partial(okey.arrange, rules=okey.STANDARD), 22),
        ("arrange, points", partial(okey.arrange, goal="points", rules=okey.STANDARD), 22),
    ]
    for name, call, size in calls:
        hands = list(islice(distinct(inputs.dense_hands(rng, size)), HANDS))
        print(f"slowest dense hand, {name}: {slowest(call, hands) / 1e3:.3f} ms", flush=True)


def memory():
    def peak():
        unit = 1 if sys.platform == "darwin" else 1024
        return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit / 1e6

    before = peak()
    for hand, indicator in islice(inputs.random_hands(rng, 15), 1_000_000):
        okey.distance(hand, indicator)
        okey.arrange(hand, indicator)
        okey.rank_discards(hand, indicator)
    print(f"memory: a million hands raise the peak by {peak() - before:.1f} MB")


def games():
    start = perf_counter()
    for seed in range(10):
        play([greedy_bot] * 4, seed)
    print(f"a game of four greedy bots: {(perf_counter() - start) / 10:.3f} s")

    moves = []

    def timed_expert(view, bot_rng):
        start = perf_counter()
        action = expert_bot(view, bot_rng)
        moves.append(perf_counter() - start)
        return action

    for seed in range(20 if okey.COMPILED else 1):
        play([timed_expert] + [greedy_bot] * 3, seed)
    print(f"a move of expert_bot: {sum(moves) / len(moves) * 1e3:.2f} ms on average")


def play_outs():
    from okey_rules.bots.okey101 import greedy_bot as greedy_101

    for name, game, bot in (("classic", okey, greedy_bot), ("101", okey.okey101, greedy_101)):
        times = []
        for _ in range(PASSES):
            seeds = [rng.getrandbits(64) for _ in range(300)]
            starts, start = [game.GameState.new(it) for it in seeds], perf_counter()
            ends = [play_from(it, [bot] * 4, 1, "round") for it in starts]
            played = perf_counter() - start
            lines = [it.record().actions for it in ends]
            starts, start = [game.GameState.new(it) for it in seeds], perf_counter()
            for state, actions in zip(starts, lines, strict=True):
                for action in actions:
                    state = state.apply(action)
            times.append((played / len(seeds) * 1e3, played / (perf_counter() - start)))
        each, ratio = (median(column) for column in zip(*times[1:], strict=True))
        print(f"{name}: a greedy round takes {each:.2f} ms, {ratio:.1f} times applying its actions")


def coach():
    from okey_rules.analysis import advise, outlook

    played = {
        "classic": islice(paths.played_views(), 3000),
        "101": (view for seed in range(50) for view, _ in okey101.greedy_views(seed)),
    }
    for game, stream in played.items():
        views = list(stream)
        for call in (outlook, advise):
            call(views[0])  # The first call reads the weights.
            each = microseconds_each(over_singles(call), views, len(views)) / 1e3
            print(f"{game}: {call.__name__} of the seat to move: {each:.2f} ms on average")


def long_games():
    def microseconds_a_step(length):
        state = okey.GameState.new(1, rules=okey.Rules(starting_score=10**9))
        for done in range(length):
            if done == length - 10_000:
                gc.collect()
                start = perf_counter()
            state = state.apply(rng.choice(state.legal_actions()))
        return (perf_counter() - start) / 10_000 * 1e6

    ratio = median(microseconds_a_step(200_000) / microseconds_a_step(20_000) for _ in range(5))
    print(f"a step after 200,000 actions costs {ratio:.2f} times one after 20,000")


# Memory comes first, while the process's peak is still that of an idle one.
SECTIONS = [
    memory,
    wins,
    distances,
    arrangements,
    leftovers,
    steps,
    *paths.SECTIONS,
    *okey101.SECTIONS,
    reports,
    rankings,
    imports,
    dense,
    games,
    play_outs,
    coach,
    long_games,
]

if __name__ == "__main__":
    by_name = {section.__name__: section for section in SECTIONS}
    if not set(sys.argv[1:]) <= set(by_name):
        sys.exit(f"The sections are: {', '.join(by_name)}")
    build = "compiled" if okey.COMPILED else "interpreted"
    print(
        f"{build}, Python {platform.python_version()}, {platform.machine()}, {os.cpu_count()} cores"
    )
    heading()
    for name in sys.argv[1:] or by_name:
        by_name[name]()
