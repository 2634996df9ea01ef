"""95% intervals for games that share their deals.

Games on one deal are not independent, but deals are. So each figure is a ratio of two sums over
deals, and its variance comes from how much the deals differ: the usual cluster-robust estimate.
"""

from __future__ import annotations

from fractions import Fraction
from math import inf, sqrt

_NORMAL = 1.959964
_STUDENT = (12.706, 4.303, 3.182, 2.776, 2.571)


def _quantile(freedom: int) -> float:
    """Student's t for a two-sided 95%: from a table at first, then from its series."""
    if freedom <= len(_STUDENT):
        return _STUDENT[freedom - 1]
    z = _NORMAL
    first = (z**3 + z) / 4
    second = (5 * z**5 + 16 * z**3 + 3 * z) / 96
    third = (3 * z**7 + 19 * z**5 + 17 * z**3 - 15 * z) / 384
    return z + first / freedom + second / freedom**2 + third / freedom**3


class Ratio:
    """Running sums of integers. They are exact, so the order of the deals cannot matter."""

    def __init__(self) -> None:
        self._deals = self._top = self._bottom = 0
        self._top_top = self._top_bottom = self._bottom_bottom = 0

    def add(self, top: int, bottom: int) -> None:
        if bottom:
            self._deals += 1
            self._top += top
            self._bottom += bottom
            self._top_top += top * top
            self._top_bottom += top * bottom
            self._bottom_bottom += bottom * bottom

    def _value(self) -> Fraction:
        return Fraction(self._top, self._bottom or 1)

    def _variance(self) -> Fraction:
        value = self._value()
        squares = self._top_top - 2 * value * self._top_bottom + value**2 * self._bottom_bottom
        return squares * self._deals / (self._deals - 1) / self._bottom**2

    def mean(self, lowest: float = 0.0) -> tuple[float, float, float]:
        """The value and its interval, for a figure that cannot be below ``lowest``."""
        value = float(self._value())
        if self._deals < 2:
            return value, lowest, inf
        margin = _quantile(self._deals - 1) * sqrt(self._variance())
        return value, max(lowest, value - margin), value + margin

    def share(self) -> tuple[float, float, float]:
        """The value and its interval, for a figure between 0 and 1.

        It is Wilson's interval, on as many independent trials as would give the same variance.
        If all the deals agree, each counts as one trial: never winning does not prove 0%.
        """
        exact = self._value()
        value = float(exact)
        if self._deals < 2:
            return value, 0.0, 1.0
        variance = self._variance()
        trials = float(exact * (1 - exact) / variance) if variance else self._deals
        pull = _quantile(self._deals - 1) ** 2 / trials
        centre = (value + pull / 2) / (1 + pull)
        margin = sqrt(pull * value * (1 - value) + pull**2 / 4) / (1 + pull)
        return value, max(0.0, min(value, centre - margin)), min(1.0, max(value, centre + margin))
