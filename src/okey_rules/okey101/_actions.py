"""The three plays and the text of every action; their events; and the results of rounds."""

import re
from typing import Literal, NamedTuple, TypeAlias

import attrs

from okey_rules._checks import checked, integer, quote
from okey_rules._support._sizes import BOX_SIZE
from okey_rules._support._values import Value, member_of
from okey_rules.engine._actions import (
    DEAL,
    DISCARDS,
    DRAW,
    TAKE,
    BaseEvent,
    Deal,
    Discard,
    DrawStock,
    TakeDiscard,
    as_tile,
    look_up_action,
)
from okey_rules.engine._scorecards import BaseResult
from okey_rules.rules import Pattern
from okey_rules.solver._melds import kind_of
from okey_rules.solver._results import Group, GroupKind
from okey_rules.tiles import Tile
from okey_rules.tiles._hand import Hand, list_tiles, read_tiles
from okey_rules.tiles._spelling import fold, misspelt, read_tokens, split_verb

Spelled: TypeAlias = list[tuple[Tile, Tile | None]]
"""Tiles as they were typed, each with its face if that was given."""


def _as_group(group: Group) -> Group:
    kind = member_of(GroupKind, checked(group, Group, "a Group").kind)
    tiles, faces = tuple(read_tiles(group.tiles)), tuple(read_tiles(group.faces))
    return Group(kind, tiles, faces)


def _as_place(on: int) -> int:
    return integer(on, "the number of a group")


def _spelled_place(on: int) -> str:
    return str(on) if 0 <= on <= BOX_SIZE else quote(on)


def _as_face(face: Tile | str | None) -> Tile | None:
    return None if face is None else Tile.parse(face)


@attrs.frozen
class Lay(Value):
    """``lay R4 J=R5 R6``: put a new group on the table."""

    group: Group = attrs.field(converter=_as_group)
    """A run ascends, a set is in colour order, and a pair has its wild last."""

    def __str__(self) -> str:
        is_whole = len(self.group.tiles) == len(self.group.faces)
        return f"lay {self.group if is_whole else ' '.join(self.group.tiles)}"


@attrs.frozen
class LayOff(Value):
    """``lay R8 on 3``: add a tile to a run, or to a set of three."""

    tile: Tile = attrs.field(converter=as_tile)
    """As printed."""
    on: int = attrs.field(converter=_as_place)
    """The group's place in the table."""
    face: Tile | None = attrs.field(default=None, converter=_as_face)
    """What a wild on a run stands for, as in ``lay K10=R8 on 3``; otherwise ``None``."""

    def __str__(self) -> str:
        return f"lay {self.tile}{f'={self.face}' if self.face else ''} on {_spelled_place(self.on)}"


@attrs.frozen
class Swap(Value):
    """``swap R8 on 3``: put a tile in the place of a wild that stands for it, and take the wild."""

    tile: Tile = attrs.field(converter=as_tile)
    """As printed."""
    on: int = attrs.field(converter=_as_place)
    """The group's place in the table."""

    def __str__(self) -> str:
        return f"swap {self.tile} on {_spelled_place(self.on)}"


Play: TypeAlias = Lay | LayOff | Swap
Action: TypeAlias = Discard | DrawStock | TakeDiscard | Lay | LayOff | Swap | Deal


class LooseLay(NamedTuple):
    """Tiles whose group only an indicator can tell."""

    spelled: Spelled

    def __str__(self) -> str:
        return " ".join(["lay", *(f"{it}={face}" if face else it for it, face in self.spelled)])


class LooseSwap(NamedTuple):
    """A swap that was typed with a face, which only an indicator can check."""

    swap: Swap
    face: Tile

    def __str__(self) -> str:
        return f"swap {self.swap.tile}={self.face} on {self.swap.on}"


Loose: TypeAlias = Action | LooseLay | LooseSwap

_COMMON: tuple[Action, ...] = (*DISCARDS.values(), DRAW, TAKE, DEAL)
_BY_TEXT = {str(action): action for action in _COMMON}
_FORMS = "draw, take, lay TILES, lay TILE on N, swap TILE on N, discard TILE or deal"


def spelled(tiles: object, wild: Tile | None) -> Spelled:
    """Read text, a group or an iterable of tiles."""
    if isinstance(tiles, Group):
        tiles = str(Lay(tiles)).removeprefix("lay ")
    if not isinstance(tiles, str):
        return [(tile, None) for tile in read_tiles(tiles, wild)]
    return [(Tile(it.name), _as_face(it.face)) for it in list_tiles(read_tokens(tiles, wild))]


def read_loosely(action: object, wild: Tile | None) -> Loose:
    """An action or its text. The four common actions come back as the engine's own objects."""
    if isinstance(action, Lay | LayOff | Swap):
        return action
    if isinstance(action, Discard | DrawStock | TakeDiscard | Deal):
        return _BY_TEXT[str(action)]
    text = checked(action, str, "an action of Okey 101 or its text, such as 'discard R5'")
    verb, rest = split_verb(text)
    if verb in ("lay", "swap") and rest:
        place = re.search(r"\bon\s++#?(\d{1,9})\s*+\Z", fold(rest))
        if place is None and verb == "lay" and not re.search(r"\bon\b", fold(rest)):
            return LooseLay(spelled(rest, wild))
        if place is not None and len(tiles := spelled(rest[: place.start()], wild)) == 1:
            (tile, face), on = tiles[0], int(place[1])
            if verb == "lay":
                return LayOff(tile, on, face)
            return Swap(tile, on) if face is None else LooseSwap(Swap(tile, on), face)
    return look_up_action(text, _BY_TEXT, _FORMS, wild)


def read_action(action: object) -> Action:
    """An action or its exact text."""
    read = read_loosely(action, None)
    if isinstance(read, LooseSwap):
        if read.swap.tile not in (read.face, Tile.J):
            cause = "is no swap: a tile that is swapped in stands only for itself"
            raise misspelt("unknown_action", str(action), cause)
        return read.swap
    if not isinstance(read, LooseLay):
        return read
    faces = tuple(face or tile for tile, face in read.spelled)
    if (kind := kind_of(faces, high_one=False)) is None:
        raise misspelt(
            "unknown_action",
            str(action),
            "is not a group as the library writes it, such as "
            "'lay R4 J=R5 R6': only a state's apply reads looser text",
        )
    return Lay(Group(kind, tuple(tile for tile, _ in read.spelled), faces))


def parse_action(text: str) -> Action:
    """Read an action from its text. A group must be in order, with ``=`` for each other face.

    `GameState.apply` also takes looser text, since a state knows its indicator.

    >>> print(okey101.parse_action("Lay red 4, J=R5, red 6"))
    lay R4 J=R5 R6
    >>> okey101.parse_action("swap R8 on 3")
    Swap(tile=Tile.R8, on=3)
    """
    return read_action(checked(text, str, "an action's text, such as 'discard R5'"))


Ending = Literal["won", "stock_empty", "all_pairs"]
NO_BONUSES = attrs.Factory(lambda source: (0,) * len(source.fines), takes_self=True)


@attrs.frozen
class Event(BaseEvent[Action]):
    """An action as one seat saw it. A lay has no ``tile``: its action has the group."""

    step: int
    """The game's ``step`` once the action was applied."""
    seat: int
    """Who acted."""
    action: Action
    """What they did."""
    tile: Tile | None
    """The one tile that the action moved or showed. A draw hides it from the other seats."""


@attrs.frozen(repr=False, getstate_setstate=False)
class RoundResult(BaseResult):
    """How a round ended."""

    reason: Ending
    """``"won"``, ``"stock_empty"``, or ``"all_pairs"`` if the round was void."""
    dealer: int
    """Who dealt the round."""
    indicator: Tile
    """The round's indicator."""
    winner: int | None
    """Who finished, if anyone."""
    discard: Tile | None
    """The winner's last discard."""
    multiplier: int
    """Doubled for pairs, for a finish on a wild, and for one from hand; 1 with no winner."""
    opened: tuple[Pattern | None, ...]
    """How each seat had opened."""
    hands: tuple[Hand, ...]
    """What each seat still held."""
    fines: tuple[int, ...]
    """What each seat was fined."""
    points: tuple[int, ...]
    """What each seat scored, fines and bonuses included."""
    bonuses: tuple[int, ...] = attrs.field(default=NO_BONUSES)
    """What each seat's opening earned."""
