"""What the network of classic Okey is told, and what the endings that it foresees are worth.

Changing what it is told means learning new weights.
"""

from __future__ import annotations

from collections.abc import Sequence
from math import sqrt
from statistics import fmean
from typing import TYPE_CHECKING, Final, final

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
from okey_rules.classic._game import PlayerView
from okey_rules.classic._scoring import Outcome, card_rewards, score
from okey_rules.rules import Pattern, Rules, form_of, stakes
from okey_rules.solver._hints import Gains
from okey_rules.solver._holding import Holding
from okey_rules.solver._kernel import FACES, ONES
from okey_rules.solver._layouts import leftover_goal
from okey_rules.solver._packing import Packer, points_of, top_face
from okey_rules.solver._wins import masks_win, pair_distance
from okey_rules.tiles import Tile
from okey_rules.tiles._bag import WILD, bag_of, count_bits, read_indicator
from okey_rules.tiles._hand import bag_in

if TYPE_CHECKING:
    from mypy_extensions import i64

KEEP_ALL: Final[i64] = 0
"""In place of a discard."""


WINNERS: Final = ("the seat", "the seat opposite", "another seat")
WINS: Final = [(who, how, wild) for who in WINNERS for how in Pattern for wild in (False, True)]
"""Who wins, with what, and whether on a wild. The network gives a chance for each, and for none."""


def winner_among(place: int, players: int) -> str:
    """Which of `WINNERS` the seat so many places to the right is."""
    return WINNERS[0 if not place else 1 if (place, players) == (2, 4) else 2]


@final
class Stakes:
    """Rewards and changes of the scores, for seat 0. The game's own scoring says what they are."""

    def __init__(self, rules: Rules, indicator: Tile) -> None:
        self._rules, self._indicator = rules, indicator
        seats, others = range(rules.players), [0, *[1] * (rules.players - 1)]
        self.wins: list[float] = []
        self.changes: list[list[tuple[int, ...]]] = []
        """For each of `WINS`, and then for no win: those by each seat that the winner may be."""
        for winner, pattern, on_wild in WINS:
            such = [it for it in seats if winner_among(it, rules.players) == winner] or [1]
            cards = [score(Outcome(indicator, None, it, pattern, on_wild), rules) for it in such]
            self.wins.append(fmean([card_rewards(it, rules)[0] for it in cards]))
            self.changes.append([it.changes for it in cards])
        self.changes.append([(0,) * rules.players])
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


@final
class Setting:
    """A moment after ``turn`` discards, when ``wait`` more come before the seat's own turn.

    ``has_drawn`` says whether the player who makes the first of those has drawn already.
    """

    def __init__(
        self, view: PlayerView, unseen: Unseen, turn: i64, wait: i64, has_drawn: bool
    ) -> None:
        rules, seat, hands, piles = (
            view.rules,
            view.seat or 0,
            view.known or (),
            view.discards or (),
        )
        players: i64 = rules.players
        stock: i64 = view.stock_size
        drawn = BOX_SIZE - 2 - HAND_SIZE * players - stock
        turns_left: i64 = min(rules.turn_limit - view.turn, BOX_SIZE) - (turn - view.turn)
        stock = min(stock, turns_left)
        self.draws = draws = draws_left(stock, wait - int(has_drawn), players)
        known: list[int] = [len(it) for at, it in enumerate(hands) if at != seat]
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
        told.level("tiles known in other hands", sum(known), 5 * players)
        told.level("most known in one hand", max(known, default=0), 7)
        told.level("unseen wilds", unseen.wilds, 2)
        told.level("unseen tiles", unseen.size, 100)
        told.flag("hands count", form_of(rules).counts_hands)
        following, indicator = (seat + 1) % players, read_indicator(view.indicator)
        self._unseen = unseen
        self._wanted = Holding(bag_in(hands[following]), indicator, False)
        self._unwanted = Holding(bag_of(list(piles[following])), indicator, False)
        told.level("known in the next hand", self._wanted.bag.size, 7)
        told.level("known in the hand opposite", len(hands[seat - 2]), 7)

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
        self.helping: i64 = 0
        """The faces of the outs, seen or not, but for those that it holds twice."""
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
        faces, twice, wilds = rest.once, rest.twice, rest.wilds
        singles = faces ^ twice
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
        found.helping = outs & ~twice if found.distance else 0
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
