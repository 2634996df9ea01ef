"""A game in words, as a spectator or one seat sees it."""

from __future__ import annotations

from okey_rules import (
    Deal,
    Discard,
    DrawStock,
    Event,
    Finish,
    Pass,
    Phase,
    PlayerView,
    RoundResult,
    ShowIndicator,
    TakeDiscard,
)
from okey_rules.cli._terminal import say
from okey_rules.render import text

_DEEDS = {
    Discard: "discards",
    Finish: "finishes with",
    DrawStock: "draws",
    TakeDiscard: "takes",
    ShowIndicator: "shows",
    Pass: "passes",
}
_NO_WINNER = {
    "stock_empty": "The stock is empty: nobody wins the round.",
    "turn_limit": "The turn limit is reached: nobody wins the round.",
    "shown": "The showing ends the game.",
}


def narrate(view: PlayerView, *, first: bool, every_move: bool) -> None:
    """Tell what led to this view. Showing costs points, so it is always told."""
    event = None if first else view.last_event
    if event is None or isinstance(event.action, Deal):
        say(
            f"Round {view.round_number}: seat {view.dealer} deals. "
            f"Indicator {view.indicator}, wild {view.wild}."
        )
    elif every_move or isinstance(event.action, ShowIndicator):
        say(_deed(event))
    if view.phase in (Phase.ROUND_OVER, Phase.GAME_OVER):
        say(f"  {_ending(view.results[-1])}")
        say("  Scores: " + " ".join(map(str, view.scores)))
    if view.is_over:
        say("Game over. Won by " + " and ".join(f"seat {seat}" for seat in view.winners) + ".")


def _deed(event: Event) -> str:
    return f"  Seat {event.seat} {_DEEDS[type(event.action)]} {event.tile or ''}".rstrip() + "."


def _ending(result: RoundResult) -> str:
    if result.win is None:
        return _NO_WINNER[result.reason]
    return (
        f"Seat {result.winner} wins with {result.win.pattern}, discarding {result.discard}: "
        + text(result.win, result.indicator)
    )
