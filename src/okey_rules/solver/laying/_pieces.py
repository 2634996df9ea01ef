"""Every way to get rid of some of a hand's tiles at once: a new group, or tiles added to one."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final, final

from okey_rules._support._sizes import LARGEST_SET, PAIR_SIZE, SMALLEST_MELD, TOP_NUMBER
from okey_rules.solver._holding import Holding
from okey_rules.solver._kernel import FACES, LONGEST_RUN, ONES
from okey_rules.solver._layouts import meld_group, pair_group
from okey_rules.solver._packing import points_of
from okey_rules.solver._results import Group
from okey_rules.tiles import Tile
from okey_rules.tiles._bag import LANE, bit_of, count_bits, tile_of
from okey_rules.tiles._indicator import WILD, Indicator

if TYPE_CHECKING:
    from mypy_extensions import i64

NEW: Final = -1


@final
class Piece:
    """Faces that leave the hand together. A pair has one face, and that of two wilds has none.

    ``core`` is the part that counts toward an opening, for ``worth``. ``body`` is the part that is
    laid as a group, or the group on the table that it grows from. ``wild_places`` must be wilds.
    """

    def __init__(self, faces: i64, body: i64, core: i64, on: int) -> None:
        self.faces = faces
        self.body = body
        self.core = core
        self.on = on
        self.worth = points_of(core)
        self.is_pair = False
        self.slot: i64 = 0
        self.wild_places: i64 = 0
        self.gives_wild_back = True
        self.is_for_openings = False

    def group(self, holes: i64, indicator: Indicator) -> Group:
        if not self.is_pair:
            return meld_group(self.body, holes, indicator)
        return pair_group(self.faces, count_bits(holes) if self.faces else PAIR_SIZE, indicator)

    def added(self, holes: i64, indicator: Indicator) -> list[tuple[Tile, Tile]]:
        """The tiles outside its body with their faces, in an order that can be laid off."""
        rest, body = self.faces & ~self.body, self.body
        tiles: list[tuple[Tile, Tile]] = []
        while rest:
            place = rest & ((body << 1) | (body >> 1)) or rest
            place &= -place
            rest, body = rest ^ place, body | place
            tiles.append((indicator.printed(WILD if place & holes else place), tile_of(place)))
        return tiles


@final
class Pieces:
    """Those that a hand has the tiles for, by each face of theirs that it holds."""

    def __init__(self, hand: Holding) -> None:
        self._hand = hand
        self.by_face: dict[int, list[Piece]] = {}
        self.has_melds = False
        self.two_wilds: Piece | None = None
        self.onto_table: i64 = 0
        self.rooms: list[int] = []
        """How many tiles each slot, a group on the table, has room for."""

    def _can_make(self, faces: i64) -> bool:
        return faces & ~FACES == 0 and count_bits(faces & ~self._hand.once) <= self._hand.wilds

    def _add(self, piece: Piece) -> Piece:
        held = piece.faces & self._hand.once
        while held:
            self.by_face.setdefault(held & -held, []).append(piece)
            held &= held - 1
        return piece

    def add_melds(self, count: bool, late_wilds: bool, most_added: int, any_set: bool) -> None:
        """``late_wilds`` are won only after the opening, so melds with them count in part or not.

        Runs of three to five are enough, since any longer run splits into them.
        """
        self.has_melds = True
        length: i64 = LONGEST_RUN
        while length >= SMALLEST_MELD:
            firsts = FACES
            while firsts:
                first = firsts & -firsts
                firsts ^= first
                if count_bits(first - 1) % LANE + length <= TOP_NUMBER:
                    run = first * ((1 << length) - 1)
                    if self._can_make(run):
                        self._add_meld(run, count, late_wilds, True)
                        if late_wilds:
                            self._add_grown_runs(run, most_added)
            length -= 1
        place: i64 = 0
        while place < TOP_NUMBER:
            whole = colors = ONES << place
            if self._can_make(whole):
                self._add_meld(whole, count, late_wilds, True)
            while colors:
                fourth = colors & -colors
                colors ^= fourth
                if self._can_make(whole ^ fourth):
                    self._add_meld(whole ^ fourth, count, late_wilds, any_set)
                    if late_wilds and self._can_make(whole):
                        self._add_grown(whole, whole ^ fourth, fourth, any_set)
            place += 1

    def _add_meld(self, faces: i64, count: bool, late_wilds: bool, gives_back: bool) -> None:
        core: i64 = 0
        if count:
            core = faces
        self._add(Piece(faces, faces, core, NEW)).gives_wild_back = gives_back
        if late_wilds:
            self._add(Piece(faces, faces, 0, NEW)).is_for_openings = True

    def _add_grown_runs(self, run: i64, most_added: int) -> None:
        """A late wild beside the run, and a tile beyond it. Three would be a run of their own."""
        for below in range(SMALLEST_MELD):
            for above in range(SMALLEST_MELD):
                added = _beyond(run, below, above)
                if added and below + above <= most_added and self._can_make(run | added):
                    self._add_grown(run | added, run, added & ((run << 1) | (run >> 1)), True)

    def _add_grown(self, faces: i64, core: i64, wild_places: i64, gives_back: bool) -> None:
        piece = self._add(Piece(faces, core, core, NEW))
        piece.wild_places, piece.gives_wild_back = wild_places, gives_back
        piece.is_for_openings = True

    def add_pairs(self, count: bool, late_wilds: bool) -> None:
        self.two_wilds = _pair(0, count)
        faces = self._hand.once
        while faces:
            self._add(_pair(faces & -faces, count))
            if late_wilds:
                self._add(_pair(faces & -faces, False)).is_for_openings = True
            faces &= faces - 1

    def add_run_on_table(self, on: int, faces: tuple[Tile, ...], most_added: int) -> None:
        run = (bit_of(faces[-1]) << 1) - bit_of(faces[0])
        room = min(most_added, TOP_NUMBER - len(faces))
        for below in range(room + 1):
            for above in range(room - below + 1):
                added = _beyond(run, below, above)
                if added and self._can_make(added):
                    self._add_onto(added, run, on)
                elif below + above:
                    break
        self.rooms.append(room)

    def add_set_on_table(self, on: int, missing: list[Tile]) -> None:
        for face in missing:
            self._add_onto(bit_of(face), 0, on)
        self.rooms.append(LARGEST_SET - SMALLEST_MELD)

    def _add_onto(self, faces: i64, group: i64, on: int) -> None:
        place: i64 = len(self.rooms)
        self._add(Piece(faces, group, 0, on)).slot = 1 << place
        self.onto_table |= faces


def _pair(face: i64, count: bool) -> Piece:
    piece = Piece(face, face, 0, NEW)
    piece.is_pair = True
    if count:
        piece.core, piece.worth = face, 1
    return piece


def _beyond(run: i64, below: i64, above: i64) -> i64:
    """So many places on each side of a run; 0 if the numbers run out."""
    first = count_bits((run & -run) - 1)
    length = count_bits(run)
    if below > first % LANE or first % LANE + length + above > TOP_NUMBER:
        return 0
    return (((1 << (below + length + above)) - 1) << (first - below)) ^ run
