"""Values as Pydantic fields and FastAPI's replies. Only Pydantic's own hooks import this."""

from __future__ import annotations

from collections.abc import Callable
from copy import deepcopy
from typing import Any

import attrs
from pydantic import GetCoreSchemaHandler, GetJsonSchemaHandler, TypeAdapter
from pydantic_core import (
    CoreSchema,
    PydanticCustomError,
    PydanticSerializationUnexpectedValue,
    core_schema,
)

from okey_rules._checks import WrongTypeError, checked, quote
from okey_rules._support._house_rules import HouseRules
from okey_rules._support._sizes import BOX_SIZE
from okey_rules.documents._codecs import A_TILE, DEFINITIONS
from okey_rules.documents._json import Saved
from okey_rules.documents._pads import BaseEntry
from okey_rules.engine._game import BaseRecord, State
from okey_rules.errors import NotationError, OkeyError
from okey_rules.interop import codec_of, to_data
from okey_rules.tiles import Tile
from okey_rules.tiles._hand import Hand
from okey_rules.tiles._spelling import split_verb
from okey_rules.variants import game_named, games


def _read_action(kind: type[object], text: object) -> object:
    """The verb chooses the reader, so that every member of a union gives the true cause."""
    text = checked(text, str, "an action's text, such as 'discard R5'")
    verb, _ = split_verb(text)
    action = game_named("101" if verb in ("lay", "swap") else "classic").parse_action(text)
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
            if (codec := codec_of(kind)) and "$ref" in codec.schema:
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


def core_schema_of(kind: type[object], source: object, handler: GetCoreSchemaHandler) -> CoreSchema:
    if not issubclass(kind, Tile | Hand) and codec_of(kind) is None:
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
    if issubclass(kind, Hand):
        tile = {"type": "string", "pattern": f"^{A_TILE}$"}
        tiles = {"type": "array", "items": tile, "maxItems": BOX_SIZE}
        return {"anyOf": [tiles, {"type": "string"}]} if handler.mode == "validation" else tiles
    if kind is Tile or (codec := codec_of(kind)) is None:
        return handler(schema)
    if issubclass(kind, HouseRules):
        rules = deepcopy(DEFINITIONS[_name_in(codec.schema)])
        if handler.mode == "validation":
            del rules["required"]
        return rules
    written: dict[str, object] = _resolved(codec.schema, handler)
    if issubclass(kind, BaseEntry) and handler.mode == "validation":
        typed = {"type": ["string", "integer", "boolean", "array", "null"]}
        as_a_form = {"type": "object", "properties": dict.fromkeys(attrs.fields_dict(kind), typed)}
        return {"anyOf": [written, as_a_form]}
    return written


def _name_in(reference: dict[str, str]) -> str:
    return reference["$ref"].removeprefix("#/$defs/")


def reference_to(name: str, handler: GetJsonSchemaHandler) -> dict[str, object]:
    """An object becomes a named component, such as ``OkeyView``. Anything else is spelt out."""
    for game in games():  # Advice has either game's actions, so both must be defined.
        game.format()
    shape = dict(DEFINITIONS[name])
    if name == "tile":
        named = TypeAdapter(Tile).core_schema
    elif shape.get("type") == "object":
        title = shape["title"] = f"Okey{name.removeprefix('okey').title().replace('_', '')}"
        describe = {"pydantic_js_functions": [lambda _, inner: _resolved(shape, inner)]}
        named = core_schema.any_schema(ref=f"okey_rules.{title}", metadata=describe)
    else:
        return {key: _resolved(value, handler) for key, value in shape.items()}
    # Pydantic makes a component only of a schema that lies inside another.
    return dict(handler(core_schema.list_schema(named))["items"])


def _resolved(part: object, handler: GetJsonSchemaHandler) -> Any:
    if isinstance(part, list):
        return [_resolved(item, handler) for item in part]
    if not isinstance(part, dict):
        return part
    if "$ref" in part:
        return reference_to(_name_in(part), handler)
    return {key: _resolved(value, handler) for key, value in part.items()}
