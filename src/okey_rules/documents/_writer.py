"""Spell values in JSON's types."""

from __future__ import annotations

from typing import Any, Final, final

from okey_rules.tiles import Tile
from okey_rules.tiles._hand import Hand, bag_in

_HAND: Final = Hand
_TILE: Final = Tile
_TEXTS: Final[dict[object, str]] = {tile: str(tile) for tile in Tile}


@final
class Writer:
    """Writes each class in ``names`` as an object with those fields, and other values as text.

    A field named in ``optional`` is left out while it is empty.
    """

    def __init__(self, names: dict[type, tuple[str, ...]], optional: list[str]) -> None:
        self.names = names
        self.optional = optional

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
        if names is None:
            return value if isinstance(value, float) else str(value)
        return self.fields(value, names)

    def _list(self, items: tuple[object, ...]) -> list[object]:
        return [self.plain(item) for item in items]

    def fields(self, source: object, names: tuple[str, ...]) -> dict[str, object]:
        data = {name: self.plain(getattr(source, name)) for name in names}
        for name in self.optional:
            if name in data and not data[name]:
                del data[name]
        return data
