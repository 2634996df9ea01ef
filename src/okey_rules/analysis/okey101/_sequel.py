"""Where a choice of Okey 101 leads, and the facts about it that a player would want to hear."""

from __future__ import annotations

from typing import Final, final

from okey_rules.analysis.okey101._inputs import Setting
from okey_rules.analysis.okey101._prospects import Prospect
from okey_rules.engine._estimates import Reason
from okey_rules.okey101._scoring import bonus_for, hand_cost
from okey_rules.okey101._turn import MELDS, PAIRS, Turn
from okey_rules.rules import Pattern
from okey_rules.tiles import Tile

_FEEDING: Final = (200, 60)
"""A discard is said to feed if its `Setting.danger` reaches this, without and with a fine."""
_NEAR: Final = 25
"""Melds are near a threshold or a tier if they lack no more points than this."""


def _declining(opened: Turn, draws: int) -> Reason:
    pattern = PAIRS if opened.pattern() is PAIRS else MELDS
    worth, needed = opened.laid(pattern), opened.threshold(pattern)
    return Reason(
        "holds_opening", opened.taken, pattern=pattern, worth=worth, needed=needed, draws=draws
    )


@final
class Sequel:
    """From ``start``, through a choice's plays to ``turn``, and to any discard."""

    def __init__(self, start: Turn, turn: Turn, discard: Tile | None) -> None:
        self.start = start
        self.turn = turn
        self.discard = discard
        self.fine = 0
        self.bonus = 0
        self.win = 0
        self.score = 0
        """If the round ends here, what the seat's own hand scores."""
        self.holds_back = False
        """Other choices make plays that this one does not."""
        self.declined: Turn | None = None
        """For a draw: the opening that the tile on offer would have made."""
        self.is_safe = False
        self.keeps_pairs = False
        self.fine_avoided: Tile | None = None
        """The fined tile that it keeps, at the cost of a meld."""
        self.opening_chance = 1.0
        # These stay `None` if the round ends here.
        self.setting: Setting | None = None
        self.prospect: Prospect | None = None

    def reasons(self) -> list[Reason]:
        turn, tile, wild, found = self.turn, self.discard, self.turn.indicator.wild, self.prospect
        bonus = [Reason("bonus", points=self.bonus)] if self.bonus else []
        if self.win or turn.is_void():
            return [Reason("wins", tile, points=self.win) if self.win else Reason("voids"), *bonus]
        reasons = [Reason("wild_lost", wild)] if tile is wild else []
        reasons += [Reason("fine", tile, points=self.fine)] if self.fine else []
        reasons += [Reason("safe", tile)] if self.is_safe else []
        if self.fine_avoided is not None:
            reasons.append(Reason("avoids_fine", self.fine_avoided, points=turn.rules.discard_fine))
        if (pattern := turn.pattern()) is not None and self.start.pattern() is None:
            reasons.append(Reason("opens", pattern=pattern, worth=turn.laid(pattern)))
        reasons += bonus
        if self.setting is None or found is None:
            return [*reasons, Reason("tiles_left", distance=turn.hand.size - 1, points=self.score)]
        if self.declined is not None:
            reasons.append(_declining(self.declined, self.setting.draws))
        if not self.is_safe:
            reasons += self._progress(found, self.setting.draws)
        if tile is None or tile is wild:
            return reasons
        feeding = _FEEDING[turn.rules.feeding_fine > 0]
        if not self.setting.next_has_opened and self.setting.danger(tile) >= feeding:
            reasons.append(Reason("feeds", tile))
        draws = self.setting.draws if self.holds_back and pattern else None
        return [*reasons, Reason("wild_kept", wild, draws=draws)] if found.wilds else reasons

    def _progress(self, found: Prospect, draws: int) -> list[Reason]:
        turn, pattern = self.turn, self.turn.pattern()
        if pattern is not None:
            hand = turn.hand if self.discard is None else turn.hand.minus(self.discard)
            cost, outs = hand_cost(hand, pattern, turn.indicator, 1), found.playing_outs
            return [Reason("tiles_left", None, hand.size, outs if draws else None, cost)]
        for pattern, worth in ((MELDS, found.worth), (PAIRS, found.pairs)):
            if worth >= (needed := turn.threshold(pattern)) and (
                pattern is PAIRS or not self.keeps_pairs
            ):
                left = draws if self.holds_back else None
                holds = Reason(
                    "holds_opening", pattern=pattern, worth=worth, needed=needed, draws=left
                )
                return [holds, *(self._next_tier(pattern, worth) if left else [])]
        pattern, worth, outs = MELDS, found.worth, found.raising_outs
        is_far = worth + _NEAR < turn.threshold(MELDS)
        if self.keeps_pairs or (is_far and found.pairs + 1 == turn.threshold(PAIRS)):
            pattern, worth, outs = PAIRS, found.pairs, found.pairing_outs
        cited, needed = outs if draws else None, turn.threshold(pattern)
        return [Reason("short_of_opening", outs=cited, pattern=pattern, worth=worth, needed=needed)]

    def _next_tier(self, pattern: Pattern, worth: int) -> list[Reason]:
        rules = self.turn.rules
        for needed in sorted([tier[pattern is PAIRS] for tier in rules.opening_bonuses]):
            bonus, is_near = (
                bonus_for(pattern, needed, rules),
                needed - worth <= (1 if pattern is PAIRS else _NEAR),
            )
            if is_near and bonus > bonus_for(pattern, worth, rules):
                return [Reason("bonus", points=bonus, pattern=pattern, worth=worth, needed=needed)]
        return []
