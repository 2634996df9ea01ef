"""The fewest points that some tiles can leave in the hand: a lower bound for `_shedding.py`.

This solves an easier problem than a real turn. There is no threshold to reach, and a wild that is
left over costs nothing, even one that is owed. Every real line is a line here too, at no greater
cost, so none leaves fewer points than this floor. Usually the best one leaves exactly as many.

Only the number is wanted, not the line, so the tiles can be decided in whatever order is fastest.

Whether some tiles could still do the player's duty: a test for `_shedding.py` to give up by.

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
from okey_rules.solver.laying._pieces import Pieces
from okey_rules.solver.laying._remainder import NO_DUTY, Remainder
from okey_rules.tiles._bag import count_bits

if TYPE_CHECKING:
    from mypy_extensions import i64


@final
class Floor:
    """Decides one tile at a time: it is in one of its pieces, or it stays. Answers are kept."""

    def __init__(self, pieces: Pieces) -> None:
        self._pieces = pieces
        self._exactly: dict[tuple[i64, i64, i64], int] = {}
        self._at_least: dict[tuple[i64, i64, i64], int] = {}

    def points(self, left: Remainder, limit: i64) -> i64:
        """The fewest points that can be left, or ``limit`` if that is less."""
        owed = left.duty.owed_face()
        if owed:  # It may not stay. Deciding it first leaves no duty for the rest to remember.
            return self._if_played(left, owed, limit)
        faces = left.stuck(self._pieces, left.wilds)
        stuck = left.points(faces)
        if stuck >= limit or faces == left.once:
            return min(stuck, limit)
        return stuck + self._remembered(left.only(~faces) if faces else left, limit - stuck)

    def _remembered(self, left: Remainder, limit: i64) -> i64:
        key = left.key(self._pieces)
        known = self._exactly.get(key)
        if known is not None:
            return min(limit, known)
        if self._at_least.get(key, 0) >= limit:
            return limit
        points = self._decide(left, self._hardest_face(left), limit)
        if points < limit:
            self._exactly[key] = points
        else:
            self._at_least[key] = limit
        return points

    def _hardest_face(self, left: Remainder) -> i64:
        """One that cannot be played without a wild, if there is one; and the highest such.

        Either way, deciding it shrinks the search: it uses up a wild, or it adds to the cost.
        """
        if left.once & self._pieces.twin:  # Until it is decided, no tile is surely stuck.
            return self._pieces.twin
        needy = left.stuck(self._pieces, 0) if left.wilds else 0
        return top_face(needy or left.once)

    def _decide(self, left: Remainder, face: i64, limit: i64) -> i64:
        best = self._if_played(left, face, limit)
        stays = points_of(face)
        if stays >= best:
            return best
        return stays + self.points(left.without(face, 0), best - stays)

    def _if_played(self, left: Remainder, face: i64, limit: i64) -> i64:
        """As `points`, when a held face must be in a piece."""
        best = limit
        for piece in self._pieces.with_face(face):
            # Wilds go only where a tile is missing. If one stood in for a tile that is held, the
            # two could trade places, whether that tile is in another piece or stays.
            holes = left.missing(piece)
            if piece.target & left.grown or (holes and count_bits(holes) > left.wilds):
                continue
            # A wild in an optional place does no good, as the piece without that place is tried
            # too. Nor do the pieces for late wilds, when there is no opening to keep them out of.
            if holes & piece.optional or piece.is_for_late_wilds:
                continue
            if piece.like & ~left.grown:  # The same piece is tried on the like target.
                continue
            if face == left.duty.owed and not face & left.duty.settling(piece):
                continue
            best = self.points(left.after(piece, holes, NO_DUTY), best)
            if not best:
                break
        return best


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
