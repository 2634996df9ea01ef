"""What a picture shows, whether it is drawn in text or in SVG."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from typing import Any, NamedTuple, Protocol, TypeVar

from okey_rules import Arrangement, Group, Nearest, Phase, Tile, Win, wild_for
from okey_rules._checks import WrongTypeError
from okey_rules._support._values import Drawable
from okey_rules.engine._actions import ENDED
from okey_rules.engine._game import View
from okey_rules.engine._scorecards import BaseResult
from okey_rules.solver._results import BaseReport
from okey_rules.tiles._bag import read_indicator
from okey_rules.tiles._hand import read_hand
from okey_rules.variants import game_of_report, game_of_result, game_of_view
from okey_rules.words._play import of_card, of_teams
from okey_rules.words._sentences import sentence
from okey_rules.words._speaker import N_, Speaker


class Shown(NamedTuple):
    """A tile in a picture, with the face that it plays as if that is known."""

    tile: Tile
    face: Tile | None
    is_wild: bool
    is_missing: bool = False
    is_better: bool | None = None
    """In a review, whether it is marked as the better choice or as the one played."""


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
        for at, (tile, face, is_wild, *_) in enumerate(group):
            group[at] = Shown(tile, face, is_wild, missing[tile] > 0)
            missing[tile] -= 1
    return layout


Subject = Iterable[Tile | str] | Drawable

_ViewT = TypeVar("_ViewT", contravariant=True)
_ResultT = TypeVar("_ResultT", contravariant=True)
_STATUS = {
    Phase.SHOW: N_("Round {round}, {seat} to show or pass"),
    Phase.DRAW: N_("Round {round}, {seat} to draw"),
    Phase.ROUND_OVER: N_("Round {round}, {seat} to deal"),
}


class GamePictures(Protocol[_ViewT, _ResultT]):
    """The module that has one game's part of the pictures."""

    TO_DISCARD: str
    """The status line of the discard phase."""

    def result_parts(self, _: Speaker, result: _ResultT) -> list[Layout | str]:
        """What follows the sentence that says how a round ended."""

    def report_lines(self, _: Speaker, report: Any) -> list[Layout | str]:
        """A headline for a `HandReport`, and its details."""

    def report_picture(self, _: Speaker, report: Any) -> tuple[str, Drawable]:
        """A title for a `HandReport`, and the layout to draw."""

    def notes(self, _: Speaker, view: _ViewT, seat: int, roles: list[str]) -> list[str]:
        """The short lines beside a seat. ``roles`` are such as "dealer"."""

    def demands(self, _: Speaker, view: _ViewT) -> list[str]:
        """What the mover has to reach or to play."""

    def table(self, _: Speaker, view: _ViewT) -> list[tuple[str, list[Shown]]]:
        """Each group on the table, after who laid it."""


def _result_parts(_: Speaker, result: BaseResult) -> list[Layout | str]:
    own: GamePictures[Any, BaseResult] = game_of_result(result).part(__package__)
    return [sentence(_, result), *own.result_parts(_, result)]


def pictures_of(report: BaseReport) -> GamePictures[Any, Any]:
    own: GamePictures[Any, Any] = game_of_report(report).part(__package__)
    return own


def parts(_: Speaker, subject: object, indicator: Tile | None) -> list[Layout | str]:
    """The layouts and captions of anything but a view or a rack."""
    if isinstance(subject, Iterable):
        return [Layout([], loose(read_hand(subject, indicator and wild_for(indicator)), indicator))]
    if isinstance(subject, Win):
        return [laid(subject.groups, (), indicator)]
    if isinstance(subject, Arrangement):
        return [laid(subject.groups, subject.leftover, indicator)]
    if isinstance(subject, Nearest):
        return [nearest_layout(subject, indicator)]
    if isinstance(subject, BaseResult):
        return _result_parts(_, subject)
    if isinstance(subject, BaseReport):
        return pictures_of(subject).report_lines(_, subject)
    expected = "tiles, a layout, a HandReport, a Rack, a RoundResult or a PlayerView"
    raise WrongTypeError(expected, subject)


class ViewScene:
    """The parts of the picture of a view."""

    def __init__(self, _: Speaker, view: View) -> None:
        own: GamePictures[View, Any] = game_of_view(view).part(__package__)
        if view.is_over:
            self.status = _("Game over, won by {seats}", seats=_.seats(view.winners))
        else:
            words = _STATUS.get(view.phase, own.TO_DISCARD)
            self.status = _(words, round=view.round_number, seat=view.current_player)
        holders = {_("you"): view.seat, _("dealer"): view.dealer}
        self.notes = [
            own.notes(_, view, seat, [role for role in holders if holders[role] == seat])
            for seat in range(view.rules.players)
        ]
        self.teams = of_teams(_, view)
        self.table = own.table(_, view)
        self.demands = " ".join(own.demands(_, view))
        self.ending: list[Layout | str] = []
        if view.phase in ENDED and view.results:
            self.ending = [*_result_parts(_, view.results[-1]), *of_card(_, view.scorecard())]
