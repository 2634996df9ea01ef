"""The seven actions, with their text and their ids; their events; and the results of rounds."""

from typing import Literal, TypeAlias

import attrs

from okey_rules._checks import integer, quote
from okey_rules.engine._actions import (
    DEAL,
    DISCARDS,
    DRAW,
    TAKE,
    BaseEvent,
    Deal,
    Discard,
    DrawStock,
    PlainAction,
    TakeDiscard,
    TileAction,
    look_up_action,
)
from okey_rules.engine._scorecards import BaseResult
from okey_rules.errors import NotationError
from okey_rules.solver._results import Arrangement, Group, Win
from okey_rules.tiles import Tile


class Finish(TileAction):
    """``finish R5``: discard a tile and reveal a winning hand. Ids 53 to 105."""

    __slots__ = ()
    _verb, _first_id = "finish", 53


class ShowIndicator(PlainAction):
    """``show``: show the indicator's twin. Id 108."""

    __slots__ = ()
    _verb, _id = "show", 108


class Pass(PlainAction):
    """``pass``: do not show; or, when the stock is empty, end the round. Id 109."""

    __slots__ = ()
    _verb, _id = "pass", 109


Action: TypeAlias = Discard | Finish | DrawStock | TakeDiscard | ShowIndicator | Pass | Deal

FINISHES = {tile: Finish(tile) for tile in Tile}
SHOW, PASS = ShowIndicator(), Pass()

ACTIONS: tuple[Action, ...] = (*DISCARDS.values(), *FINISHES.values(), DRAW, TAKE, SHOW, PASS, DEAL)
ACTION_COUNT = len(ACTIONS)

_BY_TEXT = {str(action): action for action in ACTIONS}
_FORMS = "discard TILE, finish TILE, draw, take, show, pass or deal"


def parse_action(text: str) -> Action:
    """Read an action from its text, in any letter case and with its tile in any spelling.

    >>> parse_action("Discard red 5"), parse_action("draw")
    (Discard(Tile.R5), DrawStock())
    """
    return look_up_action(text, _BY_TEXT, _FORMS)


def action_from_id(id: int) -> Action:
    """The action with this id.

    >>> action_from_id(4), action_from_id(110)
    (Discard(Tile.R5), Deal())
    """
    id = integer(id, "an action's id")
    if not 0 <= id < ACTION_COUNT:
        raise NotationError("bad_id", f"{quote(id)}: action ids run from 0 to {ACTION_COUNT - 1}")
    return ACTIONS[id]


def read_action(action: object, wild: Tile | None = None) -> Action:
    """The engine's own object for an action or its text."""
    is_action = isinstance(action, (TileAction, PlainAction))
    return look_up_action(str(action) if is_action else action, _BY_TEXT, _FORMS, wild)


Ending = Literal["won", "stock_empty", "turn_limit", "shown"]


@attrs.frozen
class Event(BaseEvent[Action]):
    """An action as one seat saw it."""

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
    """``"won"``, ``"stock_empty"``, ``"turn_limit"``, or ``"shown"`` if showing ended the game."""
    dealer: int
    """Who dealt the round."""
    indicator: Tile
    """The round's indicator."""
    shown_by: int | None
    """Who showed the indicator's twin, if anyone."""
    losses: tuple[int, ...]
    """The points against each seat in the round, showing included. A gain is negative."""
    winner: int | None
    """Who won the round, if anyone."""
    win: Win | None
    """The winner's 14 tiles."""
    discard: Tile | None
    """The winner's last discard."""
    layouts: tuple[Arrangement | None, ...] | None = None
    """Under ``"leftovers"``, each seat's hand as it was counted. The winner's is ``None``."""


def _tiles_in(groups: tuple[Group, ...]) -> list[Tile]:
    return [tile for group in groups for tile in group.tiles]


def revealed_hands(result: RoundResult) -> dict[int, list[Tile]]:
    """The hands that the end of a round showed, by seat."""
    hands = {
        seat: sorted([*_tiles_in(layout.groups), *layout.leftover])
        for seat, layout in enumerate(result.layouts or ())
        if layout is not None
    }
    if result.winner is not None and result.win is not None:
        hands[result.winner] = sorted(_tiles_in(result.win.groups))
    return hands
