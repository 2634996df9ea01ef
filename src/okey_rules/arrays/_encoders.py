"""Each game's part of the arrays."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache
from typing import TYPE_CHECKING, Any, NamedTuple

from okey_rules import Tile
from okey_rules.arrays import _compact, _expanding, _rows, _stepping
from okey_rules.arrays._expanding import Numbers, Planes, Rows
from okey_rules.rules import last_round
from okey_rules.variants._finding import CLASSIC, AnyGame

if TYPE_CHECKING:
    from okey_rules.variants._protocol import AnyAction


class Encoder(NamedTuple):
    planes_size: int
    row_size: int
    planes: Callable[[Any], bytearray]
    compact_row: Callable[[Any], bytearray]
    legal_ids: Callable[[Any], list[int]]
    """These three take a view."""
    action_id: Callable[[Any, Tile], int]
    action_with: Callable[[int, Tile], AnyAction]
    """These two also take the indicator."""
    expand: Callable[[Rows, Numbers, Any, Planes], None]
    copies: Callable[[Rows], Rows]
    allowed_bytes: Callable[[], list[range | list[int]]]
    limits: Callable[[Any], tuple[int | None, int | None]]
    """The last turn and the last round under some rules, if they have any."""
    tables: dict[str, tuple[type[_stepping.Table], int]]
    """For each value of ``plays``, a table and its number of ids."""

    @property
    def actions(self) -> int:
        return self.tables["each"][1]


@cache
def encoder_of(game: AnyGame) -> Encoder:
    return _classic() if game is CLASSIC else _okey101()


def _classic() -> Encoder:
    return Encoder(
        _rows.PLANES,
        _compact.SIZE,
        _rows.planes,
        _compact.compact_row,
        _rows.legal_ids,
        _rows.action_id,
        _rows.action_with,
        _expanding.expand,
        _expanding.copies,
        _expanding.allowed_bytes,
        lambda rules: (rules.turn_limit, last_round(rules)),
        {"each": (_stepping.ClassicTable, _rows.ACTIONS)},
    )


def _okey101() -> Encoder:
    from okey_rules.arrays import _compact101, _expanding101, _rows101
    from okey_rules.arrays._stepping101 import AUTO, AutoTable101, Table101

    return Encoder(
        _rows101.PLANES,
        _compact101.SIZE,
        _rows101.planes,
        _compact101.compact_row,
        _rows101.legal_ids,
        _rows101.action_id,
        _rows101.action_with,
        _expanding101.expand,
        _expanding101.copies,
        _expanding101.allowed_bytes,
        lambda rules: (None, rules.rounds),
        {"each": (Table101, _rows101.ACTIONS), "auto": (AutoTable101, AUTO + 1)},
    )
