"""The tiles that help a hand, and the worth of each discard."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from okey_rules._checks import about
from okey_rules._support._sizes import COPIES, HAND_SIZE
from okey_rules.errors import HandError
from okey_rules.rules import Rules
from okey_rules.solver._gains import Gains
from okey_rules.solver._holding import Holding
from okey_rules.solver._kernel import ANY, FACES
from okey_rules.solver._results import DiscardOption
from okey_rules.solver._wins import AS_MELDS, AS_PAIRS, pair_distance, points_for
from okey_rules.tiles import Tile
from okey_rules.tiles._bag import JOKER, Bag, count_bits, tile_of, tiles_of
from okey_rules.tiles._indicator import WILD

if TYPE_CHECKING:
    from mypy_extensions import i64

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
