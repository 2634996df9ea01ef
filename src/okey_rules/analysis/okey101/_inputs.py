"""How near a hand of Okey 101 is to opening and to finishing, and what each draw would change.

This is a quick sketch of a turn, for estimates: the melds that are worth most, then any pairs, then
what fits the table. `okey101.best_plays` is exact, but too slow to ask for every discard and draw.

What the network of Okey 101 is told. Changing any of it means learning new weights.
"""

from __future__ import annotations

from math import sqrt
from typing import TYPE_CHECKING, Final, final

from okey_rules._support._sizes import LARGEST_POINTS, PAIR_SIZE, SMALLEST_MELD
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
from okey_rules.engine._seats import same_team
from okey_rules.okey101._game import PlayerView
from okey_rules.okey101._rules import has_team_thresholds, may_pair_twin
from okey_rules.okey101._scoring import bonus_for, pattern_factor
from okey_rules.okey101._turn import MELDS, PAIRS, RUN, Turn
from okey_rules.solver._holding import Holding
from okey_rules.solver._kernel import FACES
from okey_rules.solver._packing import MOST_POINTS, Packer, points_of, top_face
from okey_rules.solver.laying._openings import face_bit
from okey_rules.tiles import Tile
from okey_rules.tiles._bag import WILD, bag_of, bit_of, count_bits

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
        # The faces of the first two kinds, seen or not.
        self.raising: i64 = 0
        self.playing: i64 = 0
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
        self._to_spare: i64 = 0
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
        """What is left. It sets ``_worth``, and ``_to_spare``: the fewest that can be held back."""
        left = Loose(once, twice, wilds)
        self._to_spare = 1 if wilds else SMALLEST_MELD
        if self._may_meld:
            plan = self._packer.pack(once, twice, wilds)
            self._worth = plan.worth
            left.lay(plan)
            while plan.rest is not None:
                self._to_spare = 1 if count_bits(plan.meld) > SMALLEST_MELD else self._to_spare
                plan = plan.rest
        if self._may_pair and left.twice:
            self._to_spare = 1 if left.twice & self.fitting else min(self._to_spare, PAIR_SIZE)
            left.once, left.twice = left.once ^ left.twice, 0
        laid = left.once & self.fitting
        self._to_spare = 1 if laid else self._to_spare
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
            # A turn ends with a discard, so a group that would leave none has to stay.
            gain, tiles = self._worth - found.worth, size + 1 - then.size()
            shed = points + points_of(face) - then.points()
            if not then.size() and self._to_spare > 1:
                tiles = max(0, tiles - self._to_spare)
                shed = shed if tiles > 0 else 0
            found.raising |= face if gain > 0 else 0
            found.playing |= face if tiles > 0 else 0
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


@final
class Setting:
    """A moment when ``wait`` discards come before the seat's own turn, on the table of ``turn``.

    ``has_drawn`` says whether the player who makes the first of those has drawn already.
    """

    def __init__(
        self, view: PlayerView, turn: Turn, unseen: Unseen, wait: i64, has_drawn: bool
    ) -> None:
        self.turn = turn
        self.prospects = Prospects(turn, unseen)
        self._unseen = unseen
        players: i64 = len(turn.opened)
        stock: i64 = view.stock_size
        after_others = stock - wait + int(has_drawn)
        self.draws = draws_left(stock, wait - int(has_drawn), players)
        following = (turn.seat + 1) % players
        self.next_has_opened = turn.opened[following] is not None
        self._can_be_taken = stock > 0
        pile = list(view.discards[following]) if view.discards else []
        self._unwanted = turn.holding(bag_of(pile)).once

        rules = turn.rules
        others = [size for at, size in enumerate(view.hand_sizes) if at != turn.seat]
        self.fewest_tiles: i64 = min(others)
        """In any other hand, since a partner's finish ends the round too."""
        self.inputs = told = Inputs()
        told.flags("players", players, 2, 3)
        told.flag("partners", rules.partners)
        told.flag("escalating", rules.escalating)
        told.flag("only wilds are scored", rules.stock_out == "wilds")
        told.level("feeding fine", rules.feeding_fine, 10)
        told.flags("turns to wait", wait, 0, 3)
        told.flag("the mover has drawn", has_drawn)
        told.flags("draws", self.draws, 0, 4)
        told.level("draws, to 20", self.draws, 20)
        told.flags("stock", stock, 0, 1)
        told.level("stock, to 4", stock, 4)
        told.level("stock, to 20", stock, 20)
        told.flags("takes that would change its draws", after_others % players, 0, 2)
        told.level("turn", view.turn, 20)
        told.level("seats yet to open", turn.opened.count(None), 4)
        told.level("groups", len(turn.table), 16)
        told.number("draws that fit the table", 4.0 * unseen.share(self.prospects.fitting))
        told.level("points to open", turn.threshold(MELDS) - 50, 100, 2.0)
        told.level("pairs to open", turn.threshold(PAIRS), 8)
        told.level("unseen wilds", unseen.wilds, 2)
        told.number("mean unseen number", unseen.points(FACES) / 7.0)
        told.flag("opened with melds", turn.pattern() is MELDS)
        told.flag("opened with pairs", turn.pattern() is PAIRS)
        self._add_seat("next", following, view)
        self._add_seat("opposite", (turn.seat + 2) % players if players == 4 else None, view)
        self._add_seat("previous", (turn.seat - 1) % players if players > 2 else None, view)
        told.level(
            "more points for the next seat to open",
            turn.thresholds[following][0] - turn.threshold(MELDS) + 40,
            80,
        )
        told.flag("thresholds by team", has_team_thresholds(rules))
        told.flag("lay-offs are limited", rules.lay_off_limit is not None)
        told.flag("the twin may pair", rules.twin_pairs != "never")
        told.level("largest bonus", bonus_for(MELDS, LARGEST_POINTS, rules), 202, 2.0)
        told.level("lost wild fine", rules.lost_wild_fine, 101)
        placers = [seat for it in turn.table if it.swaps or it.room for seat in it.wilds_by]
        own = [seat for seat in placers if same_team(seat, turn.seat, rules.partners)]
        told.level("its team's wilds on the table", len(own), 2)
        told.level("other wilds on the table", len(placers) - len(own), 2)

    def _add_seat(self, name: str, seat: int | None, view: PlayerView) -> None:
        pattern, told = None if seat is None else self.turn.opened[seat], self.inputs
        size: i64 = 0 if pattern is None else view.hand_sizes[seat or 0]
        told.flag(name + " opened with melds", pattern is MELDS)
        told.flag(name + " opened with pairs", pattern is PAIRS)
        told.level(name + " tiles", size, 10)
        told.flag(name + " has one tile", size == 1)
        told.flag(name + " has up to three", 0 < size <= 3)

    def hand_inputs(self, found: Prospect, offered: Tile | None) -> Inputs:
        """``offered`` is the seat's own discard, if the next player has yet to decide on it."""
        unseen, left, pattern, told = self._unseen, found.left, self.turn.pattern(), Inputs()
        size, cost = left.size(), left.points() * pattern_factor(pattern)
        told.weight = 0.0 if pattern else 1.0
        self._add_opening(told, found)
        told.weight = 1.0
        told.flags("wilds", found.wilds, 1, 2)
        told.level("a wild left over", left.wilds, 1)
        told.flags("tiles left over", size, 0, 4)
        told.level("tiles left over, to 16", size, 16, 2.0)
        told.level("their sum, before opening", 0 if pattern else cost, 150, 3.0)
        told.level("their cost, after opening", cost if pattern else 0, 150, 3.0)
        told.level("tiles held back", found.size - size if pattern else 0, 9)
        told.number("draws that finish", sqrt(found.finishing) * 2.0)
        told.number("draws that play", found.helping * 3.0)
        told.number("tiles that a draw plays", found.tiles_shed * 1.5)
        told.number("points that a draw plays", found.points_shed / 6.0)
        told.number("draws beside a loose tile", 4.0 * unseen.share(near(left.once, 1, 0)))
        told.number("draws of the number of one", 4.0 * unseen.share(alike(left.once)))
        told.flag("may swap", found.may_swap)
        self._add_offer(told, face_bit(offered, self.turn.indicator) if self._can_be_taken else 0)
        told.flag("holds the twin", found.has_twin)
        told.weight = 0.0 if pattern or not self.turn.rules.opening_bonuses else 1.0
        self._add_bonuses(told, found)
        return told

    def _add_opening(self, told: Inputs, found: Prospect) -> None:
        unseen, left, draws = self._unseen, found.left, float(self.draws)
        margin = found.worth - self.turn.threshold(MELDS)
        lacking = max(0, self.turn.threshold(PAIRS) - found.pairs)
        told.flag("can open", margin >= 0)
        told.level("points to spare", margin, 30)
        told.level("within 12 of opening", margin + 12, 12)
        told.level("within 30 of opening", margin + 30, 30)
        told.level("within 60 of opening", margin + 60, 60)
        told.level("within 110 of opening", margin + 110, 110)
        told.number("may reach the threshold", self._reach(found, margin))
        told.number("draws that open", found.opening)
        told.number("some draw opens", 1.0 - (1.0 - min(found.opening, 1.0)) ** draws)
        told.number("draws that nearly open", found.nearly_opening)
        told.number("mean gain of a draw", found.gain / 6.0)
        told.number("spread of that gain", sqrt(found.gain_squared) / 12.0)
        told.flags("pairs lacking", lacking, 0, 2)
        told.number("draws that pair", 4.0 * unseen.share(found.singles if lacking <= 2 else 0))
        told.number("points that meld loose tiles", unseen.points(completing(left.once, 0)))
        told.number("points beside one", unseen.points(near(left.once, 1, 0)) / 2.0)
        told.number("points two from one", unseen.points(near(left.once, 2, 0)) / 2.0)
        told.number("points of the number of one", unseen.points(alike(left.once)) / 2.0)

    def _reach(self, found: Prospect, margin: i64) -> float:
        """From 0 to 1, by the margin after all the draws to come, in standard deviations."""
        draws = float(self.draws)
        reach = (float(margin) + 0.5 + draws * found.gain) / sqrt(draws * found.gain_squared + 1.0)
        return 0.5 + 0.5 * reach / sqrt(1.0 + reach * reach)

    def _add_bonuses(self, told: Inputs, found: Prospect) -> None:
        now, by_melds, by_pairs = 0, 0.0, 0
        if told.weight:
            rules = self.turn.rules
            now = max(bonus_for(MELDS, found.worth, rules), bonus_for(PAIRS, found.pairs, rules))
            by_pairs = max(0, bonus_for(PAIRS, found.pairs + 1, rules) - now) * min(self.draws, 3)
            for points, _, bonus in rules.opening_bonuses:
                more = float(min(bonus - now, 202)) / 101.0
                by_melds = max(by_melds, more * self._reach(found, found.worth - points))
        told.level("bonus in hand", now, 202, 2.0)
        told.number("bonus within reach of melds", by_melds)
        told.level("bonus one pair away", by_pairs, 303)

    def _add_offer(self, told: Inputs, offered: i64) -> None:
        face, unseen, has_opened = offered & ~WILD, self._unseen, self.next_has_opened
        ways = float(ways_to_meld(face, unseen, FACES) if face else 0) / 12.0
        likely = float(ways_to_meld(face, unseen, ~self._unwanted) if face else 0) / 12.0
        number = float(points_of(face)) / 13.0
        told.weight = 0.0 if has_opened else 1.0
        told.number("offers points to open with", ways * number * 2.0)
        told.number("offers likely points to open with", likely * number * 2.0)
        told.number("offers likely melds to open with", likely)
        told.number("offers a pair to open with", unseen.share(face) * 30.0)
        told.weight = 1.0
        told.flag("the next player discarded it too", face & self._unwanted != 0)
        told.number("offers likely melds after opening", 2.0 * likely if has_opened else 0.0)
        told.flag("offers a wild", offered == WILD)

    def danger(self, tile: Tile) -> i64:
        """The unseen ways for a discard to make a meld; for one who must open, times its number."""
        face = face_bit(tile, self.turn.indicator) & ~WILD
        ways = ways_to_meld(face, self._unseen, FACES) if face else 0
        return ways if self.next_has_opened else ways * points_of(face)
