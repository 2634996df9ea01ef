"""Many compact rows at once, in NumPy: checking them, and making their planes.

What the arrays ask of each game.
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping
from functools import cache
from itertools import accumulate
from typing import TYPE_CHECKING, ClassVar, Generic, TypeVar

import numpy as np
from numpy.typing import NDArray

from okey_rules import HandError
from okey_rules._support._sizes import COPIES, MOST_PLAYERS
from okey_rules.arrays._row import (
    HAND,
    KNOWN,
    NONE,
    PILES,
    TILES,
    TOPS,
    Counts,
    Field,
    Flags,
    Layout,
    Levels,
    Marks,
    Planes,
    Row,
    planes_of,
)
from okey_rules.arrays._stepping import Table
from okey_rules.tiles import Tile

if TYPE_CHECKING:
    from okey_rules.variants import AnyAction


Rows = NDArray[np.uint8]
Floats = NDArray[np.float32]
_HALF = np.float32(1 / COPIES)
_MARKED = np.eye(NONE + 1, TILES, dtype=np.float32)
"""The plane of each tile's id, and an empty one for `NONE`."""


def bytes_in(rows: Rows, field: Field) -> Rows:
    return rows[:, field.start : field.end]


def values_in(rows: Rows, field: Field, exact: Mapping[int, int] = {}) -> NDArray[np.float64]:
    """``exact`` has the numbers that were clamped, by their place among all the bytes."""
    found = bytes_in(rows, field)
    values = (np.ascontiguousarray(found).view("<i2") if field.is_wide else found).astype(
        np.float64
    )
    for at, value in exact.items():
        row, start = divmod(at, rows.shape[1])
        if field.start <= start < field.end:
            values[row, (start - field.start) // 2] = value
    return values


def expand_into(out: Floats, rows: Rows, listed: list[Planes], exact: Mapping[int, int]) -> None:
    ends = list(accumulate(planes.count for planes in listed))
    places = [(it, slice(end - it.count, end)) for it, end in zip(listed, ends, strict=True)]
    # The planes that have one level all over are filled in one go, before the others.
    levels, first = np.zeros(out.shape[:2], np.float32), ends[-1]
    for planes, place in places:
        if isinstance(planes, Levels):
            values = values_in(rows, planes.field, exact)[:, : planes.used] / planes.scale
            levels[:, place][:, : planes.used] = values + planes.offset
        elif isinstance(planes, Flags):
            flags = bytes_in(rows, planes.field)[:, :, None] == planes.first + np.arange(
                planes.each
            )
            levels[:, place] = flags.reshape(len(rows), planes.count)
        else:
            continue
        first = min(first, place.start)
    out[:, first:] = levels.clip(0, 1, out=levels)[:, first:, None]
    flat = out.reshape(len(out), ends[-1] * TILES)
    for planes, place in places:
        if isinstance(planes, Counts):
            counted = flat[:, place.start * TILES : place.stop * TILES]
            np.multiply(bytes_in(rows, planes.field), _HALF, out=counted)
        elif isinstance(planes, Marks):
            out[:, place] = _MARKED.take(bytes_in(rows, planes.field), axis=0)


@cache
def _limits(layout: Layout) -> tuple[Rows, ...]:
    """For each byte: its lowest value, its highest ordinary one, and whether it may be `NONE`."""
    limits = [
        (values[0], values[-1], it.may_be_none)
        for it in layout.fields
        for values in [it.values or range(256)] * (it.end - it.start)
    ]
    return tuple(np.array(column, np.uint8) for column in zip(*limits, strict=True))


def checked_bytes(rows: NDArray[np.integer], layout: Layout) -> Rows:
    lowest, highest, may_be_none = _limits(layout)
    is_bad = (rows < lowest) | ((rows > highest) & ((rows != NONE) | (may_be_none == 0)))
    if is_bad.any():
        row, at = np.argwhere(is_bad)[0]
        raise HandError("bad_row", f"row {row}: byte {at} cannot be {rows[row, at]}")
    return rows.astype(np.uint8, copy=False)


def check_range(rows: Rows, field: Field, name: str, lowest: int, highest: int | None) -> None:
    values = values_in(rows, field)[:, 0]
    if (is_bad := (values < lowest) | (values > (highest or np.inf))).any():
        cause = f"under these rules, the {name} cannot be {int(values[is_bad.argmax()])}"
        raise HandError("bad_row", f"row {is_bad.argmax()}: {cause}")


def check_copies(rows: Rows, others: Iterable[Field]) -> None:
    """Count the tiles in the hands and the piles, and those that ``others`` name."""
    shape = len(rows), MOST_PLAYERS, TILES
    known, tops = bytes_in(rows, KNOWN).reshape(shape), _MARKED.take(bytes_in(rows, TOPS), axis=0)
    copies = np.maximum(bytes_in(rows, PILES).reshape(shape), tops).sum(1) + known[:, 1:].sum(1)
    copies += np.maximum(bytes_in(rows, HAND), known[:, 0])
    for ids in (bytes_in(rows, field) for field in others):
        np.add.at(copies, (np.nonzero(ids != NONE)[0], ids[ids != NONE]), 1)
    if (copies > COPIES).any():
        row, tile = np.argwhere(copies > COPIES)[0]
        raise HandError("bad_row", f"row {row}: a third copy of {Tile.from_id(tile)}")


ViewT = TypeVar("ViewT")


class Encoder(ABC, Generic[ViewT]):
    """The encoding under one set of house rules. Ids are those of one value of ``plays``."""

    layout: ClassVar[Layout]
    tiles_apart: ClassVar[tuple[Field, ...]]
    """The fields that name tiles which are in no hand and no pile."""
    table: type[Table]
    ids: int
    """How many there are."""

    def __init__(self, planes: list[Planes], last_turn: int | None, last_round: int | None) -> None:
        self.planes, self.last_turn, self.last_round = planes, last_turn, last_round
        self.shape = sum(it.count for it in planes), TILES

    @abstractmethod
    def row_of(self, view: ViewT) -> Row: ...

    @abstractmethod
    def legal_ids(self, view: ViewT) -> list[int]:
        """Ascending."""

    @abstractmethod
    def id_of(self, action: AnyAction, view: ViewT) -> int: ...

    @abstractmethod
    def action_with(self, number: int, view: ViewT) -> AnyAction:
        """If the id stands for several actions, the first."""

    def planned(self, view: ViewT) -> AnyAction | None:
        """The next of several actions that one id stood for, if they are under way."""
        return None

    def observation(self, view: ViewT) -> Floats:
        return np.ndarray(
            self.shape, "<f4", planes_of(self.row_of(view), self.planes, self.shape[0])
        )

    def expand(self, out: Floats, rows: Rows, exact: Mapping[int, int]) -> None:
        expand_into(out, rows, self.planes, exact)
