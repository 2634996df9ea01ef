"""What the network of classic Okey is told. Changing any of it means learning new weights."""

from __future__ import annotations

from math import sqrt
from typing import TYPE_CHECKING, Any, Final, final

from okey_rules._support._sizes import BOX_SIZE, HAND_SIZE
from okey_rules.analysis._shapes import Loose, Unseen, alike, completing, flag, flags, level, near
from okey_rules.rules import form_of
from okey_rules.solver._gains import Gains
from okey_rules.solver._holding import Holding
from okey_rules.solver._layouts import leftover_goal
from okey_rules.solver._packing import Packer
from okey_rules.solver._wins import pair_distance
from okey_rules.tiles._indicator import WILD

if TYPE_CHECKING:
    from mypy_extensions import i64

KEEP_ALL: Final[i64] = 0
"""In place of a discard."""


def setting_inputs(view: Any, unseen: Unseen, turn: i64, wait: i64, has_drawn: bool) -> list[float]:
    """For a moment after ``turn`` discards, when ``wait`` more come before the seat's own turn.

    ``has_drawn`` says whether the player who makes the first of those has drawn already.
    """
    rules = view.rules
    players: i64 = rules.players
    stock: i64 = view.stock_size
    drawn = BOX_SIZE - 2 - HAND_SIZE * players - stock
    turns_left: i64 = min(rules.turn_limit - view.turn, BOX_SIZE) - (turn - view.turn)
    stock = min(stock, turns_left)
    draws = (stock - wait + int(has_drawn) + players - 1) // players
    known: list[int] = [len(it) for at, it in enumerate(view.known or ()) if at != view.seat]
    return [
        *flags(players, 2, 3),
        *flags(wait, 0, 3),
        *flags(max(draws, 0), 0, 3),
        flag(has_drawn),
        level(draws, 12),
        level(draws, 36),
        level(stock, 8),
        level(turn, 4 * players),
        level(turn, 16 * players),
        level(turn - drawn, 5 * players),  # The discards that were taken.
        flag(view.known is None),
        level(sum(known), 5 * players),
        level(max(known, default=0), 7),
        level(unseen.wilds, 2),
        level(unseen.size, 100),
        flag(form_of(rules).counts_hands),
    ]


@final
class Prospect:
    """How good 14 tiles are: the exact facts, and the network's ``inputs``."""

    def __init__(self) -> None:
        self.distance: i64 = 0
        self.outs: i64 = 0
        self.wilds: i64 = 0
        self.count: i64 = 0
        """The sum of the numbers that melds leave over."""
        self.inputs: list[float] = []


@final
class Prospects:
    """The hands that the discards from some tiles leave. They share their searches."""

    def __init__(self, hand: Holding, unseen: Unseen) -> None:
        self.hand = hand
        self._unseen = unseen
        self._gains = Gains(hand.once, hand.twice, hand.high, hand.once | WILD)
        self._goal = leftover_goal(hand.indicator)
        self._packer = Packer(hand.high, self._goal)

    def _without(self, discard: i64) -> Loose:
        hand = self.hand
        rest = Loose(hand.once, hand.twice, hand.wilds - int(discard == WILD))
        rest.remove(discard)
        return rest

    def _meld_distance(self, discard: i64, wilds: i64) -> i64:
        return max(0, HAND_SIZE - wilds - self._gains.covered_after(discard or WILD))

    def distance_after(self, discard: i64) -> i64:
        rest = self._without(discard)
        by_pairs = pair_distance(rest.once, rest.twice, rest.wilds)
        return min(self._meld_distance(discard, rest.wilds), by_pairs)

    def after(self, discard: i64) -> Prospect:
        """``discard`` is a face, `WILD` or `KEEP_ALL`."""
        unseen, high, rest = self._unseen, self.hand.high, self._without(discard)
        faces, singles, wilds = rest.once, rest.once ^ rest.twice, rest.wilds
        by_melds = self._meld_distance(discard, wilds)
        by_pairs = pair_distance(rest.once, rest.twice, wilds)
        helping = self._gains.faces_after(discard or WILD)
        rest.lay(self._packer.pack(rest.once, rest.twice, wilds))

        found = Prospect()
        found.distance, found.wilds = min(by_melds, by_pairs), wilds
        found.count = rest.points() + rest.wilds * self._goal
        outs = (helping if by_melds <= by_pairs else 0) | (singles if by_pairs <= by_melds else 0)
        found.outs = unseen.copies(outs) + unseen.wilds if found.distance else 0

        wild_share = float(unseen.wilds) / float(unseen.size)
        meld_share = sqrt(unseen.share(helping) + wild_share)
        pair_share = sqrt(unseen.share(singles) + wild_share)
        found.inputs = [
            *flags(min(by_melds, 6), 0, 6),
            *flags(by_pairs, 0, 4),
            *flags(wilds, 1, 2),
            *[2.0 * meld_share * it for it in flags(min(by_melds, 4), 1, 4)],
            *[2.0 * pair_share * it for it in flags(by_pairs, 1, 3)],
            4.0 * unseen.share(completing(faces, high)),
            4.0 * unseen.share(completing(rest.once, high)),
            4.0 * unseen.share(near(rest.once, 1, high)),
            4.0 * unseen.share(near(rest.once, 2, high)),
            4.0 * unseen.share(alike(rest.once)),
            4.0 * unseen.share(near(faces & ~rest.once, 1, high)),
            level(rest.size(), HAND_SIZE),
            level(found.count, 100) * 2.0,
        ]
        return found
