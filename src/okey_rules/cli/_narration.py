"""A game in words, as a spectator or one seat sees it."""

from __future__ import annotations

from typing import TYPE_CHECKING

from okey_rules import Deal, Phase, ShowIndicator
from okey_rules.cli._parts import Parts
from okey_rules.cli._terminal import say
from okey_rules.words._scores import of_card
from okey_rules.words._sentences import sentence
from okey_rules.words._speaker import Speaker

if TYPE_CHECKING:
    from okey_rules.variants._protocol import AnyView


class Narrator:
    """Without ``every_move``, it tells only what bears on the score."""

    def __init__(self, parts: Parts, speaker: Speaker, every_move: bool) -> None:
        self._parts, self._speaker, self._every_move = parts, speaker, every_move
        self._before: AnyView | None = None

    def tell(self, view: AnyView) -> None:
        """Tell what led from the last view to this one."""
        _, event = self._speaker, view.last_event
        before, self._before = self._before, view
        starred, lines = _.with_wild(view.wild), []
        if before is None or event is None or isinstance(event.action, Deal):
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
            if self._every_move or isinstance(event.action, ShowIndicator):
                lines.append(sentence(starred, event))
            lines += self._parts.consequences(starred, before, view)
        if view.phase in (Phase.ROUND_OVER, Phase.GAME_OVER):
            lines += self._parts.ending(starred, view)
            lines += [f"  {line}" for line in of_card(_, view.scorecard())]
            lines.append(_("Scores: {scores}", scores=view.scores))
        for line in lines:
            say(f"  {line}")
        if view.is_over:
            say(_("Game over. Won by {seats}.", seats=_.seats(view.winners)))
