"""Compact rows, written from a moment of a game or from a view. ``docs/training.md`` has the bytes.

A row starts with counts of tiles. For many tables, `_tallies.py` keeps those, and NumPy picks them.
"""

from __future__ import annotations

import struct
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

_PACK: Final = struct.Struct(f"<{NUMBERS - IDS}B{MOST_PLAYERS + 2}h").pack
_PHASES: Final = {phase: place for place, phase in enumerate(Phase)}
_NO_TOPS: Final[list[Tile | None]] = []
_LOWEST: Final = -(2**15)
_HIGHEST: Final = 2**15 - 1


def narrow(number: int) -> int:
    return max(_LOWEST, min(number, _HIGHEST))


def tile_id(tile: Tile | None) -> int:
    return NONE if tile is None else id_of(tile)


def facts_of_moment(moment: Moment, shown_by: int | None) -> bytes:
    """The bytes after the counts, for the mover's view with recall."""
    this = moment.round
    facts = _Facts(moment.seat, this.indicator, moment.phase, moment.scores)
    facts.tops = [pile[-1] if pile else None for pile in moment.piles]
    facts.mover, facts.dealer, facts.shown_by = moment.seat, this.dealer, shown_by
    facts.stock, facts.turn, facts.round_number = moment.stock_size(), moment.turn, this.number
    return facts.packed()


def common_row(view: Any, shown_by: int | None) -> bytearray:
    """The part of a view's row that both games have."""
    seat, row = view.seat or 0, bytearray(IDS)
    recount(row, 0, EMPTY, EMPTY if view.hand is None else bag_in(view.hand))
    for at, pile in enumerate(view.discards or ()):
        place = 1 + (at - seat) % len(view.scores)
        recount(row, place * TILES, EMPTY, bag_of(list(pile)))
        recount(row, (place + MOST_PLAYERS) * TILES, EMPTY, bag_in(view.known[at]))
    facts = _Facts(seat, read_indicator(view.indicator), view.phase, view.scores)
    facts.tops, facts.has_recall = list(view.discard_tops), view.events is not None
    facts.mover, facts.dealer, facts.shown_by = view.current_player, view.dealer, shown_by
    facts.stock, facts.turn, facts.round_number = view.stock_size, view.turn, view.round_number
    return row + facts.packed()


def compact_row(view: Any) -> bytearray:
    return common_row(view, view.shown_by)


def recount(cells: bytearray, start: i64, old: Bag, new: Bag) -> None:
    """Turn the counts of one bag, which lie from ``start`` on, into those of another."""
    changed = (new.once ^ old.once) | (new.twice ^ old.twice)
    while changed:
        bit = changed & -changed
        changed ^= bit
        cells[start + id_of_bit(bit)] = 2 if new.twice & bit else 1 if new.once & bit else 0


def _after(seat: i64, place: i64, players: i64) -> i64:
    return seat + place if seat + place < players else seat + place - players


@final
class _Facts:
    """The bytes after the counts."""

    def __init__(
        self, seat: int, indicator: Indicator, phase: Phase, scores: tuple[int, ...]
    ) -> None:
        self._seat = seat
        self._indicator = indicator
        self._phase = phase
        self._scores = scores
        self.tops = _NO_TOPS
        self.mover: int | None = None
        self.dealer = 0
        self.shown_by: int | None = None
        self.stock = 0
        self.turn = 0
        self.round_number = 0
        self.has_recall = True

    def _top(self, place: i64) -> int:
        players: i64 = len(self._scores)
        return tile_id(self.tops[_after(self._seat, place, players)]) if place < players else NONE

    def _score(self, place: i64) -> int:
        players: i64 = len(self._scores)
        return narrow(self._scores[_after(self._seat, place, players)]) if place < players else 0

    def _place(self, seat: int | None) -> int:
        return NONE if seat is None else (seat - self._seat) % len(self._scores)

    def packed(self) -> bytes:
        # The arguments are spelt out, since compiled code then passes them without a list.
        # fmt: off
        return _PACK(
            tile_id(self._indicator.tile), tile_id(self._indicator.wild),
            self._top(0), self._top(1), self._top(2), self._top(3),
            self._place(self.mover), self._place(self.dealer), self._place(self.shown_by),
            _PHASES[self._phase], self.stock, len(self._scores), self.has_recall,
            self._score(0), self._score(1), self._score(2), self._score(3),
            narrow(self.turn), narrow(self.round_number),
        )
        # fmt: on
