"""Codecs: each says once how a value is read, which version brought it, and what its schema is.

`shape` lists the fields of a class, and from that follow its reading, its writing, ``to_data``,
``schema.json`` and Pydantic's schemas. The fields never follow from the class itself, so a class
can change without changing what is saved. Each game's own are in its ``_format.py``.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from typing import Any, NamedTuple, NoReturn, TypeVar, cast, get_args

from okey_rules._checks import quote, whole
from okey_rules._support._seeds import is_seed_text
from okey_rules._support._sizes import BOX_SIZE, LARGEST_POINTS, MOST_PLAYERS
from okey_rules.documents._writer import declare, is_used
from okey_rules.engine._actions import Deal, Discard, DrawStock, Phase, TakeDiscard
from okey_rules.engine._scorecards import (
    LONGEST_REASON,
    Amendment,
    LineCode,
    Scorecard,
    ScoreLine,
    as_reason,
)
from okey_rules.errors import FormatError, OkeyError
from okey_rules.rules import Pattern
from okey_rules.solver._results import Arrangement, Group, GroupKind, Problem, Win
from okey_rules.tiles import Tile
from okey_rules.tiles._hand import Hand

_LARGEST_INTEGER = 2**53
_T = TypeVar("_T")


class Field:
    """A value in a document, with its path, for errors, and the document's players and version."""

    def __init__(
        self, value: object, path: str = "$", players: int = MOST_PLAYERS, version: int = 0
    ) -> None:
        self.value = whole(value)
        self.path = path
        self.players = players
        self.version = version

    def refuse(self, expected: str, code: str = "bad_field") -> NoReturn:
        raise FormatError(code, f"expected {expected}, got {quote(self.value)}", self.path)

    def fields(self) -> Mapping[object, object]:
        return self.value if isinstance(self.value, Mapping) else self.refuse("an object")

    def __getitem__(self, key: str) -> Field:
        fields = self.fields()
        if key not in fields:
            raise FormatError("missing_field", "the field is missing", f"{self.path}.{key}")
        return Field(fields[key], f"{self.path}.{key}", self.players, self.version)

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
        path, context = self.path, (self.players, self.version)
        return tuple(
            [read(Field(item, f"{path}[{at}]", *context)) for at, item in enumerate(self.value)]
        )

    def integer(self, lowest: int = -_LARGEST_INTEGER, highest: int = _LARGEST_INTEGER) -> int:
        if type(self.value) is not int:
            self.refuse("an integer")
        if not lowest <= self.value <= highest:
            self.refuse(f"an integer from {lowest} to {highest}")
        return self.value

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


class Codec(NamedTuple):
    schema: dict[str, Any]
    read: Callable[[Field], Any] = lambda field: field.value
    since: int = 0
    """The version of its game's format that brought the field, if it was not there at first."""
    if_used: Callable[[object], bool] | None = None
    """If the field is left out while it is unused, whether a value is in use."""


Codecs = Mapping[str, Codec]
DEFINITIONS: dict[str, dict[str, Any]] = {}
"""The ``$defs`` of the schema."""
BY_CLASS: dict[type, Codec] = {}


def named(name: str, codec: Codec, kind: type | None = None) -> Codec:
    """Define a codec's schema under a name, and refer to that."""
    DEFINITIONS[name] = codec.schema
    codec = codec._replace(schema={"$ref": f"#/$defs/{name}"})
    return codec if kind is None else BY_CLASS.setdefault(kind, codec)


def described(description: str, codec: Codec) -> Codec:
    return codec._replace(schema={"description": description, **codec.schema})


def since(version: int, codec: Codec) -> Codec:
    return described(f"From format {version}.", codec._replace(since=version))


def if_used(codec: Codec, test: Callable[[object], bool] = is_used) -> Codec:
    def read(field: Field) -> object:
        value = codec.read(field)
        return value if test(value) else field.refuse("some entries, or else no such field")

    return codec._replace(read=read, if_used=test)


def _limits(**limits: int | None) -> dict[str, int]:
    return {name: it for name, it in limits.items() if it is not None}


def integer(lowest: int = -_LARGEST_INTEGER, highest: int = _LARGEST_INTEGER) -> Codec:
    limits = {"minimum": lowest, "maximum": highest}
    shown = {name: it for name, it in limits.items() if abs(it) < _LARGEST_INTEGER}
    return Codec({"type": "integer", **shown}, lambda field: field.integer(lowest, highest))


def audited(lowest: int) -> Codec:
    """An integer whose range is left for the position's audit to check."""
    return integer(lowest)._replace(read=Field.integer)


def one_of(choices: Iterable[object], expected: str = "") -> Codec:
    by_text = {str(choice): choice for choice in choices}

    def read(field: Field) -> object:
        is_known = isinstance(field.value, str) and field.value in by_text
        return (
            by_text[str(field.value)]
            if is_known
            else field.refuse(expected or " or ".join(map(repr, by_text)))
        )

    return Codec({"enum": list(by_text)}, read)


def or_null(codec: Codec) -> Codec:
    schema = {"anyOf": [codec.schema, {"type": "null"}]}
    return Codec(schema, lambda field: None if field.value is None else codec.read(field))


def any_of(*codecs: Codec) -> Codec:
    return Codec({"anyOf": [it.schema for it in codecs]})


def each(codec: Codec, fewest: int | None = None, most: int | None = None) -> Codec:
    schema = {"type": "array", "items": codec.schema, **_limits(minItems=fewest, maxItems=most)}
    return Codec(schema, lambda field: field.each(codec.read, most if fewest == most else None))


def by_seat(codec: Codec) -> Codec:
    schema = each(codec, 2, MOST_PLAYERS).schema
    return Codec(schema, lambda field: field.each(codec.read, field.players))


def an_object(description: str | None, codecs: Codecs) -> Codec:
    """Exactly these fields, in this order. It is read as a dict."""
    required = [name for name, it in codecs.items() if not (it.if_used or it.since)]
    properties = {name: it.schema for name, it in codecs.items()}
    schema = {"type": "object", "properties": properties, "required": required}

    def read(field: Field) -> dict[str, object]:
        field.only(in_version(codecs, field.version))
        return read_fields(field, codecs)

    summary = (description or "").partition("\n")[0].replace("`", "")
    return described(summary, Codec(schema | {"additionalProperties": False}, read))


def shape(name: str, kind: type, /, **codecs: Codec) -> Codec:
    """A class that is written as an object with these fields, and described by its docstring."""
    declare(kind, {name: it.if_used for name, it in codecs.items()})
    schema, read, *_ = an_object(kind.__doc__, codecs)
    return named(name, Codec(schema, lambda field: kind(**read(field))), kind)


def in_version(codecs: Codecs, version: int) -> Codecs:
    return {name: it for name, it in codecs.items() if it.since <= version}


def read_fields(field: Field, codecs: Codecs) -> dict[str, Any]:
    return {
        name: it.read(field[name])
        for name, it in codecs.items()
        if it.since <= field.version and (name in field.fields() or not it.if_used)
    }


def fields_in(source: object, codecs: Codecs, version: int) -> dict[str, object]:
    """What a document holds of a value."""
    return {
        name: getattr(source, name)
        for name, (_, _, added, test) in codecs.items()
        if added <= version and (test is None or test(getattr(source, name)))
    }


def header(kind: str, versions: Iterable[int]) -> dict[str, Codec]:
    """The first two fields of every document."""

    def read_kind(field: Field) -> str:
        is_right = isinstance(field.value, str) and field.value == kind
        return kind if is_right else field.refuse(repr(kind), "wrong_kind")

    def read_version(field: Field) -> int:
        if (found := field.integer()) not in versions:
            message = f"this release reads format {' or '.join(map(str, versions))}, not {found}"
            raise FormatError("unknown_version", message, field.path)
        return found

    return {
        "kind": Codec({"const": kind}, read_kind),
        "version": Codec({"enum": [*versions]}, read_version),
    }


def actions(name: str, forms: dict[type, str], read: Callable[[Field], object]) -> Codec:
    """A game's actions are written as their text. ``forms`` has a regular expression for each."""
    BY_CLASS.update({it: Codec({"type": "string", "pattern": f"^{forms[it]}$"}) for it in forms})
    return named(
        name, Codec({"type": "string", "pattern": f"^({'|'.join(forms.values())})$"}, read)
    )


@contextmanager
def as_fault_of(field: Field, code: str | None) -> Iterator[None]:
    """Any error in the block is a fault of this field. With no ``code`` it keeps its own."""
    try:
        yield
    except FormatError:
        raise
    except OkeyError as error:
        raise FormatError(code or error.code, str(error), field.path) from None


def _hand(field: Field) -> Hand:
    with as_fault_of(field, None):
        return Hand(TILES.read(field))


def _seed(field: Field) -> str:
    if isinstance(field.value, str) and is_seed_text(field.value):
        return str(field.value)
    # The value is not quoted: it may be one slip away from a secret.
    raise FormatError("bad_field", "expected 'int:', 'str:' or 'bytes:' and a seed", field.path)


def _reason(field: Field) -> str:
    with suppress(OkeyError):
        return as_reason(cast(str, field.value))
    field.refuse(f"text of up to {LONGEST_REASON} characters")


def _flag(field: Field) -> bool:
    return field.value if isinstance(field.value, bool) else field.refuse("true or false")


A_TILE = "([RYBK]([1-9]|1[0-3])|J)"
"""The regular expression of one."""
COMMON_ACTIONS = {
    Discard: f"discard {A_TILE}",
    DrawStock: "draw",
    TakeDiscard: "take",
    Deal: "deal",
}
_A_SEED = "^(int:(0|-?[1-9][0-9]*)$|bytes:([0-9a-f]{2})*$|str:)"
_COLORS = "R is red, Y yellow, B blue, K black, and J a false joker."

TEXT, FLAG, COUNT = Codec({"type": "string"}), Codec({"type": "boolean"}, _flag), audited(0)
SEED = named("seed", Codec({"type": "string", "pattern": _A_SEED}, _seed))
SEAT = named("seat", integer(0, MOST_PLAYERS - 1))._replace(
    read=lambda field: field.integer(0, field.players - 1)
)
SIZE = named("size", integer(0, BOX_SIZE))
TILE = named("tile", described(_COLORS, one_of(Tile, "a tile such as 'R5'")))
TILES = named("tiles", each(TILE, most=BOX_SIZE))
HAND = TILES._replace(read=_hand)
PHASE, PATTERN = named("phase", one_of(Phase)), one_of(Pattern)
GROUPS = each(shape("group", Group, kind=one_of(GroupKind), tiles=TILES, faces=TILES))
WIN = shape("win", Win, pattern=PATTERN, groups=GROUPS)
LAYOUT = shape("layout", Arrangement, groups=GROUPS, leftover=HAND, points=COUNT)
PROBLEMS = each(shape("problem", Problem, group=or_null(COUNT), code=TEXT, message=TEXT))
OF_A_REPORT = {"indicator": TILE, "wild": TILE, "tiles": TILES}
AMENDED_LATER = since(4, if_used(integer(0)))
AMENDMENT = shape(
    "amendment",
    Amendment,
    round_number=integer(1),
    changes=by_seat(integer(-LARGEST_POINTS, LARGEST_POINTS)),
    reason=Codec({"type": "string", "maxLength": LONGEST_REASON}, _reason),
    step=AMENDED_LATER,
)
_LINE = shape(
    "score_line",
    ScoreLine,
    seat=SEAT,
    code=one_of(get_args(LineCode)),
    points=integer(),
    reason=or_null(TEXT),
)
SCORECARD = shape(
    "scorecard",
    Scorecard,
    changes=by_seat(integer()),
    lines=each(_LINE),
    multiplier=integer(1),
    causes=each(one_of(["pairs", "on_wild", "from_hand"])),
)
