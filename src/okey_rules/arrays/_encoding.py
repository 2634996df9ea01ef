"""A view as numbers, for a network. ``docs/training.md`` lists the planes and the bytes."""

from __future__ import annotations

from functools import cache
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol, TypeVar, overload

import numpy as np
from numpy.typing import NDArray

from okey_rules import STANDARD, Action, OkeyError, PlayerView, Rules, Tile
from okey_rules._checks import WrongTypeError, checked, integer
from okey_rules.arrays import _rows
from okey_rules.arrays._rows import TILES
from okey_rules.variants._finding import (
    CLASSIC,
    AnyGame,
    game_of_rules,
    game_of_state,
    game_of_view,
)

if TYPE_CHECKING:
    from okey_rules import okey101
    from okey_rules.variants._protocol import AnyState


_ViewT = TypeVar("_ViewT", contravariant=True)
_ActionT = TypeVar("_ActionT")


class Shapes(NamedTuple):
    """The shape of what each function of that name returns."""

    observation: tuple[int, int]
    """Planes, and a column for each tile id."""
    action_mask: tuple[int]
    """One entry for each action id."""
    compact: tuple[int]
    """Bytes."""


def shapes(rules: Rules | okey101.Rules = STANDARD) -> Shapes:
    """The shapes for the game of these rules, to make room for many views.

    >>> arrays.shapes()
    Shapes(observation=(39, 53), action_mask=(111,), compact=(502,))
    """
    rows = _rows_of(game_of_rules(rules))
    return Shapes((rows.PLANES, TILES), (rows.ACTIONS,), (rows.COMPACT_SIZE,))


class Encoding(Protocol[_ViewT, _ActionT]):
    """The module that turns one game's views into numbers."""

    @property
    def PLANES(self) -> int: ...
    @property
    def ACTIONS(self) -> int: ...
    @property
    def COMPACT_SIZE(self) -> int: ...
    def planes(self, view: _ViewT) -> bytearray: ...
    def compact_row(self, view: _ViewT) -> bytearray: ...
    def mask(self, view: _ViewT) -> bytearray: ...
    def action_id(self, action: _ActionT, indicator: Tile, /) -> int: ...
    def action_with(self, number: int, indicator: Tile, /) -> _ActionT: ...


@cache
def _rows_of(game: AnyGame) -> Encoding[Any, Any]:
    if game is CLASSIC:
        return _rows
    from okey_rules.arrays import _rows101

    return _rows101


def _rows_for(view: object) -> Encoding[Any, Any]:
    return _rows if type(view) is PlayerView else _rows_of(game_of_view(view))


def action_id(action: Action | okey101.Action, view: PlayerView | okey101.PlayerView) -> int:
    """An action's place in `action_mask`. In Okey 101 that depends on the view's indicator."""
    if not isinstance(action, game_of_view(view).action_type):
        raise WrongTypeError("an action of the view's game", action)
    return _rows_for(view).action_id(action, view.indicator)


@overload
def action_from_id(id: int, view: PlayerView) -> Action: ...
@overload
def action_from_id(id: int, view: okey101.PlayerView) -> okey101.Action: ...
def action_from_id(id: int, view: PlayerView | okey101.PlayerView) -> object:
    """The action at a place in `action_mask`, whether or not it is legal."""
    return _rows_for(view).action_with(integer(id, "an action's id"), view.indicator)


def action_in(state: AnyState, id: object) -> Any:
    """`action_from_id` for a state."""
    rows = _rows_of(game_of_state(state))
    return rows.action_with(integer(id, "an action's id"), state.indicator)


def _delivered(made: NDArray[Any], out: object) -> NDArray[Any]:
    if out is None:
        return made
    array = checked(out, np.ndarray, "out to be a NumPy array")
    if array.shape != made.shape or array.dtype != made.dtype or not array.flags.writeable:
        raise OkeyError(
            "bad_argument",
            f"out must be a writable {made.dtype} array of shape {made.shape}, "
            f"not {array.dtype} of shape {array.shape}",
        )
    array[...] = made
    return array


def observation(
    view: PlayerView | okey101.PlayerView, out: NDArray[np.float32] | None = None
) -> NDArray[np.float32]:
    """Planes of numbers from 0 to 1, as the adapters give them. They are written to any ``out``.

    Without recall, the planes of whole piles and of known tiles are zero.
    """
    rows = _rows_for(view)
    return _delivered(np.ndarray((rows.PLANES, TILES), np.float32, rows.planes(view)), out)


def action_mask(view: PlayerView | okey101.PlayerView) -> NDArray[np.int8]:
    """1 at the id of each legal action. It is all zeros unless the viewer is to move."""
    return np.frombuffer(_rows_for(view).mask(view), np.int8)


def compact(
    view: PlayerView | okey101.PlayerView, out: NDArray[np.uint8] | None = None
) -> NDArray[np.uint8]:
    """What `observation` tells, as one short row of bytes. It is written to any ``out``."""
    return _delivered(np.frombuffer(_rows_for(view).compact_row(view), np.uint8), out)
