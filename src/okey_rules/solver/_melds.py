"""What a meld and a pair are, and which of them some tiles make."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import combinations

from okey_rules._support._sizes import PAIR_SIZE, SMALLEST_MELD, TOP_NUMBER
from okey_rules.solver._results import Group, GroupKind
from okey_rules.tiles import Color, Tile
from okey_rules.tiles._indicator import Indicator


@cache
def _shapes(size: int, high_one: bool) -> dict[tuple[Tile, ...], GroupKind]:
    """The faces of every group of a size, at most a hundred. Of two runs the higher is first."""
    if size == PAIR_SIZE:
        return {(tile, tile): GroupKind.PAIR for tile in Tile if tile is not Tile.J}
    shapes: dict[tuple[Tile, ...], GroupKind] = {}
    if size >= SMALLEST_MELD:
        numbers = range(1, TOP_NUMBER + 1)
        row = [*numbers, 1] if high_one else [*numbers]
        for color in Color:
            for start in reversed(range(len(row) - size + 1)):
                shapes[tuple(Tile.of(color, n) for n in row[start : start + size])] = GroupKind.RUN
        for number in numbers:
            for colors in combinations(Color, size):
                shapes[tuple(Tile.of(color, number) for color in colors)] = GroupKind.SET
    return shapes


def kind_of(faces: tuple[Tile, ...], high_one: bool) -> GroupKind | None:
    """What faces in order make: a run ascends, and a set is in colour order."""
    return _shapes(len(faces), high_one).get(faces) if len(faces) <= TOP_NUMBER + 1 else None


def plain_faces(tiles: Sequence[Tile], indicator: Indicator) -> list[Tile]:
    """What the tiles other than wilds play as."""
    return [face for face in map(indicator.face_of, tiles) if face is not None]


def _stand_for(tiles: Sequence[Tile], faces: Sequence[Tile], indicator: Indicator) -> bool:
    return len(tiles) == len(faces) and all(
        indicator.face_of(tile) in (None, face) for tile, face in zip(tiles, faces, strict=True)
    )


def is_group(group: Group, indicator: Indicator, high_one: bool) -> bool:
    """Whether the faces form the group's kind, and each tile may stand for its face."""
    return kind_of(group.faces, high_one) is group.kind and _stand_for(
        group.tiles, group.faces, indicator
    )


def groups_of(tiles: Sequence[Tile], indicator: Indicator, high_one: bool) -> Iterator[Group]:
    """Every group that some tiles make, in whatever order they lie."""
    wild = indicator.wild
    faces = plain_faces(tiles, indicator)
    if not faces and len(tiles) == PAIR_SIZE:
        yield Group(GroupKind.PAIR, (wild, wild), (wild, wild))
        return
    distinct = set(faces)
    for shape, kind in _shapes(len(tiles), high_one).items():
        if distinct.issubset(shape):
            unplaced = faces.copy()
            laid = []
            for face in shape:
                if face in unplaced:
                    unplaced.remove(face)
                    laid.append(indicator.tile_for(face))
                else:
                    laid.append(wild)
            if not unplaced:
                yield Group(kind, tuple(laid), shape)


def run_as_laid(tiles: Sequence[Tile], indicator: Indicator, high_one: bool) -> Group | None:
    """The run that the order of the tiles makes, read upward or else downward."""
    distinct = set(plain_faces(tiles, indicator))
    for order in (tuple(tiles), tuple(reversed(tiles))):
        for shape, kind in _shapes(len(tiles), high_one).items():
            is_candidate = kind is GroupKind.RUN and distinct.issubset(shape)
            if is_candidate and _stand_for(order, shape, indicator):
                return Group(kind, order, shape)
    return None
