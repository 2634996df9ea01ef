"""The record of a game, and its replay."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import Any

import attrs

from okey_rules._checks import WrongTypeError, first_items
from okey_rules.errors import IllegalActionError, OkeyError
from okey_rules.game._actions import Action, read_action
from okey_rules.game._saved import Saved
from okey_rules.game._state import GameState, starting_at

_MOST_STREAMED = 1_000_000


def _as_start(state: GameState) -> GameState:
    if not isinstance(state, GameState):
        raise WrongTypeError("a record's start to be a GameState", state)
    return starting_at(state._table)


def _as_actions(actions: Iterable[Action | str]) -> tuple[Action, ...]:
    limit = len(actions) if isinstance(actions, list | tuple) else _MOST_STREAMED
    listed = first_items(actions, limit, "an iterable of actions")
    if len(listed) > limit:
        raise OkeyError("bad_argument", f"more than {limit:,} actions must come as a list")
    return tuple(map(read_action, listed))


@attrs.frozen(repr=False, getstate_setstate=False)
class Record(Saved):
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

    def replay(self) -> Iterator[GameState]:
        """Yield every state, first to last.

        At a bad action it raises `IllegalActionError`, whose ``index`` is its place in `actions`.
        """
        state = self.start
        yield state
        for index, action in enumerate(self.actions):
            try:
                state = state.apply(action)
            except IllegalActionError as error:
                raise IllegalActionError(error.code, f"action {index}: {error}", index) from None
            yield state

    def to_dict(self) -> dict[str, Any]:
        """The record, with its seed, as a document of plain JSON types."""
        from okey_rules.game._writing import record_document

        return record_document(self)

    @classmethod
    def from_dict(cls, data: object) -> Record:
        """Read what `to_dict` wrote, or raise `FormatError`."""
        from okey_rules.game._loading import load_record

        return load_record(data)

    def __repr__(self) -> str:
        return f"<Record of {len(self.actions)} actions from {self.start!r}>"
