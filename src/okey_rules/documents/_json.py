"""`Saved`, the base of whatever is saved as a document, and JSON text within limits."""

from __future__ import annotations

import json
import re
from itertools import accumulate
from typing import Any, ClassVar, Protocol, Self

from okey_rules._checks import WrongTypeError, quote
from okey_rules._support._sizes import LONGEST_JSON
from okey_rules._support._values import Value
from okey_rules.documents._writer import text_of
from okey_rules.errors import FormatError

_DEEPEST = 8
"""That of a tile in a win: ``$.start.results[0].win.groups[0].tiles[0]``.

A list of ``layouts`` has them one deeper.
"""

_ALL_BUT_BRACKETS = r'(?s)(?:"(?:[^"\\]++|\\.?)*+"?|[^\[\]{}"]++)++'
_DEPTH_CHANGE = {"[": 1, "{": 1, "]": -1, "}": -1}


class Documents(Protocol):
    """Reads and writes the documents of some classes."""

    def fields_of(self, value: Any) -> dict[str, object]: ...
    def read(self, kind: type[Any], data: object) -> Any: ...


class Saved(Value):
    __slots__ = ()
    _documents: ClassVar[staticmethod[[], Documents]]
    """A function, since most programs never save, and need not import what does."""

    def to_dict(self) -> dict[str, Any]:
        """Its document, in plain JSON types. That of a state or a record has the seed."""
        document: dict[str, Any] = json.loads(text_of(self._documents().fields_of(self)))
        return document

    def to_json(self) -> str:
        """`to_dict` as JSON text, in ASCII on one line."""
        text = text_of(self._documents().fields_of(self))
        _check_size(text, ", so use to_dict")
        return text

    @classmethod
    def from_dict(cls, data: object) -> Self:
        """Read what `to_dict` wrote, or raise ``FormatError`` with the path of the fault."""
        value: Self = cls._documents().read(cls, data)
        return value

    @classmethod
    def from_json(cls, text: str | bytes) -> Self:
        """The same, for what `to_json` wrote."""
        return cls.from_dict(read_json(text))

    def __reduce__(self) -> tuple[object, ...]:
        # A pickle is the document: it holds no more, is flat, and opens in later releases.
        return type(self).from_dict, (self.to_dict(),)


def _check_size(text: str | bytes | bytearray, advice: str = "") -> None:
    if len(text) > LONGEST_JSON:
        raise FormatError(
            "too_large", f"{len(text):,} characters of JSON; the limit is {LONGEST_JSON:,}{advice}"
        )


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
        depths = accumulate(map(_DEPTH_CHANGE.__getitem__, re.sub(_ALL_BUT_BRACKETS, "", decoded)))
        deepest = _DEEPEST + ('"layouts"' in decoded)
        if deepest + 1 not in depths:
            return json.loads(decoded.removeprefix("\ufeff"), object_pairs_hook=_without_repeats)
    except ValueError as error:
        raise FormatError("bad_json", f"not valid JSON: {error}") from None
    raise FormatError("too_deep", f"nested more than {deepest} deep")
