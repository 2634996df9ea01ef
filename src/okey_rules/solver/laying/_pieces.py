"""Every way to get rid of some of a hand's tiles in one go.

A *piece* is one such way: a new group (a run, a set or a pair), or all the tiles that are added to
one group on the table. It names the faces that it needs. `_shedding.py` chooses among the pieces,
and decides which of their places are filled by wilds; those places are called *holes*.

A player's first groups are their *opening*, which must reach a threshold of points or of pairs.
Only then may they swap a tile for a wild on the table. Such a *late* wild can be played in the same
turn, but nothing that it is part of counts toward the threshold.

Sets of faces are masks, laid out as in `_kernel.py`. The order of the pieces matters: of equally
good lines, the search returns the one whose pieces were added first.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Final, final

from okey_rules._support._sizes import LARGEST_SET, PAIR_SIZE, SMALLEST_MELD, TOP_NUMBER
from okey_rules.solver._holding import Holding
from okey_rules.solver._kernel import LONGEST_RUN, ONES
from okey_rules.solver._layouts import meld_group, pair_group, twin_pair
from okey_rules.solver._packing import points_of
from okey_rules.solver._results import Group
from okey_rules.tiles import Tile
from okey_rules.tiles._bag import (
    LANE,
    WILD,
    Indicator,
    bit_of,
    count_bits,
    id_of_bit,
    number_of,
    tile_of,
)

if TYPE_CHECKING:
    from mypy_extensions import i64

NEW: Final = -1
"""In place of a group's index on the table: the piece is a new group."""


@final
class Room:
    """How many more tiles the house rules let a player lay off on a group in this turn."""

    def __init__(self, below: int, above: int, in_all: int) -> None:
        self.below = below
        self.above = above
        self.in_all = in_all

    def allows(self, below: int, above: int) -> bool:
        return below <= self.below and above <= self.above and below + above <= self.in_all


@final
class Piece:
    """Faces that leave the hand together. A pair has one face, and a pair of two wilds has none."""

    def __init__(self, faces: i64, body: i64) -> None:
        self.faces = faces
        # The group that is laid, or the run that is already on the table. Any other faces are
        # laid off on it one by one.
        self.body = body
        self.is_pair = False
        # The indicator's twin and any other tile. It has both their faces, and never a wild.
        self.is_twin_pair = False
        # For tiles added to the table: the group's index there, and its `Target.bit`.
        self.on: int = NEW
        self.target: i64 = 0
        # The bit of an earlier target that takes the very same pieces, if there is one.
        self.like: i64 = 0
        # The faces that count toward an opening, and what they count: points, or 1 for a pair.
        self.counted: i64 = 0
        self.worth: i64 = 0
        # Places that must be holes, even if the hand has the tile.
        self.forced_holes: i64 = 0
        # Places that it could do without, and still be a piece: the ends of a long run, say.
        self.optional: i64 = 0
        # Whether the house rules let a wild in this piece be swapped out again.
        self.gives_wild_back = True
        # Whether it exists only so that a wild won by a swap is not counted in the opening.
        self.is_for_late_wilds = False

    def group(self, holes: i64, indicator: Indicator) -> Group:
        """The new group to lay."""
        if self.is_twin_pair:
            return twin_pair(indicator.printed(self.faces ^ indicator.bit), indicator)
        if not self.is_pair:
            return meld_group(self.body, holes, indicator)
        return pair_group(self.faces, count_bits(holes) if self.faces else PAIR_SIZE, indicator)

    def lay_offs(self, holes: i64, indicator: Indicator) -> list[tuple[Tile, Tile]]:
        """Each tile outside the body and the face that it plays, in an order that is legal."""
        rest, body = self.faces & ~self.body, self.body
        tiles: list[tuple[Tile, Tile]] = []
        while rest:
            place = rest & _beside(body) or rest  # A run grows at its ends, and a set anywhere.
            place &= -place
            rest, body = rest ^ place, body | place
            tiles.append((indicator.printed(WILD if place & holes else place), tile_of(place)))
        return tiles


@final
class Target:
    """A group on the table that tiles can be added to. A line has at most one piece for each."""

    def __init__(self, on: int, bit: i64, room: i64) -> None:
        self.on = on
        self.bit = bit  # Stands for it in a mask of targets.
        self.room = room  # How many tiles it can still take in this turn.
        self.like: i64 = 0  # As for a `Piece`.
        self.nearest: i64 = 0  # The faces that it can take at once.
        self.places: i64 = 0  # The faces of all its pieces.

    def reach(self, held: i64, wilds: i64) -> i64:
        """The held faces that might get onto it, over other held faces and ``wilds`` gaps."""
        if not held & self.places:
            return 0
        reached = self.nearest
        while True:
            further = _beside(reached & held) & self.places & ~reached
            if further:
                reached |= further
            elif wilds:
                reached |= _beside(reached) & self.places
                wilds -= 1
            else:
                return reached & held


_NO_PIECES: Final[list[Piece]] = []
_FACES: Final = len(Tile)


@final
class Pieces:
    """The pieces that a hand has the tiles for. The caller adds the kinds that the rules allow."""

    def __init__(self, hand: Holding, has_late_wilds: bool, may_swap: bool) -> None:
        self._hand = hand
        self.may_swap = may_swap
        self._has_late_wilds = has_late_wilds
        self._by_face = [_NO_PIECES] * _FACES
        self.targets: list[Target] = []
        self._runs_on_table: dict[tuple[int, ...], int] = {}  # For a run and its room, its bit.
        self.twin: i64 = 0  # The face of the indicator's twin, if it may pair with any tile.
        self.has_melds = False
        self.two_wilds: Piece | None = None  # Their pair; None if no pairs may be laid.

    def with_face(self, face: i64) -> list[Piece]:
        """The pieces that have a face of the hand, in the order in which they were added."""
        return self._by_face[id_of_bit(face)]

    def _can_make(self, faces: i64) -> bool:
        return count_bits(faces & ~self._hand.once) <= self._hand.wilds

    def _add(self, piece: Piece) -> Piece:
        held = piece.faces & self._hand.once
        while held:
            id = id_of_bit(held & -held)
            if self._by_face[id]:
                self._by_face[id].append(piece)
            else:
                self._by_face[id] = [piece]
            held &= held - 1
        return piece

    def add_runs(self, room: Room) -> None:
        """New runs. Those of three to five are enough, since any longer run splits into them."""
        self.has_melds = True
        length: i64 = LONGEST_RUN
        while length >= SMALLEST_MELD:
            starts = ONES * ((1 << (TOP_NUMBER + 1 - length)) - 1)
            while starts:
                run = (starts & -starts) * ((1 << length) - 1)
                starts &= starts - 1
                if self._can_make(run):
                    piece = self._add_meld(run, True)
                    if length > SMALLEST_MELD:
                        piece.optional = _ends(run)
                    if self._has_late_wilds:
                        self._add_grown_runs(run, room)
            length -= 1

    def add_sets(self, three_give_wild_back: bool) -> None:
        """New sets. A set of four can always give a wild back; one of three, under a house rule."""
        place: i64 = 0
        while place < TOP_NUMBER:
            whole = colors = ONES << place
            if self._can_make(whole):
                self._add_meld(whole, True).optional = whole
            while colors:
                fourth = colors & -colors
                colors ^= fourth
                if self._can_make(whole ^ fourth):
                    self._add_meld(whole ^ fourth, three_give_wild_back)
                    if self._has_late_wilds and self._can_make(whole):
                        grown = self._add_grown(whole ^ fourth, fourth, fourth)
                        grown.gives_wild_back = three_give_wild_back
            place += 1

    def _add_meld(self, faces: i64, gives_wild_back: bool) -> Piece:
        piece = self._add(_counted_meld(faces, faces))
        piece.gives_wild_back = gives_wild_back
        if self._has_late_wilds:  # The same meld, laid after the opening so that it may hold one.
            self._add(Piece(faces, faces)).is_for_late_wilds = True
        return piece

    def _add_grown_runs(self, run: i64, room: Room) -> None:
        """The run is in the opening. A late wild is then laid off on it, and maybe a tile beyond.

        Two places on a side are enough, since three would be a run of their own.
        """
        for below in range(SMALLEST_MELD):
            for above in range(SMALLEST_MELD):
                added = _beyond(run, below, above)
                if added and room.allows(below, above) and self._can_make(run | added):
                    self._add_grown(run, added, added & _beside(run))

    def _add_grown(self, meld: i64, added: i64, holes: i64) -> Piece:
        piece = self._add(_counted_meld(meld | added, meld))
        piece.forced_holes, piece.is_for_late_wilds = holes, True
        return piece

    def add_pairs(self, for_opening: bool) -> None:
        """New pairs. They count toward the threshold only if the player is opening with pairs."""
        self.two_wilds = _pair(0, for_opening)
        faces = self._hand.once if self._hand.wilds else self._hand.twice
        while faces:
            self._add(_pair(faces & -faces, for_opening))
            if self._has_late_wilds and for_opening:
                self._add(_pair(faces & -faces, False)).is_for_late_wilds = True
            faces &= faces - 1

    def add_twin_pairs(self, for_opening: bool) -> None:
        """The twin with each other tile. With a wild it makes an ordinary pair."""
        self.twin = self._hand.indicator.bit
        faces = self._hand.once & ~self.twin
        while faces:
            piece = self._add(_pair(faces & -faces | self.twin, for_opening))
            piece.is_pair, piece.is_twin_pair, piece.gives_wild_back = False, True, False
            piece.optional = piece.faces
            faces &= faces - 1

    def add_run_on_table(self, on: int, faces: tuple[Tile, ...], room: Room) -> None:
        """Every way to lengthen a run, at either end or at both."""
        run = (bit_of(faces[-1]) << 1) - bit_of(faces[0])
        most_below = min(room.below, number_of(faces[0]) - 1)
        most_above = min(room.above, TOP_NUMBER - number_of(faces[-1]))
        most = min(room.in_all, most_below + most_above)
        target = self._add_target(on, most)
        key = (run, most_below, most_above, most)
        target.like = self._runs_on_table.setdefault(key, target.bit) & ~target.bit
        for below in range(most_below + 1):
            for above in range(min(most_above, most - below) + 1):
                added = _beyond(run, below, above)
                if added and self._can_make(added):
                    self._add_onto(target, Piece(added, run)).optional = _ends(run | added) & added
                elif below + above:  # More places above would fail too.
                    break
        target.nearest = target.places & _beside(run)

    def add_set_on_table(self, on: int, missing: tuple[Tile, ...]) -> None:
        """Every way to fill a set of three. One that holds wilds misses more than one colour."""
        target = self._add_target(on, LARGEST_SET - SMALLEST_MELD)
        for face in missing:
            self._add_onto(target, Piece(bit_of(face), 0))
        target.nearest = target.places

    def _add_target(self, on: int, room: i64) -> Target:
        index: i64 = len(self.targets)
        target = Target(on, 1 << index, room)
        self.targets.append(target)
        return target

    def _add_onto(self, target: Target, piece: Piece) -> Piece:
        piece.on, piece.target, piece.like = target.on, target.bit, target.like
        target.places |= piece.faces
        return self._add(piece)


def _counted_meld(faces: i64, meld: i64) -> Piece:
    piece = Piece(faces, meld)
    piece.counted, piece.worth = meld, points_of(meld)
    return piece


def _pair(face: i64, counts: bool) -> Piece:
    piece = Piece(face, face)
    piece.is_pair = True
    if counts:
        piece.counted, piece.worth = face, 1
    return piece


def _beside(faces: i64) -> i64:
    """The places one number above or below any of these."""
    return (faces << 1) | (faces >> 1)


def _ends(run: i64) -> i64:
    return run & ~((run << 1) & (run >> 1))


def _beyond(run: i64, below: i64, above: i64) -> i64:
    """The ``below`` places under a run and the ``above`` over it; 0 if they pass 1 or 13."""
    first = count_bits((run & -run) - 1)
    length = count_bits(run)
    if below > first % LANE or first % LANE + length + above > TOP_NUMBER:
        return 0
    return (((1 << (below + length + above)) - 1) << (first - below)) ^ run
