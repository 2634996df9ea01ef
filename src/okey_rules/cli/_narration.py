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


_TOLD_EFFECTS = ("opened", "fined", "marks_raised")
"""The others add nothing to the sentence of their event."""


class Narrator:
    """Without ``every_move``, it tells only what bears on the score."""

    def __init__(self, game: AnyGame, speaker: Speaker, every_move: bool) -> None:
        self._game, self._speaker, self._every_move = game, speaker, every_move
        self._before: AnyView | None = None

    def tell(self, view: AnyView) -> None:
        """Tell what led from the last view to this one."""
        _, event = self._speaker, view.last_event
        before, self._before = self._before, view
        starred, lines = _.with_wild(view.wild), []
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
        elif view.step < before.step:
            lines.append(_("Undone."))
        elif event is not None:
            if self._every_move or isinstance(event.action, ShowIndicator):
                lines.append(sentence(starred, event))
            for effect in self._game.effects(before, view):
                if effect.kind == "gave_back" and self._every_move:
                    lines.insert(0, sentence(starred, effect))
                elif effect.kind in _TOLD_EFFECTS:
                    lines.append(sentence(starred, effect))
        if view.phase in (Phase.ROUND_OVER, Phase.GAME_OVER):
            lines += parts_of(self._game).ending(starred, view)
            lines += [f"  {line}" for line in of_card(_, view.scorecard())]
            lines.append(_("Scores: {scores}", scores=view.scores))
        for line in lines:
            say(f"  {line}")
        if view.is_over:
            say(_("Game over. Won by {seats}.", seats=_.seats(view.winners)))
