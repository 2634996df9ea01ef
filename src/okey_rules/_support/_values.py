"""Base classes of the immutable values."""

from __future__ import annotations

from collections.abc import Callable
from enum import StrEnum
from typing import TYPE_CHECKING, Any, ClassVar, NoReturn, Self, TypeVar

import attrs

from okey_rules._checks import about, quote
from okey_rules._support._field_types import FieldType
from okey_rules.errors import NotationError


class Value(FieldType):
    """Immutable, so a copy is the object itself: search code copies states all the time.

    The two slots keep what follows from the fields, once it has been asked for: the value's JSON
    text, and the answers of `kept`.
    """

    __slots__ = ("_json", "_kept")

    def __copy__(self) -> Self:
        return self

    def __deepcopy__(self, memo: object) -> Self:
        return self

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        """Without this, Hypothesis prints the private fields of an attrs class."""
        printer.text(repr(self))


_T = TypeVar("_T")


def kept(value: Value, make: Callable[..., _T], *arguments: object) -> _T:
    """``make(value, *arguments)``, worked out once. It is kept on the value, and goes with it."""
    answers: dict[object, _T] | None = getattr(value, "_kept", None)
    if answers is None:
        object.__setattr__(value, "_kept", answers := {})
    key = make, arguments
    return answers.get(key) or answers.setdefault(key, make(value, *arguments))


class Extended(Value):
    """An attrs class that has gained fields since it was released. Each of those has a default.

    While it has that default, a field is left out of the ``repr`` and of pickles.
    """

    __slots__ = ()

    if TYPE_CHECKING:
        __attrs_attrs__: ClassVar[tuple[attrs.Attribute[object], ...]]

    def __getstate__(self) -> dict[str, object]:
        fields = ((field, getattr(self, field.name)) for field in self.__attrs_attrs__)
        return {it.name: value for it, value in fields if value != self._default(it)}

    def _default(self, field: attrs.Attribute[object]) -> object:
        """It may follow from the fields before it."""
        factory = getattr(field.default, "factory", None)
        return factory(self) if factory else field.default

    def __setstate__(self, state: dict[str, object]) -> None:
        for field in self.__attrs_attrs__:
            object.__setattr__(self, field.name, state.get(field.name, self._default(field)))

    def __repr__(self) -> str:
        state, known = self.__getstate__(), attrs.fields_dict(type(self))
        fields = ", ".join(f"{name}={it!r}" for name, it in state.items() if known[name].repr)
        return f"{type(self).__name__}({fields})"


class Name(StrEnum):
    """A string enum whose ``repr`` pastes back and whose bad values are `OkeyError`."""

    def __repr__(self) -> str:
        return f"{type(self).__name__}.{self.name}"

    @classmethod
    def _missing_(cls, value: object) -> NoReturn:
        some = ", ".join(list(cls)[:5]) + (", ..." if len(cls) > 5 else "")
        message = f"{quote(value)} is not a {cls.__name__}: use {some}"
        raise about(NotationError("unknown_name", message), text=quote(value))


_NameT = TypeVar("_NameT", bound=Name)


def member_of(kind: type[_NameT], value: object) -> _NameT:
    """``kind(value)``, which would trip over an array while comparing it with each member."""
    return kind(value) if isinstance(value, str) else kind._missing_(value)


class Drawable(Value):
    """Draws itself in a notebook."""

    __slots__ = ()

    def _repr_svg_(self) -> str:
        # `render/` imports this module, so it is imported only when a notebook asks.
        from okey_rules.render import svg

        return svg(self)
