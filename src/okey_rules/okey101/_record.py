"""The record of a game of Okey 101."""

from collections.abc import Iterable

import attrs

from okey_rules._checks import checked
from okey_rules.documents._saved import SavedRecord
from okey_rules.engine._record import BaseRecord, as_amendments, read_actions
from okey_rules.engine._scorecards import Amendment
from okey_rules.engine._state import as_start
from okey_rules.okey101._actions import Action, read_action
from okey_rules.okey101._state import GameState, documents


def _as_start(state: GameState) -> GameState:
    return as_start(checked(state, GameState, "a record's start to be an okey101.GameState"))


def _as_actions(actions: Iterable[Action | str]) -> tuple[Action, ...]:
    return read_actions(actions, read_action)


@attrs.frozen(repr=False, getstate_setstate=False)
class Record(BaseRecord[GameState], SavedRecord):
    """A start and the actions played from it. Text is read as `parse_action` reads it."""

    start: GameState = attrs.field(converter=_as_start)
    """The first state."""
    actions: tuple[Action, ...] = attrs.field(converter=_as_actions)
    """In the order played."""
    amendments: tuple[Amendment, ...] = attrs.field(default=(), converter=as_amendments)
    """Those that were made since the start, oldest first."""

    _documents = staticmethod(documents)
