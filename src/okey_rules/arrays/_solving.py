"""The solver, for an array of hands."""

from __future__ import annotations

from typing import Any, NoReturn

import numpy as np
from numpy.typing import ArrayLike, NDArray

import okey_rules
from okey_rules import STANDARD, Hand, HandError, OkeyError, Pattern, Rules, Tile
from okey_rules._checks import WrongTypeError, quote
from okey_rules._support._sizes import FULL_HAND_SIZE, HAND_SIZE
from okey_rules.solver._holding import has_high_one
from okey_rules.solver._wins import REFUSED, WINS, read_pattern, solve_rows
from okey_rules.tiles._bag import read_indicator

_ROWS_AT_ONCE = 4096
"""Few enough to stay in the processor's cache."""


def is_winning(
    ids: ArrayLike, indicators: ArrayLike | Tile, rules: Rules = STANDARD
) -> NDArray[np.bool_]:
    """Whether each row of 14 tile ids wins.

    ``indicators`` is one tile or id for all the rows, or an id for each. The first row that is
    no hand raises `~okey_rules.HandError`, which names it.

    >>> win = [0, 1, 2, 19, 32, 45, 37, 38, 26, 40, 41, 42, 43, 44]
    >>> arrays.is_winning([win, [*win[:13], 52]], "Y1").tolist()
    [True, False]
    """
    return _solve(ids, indicators, rules, WINS, range(HAND_SIZE, HAND_SIZE + 1)).view(np.bool_)


def distance(
    ids: ArrayLike,
    indicators: ArrayLike | Tile,
    rules: Rules = STANDARD,
    pattern: Pattern | str | None = None,
) -> NDArray[np.int8]:
    """The `~okey_rules.distance` of each row of 0 to 15 tile ids. The rest is as `is_winning`."""
    return _solve(ids, indicators, rules, read_pattern(pattern), range(FULL_HAND_SIZE + 1))


def as_array(values: Any, name: str) -> NDArray[Any]:
    if isinstance(values, np.ndarray) and np.any(getattr(values, "mask", False)):
        row = np.argwhere(np.atleast_1d(np.ma.getmask(values)))[0][0]
        raise HandError("bad_row", f"row {row}: one of the {name} is masked")
    try:
        array = np.asarray(values)
    except ValueError:
        sizes = [np.size(np.asarray(row, object)) for row in values]
        row = next((at for at, size in enumerate(sizes) if size != sizes[0]), None)
        if row is None:
            raise WrongTypeError(f"{name} to be an array of integers", values) from None
        message = f"row {row}: {sizes[row]} {name}, but row 0 has {sizes[0]}"
        raise HandError("wrong_count", message) from None
    if array.dtype.kind == "f" and array.ndim and (gaps := np.argwhere(np.isnan(array))).size:
        # That is what a frame of integers becomes when a cell is empty.
        raise HandError("bad_row", f"row {gaps[0][0]}: one of the {name} is missing (NaN)")
    if array.size and array.dtype.kind not in "iuO":
        raise WrongTypeError(f"{name} to be integers", array.dtype)
    if isinstance(values, list | tuple) and array.size and array.dtype.kind != "O":
        items = np.asarray(values, object)  # Among integers, NumPy has made True a 1.
        if {bool, np.bool_} & set(map(type, items.flat)):
            return items
    return array


def _solve(
    ids: Any, indicators: Any, rules: Rules, patterns: int, widths: range
) -> NDArray[np.int8]:
    high_one = has_high_one(rules)
    hands = as_array(ids, "ids")
    if hands.shape == (0,):
        hands = hands.reshape(0, widths[0])
    if hands.ndim != 2 or hands.shape[1] not in widths:
        expected = f"{widths[0]} to {widths[-1]}" if widths[1:] else widths[0]
        message = f"expected a row of {expected} ids for each hand, got the shape {hands.shape}"
        raise HandError("wrong_count", message)
    shown = as_array(
        read_indicator(indicators).tile.id if isinstance(indicators, str) else indicators,
        "indicators",
    )
    if shown.shape not in ((), hands.shape[:1]):
        message = f"expected one indicator or {len(hands)}, got the shape {shown.shape}"
        raise HandError("wrong_count", message)
    shown = np.broadcast_to(shown, hands.shape[:1])

    answers = np.empty(len(hands), np.int8)
    for first in range(0, len(hands), _ROWS_AT_ONCE):
        rows = slice(first, first + _ROWS_AT_ONCE)
        tiles, faces = _as_bytes(hands[rows], Tile.J.id), _as_bytes(shown[rows], Tile.K13.id)
        if tiles is None or faces is None:
            _refuse_a_row(hands, shown, first)
        solved = solve_rows(tiles, hands.shape[1], faces, high_one, patterns)
        if REFUSED in solved:
            _refuse_a_row(hands, shown, first + solved.index(REFUSED))
        answers[rows] = np.frombuffer(solved, np.int8)
    return answers


def _as_bytes(ids: NDArray[np.generic], highest: int) -> bytes | None:
    """``None`` unless all are ids."""
    if ids.dtype == object and not all(
        issubclass(kind, int | np.integer) and kind is not bool for kind in set(map(type, ids.flat))
    ):
        return None
    ids = np.ascontiguousarray(ids)  # NumPy is slow on strided short rows, so copy them once.
    if ids.size and not 0 <= ids.min() <= ids.max() <= highest:
        return None
    return ids.astype(np.uint8).tobytes()


def _refuse_a_row(hands: NDArray[np.generic], indicators: NDArray[Any], first: int) -> NoReturn:
    """The solver for one hand says what is wrong with the first bad row from here on."""
    for row in range(first, len(hands)):
        try:
            okey_rules.distance(Hand.from_ids(hands[row]), Tile.from_id(indicators[row]))
        except OkeyError as error:
            code = error.code if isinstance(error, HandError) else "bad_row"
            raise HandError(code, f"row {row}: {error}") from None
    raise WrongTypeError("ids to be integers", quote(hands.dtype))
