"""`Hand`, and the ways between it and the bag that it wraps."""

from collections.abc import Callable, Iterable, Iterator
from operator import attrgetter

import attrs

from okey_rules._bag import Bag, bag_of
from okey_rules._checks import first_items
from okey_rules._sizes import BOX_SIZE, COPIES
from okey_rules._spelling import read_names
from okey_rules._values import Drawable
from okey_rules.errors import HandError
from okey_rules.tiles import Tile


@attrs.frozen(init=False, repr=False, eq=False, getstate_setstate=False)
class Hand(Drawable):
    """An immutable multiset of tiles as printed, with at most two copies of each.

    It is made from text or from an iterable of tiles or their texts, and iterates in tile order.

    >>> hand = Hand("J R3 R1 R1")
    >>> len(hand), hand.count("R1"), "J" in hand
    (4, 2, True)
    >>> hand + "R2" - "J"
    Hand('R1 R1 R2 R3')
    """

    _bag: Bag

    def __init__(self, tiles: Iterable[Tile | str] = ()) -> None:
        listed = read_tiles(tiles)
        bag = bag_of(listed)
        if bag.size < len(listed):
            tile = max(listed, key=listed.count)
            raise _third_copy(tile, listed.count(tile))
        _set_bag(self, bag)

    def count(self, tile: Tile | str) -> int:
        """How many copies of a tile the hand holds."""
        return self._bag.count(Tile.parse(tile))

    def __len__(self) -> int:
        return self._bag.size

    def __iter__(self) -> Iterator[Tile]:
        return iter(self._bag.tiles())

    def __contains__(self, tile: Tile | str) -> bool:
        return self.count(tile) > 0

    def __add__(self, tile: Tile | str) -> "Hand":
        tile = Tile.parse(tile)
        if self._bag.count(tile) == COPIES:
            raise _third_copy(tile, COPIES + 1)
        return hand_of(self._bag.plus(tile))

    def __sub__(self, tile: Tile | str) -> "Hand":
        tile = Tile.parse(tile)
        if not self._bag.count(tile):
            raise HandError("tile_not_held", f"the hand holds no {tile}")
        return hand_of(self._bag.minus(tile))

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Hand):
            return NotImplemented
        return self._bag.once == other._bag.once and self._bag.twice == other._bag.twice

    def __hash__(self) -> int:
        return hash((self._bag.once, self._bag.twice))

    def __str__(self) -> str:
        return " ".join(self._bag.tiles())

    def __repr__(self) -> str:
        return f"Hand({str(self)!r})"

    def __reduce__(self) -> tuple[object, ...]:
        return Hand, (str(self),)


_set_bag = vars(Hand)["_bag"].__set__
bag_in: Callable[[Hand], Bag] = attrgetter("_bag")


def hand_of(bag: Bag) -> Hand:
    """Wrap a bag that needs no checking."""
    hand = object.__new__(Hand)
    _set_bag(hand, bag)
    return hand


def read_tiles(tiles: object) -> list[Tile]:
    """Read text or an iterable as tiles in the order given, or a set in tile order."""
    if isinstance(tiles, str):
        items = read_names(tiles)
    elif isinstance(tiles, set | frozenset):
        return sorted(read_tiles(iter(tiles)))
    else:
        items = first_items(tiles, BOX_SIZE, "tiles: a Hand, text, or an iterable of tiles")
    if len(items) > BOX_SIZE:
        raise HandError("too_many_tiles", f"more tiles than the {BOX_SIZE} in the box")
    return [Tile.parse(item) for item in items]


def _third_copy(tile: Tile, count: int) -> HandError:
    return HandError("third_copy", f"{count} copies of {tile}, but the box has only {COPIES}")
