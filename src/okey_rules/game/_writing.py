"""Write states, views and records as documents. ``schema.json`` describes them."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import attrs

from okey_rules.game._actions import Action
from okey_rules.game._position import Position, position_of
from okey_rules.hand import Hand

if TYPE_CHECKING:
    from okey_rules.game._record import Record
    from okey_rules.game._state import GameState
    from okey_rules.game._view import PlayerView

FORMAT_VERSION = 1

HEADER_FIELDS = ("kind", "version")
START_FIELDS = tuple(name for name in Position._fields if name not in ("rules", "seed"))
DERIVED_VIEW_FIELDS = ("wild", "offered", "winners")
"""Written for clients in other languages, which then need no rule of their own."""

_STATE_FIELDS = (
    *(name for name in START_FIELDS if name not in ("results", "events")),
    "step",
    "wild",
)
"""What a state shows beside its record. Results and events are found again by replaying it."""


def plain(value: object) -> Any:
    """Spell a value in JSON's types, with tiles and actions as text."""
    if isinstance(value, str | Action):
        return str(value)
    if isinstance(value, tuple | Hand):
        return [plain(item) for item in value]
    kind = type(value)
    if attrs.has(kind):
        return _fields(value, tuple(attrs.fields_dict(kind)))
    return value


def _fields(source: object, names: tuple[str, ...]) -> dict[str, Any]:
    return {name: plain(getattr(source, name)) for name in names}


def _header(kind: str) -> dict[str, Any]:
    return {"kind": kind, "version": FORMAT_VERSION}


def record_document(record: Record, kind: str = "record") -> dict[str, Any]:
    start = position_of(record.start._table)
    return {
        **_header(kind),
        **_fields(start, ("rules", "seed")),
        "start": _fields(start, START_FIELDS),
        "actions": list(map(str, record.actions)),
    }


def state_fields(state: GameState) -> dict[str, Any]:
    return _fields(state, _STATE_FIELDS)


def state_document(state: GameState) -> dict[str, Any]:
    return {**record_document(state.record(), "state"), **state_fields(state)}


def view_document(view: PlayerView) -> dict[str, Any]:
    return {
        **_header("view"),
        **plain(view),
        **_fields(view, DERIVED_VIEW_FIELDS),
        "legal_actions": plain(view.legal_actions()),
    }
