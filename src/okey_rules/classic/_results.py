"""What states and views report: events, and the results of rounds."""

from typing import Literal

import attrs

from okey_rules._support._values import Drawable
from okey_rules.classic._actions import Action
from okey_rules.engine._events import BaseEvent
from okey_rules.solver._results import Win
from okey_rules.tiles import Tile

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


@attrs.frozen
class RoundResult(Drawable):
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
    """What each seat lost in the round, showing included."""
    winner: int | None
    """Who won the round, if anyone."""
    win: Win | None
    """The winner's 14 tiles."""
    discard: Tile | None
    """The winner's last discard."""


def revealed_tiles(result: RoundResult) -> list[Tile]:
    groups = result.win.groups if result.win else ()
    return sorted(tile for group in groups for tile in group.tiles)
