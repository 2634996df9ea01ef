"""What a compact row of Okey 101 has after the bytes of `_compact.py`."""

from __future__ import annotations

import struct
from typing import Any, Final, final

from okey_rules._support._sizes import BOX_SIZE, MOST_PLAYERS
from okey_rules.arrays import _compact
from okey_rules.arrays._compact import NONE, common_row, narrow, tile_id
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

_PACK: Final = struct.Struct(f"<{MOST_PLAYERS + 4}h{OWNERS - OPENED}B").pack
_NOTHING: Final = bytes([NONE])
_NO_LAY_OFFS: Final = bytes(MOST_GROUPS)


@final
class TurnWriter:
    """Keep one for each table, so that its groups are written only when they change."""

    def __init__(self) -> None:
        self._table: list[Spread] | None = None
        self._laid = b""
        self._owners: dict[int, bytes] = {}
        """For each viewer."""

    def add(
        self, parts: list[Any], turn: Turn, seat: int, fines: tuple[int, ...], sizes: list[int]
    ) -> None:
        players = len(fines)
        numbers, opened, held = [0] * MOST_PLAYERS, [0] * MOST_PLAYERS, [0] * MOST_PLAYERS
        for place in range(players):
            at = (seat + place) % players
            numbers[place], held[place] = narrow(fines[at]), sizes[at]
            opened[place] = 1 if turn.opened[at] is MELDS else 2 if turn.opened[at] is PAIRS else 0
        numbers += [narrow(turn.to_open[0]), narrow(turn.to_open[1])]
        numbers += [turn.laid(MELDS), turn.laid(PAIRS)]
        moving = [tile_id(turn.taken), tile_id(turn.owed), int(turn.opening)]
        parts.append(_PACK(*(numbers + opened + held + moving)))
        if turn.table is not self._table:
            self._table, self._laid, self._owners = turn.table, _laid(turn.table), {}
        if seat not in self._owners:
            owners = bytes([(spread.owner - seat) % players for spread in turn.table])
            self._owners[seat] = owners.ljust(MOST_GROUPS, _NOTHING)
        parts += [self._owners[seat], _lay_offs(turn), self._laid]


def _lay_offs(turn: Turn) -> object:
    if not turn.plays:
        return _NO_LAY_OFFS
    counts = bytearray(MOST_GROUPS)
    for play in turn.plays:
        if isinstance(play, LayOff):
            counts[play.on] += 1
    return counts


def _laid(table: list[Spread]) -> bytes:
    groups = [spread.group for spread in table]
    columns = [
        [on for on, group in enumerate(groups) for _ in group.tiles],
        [tile_id(tile) for group in groups for tile in group.tiles],
        [tile_id(face) for group in groups for face in group.faces],
    ]
    return b"".join([bytes(column).ljust(MOST_LAID, _NOTHING) for column in columns])


def compact_row(view: Any) -> bytearray:
    parts: list[Any] = []
    TurnWriter().add(parts, turn_in(view), view.seat or 0, view.fines, list(view.hand_sizes))
    return common_row(view, None) + b"".join(parts)
