"""A hand as it plays under an indicator, and the checks at the solver's door."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Final, final

from okey_rules._bag import JOKER, JOKER_PLACE, PLACES, Bag, bit_of, tile_of, tiles_of
from okey_rules.errors import HandError
from okey_rules.hand import Hand
from okey_rules.rules import STANDARD, Rules, _checked_rules
from okey_rules.solver._kernel import FACES, ONES
from okey_rules.tiles import Tile, wild_for

if TYPE_CHECKING:
    from mypy_extensions import i64

WILD: Final[i64] = JOKER
"""Among faces, the bit of the wilds: they and the false jokers trade places."""

_STANDARD: Final = STANDARD
_HAND: Final = Hand


@final
class Indicator:
    """An indicator and its wild."""

    def __init__(self, tile: Tile) -> None:
        self.tile = tile
        self.wild = wild_for(tile)
        self.bit = bit_of(tile)
        self._wild_place: i64 = PLACES[self.wild]

    def trade(self, mask: i64) -> i64:
        """Turn tiles as printed into faces, or back: the wilds and false jokers trade bits."""
        both = (1 << self._wild_place) | JOKER
        differ = ((mask >> self._wild_place) ^ (mask >> JOKER_PLACE)) & 1
        return mask ^ (both * differ)

    def printed(self, face: i64) -> Tile:
        return tile_of(self.trade(face))


_INDICATORS: Final[dict[str, Indicator]] = {
    tile: Indicator(tile) for tile in Tile if tile is not Tile.J
}


def read_indicator(indicator: Any) -> Indicator:
    known = _INDICATORS.get(indicator) if isinstance(indicator, str) else None
    return Indicator(Tile.parse(indicator)) if known is None else known


@final
class Reading:
    """The faces of a hand and its number of wilds, with what the kernel needs of the rules."""

    def __init__(self, bag: Bag, indicator: Indicator, rules: Rules) -> None:
        once = indicator.trade(bag.once)
        twice = indicator.trade(bag.twice)
        self.bag = bag
        self.indicator = indicator
        self.rules = rules
        self.once: i64 = once & FACES
        self.twice: i64 = twice & FACES
        self.wilds: i64 = (once >> JOKER_PLACE) + (twice >> JOKER_PLACE)
        self.high: i64 = ONES
        if rules is not _STANDARD and not rules.high_one:
            self.high = 0

    def in_box(self, tiles: i64, discard: i64) -> i64:
        """Those of ``tiles`` with a copy outside the hand, once ``discard`` has left it."""
        gone = self.bag.twice | (self.bag.once & self.indicator.bit)
        return tiles & (discard | ~gone)

    def all_in_box(self) -> tuple[Tile, ...]:
        return tiles_of(self.in_box(FACES | JOKER, 0), 0)


def read_bag(tiles: Any) -> Bag:
    hand: Hand = tiles if type(tiles) is _HAND else Hand(tiles)
    return hand._bag


def read(tiles: Any, indicator: Any, rules: Any, fewest: i64, most: i64) -> Reading:
    """Check the arguments that every call of the solver takes."""
    bag = read_bag(tiles)
    shown = read_indicator(indicator)
    if rules is not _STANDARD:
        _checked_rules(rules)
    if bag.twice & shown.bit:
        raise HandError(
            "third_copy", f"2 copies of {shown.tile}, but one of the two is the indicator"
        )
    if not fewest <= bag.size <= most:
        expected = str(most) if fewest == most else f"at most {most}"
        raise HandError("wrong_count", f"expected {expected} tiles, got {bag.size}")
    return Reading(bag, shown, rules)
