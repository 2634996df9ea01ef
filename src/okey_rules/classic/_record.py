"""The record of a classic game."""

from collections.abc import Iterable

import attrs

from okey_rules._checks import checked
from okey_rules.classic._actions import Action, read_action
from okey_rules.classic._state import GameState, documents
from okey_rules.documents._saved import SavedRecord
from okey_rules.engine._record import BaseRecord, as_amendments, read_actions
from okey_rules.engine._scorecards import Amendment
from okey_rules.engine._state import as_start


def _as_start(state: GameState) -> GameState:
    return as_start(checked(state, GameState, "a record's start to be a GameState"))


def _as_actions(actions: Iterable[Action | str]) -> tuple[Action, ...]:
    return read_actions(actions, read_action)


@attrs.frozen(repr=False, getstate_setstate=False)
class Record(BaseRecord[GameState], SavedRecord):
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
    amendments: tuple[Amendment, ...] = attrs.field(default=(), converter=as_amendments)
    """Those that were made since the start, oldest first."""

    _documents = staticmethod(documents)
