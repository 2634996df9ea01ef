"""What the record of every game has: a start, actions, and their replay."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from typing import TYPE_CHECKING, Generic

from okey_rules._checks import checked, first_items, quote
from okey_rules._support._values import Value
from okey_rules.engine._phase import ENDED
from okey_rules.engine._scorecards import Amendment
from okey_rules.engine._state import ActionT, StateT
from okey_rules.errors import IllegalActionError, OkeyError

_MOST_STREAMED = 1_000_000


def read_actions(
    actions: Iterable[object], read: Callable[[object], ActionT]
) -> tuple[ActionT, ...]:
    limit = len(actions) if isinstance(actions, list | tuple) else _MOST_STREAMED
    listed = first_items(actions, limit, "an iterable of actions")
    if len(listed) > limit:
        raise OkeyError("bad_argument", f"more than {limit:,} actions must come as a list")
    return tuple(map(read, listed))


def as_amendments(amendments: Iterable[Amendment]) -> tuple[Amendment, ...]:
    listed = first_items(amendments, _MOST_STREAMED, "an iterable of amendments")
    if len(listed) > _MOST_STREAMED:
        raise OkeyError("bad_argument", f"there are at most {_MOST_STREAMED:,} amendments")
    return tuple(checked(it, Amendment, "an Amendment") for it in listed)


class BaseRecord(Value, Generic[StateT]):
    __slots__ = ()

    if TYPE_CHECKING:

        @property
        def start(self) -> StateT: ...
        @property
        def actions(self) -> tuple[object, ...]: ...
        @property
        def amendments(self) -> tuple[Amendment, ...]: ...

    def replay(self) -> Iterator[StateT]:
        """Yield every state, first to last. Each has the amendments of its step made.

        At a bad action it raises ``IllegalActionError``, whose ``index`` is that action's place.
        """
        waiting = deque(self.amendments)

        def amended(state: StateT) -> StateT:
            now = state.round_number, None if state.phase in ENDED else state.step
            while waiting and (waiting[0].round_number, waiting[0].step) == now:
                amendment = waiting.popleft()
                state = state.amend(amendment.changes, amendment.reason, later=True)
            return state

        state = amended(self.start)
        yield state
        for index, action in enumerate(self.actions):
            try:
                state = state.apply(action)
            except IllegalActionError as error:
                error.args, error.index = (f"action {index}: {error}",), index
                raise
            state = amended(state)
            yield state
        if waiting:
            what = "end" if waiting[0].step is None else f"have step {quote(waiting[0].step)}"
            cause = f"round {waiting[0].round_number} does not {what} at that point of the record"
            raise IllegalActionError("wrong_phase", f"cannot amend the scores: {cause}")

    def __repr__(self) -> str:
        return f"<Record of {len(self.actions)} actions from {self.start!r}>"
