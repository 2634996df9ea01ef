"""Hints that a player would laugh at, judged by the public rules alone.

python -m tests.analysis.absurd [POSITIONS]
"""

import sys
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from itertools import pairwise
from random import Random

import attrs

from okey_rules import (
    Discard,
    Finish,
    GameState,
    Rules,
    TakeDiscard,
    arrange,
    bots,
    distance,
    okey101,
)
from okey_rules._support._house_rules import declarations
from okey_rules.analysis import advise
from okey_rules.bots import okey101 as bots101
from okey_rules.errors import RulesError
from tests.support import after

ENDED = ("round_over", "game_over")


def codes(advice):
    return {reason.code for reason in advice.reasons}


def discard_of(advice):
    return advice.actions[-1].tile if isinstance(advice.actions[-1], Discard | Finish) else None


def has_won(state, seat):
    return state.phase in ENDED and state.results[-1].winner == seat


def own_score(state, seat):
    """What the round that has just ended cost a seat."""
    result = state.results[-1]
    return (result.losses if isinstance(state, GameState) else result.points)[seat]


def of_the_last_move(seat, found, ends):
    losing = [(own_score(ends[it], seat), it) for it in found if not has_won(ends[it], seat)]
    for (score, one), (later, other) in pairwise(losing):
        if score > later or (score == later and one.points != other.points):
            yield "the last move is not ranked by the score"
    if any(reason.outs is not None for it in found for reason in it.reasons):
        yield "outs are cited at the last move"


def of_the_game(state, found, ends):
    seat, has_hope = state.current_player, any(it.game_chance >= 0.02 for it in found)
    for advice, end in ends.items():
        if (
            end.is_over
            and advice.game_chance in (0, 1)
            and advice.game_chance != (seat in end.winners)
        ):
            yield "a settled game goes the other way"
    if ends[found[0]].is_over and not found[0].game_chance and has_hope:
        yield "a game with hope is ended as a loss"


def of_classic(view, best):
    def distances(tile):
        hand, rules = view.hand - tile, view.rules
        return [distance(hand, view.indicator, rules=rules, pattern=it) for it in (None, "melds")]

    lowest = map(min, zip(*map(distances, view.hand), strict=True))
    is_broken = all(a > b for a, b in zip(distances(discard_of(best)), lowest, strict=True))
    if is_broken and not (view.rules.scoring == "leftovers" and "count" in codes(best)):
        yield "the hand is broken up for no reason"


def of_101(state, view, found):
    seat, best = view.seat, found[0]
    played = after(state, *best.actions[:-1]).view(seat)
    tile, hand = discard_of(best), played.hand

    def worth(tiles):
        return arrange(tiles, view.indicator, rules=view.rules, goal="points").points

    is_broken = worth(hand - tile) < max(worth(hand - it) for it in hand if it is not view.wild)
    for_pairs = any(it.pattern == "pairs" for it in best.reasons)
    is_excused = for_pairs or codes(best) & {"safe", "avoids_fine"}
    if is_broken and played.opened[seat] != "pairs" and not is_excused:
        yield "a meld is broken for no reason"
    is_heavy = played.fine_for(tile) >= 101 and not view.rules.feeding_fine
    if is_heavy and any(not played.fine_for(it) for it in hand):
        yield "a fine is paid for nothing"


def absurdities(state):
    view, seat = state.view(state.current_player, recall=True), state.current_player
    found = advise(view)
    ends = {it: after(state, *it.actions) for it in found}
    yield from of_the_game(state, found, ends)
    if any(it.ruled_out == "passes_game" for it in found):
        return
    found = [it for it in found if str(it.actions[0]) != "show"]
    best, ends = found[0], {it: ends[it] for it in found}
    is_last = all(it.phase in ENDED for it in ends.values())
    if is_last and not any((it.ruled_out or "").endswith("_game") for it in found):
        yield from of_the_last_move(seat, found, ends)
    if has_won(ends[best], seat):
        return
    if any(has_won(it, seat) for it in ends.values()) and "passes_win" not in codes(best):
        yield "a finish is passed over in silence"
    if isinstance(best.actions[0], TakeDiscard):
        then = advise(ends[best].view(seat, recall=True))[0]
        is_undone = discard_of(then) is view.offered or str(then.actions[0]) == "draw"
        if is_undone and not has_won(after(ends[best], *then.actions), seat):
            yield "a take is undone"
    if discard_of(best) and not is_last:
        if discard_of(best) is view.wild:
            yield "a wild is thrown away"
        else:
            yield from (
                of_classic(view, best)
                if isinstance(state, GameState)
                else of_101(state, view, found)
            )


def any_rules(rng):
    kind = rng.choice([Rules, okey101.Rules])
    rules = kind()
    for name, declared in declarations(kind).items():
        value = rng.choice(declared.tried or declared.choices)
        value = rng.choice(value) if isinstance(value, range) else value
        try:
            rules = (
                kind.from_data(attrs.asdict(rules) | {name: value}) if rng.random() < 0.6 else rules
            )
        except RulesError:
            continue
    return rules


def in_a_round(seed, rules=None):
    """How many positions a round of assorted bots had, and what was absurd in them."""
    rng, states = Random(seed), []
    rules = rules or any_rules(rng)
    game, home = (GameState, bots) if isinstance(rules, Rules) else (okey101.GameState, bots101)
    kinds = [home.random_bot, home.easy_bot, home.greedy_bot, home.expert_bot]
    players, start = rng.choices(kinds, k=rules.players), game.new(seed, rules=rules)
    bots.play_from(start, players, seed, "round", watch=states.append)
    states = states[:-1][-120:]
    found = [(seed, it.step, fault) for it in states for fault in absurdities(it)]
    return len(states), found


if __name__ == "__main__":
    wanted, positions, faults = int(sys.argv[1]) if sys.argv[1:] else 100_000, 0, []
    with ProcessPoolExecutor() as pool:
        for count, found in pool.map(in_a_round, range(wanted)):
            positions, faults = positions + count, faults + found
            if positions >= wanted:
                pool.shutdown(cancel_futures=True)
                break
    print(
        f"{positions:,} positions:",
        dict(Counter(it[-1] for it in faults)) or "none absurd",
        *faults[:12],
        sep="\n",
    )
    sys.exit(bool(faults))
