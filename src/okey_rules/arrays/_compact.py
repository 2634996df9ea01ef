"""Compact rows, written from a moment of a game or from a view. ``docs/training.md`` has the bytes.

A row starts with counts of tiles. For many tables, `_stepping.py` keeps those for NumPy to pick.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Final, final

from okey_rules._support._sizes import MOST_PLAYERS
from okey_rules.engine._moment import Moment
from okey_rules.engine._phase import Phase
from okey_rules.tiles import Tile
from okey_rules.tiles._bag import EMPTY, Bag, bag_of, id_of, id_of_bit
from okey_rules.tiles._hand import bag_in
from okey_rules.tiles._indicator import Indicator, read_indicator

if TYPE_CHECKING:
    from mypy_extensions import i64

NONE: Final = 255
"""No tile, or no seat."""
TILES: Final = len(Tile)

# Where each part of a row starts.
IDS: Final = (1 + 2 * MOST_PLAYERS) * TILES
HOLDERS: Final = IDS + 2 + MOST_PLAYERS
PHASE, STOCK, PLAYERS, RECALL, NUMBERS = range(HOLDERS + 3, HOLDERS + 8)
SIZE: Final = NUMBERS + 2 * (MOST_PLAYERS + 2)

PHASES: Final = {phase: place for place, phase in enumerate(Phase)}
_LOWEST: Final = -(2**15)
_HIGHEST: Final = 2**15 - 1


@final
class Pen:
    """Writes values one after another, from ``at`` on."""

    def __init__(self, cells: bytearray, at: i64) -> None:
        self.cells = cells
        self.at = at

    def byte(self, value: int) -> None:
        self.cells[self.at] = value
        self.at += 1

    def tile(self, tile: Tile | None) -> None:
        self.byte(NONE if tile is None else id_of(tile))

    def number(self, value: int) -> None:
        """Clamped to two bytes, the low one first."""
        narrow: i64 = max(_LOWEST, min(value, _HIGHEST))
        self.byte(narrow & 0xFF)
        self.byte(narrow >> 8 & 0xFF)


@final
class Seats:
    """The seats as a row counts them: from the viewer to the right."""

    def __init__(self, viewer: i64, players: i64) -> None:
        self._viewer = viewer
        self.players = players

    def at(self, place: i64) -> i64:
        seat = self._viewer + place
        return seat if seat < self.players else seat - self.players

    def place_of(self, seat: int | None) -> i64:
        if seat is None:
            return NONE
        place: i64 = seat - self._viewer
        return place if place >= 0 else place + self.players


def write_facts(pen: Pen, moment: Moment, shown_by: int | None) -> None:
    """The bytes after the counts, for the mover's view with recall."""
    this = moment.round
    facts = _Facts(this.indicator, moment.piles, moment.phase, moment.scores)
    facts.mover, facts.dealer, facts.shown_by = moment.seat, this.dealer, shown_by
    facts.stock, facts.turn, facts.round_number = moment.stock_size(), moment.turn, this.number
    facts.write(pen, Seats(moment.seat, this.players))


def common_row(view: Any, shown_by: int | None, size: int) -> bytearray:
    """A row of ``size`` bytes, filled in as far as both games' rows go."""
    seats, row = Seats(view.seat or 0, len(view.scores)), bytearray(size)
    recount(row, 0, EMPTY, EMPTY if view.hand is None else bag_in(view.hand))
    for seat, pile in enumerate(view.discards or ()):
        place = 1 + seats.place_of(seat)
        recount(row, place * TILES, EMPTY, bag_of(list(pile)))
        recount(row, (place + MOST_PLAYERS) * TILES, EMPTY, bag_in(view.known[seat]))
    tops: list[tuple[Tile, ...]] = [() if top is None else (top,) for top in view.discard_tops]
    facts = _Facts(read_indicator(view.indicator), tops, view.phase, view.scores)
    facts.mover, facts.dealer, facts.shown_by = view.current_player, view.dealer, shown_by
    facts.stock, facts.turn, facts.round_number = view.stock_size, view.turn, view.round_number
    facts.has_recall = view.events is not None
    facts.write(Pen(row, IDS), seats)
    return row


def compact_row(view: Any) -> bytearray:
    return common_row(view, view.shown_by, SIZE)


def recount(cells: bytearray, start: i64, old: Bag, new: Bag) -> None:
    """Turn the counts of one bag, which lie from ``start`` on, into those of another."""
    changed = (new.once ^ old.once) | (new.twice ^ old.twice)
    while changed:
        bit = changed & -changed
        changed ^= bit
        cells[start + id_of_bit(bit)] = 2 if new.twice & bit else 1 if new.once & bit else 0


@final
class _Facts:
    """The bytes after the counts. Of ``piles``, only the tops are read."""

    def __init__(
        self,
        indicator: Indicator,
        piles: list[tuple[Tile, ...]],
        phase: Phase,
        scores: tuple[int, ...],
    ) -> None:
        self._indicator = indicator
        self._piles = piles
        self._phase = phase
        self._scores = scores
        self.mover: int | None = None
        self.dealer = 0
        self.shown_by: int | None = None
        self.stock = 0
        self.turn = 0
        self.round_number = 0
        self.has_recall = True

    def write(self, pen: Pen, seats: Seats) -> None:
        pen.tile(self._indicator.tile)
        pen.tile(self._indicator.wild)
        for place in range(MOST_PLAYERS):
            pile = self._piles[seats.at(place)] if place < seats.players else None
            pen.tile(pile[-1] if pile else None)
        pen.byte(seats.place_of(self.mover))
        pen.byte(seats.place_of(self.dealer))
        pen.byte(seats.place_of(self.shown_by))
        pen.byte(PHASES[self._phase])
        pen.byte(self.stock)
        pen.byte(seats.players)
        pen.byte(self.has_recall)
        for place in range(MOST_PLAYERS):
            pen.number(self._scores[seats.at(place)] if place < seats.players else 0)
        pen.number(self.turn)
        pen.number(self.round_number)
