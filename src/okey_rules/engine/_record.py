"""What the record of every game has: a start, actions, and their replay."""

from collections.abc import Callable, Iterable, Iterator
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from okey_rules._checks import first_items
from okey_rules._support._values import Value
from okey_rules.engine._state import ActionT, State
from okey_rules.errors import IllegalActionError, OkeyError

StateT = TypeVar("StateT", bound=State[Any, Any, Any, Any])

_MOST_STREAMED = 1_000_000


def read_actions(actions: Iterable[object], read: Callable[[Any], ActionT]) -> tuple[ActionT, ...]:
    limit = len(actions) if isinstance(actions, list | tuple) else _MOST_STREAMED
    listed = first_items(actions, limit, "an iterable of actions")
    if len(listed) > limit:
        raise OkeyError("bad_argument", f"more than {limit:,} actions must come as a list")
    return tuple(map(read, listed))


class BaseRecord(Value, Generic[StateT]):
    __slots__ = ()

    if TYPE_CHECKING:

        @property
        def start(self) -> StateT: ...
        @property
        def actions(self) -> tuple[object, ...]: ...

    def replay(self) -> Iterator[StateT]:
        """Yield every state, first to last.

        At a bad action it raises ``IllegalActionError``, whose ``index`` is that action's place.
        """
        state = self.start
        yield state
        for index, action in enumerate(self.actions):
            try:
                state = state.apply(action)
            except IllegalActionError as error:
                error.args, error.index = (f"action {index}: {error}",), index
                raise
            yield state

    def __repr__(self) -> str:
        return f"<Record of {len(self.actions)} actions from {self.start!r}>"
