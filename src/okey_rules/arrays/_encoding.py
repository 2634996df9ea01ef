"""A view as numbers, for a network. ``docs/training.md`` lists the planes and the bytes."""

from __future__ import annotations

from functools import cache
from typing import TYPE_CHECKING, Any, NamedTuple, SupportsIndex, overload

import numpy as np
from numpy.typing import ArrayLike, NDArray

from okey_rules import STANDARD, Action, HandError, OkeyError, PlayerView, Rules
from okey_rules._checks import WrongTypeError, checked, integer
from okey_rules._support._sizes import COPIES
from okey_rules.arrays._compact import NONE, PLAYERS, TILES
from okey_rules.arrays._encoders import Encoder, encoder_of
from okey_rules.arrays._expanding import Numbers, wide_numbers
from okey_rules.arrays._solving import as_array
from okey_rules.tiles import Tile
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


_CLASSIC = encoder_of(CLASSIC)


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
    encoder = encoder_of(game_of_rules(rules))
    return Shapes((encoder.planes_size, TILES), (encoder.actions,), (encoder.row_size,))


def _encoder_for(view: object) -> Encoder:
    return _CLASSIC if type(view) is PlayerView else encoder_of(game_of_view(view))


def action_id(action: Action | okey101.Action, view: PlayerView | okey101.PlayerView) -> int:
    """An action's place in `action_mask`. In Okey 101 that depends on the view's indicator."""
    if not isinstance(action, game_of_view(view).action_type):
        raise WrongTypeError("an action of the view's game", action)
    return _encoder_for(view).action_id(action, view.indicator)


@overload
def action_from_id(id: SupportsIndex, view: PlayerView) -> Action: ...
@overload
def action_from_id(id: SupportsIndex, view: okey101.PlayerView) -> okey101.Action: ...
def action_from_id(
    id: SupportsIndex, view: PlayerView | okey101.PlayerView
) -> Action | okey101.Action:
    """The action at a place in `action_mask`, whether or not it is legal."""
    return _encoder_for(view).action_with(integer(id, "an action's id"), view.indicator)


def action_in(state: AnyState, id: object) -> Any:
    """`action_from_id` for a state."""
    encoder = encoder_of(game_of_state(state))
    return encoder.action_with(integer(id, "an action's id"), state.indicator)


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
    encoder = _encoder_for(view)
    return _delivered(
        np.ndarray((encoder.planes_size, TILES), np.float32, encoder.planes(view)), out
    )


def action_mask(view: PlayerView | okey101.PlayerView) -> NDArray[np.int8]:
    """1 at the id of each legal action. It is all zeros unless the viewer is to move."""
    encoder = _encoder_for(view)
    flags = bytearray(encoder.actions)
    for number in encoder.legal_ids(view):
        flags[number] = 1
    return np.frombuffer(flags, np.int8)


def legal_ids(view: PlayerView | okey101.PlayerView) -> NDArray[np.intp]:
    """The places of the ones in `action_mask`, ascending, without making the mask.

    >>> arrays.legal_ids(GameState.new(7).view(0)).tolist()
    [108, 109]
    """
    return np.array(_encoder_for(view).legal_ids(view), np.intp)


def compact(
    view: PlayerView | okey101.PlayerView, out: NDArray[np.uint8] | None = None
) -> NDArray[np.uint8]:
    """What `observation` tells, as one short row of bytes. It is written to any ``out``."""
    return _delivered(np.frombuffer(_encoder_for(view).compact_row(view), np.uint8), out)


def expand(rows: ArrayLike, rules: Rules | okey101.Rules = STANDARD) -> NDArray[np.float32]:
    """The `observation` of each `compact` row, in a game under these rules.

    The last axis of ``rows`` holds the bytes. The planes are exact while the scores, the turn and
    the round fit a row's ``int16``.

    >>> view = GameState.new(7).view(0, recall=True)
    >>> bool((arrays.expand(arrays.compact(view)) == arrays.observation(view)).all())
    True
    """
    encoder, array = encoder_of(game_of_rules(rules)), as_array(rows, "bytes")
    if array.shape[-1:] != (encoder.row_size,):
        cause = f"these rules have rows of {encoder.row_size} bytes, not the shape {array.shape}"
        raise OkeyError("bad_argument", cause)
    flat = _checked_rows(array.reshape(-1, encoder.row_size), game_of_rules(rules))
    numbers = wide_numbers(flat)
    _check_against_rules(flat, numbers, rules)
    if (is_bad := encoder.copies(flat) > COPIES).any():
        row, tile = np.argwhere(is_bad)[0]
        raise HandError("bad_row", f"row {row}: a third copy of {Tile.from_id(tile)}")
    planes = np.empty((len(flat), encoder.planes_size, TILES), np.float32)
    encoder.expand(flat, numbers, rules, planes)
    return planes.reshape(*array.shape[:-1], *planes.shape[1:])


@cache
def _byte_limits(game: AnyGame) -> tuple[NDArray[np.uint8], ...]:
    """For each byte: its lowest value, its highest ordinary one, and whether it may be `NONE`."""
    limits = [
        (it[0], it[-1], False) if isinstance(it, range) else (it[0], it[-2], True)
        for it in encoder_of(game).allowed_bytes()
    ]
    return tuple(np.array(column, np.uint8) for column in zip(*limits, strict=True))


def _checked_rows(rows: NDArray[Any], game: AnyGame) -> NDArray[np.uint8]:
    if rows.size and rows.dtype.kind not in "iu":
        raise WrongTypeError("bytes to be integers", rows.dtype)
    lowest, highest, may_be_none = _byte_limits(game)
    is_bad = (rows < lowest) | ((rows > highest) & ((rows != NONE) | (may_be_none == 0)))
    if is_bad.any():
        row, at = np.argwhere(is_bad)[0]
        raise HandError("bad_row", f"row {row}: byte {at} cannot be {rows[row, at]}")
    return rows.astype(np.uint8, copy=False)


def _check_against_rules(
    rows: NDArray[np.uint8], numbers: Numbers, rules: Rules | okey101.Rules
) -> None:
    last_turn, last_round = encoder_of(game_of_rules(rules)).limits(rules)
    for name, values, lowest, highest in [
        ("number of players", rows[:, PLAYERS].astype(np.float64), rules.players, rules.players),
        ("turn", numbers[:, -2], 0, last_turn),
        ("round", numbers[:, -1], 1, last_round),
    ]:
        if (is_bad := (values < lowest) | (values > (highest or np.inf))).any():
            row = is_bad.argmax()
            cause = f"under these rules, the {name} cannot be {int(values[row])}"
            raise HandError("bad_row", f"row {row}: {cause}")
