"""`outlook` and `advise`."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, overload

from okey_rules import Action, PlayerView
from okey_rules._checks import about
from okey_rules.analysis._panel import judge_of
from okey_rules.engine._estimates import Advice, Outlook
from okey_rules.engine._phase import ENDED
from okey_rules.engine._refusals import out_of_turn
from okey_rules.engine._seats import same_team
from okey_rules.engine._view import check_recall
from okey_rules.errors import OkeyError
from okey_rules.variants._finding import game_of_view

if TYPE_CHECKING:
    from okey_rules import okey101


def _seat_of(view: PlayerView | okey101.PlayerView) -> int:
    if view.seat is None:
        error = OkeyError("bad_argument", "a spectator has no hand: pass the view of a seat")
        raise about(error, detail="spectator")
    check_recall(view)
    return view.seat


def outlook(view: PlayerView | okey101.PlayerView) -> Outlook:
    """Estimate a seat's chance of winning the round, and its reward, at any moment of the round.

    It supposes good play by all, and uses only the view, which must be made with ``recall=True``.
    Once the round has ended, the figures are the real ones.

    >>> chance = analysis.outlook(GameState.new(7).view(1, recall=True)).chance
    >>> 0 < chance < 1
    True
    """
    game, seat = game_of_view(view), _seat_of(view)
    if view.phase in ENDED:
        result = view.results[-1]
        winner, points = result.winner, game.round_rewards(result, view.rules)[seat]
        has_won = winner is not None and same_team(seat, winner, view.rules.partners)
        return Outlook(float(winner == seat), points, float(has_won))
    judge = judge_of(view)
    found = judge.choices(True)[0] if seat == view.current_player else judge.standing()
    team_chance = min(1.0, found.chance + found.partners_chance * view.rules.partners)
    return Outlook(found.chance, found.points, team_chance)


@overload
def advise(view: PlayerView) -> tuple[Advice[Action], ...]: ...
@overload
def advise(view: okey101.PlayerView) -> tuple[Advice[okey101.Action], ...]: ...
@overload
def advise(
    view: PlayerView | okey101.PlayerView,
) -> tuple[Advice[Action | okey101.Action], ...]: ...
def advise(view: PlayerView | okey101.PlayerView) -> tuple[Advice, ...]:
    """The choices of the seat to move, each with its estimates and reasons, the most points first.

    A choice is one action. In Okey 101, after the draw or the take, it is the rest of the turn:
    the best plays or none, and then a discard.

    >>> analysis.advise(GameState.new(7).view(0, recall=True))[0].actions
    (ShowIndicator(),)
    """
    game_of_view(view)
    if _seat_of(view) != view.current_player:
        raise out_of_turn(view.seat, view.current_player)
    if view.phase in ENDED:
        ended = outlook(view)
        return (Advice(view.legal_actions(), ended.chance, ended.points, ()),)
    judge = judge_of(view)
    return tuple(map(judge.advice, judge.choices(False)))


def best_action(view: PlayerView | okey101.PlayerView, legal: tuple[object, ...]) -> Any:
    """The first action of the first advice, for a seat that is to move, without the reasons."""
    check_recall(view)
    return legal[0] if len(legal) == 1 else judge_of(view).choices(False)[0].actions[0]
