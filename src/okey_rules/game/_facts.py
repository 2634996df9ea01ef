"""The small values that states and views report."""

from __future__ import annotations

from typing import Literal

import attrs

from okey_rules._values import Name, Value
from okey_rules.game._actions import Action
from okey_rules.solver._results import Win
from okey_rules.tiles import Tile

Reason = Literal["won", "stock_empty", "turn_limit", "shown"]


class Phase(Name):
    """What the game is waiting for."""

    SHOW = "show"
    DRAW = "draw"
    DISCARD = "discard"
    ROUND_OVER = "round_over"
    GAME_OVER = "game_over"


@attrs.frozen
class Event(Value):
    """An action as one seat saw it."""

    step: int
    """The game's `GameState.step` once the action was applied."""
    seat: int
    """Who acted."""
    action: Action
    """What they did."""
    tile: Tile | None
    """The tile drawn, taken, discarded or shown. A draw hides it from the other seats."""


@attrs.frozen
class RoundResult(Value):
    """How a round ended."""

    reason: Reason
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
