"""A group on the table: what can be laid off on it or swapped into it, and what it is then."""

from __future__ import annotations

from collections import Counter
from typing import TYPE_CHECKING, Final, final

from okey_rules._support._sizes import LARGEST_SET, PAIR_SIZE, TOP_NUMBER
from okey_rules.okey101._actions import Spelled
from okey_rules.solver._holding import Holding
from okey_rules.solver._kernel import FACES, column
from okey_rules.solver._layouts import new_group, twin_pair, worth_of
from okey_rules.solver._melds import groups_of, is_group, run_as_laid
from okey_rules.solver._results import Group, GroupKind
from okey_rules.solver.laying._openings import face_bit, meld_of
from okey_rules.tiles import Tile
from okey_rules.tiles._bag import (
    count_bits,
    number_of,
    tile_with,
    tiles_of,
)
from okey_rules.tiles._indicator import WILD, Indicator

if TYPE_CHECKING:
    from mypy_extensions import i64

RUN: Final = GroupKind.RUN
SET: Final = GroupKind.SET
PAIR: Final = GroupKind.PAIR


def _colors_of(face: Tile) -> list[Tile]:
    first = number_of(face) - 1
    return [tile_with(first + color * TOP_NUMBER) for color in range(LARGEST_SET)]


def _set_of(tiles: tuple[Tile, ...], face: Tile, indicator: Indicator) -> Group:
    """Wilds are written as the first missing colours."""
    wilds = tiles.count(indicator.wild)
    laid: list[Tile] = []
    faces: list[Tile] = []
    for color in _colors_of(face):
        tile = indicator.tile_for(color)
        if _has(tiles, tile) or wilds:
            if not _has(tiles, tile):
                tile, wilds = indicator.wild, wilds - 1
            laid.append(tile)
            faces.append(color)
    return new_group(SET, tuple(laid), tuple(faces))


def _has(tiles: tuple[Tile, ...], tile: Tile) -> bool:
    for each in tiles:  # noqa: SIM110 - compiled, the loop is far faster than "in"
        if each is tile:
            return True
    return False


def as_listed(group: Group, indicator: Indicator) -> Group:
    """The one form of a valid group that the library writes."""
    tiles, wild = group.tiles, indicator.wild
    if group.kind is SET:
        return _set_of(tiles, group.faces[0], indicator)
    if group.kind is PAIR and tiles[0] is indicator.tile and tiles[1] is not wild:
        return twin_pair(tiles[1], indicator)
    if group.kind is PAIR and tiles[0] is wild:
        return new_group(PAIR, (tiles[1], wild), (wild, wild) if tiles[1] is wild else group.faces)
    return group


def pair_with_the_twin(tiles: list[Tile], indicator: Indicator) -> Group | None:
    """The pair that two tiles make only if the indicator's twin may stand for any tile."""
    others = [it for it in tiles if it is not indicator.tile]
    is_one = len(tiles) == PAIR_SIZE and len(others) == 1 and others[0] is not indicator.wild
    return twin_pair(others[0], indicator) if is_one else None


def is_valid(group: Group, indicator: Indicator, twin: bool) -> bool:
    """``twin`` says whether the indicator's twin may pair with any tile."""
    pair = pair_with_the_twin(list(group.tiles), indicator) if twin else None
    if pair is None:
        return is_group(group, indicator, False)
    return group.kind is PAIR and group.faces == pair.faces


def read_group(spelled: Spelled, indicator: Indicator, twin: bool) -> Group | None:
    """Read typed tiles as the run that their order makes, or else as the group worth most.

    A reading counts only if it agrees with every face that was typed.
    """
    tiles = [tile for tile, _ in spelled]
    given = Counter([(tile, face) for tile, face in spelled if face is not None])
    readings = sorted(groups_of(tiles, indicator, False), key=worth_of, reverse=True)
    as_laid = run_as_laid(tiles, indicator, False)
    if twin and (pair := pair_with_the_twin(tiles, indicator)):
        readings.append(pair)
    for group in readings if as_laid is None else [as_laid, *readings]:
        if given <= Counter(zip(group.tiles, group.faces, strict=True)):
            return as_listed(group, indicator)
    return None


@final
class Spread:
    """A group on the table, and what can be played on it.

    ``room`` has the faces that could be added, ``takes`` the tiles that play as those, and
    ``swaps`` the tiles that can take the place of one of its wilds. ``wilds_by`` has the seats that
    placed those: the earliest first in a set, and otherwise from the left. ``wanted`` is the mask
    of ``takes`` and ``swaps``.
    """

    def __init__(self, group: Group, owner: int, indicator: Indicator, swap: str) -> None:
        self.group = group
        self.owner = owner
        self.kind = kind = group.kind
        self._indicator = indicator
        self._swap = swap
        meld = meld_of(group, indicator)
        places, holes = meld.faces, meld.holes
        self.wilds_by = (owner,) * group.tiles.count(indicator.wild) if holes else ()
        room: i64 = (places << 1 | places >> 1) & FACES & ~places if kind is RUN else 0
        if kind is SET:
            missing = column(places & -places) & ~(places ^ holes)  # A wild has no fixed colour.
            is_full = count_bits(places) == LARGEST_SET
            room = 0 if is_full else missing
            holes = missing if holes and (is_full or swap == "any_set") else 0
        self._places = places
        self._room = room
        self._holes: i64 = 0 if swap == "never" else holes
        self.wanted = indicator.trade(room | self._holes)

    @property
    def room(self) -> tuple[Tile, ...]:
        return tiles_of(self._room, 0)

    @property
    def takes(self) -> list[Tile]:
        return [self._indicator.tile_for(face) for face in self.room]

    @property
    def swaps(self) -> list[Tile]:
        return [self._indicator.tile_for(face) for face in tiles_of(self._holes, 0)]

    def is_taker_of(self, tile: Tile) -> bool:
        return face_bit(tile, self._indicator) & self._room != 0

    def gives_wild_for(self, tile: Tile) -> bool:
        return face_bit(tile, self._indicator) & self._holes != 0

    def lay_offs_to(self, tile: Tile, hand: Holding) -> int:
        """How many lay-offs from a hand put a tile on it, its own included; 0 if none do."""
        face, run = face_bit(tile, self._indicator), self._places
        if face == WILD or self.kind is not RUN:
            return 1 if face & self._room or (face == WILD and self._room) else 0
        first = run & -run
        gap = first - 2 * face if face < first else face - (run + first)
        # A gap that leaves the faces has crossed into another colour.
        if face & run or gap & ~FACES or count_bits(gap & ~hand.once) > hand.wilds:
            return 0
        return count_bits(gap) + 1

    def _with(
        self, tiles: tuple[Tile, ...], faces: tuple[Tile, ...], wilds_by: tuple[int, ...]
    ) -> Spread:
        group = as_listed(new_group(self.kind, tiles, faces), self._indicator)
        spread = Spread(group, self.owner, self._indicator, self._swap)
        spread.wilds_by = wilds_by
        return spread

    def is_below(self, face: Tile | None) -> bool:
        """Whether a tile with this face would go at the low end of a run."""
        return face is not None and number_of(face) < number_of(self.group.faces[0])

    def grown(self, tile: Tile, face: Tile | None, seat: int) -> Spread:
        """The group with a tile laid off. For a wild on a run, ``face`` says at which end."""
        tiles, faces = self.group.tiles, self.group.faces
        face = face or self._indicator.face_of(tile) or faces[0]
        placed: tuple[int, ...] = (seat,) if tile is self._indicator.wild else ()
        if self.is_below(face):
            return self._with((tile, *tiles), (face, *faces), placed + self.wilds_by)
        return self._with((*tiles, tile), (*faces, face), self.wilds_by + placed)

    def _place_of_wild_for(self, tile: Tile) -> int:
        if self.kind is RUN:
            return self.group.faces.index(self._indicator.face_of(tile))
        return self.group.tiles.index(self._indicator.wild)

    def wild_for(self, tile: Tile) -> int:
        """The index in ``wilds_by`` of the wild that a swap takes."""
        return self.group.tiles[: self._place_of_wild_for(tile)].count(self._indicator.wild)

    def swapped(self, tile: Tile) -> Spread:
        tiles, wilds_by = list(self.group.tiles), list(self.wilds_by)
        tiles[self._place_of_wild_for(tile)] = tile
        del wilds_by[self.wild_for(tile)]
        return self._with(tuple(tiles), self.group.faces, tuple(wilds_by))
