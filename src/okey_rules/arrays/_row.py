"""Compact rows: how their fields are declared, and how one is written.

How the fields of a row become planes, each of a number for every tile.

A game lists its planes as these classes. Their ``write`` makes those of one row, and
`_expanding.py` reads the same list to make those of many rows in NumPy.

The fields that the rows of both games begin with. ``docs/training.md`` explains them.

There are always entries for four seats, so that one network fits any number of players.
"""

from __future__ import annotations

import struct
from typing import TYPE_CHECKING, Final, final

from okey_rules._support._sizes import BOX_SIZE, COPIES, MOST_PLAYERS
from okey_rules.engine._actions import Phase
from okey_rules.engine._game import View
from okey_rules.engine._moment import Moment
from okey_rules.tiles import Tile
from okey_rules.tiles._bag import EMPTY, Bag, Indicator, bag_of, id_of, id_of_bit, read_indicator
from okey_rules.tiles._hand import bag_in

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


COMMON: Final = Layout()
HAND: Final = COMMON.counts(1)
PILES: Final = COMMON.counts(MOST_PLAYERS)
KNOWN: Final = COMMON.counts(MOST_PLAYERS)
INDICATOR: Final = COMMON.tiles(1)
WILD: Final = COMMON.tiles(1)
TOPS: Final = COMMON.tiles(MOST_PLAYERS)
MOVER: Final = COMMON.seats(1)
DEALER: Final = COMMON.seats(1)
SHOWN_BY: Final = COMMON.seats(1)
PHASE: Final = COMMON.add(1, range(len(Phase)))
STOCK: Final = COMMON.add(1, range(BOX_SIZE))
PLAYERS: Final = COMMON.add(1, range(2, MOST_PLAYERS + 1))
RECALL: Final = COMMON.add(1, range(2))
SCORES: Final = COMMON.numbers(MOST_PLAYERS)
TURN: Final = COMMON.numbers(1)
ROUND: Final = COMMON.numbers(1)

_PHASES: Final = {phase: place for place, phase in enumerate(Phase)}


def common_planes(
    scores: Planes, showing: Planes, turn: Planes, rounds: int | None
) -> list[Planes]:
    """The first planes of both games, given those in which they differ."""
    return [
        *[Counts(HAND), Marks(INDICATOR), Marks(WILD), Marks(TOPS), Counts(PILES), Counts(KNOWN)],
        *[scores, Flags(MOVER, range(MOST_PLAYERS)), Flags(DEALER, range(MOST_PLAYERS)), showing],
        *[Flags(PHASE, range(len(Phase))), Levels(STOCK, BOX_SIZE), turn],
        Levels(ROUND, float(rounds or "inf")),
    ]


def write_moment(row: Row, moment: Moment, shown_by: int | None) -> None:
    """The mover's row with recall, but for its counts."""
    this = moment.round
    row.seen_by(moment.seat, this.players)
    _write_tiles(row, this.indicator, moment.piles, moment.stock_size(), True)
    _write_turn(row, moment.phase, moment.seat, this.dealer, shown_by)
    _write_numbers(row, moment.scores, moment.turn, this.number)


def row_of_view(view: View, shown_by: int | None, size: int) -> Row:
    """A row of ``size`` bytes, with the common fields written."""
    row, scores, hand = Row(bytearray(size), 0, {}), view.scores, view.hand
    piles, known = view.discards, view.known
    row.seen_by(view.seat or 0, len(scores))
    row.count(HAND, 0, bag_in(hand))
    if piles is None or known is None:
        piles = tuple([() if top is None else (top,) for top in view.discard_tops])
    else:
        for place in range(row.players):
            row.count(PILES, place, bag_of(list(piles[row.seat_at(place)])))
            row.count(KNOWN, place, bag_in(known[row.seat_at(place)]))
    indicator = read_indicator(view.indicator)
    _write_tiles(row, indicator, list(piles), view.stock_size, view.events is not None)
    _write_turn(row, view.phase, view.current_player, view.dealer, shown_by)
    _write_numbers(row, scores, view.turn, view.round_number)
    return row


def _write_tiles(
    row: Row, indicator: Indicator, piles: list[tuple[Tile, ...]], stock: int, has_recall: bool
) -> None:
    row.tile(INDICATOR, 0, indicator.tile)
    row.tile(WILD, 0, indicator.wild)
    place: i64
    for place in range(MOST_PLAYERS):
        pile = piles[row.seat_at(place)] if place < row.players else None
        row.tile(TOPS, place, pile[-1] if pile else None)
    row.byte(STOCK, 0, stock)
    row.byte(RECALL, 0, has_recall)


def _write_turn(
    row: Row, phase: Phase, mover: int | None, dealer: int, shown_by: int | None
) -> None:
    row.seat(MOVER, 0, mover)
    row.seat(DEALER, 0, dealer)
    row.seat(SHOWN_BY, 0, shown_by)
    row.byte(PHASE, 0, _PHASES[phase])
    row.byte(PLAYERS, 0, row.players)


def _write_numbers(row: Row, scores: tuple[int, ...], turn: int, round_number: int) -> None:
    for place in range(row.players):
        row.number(SCORES, place, scores[row.seat_at(place)])
    row.number(TURN, 0, turn)
    row.number(ROUND, 0, round_number)
