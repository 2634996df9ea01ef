"""Observations and rewards, the same for both frameworks. ``docs/bots.md`` lists the planes."""

from __future__ import annotations

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from okey_rules import STANDARD, Phase, PlayerView, Tile
from okey_rules._sizes import BOX_SIZE, COPIES

_SEATS = STANDARD.players
"""Every table has the planes of a full one, so that one network fits them all."""

_HAND, _INDICATOR, _WILD, _TOPS = range(4)
_PILES, _KNOWN, _SCORES, _TO_MOVE, _DEALER, _SHOWN_BY, _PHASE = range(
    _TOPS + _SEATS, _TOPS + 8 * _SEATS, _SEATS
)
_STOCK, _TURN, _ROUND = range(_PHASE + len(Phase), _PHASE + len(Phase) + 3)

SHAPE = (_ROUND + 1, len(Tile))


def planes(view: PlayerView) -> NDArray[np.float32]:
    """A view with recall as numbers from 0 to 1. Seats count from the viewer to the right."""
    out = np.zeros(SHAPE, np.float32)
    rules = view.rules

    def count(plane: int, tiles: Iterable[Tile]) -> None:
        for tile in tiles:
            out[plane, tile.id] += 1 / COPIES

    count(_HAND, view.hand or ())
    out[_INDICATOR, view.indicator.id] = out[_WILD, view.wild.id] = 1
    for place in range(rules.players):
        seat = ((view.seat or 0) + place) % rules.players
        if top := view.discard_tops[seat]:
            out[_TOPS + place, top.id] = 1
        count(_PILES + place, view.discards[seat] if view.discards else ())
        count(_KNOWN + place, view.known[seat] if view.known else ())
        out[_SCORES + place] = max(0, view.scores[seat]) / rules.starting_score
        out[_TO_MOVE + place] = seat == view.current_player
        out[_DEALER + place] = seat == view.dealer
        out[_SHOWN_BY + place] = seat == view.shown_by
    out[_PHASE + list(Phase).index(view.phase)] = 1
    out[_STOCK] = view.stock_size / BOX_SIZE
    out[_TURN] = view.turn / rules.turn_limit
    out[_ROUND] = view.round_number / rules.max_rounds if rules.max_rounds else 0
    return out


def rewards(before: tuple[int, ...], after: tuple[int, ...]) -> list[float]:
    """The points that one action cost some seats, shared among the others: they sum to zero."""
    losses = [old - new for old, new in zip(before, after, strict=True)]
    gain = sum(losses) / losses.count(0)
    return [float(-loss) if loss else gain for loss in losses]
