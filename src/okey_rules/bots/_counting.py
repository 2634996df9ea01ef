"""How the expert plays under ``"leftovers"``, where the tiles that it is left with count."""

from __future__ import annotations

from math import inf

from okey_rules import (
    Action,
    Discard,
    DrawStock,
    Hand,
    Pass,
    Phase,
    PlayerView,
    TakeDiscard,
    Tile,
    arrange,
    rank_discards,
)

_A_STEP, _AN_OUT = 2.5, 0.1
"""For each turn to come, what a tile of distance costs and an out saves, as a count."""
_MOST_TURNS = 8
_A_DRAW = 6.0
"""A tile is taken only if it saves more than this, which a draw might."""


def _costs(view: PlayerView, hand: Hand, seen: Hand) -> dict[Tile, float]:
    turns, costs = min(view.stock_size / view.rules.players, _MOST_TURNS), {}
    for option in rank_discards(hand, view.indicator, rules=view.rules, seen=seen):
        layout = arrange(hand - option.tile, view.indicator, rules=view.rules, goal="leftover")
        count = sum(tile.number or view.wild.number or 0 for tile in layout.leftover)
        future = turns * (_A_STEP * option.distance - _AN_OUT * option.outs)
        costs[option.tile] = count + future if option.distance else -inf
    return costs


def move_for_a_low_count(view: PlayerView, hand: Hand, seen: Hand) -> Action:
    if view.phase is Phase.DISCARD:
        costs = _costs(view, hand, seen)
        return Discard(min(costs, key=costs.__getitem__))
    if view.offered:
        costs = _costs(view, hand + view.offered, seen - view.offered)
        if min(costs.values()) < costs[view.offered] - (_A_DRAW if view.stock_size else 0):
            return TakeDiscard()
    return DrawStock() if view.stock_size else Pass()
