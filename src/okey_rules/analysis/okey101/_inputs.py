"""What the network of Okey 101 is told. Changing any of it means learning new weights."""

from __future__ import annotations

from math import sqrt
from typing import TYPE_CHECKING, Any, final

from okey_rules.analysis._shapes import Unseen, alike, completing, flag, flags, level, near
from okey_rules.analysis.okey101._prospects import Prospect, Prospects
from okey_rules.okey101._scoring import pattern_factor
from okey_rules.okey101._turn import MELDS, PAIRS, Turn
from okey_rules.solver._kernel import FACES
from okey_rules.solver._packing import MELDS_WITH_A_FACE, meld_with, points_of
from okey_rules.solver.laying._openings import face_bit
from okey_rules.tiles import Tile
from okey_rules.tiles._bag import bag_of, count_bits
from okey_rules.tiles._indicator import WILD

if TYPE_CHECKING:
    from mypy_extensions import i64


@final
class Setting:
    """A moment when ``wait`` discards come before the seat's own turn, on the table of ``turn``.

    ``has_drawn`` says whether the player who makes the first of those has drawn already.
    """

    def __init__(self, view: Any, turn: Turn, unseen: Unseen, wait: i64, has_drawn: bool) -> None:
        self.turn = turn
        self.prospects = Prospects(turn, unseen)
        self._unseen = unseen
        players: i64 = len(turn.opened)
        stock: i64 = view.stock_size
        after_others = stock - wait + int(has_drawn)
        self._draws = max(0, (after_others + players - 1) // players)
        following = (turn.seat + 1) % players
        self._next_has_opened = turn.opened[following] is not None
        self._can_be_taken = stock > 0
        pile = list(view.discards[following]) if view.discards else []
        self._unwanted = turn.holding(bag_of(pile)).once

        rules = turn.rules
        self.inputs = [
            *flags(players, 2, 3),
            flag(rules.partners),
            flag(rules.escalating),
            flag(rules.stock_out == "wilds"),
            level(rules.feeding_fine, 10),
            *flags(wait, 0, 3),
            flag(has_drawn),
            *flags(self._draws, 0, 4),
            level(self._draws, 20),
            *flags(stock, 0, 1),
            level(stock, 4),
            level(stock, 20),
            *flags(after_others % players, 0, 2),  # How many takes would cost or give it a draw.
            level(view.turn, 20),
            flag(view.discards is None),
            level(turn.opened.count(None), 4),
            level(len(turn.table), 16),
            4.0 * unseen.share(self.prospects.fitting),
            level(turn.threshold(MELDS) - 50, 100) * 2.0,
            level(turn.threshold(PAIRS), 8),
            level(unseen.wilds, 2),
            unseen.points(FACES) / 7.0,
            flag(turn.pattern() is MELDS),
            flag(turn.pattern() is PAIRS),
        ]
        for step, is_there in ((1, True), (2, players == 4), (players - 1, players > 2)):
            seat = (turn.seat + step) % players
            pattern = turn.opened[seat] if is_there else None
            size: i64 = 0 if pattern is None else view.hand_sizes[seat]
            self.inputs += [flag(pattern is MELDS), flag(pattern is PAIRS), level(size, 10)]
            self.inputs += [flag(size == 1), flag(0 < size <= 3)]

    def hand_inputs(self, found: Prospect, offered: Tile | None) -> list[float]:
        """``offered`` is the seat's own discard, if the next player has yet to decide on it."""
        unseen, left, pattern = self._unseen, found.left, self.turn.pattern()
        size, has_opened = left.size(), pattern is not None
        cost = level(left.points() * pattern_factor(pattern), 150) * 3.0
        return [
            *([0.0] * 20 if has_opened else self._opening_inputs(found)),
            *flags(found.wilds, 1, 2),
            level(left.wilds, 1),
            *flags(size, 0, 4),
            level(size, 16) * 2.0,
            0.0 if has_opened else cost,
            cost if has_opened else 0.0,
            level(found.size - size, 9) if has_opened else 0.0,
            sqrt(found.finishing) * 2.0,
            found.helping * 3.0,
            found.tiles_shed * 1.5,
            found.points_shed / 6.0,
            4.0 * unseen.share(near(left.once, 1, 0)),
            4.0 * unseen.share(alike(left.once)),
            flag(found.may_swap),
            *self._offer_inputs(offered),
        ]

    def _opening_inputs(self, found: Prospect) -> list[float]:
        unseen, left, draws = self._unseen, found.left, float(self._draws)
        margin = found.worth - self.turn.threshold(MELDS)
        pairs_lacking = max(0, self.turn.threshold(PAIRS) - found.pairs)
        # Roughly, the margin after all the draws to come, in standard deviations.
        reach = (float(margin) + 0.5 + draws * found.gain) / sqrt(draws * found.gain_squared + 1.0)
        return [
            flag(margin >= 0),
            level(margin, 30),
            level(margin + 12, 12),
            level(margin + 30, 30),
            level(margin + 60, 60),
            level(margin + 110, 110),
            0.5 + 0.5 * reach / sqrt(1.0 + reach * reach),
            found.opening,
            1.0 - (1.0 - min(found.opening, 1.0)) ** draws,
            found.nearly_opening,
            found.gain / 6.0,
            sqrt(found.gain_squared) / 12.0,
            *flags(pairs_lacking, 0, 2),
            4.0 * unseen.share(found.singles) * flag(pairs_lacking <= 2),
            unseen.points(completing(left.once, 0)),
            unseen.points(near(left.once, 1, 0)) / 2.0,
            unseen.points(near(left.once, 2, 0)) / 2.0,
            unseen.points(alike(left.once)) / 2.0,
        ]

    def _offer_inputs(self, offered: Tile | None) -> list[float]:
        face = face_bit(offered, self.turn.indicator) if self._can_be_taken else 0
        if not face or face == WILD:
            return [0.0] * 6
        unseen, has_opened = self._unseen, self._next_has_opened
        ways = self.ways_to_meld(face, FACES) / 12.0
        likely_ways = self.ways_to_meld(face, ~self._unwanted) / 12.0
        number = level(points_of(face), 13)
        if has_opened:
            return [0.0, 0.0, 0.0, 0.0, flag(face & self._unwanted != 0), 2.0 * likely_ways]
        inputs = [
            ways * number * 2.0,
            likely_ways * number * 2.0,
            likely_ways,
            unseen.share(face) * 30.0,
        ]
        return [*inputs, flag(face & self._unwanted != 0), 0.0]

    def ways_to_meld(self, face: i64, among: i64) -> float:
        """How many pairs of unseen tiles, with faces ``among`` some, make a meld with a face."""
        ways: i64 = 0
        for index in range(MELDS_WITH_A_FACE):
            others = meld_with(face, index) & ~face
            if count_bits(others) == 2 and not others & ~among:
                first = others & -others
                ways += self._unseen.copies(first) * self._unseen.copies(others ^ first)
        return float(ways)
