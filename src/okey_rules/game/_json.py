"""JSON text within limits, and a typed walk over what it holds."""

from __future__ import annotations

import json
import re
from collections.abc import Callable, Iterable, Mapping
from itertools import accumulate
from typing import Any, NoReturn, TypeVar

from okey_rules._checks import WrongTypeError, quote
from okey_rules.errors import FormatError

LONGEST_JSON = 16_000_000
_DEEPEST = 8
"""That of a tile in a win: ``$.start.results[0].win.groups[0].tiles[0]``."""
_LARGEST_INTEGER = 2**53

_ALL_BUT_BRACKETS = re.compile(r'(?:"(?:[^"\\]++|\\.?)*+"?|[^\[\]{}"]++)++', re.DOTALL)
_DEPTH_CHANGE = {"[": 1, "{": 1, "]": -1, "}": -1}

_T = TypeVar("_T")


def _check_size(text: str | bytes | bytearray, advice: str = "") -> None:
    if len(text) > LONGEST_JSON:
        raise FormatError(
            "too_large", f"{len(text):,} characters of JSON; the limit is {LONGEST_JSON:,}{advice}"
        )


def write_json(document: dict[str, Any]) -> str:
    text = json.dumps(document, separators=(",", ":"))
    _check_size(text, ", so use to_dict")
    return text


def _without_repeats(pairs: list[tuple[str, object]]) -> dict[str, object]:
    fields: dict[str, object] = {}
    for key, value in pairs:
        if key in fields:
            raise ValueError(f"the field {quote(key)} appears twice")
        fields[key] = value
    return fields


def read_json(text: object) -> object:
    if not isinstance(text, str | bytes | bytearray):
        raise WrongTypeError("JSON text", text)
    _check_size(text)
    try:
        decoded = text if isinstance(text, str) else text.decode()
        # Depth is measured first, since the parser recurses.
        depths = accumulate(map(_DEPTH_CHANGE.__getitem__, _ALL_BUT_BRACKETS.sub("", decoded)))
        if _DEEPEST + 1 not in depths:
            return json.loads(decoded.removeprefix("\ufeff"), object_pairs_hook=_without_repeats)
    except ValueError as error:
        raise FormatError("bad_json", f"not valid JSON: {error}") from None
    raise FormatError("too_deep", f"nested more than {_DEEPEST} deep")


class Field:
    """A value in a document, with the path to name if it is wrong."""

    def __init__(self, value: object, path: str = "$") -> None:
        self.value = value
        self.path = path

    def refuse(self, expected: str, code: str = "bad_field") -> NoReturn:
        raise FormatError(code, f"expected {expected}, got {quote(self.value)}", self.path)

    def _fields(self) -> Mapping[object, object]:
        return self.value if isinstance(self.value, Mapping) else self.refuse("an object")

    def __getitem__(self, key: str) -> Field:
        if key not in self._fields():
            raise FormatError("missing_field", "the field is missing", f"{self.path}.{key}")
        return Field(self._fields()[key], f"{self.path}.{key}")

    def only(self, keys: Iterable[str]) -> None:
        """Refuse other fields: reading on would drop them without a word."""
        allowed = set(keys)
        for key in self._fields():
            if key not in allowed:
                raise FormatError("unknown_field", f"unknown field {quote(key)}", self.path)

    def each(self, read: Callable[[Field], _T], length: int | None = None) -> tuple[_T, ...]:
        if not isinstance(self.value, list | tuple):
            self.refuse("a list")
        if length is not None and len(self.value) != length:
            raise FormatError(
                "bad_field", f"expected {length} entries, got {len(self.value)}", self.path
            )
        return tuple(read(Field(item, f"{self.path}[{at}]")) for at, item in enumerate(self.value))

    def or_null(self, read: Callable[[Field], _T]) -> _T | None:
        return None if self.value is None else read(self)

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
