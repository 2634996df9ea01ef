"""Whether a hand wins, and how far it is from winning: for one hand, and for rows of tile ids."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from okey_rules._support._sizes import (
    FULL_HAND_SIZE,
    HAND_SIZE,
    PAIR_SIZE,
    PAIRS_TO_WIN,
    TOP_NUMBER,
)
from okey_rules._support._values import member_of
from okey_rules.rules import Pattern, Rules, form_of
from okey_rules.solver._holding import (
    Holding,
    check_tiles,
    faces_and_wilds,
    has_high_one,
    high_mask,
    read_bag,
)
from okey_rules.solver._kernel import ANY, leftovers, meldable, most_covered
from okey_rules.tiles import Color, Tile
from okey_rules.tiles._bag import (
    INDICATORS,
    JOKER,
    WILD,
    Indicator,
    bit_of_id,
    count_bits,
    places_of,
    read_indicator,
    tiles_of,
)

if TYPE_CHECKING:
    from mypy_extensions import i64


# The patterns that a question is about, as bits.
AS_MELDS: Final = 1
AS_PAIRS: Final = 2
EITHER: Final = AS_MELDS | AS_PAIRS


def read_pattern(pattern: object) -> i64:
    if pattern is None:
        return EITHER
    return AS_PAIRS if member_of(Pattern, pattern) is Pattern.PAIRS else AS_MELDS


def _kept_in_pairs(once: i64, twice: i64) -> i64:
    """Every pair is kept, then a single tile for each pair still lacking."""
    pairs = count_bits(twice)
    return PAIR_SIZE * pairs + min(count_bits(once) - pairs, PAIRS_TO_WIN - pairs)


def _open_places(kept: i64, wilds: i64) -> i64:
    """Wilds fit anywhere."""
    return max(0, HAND_SIZE - wilds - kept)


def pair_distance(once: i64, twice: i64, wilds: i64) -> i64:
    return _open_places(_kept_in_pairs(once, twice), wilds)


def distance_of(hand: Holding, patterns: i64) -> i64:
    return _distance(hand.once, hand.twice, hand.wilds, hand.high, patterns)


def _distance(once: i64, twice: i64, wilds: i64, high: i64, patterns: i64) -> i64:
    kept: i64 = 0
    if patterns & AS_PAIRS:
        kept = _kept_in_pairs(once, twice)
    if patterns & AS_MELDS:
        kept = most_covered(once, twice, high, HAND_SIZE, kept)
    return _open_places(kept, wilds)


def wins_as_pairs(hand: Holding) -> bool:
    return pair_distance(hand.once, hand.twice, hand.wilds) == 0


def _wins_as_melds(once: i64, twice: i64, wilds: i64, high: i64) -> bool:
    # Most hands fail here, on a tile that lies in no meld at all.
    if meldable(once, high, wilds) != once:
        return False
    return leftovers(once, twice, high, HAND_SIZE, HAND_SIZE - wilds, ANY) != 0


def distance_of_masks(
    once: i64, twice: i64, indicator: Indicator, high_one: bool, patterns: i64
) -> i64:
    """For tiles as printed. Making a `Holding` of them would cost as much as the answer."""
    once, twice, wilds = faces_and_wilds(once, twice, indicator)
    return _distance(once, twice, wilds, high_mask(high_one), patterns)


def masks_win(once: i64, twice: i64, indicator: Indicator, high_one: bool) -> bool:
    """Whether 14 tiles as printed win."""
    once, twice, wilds = faces_and_wilds(once, twice, indicator)
    if pair_distance(once, twice, wilds) == 0:
        return True
    return _wins_as_melds(once, twice, wilds, high_mask(high_one))


def checked_distance(tiles: object, indicator: object, rules: object, pattern: object) -> int:
    shown = read_indicator(indicator)
    bag, high_one = read_bag(tiles, shown), has_high_one(rules)
    check_tiles(bag, shown, 0, FULL_HAND_SIZE)
    return distance_of_masks(bag.once, bag.twice, shown, high_one, read_pattern(pattern))


def checked_is_winning(tiles: object, indicator: object, rules: object) -> bool:
    shown = read_indicator(indicator)
    bag, high_one = read_bag(tiles, shown), has_high_one(rules)
    check_tiles(bag, shown, HAND_SIZE, HAND_SIZE)
    return masks_win(bag.once, bag.twice, shown, high_one)


def _pairs_are_worth_as_much(rules: Rules) -> bool:
    worth = form_of(rules).worth
    return worth(rules, Pattern.PAIRS) >= worth(rules, Pattern.MELDS)


def winning_pattern(hand: Holding, patterns: i64, rules: Rules) -> Pattern | None:
    """How 14 tiles score. If they are both, as the one worth more, and as pairs in a tie."""
    as_pairs = patterns & AS_PAIRS != 0 and wins_as_pairs(hand)
    if as_pairs and _pairs_are_worth_as_much(rules):
        return Pattern.PAIRS
    if patterns & AS_MELDS and _wins_as_melds(hand.once, hand.twice, hand.wilds, hand.high):
        return Pattern.MELDS
    return Pattern.PAIRS if as_pairs else None


def finishing_tiles(hand: Holding) -> tuple[Tile, ...]:
    """The tiles of 15, as printed, whose discard leaves a win."""
    held = hand.indicator.trade(hand.bag.once)
    return tiles_of(
        hand.indicator.trade(_meld_finishes(hand, held) | _pair_finishes(hand, held)), 0
    )


def _meld_finishes(hand: Holding, held: i64) -> i64:
    stranded = hand.once & ~meldable(hand.once, hand.high, hand.wilds)
    if stranded & (stranded - 1):
        return 0  # One discard cannot get rid of two tiles that lie in no meld.
    need = HAND_SIZE - hand.wilds
    if hand.wilds and leftovers(hand.once, hand.twice, hand.high, HAND_SIZE, need + 1, ANY):
        return held  # A wild is to spare, so it can also stand in for any other discard.
    return leftovers(hand.once, hand.twice, hand.high, HAND_SIZE, need, hand.once)


def _pair_finishes(hand: Holding, held: i64) -> i64:
    if not wins_as_pairs(hand):
        return 0
    finishes: i64 = 0
    while held:
        face = held & -held
        held ^= face
        if pair_distance_after(hand, face) == 0:
            finishes |= face
    return finishes


def pair_distance_after(hand: Holding, discard: i64) -> i64:
    wilds = hand.wilds - 1 if discard == WILD else hand.wilds
    return pair_distance((hand.once & ~discard) | hand.twice, hand.twice & ~discard, wilds)


def points_for(hand: Holding, discard: Tile, patterns: i64, rules: Rules) -> int:
    """What it is worth when 15 tiles finish with a discard that wins."""
    pattern = winning_pattern(hand.with_bag(hand.bag.minus(discard)), patterns, rules)
    assert pattern is not None
    return rules.points(pattern, discard is hand.indicator.wild, indicator=hand.indicator.tile)


def wins_with_wild_jokers(hand: Holding) -> bool:
    """Whether 14 or 15 tiles would win if false jokers were wild."""
    face = hand.indicator.trade(JOKER)
    wilds = hand.wilds + hand.bag.count(Tile.J)
    return _distance(hand.once & ~face, hand.twice & ~face, wilds, hand.high, EITHER) == 0


_PAST_HIGH_ONE: Final = [
    [color * TOP_NUMBER + number % TOP_NUMBER for number in range(first - 1, TOP_NUMBER + last)]
    for last in (2, 3, 4)
    for first in (13, 12, 11)
    for color in range(len(Color))
]
"""The runs through 13, 1 and 2. A longer one has three tiles at an end, which are a plain run."""


def run_past_high_one(hand: Holding) -> tuple[Tile, ...]:
    """The tiles of a run through 13, 1 and 2 with which 14 or 15 tiles would win, if any.

    The run takes each face that is held: a wild in its place could trade places with it.
    """
    for ids in _PAST_HIGH_ONE:
        run: i64 = 0
        for id in ids:
            run |= bit_of_id(id)
        wilds = hand.wilds - count_bits(run & ~hand.once)
        once, twice, room = (hand.once & ~run) | hand.twice, hand.twice & ~run, HAND_SIZE - len(ids)
        if wilds >= 0 and most_covered(once, twice, hand.high, room, 0) + wilds >= room:
            return tuple([hand.indicator.printed(bit_of_id(id) & hand.once or WILD) for id in ids])
    return ()


def winning_points(hand: Holding, rules: Rules) -> dict[Tile, int]:
    return {tile: points_for(hand, tile, EITHER, rules) for tile in finishing_tiles(hand)}


REFUSED: Final = 255
"""The answer for a row whose tiles cannot exist together."""
WINS: Final = 0
"""In place of the patterns of a distance: only ask whether each row wins."""
_IMPOSSIBLE: Final[i64] = -1


def _masks(places: bytes, at: i64, end: i64, indicator: i64) -> tuple[i64, i64]:
    """The tiles held once and twice. With a third copy, the first is `_IMPOSSIBLE`."""
    once: i64 = 0
    twice: i64 = 0
    thrice: i64 = 0
    while at < end:
        place: i64 = places[at]
        bit: i64 = 1 << place
        thrice |= twice & bit
        twice |= once & bit
        once |= bit
        at += 1
    return _IMPOSSIBLE if thrice | (twice & indicator) else once, twice


def solve_rows(ids: bytes, width: i64, indicators: bytes, high_one: bool, patterns: i64) -> bytes:
    """For each row of ``width`` ids and its indicator, the distance, or for `WINS` 1 if it wins."""
    answers, places = bytearray(len(indicators)), places_of(ids)
    row: i64 = 0
    while row < len(indicators):
        indicator = INDICATORS[indicators[row]]
        once, twice = _masks(places, row * width, (row + 1) * width, indicator.bit)
        if once == _IMPOSSIBLE:
            answers[row] = REFUSED
        elif patterns == WINS:
            answers[row] = masks_win(once, twice, indicator, high_one)
        else:
            answers[row] = distance_of_masks(once, twice, indicator, high_one, patterns)
        row += 1
    return bytes(answers)
