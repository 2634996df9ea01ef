"""What a picture shows, whatever it is drawn with."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple

from okey_rules import Arrangement, Group, Hand, Phase, PlayerView, Tile, Win, wild_for
from okey_rules._checks import WrongTypeError
from okey_rules._indicator import read_indicator

Subject = Iterable[Tile | str] | Win | Arrangement | PlayerView


class Shown(NamedTuple):
    """A tile in a picture, with the face that it plays as if that is known."""

    tile: Tile
    face: Tile | None
    is_wild: bool


def loose(tiles: Iterable[Tile], indicator: Tile | None) -> list[Shown]:
    if indicator is None:
        return [Shown(tile, tile if tile.color else None, False) for tile in tiles]
    faces = ((tile, read_indicator(indicator).face_of(tile)) for tile in tiles)
    return [Shown(tile, face, face is None) for tile, face in faces]


def _grouped(group: Group, wild: Tile | None) -> list[Shown]:
    places = zip(group.tiles, group.faces, strict=True)
    return [Shown(tile, face, tile is wild) for tile, face in places]


def _indicator_of(groups: tuple[Group, ...]) -> Tile | None:
    """A layout gives the wild away by a false joker's face, or by a tile that plays as another."""
    for group in groups:
        for tile, face in zip(group.tiles, group.faces, strict=True):
            if tile is not face:
                wild = tile if tile.color else face
                return next((it for it in Tile if it.color and wild_for(it) is wild), None)
    return None


def rack(subject: Subject, indicator: Tile | str | None) -> tuple[list[list[Shown]], list[Shown]]:
    """The groups of a subject, and its tiles that are in no group."""
    shown = None if indicator is None else read_indicator(indicator).tile
    if isinstance(subject, PlayerView):
        return [], loose(subject.hand or (), subject.indicator)
    if isinstance(subject, Iterable):
        return [], loose(Hand(subject), shown)
    if isinstance(subject, Win | Arrangement):
        shown = shown or _indicator_of(subject.groups)
        wild = None if shown is None else wild_for(shown)
        leftover = subject.leftover if isinstance(subject, Arrangement) else ()
        return [_grouped(group, wild) for group in subject.groups], loose(leftover, shown)
    raise WrongTypeError("tiles, a Win, an Arrangement or a PlayerView", subject)


def status(view: PlayerView) -> str:
    if view.is_over:
        return "Game over, won by " + " and ".join(f"seat {seat}" for seat in view.winners)
    task = {Phase.SHOW: "show or pass", Phase.ROUND_OVER: "deal"}.get(view.phase, view.phase)
    return f"Round {view.round_number}, seat {view.current_player} to {task}"


def roles(view: PlayerView, seat: int) -> list[str]:
    holders = {"you": view.seat, "dealer": view.dealer, "showed": view.shown_by}
    return [role for role, holder in holders.items() if holder == seat]
