"""Tiles as a picture shows them: each with its face, in groups or loose."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from okey_rules import Group, Nearest, Tile, wild_for
from okey_rules.tiles._indicator import read_indicator


class Shown(NamedTuple):
    """A tile in a picture, with the face that it plays as if that is known."""

    tile: Tile
    face: Tile | None
    is_wild: bool
    is_missing: bool = False


class Layout(NamedTuple):
    """Some groups, the tiles that are in none, and a caption."""

    groups: list[list[Shown]]
    rest: list[Shown]
    label: str = ""


def loose(tiles: Iterable[Tile], indicator: Tile | None) -> list[Shown]:
    if indicator is None:
        return [Shown(tile, tile if tile.color else None, False) for tile in tiles]
    faces = ((tile, read_indicator(indicator).face_of(tile)) for tile in tiles)
    return [Shown(tile, face, face is None) for tile, face in faces]


def grouped(group: Group, wild: Tile | None) -> list[Shown]:
    places = zip(group.tiles, group.faces, strict=True)
    return [Shown(tile, face, tile is wild) for tile, face in places]


def _indicator_of(groups: tuple[Group, ...]) -> Tile | None:
    """Work the indicator out from a false joker's face, or from a tile that plays as another."""
    for group in groups:
        for tile, face in zip(group.tiles, group.faces, strict=True):
            if tile is not face:
                wild = tile if tile.color else face
                return next((it for it in Tile if it.color and wild_for(it) is wild), None)
    return None


def laid(
    groups: tuple[Group, ...], rest: Iterable[Tile], shown: Tile | None, label: str = ""
) -> Layout:
    shown = shown or _indicator_of(groups)
    wild = None if shown is None else wild_for(shown)
    return Layout([grouped(group, wild) for group in groups], loose(rest, shown), label)


def nearest_layout(nearest: Nearest, shown: Tile | None) -> Layout:
    layout, missing = laid(nearest.win.groups, nearest.spare, shown), Counter(nearest.missing)
    for group in reversed(layout.groups):
        for at, (tile, face, is_wild, _) in enumerate(group):
            group[at] = Shown(tile, face, is_wild, missing[tile] > 0)
            missing[tile] -= 1
    return layout
