"""Compact rows of Okey 101 as planes. `_rows101.py` makes the same planes from one view."""

from __future__ import annotations

import numpy as np

from okey_rules._support._sizes import BOX_SIZE, COPIES, LARGEST_HAND, MOST_PLAYERS, TOP_NUMBER
from okey_rules.arrays import _compact101 as byte
from okey_rules.arrays import _expanding as common
from okey_rules.arrays import _rows101 as plane
from okey_rules.arrays._compact import IDS, NONE, TILES
from okey_rules.arrays._compact101 import MOST_GROUPS, MOST_LAID
from okey_rules.arrays._expanding import PLACES, Numbers, Planes, Rows
from okey_rules.arrays._rows import ROUND, SCORES, TURN
from okey_rules.okey101 import Rules


def allowed_bytes() -> list[range | list[int]]:
    tile, group = [*range(TILES), NONE], [*range(MOST_GROUPS), NONE]
    return [
        *common.allowed_bytes(),
        *[range(256)] * (byte.OPENED - byte.NUMBERS),
        *[range(3)] * MOST_PLAYERS,
        *[range(LARGEST_HAND + 1)] * MOST_PLAYERS,
        *(tile, tile, range(2)),
        *[[*range(MOST_PLAYERS), NONE]] * MOST_GROUPS,
        *[range(TOP_NUMBER)] * MOST_GROUPS,
        *[group] * MOST_LAID,
        *[tile] * (2 * MOST_LAID),
    ]


def copies(rows: Rows) -> Rows:
    total, laid = common.copies(rows), rows[:, byte.LAID + MOST_LAID : byte.LAID + 2 * MOST_LAID]
    np.add.at(total, (np.nonzero(laid != NONE)[0], laid[laid != NONE]), 1)
    return total


def expand(rows: Rows, numbers: Numbers, rules: Rules, planes: Planes) -> None:
    levels, own = common.expand_common(rows, planes), common.wide_numbers(rows, *_NUMBERS)
    scores = 0.5 + numbers[:, :MOST_PLAYERS] / (2 * plane.SCALE * rules.rounds)
    common.set_scores(levels, rows, scores)
    opened, sizes = rows[:, byte.OPENED : byte.HAND_SIZES], rows[:, byte.HAND_SIZES : byte.TAKEN]
    levels[:, plane.WITH_MELDS + PLACES] = opened == 1
    levels[:, plane.WITH_PAIRS + PLACES] = opened == 2
    levels[:, plane.FINES + PLACES] = own[:, :MOST_PLAYERS] / plane.SCALE
    levels[:, plane.HAND_SIZES + PLACES] = sizes / LARGEST_HAND
    levels[:, TURN] = numbers[:, -2] / BOX_SIZE
    levels[:, ROUND] = numbers[:, -1] / rules.rounds
    levels[:, plane.OPENING] = rows[:, byte.TAKEN + 2]
    levels[:, [plane.POINTS_NEEDED, plane.POINTS_LAID]] = own[:, -4::2] / plane.SCALE
    levels[:, [plane.PAIRS_NEEDED, plane.PAIRS_LAID]] = 2 * own[:, -3::2] / LARGEST_HAND
    common.fill(planes, levels.clip(0, 1), SCORES, plane.PLANES)

    common.mark(planes, plane.TAKEN, rows[:, byte.TAKEN : byte.TAKEN + 2])
    owners = rows[:, None, byte.OWNERS : byte.LAID_OFF]
    planes[:, plane.OWNERS : plane.LAID_OFF, :MOST_GROUPS] = owners == PLACES[:, None]
    planes[:, plane.LAID_OFF, :MOST_GROUPS] = rows[:, byte.LAID_OFF : byte.LAID] / TOP_NUMBER
    _add_groups(rows, planes)


_NUMBERS = byte.NUMBERS, byte.OPENED


def _add_groups(rows: Rows, planes: Planes) -> None:
    laid = rows[:, byte.LAID :].reshape(len(rows), 3, MOST_LAID)
    row, at = np.nonzero((laid[:, 0] != NONE) & (laid[:, 2] != NONE))
    group, tile, face = laid[row, :, at].T.astype(np.intp)
    is_wild = tile == rows[row, IDS + 1]
    planes[row, plane.GROUPS + group, face] = 1
    # Wilds come last, as in a pair, where one shares its face with the other tile.
    row, group, face = row[is_wild], group[is_wild], face[is_wild]
    planes[row, plane.GROUPS + group, face] = 0.5
    np.add.at(planes, (row, plane.GROUPS + group, TILES - 1), 1 / COPIES)
