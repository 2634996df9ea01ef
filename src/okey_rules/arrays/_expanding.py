"""Compact rows as planes, a whole batch at once. `_rows.py` makes the same planes from one view."""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import NDArray

from okey_rules import Phase, Rules
from okey_rules._support._sizes import BOX_SIZE, COPIES, MOST_PLAYERS
from okey_rules.arrays import _compact as byte
from okey_rules.arrays import _rows as plane
from okey_rules.arrays._compact import NONE, TILES
from okey_rules.rules import form_of, last_round

Rows = NDArray[np.uint8]
Planes = NDArray[np.float32]
Numbers = NDArray[np.float64]

PLACES = np.arange(MOST_PLAYERS)
_HALF = np.float32(1 / COPIES)
_MARKED = np.eye(NONE + 1, TILES, dtype=np.float32)
"""The plane of each tile's id, and an empty one for `NONE`."""


def wide_numbers(rows: Rows, start: int = byte.NUMBERS, end: int = byte.SIZE) -> Numbers:
    """By default the scores, the turn and the round."""
    return np.ascontiguousarray(rows[:, start:end]).view("<i2").astype(np.float64)


def allowed_bytes() -> list[range | list[int]]:
    """For each byte of a row, the values that it can have."""
    tile, seat = [*range(TILES), NONE], [*range(MOST_PLAYERS), NONE]
    return [
        *[range(COPIES + 1)] * byte.IDS,
        *[tile] * (byte.HOLDERS - byte.IDS),
        *[seat] * (byte.PHASE - byte.HOLDERS),
        *(range(len(Phase)), range(BOX_SIZE), range(2, MOST_PLAYERS + 1), range(2)),
        *[range(256)] * (byte.SIZE - byte.NUMBERS),
    ]


def copies(rows: Rows) -> Rows:
    """How many of each tile a row has, in the hands and the piles and as the indicator."""
    counts = rows[:, : byte.IDS].reshape(len(rows), 1 + 2 * MOST_PLAYERS, TILES)
    shown = _MARKED.astype(np.uint8).take(rows[:, byte.IDS : byte.HOLDERS], axis=0)
    piles = np.maximum(counts[:, 1:5], shown[:, 2:]).sum(1, np.uint8)
    hands = np.maximum(counts[:, 0], counts[:, 5]) + counts[:, 6:].sum(1, np.uint8)
    total: Rows = hands + piles + shown[:, 0]
    return total


def mark(planes: Planes, first: int, ids: Rows) -> None:
    """In a plane for each column of ``ids``, put 1 at that tile, and 0 at the others."""
    planes[:, first : first + ids.shape[1]] = _MARKED.take(ids, axis=0)


def expand_common(rows: Rows, planes: Planes) -> Numbers:
    """Fill the planes of tiles. The level of each other plane is returned, for a game to add to."""
    flat = planes.reshape(len(planes), planes.shape[1] * TILES)
    np.multiply(rows[:, :TILES], _HALF, out=flat[:, :TILES])
    counted = flat[:, plane.PILES * TILES : plane.SCORES * TILES]
    np.multiply(rows[:, TILES : byte.IDS], _HALF, out=counted)
    mark(planes, plane.INDICATOR, rows[:, byte.IDS : byte.HOLDERS])
    levels = np.zeros(planes.shape[:2])
    for at, first in enumerate((plane.TO_MOVE, plane.DEALER, plane.SHOWN_BY), byte.HOLDERS):
        levels[:, first : first + MOST_PLAYERS] = rows[:, at, None] == PLACES
    levels[:, plane.PHASE : plane.STOCK] = rows[:, byte.PHASE, None] == np.arange(len(Phase))
    levels[:, plane.STOCK] = rows[:, byte.STOCK] / BOX_SIZE
    return levels


def set_scores(levels: Numbers, rows: Rows, scores: Numbers) -> None:
    is_seated = rows[:, byte.PLAYERS, None] > PLACES
    levels[:, plane.SCORES : plane.TO_MOVE] = scores.clip(0, 1) * is_seated


def fill(planes: Planes, levels: Numbers, first: int, end: int) -> None:
    planes[:, first:end] = levels[:, first:end, None].astype(np.float32)


def expand(rows: Rows, numbers: Numbers, rules: Rules, planes: Planes) -> None:
    """``numbers`` are the rows' `wide_numbers`, or those numbers before they were clamped."""
    levels = expand_common(rows, planes)
    scores: Any = numbers[:, :MOST_PLAYERS]
    if form_of(rules).lowest_wins:
        set_scores(levels, rows, 0.5 + scores / plane.PENALTY_SCALE)
    else:
        set_scores(levels, rows, scores / rules.starting_score)
    levels[:, plane.TURN] = numbers[:, -2] / rules.turn_limit
    if rounds := last_round(rules):
        levels[:, plane.ROUND] = numbers[:, -1] / rounds
    fill(planes, levels, plane.SCORES, plane.PLANES)
