"""Okey 101: steps of real play, and the worst positions that can be built."""

import json
from itertools import islice, repeat, tee
from random import Random
from time import perf_counter, process_time
from typing import NamedTuple

from okey_rules import Hand, OkeyError, Tile, okey101, wild_for
from okey_rules.bots.okey101 import expert_bot, greedy_bot
from tests.benchmarks import inputs
from tests.benchmarks.timing import over_singles, race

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


def views101():
    ours, same = tee(view for _ in repeat(None) for view, _ in greedy_views(rng.getrandbits(64)))
    documents = (view.to_dict() for view in same)
    to_json = over_singles(okey101.PlayerView.to_json)
    race("101: view.to_json / json.dumps", to_json, ours, over_singles(json.dumps), documents, 2000)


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

    Half the thresholds are about what the hand is worth, where a search can least stop early.
    """
    for hand, indicator in inputs.dense_hands(rng, 22):
        box = [tile for tile in Tile for _ in range(2 - hand.count(tile) - (tile is indicator))]
        table, takes = busy_table(box, indicator, rng.choice([0, 4, 20])), rng.random() < 0.5
        offered = rng.choice(list(hand))
        near = max(1, okey101.best_opening(hand, indicator).points + rng.randint(-12, 2))
        threshold = rng.choice([101, 151, near, near])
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
                    players=2, opening_points=threshold, lay_off_limit=rng.choice([None, 2])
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


class Case(NamedTuple):
    """A turn of seat 0. ``taken`` is a tile of ``hand``, and bars separate the table's groups."""

    indicator: str
    hand: str
    table: str
    taken: str | None = None
    opened: str | None = None
    rules: tuple = ()

    def groups(self):
        return [group.split() for group in self.table.split("|") if group.strip()]

    def view(self):
        """Seat 1 has laid the melds and seat 2 the pairs. Raises if there is no such position."""
        groups, hand = self.groups(), Hand(self.hand)
        owners = [2 if len(group) == 2 else 1 for group in groups]
        state = okey101.GameState.from_position(
            indicator=self.indicator,
            hands=[hand - self.taken if self.taken else hand, None, None],
            discards=["", "", self.taken or ""],
            table=groups,
            owners=owners,
            opened=[self.opened, "melds" if groups else None, "pairs" if 2 in owners else None],
            to_move=0,
            phase="draw" if self.taken else "discard",
            rules=okey101.Rules(players=3, **dict(self.rules)),
        )
        return (state.apply("take") if self.taken else state).view(0)


WORST = [
    Case(
        "R13",
        "R1 R1 R5 R6 R6 R8 R8 R9 R9 R10 R11 Y7 Y8 Y8 Y9 Y9 B1 B8 B9 B13 K8 K9",
        "Y5 Y6 Y7 | Y1 Y2 Y3 | K6 K7 K8 | Y13 K13 R13 | K3 K4 K5 | K5 K6 K7 | B3 B4 B5 | "
        "K2 K3 K4 | K9 K10 K11 | B5 B6 B7 | Y10 Y11 Y12 | K11 K12 K13 | B6 B7 B8 | Y3 Y4 Y5 | "
        "B10 B11 B12 | R10 R11 R12 | B10 B11 B12 | Y10 Y11 Y12",
    ),
    Case(
        "R13",
        "K9 R1 R5 K10 Y11 R8 R8 K11 R9 B1 Y9 Y7 Y8 K8 B9 Y9 Y13 B6 B7 B13 K10 K9",
        "K6 K7 K8 | Y13 K13 R13 | K5 K6 K7 | B3 B4 B5 | Y10 R1 Y12 | B10 B11 B12 | R10 R11 R12 | "
        "B10 B11 B12 | Y10 Y11 Y12 | K2 K2 | B4 B5 B6 | J R2 R3 | R4 R5 R6 | Y6 Y7 Y8 | K3 K3 | "
        "Y3 Y4 Y5",
        taken="K9",
        rules=(("join_pairs", False), ("opening_points", 88), ("swap", "any_set")),
    ),
    Case(
        "R13",
        "K9 R13 B1 K10 Y11 R8 R8 K11 R9 B1 Y9 Y7 Y8 K8 B9 Y9 Y13 B6 B7 B13 K10 K9",
        "K6 K7 K8 | Y13 K13 R1 | K5 K6 K7 | Y10 R1 Y12 | B10 B11 B12 | R10 R11 R12 | "
        "B10 B11 B12 | Y10 Y11 Y12 | B4 B5 B6 | J R2 R3 | Y6 Y7 Y8 | Y3 Y4 Y5 | Y3 Y4 Y5 | "
        "K2 Y2 B2 | B2 B3 B4 | K2 K3 K4",
        taken="K9",
        rules=(("opening_points", 83), ("swap", "any_set")),
    ),
    Case(
        "R13",
        "K9 R13 B1 K10 Y11 R8 R8 K11 R9 B1 Y9 Y7 Y8 K8 B9 Y9 Y13 B6 B7 B13 K10 K9",
        "K6 K7 K8 | Y13 K13 R1 | K5 K6 K7 | Y10 R1 Y12 | B10 B11 B12 | R10 R11 R12 | "
        "Y10 Y11 Y12 | B4 B5 B6 | J R2 R3 | Y6 Y7 Y8 | Y3 Y4 Y5 | Y3 Y4 Y5 | K2 Y2 B2 | "
        "B2 B3 B4 | K2 K3 K4 | K3 K4 K5 | B11 R11 K11",
        taken="K9",
        rules=(("opening_points", 83), ("swap", "any_set"), ("twin_pairs", "any")),
    ),
]
"""The slowest positions for `best_plays` that climbs have found, with this search or an earlier."""

HOUSE_RULES = {
    "opening_points": range(40, 240),
    "opening_pairs": range(1, 11),
    "join_pairs": [True, False],
    "lay_off_limit": [None, None, 1, 2, 3, 4],
    "swap": ["full_sets", "any_set", "never"],
    "limit_each_end": [True, False],
    "twin_pairs": ["never", "any"],
}
"""The rules that change the search, and the values that a climb tries."""


def with_other_tiles(case):
    """One tile of the hand is replaced, or one group of the table is added, replaced or removed."""
    wild, hand, groups = wild_for(case.indicator), case.hand.split(), case.groups()
    if rng.random() < 0.5:
        hand[rng.randrange(len(hand))] = rng.choice([*Tile, wild, wild])
        return case._replace(hand=" ".join(hand))
    if groups and rng.random() < 0.6:
        groups.pop(rng.randrange(len(groups)))
    if rng.random() < 0.8:
        faces = rng.choice([[rng.choice(inputs.FACES)] * 2, *[inputs.meld(rng, 3)] * 6])
        groups.append([Tile.J if face is wild else face for face in faces])
    return case._replace(table=" | ".join(map(" ".join, groups)))


def with_a_wild_moved(case):
    """A wild in the hand trades places with a tile of the table, or one on the table comes back."""
    wild, hand, groups = wild_for(case.indicator), case.hand.split(), case.groups()
    for group in rng.sample(groups, len(groups)):
        if wild in hand and rng.random() < 0.3:
            at = rng.randrange(len(group))
            hand[hand.index(wild)], group[at] = group[at], wild
            break
        if wild in group and rng.random() < 0.5:
            groups.remove(group)
            hand[rng.randrange(len(hand))] = wild
            break
    return case._replace(hand=" ".join(hand), table=" | ".join(map(" ".join, groups)))


def with_other_terms(case):
    """The taken tile, the mover's opening or one house rule is changed."""
    name = rng.choice(["taken", "taken", "opened", "opening_points", *HOUSE_RULES])
    if name == "taken":
        return case._replace(taken=rng.choice([None, rng.choice(case.hand.split())]))
    if name == "opened":
        return case._replace(opened=rng.choice([None, "melds", "pairs"]))
    rules = dict(case.rules) | {name: rng.choice(HOUSE_RULES[name])}
    return case._replace(rules=tuple(rules.items()))


def climb(case, seconds):
    """Make small random changes, and keep those that slow `best_plays` down or barely speed it."""
    changes = [with_other_tiles] * 7 + [with_other_terms] * 2 + [with_a_wild_moved]
    worst = now = milliseconds(okey101.best_plays, case.view(), 3), case
    end = process_time() + seconds
    while process_time() < end:
        case = rng.choice(changes)(now[1])
        try:
            view = case.view()
        except OkeyError:
            continue
        enough = max(0.97 * now[0], 0.85 * worst[0])
        if case != now[1] and milliseconds(okey101.best_plays, view) > enough:
            time = milliseconds(okey101.best_plays, view, 2)  # The first may have been noise.
            if time > enough:
                now = time, case
                worst = now if time > worst[0] else worst
    return worst


def climb101():
    """Look for positions that are slower than those in `WORST`, and print them to be added."""
    for start in WORST:
        time, case = climb(start, 10)
        print(f"101: a climb reached {time:.1f} ms at {case}", flush=True)


def worst101():
    views = [*islice(hard_views(), 3000), *(case.view() for case in WORST)]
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


SECTIONS = [steps101, views101, worst101, climb101, moves101]
