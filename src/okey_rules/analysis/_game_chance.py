"""The chance of winning the game, from the scores and how much they can still change.

One model serves every form of scoring. Each side's odds are ``exp(lead / width)``, where the width
is one round's *spread* times the square root of the rounds to come: scores wander as far as that.
``scripts/game_chance.py`` measures how well the spreads fit.
"""

from __future__ import annotations

from collections.abc import Callable
from math import exp, sqrt
from typing import Final, final

from okey_rules.engine._actions import ENDED
from okey_rules.engine._game import View
from okey_rules.engine._seats import leaders, same_team, standings

Scores = tuple[int, ...]
_FURTHEST: Final = 20.0
"""In widths. So a chance that is not settled is never exactly 0 or 1."""
UNDER_WAY: Final = 0.6
"""How much of a round's doubt is left, on average, while it is played."""
_AT_ITS_END: Final = 0.03
"""How much is left once only the hidden hands are in doubt."""


@final
class GameChance:
    """For one seat. ``rounds_after`` estimates how many follow this one, if it leaves some scores.

    It is 0 only if the game then ends. A tie is a win too, which is like a lead of ``tie`` points.
    """

    def __init__(
        self,
        view: View,
        lowest_wins: bool,
        spread: float,
        rounds_after: Callable[[Scores], float],
        tie: float = 0.0,
    ) -> None:
        self._seat: int = view.seat or 0
        self._partners: bool = view.rules.partners
        self._lowest_wins, self._spread, self._rounds_after = lowest_wins, spread, rounds_after
        self._tie = tie
        self._scores: Scores = view.scores
        for it in () if view.phase in ENDED else view.amendments:
            if it.round_number == view.round_number:  # It is not in the scores yet.
                self._scores = self._after(it.changes)

    def _after(self, changes: Scores) -> Scores:
        return tuple([score + changes[at] for at, score in enumerate(self._scores)])

    def ends(self, changes: Scores) -> bool:
        """Whether the game ends if this round adds these to the scores."""
        return not self._rounds_after(self._after(changes))

    def _leads(self, changes: Scores) -> bool:
        return self._seat in leaders(self._after(changes), self._partners, self._lowest_wins)

    def after(self, changes: Scores, reward: float = 0.0, doubt: float = 0.0) -> float:
        """If this round adds ``changes``, and about a ``reward`` more, with some ``doubt``."""
        scores = self._after(changes)
        rounds = self._rounds_after(scores) + doubt
        if not rounds:
            return float(self._leads(changes))
        compared = standings(scores, self._partners, self._lowest_wins)
        sides = 2 if self._partners else len(scores)
        # A reward is a gain on the mean of the seats, and a team has it twice.
        edge = self._tie + reward * float(len(scores)) / float(sides - 1)
        odds, width = 1.0, self._spread * sqrt(rounds)
        for seat in range(sides):
            if not same_team(seat, self._seat, self._partners):
                ahead = float(compared[self._seat] - compared[seat])
                lead = ((-ahead if self._lowest_wins else ahead) + edge) / width
                odds += exp(-max(-_FURTHEST, min(lead, _FURTHEST)))
        return 1.0 / odds

    def at_the_end(self, scored: Callable[[list[int]], Scores], guess: int, most: int) -> float:
        """For a round that ends with hands hidden, each of which counts from 0 to ``most``.

        ``scored`` gives what the round adds to the scores, from those counts by seat.
        """
        own = [same_team(it, self._seat, self._partners) for it in range(len(self._scores))]
        likely = scored([guess] * len(own))
        if self.ends(likely):
            wins = self._leads(scored([most * it for it in own]))
            if wins or not self._leads(scored([most * (not it) for it in own])):
                return float(wins)
        return self.after(likely, 0.0, _AT_ITS_END)
