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
WINS: Final = 0
"""In place of the patterns of a distance: only ask whether each row wins."""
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


def solve_rows(ids: bytes, width: i64, indicators: bytes, high_one: bool, patterns: i64) -> bytes:
    """For each row of ``width`` ids and its indicator, the distance, or for `WINS` 1 if it wins."""
    answers, places = bytearray(len(indicators)), places_of(ids)
    row: i64 = 0
    while row < len(indicators):
        indicator = INDICATORS[indicators[row]]
        once, twice = _masks(places, row * width, (row + 1) * width, indicator.bit)
        if once == _IMPOSSIBLE:
            answers[row] = REFUSED
        elif patterns == WINS:
            answers[row] = masks_win(once, twice, indicator, high_one)
        else:
            answers[row] = distance_of_masks(once, twice, indicator, high_one, patterns)
        row += 1
    return bytes(answers)
