"""What states and views report: events, and the results of rounds."""

from typing import Literal

import attrs

from okey_rules.classic._actions import Action
from okey_rules.engine._events import BaseEvent
from okey_rules.engine._scorecards import BaseResult
from okey_rules.solver._results import Arrangement, Group, Win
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
