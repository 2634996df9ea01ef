"""A game in words, as a spectator or one seat sees it."""

from __future__ import annotations

from typing import TYPE_CHECKING

from okey_rules import Phase, ShowIndicator
from okey_rules.cli._parts import parts_of
from okey_rules.cli._terminal import say
from okey_rules.variants._finding import AnyGame
from okey_rules.words._scorecards import of_card
from okey_rules.words._sentences import sentence
from okey_rules.words._speaker import Speaker

if TYPE_CHECKING:
    from okey_rules.variants._protocol import AnyView


class Narrator:
    """Without ``every_move``, it tells only what bears on the score."""

    def __init__(self, game: AnyGame, speaker: Speaker, every_move: bool) -> None:
        self._game, self._speaker, self._every_move = game, speaker, every_move
        self._before: AnyView | None = None

    def tell(self, view: AnyView) -> None:
        """Tell what led from the last view to this one."""
        _, event = self._speaker, view.last_event
        before, self._before = self._before, view
        starred, own = _.with_wild(view.wild), parts_of(self._game)
        lines: list[str] = []
        if before is None or view.round_number != before.round_number:
            say(
                _(
                    "Round {round}: {seat} deals. Indicator {indicator}, wild {wild}.",
                    round=view.round_number,
                    seat=view.dealer,
                    indicator=view.indicator,
                    wild=view.wild,
                )
            )
            if view.shown_by is not None:
                lines.append(_("{Seat} shows {tile}.", seat=view.shown_by, tile=view.indicator))
        elif view.step < before.step:
            lines.append(_("Undone."))
        elif event is not None:
            if self._every_move or isinstance(event.action, ShowIndicator):
                lines.append(sentence(starred, event))
            lines = own.with_effects(starred, before, view, lines)
        if view.phase in (Phase.ROUND_OVER, Phase.GAME_OVER):
            lines += own.ending(starred, view)
            lines += [f"  {line}" for line in of_card(_, view.scorecard())]
            lines.append(_("Scores: {scores}", scores=view.scores))
        for line in lines:
            say(f"  {line}")
        if view.is_over:
            say(_("Game over. Won by {seats}.", seats=_.seats(view.winners)))
