"""What a compact row of Okey 101 has after the bytes of `_compact.py`."""

from __future__ import annotations

from typing import Any, Final, final

from okey_rules._support._sizes import BOX_SIZE, MOST_PLAYERS
from okey_rules.arrays import _compact
from okey_rules.arrays._compact import NONE, Pen, Seats, common_row
from okey_rules.okey101._actions import LayOff
from okey_rules.okey101._groups import Spread
from okey_rules.okey101._turn import MELDS, PAIRS, Turn
from okey_rules.okey101._view import turn_in

MOST_GROUPS: Final = BOX_SIZE // 2 - 1
MOST_LAID: Final = 2 * MOST_GROUPS

# Where each part starts.
NUMBERS: Final = _compact.SIZE
OPENED: Final = NUMBERS + 2 * (MOST_PLAYERS + 4)
HAND_SIZES: Final = OPENED + MOST_PLAYERS
TAKEN: Final = HAND_SIZES + MOST_PLAYERS
OWNERS: Final = TAKEN + 3
LAID_OFF: Final = OWNERS + MOST_GROUPS
LAID: Final = LAID_OFF + MOST_GROUPS
SIZE: Final = LAID + 3 * MOST_LAID

_NO_GROUPS: Final = bytes([NONE] * MOST_GROUPS + [0] * MOST_GROUPS + [NONE] * 3 * MOST_LAID)


@final
class TurnWriter:
    """Keep one for each row, so that its groups are written only when they change."""

    def __init__(self, cells: bytearray, start: int) -> None:
        self._cells = cells
        self._start = start
        self._table: list[Spread] | None = None
        self._owners: list[int] = []
        self._has_lay_offs = False

    def _pen(self, part: int) -> Pen:
        return Pen(self._cells, self._start + part)

    def write(self, turn: Turn, seats: Seats, fines: tuple[int, ...], sizes: list[int]) -> None:
        pen = self._pen(NUMBERS)
        for place in range(MOST_PLAYERS):
            pen.number(fines[seats.at(place)] if place < seats.players else 0)
        pen.number(turn.threshold(MELDS))
        pen.number(turn.threshold(PAIRS))
        pen.number(turn.laid(MELDS))
        pen.number(turn.laid(PAIRS))
        for place in range(MOST_PLAYERS):
            opened = turn.opened[seats.at(place)] if place < seats.players else None
            pen.byte(1 if opened is MELDS else 2 if opened is PAIRS else 0)
        for place in range(MOST_PLAYERS):
            pen.byte(sizes[seats.at(place)] if place < seats.players else 0)
        pen.tile(turn.taken)
        pen.tile(turn.owed)
        pen.byte(turn.opening)
        if turn.table is not self._table:
            self._write_groups(turn.table)
        for owner in self._owners:
            pen.byte(seats.place_of(owner))
        if turn.plays or self._has_lay_offs:
            self._write_lay_offs(turn)

    def _write_groups(self, table: list[Spread]) -> None:
        self._table, self._owners = table, [spread.owner for spread in table]
        self._cells[self._start + OWNERS : self._start + SIZE] = _NO_GROUPS
        groups, tiles, faces = [self._pen(LAID + column * MOST_LAID) for column in range(3)]
        for on, spread in enumerate(table):
            for tile in spread.group.tiles:
                groups.byte(on)
                tiles.tile(tile)
            for face in spread.group.faces:
                faces.tile(face)

    def _write_lay_offs(self, turn: Turn) -> None:
        first = self._start + LAID_OFF
        for on in range(len(turn.table)):
            self._cells[first + on] = 0
        self._has_lay_offs = False
        for play in turn.plays:
            if isinstance(play, LayOff):
                self._cells[first + play.on] += 1
                self._has_lay_offs = True


def compact_row(view: Any) -> bytearray:
    row, seats = common_row(view, None, SIZE), Seats(view.seat or 0, len(view.scores))
    TurnWriter(row, 0).write(turn_in(view), seats, view.fines, list(view.hand_sizes))
    return row
