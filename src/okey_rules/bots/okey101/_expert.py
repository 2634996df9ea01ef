"""The strong bot of Okey 101. Its constants were tuned against greedy bots, on the seed "tune"."""

from __future__ import annotations

from collections import Counter
from itertools import combinations
from math import tanh
from random import Random

from okey_rules import Color, Discard, DrawStock, GroupKind, Hand, Pattern, TakeDiscard, Tile
from okey_rules._support._sizes import TOP_NUMBER
from okey_rules.bots._turn import roll
from okey_rules.bots.okey101._simple import loosest_tiles, take_or_play
from okey_rules.okey101 import Action, Lay, LayOff, PlayerView, best_opening, best_plays
from okey_rules.solver._holding import Holding
from okey_rules.solver._layouts import arrangement_of
from okey_rules.solver._packing import MOST_POINTS
from okey_rules.solver.laying._openings import can_lay_pairs
from okey_rules.tiles._bag import bag_of, rest_of_box
from okey_rules.tiles._indicator import Indicator, read_indicator

_FUTURES, _CANDIDATES, _MOST_DRAWS = 60, 12, 6
_WITH_MELDS, _WITH_PAIRS, _A_TILE_IN_A_MELD = 150.0, 35.0, 3.0
"""What each is worth in a future, in points saved."""
_NEAR_THE_MARK = 12.0
"""A future counts in part within about so many points of the mark, which steadies few samples."""
_FEEDING, _AN_OUT, _A_NUMBER, _A_PLACE = 0.04, 0.6, 0.5, 0.01
"""The weights of a discard's use to the next player, its outs, its number and its rank."""
_ABOUT_TO_FINISH = 4
"""A player who opened with melds and holds no more tiles than this may end the round at once."""

_Live = Counter[Tile | None]
"""The unseen copies of each face."""


def _partners(face: Tile) -> list[tuple[Tile, Tile]]:
    color, number = face.color or Color.RED, face.number or 0
    others = [Tile.of(other, number) for other in Color if other is not color]
    steps = [(number - 2, number - 1), (number - 1, number + 1), (number + 1, number + 2)]
    runs = [(a, b) for a, b in steps if a >= 1 and b <= TOP_NUMBER]
    return [*combinations(others, 2), *((Tile.of(color, a), Tile.of(color, b)) for a, b in runs)]


_PARTNERS = {face: _partners(face) for face in Tile if face.number}
"""For each face, the two others of every meld of three."""


def expert_bot(view: PlayerView, rng: Random) -> Action:
    """Plays as the greedy bot does, but takes less, opens late, and weighs each discard.

    Before it has opened, it deals itself many futures from the unseen tiles, and keeps what
    reaches a mark in most. Then it sheds high tiles that are unlikely to find a meld. It holds
    back tiles that the next player could open with.
    """
    action = take_or_play(view)
    if isinstance(action, TakeDiscard) and _is_needless(view, action):
        return DrawStock()
    if action and not _can_wait(view, action):
        return action
    tiles = loosest_tiles(view)
    if len(tiles) == 1:
        return Discard(tiles[0])
    indicator, seat, players = read_indicator(view.indicator), view.seat or 0, view.rules.players
    unseen = rest_of_box([view.indicator, *view.hand, *view.seen])
    live = Counter(map(indicator.face_of, unseen))
    if view.opened[seat]:
        costs = _costs_once_opened(view, tiles, indicator, live)
    else:
        costs = _costs_of_opening(view, tiles[:_CANDIDATES], indicator, unseen, rng)
    if view.stock_size and not view.opened[(seat + 1) % players]:
        for tile in costs:
            costs[tile] += _FEEDING * _use_to_others(indicator.face_of(tile) or tile, live)
    return Discard(min(costs, key=costs.__getitem__))


def _can_wait(view: PlayerView, action: Action) -> bool:
    """Whether to keep an opening in hand, where nobody can lay off on it, for another turn."""
    seat = view.seat or 0
    if not isinstance(action, Lay) or action.group.kind is GroupKind.PAIR:
        return False
    if view.opened[seat] or view.plays or view.owed or view.stock_size < view.rules.players:
        return False
    for other, (held, opened) in enumerate(zip(view.hand_sizes, view.opened, strict=True)):
        if other != seat and opened is Pattern.MELDS and held <= _ABOUT_TO_FINISH:
            return False
    return not _can_finish(view)


def _is_needless(view: PlayerView, take: TakeDiscard) -> bool:
    """A take forces the opening, and spares the stock, which gives the others another turn."""
    seat = view.seat or 0
    if view.opened[seat] or best_opening(view.hand, view.indicator).points < view.to_open[0]:
        return False
    return not _can_finish(view.sample_state(0).apply(take).view(seat))


def _can_finish(view: PlayerView) -> bool:
    played = sum(
        len(play.group.tiles) if isinstance(play, Lay) else isinstance(play, LayOff)
        for play in best_plays(view)
    )
    return len(view.hand) - played == 1


def _use_to_others(face: Tile, live: _Live) -> float:
    """The unseen ways to make a meld with it, by what that would be worth."""
    return (face.number or 0) * sum(live[one] * live[other] for one, other in _PARTNERS[face])


def _outs(face: Tile, held: set[Tile | None], live: _Live) -> int:
    wanted = {b for pair in _PARTNERS[face] for a, b in (pair, pair[::-1]) if a in held}
    return sum(live[face] for face in wanted)


def _costs_once_opened(
    view: PlayerView, tiles: list[Tile], indicator: Indicator, live: _Live
) -> dict[Tile, float]:
    held, turns = set(map(indicator.face_of, view.hand)), view.stock_size // view.rules.players
    faces = {tile: indicator.face_of(tile) or tile for tile in tiles}
    return {
        tile: _AN_OUT * turns * _outs(face, held, live) - _A_NUMBER * (face.number or 0)
        for tile, face in faces.items()
    }


def _prospect(hand: Holding, to_open: tuple[int, int]) -> tuple[float, bool, Hand]:
    """The points that a hand saves, whether it opens with pairs, and its tiles in no meld."""
    best, has_pairs = arrangement_of(hand, MOST_POINTS), can_lay_pairs(hand, to_open[1], None)
    chance = (1 + tanh((best.points + 0.5 - to_open[0]) / _NEAR_THE_MARK)) / 2
    opening = chance * _WITH_MELDS + (1 - chance) * has_pairs * _WITH_PAIRS
    in_melds = sum(len(group.tiles) for group in best.groups)
    return opening + _A_TILE_IN_A_MELD * in_melds, has_pairs, best.leftover


def _costs_of_opening(
    view: PlayerView, tiles: list[Tile], indicator: Indicator, unseen: list[Tile], rng: Random
) -> dict[Tile, float]:
    """For each tile, what the futures lose on average without it."""
    held, turns = list(view.hand), view.stock_size / view.rules.players
    costs = {tile: _A_PLACE * place for place, tile in enumerate(tiles)}
    for _ in range(_FUTURES if turns else 0):
        rest = unseen.copy()
        count = min(max(1, int(turns + roll(rng))), _MOST_DRAWS, len(rest))
        drawn = [rest.pop(int(roll(rng) * len(rest))) for _ in range(count)]
        future = Holding(bag_of(held + drawn), indicator, False)
        saved, has_pairs, spare = _prospect(future, view.to_open)
        for tile in tiles:
            if tile not in spare or (has_pairs and future.bag.count(tile) > 1):
                without = future.with_bag(future.bag.minus(tile))
                costs[tile] += (saved - _prospect(without, view.to_open)[0]) / _FUTURES
    return costs
