"""Making frozen values quickly, from parts that need no checking."""

from __future__ import annotations

from typing import Any, Generic, TypeVar, final

_T = TypeVar("_T")


@final
class Maker(Generic[_T]):
    """Set every field of a `draft`, then pass it to `done`.

    A draft is of a subclass that allows assignment. That is several times as fast as a frozen
    class's constructor, which calls ``object.__setattr__`` for each field. Use it only where it
    saves a tenth of a whole public call: in views and their events, groups, lays and lay-offs.
    """

    def __init__(self, kind: type[_T]) -> None:
        thawed = {
            name: getattr(object, name) for name in ("__init__", "__setattr__", "__delattr__")
        }
        metaclass: Any = type(kind)
        self._kind: object = kind
        self._draft: Any = metaclass("Draft", (kind,), {"__slots__": (), **thawed})

    def draft(self) -> Any:
        return self._draft()

    def done(self, draft: Any) -> _T:
        draft.__class__ = self._kind
        value: _T = draft
        return value
