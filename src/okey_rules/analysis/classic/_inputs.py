"""What the network of classic Okey is told. Changing any of it means learning new weights."""

from __future__ import annotations

from math import sqrt
from typing import TYPE_CHECKING, Any, Final, final

from okey_rules._support._sizes import BOX_SIZE, HAND_SIZE
from okey_rules.analysis._faces import (
    Loose,
    Unseen,
    alike,
    completing,
    draws_left,
    near,
    ways_to_meld,
)
from okey_rules.analysis._network import Inputs
from okey_rules.rules import form_of
from okey_rules.solver._hints import Gains
from okey_rules.solver._holding import Holding
from okey_rules.solver._kernel import FACES, ONES
from okey_rules.solver._layouts import leftover_goal
from okey_rules.solver._packing import Packer, points_of, top_face
from okey_rules.solver._wins import masks_win, pair_distance
from okey_rules.tiles._bag import EMPTY, WILD, bag_of, count_bits, read_indicator
from okey_rules.tiles._hand import bag_in

if TYPE_CHECKING:
    from mypy_extensions import i64

KEEP_ALL: Final[i64] = 0
"""In place of a discard."""


@final
class Setting:
    """A moment after ``turn`` discards, when ``wait`` more come before the seat's own turn.

    ``has_drawn`` says whether the player who makes the first of those has drawn already.
    """

    def __init__(self, view: Any, unseen: Unseen, turn: i64, wait: i64, has_drawn: bool) -> None:
        rules, seat, hands, piles = view.rules, view.seat, view.known, view.discards
        players: i64 = rules.players
        stock: i64 = view.stock_size
        drawn = BOX_SIZE - 2 - HAND_SIZE * players - stock
        turns_left: i64 = min(rules.turn_limit - view.turn, BOX_SIZE) - (turn - view.turn)
        stock = min(stock, turns_left)
        self.draws = draws = draws_left(stock, wait - int(has_drawn), players)
        known: list[int] = [len(it) for at, it in enumerate(hands or ()) if at != seat]
        self.inputs = told = Inputs()
        told.flags("players", players, 2, 3)
        told.flags("turns to wait", wait, 0, 3)
        told.flags("draws", draws, 0, 3)
        told.flag("the mover has drawn", has_drawn)
        told.level("draws, to 12", draws, 12)
        told.level("draws, to 36", draws, 36)
        told.level("stock, to 8", stock, 8)
        told.level("turns each, to 4", turn, 4 * players)
        told.level("turns each, to 16", turn, 16 * players)
        told.level("discards taken", turn - drawn, 5 * players)
        told.flag("no recall", hands is None)
        told.level("tiles known in other hands", sum(known), 5 * players)
        told.level("most known in one hand", max(known, default=0), 7)
        told.level("unseen wilds", unseen.wilds, 2)
        told.level("unseen tiles", unseen.size, 100)
        told.flag("hands count", form_of(rules).counts_hands)
        following, indicator = (seat + 1) % players, read_indicator(view.indicator)
        self._unseen = unseen
        self._wanted = Holding(bag_in(hands[following]) if hands else EMPTY, indicator, False)
        self._unwanted = Holding(bag_of(list(piles[following]) if piles else []), indicator, False)
        told.level("known in the next hand", self._wanted.bag.size, 7)
        told.level("known in the hand opposite", len(hands[seat - 2]) if hands else 0, 7)

    def add_offer(self, told: Inputs, face: i64) -> None:
        """``face`` is the seat's own discard, if the next player has yet to decide on it."""
        wanted, unwanted = self._wanted.once, self._unwanted.once
        told.flag("offers a wild", face == WILD)
        face &= ~WILD
        ways = ways_to_meld(face, self._unseen, FACES) if face else 0
        likely = ways_to_meld(face, self._unseen, ~unwanted) if face else 0
        told.flag("offers a face", face != 0)
        told.level("its ways to meld", ways, 24)
        told.level("its ways to meld, but for what the next player discarded", likely, 24)
        told.flag("the next player discarded it too", face & unwanted != 0)
        told.flag("they discarded its neighbour", face & near(unwanted, 1, ONES) != 0)
        told.flag("they discarded its number", face & alike(unwanted) != 0)
        told.flag("they took its neighbour", face & near(wanted, 1, ONES) != 0)
        told.flag("they took one two from it", face & near(wanted, 2, ONES) != 0)
        told.flag("they took its number", face & alike(wanted) != 0)
        told.level("its number", points_of(face), 13)


@final
class Prospect:
    """How good 14 tiles are: the exact facts, and the network's ``inputs``."""

    def __init__(self) -> None:
        self.distance: i64 = 0
        self.by_melds: i64 = 0
        self.outs: i64 = 0
        self.wild_outs: i64 = 0
        """For tiles that win: the unseen ones after which they could finish on a wild."""
        self.wilds: i64 = 0
        self.count: i64 = 0
        """What the hand counts under ``"leftovers"``."""
        self.draws: i64 = 0
        self.inputs = Inputs()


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

    def _wild_outs(self, rest: Loose) -> i64:
        """Try each unseen tile in the place of a wild."""
        indicator, outs = self.hand.indicator, self._unseen.wilds
        faces = self._unseen.once
        while faces:
            face = faces & -faces
            faces ^= face
            once = indicator.trade(rest.once | face | (WILD if rest.wilds > 1 else 0))
            twice = indicator.trade(rest.twice | (rest.once & face))
            if masks_win(once, twice, indicator, self.hand.high != 0):
                outs += self._unseen.copies(face)
        return outs

    def after(self, discard: i64) -> Prospect:
        """``discard`` is a face, `WILD` or `KEEP_ALL`."""
        unseen, high, rest = self._unseen, self.hand.high, self._without(discard)
        faces, singles, wilds = rest.once, rest.once ^ rest.twice, rest.wilds
        by_melds = self._meld_distance(discard, wilds)
        by_pairs = pair_distance(rest.once, rest.twice, wilds)
        helping = self._gains.faces_after(discard or WILD)
        found, pairs = Prospect(), count_bits(rest.twice) + wilds
        found.distance, found.by_melds, found.wilds = min(by_melds, by_pairs), by_melds, wilds
        found.wild_outs = self._wild_outs(rest) if wilds and not found.distance else 0
        rest.lay(self._packer.pack(rest.once, rest.twice, wilds))
        in_melds, unpaired = rest.points() + rest.wilds * self._goal, singles
        for _ in range(wilds):
            unpaired &= ~top_face(unpaired) if unpaired else 0
        found.count = min(in_melds, 2 * points_of(unpaired)) if pairs else in_melds
        outs = (helping if by_melds <= by_pairs else 0) | (singles if by_pairs <= by_melds else 0)
        found.outs = unseen.copies(outs) + unseen.wilds if found.distance else 0
        wild_share, told = float(unseen.wilds) / float(unseen.size), found.inputs
        meld_share = sqrt(unseen.share(helping) + wild_share)
        pair_share = sqrt(unseen.share(singles) + wild_share)
        told.flags("distance by melds", min(by_melds, 6), 0, 6)
        told.flags("distance by pairs", by_pairs, 0, 4)
        told.flags("wilds", wilds, 1, 2)
        told.flags("outs at a distance by melds", min(by_melds, 4), 1, 4, 2.0 * meld_share)
        told.flags("outs at a distance by pairs", by_pairs, 1, 3, 2.0 * pair_share)
        told.number("draws that make a meld", 4.0 * unseen.share(completing(faces, high)))
        told.number("those with loose tiles", 4.0 * unseen.share(completing(rest.once, high)))
        told.number("draws beside a loose tile", 4.0 * unseen.share(near(rest.once, 1, high)))
        told.number("draws two from one", 4.0 * unseen.share(near(rest.once, 2, high)))
        told.number("draws of the number of one", 4.0 * unseen.share(alike(rest.once)))
        told.number("draws beside a meld", 4.0 * unseen.share(near(faces & ~rest.once, 1, high)))
        told.level("loose tiles", rest.size(), HAND_SIZE)
        told.level("their sum", in_melds, 100, 2.0)
        told.level("count", found.count, 100, 2.0)
        told.number(
            "draws that finish on a wild", 2.0 * sqrt(float(found.wild_outs) / float(unseen.size))
        )
        idle = rest.once & ~(helping | near(helping, 1, high) | alike(helping))
        told.number("points that a draw melds", unseen.points(completing(rest.once, high)) / 2.0)
        told.level("highest loose tile", points_of(top_face(rest.once)) if rest.once else 0, 13)
        told.level("loose tiles far from any out", count_bits(idle), 4)
        told.level("loose twins", count_bits(rest.twice), 2)
        return found
