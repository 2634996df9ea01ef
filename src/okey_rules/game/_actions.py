"""The seven actions, their text and their ids."""

from __future__ import annotations

from typing import ClassVar, TypeAlias

import attrs

from okey_rules._checks import WrongTypeError, integer, quote
from okey_rules._notation import split_verb
from okey_rules._values import Value
from okey_rules.errors import NotationError
from okey_rules.tiles import Tile


def _tile(tile: Tile | str) -> Tile:
    return Tile.parse(tile)


class _BaseAction(Value):
    __slots__ = ()
    _verb: ClassVar[str]

    @property
    def id(self) -> int:
        """A number below `ACTION_COUNT` that never changes."""
        return _IDS[str(self)]

    def __str__(self) -> str:
        return self._verb

    def __reduce__(self) -> tuple[object, ...]:
        return parse_action, (str(self),)


@attrs.frozen(repr=False, getstate_setstate=False)
class _TileAction(_BaseAction):
    tile: Tile = attrs.field(converter=_tile)
    """The tile that goes on the player's pile."""

    def __str__(self) -> str:
        return f"{self._verb} {self.tile}"

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.tile!r})"


@attrs.frozen(getstate_setstate=False)
class _PlainAction(_BaseAction):
    pass


class Discard(_TileAction):
    """``discard R5``: end the turn with a discard. Ids 0 to 52."""

    __slots__ = ()
    _verb = "discard"


class Finish(_TileAction):
    """``finish R5``: discard a tile and reveal a winning hand. Ids 53 to 105."""

    __slots__ = ()
    _verb = "finish"


class DrawStock(_PlainAction):
    """``draw``: draw the next tile of the stock. Id 106."""

    __slots__ = ()
    _verb = "draw"


class TakeDiscard(_PlainAction):
    """``take``: take the tile that the previous player has just discarded. Id 107."""

    __slots__ = ()
    _verb = "take"


class ShowIndicator(_PlainAction):
    """``show``: show the indicator's twin. Id 108."""

    __slots__ = ()
    _verb = "show"


class Pass(_PlainAction):
    """``pass``: do not show; or, when the stock is empty, end the round. Id 109."""

    __slots__ = ()
    _verb = "pass"


class Deal(_PlainAction):
    """``deal``: start the next round. Id 110."""

    __slots__ = ()
    _verb = "deal"


Action: TypeAlias = Discard | Finish | DrawStock | TakeDiscard | ShowIndicator | Pass | Deal

# The engine hands out only these objects, so that it can compare them by identity.
DISCARDS = {tile: Discard(tile) for tile in Tile}
FINISHES = {tile: Finish(tile) for tile in Tile}
DRAW, TAKE, SHOW, PASS, DEAL = DrawStock(), TakeDiscard(), ShowIndicator(), Pass(), Deal()

_ACTIONS: tuple[Action, ...] = (
    *DISCARDS.values(),
    *FINISHES.values(),
    DRAW,
    TAKE,
    SHOW,
    PASS,
    DEAL,
)
BY_TEXT = {str(action): action for action in _ACTIONS}
_IDS = {text: id for id, text in enumerate(BY_TEXT)}

ACTION_COUNT = len(_ACTIONS)


def parse_action(text: str) -> Action:
    """Read an action from its text, in any letter case and with its tile in any spelling.

    >>> parse_action("Discard red 5"), parse_action("draw")
    (Discard(Tile.R5), DrawStock())
    """
    if not isinstance(text, str):
        raise WrongTypeError("an action or its text, such as 'discard R5'", text)
    if text in BY_TEXT:
        return BY_TEXT[text]
    verb, rest = split_verb(text)
    if rest and verb in (Discard._verb, Finish._verb):
        return BY_TEXT[f"{verb} {Tile.parse(rest)}"]
    if not rest and verb in BY_TEXT:
        return BY_TEXT[verb]
    raise NotationError(
        "unknown_action",
        f"{quote(text)} is not an action: "
        "write discard TILE, finish TILE, draw, take, show, pass or deal",
    )


def action_from_id(id: int) -> Action:
    """The action with this id.

    >>> action_from_id(4), action_from_id(110)
    (Discard(Tile.R5), Deal())
    """
    id = integer(id, "an action's id")
    if not 0 <= id < ACTION_COUNT:
        raise NotationError("bad_id", f"{quote(id)}: action ids run from 0 to {ACTION_COUNT - 1}")
    return _ACTIONS[id]


def read_action(action: Action | str) -> Action:
    """The engine's own object for an action or its text."""
    return parse_action(str(action) if isinstance(action, _BaseAction) else action)
