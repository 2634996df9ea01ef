"""Spell values in JSON's types."""

from __future__ import annotations

from typing import Any, Final, final

from okey_rules.tiles import Tile
from okey_rules.tiles._hand import Hand, bag_in

_HAND: Final = Hand
_TILE: Final = Tile
_TEXTS: Final[dict[object, str]] = {tile: str(tile) for tile in Tile}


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
        data = self.fields(value, names)
        for name in self.optional.get(kind, ()):
            if not is_used(getattr(value, name)):
                del data[name]
        return data

    def _list(self, items: tuple[object, ...]) -> list[object]:
        return [self.plain(item) for item in items]

    def fields(self, source: object, names: tuple[str, ...]) -> dict[str, object]:
        return {name: self.plain(getattr(source, name)) for name in names}
