"""What each way for a round to end is worth to a seat. The game's own scoring says."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import product
from statistics import fmean

from okey_rules.classic._scoring import Outcome, card_rewards, score
from okey_rules.rules import Pattern, Rules, stakes
from okey_rules.tiles import Tile

WINNERS = ("the seat", "the seat opposite", "another seat")
WINS = tuple(product(WINNERS, Pattern, (False, True)))
"""Who wins, with what, and whether on a wild. The network gives a chance for each, and for none."""


def winner_among(place: int, players: int) -> str:
    """Which of `WINNERS` the seat so many places to the right is."""
    return WINNERS[0 if not place else 1 if (place, players) == (2, 4) else 2]


class Stakes:
    """Rewards, for seat 0."""

    def __init__(self, rules: Rules, indicator: Tile) -> None:
        self._rules, self._indicator = rules, indicator
        seats, others = range(rules.players), [0, *[1] * (rules.players - 1)]
        self.wins: list[float] = []
        for winner, pattern, on_wild in WINS:
            such = [it for it in seats if winner_among(it, rules.players) == winner] or [1]
            self.wins.append(fmean(self._reward(None, it, pattern, on_wild) for it in such))
        self.showings = [self._reward(seat) for seat in seats]
        self.own_count = self._reward(counts=[1])
        """For each point that its hand counts, in a round that nobody wins."""
        self.other_counts = self._reward(counts=others)
        """The same, for each point that the other hands count on average."""
        self.counts_if_won = self._reward(winner=0, counts=others) - self.wins[0]
        """That again, in a round that it wins with no multiplier."""
        self.factor = float(stakes(rules, indicator) if self.own_count else 0)
        """What multiplies the counts. It is 0 if hands are not scored."""

    def _reward(
        self,
        shown_by: int | None = None,
        winner: int | None = None,
        pattern: Pattern = Pattern.MELDS,
        on_wild: bool = False,
        counts: Sequence[int] = (),
    ) -> float:
        outcome = Outcome(self._indicator, shown_by, winner, pattern, on_wild, counts)
        return card_rewards(score(outcome, self._rules), self._rules)[0]
