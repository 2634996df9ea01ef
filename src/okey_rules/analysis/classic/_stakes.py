"""What each way for a round to end is worth to a seat. The game's own scoring says."""

from __future__ import annotations

from functools import lru_cache
from itertools import product
from statistics import fmean

from okey_rules.classic._scoring import Outcome, card_rewards, score
from okey_rules.rules import Pattern, Rules
from okey_rules.tiles import Tile

Ending = tuple[bool, Pattern, bool]
"""Whether the winner is the seat itself, its pattern, and whether it finishes on a wild."""

OUTCOMES: tuple[Ending | None, ...] = (*product((True, False), Pattern, (False, True)), None)
"""The endings that the network gives chances for. The last has no winner."""


class Stakes:
    """Rewards, for seat 0. Where another seat wins or shows, each is taken to be as likely."""

    def __init__(self, rules: Rules, indicator: Tile) -> None:
        self._rules, self._indicator = rules, indicator
        others = range(1, rules.players)
        self.endings = [self._of_ending(ending) for ending in OUTCOMES]
        self.showings = [self._reward(shown_by=seat) for seat in range(rules.players)]
        self.own_count = self._reward(counts=[1])
        """For each point that its hand counts."""
        self.other_counts = self._reward(counts=[0, *(1 for _ in others)])
        """For each point that the other hands count, on average."""

    def _reward(self, **facts: object) -> float:
        outcome = Outcome(self._indicator, **facts)  # type: ignore[arg-type]
        return card_rewards(score(outcome, self._rules), self._rules)[0]

    def _of_ending(self, ending: Ending | None) -> float:
        if ending is None:
            return 0.0
        is_own, pattern, on_wild = ending
        winners = [0] if is_own else range(1, self._rules.players)
        return fmean(self._reward(winner=it, pattern=pattern, on_wild=on_wild) for it in winners)


stakes_of = lru_cache(maxsize=256, typed=True)(Stakes)
