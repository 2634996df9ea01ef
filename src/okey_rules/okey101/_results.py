"""What states and views report: events, and the results of rounds."""

from typing import Literal

import attrs

from okey_rules.engine._events import BaseEvent
from okey_rules.engine._scorecards import BaseResult
from okey_rules.okey101._actions import Action
from okey_rules.rules import Pattern
from okey_rules.tiles import Tile
from okey_rules.tiles._hand import Hand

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
