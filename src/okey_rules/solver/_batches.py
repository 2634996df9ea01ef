"""Many hands at once, as bytes of tile ids."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from okey_rules.solver._wins import answer
from okey_rules.tiles._bag import places_of
from okey_rules.tiles._indicator import INDICATORS

if TYPE_CHECKING:
    from mypy_extensions import i64

REFUSED: Final = 255


def solve_rows(ids: bytes, width: i64, indicators: bytes, high_one: bool, question: i64) -> bytes:
    """For each row its `answer`, or `REFUSED` if its tiles cannot exist. Every byte is an id."""
    answers = bytearray(len(indicators))
    places = places_of(ids)
    at: i64 = 0
    row: i64 = 0
    while row < len(indicators):
        once: i64 = 0
        twice: i64 = 0
        thrice: i64 = 0
        end = at + width
        while at < end:
            place: i64 = places[at]
            bit: i64 = 1 << place
            thrice |= twice & bit
            twice |= once & bit
            once |= bit
            at += 1
        indicator = INDICATORS[indicators[row]]
        if thrice or twice & indicator.bit:
            answers[row] = REFUSED
        elif found := answer(once, twice, indicator, high_one, question):
            answers[row] = found
        row += 1
    return bytes(answers)
