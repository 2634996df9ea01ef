"""A game in words, as a spectator or one seat sees it."""

from __future__ import annotations

from typing import Any

from okey_rules import Deal, Phase, PlayerView, ShowIndicator
from okey_rules.cli._terminal import say
from okey_rules.render import text
from okey_rules.words._sentences import sentence
from okey_rules.words._speaker import Speaker


class Narrator:
    """Without ``every_move``, it tells only what bears on the score."""

    def __init__(self, speaker: Speaker, every_move: bool) -> None:
        self._speaker, self._every_move = speaker, every_move
        self._before: Any = None

    def tell(self, view: Any) -> None:
        """Tell what led from the last view to this one."""
        _, before, self._before = self._speaker, self._before, view
        if before is None or isinstance(view.last_event.action, Deal):
            say(
                _(
                    "Round {round}: seat {seat} deals. Indicator {indicator}, wild {wild}.",
                    round=view.round_number,
                    seat=view.dealer,
                    indicator=view.indicator,
                    wild=view.wild,
                )
            )
        else:
            if self._every_move or isinstance(view.last_event.action, ShowIndicator):
                say(f"  {sentence(_, view.last_event)}")
            if not isinstance(view, PlayerView):
                _tell_openings_and_fines(_, before, view)
        if view.phase in (Phase.ROUND_OVER, Phase.GAME_OVER):
            _tell_ending(_, view)
        if view.is_over:
            say(_("Game over. Won by {seats}.", seats=_.seats(view.winners)))


def _tell_openings_and_fines(_: Speaker, before: Any, view: Any) -> None:
    for seat, (pattern, fines) in enumerate(zip(view.opened, view.fines, strict=True)):
        if pattern is not before.opened[seat]:
            say("  " + _("Seat {seat} opens with {pattern}.", seat=seat, pattern=pattern))
        if fine := fines - before.fines[seat]:
            say("  " + _("Seat {seat} is fined {points}.", seat=seat, points=fine))


def _tell_ending(_: Speaker, view: Any) -> None:
    result = view.results[-1]
    ending = sentence(_, result)
    if not isinstance(view, PlayerView):
        ending += "\n  " + _("Points: {points}", points=result.points)
    elif result.win:
        ending = f"{ending.removesuffix('.')}: {text(result.win, result.indicator)}"
    say(f"  {ending}\n  {_('Scores: {scores}', scores=view.scores)}")
