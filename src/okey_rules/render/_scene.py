"""What a picture shows, whatever it is drawn with."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from typing import Any, NamedTuple

from okey_rules import (
    Arrangement,
    Group,
    Hand,
    Nearest,
    Pattern,
    Phase,
    PlayerView,
    RoundResult,
    Tile,
    Win,
    wild_for,
)
from okey_rules._checks import WrongTypeError
from okey_rules._support._values import Drawable
from okey_rules.tiles._indicator import read_indicator
from okey_rules.variants._finding import find_game
from okey_rules.words._sentences import sentence
from okey_rules.words._speaker import N_, Speaker

Subject = Iterable[Tile | str] | Drawable

_STATUS = {
    Phase.SHOW: N_("Round {round}, seat {seat} to show or pass"),
    Phase.DRAW: N_("Round {round}, seat {seat} to draw"),
    Phase.DISCARD: N_("Round {round}, seat {seat} to discard"),
    Phase.ROUND_OVER: N_("Round {round}, seat {seat} to deal"),
}


class Shown(NamedTuple):
    """A tile in a picture, with the face that it plays as if that is known."""

    tile: Tile
    face: Tile | None
    is_wild: bool
    is_missing: bool = False


class Layout(NamedTuple):
    """Some groups, and the tiles that are in none."""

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
    """A layout gives the wild away by a false joker's face, or by a tile that plays as another."""
    for group in groups:
        for tile, face in zip(group.tiles, group.faces, strict=True):
            if tile is not face:
                wild = tile if tile.color else face
                return next((it for it in Tile if it.color and wild_for(it) is wild), None)
    return None


def _laid(groups: tuple[Group, ...], rest: Iterable[Tile], shown: Tile | None) -> Layout:
    shown = shown or _indicator_of(groups)
    wild = None if shown is None else wild_for(shown)
    return Layout([grouped(group, wild) for group in groups], loose(rest, shown))


def _nearest(nearest: Nearest, shown: Tile | None) -> Layout:
    layout, missing = _laid(nearest.win.groups, nearest.spare, shown), Counter(nearest.missing)
    for group in reversed(layout.groups):
        for at, (tile, face, is_wild, _) in enumerate(group):
            group[at] = Shown(tile, face, is_wild, missing[tile] > 0)
            missing[tile] -= 1
    return layout


def parts(_: Speaker, subject: Any, indicator: Tile | None) -> list[Layout | str]:
    """The layouts and captions of anything but a view or a rack."""
    if isinstance(subject, Iterable):
        return [Layout([], loose(Hand(subject), indicator))]
    if isinstance(subject, Win):
        return [_laid(subject.groups, (), indicator)]
    if isinstance(subject, Arrangement):
        return [_laid(subject.groups, subject.leftover, indicator)]
    if isinstance(subject, Nearest):
        return [_nearest(subject, indicator)]
    if isinstance(subject, RoundResult):
        won = [_laid(subject.win.groups, (), subject.indicator)] if subject.win else []
        return [sentence(_, subject), *won, _("Points lost: {points}", points=subject.losses)]
    if find_game(subject, "RoundResult"):
        hands = (
            Layout([], loose(hand, subject.indicator), _scored(_, subject, seat))
            for seat, hand in enumerate(subject.hands)
        )
        return [sentence(_, subject), *hands]
    expected = "tiles, a Win, an Arrangement, a Nearest, a Rack, a RoundResult or a PlayerView"
    raise WrongTypeError(expected, subject)


def _scored(_: Speaker, result: Any, seat: int) -> str:
    scored = _("Seat {seat} scores {points}", seat=seat, points=result.points[seat])
    return f"{scored} ({', '.join(_standing(_, result, seat))})"


def ending(_: Speaker, view: Any) -> list[Layout | str]:
    """How the round ended, if it has."""
    has_ended = view.phase in (Phase.ROUND_OVER, Phase.GAME_OVER) and view.results
    return parts(_, view.results[-1], None) if has_ended else []


def status(_: Speaker, view: Any) -> str:
    if view.is_over:
        return _("Game over, won by {seats}", seats=_.seats(view.winners))
    words = _STATUS[view.phase]
    if view.phase is Phase.DISCARD and not isinstance(view, PlayerView):
        words = N_("Round {round}, seat {seat} to play")
    return _(words, round=view.round_number, seat=view.current_player)


def _standing(_: Speaker, source: Any, seat: int) -> list[str]:
    """Of a view or a result of Okey 101."""
    pattern, fine = source.opened[seat], source.fines[seat]
    opened = _("opened with {pattern}", pattern=pattern) if pattern else _("not opened")
    return [opened, _("fined {points}", points=fine)] if fine else [opened]


def notes(_: Speaker, view: Any, seat: int) -> list[str]:
    """What stands beside a seat, a short line each."""
    holders = {_("you"): view.seat, _("dealer"): view.dealer}
    holders[_("showed")] = getattr(view, "shown_by", None)
    roles = ", ".join(role for role, holder in holders.items() if holder == seat)
    if isinstance(view, PlayerView):
        return [roles]
    return [_.tiles(view.hand_sizes[seat]), *_standing(_, view, seat), roles]


def marks(_: Speaker, view: Any) -> list[str]:
    """What the mover of Okey 101 has to reach."""
    if isinstance(view, PlayerView) or view.phase not in (Phase.DRAW, Phase.DISCARD):
        return []
    points, pairs = map(_.amount, view.to_open, (Pattern.MELDS, Pattern.PAIRS))
    to_open = _("To open: {points} or {pairs}.", points=points, pairs=pairs)
    return [to_open, _("Still to be played: {tile}.", tile=view.owed)] if view.owed else [to_open]


def table_of(_: Speaker, view: Any) -> list[tuple[int, str, list[Shown]]]:
    """Each group on the table of Okey 101, after its number and who laid it."""
    laid = () if isinstance(view, PlayerView) else zip(view.table, view.owners, strict=True)
    return [(on, _.seats([it[1]]), grouped(it[0], view.wild)) for on, it in enumerate(laid)]
