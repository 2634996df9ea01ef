"""What the event of every game has."""

from typing import TYPE_CHECKING, Generic, TypeVar

from okey_rules._support._values import Value
from okey_rules.tiles import Tile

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
