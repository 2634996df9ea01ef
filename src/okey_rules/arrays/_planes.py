"""How the fields of a row become planes, each of a number for every tile.

A game lists its planes as these classes. Their ``write`` makes those of one row, and
`_expanding.py` reads the same list to make those of many rows in NumPy.
"""

from __future__ import annotations

import struct
from typing import TYPE_CHECKING, Final, final

from okey_rules._support._sizes import COPIES
from okey_rules.arrays._row import NONE, TILES, Field, Row

if TYPE_CHECKING:
    from mypy_extensions import i64

_FLOAT: Final = 4
_PLANE: Final = TILES * _FLOAT
_PACK: Final = struct.Struct("<f").pack
_ONE: Final = _PACK(1.0)
_ALL_ONES: Final = _ONE * TILES
# The first two bytes of the float for 0, 1 or 2 copies are zeros. These give the other two.
_THIRD: Final = bytes([_PACK(copies / COPIES)[2] for copies in range(256)])
_FOURTH: Final = bytes([_PACK(copies / COPIES)[3] for copies in range(256)])


class Planes:
    """``count`` planes that are made from a field. A game fills those of this very class itself."""

    def __init__(self, field: Field, count: i64) -> None:
        self.field = field
        self.count = count

    def write(self, row: Row, out: bytearray, at: i64) -> None:
        """``out`` is zeros, and these planes start at its byte ``at``."""


@final
class Counts(Planes):
    """A plane for each place, with a half for each copy of a tile."""

    def __init__(self, field: Field) -> None:
        super().__init__(field, field.count // TILES)

    def write(self, row: Row, out: bytearray, at: i64) -> None:
        counts, end = row.cells[self.field.start : self.field.end], at + self.count * _PLANE
        out[at + 2 : end : _FLOAT] = counts.translate(_THIRD)
        out[at + 3 : end : _FLOAT] = counts.translate(_FOURTH)


@final
class Marks(Planes):
    """A plane for each entry, with 1 at that tile."""

    def __init__(self, field: Field) -> None:
        super().__init__(field, field.count)

    def write(self, row: Row, out: bytearray, at: i64) -> None:
        for entry in range(self.count):
            if (tile := row.value(self.field, entry)) != NONE:
                start = at + entry * _PLANE + tile * _FLOAT
                out[start + 2], out[start + 3] = _ONE[2], _ONE[3]


@final
class Flags(Planes):
    """For each entry, a plane for each of some values. It is all ones if the entry has that."""

    def __init__(self, field: Field, values: range) -> None:
        self.first: i64 = values.start
        self.each: i64 = len(values)
        super().__init__(field, field.count * self.each)

    def write(self, row: Row, out: bytearray, at: i64) -> None:
        for entry in range(self.field.count):
            place: i64 = row.value(self.field, entry) - self.first
            if 0 <= place < self.each:
                start = at + (entry * self.each + place) * _PLANE
                out[start : start + _PLANE] = _ALL_ONES


@final
class Levels(Planes):
    """A plane for each entry, all ``offset + entry / scale`` within 0 to 1.

    Only the first ``used`` entries count, if that is given. The other planes are zeros.
    """

    def __init__(self, field: Field, scale: float, offset: float = 0.0, used: int = 0) -> None:
        super().__init__(field, field.count)
        self.scale = scale
        self.offset = offset
        self.used: i64 = used or field.count

    def write(self, row: Row, out: bytearray, at: i64) -> None:
        for entry in range(self.used):
            level = self.offset + float(row.value(self.field, entry)) / self.scale
            if level > 0.0:
                start = at + entry * _PLANE
                out[start : start + _PLANE] = _ALL_ONES if level >= 1.0 else _PACK(level) * TILES


def planes_of(row: Row, listed: list[Planes], count: i64) -> bytearray:
    """The ``count`` planes of a row that lies alone, as little-endian 32-bit floats."""
    out = bytearray(count * _PLANE)
    at: i64 = 0
    for planes in listed:
        planes.write(row, out, at)
        at += planes.count * _PLANE
    return out
