"""Whether some tiles could still do the player's duty: a test for `_shedding.py` to give up by.

It asks only about the opening and the owed tile, and ignores what the hand would cost. So it may
put every tile toward the threshold, and no real line can reach more. Unlike `_openings.py`, it
keeps no tile back for the discard, since the search may have set that one aside already.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, final

from okey_rules.solver._kernel import meldable
from okey_rules.solver._packing import (
    MELDS_WITH_A_FACE,
    meld_with,
    most_points,
    points_of,
    top_face,
)
from okey_rules.solver.laying._remainder import NO_DUTY, Remainder
from okey_rules.tiles._bag import count_bits

if TYPE_CHECKING:
    from mypy_extensions import i64


@final
class Ceiling:
    """For an opening with pairs if ``in_pairs``, or else with melds. Answers are kept."""

    def __init__(self, in_pairs: bool, twin: i64) -> None:
        self._twin = twin
        self._in_pairs = in_pairs
        # For some tiles: the highest need that they have met, and the lowest that they have not.
        self._met: dict[tuple[i64, i64, i64], int] = {}
        self._missed: dict[tuple[i64, i64, i64], int] = {}

    def allows(self, left: Remainder) -> bool:
        """If this is false, no line from here does the duty."""
        duty, owed = left.duty, left.duty.owed_face()
        if owed & ~left.once:
            return False
        if not duty.is_opening:
            return True
        wilds = min(duty.own_wilds, left.wilds)
        if self._in_pairs:  # Each pair takes both copies of a tile, or a wild or the twin.
            wilds += count_bits(left.once & self._twin)
            is_paired = wilds > 0 or not owed & ~left.twice
            return is_paired and count_bits(left.twice) + wilds >= duty.need
        tiles = Remainder(left.once, left.twice, wilds, NO_DUTY)
        if owed:
            return self._reaches_with(owed, tiles, duty.need)
        return self._reaches(tiles, duty.need)

    def _reaches(self, tiles: Remainder, need: i64) -> bool:
        """Whether the tiles make melds that are worth ``need`` points."""
        if need <= 0:
            return True
        tiles = tiles.only(meldable(tiles.once, 0, tiles.wilds))
        if most_points(tiles.once, tiles.twice, tiles.wilds) < need:
            return False
        key = (tiles.once, tiles.twice, tiles.wilds)
        if need <= self._met.get(key, 0):
            return True
        missed = self._missed.get(key)
        if missed is not None and need >= missed:
            return False
        # The highest face is in some meld, or else neither copy of it is.
        face = top_face(tiles.once)
        if self._reaches_with(face, tiles, need) or self._reaches(tiles.only(~face), need):
            self._met[key] = need
            return True
        self._missed[key] = need
        return False

    def _reaches_with(self, face: i64, tiles: Remainder, need: i64) -> bool:
        """The same, with a held face in one of the melds.

        Wilds fill only missing places. If another meld needs the tile, it can take the wild.
        """
        for index in range(MELDS_WITH_A_FACE):
            meld = meld_with(face, index)
            wilds = count_bits(meld & ~tiles.once)
            if not meld or wilds > tiles.wilds:
                continue
            if self._reaches(tiles.without(meld, wilds), need - points_of(meld)):
                return True
        return False
