"""Compact rows: how their fields are declared, and how one is written."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final, final

from okey_rules._support._sizes import COPIES, MOST_PLAYERS
from okey_rules.tiles import Tile
from okey_rules.tiles._bag import EMPTY, Bag, id_of, id_of_bit

if TYPE_CHECKING:
    from mypy_extensions import i64

NONE: Final = 255
"""No tile, or no seat."""
TILES: Final = len(Tile)
_LOWEST: Final = -(2**15)
_HIGHEST: Final = 2**15 - 1


@final
class Field:
    """``count`` entries of a row. Each is a byte among ``values``, or with none a wide number.

    A wide number is two bytes, the low one first.
    """

    def __init__(self, start: i64, count: i64, values: range | None, may_be_none: bool) -> None:
        self.start = start
        self.count = count
        self.values = values
        self.may_be_none = may_be_none
        self.is_wide = values is None
        self.end = start + (2 * count if self.is_wide else count)
        self.blank = bytes([NONE if may_be_none else 0]) * (self.end - start)


@final
class Layout:
    """The fields of a row, in the order in which they are declared, after any ``earlier`` ones."""

    def __init__(self, earlier: Layout | None = None) -> None:
        self.fields: list[Field] = [] if earlier is None else earlier.fields.copy()

    def size(self) -> int:
        return self.fields[-1].end if self.fields else 0

    def add(self, count: int, values: range | None, may_be_none: bool = False) -> Field:
        self.fields.append(Field(self.size(), count, values, may_be_none))
        return self.fields[-1]

    def counts(self, places: int) -> Field:
        """For each of some places, the copies of each tile."""
        return self.add(places * TILES, range(COPIES + 1))

    def tiles(self, count: int) -> Field:
        return self.add(count, range(TILES), True)

    def seats(self, count: int) -> Field:
        return self.add(count, range(MOST_PLAYERS), True)

    def numbers(self, count: int) -> Field:
        return self.add(count, None)


@final
class Row:
    """The row that lies in ``cells`` from ``start`` on.

    A number too large for its two bytes is clamped there, and kept whole in ``exact``.
    """

    def __init__(self, cells: bytearray, start: i64, exact: dict[int, int]) -> None:
        self.cells = cells
        self.start = start
        self.exact = exact
        self._viewer: i64 = 0
        self.players: i64 = 0

    def seen_by(self, viewer: i64, players: i64) -> None:
        """A row counts the seats from the viewer to the right."""
        self._viewer, self.players = viewer, players

    def seat_at(self, place: i64) -> i64:
        seat = self._viewer + place
        return seat if seat < self.players else seat - self.players

    def byte(self, field: Field, entry: i64, value: int) -> None:
        self.cells[self.start + field.start + entry] = value

    def tile(self, field: Field, entry: i64, tile: Tile | None) -> None:
        self.byte(field, entry, NONE if tile is None else id_of(tile))

    def seat(self, field: Field, entry: i64, seat: int | None) -> None:
        place: i64 = NONE if seat is None else seat - self._viewer
        self.byte(field, entry, place if place >= 0 else place + self.players)

    def number(self, field: Field, entry: i64, value: int) -> None:
        at = self.start + field.start + 2 * entry
        if not _LOWEST <= value <= _HIGHEST:
            self.exact[at], value = value, _LOWEST if value < 0 else _HIGHEST
        narrow: i64 = value
        self.cells[at] = narrow & 0xFF
        self.cells[at + 1] = narrow >> 8 & 0xFF

    def count(self, field: Field, place: i64, bag: Bag) -> None:
        recount(self.cells, self.start + field.start + place * TILES, EMPTY, bag)

    def clear(self, field: Field) -> None:
        self.cells[self.start + field.start : self.start + field.end] = field.blank

    def value(self, field: Field, entry: i64) -> int:
        if not field.is_wide:
            return self.cells[self.start + field.start + entry]
        at = self.start + field.start + 2 * entry
        wide: i64 = self.cells[at] | self.cells[at + 1] << 8
        signed: int = wide - 2**16 if wide > _HIGHEST else wide
        return self.exact.get(at, signed) if self.exact else signed


def recount(cells: bytearray, start: i64, old: Bag, new: Bag) -> None:
    """Turn the counts of one bag, which lie from ``start`` on, into those of another."""
    changed = (new.once ^ old.once) | (new.twice ^ old.twice)
    while changed:
        bit = changed & -changed
        changed ^= bit
        cells[start + id_of_bit(bit)] = 2 if new.twice & bit else 1 if new.once & bit else 0
