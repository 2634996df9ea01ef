"""The errors that the library raises."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Any, NamedTuple

from okey_rules._support._field_types import FieldType

if TYPE_CHECKING:
    import okey_rules

__all__ = [
    "FormatError",
    "HandError",
    "IllegalActionError",
    "NotationError",
    "OkeyError",
    "PositionError",
    "PositionProblem",
    "RulesError",
]


class OkeyError(ValueError, FieldType):
    """Input that the library refuses. The message names the cause and the value.

    Attributes:
        code: A stable name for the cause, such as ``"third_copy"``.
    """

    if TYPE_CHECKING:  # The modules of these types import this one.
        tile: okey_rules.Tile | None
        """The tile that it is about, if any."""
        action: okey_rules.Action | okey_rules.okey101.Action | None
        """The action that was refused."""
        phase: okey_rules.Phase | None
        """What the game was waiting for."""
        pattern: okey_rules.Pattern | None
        """In Okey 101, the pattern of an opening that falls short."""
    tile = action = phase = pattern = None
    seat: int | None = None
    """The seat that it is about. For an action that is the seat that sent it."""
    group: int | None = None
    """The number of the group on the table that it is about."""
    worth: int | None = None
    """What that opening is worth, in points or pairs; or else a wrong number of tiles."""
    needed: int | None = None
    """What it had to be."""
    text: str | None = None
    """The input that was refused, quoted as in the message."""
    detail: str | None = None
    """Which of its code's causes it is, where ``describe`` tells several apart. It may change."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(message)
        self.code = code

    def __iter__(self) -> Iterator[tuple[str, str]]:
        """``dict(error)`` is what `to_data` gives. FastAPI sends that if a route has no type."""
        return iter({"code": self.code, "message": str(self)}.items())

    def __setstate__(self, state: dict[str, Any] | None) -> None:
        # Pickles before 0.5.0 have another name for `detail`.
        fields = (state or {}).items()
        super().__setstate__({name.replace("_fault", "detail"): it for name, it in fields})

    def __reduce__(self) -> tuple[object, ...]:
        # Subclasses have constructors of their own, so unpickling must not call them.
        return type(self).__new__, (type(self), *self.args), {**self.__dict__, "args": self.args}


class NotationError(OkeyError):
    """Text that does not spell a tile or an action."""


class HandError(OkeyError):
    """Tiles that cannot exist together, or the wrong number of them."""


class RulesError(OkeyError):
    """A house rule with an invalid value, or rules that cannot go together."""


class PositionProblem(NamedTuple):
    """One thing that is wrong with a position."""

    field: str
    """The argument at fault, such as ``"hands[2]"``."""
    code: str
    """A stable name for the cause."""
    message: str
    """The cause in words."""


class PositionError(OkeyError):
    """A position that does not add up.

    Attributes:
        problems: Everything that is wrong with it.
    """

    def __init__(self, problems: Iterable[PositionProblem]) -> None:
        self.problems = tuple(problems)
        causes = "; ".join(f"{problem.field}: {problem.message}" for problem in self.problems)
        super().__init__("bad_position", causes)


class IllegalActionError(OkeyError):
    """An action that the rules do not allow now.

    Attributes:
        index: Where the action stands in ``Record.actions`` during a replay; otherwise ``None``.
    """

    def __init__(self, code: str, message: str, index: int | None = None) -> None:
        super().__init__(code, message)
        self.index = index


class FormatError(OkeyError):
    """A saved document that cannot be read.

    Attributes:
        path: The field at fault, such as ``"$.start.hands[2]"``; ``"$"`` is the whole document.
    """

    def __init__(self, code: str, message: str, path: str = "$") -> None:
        super().__init__(code, f"{path}: {message}")
        self.path = path
