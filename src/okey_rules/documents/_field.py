"""A typed walk over a document, which knows the path of each value."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from typing import NoReturn, TypeVar

from okey_rules._checks import quote, whole
from okey_rules._support._sizes import MOST_PLAYERS
from okey_rules.errors import FormatError

_LARGEST_INTEGER = 2**53

_T = TypeVar("_T")


class Field:
    """A value in a document, with its path, for errors, and the number of players in the game."""

    def __init__(self, value: object, path: str = "$", players: int = MOST_PLAYERS) -> None:
        self.value = whole(value)
        self.path = path
        self.players = players

    def refuse(self, expected: str, code: str = "bad_field") -> NoReturn:
        raise FormatError(code, f"expected {expected}, got {quote(self.value)}", self.path)

    def fields(self) -> Mapping[object, object]:
        return self.value if isinstance(self.value, Mapping) else self.refuse("an object")

    def __getitem__(self, key: str) -> Field:
        fields = self.fields()
        if key not in fields:
            raise FormatError("missing_field", "the field is missing", f"{self.path}.{key}")
        return Field(fields[key], f"{self.path}.{key}", self.players)

    def only(self, keys: Iterable[object]) -> None:
        """Refuse other fields: reading on would drop them without a word."""
        allowed = set(keys)
        for key in self.fields():
            if key not in allowed:
                raise FormatError("unknown_field", f"unknown field {quote(key)}", self.path)

    def each(self, read: Callable[[Field], _T], length: int | None = None) -> tuple[_T, ...]:
        if not isinstance(self.value, list | tuple):
            self.refuse("a list")
        if length is not None and len(self.value) != length:
            raise FormatError(
                "bad_field", f"expected {length} entries, got {len(self.value)}", self.path
            )
        path, players = self.path, self.players
        return tuple(
            [read(Field(item, f"{path}[{at}]", players)) for at, item in enumerate(self.value)]
        )

    def integer(self, lowest: int = -_LARGEST_INTEGER, highest: int = _LARGEST_INTEGER) -> int:
        if type(self.value) is not int:
            self.refuse("an integer")
        if not lowest <= self.value <= highest:
            self.refuse(f"an integer from {lowest} to {highest}")
        return self.value

    def one_of(self, choices: Mapping[str, _T], expected: str) -> _T:
        if isinstance(self.value, str) and self.value in choices:
            return choices[self.value]
        self.refuse(expected)

    def must_be(self, derived: object) -> None:
        """Check a part of the document that follows from its other parts."""
        if isinstance(derived, dict):
            self.only(derived)
            for key, value in derived.items():
                self[key].must_be(value)
        elif isinstance(derived, list):
            for item, value in zip(
                self.each(lambda item: item, len(derived)), derived, strict=True
            ):
                item.must_be(value)
        elif not _same_type(self.value, derived) or self.value != derived:
            self.refuse(f"{quote(derived)}, which follows from the other fields", "impossible")


def _same_type(value: object, derived: object) -> bool:
    return isinstance(value, str) if isinstance(derived, str) else type(value) is type(derived)
