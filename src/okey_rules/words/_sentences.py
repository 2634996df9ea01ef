"""`describe`, and the sentences for how a round ended and what the solver finds."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from okey_rules._checks import WrongTypeError
from okey_rules._support._values import Value
from okey_rules.analysis._estimates import Advice, Decision, Outlook, Reason, Review
from okey_rules.documents._pads import BasePad
from okey_rules.engine._actions import BaseEvent
from okey_rules.engine._scorecards import BaseResult, Scorecard, ScoreLine
from okey_rules.errors import OkeyError, PositionProblem
from okey_rules.rules import Pattern
from okey_rules.solver._results import (
    Arrangement,
    BaseReport,
    DiscardOption,
    Group,
    HandReport,
    Nearest,
    Problem,
    Verdict,
    Win,
)
from okey_rules.tiles import Tile, wild_for
from okey_rules.tiles._hand import Hand
from okey_rules.variants import game_of_result, games
from okey_rules.words._causes import of_error, of_misreadings, of_position, of_problem
from okey_rules.words._coach import of_advice, of_decision, of_outlook, of_reason, of_review
from okey_rules.words._play import (
    capitalized,
    of_action,
    of_card,
    of_effect,
    of_event,
    of_lead,
    of_line,
    of_teams,
)
from okey_rules.words._speaker import N_, Speaker

_NO_WINNER = {
    "stock_empty": N_("The stock is empty: nobody wins the round."),
    "turn_limit": N_("The turn limit is reached: nobody wins the round."),
    "shown": N_("The showing ends the game."),
    "all_pairs": N_("Everyone has opened with pairs: the round is void."),
}


def describe(value: object, lang: str = "en", *, names: Iterable[str | None] | None = None) -> str:
    """A tile, report, action, event, effect, result, score, pad, advice or error, in words.

    ``lang`` is ``"en"`` or ``"tr"``. The Turkish is model-written, and the wording may change.
    ``names`` are the players' names by seat, to use instead of "Seat 0" and so on.

    >>> describe(Tile.R5), describe(Discard("J"), lang="tr")
    ('red 5', 'Sahte okey at.')
    """
    speaker = Speaker(lang, names=names)
    if isinstance(value, BasePad):
        speaker = speaker.or_names(value.names)
    if isinstance(value, str) and not isinstance(value, Pattern):
        value = Tile.parse(value)
    if isinstance(value, Tile | Hand | Group | Pattern):
        return speaker.name(value)
    words = sentence(speaker, value)
    return words if words.startswith(speaker.given_names()) else capitalized(words)


def sentence(_: Speaker, value: Any) -> str:
    if isinstance(value, BaseEvent):
        return of_event(_, value)
    if isinstance(value, BaseResult):
        return _of_round(_, value)
    if isinstance(value, BaseReport):
        return _of_hand(_, value) if isinstance(value, HandReport) else f"{of_openings(_, value)}."
    if isinstance(value, BasePad):
        totals = (
            _("{Seat}: {score}", seat=at, score=it) + "." for at, it in enumerate(value.scores)
        )
        return " ".join([*totals, *of_teams(_, value), of_lead(_, value)])
    if isinstance(value, Advice):
        return of_advice(_, value)
    if isinstance(value, Decision):
        return of_decision(_, value)
    if isinstance(value, Review):
        return of_review(_, value)
    if isinstance(value, Outlook):
        return of_outlook(_, value)
    if isinstance(value, Reason):
        return of_reason(_, value)
    if isinstance(value, ScoreLine):
        return of_line(_, value)
    if isinstance(value, Scorecard):
        return "\n".join(of_card(_, value, every_seat=True))
    if isinstance(value, OkeyError):
        return of_error(_, value)
    if isinstance(value, Problem):
        return of_problem(_, value)
    if isinstance(value, PositionProblem):
        return of_position(_, value)
    return _of_finding(_, value)


def _of_round(_: Speaker, result: Any) -> str:
    if result.winner is None:
        return _(_NO_WINNER[result.reason])
    pattern, multiplier = game_of_result(result).finish(result)
    _ = _ if _.is_short else _.with_wild(wild_for(result.indicator))
    won = _(
        "{Seat} wins with {pattern}, discarding {tile}.",
        seat=result.winner,
        pattern=pattern,
        tile=result.discard,
    )
    if multiplier == 1:
        return won
    return f"{won} {_('The points count {times} times.', times=multiplier)}"


def _of_hand(_: Speaker, report: HandReport) -> str:
    if report.win:
        discard = [_of_finding(_, it) for it in report.discards[:1]]
        return " ".join([*discard, _of_finding(_.with_wild(report.wild, says_so=True), report.win)])
    causes = list(map(capitalized, of_misreadings(_, report)))
    if report.discards:
        return " ".join([_("No discard wins."), *(causes or [_of_finding(_, report.discards[0])])])
    return " ".join([_("The hand does not win."), *(causes or [_of_finding(_, report.nearest)])])


def of_openings(_: Speaker, report: Any) -> str:
    """For a report of Okey 101, which is not loaded here."""
    melds, pairs = report.melds, report.pairs
    points, count = _.points(melds.points), _.amount(len(pairs.groups), Pattern.PAIRS)
    if melds.opens and melds.points < report.to_open[0]:
        return _("Opens with melds, by going out: {points}", points=points)
    if not report.opens:
        return _("Does not open: {points}, {pairs}", points=points, pairs=count)
    if melds.opens and pairs.opens:
        return _("Opens with melds ({points}) or with pairs ({pairs})", points=points, pairs=count)
    pattern, worth = (Pattern.MELDS, points) if melds.opens else (Pattern.PAIRS, count)
    return _("Opens with {pattern} ({worth})", pattern=pattern, worth=worth)


def _of_finding(_: Speaker, value: Any) -> str:
    if isinstance(value, Win):
        return _("A win with {pattern}: {groups}.", pattern=value.pattern, groups=_groups(_, value))
    if isinstance(value, Nearest):
        if not value.missing:
            return _of_finding(_, value.win)
        away = _.tiles(len(value.missing))
        return _("{away} from a win. Missing: {tiles}.", away=away, tiles=value.missing)
    if isinstance(value, DiscardOption):
        if not value.distance:
            return _("Discarding {tile} wins.", tile=value.tile)
        away = _.tiles(value.distance)
        return _("Discarding {tile} leaves you {away} from a win.", tile=value.tile, away=away)
    if isinstance(value, Arrangement):
        if not value.groups:
            return _("The tiles make no group.")
        worth = _.points(value.points)
        return _("Groups worth {worth}: {groups}.", worth=worth, groups=_groups(_, value))
    if isinstance(value, Verdict) and value.win:
        return _of_finding(_, value.win)
    if isinstance(value, Value) and hasattr(value, "problems"):
        causes = (of_problem(_, problem) for problem in value.problems)
        return " ".join(map(capitalized, causes)) or _("Those groups open.")
    if isinstance(value, Value) and hasattr(value, "kind"):
        return of_effect(_, value)
    if any(isinstance(value, game.action_type) for game in games()):
        return of_action(_, value)
    raise WrongTypeError(
        "a tile, an action, an event, a result, a score, advice or an error", value
    )


def _groups(_: Speaker, layout: Win | Arrangement) -> str:
    return "; ".join(map(_.name, layout.groups))
