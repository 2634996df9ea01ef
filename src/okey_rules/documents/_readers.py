"""Readers of the values that every game's documents have.

A format is written down as these, name by name. It never follows from the classes, so a class can
gain a field without changing what is saved.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from typing import Any, cast

from okey_rules._support._seeds import is_seed_text
from okey_rules._support._sizes import BOX_SIZE, LARGEST_POINTS
from okey_rules.documents._field import Field
from okey_rules.documents._writer import is_used
from okey_rules.engine._phase import Phase
from okey_rules.engine._scorecards import LONGEST_REASON, Amendment, as_reason
from okey_rules.errors import FormatError, HandError, OkeyError
from okey_rules.rules import Pattern
from okey_rules.solver._results import Group, GroupKind
from okey_rules.tiles import Tile
from okey_rules.tiles._hand import Hand

Reader = Callable[[Field], Any]


class Shape:
    """An object with exactly these fields, in this order, that is read as a class."""

    def __init__(self, kind: type[object], /, **readers: Reader) -> None:
        self.kind = kind
        self.readers = readers

    def __call__(self, field: Field) -> object:
        field.only(self.readers)
        return self.kind(**read_fields(field, self.readers))


def read_fields(field: Field, readers: Mapping[str, Reader]) -> dict[str, object]:
    absent = [name for name in optional_names(readers) if name not in field.fields()]
    return {name: read(field[name]) for name, read in readers.items() if name not in absent}


class if_used:
    """The reader of a field that is left out of a document unless it is used."""

    def __init__(self, read: Reader) -> None:
        self._read = read

    def __call__(self, field: Field) -> object:
        value = self._read(field)
        return value if is_used(value) else field.refuse("some entries, or else no such field")


def optional_names(readers: Mapping[str, Reader]) -> list[str]:
    return [name for name, read in readers.items() if isinstance(read, if_used)]


def one_of(choices: Iterable[object], expected: str) -> Reader:
    by_text = {str(choice): choice for choice in choices}
    return lambda field: field.one_of(by_text, expected)


def or_null(read: Reader) -> Reader:
    return lambda field: None if field.value is None else read(field)


def each(read: Reader) -> Reader:
    return lambda field: field.each(read)


def by_seat(read: Reader) -> Reader:
    return lambda field: field.each(read, field.players)


def version(document: Field, kind: str, known: Iterable[int]) -> int:
    """Check a document's header."""
    if not isinstance(document["kind"].value, str) or document["kind"].value != kind:
        document["kind"].refuse(repr(kind), "wrong_kind")
    found = document["version"].integer()
    if found not in known:
        message = f"this release reads format {' or '.join(map(str, known))}, not {found}"
        raise FormatError("unknown_version", message, document["version"].path)
    return found


def seat(field: Field) -> int:
    return field.integer(0, field.players - 1)


def size(field: Field) -> int:
    return field.integer(0, BOX_SIZE)


def hand(field: Field) -> Hand:
    try:
        return Hand(tiles(field))
    except HandError as error:
        raise FormatError(error.code, str(error), field.path) from None


def seed(field: Field) -> str:
    if isinstance(field.value, str) and is_seed_text(field.value):
        return str(field.value)
    # The value is not quoted: it may be one slip away from a secret.
    raise FormatError("bad_field", "expected 'int:', 'str:' or 'bytes:' and a seed", field.path)


integer: Reader = Field.integer
tile = one_of(Tile, "a tile such as 'R5'")
tiles = each(tile)
phase = one_of(Phase, "a phase such as 'draw'")
pattern = one_of(Pattern, "'melds' or 'pairs'")
group = Shape(Group, kind=one_of(GroupKind, "'run', 'set' or 'pair'"), tiles=tiles, faces=tiles)


def _reason(field: Field) -> str:
    with suppress(OkeyError):
        return as_reason(cast(str, field.value))
    field.refuse(f"text of up to {LONGEST_REASON} characters")


amendment = Shape(
    Amendment,
    round_number=lambda field: field.integer(1),
    changes=by_seat(lambda field: field.integer(-LARGEST_POINTS, LARGEST_POINTS)),
    reason=_reason,
    step=if_used(lambda field: field.integer(0)),
)
amendments = if_used(each(amendment))


def event_of(kind: type[object], action: Reader) -> Shape:
    return Shape(kind, step=integer, seat=seat, action=action, tile=or_null(tile))
