"""A hand as it plays under an indicator, and the checks of the solver's arguments."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Final, final

from okey_rules._checks import about
from okey_rules.errors import HandError
from okey_rules.rules import STANDARD, checked_rules
from okey_rules.solver._kernel import FACES, ONES
from okey_rules.tiles import Tile
from okey_rules.tiles._bag import JOKER, JOKER_PLACE, Bag, Indicator, read_indicator, tiles_of
from okey_rules.tiles._hand import BAG_SLOT, Hand, read_in_full
from okey_rules.tiles._scan import scan

if TYPE_CHECKING:
    from mypy_extensions import i64

_STANDARD: Final = STANDARD
_HAND: Final = Hand


def faces_and_wilds(once: i64, twice: i64, indicator: Indicator) -> tuple[i64, i64, i64]:
    once, twice = indicator.trade(once), indicator.trade(twice)
    return once & FACES, twice & FACES, (once >> JOKER_PLACE) + (twice >> JOKER_PLACE)


def high_mask(high_one: bool) -> i64:
    """The 1s that may also follow a 13: all of them, or none."""
    return ONES if high_one else 0


@final
class Holding:
    """The faces of a hand and its number of wilds. ``high`` is from `high_mask`."""

    def __init__(self, bag: Bag, indicator: Indicator, high_one: bool) -> None:
        once, twice, wilds = faces_and_wilds(bag.once, bag.twice, indicator)
        self.bag = bag
        self.indicator = indicator
        self.once = once
        self.twice = twice
        self.wilds = wilds
        self.high = high_mask(high_one)

    def with_bag(self, bag: Bag) -> Holding:
        return Holding(bag, self.indicator, self.high != 0)

    def in_box(self, tiles: i64, discard: i64) -> i64:
        """Those of ``tiles`` with a copy outside the hand, once ``discard`` has left it."""
        gone = self.bag.twice | (self.bag.once & self.indicator.bit)
        return tiles & (discard | ~gone)

    def all_in_box(self) -> tuple[Tile, ...]:
        return tiles_of(self.in_box(FACES | JOKER, 0), 0)


def read_bag(tiles: object, indicator: Indicator, twin: bool = False) -> Bag:
    """With ``twin``, text may say that the indicator's twin stands for another tile."""
    if type(tiles) is _HAND:
        bag: Bag = getattr(tiles, BAG_SLOT)
        return bag
    return scan(tiles) or read_in_full(tiles, indicator.wild, indicator.tile if twin else None)


def has_high_one(rules: Any) -> bool:
    return rules is _STANDARD or checked_rules(rules).high_one


def read(tiles: object, indicator: object, rules: object, fewest: i64, most: i64) -> Holding:
    """Check the arguments that every call of the solver takes."""
    shown = read_indicator(indicator)
    bag, high_one = read_bag(tiles, shown), has_high_one(rules)
    check_tiles(bag, shown, fewest, most)
    return Holding(bag, shown, high_one)


def check_tiles(bag: Bag, indicator: Indicator, fewest: i64, most: i64) -> None:
    if bag.twice & indicator.bit:
        message = f"2 copies of {indicator.tile}, but one of the two is the indicator"
        raise about(HandError("third_copy", message), tile=indicator.tile)
    if not fewest <= bag.size <= most:
        raise wrong_count(bag.size, fewest, most)


def wrong_count(count: int, fewest: int, most: int) -> HandError:
    detail, expected = None, str(most)
    if fewest + 1 == most:
        detail, expected = "or_one_fewer", f"{fewest} or {most}"
    elif fewest < most:
        detail, expected = "up_to", f"{fewest} to {most}" if fewest else f"at most {most}"
    error = HandError("wrong_count", f"expected {expected} tiles, got {count}")
    return about(error, worth=count, needed=most, detail=detail)
