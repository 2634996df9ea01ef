"""A group on the table: what can be laid off on it or swapped into it, and what it is then."""

from __future__ import annotations

from collections import Counter
from typing import Final, final

from okey_rules._support._sizes import LARGEST_SET, TOP_NUMBER
from okey_rules.okey101._actions import Spelled
from okey_rules.solver._layouts import new_group, worth_of
from okey_rules.solver._melds import groups_of, run_as_laid
from okey_rules.solver._results import Group, GroupKind
from okey_rules.tiles import Tile
from okey_rules.tiles._bag import id_of, number_of, tile_with
from okey_rules.tiles._indicator import Indicator

RUN: Final = GroupKind.RUN
SET: Final = GroupKind.SET
PAIR: Final = GroupKind.PAIR


def beside(face: Tile, step: int) -> Tile | None:
    """The face ``step`` numbers up or down. A 1 never follows 13."""
    return tile_with(id_of(face) + step) if 1 <= number_of(face) + step <= TOP_NUMBER else None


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
    if group.kind is PAIR and tiles[0] is wild:
        return new_group(PAIR, (tiles[1], wild), (wild, wild) if tiles[1] is wild else group.faces)
    return group


def read_group(spelled: Spelled, indicator: Indicator) -> Group | None:
    """Read typed tiles as the run that their order makes, or else as the group worth most.

    A reading counts only if it agrees with every face that was typed.
    """
    tiles = [tile for tile, _ in spelled]
    given = Counter([(tile, face) for tile, face in spelled if face is not None])
    readings = sorted(groups_of(tiles, indicator, False), key=worth_of, reverse=True)
    as_laid = run_as_laid(tiles, indicator, False)
    for group in readings if as_laid is None else [as_laid, *readings]:
        if given <= Counter(zip(group.tiles, group.faces, strict=True)):
            return as_listed(group, indicator)
    return None


@final
class Spread:
    """A group on the table, and what can be played on it.

    ``room`` has the faces that could be added, ``takes`` the tiles that play as those, and
    ``swaps`` the tiles that can take the place of one of its wilds.
    """

    def __init__(self, group: Group, owner: int, indicator: Indicator, swap: str) -> None:
        self.group = group
        self.owner = owner
        self.kind = kind = group.kind
        self._indicator = indicator
        self._swap = swap
        tiles, faces, wild = group.tiles, group.faces, indicator.wild
        room: list[Tile] = []
        wild_faces = [faces[at] for at in range(len(tiles)) if tiles[at] is wild]
        if kind is RUN:
            ends = (beside(faces[0], -1), beside(faces[-1], 1))
            room = [face for face in ends if face is not None]
        elif kind is SET:
            # A wild in a set has no fixed colour.
            missing = [it for it in _colors_of(faces[0]) if not _has(tiles, indicator.tile_for(it))]
            is_full = len(tiles) == LARGEST_SET
            room = [] if is_full else missing
            wild_faces = missing if wild_faces and (is_full or swap == "any_set") else []
        else:
            wild_faces = wild_faces[:1]
        self.room = room
        self.takes = tuple([indicator.tile_for(face) for face in room])
        self.swaps = tuple([indicator.tile_for(it) for it in wild_faces if swap != "never"])

    def is_taker_of(self, tile: Tile) -> bool:
        return _has(self.takes, tile)

    def gives_wild_for(self, tile: Tile) -> bool:
        return _has(self.swaps, tile)

    def _with(self, tiles: tuple[Tile, ...], faces: tuple[Tile, ...]) -> Spread:
        group = as_listed(new_group(self.kind, tiles, faces), self._indicator)
        return Spread(group, self.owner, self._indicator, self._swap)

    def grown(self, tile: Tile, face: Tile | None) -> Spread:
        """The group with a tile laid off. For a wild on a run, ``face`` says at which end."""
        tiles, faces = self.group.tiles, self.group.faces
        face = face or self._indicator.face_of(tile) or faces[0]
        if number_of(face) < number_of(faces[0]):
            return self._with((tile, *tiles), (face, *faces))
        return self._with((*tiles, tile), (*faces, face))

    def swapped(self, tile: Tile) -> Spread:
        tiles, faces, indicator = list(self.group.tiles), self.group.faces, self._indicator
        at = (
            faces.index(indicator.face_of(tile))
            if self.kind is RUN
            else tiles.index(indicator.wild)
        )
        tiles[at] = tile
        return self._with(tuple(tiles), faces)
