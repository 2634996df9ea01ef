"""The phases, actions, events and refusals that every game has."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, ClassVar, Generic, TypeVar

import attrs

from okey_rules._checks import about, checked, quote
from okey_rules._support._values import Name, Value
from okey_rules.errors import IllegalActionError
from okey_rules.tiles import Tile, read_tile
from okey_rules.tiles._spelling import misspelt, split_verb


class Phase(Name):
    """What the game is waiting for."""

    SHOW = "show"
    DRAW = "draw"
    DISCARD = "discard"
    ROUND_OVER = "round_over"
    GAME_OVER = "game_over"


ENDED = (Phase.ROUND_OVER, Phase.GAME_OVER)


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


ActionT = TypeVar("ActionT", covariant=True)


class BaseEvent(Value, Generic[ActionT]):
    """Each game declares the fields itself, so that its signature names its own actions."""

    __slots__ = ()

    if TYPE_CHECKING:

        @property
        def step(self) -> int: ...
        @property
        def seat(self) -> int: ...
        @property
        def action(self) -> ActionT: ...
        @property
        def tile(self) -> Tile | None: ...


class Objection:
    """A code, the cause in words, and the fields of the error that says so."""

    def __init__(self, code: str, cause: str, **fields: object) -> None:
        self.code, self.cause, self.fields = code, cause, fields


_GAME_OVER = Objection("game_over", "the game is over")
NOTHING_TO_TAKE = Objection("nothing_to_take", "the previous player's pile is empty")

WAITING_FOR = {
    Phase.SHOW: "it is time to show the indicator's twin or pass",
    Phase.DRAW: "it is time to draw or take a tile",
    Phase.DISCARD: "it is time to discard",
    Phase.ROUND_OVER: "the round is over, and it is time to deal",
}


def wrong_phase(phase: Phase) -> Objection:
    return _GAME_OVER if phase is Phase.GAME_OVER else Objection("wrong_phase", WAITING_FOR[phase])


def not_held(tile: Tile) -> Objection:
    return Objection("tile_not_held", f"the hand holds no {tile}", tile=tile, detail="none_held")


def refusal(action: object, reason: Objection, seat: int, phase: Phase) -> IllegalActionError:
    error = IllegalActionError(reason.code, f"cannot {action}: {reason.cause}")
    fields = {"tile": getattr(action, "tile", None), **reason.fields}
    return about(
        error, action=None if isinstance(action, str) else action, seat=seat, phase=phase, **fields
    )


def out_of_turn(player: int | None, mover: int | None) -> IllegalActionError:
    """It mentions no action and no hand, so a player learns nothing by moving out of turn."""
    if mover is None:
        return about(IllegalActionError(_GAME_OVER.code, _GAME_OVER.cause), seat=player)
    who, detail = (
        ("a spectator", "spectator") if player is None else (f"seat {quote(player)}", None)
    )
    message = f"{who} cannot move: it is the turn of seat {mover}"
    return about(IllegalActionError("not_your_turn", message), seat=player, detail=detail)
