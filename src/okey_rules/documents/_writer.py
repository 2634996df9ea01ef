"""Spell values in JSON's types, or straight away as JSON text."""

from __future__ import annotations

import json
from typing import Any, Final, final

from okey_rules.tiles import Tile
from okey_rules.tiles._hand import Hand, bag_in

_HAND: Final = Hand
_TILE: Final = Tile
_TEXTS: Final[dict[object, str]] = {tile: str(tile) for tile in Tile}
_QUOTED: Final[dict[object, str]] = {tile: f'"{tile}"' for tile in Tile}
_MOST_REMEMBERED: Final = 20_000
_QUOTE: Final = json.encoder.encode_basestring_ascii


def is_used(value: object) -> bool:
    """An optional field is left out while it is ``None``, or a tuple with nothing in it but 0."""
    return any(value) if isinstance(value, tuple) else value is not None


@final
class Writer:
    """Writes each class in ``names`` as an object with those fields, and other values as text.

    ``optional`` has the fields of each class that are written only if they are used.
    """

    def __init__(self, names: dict[type, tuple[str, ...]], optional: dict[type, list[str]]) -> None:
        self.names = names
        self.optional = optional
        self._keys: dict[type, list[tuple[str, str, bool]]] = {
            kind: [(it, f',"{it}":', it in optional.get(kind, ())) for it in own]
            for kind, own in names.items()
        }
        # A game's views share their events, actions, groups and results, so each is spelled once.
        # An entry holds its object, so that nothing else can get that identity.
        self._remembered: dict[int, tuple[object, str]] = {}

    def plain(self, value: Any) -> object:
        kind = type(value)
        if kind is _TILE:
            return _TEXTS[value]
        if value is None or isinstance(value, int):
            return value
        if isinstance(value, tuple):
            return self._list(value)
        if kind is _HAND:
            return self._list(bag_in(value).tiles())
        names = self.names.get(kind)
        if names is not None:
            return (
                self.plain_fields(self._used_fields(value))
                if self.optional.get(kind)
                else self.fields(value, names)
            )
        if isinstance(value, dict):
            return self.plain_fields(value)
        return value if isinstance(value, float) else str(value)

    def _list(self, items: tuple[object, ...]) -> list[object]:
        return [self.plain(item) for item in items]

    def plain_fields(self, fields: dict[str, object]) -> dict[str, object]:
        return {name: self.plain(item) for name, item in fields.items()}

    def as_held(self, source: object, names: tuple[str, ...]) -> dict[str, object]:
        return {name: getattr(source, name) for name in names}

    def fields(self, source: object, names: tuple[str, ...]) -> dict[str, object]:
        return {name: self.plain(getattr(source, name)) for name in names}

    def text(self, fields: dict[str, object]) -> str:
        """The JSON of `plain_fields`, without building that. No field may hold a float."""
        parts: list[str] = []
        self._write(fields, parts)
        return "".join(parts)

    def _write(self, value: Any, parts: list[str]) -> None:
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
                self._write(item, parts)
                mark = ","
            parts.append("]" if items else "[]")
        elif isinstance(value, dict):
            mark = '{"'
            for name, item in value.items():
                parts.append(mark + name + '":')
                self._write(item, parts)
                mark = ',"'
            parts.append("}")
        elif isinstance(value, str):
            parts.append(_QUOTE(value))
        else:
            identity = id(value)
            entry = self._remembered.get(identity)
            if entry is None:
                if len(self._remembered) >= _MOST_REMEMBERED:
                    self._remembered.clear()
                self._remembered[identity] = entry = value, self._spelled(value)
            parts.append(entry[1])

    def _spelled(self, value: object) -> str:
        keys = self._keys.get(type(value))
        if keys is None:
            return _QUOTE(str(value))
        parts = ["{"]
        for name, key, is_optional in keys:
            item = getattr(value, name)
            if not is_optional or is_used(item):
                parts.append(key if len(parts) > 1 else key[1:])
                self._write(item, parts)
        parts.append("}")
        return "".join(parts)

    def _used_fields(self, value: object) -> dict[str, object]:
        fields = self.as_held(value, self.names[type(value)])
        for name in self.optional.get(type(value), ()):
            if not is_used(fields[name]):
                del fields[name]
        return fields
