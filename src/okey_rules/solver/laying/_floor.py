"""The fewest points that some tiles can leave in the hand: a lower bound for `_shedding.py`.

This solves an easier problem than a real turn. There is no threshold to reach, and a wild that is
left over costs nothing, even one that is owed. Every real line is a line here too, at no greater
cost, so none leaves fewer points than this floor. Usually the best one leaves exactly as many.

Only the number is wanted, not the line, so the tiles can be decided in whatever order is fastest.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, final

from okey_rules.solver._packing import points_of, top_face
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
