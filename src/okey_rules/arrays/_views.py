"""A view as numbers, for a network. ``docs/training.md`` lists the planes and the bytes."""

from __future__ import annotations

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from okey_rules import ACTION_COUNT, STANDARD, OkeyError, PlayerView, Rules
from okey_rules._checks import checked
from okey_rules.arrays._rows import COMPACT_SIZE, PLANES, TILES, compact_row, marks, planes


class Shapes(NamedTuple):
    """The shape of what each function of that name returns."""

    observation: tuple[int, int]
    """Planes, and a column for each tile id."""
    action_mask: tuple[int]
    """One entry for each action id."""
    compact: tuple[int]
    """Bytes."""


def shapes(rules: Rules = STANDARD) -> Shapes:
    """The shapes for the game of these rules, to make room for many views.

    >>> arrays.shapes()
    Shapes(observation=(39, 53), action_mask=(111,), compact=(502,))
    """
    checked(rules, Rules, "rules to be a Rules")
    return Shapes((PLANES, TILES), (ACTION_COUNT,), (COMPACT_SIZE,))


def _checked_view(view: object) -> PlayerView:
    return checked(view, PlayerView, "a PlayerView, such as state.view(seat, recall=True)")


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


def observation(view: PlayerView, out: NDArray[np.float32] | None = None) -> NDArray[np.float32]:
    """Planes of numbers from 0 to 1, as the adapters give them. They are written to any ``out``.

    Without recall, the planes of whole piles and of known tiles are zero.
    """
    numbers = planes(_checked_view(view))
    return _delivered(np.ndarray((PLANES, TILES), np.float32, numbers), out)


def action_mask(view: PlayerView) -> NDArray[np.int8]:
    """1 at the id of each legal action. It is all zeros unless the viewer is to move."""
    return np.frombuffer(marks(_checked_view(view).legal_actions()), np.int8)


def compact(view: PlayerView, out: NDArray[np.uint8] | None = None) -> NDArray[np.uint8]:
    """What `observation` tells, as one short row of bytes. It is written to any ``out``."""
    return _delivered(np.frombuffer(compact_row(_checked_view(view)), np.uint8), out)
