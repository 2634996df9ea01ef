"""An action as one seat saw it."""

from typing import Generic, TypeVar

import attrs

from okey_rules._support._values import Value
from okey_rules.tiles import Tile

ActionT = TypeVar("ActionT", covariant=True)


@attrs.frozen
class BaseEvent(Value, Generic[ActionT]):
    step: int
    """The game's ``step`` once the action was applied."""
    seat: int
    """Who acted."""
    action: ActionT
    """What they did."""
    tile: Tile | None
    """The one tile that the action moved or showed. A draw hides it from the other seats."""
