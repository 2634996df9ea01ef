"""Okey 101: steps of real play, and the worst positions that can be built."""

from itertools import islice, repeat
from random import Random
from time import perf_counter

from okey_rules import Hand, OkeyError, Tile, okey101, wild_for
from okey_rules.bots.okey101 import expert_bot, greedy_bot
from tests.benchmarks import inputs
from tests.benchmarks.timing import race

rng = Random(101)
ONE_ROUND = okey101.Rules(rounds=1)


def greedy_views(seed):
    state = okey101.GameState.new(seed, rules=ONE_ROUND)
    while not state.is_over:
        view = state.view(state.current_player, recall=True)
        action = greedy_bot(view, rng)
        yield view, view.legal_actions().index(action)
        state = state.apply(action)


def greedy_steps():
    """The seed at the start of each round, and each choice's place among the legal actions."""
    while True:
        seed = rng.getrandbits(64)
        for view, choice in greedy_views(seed):
            yield None if view.step else seed, choice


def steps101():
    import pyspiel

    from tests.benchmarks.paths import gin_rummy_steps

    now = [None]

    def ours(steps):
        state = now[0]
        for seed, choice in steps:
            if seed is not None:
                state = okey101.GameState.new(seed, rules=ONE_ROUND)
            state = state.apply(state.legal_actions()[choice])
        now[0] = state

    theirs, rolls = gin_rummy_steps(pyspiel), (rng.random() for _ in repeat(None))
    race("101: legal_actions + apply / gin_rummy", ours, greedy_steps(), theirs, rolls, 10_000)


def busy_table(box, indicator, size):
    """Up to so many melds of three from a box, some with a wild."""
    wild, table = wild_for(indicator), []
    for _ in range(2000):
        tiles = [Tile.J if face is wild else face for face in inputs.meld(rng, 3)]
        if rng.random() < 0.2:
            tiles[rng.randrange(3)] = wild
        if len(table) < size and all(tile in box for tile in tiles) and tiles[2].number != 1:
            table.append(tiles)
            for tile in tiles:
                box.remove(tile)
    return table


def hard_views():
    """Dense hands with up to two wilds, beside tables of up to 20 groups, drawn or taken.

    Half the marks are about what the hand is worth, where a search has least room to stop early.
    """
    for hand, indicator in inputs.dense_hands(rng, 22):
        box = [tile for tile in Tile for _ in range(2 - hand.count(tile) - (tile is indicator))]
        table, takes = busy_table(box, indicator, rng.choice([0, 4, 20])), rng.random() < 0.5
        offered = rng.choice(list(hand))
        near = max(1, okey101.best_opening(hand, indicator).points + rng.randint(-12, 2))
        mark = rng.choice([101, 151, near, near])
        try:
            state = okey101.GameState.from_position(
                indicator=indicator,
                hands=[hand - offered if takes else hand, Hand(box[:1])],
                discards=["", offered if takes else ""],
                table=table,
                owners=[1] * len(table),
                opened=[rng.choice([None, None, "melds", "pairs"]), rng.choice(["melds", "pairs"])],
                to_move=0,
                phase="draw" if takes else "discard",
                rules=okey101.Rules(
                    players=2, opening_points=mark, lay_off_limit=rng.choice([None, 2])
                ),
            )
            yield (state.apply("take") if takes else state).view(0)
        except OkeyError:
            continue


def milliseconds(call, view, tries=1):
    def once():
        start = perf_counter()
        call(view)
        return perf_counter() - start

    return min(once() for _ in range(tries)) * 1e3


def worst101():
    views = list(islice(hard_views(), 3000))
    for call in (okey101.PlayerView.legal_actions, okey101.best_plays):
        slow = sorted(views, key=lambda view: milliseconds(call, view))[-10:]
        worst = max(milliseconds(call, view, 3) for view in slow)
        print(f"101: the slowest {call.__name__}: {worst:.1f} ms", flush=True)


def moves101():
    views = [view for _ in range(50) for view, _ in greedy_views(rng.getrandbits(64))]
    turns = [view for view in views if view.phase == "discard"]
    average = sum(milliseconds(okey101.best_plays, view) for view in turns) / len(turns)
    print(f"101: best_plays in play: {average:.3f} ms on average")
    times = [milliseconds(lambda view: expert_bot(view, rng), view) for view in views]
    print(f"101: a move of expert_bot: {sum(times) / len(times):.2f} ms on average")


SECTIONS = [steps101, worst101, moves101]
