"""Values as Pydantic fields and FastAPI's replies. Only Pydantic's own hooks import this."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import attrs
from pydantic import GetCoreSchemaHandler, GetJsonSchemaHandler
from pydantic_core import (
    CoreSchema,
    PydanticCustomError,
    PydanticSerializationUnexpectedValue,
    core_schema,
)

from okey_rules._checks import WrongTypeError, checked, quote
from okey_rules._support._house_rules import HouseRules
from okey_rules._support._sizes import BOX_SIZE
from okey_rules.documents._saved import Saved
from okey_rules.engine._actions import PlainAction, TileAction
from okey_rules.engine._record import BaseRecord
from okey_rules.engine._slip import BaseEntry
from okey_rules.engine._state import State
from okey_rules.errors import NotationError, OkeyError
from okey_rules.interop._data import to_data
from okey_rules.interop._definitions import read_shape, reference_to, shape_of
from okey_rules.tiles import Tile
from okey_rules.tiles._hand import Hand
from okey_rules.tiles._spelling import split_verb
from okey_rules.variants._finding import CLASSIC, game_named

_TILE = "([RYBK]([1-9]|1[0-3])|J)"
_WITH_FACE = f"{_TILE}(={_TILE})?"
_ACTIONS = {
    "Discard": f"discard {_TILE}",
    "Finish": f"finish {_TILE}",
    "DrawStock": "draw",
    "TakeDiscard": "take",
    "ShowIndicator": "show",
    "Pass": "pass",
    "Deal": "deal",
    "Lay": f"lay( {_WITH_FACE}){{2,13}}",
    "LayOff": f"lay {_WITH_FACE} on [0-9]+",
    "Swap": f"swap {_TILE} on [0-9]+",
}


def _read_action(kind: type[object], text: object) -> object:
    """The verb chooses the reader, so that every member of a union gives the true cause."""
    text = checked(text, str, "an action's text, such as 'discard R5'")
    verb, _ = split_verb(text)
    action = (game_named("101") if verb in ("lay", "swap") else CLASSIC).parse_action(text)
    if not isinstance(action, kind):
        raise NotationError("unknown_action", f"{quote(text)} is not an action that is taken here")
    return action


def _reader(kind: type[object]) -> Callable[[object], object]:
    def read(data: Any) -> object:
        try:
            if isinstance(data, kind):
                return data
            if kind is Tile:
                return Tile.parse(data)
            if issubclass(kind, HouseRules | BaseEntry):
                return kind.from_data(data)
            if issubclass(kind, Saved):
                return kind.from_dict(data)
            if issubclass(kind, Hand):
                return kind(data)
            if shape_of(kind):
                raise WrongTypeError(f"a {kind.__name__}, which is written but never read", data)
            return _read_action(kind, data)
        except OkeyError as error:
            raise PydanticCustomError(error.code, "{cause}", {"cause": str(error)}) from None

    return read


def _writer(kind: type) -> core_schema.WrapSerializerFunction:
    def write(
        value: object,
        trim: core_schema.SerializerFunctionWrapHandler,
        info: core_schema.SerializationInfo,
    ) -> object:
        if value is not None and not isinstance(value, kind):
            try:  # Pydantic does not validate a default, which may be text.
                _reader(kind)(value)
            except PydanticCustomError:  # In a union, the next member then gets its turn.
                raise PydanticSerializationUnexpectedValue(f"expected a {kind.__name__}") from None
        if info.exclude and isinstance(value, State | BaseRecord):
            cause = "its other fields still give every tile away: send state.view(seat) instead"
            raise OkeyError("bad_argument", f"a {kind.__name__} refuses exclude, since {cause}")
        if info.include is not None or info.exclude is not None:
            return trim(to_data(value))
        return to_data(value) if info.mode_is_json() else value

    return write


def _has_data(kind: type[object]) -> bool:
    is_read = issubclass(kind, Tile | Hand | HouseRules | PlainAction | TileAction)
    return is_read or kind.__name__ in _ACTIONS or shape_of(kind) is not None


def core_schema_of(kind: type[object], source: object, handler: GetCoreSchemaHandler) -> CoreSchema:
    if not _has_data(kind):
        return handler(source)
    read, anything = _reader(kind), core_schema.any_schema()
    writer = core_schema.wrap_serializer_function_ser_schema(
        _writer(kind), info_arg=True, schema=anything
    )
    if kind is Tile:  # It is an enum, which Pydantic describes by itself.
        return core_schema.no_info_before_validator_function(
            read, handler(kind), serialization=writer
        )
    # This is never run. From it Pydantic learns that `strict` is allowed, and that `min_length`
    # counts a hand's tiles.
    shape = core_schema.list_schema() if issubclass(kind, Hand) else core_schema.str_schema()
    return core_schema.no_info_wrap_validator_function(
        lambda data, _: read(data), shape, serialization=writer
    )


def json_schema_of(
    kind: type[object], schema: CoreSchema, handler: GetJsonSchemaHandler
) -> dict[str, object]:
    """The standard spelling, which is what is written. Other spellings are read too."""
    if kind is Tile or not _has_data(kind):
        return handler(schema)
    if issubclass(kind, BaseEntry) and handler.mode == "validation":
        typed = {"type": ["string", "integer", "boolean", "array", "null"]}
        as_a_form = {"type": "object", "properties": dict.fromkeys(attrs.fields_dict(kind), typed)}
        return {"anyOf": [reference_to(shape_of(kind) or "", handler), as_a_form]}
    if name := shape_of(kind):
        return reference_to(name, handler)
    if issubclass(kind, Hand):
        tile = {"type": "string", "pattern": f"^{_TILE}$"}
        tiles = {"type": "array", "items": tile, "maxItems": BOX_SIZE}
        return {"anyOf": [tiles, {"type": "string"}]} if handler.mode == "validation" else tiles
    if issubclass(kind, HouseRules):
        rules = read_shape("rules" if issubclass(kind, CLASSIC.rules_type) else "okey101_rules")
        if handler.mode == "validation":
            del rules["required"]
        return rules
    return {"type": "string", "pattern": f"^{_ACTIONS[kind.__name__]}$"}
