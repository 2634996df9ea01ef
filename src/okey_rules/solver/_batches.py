"""Many hands at once, as bytes of tile ids."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from okey_rules.solver._wins import distance_of_masks, masks_win
from okey_rules.tiles._bag import places_of
from okey_rules.tiles._indicator import INDICATORS

if TYPE_CHECKING:
    from mypy_extensions import i64

REFUSED: Final = 255
"""The answer for a row whose tiles cannot exist together."""
_IMPOSSIBLE: Final[i64] = -1


def _masks(places: bytes, at: i64, end: i64, indicator: i64) -> tuple[i64, i64]:
    """The tiles held once and twice. With a third copy, the first is `_IMPOSSIBLE`."""
    once: i64 = 0
    twice: i64 = 0
    thrice: i64 = 0
    while at < end:
        place: i64 = places[at]
        bit: i64 = 1 << place
        thrice |= twice & bit
        twice |= once & bit
        once |= bit
        at += 1
    return _IMPOSSIBLE if thrice | (twice & indicator) else once, twice


def row_distances(
    ids: bytes, width: i64, indicators: bytes, high_one: bool, patterns: i64
) -> bytes:
    """The distance of each row of ``width`` ids, under the indicator that has its place."""
    answers: list[int] = []
    places = places_of(ids)
    row: i64 = 0
    while row < len(indicators):
        indicator = INDICATORS[indicators[row]]
        once, twice = _masks(places, row * width, (row + 1) * width, indicator.bit)
        if once == _IMPOSSIBLE:
            answers.append(REFUSED)
        else:
            answers.append(distance_of_masks(once, twice, indicator, high_one, patterns))
        row += 1
    return bytes(answers)


def row_wins(ids: bytes, width: i64, indicators: bytes, high_one: bool) -> bytes:
    """1 for each row that wins, and 0 for the others."""
    answers: list[int] = []
    places = places_of(ids)
    row: i64 = 0
    while row < len(indicators):
        indicator = INDICATORS[indicators[row]]
        once, twice = _masks(places, row * width, (row + 1) * width, indicator.bit)
        if once == _IMPOSSIBLE:
            answers.append(REFUSED)
        else:
            answers.append(int(masks_win(once, twice, indicator, high_one)))
        row += 1
    return bytes(answers)
