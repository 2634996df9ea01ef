"""Which new tile lets melds cover more, for every possible discard in one pass."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final, final

from okey_rules._sizes import HAND_SIZE
from okey_rules.solver._kernel import (
    ANY,
    FACES,
    LENGTHS,
    SET_2,
    SET_3,
    SET_4,
    SINGLE,
    TILES,
    anchors,
    column,
    leftovers,
    most_covered,
    piece_at,
    stretch,
)

if TYPE_CHECKING:
    from mypy_extensions import i64

_SHORT: Final = 3
_MIDDLE: Final = 4
_LONG: Final = 5


@final
class _Rest:
    """The best that the hand can do in the room that the new tile's meld leaves.

    The other melds hold old tiles only, so they cannot cover more than ``covered``, and
    when they cover that much they can leave over only tiles of ``spare``.
    """

    def __init__(self, once: i64, twice: i64, high: i64, room: i64, wanted: i64) -> None:
        self.covered = most_covered(once, twice, high, room, room)
        self.spare = leftovers(once, twice, high, room, self.covered, wanted)


@final
class _Gain:
    """A link in a list: gaining ``face`` helps after discarding any one of ``discards``."""

    def __init__(self, face: i64, discards: i64, earlier: _Gain | None) -> None:
        self.face = face
        self.discards = discards
        self.earlier = earlier


@final
class Gains:
    """What melds cover after each of ``discards``, and which faces would raise that.

    `ANY` among the discards stands for keeping every face.
    """

    def __init__(self, once: i64, twice: i64, high: i64, discards: i64) -> None:
        self._once = once
        self._twice = twice
        self._high = high
        self._most = most_covered(once, twice, high, HAND_SIZE, HAND_SIZE)
        self._spare = leftovers(once, twice, high, HAND_SIZE, self._most, discards)
        self._short = _Rest(once, twice, high, HAND_SIZE - _SHORT, discards)
        self._middle = _Rest(once, twice, high, HAND_SIZE - _MIDDLE, discards)
        self._long = _Rest(once, twice, high, HAND_SIZE - _LONG, discards)
        self._gains: _Gain | None = None
        self._find_gains(discards ^ self._spare)

    def covered_after(self, discard: i64) -> i64:
        return self._most if discard & self._spare else self._most - 1

    def faces_after(self, discard: i64) -> i64:
        # A tile that was needed helps by coming back.
        faces = discard & ~self._spare
        gain = self._gains
        while gain is not None:
            if gain.discards & discard:
                faces |= gain.face
            gain = gain.earlier
        return faces

    def _find_gains(self, needed: i64) -> None:
        faces = FACES & ~self._twice
        while faces:
            face = faces & -faces
            faces ^= face
            helped = self._leftovers_with(face, self._most + 1, self._spare | ANY)
            if helped:
                # One more is covered, so losing a needed tile still leaves the old best.
                helped |= needed
            elif needed:
                helped = self._leftovers_with(face, self._most, needed)
            if helped:
                self._gains = _Gain(face, helped, self._gains)

    def _leftovers_with(self, face: i64, need: i64, wanted: i64) -> i64:
        """`leftovers` of the hand and ``face``, when the hand alone could spare none of ``wanted``.

        Then the new tile must be covered, so its piece can be laid first.
        """
        once = self._once | face
        twice = self._twice | (self._once & face)
        row = stretch(once, self._high)
        places = stretch(face, self._high)
        within_run = places | (places >> 1) | (places >> 2) | (places >> 3) | (places >> 4)
        within_set = column(face)
        found: i64 = 0
        kind: i64 = 0
        while kind <= SINGLE:
            length: i64 = LENGTHS[kind]
            tiles: i64 = TILES[kind]
            rest = (
                self._short
                if length == _SHORT
                else self._middle
                if length == _MIDDLE
                else self._long
            )
            slack = rest.covered + tiles - need
            if slack >= 0:
                hopeful = wanted if slack else wanted & rest.spare
                is_set = kind in (SET_2, SET_3, SET_4)
                starts = anchors(kind, once, row) & (within_set if is_set else within_run)
                while starts and hopeful & ~found:
                    anchor = starts & -starts
                    starts ^= anchor
                    piece = piece_at(kind, anchor, once, row)
                    if piece & face:
                        found |= leftovers(
                            (once & ~piece) | twice,
                            twice & ~piece,
                            self._high,
                            HAND_SIZE - length,
                            need - tiles,
                            hopeful & ~found,
                        )
            kind += 1
        return found
