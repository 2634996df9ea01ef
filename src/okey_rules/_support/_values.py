"""Base classes of the immutable values."""

from __future__ import annotations

from enum import StrEnum
from typing import Any, NoReturn, Self

from okey_rules._checks import quote
from okey_rules.errors import NotationError


def publish(package: dict[str, Any]) -> None:
    """Let a package's functions and classes name it as their module, and so their pickles too."""
    for name in package["__all__"]:
        value: Any = package.get(name)
        if getattr(value, "__name__", None) == name and "._" in value.__module__:
            value._defined_in = value.__module__  # The manual reads attributes' docstrings there.
            value.__module__ = package["__name__"]


class Value:
    """Immutable, so a copy is the object itself: search code copies states all the time."""

    __slots__ = ()

    def __copy__(self) -> Self:
        return self

    def __deepcopy__(self, memo: object) -> Self:
        return self


class Name(StrEnum):
    """A string enum whose ``repr`` pastes back and whose bad values are `OkeyError`."""

    def __repr__(self) -> str:
        return f"{type(self).__name__}.{self.name}"

    @classmethod
    def _missing_(cls, value: object) -> NoReturn:
        some = ", ".join(list(cls)[:5]) + (", ..." if len(cls) > 5 else "")
        raise NotationError("unknown_name", f"{quote(value)} is not a {cls.__name__}: use {some}")


class Drawable(Value):
    """Draws itself in a notebook."""

    __slots__ = ()

    def _repr_svg_(self) -> str:
        # Only a notebook's call gets to this import, which points up the layers.
        from okey_rules.render import svg

        return svg(self)


class FieldType:
    """Works as the type of a field in Pydantic 2."""

    __slots__ = ()

    # Only Pydantic's calls get to these imports, which point up the layers.
    @classmethod
    def __get_pydantic_core_schema__(cls, source: Any, handler: Any) -> Any:
        from okey_rules.interop._pydantic import core_schema_of

        return core_schema_of(cls, handler)

    @classmethod
    def __get_pydantic_json_schema__(cls, schema: Any, handler: Any) -> Any:
        from okey_rules.interop._pydantic import json_schema_of

        return json_schema_of(cls, schema, handler)
