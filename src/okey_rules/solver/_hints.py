"""Which new tile lets melds cover more, for every possible discard in one pass.

A tile that helps lies in a meld with some held tiles, its *partners*. So each choice of partners
is tried once: the rest of the hand is searched in the room that their meld leaves, and the answer
holds for every face that fits that meld and for every tile that the search can leave over.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Final, final

from okey_rules._checks import about
from okey_rules._support._sizes import COPIES, HAND_SIZE, LARGEST_SET, SMALLEST_MELD, TOP_NUMBER
from okey_rules.errors import HandError
from okey_rules.rules import Rules
from okey_rules.solver._holding import Holding
from okey_rules.solver._kernel import (
    ANY,
    FACES,
    HIGH,
    LONGEST_RUN,
    ONES,
    RED,
    fold,
    leftovers,
    most_covered,
    stretch,
)
from okey_rules.solver._results import DiscardOption
from okey_rules.solver._wins import AS_MELDS, AS_PAIRS, pair_distance, points_for
from okey_rules.tiles import Tile
from okey_rules.tiles._bag import JOKER, LANE, WILD, Bag, count_bits, tile_of, tiles_of

if TYPE_CHECKING:
    from mypy_extensions import i64


_NEXT_FOUR: Final = 0b11110


@final
class _Gain:
    """A link in a list: gaining any of ``faces`` helps after discarding any of ``discards``."""

    def __init__(self, faces: i64, discards: i64, earlier: _Gain | None) -> None:
        self.faces = faces
        self.discards = discards
        self.earlier = earlier


@final
class _Room:
    """The best that the whole hand can do beside a meld of some length: a bound on any part."""

    def __init__(self, once: i64, twice: i64, high: i64, length: i64) -> None:
        self.size = HAND_SIZE - length
        self.most = most_covered(once, twice, high, self.size, 0)
        self._spare = leftovers(once, twice, high, self.size, self.most, once | ANY)

    def hopeful(self, partners: i64, need: i64, wanted: i64) -> i64:
        """Those of ``wanted`` that a layout without ``partners`` might leave over."""
        if need < self.most:
            return wanted
        if need > self.most or partners & ~self._spare:
            return 0
        return wanted & self._spare


@final
class Gains:
    """What melds cover after each of ``discards``, and which faces would raise that.

    `ANY` among the discards stands for keeping every face. A discard is *spare* if some best
    layout leaves it over; any other is *needed*, and costs one covered tile.
    """

    def __init__(self, once: i64, twice: i64, high: i64, discards: i64) -> None:
        self._once = once
        self._twice = twice
        self._high = high
        self._most = most_covered(once, twice, high, HAND_SIZE, 0)
        self._spare = leftovers(once, twice, high, HAND_SIZE, self._most, discards)
        self._needed = discards ^ self._spare
        self._gains: _Gain | None = None
        self._undecided: i64 = FACES
        self._rooms = [
            _Room(once, twice, high, length) for length in range(SMALLEST_MELD, LONGEST_RUN + 1)
        ]
        self._try(0, SMALLEST_MELD, FACES)
        self._try_sets()
        self._try_runs()

    def covered_after(self, discard: i64) -> i64:
        return self._most - 1 if discard & self._needed else self._most

    def faces_after(self, discard: i64) -> i64:
        faces: i64 = 0
        gain = self._gains
        while gain is not None:
            if gain.discards & discard:
                faces |= gain.faces
            gain = gain.earlier
        return faces

    def _try_sets(self) -> None:
        place: i64 = 0
        while place < TOP_NUMBER:
            faces = ONES << place
            held = partners = self._once & faces
            while partners:
                length = max(SMALLEST_MELD, count_bits(partners) + 1)
                if length <= LARGEST_SET:
                    self._try(partners, length, faces ^ partners)
                partners = (partners - 1) & held  # The next smaller subset.
            place += 1

    def _try_runs(self) -> None:
        row = stretch(self._once, self._high)
        lowest = row
        while lowest:
            first = lowest & -lowest
            lowest ^= first
            place = count_bits(first - 1)
            start = place % LANE
            lane = place - start
            above = others = (((row >> lane) & RED) >> start) & _NEXT_FOUR
            while True:
                self._try_run(lane, start, others | 1)
                if not others:
                    break
                others = (others - 1) & above

    def _try_run(self, lane: i64, start: i64, shape: i64) -> None:
        """Partners in a ``shape`` from a place of a lane, in runs of each length."""
        span: i64 = 1
        while shape >> span:
            span += 1
        last: i64 = HIGH if self._high else HIGH - 1
        partners = tried = shape << start
        length = max(SMALLEST_MELD, span)
        while length <= LONGEST_RUN:
            lowest, highest = max(0, start + span - length), min(last, start + length - 1)
            # A face that fits a shorter run does at least as well there: it leaves more room.
            places = ((2 << highest) - (1 << lowest)) & ~tried
            tried |= places
            self._try(fold(partners << lane), length, fold(places << lane))
            length += 1

    def _try(self, partners: i64, length: i64, faces: i64) -> None:
        faces &= self._undecided
        if not faces:
            return
        room = self._rooms[length - SMALLEST_MELD]
        # With the new tile, a rest that covers this much beats the old best by one.
        enough = self._most - count_bits(partners)
        helped = self._left_over(partners, room, enough, self._spare | ANY)
        if helped:
            if helped == self._spare | ANY:
                self._undecided ^= faces
            # Losing a needed tile from that layout still leaves the old best.
            helped |= self._needed
        else:
            helped = self._left_over(partners, room, enough - 1, self._needed)
        if helped:
            self._gains = _Gain(faces, helped, self._gains)

    def _left_over(self, partners: i64, room: _Room, need: i64, wanted: i64) -> i64:
        once, twice = (self._once & ~partners) | self._twice, self._twice & ~partners
        wanted = room.hopeful(partners, need, wanted)
        return leftovers(once, twice, self._high, room.size, need, wanted)


_TOO_FAR: Final = HAND_SIZE + 1


def _prospects(
    hand: Holding, gains: Gains | None, patterns: i64, discard: i64, wilds: i64
) -> tuple[i64, i64]:
    """The distance of 14 tiles, and the tiles as printed that would lower it.

    The 14 are the faces of ``hand`` without ``discard``, which may be `ANY`, and ``wilds`` wilds.
    """
    distance: i64 = _TOO_FAR
    faces: i64 = 0
    if gains is not None:
        distance = HAND_SIZE - wilds - gains.covered_after(discard)
        faces = gains.faces_after(discard)
    if patterns & AS_PAIRS:
        once = (hand.once & ~discard) | hand.twice
        twice = hand.twice & ~discard
        from_pairs = pair_distance(once, twice, wilds)
        # 14 tiles that do not win have a single for every pair they lack: only twins help.
        if from_pairs < distance:
            distance, faces = from_pairs, once ^ twice
        elif from_pairs == distance:
            faces |= once ^ twice
    if distance == 0:
        return 0, 0
    return distance, hand.indicator.trade(faces | WILD)


def improving_tiles(hand: Holding, patterns: i64) -> tuple[Tile, ...]:
    gains = Gains(hand.once, hand.twice, hand.high, ANY) if patterns & AS_MELDS else None
    _, tiles = _prospects(hand, gains, patterns, ANY, hand.wilds)
    return tiles_of(hand.in_box(tiles, 0), 0)


def unseen_tiles(hand: Holding, seen: Bag) -> Bag:
    """The box without the hand, the indicator and the tiles seen."""
    bag = hand.bag
    indicator = hand.indicator.bit
    too_many = (bag.once & seen.twice) | (bag.twice & seen.once)
    gone_once = bag.once | seen.once
    gone_twice = bag.twice | seen.twice | (bag.once & seen.once)
    too_many |= gone_twice & indicator
    if too_many:
        tile, where = tile_of(too_many & -too_many), "the hand, the indicator and the tiles seen"
        error = HandError("third_copy", f"more than {COPIES} copies of {tile} among {where}")
        raise about(error, tile=tile)
    once = (FACES | JOKER) & ~(gone_twice | (gone_once & indicator))
    twice = (FACES | JOKER) & ~(gone_once | indicator)
    return Bag(once, twice, count_bits(once) + count_bits(twice))


def ranked_discards(
    hand: Holding, patterns: i64, seen: Bag, rules: Rules
) -> tuple[DiscardOption, ...]:
    unseen = unseen_tiles(hand, seen)
    # Discarding a wild keeps every face, and `WILD` is the same bit as `ANY`.
    discards = hand.indicator.trade(hand.bag.once)
    gains = Gains(hand.once, hand.twice, hand.high, discards) if patterns & AS_MELDS else None
    ranked: list[tuple[int, int, int, bool, int, DiscardOption]] = []
    held = hand.bag.once
    while held:
        bit = held & -held
        held ^= bit
        tile = tile_of(bit)
        face = hand.indicator.trade(bit)
        wilds = hand.wilds - 1 if face == WILD else hand.wilds
        distance, tiles = _prospects(hand, gains, patterns, face, wilds)
        tiles = hand.in_box(tiles, bit)
        points = 0 if distance else points_for(hand, tile, patterns, rules)
        outs = count_bits(tiles & unseen.once) + count_bits(tiles & unseen.twice)
        option = DiscardOption(tile, distance, points, tiles_of(tiles, 0), outs)
        ranked.append((distance, -points, -outs, face == WILD, len(ranked), option))
    return tuple([rank[-1] for rank in sorted(ranked)])
