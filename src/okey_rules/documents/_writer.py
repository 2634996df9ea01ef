"""Spell values as JSON text."""

from __future__ import annotations

import json
from collections.abc import Callable
from typing import Any, Final

from okey_rules._support._values import Value
from okey_rules.tiles import Tile
from okey_rules.tiles._hand import Hand, bag_in

_HAND: Final = Hand
_TILE: Final = Tile
_QUOTED: Final[dict[object, str]] = {tile: f'"{tile}"' for tile in Tile}
_QUOTE: Final = json.encoder.encode_basestring_ascii
_KEEP_TEXT: Final = vars(Value)["_json"].__set__
_KEYS: Final[dict[type, list[tuple[str, str, Callable[[object], bool] | None]]]] = {}


def declare(kind: type, fields: dict[str, Callable[[object], bool] | None]) -> None:
    """Give a class's fields, each with any test that its value must pass to be written."""
    _KEYS[kind] = [(name, f',"{name}":', if_used) for name, if_used in fields.items()]


def is_used(value: object) -> bool:
    """The usual test: it is not ``None``, nor a tuple with nothing in it but 0."""
    return any(value) if isinstance(value, tuple) else value is not None


def text_of(value: object) -> str:
    """A value of a declared class becomes an object. Any other, such as an action, is text."""
    parts: list[str] = []
    _write(value, parts)
    return "".join(parts)


def _write(value: Any, parts: list[str]) -> None:
    kind = type(value)
    if kind is _TILE:
        parts.append(_QUOTED[value])
    elif value is None or isinstance(value, bool):
        parts.append("null" if value is None else "true" if value else "false")
    elif isinstance(value, int):
        parts.append(str(value))
    elif isinstance(value, tuple) or kind is _HAND:
        items: tuple[object, ...] = bag_in(value).tiles() if kind is _HAND else value
        mark = "["
        for item in items:
            parts.append(mark)
            _write(item, parts)
            mark = ","
        parts.append("]" if items else "[]")
    elif isinstance(value, dict):
        mark = '{"'
        for name, item in value.items():
            parts.append(mark + name + '":')
            _write(item, parts)
            mark = ',"'
        parts.append("}" if value else "{}")
    elif isinstance(value, str):
        parts.append(_QUOTE(value))
    elif isinstance(value, float):
        parts.append(json.dumps(value))
    else:
        # A game's views share their events, actions, groups and results, so each keeps its text.
        text: str | None = getattr(value, "_json", None)
        if text is None:
            text = _spelled(value)
            _KEEP_TEXT(value, text)
        parts.append(text)


def _spelled(value: object) -> str:
    keys = _KEYS.get(type(value))
    if keys is None:
        return _QUOTE(str(value))
    parts = ["{"]
    for name, key, if_used in keys:
        item = getattr(value, name)
        if if_used is None or if_used(item):
            parts.append(key if len(parts) > 1 else key[1:])
            _write(item, parts)
    parts.append("}")
    return "".join(parts)
