"""`describe`, and the sentences for what happens in a game and what the solver finds."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from okey_rules._checks import WrongTypeError
from okey_rules.engine._estimates import Advice, Outlook, Reason
from okey_rules.engine._scorecards import Scorecard, ScoreLine
from okey_rules.errors import OkeyError, PositionProblem
from okey_rules.rules import Pattern
from okey_rules.solver._results import (
    Arrangement,
    DiscardOption,
    Group,
    Nearest,
    Problem,
    Verdict,
    Win,
)
from okey_rules.tiles import Tile
from okey_rules.tiles._hand import Hand
from okey_rules.variants._finding import AnyGame, loaded_games
from okey_rules.words._advice import of_outlook, of_reason
from okey_rules.words._causes import of_error, of_position, of_problem
from okey_rules.words._effects import of_effect
from okey_rules.words._scorecards import of_card, of_line
from okey_rules.words._speaker import N_, Speaker

if TYPE_CHECKING:
    from okey_rules.variants._protocol import AnyEvent, AnyResult

# By the action's class: as an order, and as done by a seat.
_ACTIONS = {
    "Discard": (N_("Discard {tile}."), N_("{Seat} discards {tile}.")),
    "Finish": (N_("Finish with {tile}."), N_("{Seat} finishes with {tile}.")),
    "DrawStock": (N_("Draw from the stock."), N_("{Seat} draws {tile}.")),
    "TakeDiscard": (N_("Take the discard."), N_("{Seat} takes {tile}.")),
    "ShowIndicator": (N_("Show the indicator's twin."), N_("{Seat} shows {tile}.")),
    "Pass": (N_("Pass."), N_("{Seat} passes.")),
    "Deal": (N_("Deal the next round."), N_("{Seat} deals.")),
    "Lay": (N_("Lay {group}."), N_("{Seat} lays {group}.")),
    "LayOff": (
        N_("Lay off {tile} on group {on}."),
        N_("{Seat} lays off {tile} on group {on}."),
    ),
    "Swap": (
        N_("Swap {tile} for the wild in group {on}."),
        N_("{Seat} swaps {tile} for the wild in group {on}."),
    ),
}
_NO_WINNER = {
    "stock_empty": N_("The stock is empty: nobody wins the round."),
    "turn_limit": N_("The turn limit is reached: nobody wins the round."),
    "shown": N_("The showing ends the game."),
    "all_pairs": N_("Everyone has opened with pairs: the round is void."),
}


def describe(value: object, lang: str = "en", *, names: Iterable[str | None] | None = None) -> str:
    """A tile, action, event, effect, result, score, advice or error of either game, in words.

    ``lang`` is ``"en"`` or ``"tr"``. The Turkish is model-written, and the wording may change.
    ``names`` are the players' names by seat, to use instead of "Seat 0" and so on.

    >>> describe(Tile.R5), describe(Discard("J"), lang="tr")
    ('red 5', 'Sahte okey at.')
    """
    speaker = Speaker(lang, names=names)
    if isinstance(value, str) and not isinstance(value, Pattern):
        value = Tile.parse(value)
    if isinstance(value, Tile | Hand | Group | Pattern):
        return speaker.name(value)
    words = sentence(speaker, value)
    return words if words.startswith(speaker.given_names()) else _capitalized(words)


def _capitalized(words: str) -> str:
    return words[:1].upper() + words[1:]


def sentence(_: Speaker, value: Any) -> str:
    for game in loaded_games():
        if isinstance(value, game.action_type):
            return _(_ACTIONS[type(value).__name__][0], **_parts(_, value, None))
        if isinstance(value, game.event_type):
            return _of_event(_, value)
        if isinstance(value, game.result_type):
            return _of_round(_, value, game)
        if "kind" in game.findings.get(type(value), ()):
            return of_effect(_, value)
    if isinstance(value, Advice):
        return " ".join([of_choice(_, value), of_outlook(_, value)])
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


def of_choice(_: Speaker, advice: Advice) -> str:
    """Its actions, and then its reasons."""
    return " ".join(_capitalized(sentence(_, it)) for it in (*advice.actions, *advice.reasons))


def _parts(_: Speaker, action: object, moved: Tile | None) -> dict[str, object]:
    tile = getattr(action, "tile", moved)
    return {
        "tile": tile and _.standing_for(tile, getattr(action, "face", None)),
        "group": getattr(action, "group", None),
        "on": getattr(action, "on", None),
    }


def _of_event(_: Speaker, event: AnyEvent) -> str:
    kind = type(event.action).__name__
    if kind == "DrawStock" and event.tile is None:
        return _("{Seat} draws.", seat=event.seat)
    return _(_ACTIONS[kind][1], seat=event.seat, **_parts(_, event.action, event.tile))


def _of_round(_: Speaker, result: AnyResult, game: AnyGame) -> str:
    if result.winner is None:
        return _(_NO_WINNER[result.reason])
    pattern, multiplier = game.finish(result)
    won = _(
        "{Seat} wins with {pattern}, discarding {tile}.",
        seat=result.winner,
        pattern=pattern,
        tile=result.discard,
    )
    if multiplier == 1:
        return won
    return f"{won} {_('The points count {times} times.', times=multiplier)}"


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
    if isinstance(value, Verdict) or any(type(value) in it.findings for it in loaded_games()):
        causes = (of_problem(_, problem) for problem in value.problems)
        return " ".join(map(_capitalized, causes)) or _("Those groups open.")
    raise WrongTypeError(
        "a tile, an action, an event, a result, a score, advice or an error", value
    )


def _groups(_: Speaker, layout: Win | Arrangement) -> str:
    return "; ".join(map(_.name, layout.groups))
