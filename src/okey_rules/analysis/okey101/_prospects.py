"""How near a hand of Okey 101 is to opening and to finishing, and what each draw would change.

This is a quick sketch of a turn, for estimates: the melds that are worth most, then any pairs, then
what fits the table. `okey101.best_plays` is exact, but too slow to ask for every discard and draw.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Final, final

from okey_rules.analysis._faces import Loose, Unseen, completing
from okey_rules.okey101._groups import RUN
from okey_rules.okey101._rules import may_pair_twin
from okey_rules.okey101._turn import MELDS, PAIRS, Turn
from okey_rules.solver._holding import Holding
from okey_rules.solver._kernel import FACES
from okey_rules.solver._packing import MOST_POINTS, Packer, points_of, top_face
from okey_rules.solver.laying._openings import face_bit
from okey_rules.tiles._bag import bit_of, count_bits

if TYPE_CHECKING:
    from mypy_extensions import i64

_NEARLY: Final = 15
"""A hand nearly opens if it lacks no more points than this."""


@final
class Prospect:
    def __init__(self, hand: Holding, left: Loose, worth: i64, twin: i64) -> None:
        self.left = left
        """What would stay in the hand after all that can be played."""
        self.worth = worth
        """The points of its melds."""
        self.size = hand.bag.size
        self.wilds = hand.wilds
        self.has_twin = hand.once & twin != 0
        """The indicator's twin, if it may pair with any tile."""
        self.singles = (hand.once ^ hand.twice) & ~twin
        self.pairs = count_bits(hand.twice) + hand.wilds + count_bits(hand.once & twin)
        self.may_swap = False
        # After one draw: the unseen tiles that raise its worth, and those that let it play more.
        self.raising_outs: i64 = 0
        self.playing_outs: i64 = 0
        self.pairing_outs: i64 = 0
        # The chances that it reaches the threshold, comes near it, plays more, and can finish.
        self.opening = 0.0
        self.nearly_opening = 0.0
        self.helping = 0.0
        self.finishing = 0.0
        # The means of what it gains in worth, and of the tiles and points that it then gets rid of.
        self.gain = 0.0
        self.gain_squared = 0.0
        self.tiles_shed = 0.0
        self.points_shed = 0.0


@final
class Prospects:
    """For the hands that a seat could hold beside one table. They share their searches."""

    def __init__(self, turn: Turn, unseen: Unseen) -> None:
        self._unseen = unseen
        self._threshold: i64 = turn.threshold(MELDS)
        self._twin = (
            turn.indicator.bit if may_pair_twin(turn.rules, turn.seat, turn.shown_by) else 0
        )
        self._may_meld = turn.pattern() is not PAIRS
        self._may_pair = turn.pattern() is PAIRS or (turn.rules.join_pairs and PAIRS in turn.opened)
        self._packer = Packer(0, MOST_POINTS)
        self._worth: i64 = 0
        # The faces that the table takes: below its runs, above them, at all, and for a wild.
        self._below: i64 = 0
        self._above: i64 = 0
        self.fitting: i64 = 0
        self._swaps: i64 = 0
        for spread in turn.table:
            for face in spread.room:
                bit = bit_of(face)
                self.fitting |= bit
                if spread.kind is RUN and bit < bit_of(spread.group.faces[0]):
                    self._below |= bit
                elif spread.kind is RUN:
                    self._above |= bit
            for tile in spread.swaps:
                self._swaps |= face_bit(tile, turn.indicator)
        self.fitting |= self._swaps

    def _play(self, once: i64, twice: i64, wilds: i64) -> Loose:
        """What is left. It sets ``_worth`` too."""
        left = Loose(once, twice, wilds)
        if self._may_meld:
            plan = self._packer.pack(once, twice, wilds)
            self._worth = plan.worth
            left.lay(plan)
        if self._may_pair:
            left.once, left.twice = left.once ^ left.twice, 0
        laid = left.once & self.fitting
        below, above = laid & self._below, laid & self._above
        while laid:
            left.remove(laid)
            below, above = (below >> 1) & left.once, (above << 1) & left.once
            laid = below | above
        if self._may_pair and left.once & self._twin and left.once != self._twin:
            left.remove(self._twin | top_face(left.once ^ self._twin))
        while self._may_pair and left.wilds and left.once:
            left.remove(top_face(left.once))
            left.wilds -= 1
        return left

    def of(self, hand: Holding) -> Prospect:
        unseen, left = self._unseen, self._play(hand.once, hand.twice, hand.wilds)
        found = Prospect(hand, left, self._worth, self._twin)
        found.pairing_outs = unseen.copies(found.singles) + unseen.wilds
        found.may_swap = hand.once & self._swaps != 0
        size, points = left.size(), left.points()
        # Other draws could help only by giving a wild a better place, which is left out for speed.
        faces = self.fitting | (completing(hand.once, 0) if self._may_meld else 0)
        faces |= left.once if self._may_pair else 0
        faces = faces & FACES & ~hand.twice
        # A wild that is drawn is taken to be as good as the best of those faces.
        most_gain: i64 = 0
        most_tiles: i64 = 1
        most_points: i64 = 0
        others = unseen.size - unseen.wilds - unseen.copies(faces)
        while faces:
            face = faces & -faces
            faces ^= face
            then = self._play(hand.once | face, hand.twice | (hand.once & face), hand.wilds)
            gain, tiles = self._worth - found.worth, size + 1 - then.size()
            shed = points + points_of(face) - then.points()
            self._count(found, unseen.copies(face), gain, tiles, shed)
            most_gain, most_tiles = max(most_gain, gain), max(most_tiles, tiles)
            most_points = max(most_points, shed)
        self._count(found, unseen.wilds, most_gain, most_tiles, most_points)
        self._count(found, others, 0, 0, 0)
        return found

    def _count(self, found: Prospect, copies: i64, gain: i64, tiles: i64, points: i64) -> None:
        """Add a draw that gains some worth, and lets the hand play more tiles and points."""
        share = float(copies) / float(self._unseen.size)
        lacking = self._threshold - found.worth - gain
        if gain > 0:
            found.raising_outs += copies
        if tiles > 0:
            found.playing_outs += copies
            found.helping += share
        if lacking <= 0:
            found.opening += share
        if lacking <= _NEARLY:
            found.nearly_opening += share
        if tiles >= found.left.size():
            found.finishing += share
        found.gain += share * float(gain)
        found.gain_squared += share * float(gain * gain)
        found.tiles_shed += share * float(tiles)
        found.points_shed += share * float(points)
