"""What a picture shows, whatever it is drawn with."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple

from okey_rules import Arrangement, Group, Hand, Phase, PlayerView, Tile, Win, wild_for
from okey_rules._checks import WrongTypeError

Subject = Iterable[Tile | str] | Win | Arrangement | PlayerView


class Shown(NamedTuple):
    """A tile in a picture, with the face that it plays as if that is known."""

    tile: Tile
    face: Tile | None
    is_wild: bool


def loose(tiles: Iterable[Tile], wild: Tile | None) -> list[Shown]:
    faces = {wild: None, Tile.J: wild}
    return [Shown(tile, faces.get(tile, tile), tile is wild) for tile in tiles]


def _grouped(group: Group, wild: Tile | None) -> list[Shown]:
    places = zip(group.tiles, group.faces, strict=True)
    return [Shown(tile, face, tile is wild) for tile, face in places]


def _wild_in(groups: tuple[Group, ...]) -> Tile | None:
    """A layout gives the wild away by a false joker's face, or by a tile that plays as another."""
    for group in groups:
        for tile, face in zip(group.tiles, group.faces, strict=True):
            if tile is not face:
                return face if tile is Tile.J else tile
    return None


def rack(subject: Subject, indicator: Tile | str | None) -> tuple[list[list[Shown]], list[Shown]]:
    """The groups of a subject, and its tiles that are in no group."""
    wild = None if indicator is None else wild_for(indicator)
    if isinstance(subject, PlayerView):
        return [], loose(subject.hand or (), subject.wild)
    if isinstance(subject, Iterable):
        return [], loose(Hand(subject), wild)
    if isinstance(subject, Win | Arrangement):
        wild = wild or _wild_in(subject.groups)
        leftover = subject.leftover if isinstance(subject, Arrangement) else ()
        return [_grouped(group, wild) for group in subject.groups], loose(leftover, wild)
    raise WrongTypeError("tiles, a Win, an Arrangement or a PlayerView", subject)


def status(view: PlayerView) -> str:
    if view.is_over:
        return "Game over, won by " + " and ".join(f"seat {seat}" for seat in view.winners)
    task = {Phase.SHOW: "show or pass", Phase.ROUND_OVER: "deal"}.get(view.phase, view.phase)
    return f"Round {view.round_number}, seat {view.current_player} to {task}"


def roles(view: PlayerView, seat: int) -> list[str]:
    holders = {"you": view.seat, "dealer": view.dealer, "showed": view.shown_by}
    return [role for role, holder in holders.items() if holder == seat]
