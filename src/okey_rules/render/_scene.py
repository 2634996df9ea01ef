"""What a picture shows, whether it is drawn in text or in SVG."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, Protocol, TypeGuard, TypeVar

from okey_rules import Arrangement, Nearest, Phase, Tile, Win, wild_for
from okey_rules._checks import WrongTypeError
from okey_rules._support._values import Drawable
from okey_rules.engine._scorecards import Scorecard, rules_of
from okey_rules.render import _classic
from okey_rules.render._layouts import Layout, Shown, laid, loose, nearest_layout
from okey_rules.tiles._hand import read_hand
from okey_rules.variants._finding import CLASSIC, AnyGame, find_game, game_of_view
from okey_rules.words._scorecards import of_card
from okey_rules.words._sentences import sentence
from okey_rules.words._speaker import N_, Speaker

if TYPE_CHECKING:
    from okey_rules.variants._protocol import AnyView

Subject = Iterable[Tile | str] | Drawable

_ViewT = TypeVar("_ViewT", contravariant=True)
_ResultT = TypeVar("_ResultT", contravariant=True)
_STATUS = {
    Phase.SHOW: N_("Round {round}, {seat} to show or pass"),
    Phase.DRAW: N_("Round {round}, {seat} to draw"),
    Phase.ROUND_OVER: N_("Round {round}, {seat} to deal"),
}


class Scenery(Protocol[_ViewT, _ResultT]):
    """The module that has one game's part of the pictures."""

    TO_DISCARD: str
    """The status line of the discard phase."""

    def result_parts(self, _: Speaker, result: _ResultT) -> list[Layout | str]:
        """What follows the sentence that says how a round ended."""

    def notes(self, _: Speaker, view: _ViewT, seat: int, roles: list[str]) -> list[str]:
        """The short lines beside a seat. ``roles`` are such as "dealer"."""

    def demands(self, _: Speaker, view: _ViewT) -> list[str]:
        """What the mover has to reach or to play."""

    def table(self, _: Speaker, view: _ViewT) -> list[tuple[str, list[Shown]]]:
        """Each group on the table, after who laid it."""


def _scenery(game: AnyGame) -> Scenery[Any, Any]:
    if game is CLASSIC:
        return _classic
    from okey_rules.render import _okey101

    return _okey101


def is_view(subject: object) -> TypeGuard[AnyView]:
    return find_game(subject, lambda game: game.view_type) is not None


def _result_parts(
    _: Speaker, game: AnyGame, result: object, card: Scorecard | None
) -> list[Layout | str]:
    items = of_card(_, card) if card else []
    return [sentence(_, result), *_scenery(game).result_parts(_, result), *items]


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
    if game := find_game(subject, lambda game: game.result_type):
        rules = rules_of(subject)
        return _result_parts(_, game, subject, game.scorecard(subject, rules) if rules else None)
    expected = "tiles, a Win, an Arrangement, a Nearest, a Rack, a RoundResult or a PlayerView"
    raise WrongTypeError(expected, subject)


class ViewScene:
    """The parts of the picture of a view."""

    def __init__(self, _: Speaker, view: AnyView) -> None:
        game = game_of_view(view)
        own = _scenery(game)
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
        self.table = own.table(_, view)
        self.demands = " ".join(own.demands(_, view))
        has_ended = view.phase in (Phase.ROUND_OVER, Phase.GAME_OVER) and view.results
        self.ending = (
            _result_parts(_, game, view.results[-1], view.scorecard()) if has_ended else []
        )
