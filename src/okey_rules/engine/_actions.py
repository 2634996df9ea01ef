"""The actions that every game has, and how an action's text is read."""

from collections.abc import Mapping
from typing import ClassVar, TypeVar

import attrs

from okey_rules._checks import checked
from okey_rules._support._values import Value
from okey_rules.tiles import Tile, read_tile
from okey_rules.tiles._spelling import misspelt, split_verb

_A = TypeVar("_A")


def as_tile(tile: Tile | str) -> Tile:
    return Tile.parse(tile)


@attrs.frozen(getstate_setstate=False)
class PlainAction(Value):
    """An action that is a verb alone."""

    _verb: ClassVar[str]
    _id: ClassVar[int]

    @property
    def id(self) -> int:
        """A number below `~okey_rules.ACTION_COUNT` that never changes."""
        return self._id

    def __str__(self) -> str:
        return self._verb

    def __reduce__(self) -> tuple[object, ...]:
        return type(self), ()


@attrs.frozen(repr=False, getstate_setstate=False)
class TileAction(Value):
    """An action that puts a tile on the player's pile."""

    _verb: ClassVar[str]
    _first_id: ClassVar[int]

    tile: Tile = attrs.field(converter=as_tile)
    """The tile that goes on the player's pile."""

    @property
    def id(self) -> int:
        """A number below `~okey_rules.ACTION_COUNT` that never changes."""
        return self._first_id + self.tile.id

    def __str__(self) -> str:
        return self._verb + " " + self.tile

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.tile!r})"

    def __reduce__(self) -> tuple[object, ...]:
        return type(self), (self.tile,)


class Discard(TileAction):
    """``discard R5``: end the turn with a discard. Ids 0 to 52."""

    __slots__ = ()
    _verb, _first_id = "discard", 0


class DrawStock(PlainAction):
    """``draw``: draw the next tile of the stock. Id 106."""

    __slots__ = ()
    _verb, _id = "draw", 106


class TakeDiscard(PlainAction):
    """``take``: take the tile that the previous player has just discarded. Id 107."""

    __slots__ = ()
    _verb, _id = "take", 107


class Deal(PlainAction):
    """``deal``: start the next round. Id 110."""

    __slots__ = ()
    _verb, _id = "deal", 110


# The engines hand out only these objects, so that they can compare them by identity.
DISCARDS = {tile: Discard(tile) for tile in Tile}
DRAW, TAKE, DEAL = DrawStock(), TakeDiscard(), Deal()


def look_up_action(
    text: object, by_text: Mapping[str, _A], forms: str, wild: Tile | None = None
) -> _A:
    """The action that is a verb, or a verb and a tile, in any letter case and spelling."""
    text = checked(text, str, "an action or its text, such as 'discard R5'")
    if text in by_text:
        return by_text[text]
    verb, rest = split_verb(text)
    if rest and f"{verb} {Tile.J}" in by_text:
        return by_text[f"{verb} {read_tile(rest, wild)}"]
    if not rest and verb in by_text:
        return by_text[verb]
    raise misspelt("unknown_action", text, f"is not an action: write {forms}")
