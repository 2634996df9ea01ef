"""The record of a classic game."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

import attrs

from okey_rules._checks import checked
from okey_rules.classic._actions import Action, read_action
from okey_rules.classic._state import GameState
from okey_rules.documents._saved import Saved
from okey_rules.table._record import BaseRecord, read_actions
from okey_rules.table._state import as_start


def _as_start(state: GameState) -> GameState:
    return as_start(checked(state, GameState, "a record's start to be a GameState"))


def _as_actions(actions: Iterable[Action | str]) -> tuple[Action, ...]:
    return read_actions(actions, read_action)


@attrs.frozen(repr=False, getstate_setstate=False)
class Record(BaseRecord[GameState], Saved):
    """A start and the actions played from it. Only `replay` checks that they are legal.

    >>> state = GameState.new(seed=7).apply("pass").apply("pass")
    >>> state.record().actions
    (Pass(), Pass())
    >>> list(state.record().replay())[-1] == state
    True
    """

    start: GameState = attrs.field(converter=_as_start)
    """The first state."""
    actions: tuple[Action, ...] = attrs.field(converter=_as_actions)
    """In the order played."""

    def to_dict(self) -> dict[str, Any]:
        """The record, with its seed, as a document of plain JSON types."""
        from okey_rules.classic.format._fields import FORMAT

        return FORMAT.write_record(self)

    @classmethod
    def from_dict(cls, data: object) -> Record:
        """Read what `to_dict` wrote, or raise `FormatError`."""
        from okey_rules.classic.format._fields import FORMAT

        record: Record = FORMAT.read_record(data, GameState)
        return record
