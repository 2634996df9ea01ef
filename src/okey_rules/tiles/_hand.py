"""`Hand`, and the ways between it and the bag that it wraps."""

from collections.abc import Callable, Iterable, Iterator
from operator import attrgetter
from typing import Any, Final, NoReturn

import attrs

from okey_rules._checks import WrongTypeError, about, first_items, integer, quote
from okey_rules._support._sizes import BOX_SIZE, COPIES, LONGEST_TEXT
from okey_rules._support._values import Drawable
from okey_rules.errors import HandError
from okey_rules.tiles import Tile, read_tile
from okey_rules.tiles._bag import Bag, bag_of
from okey_rules.tiles._scan import scan
from okey_rules.tiles._spelling import read_names, refuse_k_among


@attrs.frozen(init=False, repr=False, eq=False, getstate_setstate=False)
class Hand(Drawable):
    """An immutable multiset of tiles as printed, with at most two copies of each.

    It is made from text or from an iterable of tiles or their texts, and iterates in tile order.

    >>> hand = Hand("J R3 R1 R1")
    >>> len(hand), hand.count("R1"), "J" in hand
    (4, 2, True)
    >>> hand + "R2" - "J R1"
    Hand('R1 R2 R3')
    """

    _bag: Bag

    def __init__(self, tiles: Iterable[Tile | str] = ()) -> None:
        _set_bag(self, scan(tiles) or read_in_full(tiles))

    @classmethod
    def from_ids(cls, ids: Iterable[int]) -> "Hand":
        """The tiles with these `Tile.id`. Other programs number tiles in other ways.

        >>> Hand.from_ids([4, 5, 52])
        Hand('R5 R6 J')
        """
        listed = list_tiles(iter(ids) if isinstance(ids, bytes | bytearray) else ids, "tile ids")
        return cls([Tile.from_id(id) for id in listed])

    @classmethod
    def from_counts(cls, counts: Iterable[int]) -> "Hand":
        """The hand whose `counts` these are."""
        items = iter(counts) if isinstance(counts, bytes | bytearray) else counts
        listed = first_items(items, len(Tile), "an iterable of counts")
        if len(listed) != len(Tile):
            found = "more" if len(listed) > len(Tile) else len(listed)
            raise HandError("wrong_count", f"expected {len(Tile)} counts, got {found}")
        tiles: list[Tile] = []
        for tile, item in zip(Tile, listed, strict=True):
            count = integer(item, "a count")
            if count < 0:
                raise HandError("wrong_count", f"the count of {tile} cannot be {quote(count)}")
            if count > COPIES:
                raise _third_copy(tile, count)
            tiles += [tile] * count
        return cls(tiles)

    def counts(self) -> tuple[int, ...]:
        """How many copies it holds of each of the 53 tiles, by id."""
        return tuple(map(self._bag.count, _TILES))

    def count(self, tile: Tile | str) -> int:
        """How many copies of a tile the hand holds."""
        return self._bag.count(Tile.parse(tile))

    def keys(self) -> NoReturn:
        """Refuses ``dict(hand)``, which FastAPI tries: it would split each tile into two letters.

        :meta private:
        """
        raise WrongTypeError("a mapping (in FastAPI, give the route a return type)", self)

    def __len__(self) -> int:
        return self._bag.size

    def __iter__(self) -> Iterator[Tile]:
        return iter(self._bag.tiles())

    def __contains__(self, tile: Tile | str) -> bool:
        return self.count(tile) > 0

    def __add__(self, tiles: Iterable[Tile | str]) -> "Hand":
        bag = self._bag
        for tile in _one_or_more(tiles):
            if bag.count(tile) == COPIES:
                raise _third_copy(tile, COPIES + 1)
            bag = bag.plus(tile)
        return hand_of(bag)

    def __sub__(self, tiles: Iterable[Tile | str]) -> "Hand":
        bag = self._bag
        for tile in _one_or_more(tiles):
            if not bag.count(tile):
                held = "too few" if tile in self else "no"
                raise about(HandError("tile_not_held", f"the hand holds {held} {tile}"), tile=tile)
            bag = bag.minus(tile)
        return hand_of(bag)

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


_TILES = tuple(Tile)
_BY_NAME: dict[str, Tile] = {tile: tile for tile in Tile}
BAG_SLOT: Final = "_bag"
"""Compiled code gets this attribute itself, which is faster than a call of `bag_in`."""
_set_bag = vars(Hand)[BAG_SLOT].__set__
bag_in: Callable[[Hand], Bag] = attrgetter(BAG_SLOT)


def hand_of(bag: Bag) -> Hand:
    """Wrap a bag that needs no checking."""
    hand = object.__new__(Hand)
    _set_bag(hand, bag)
    return hand


def list_tiles(items: object, expected: str = "an iterable of tiles") -> list[Any]:
    """The items of an iterable, or of a set, unread."""
    listed = first_items(
        iter(items) if isinstance(items, set | frozenset) else items, BOX_SIZE, expected
    )
    if len(listed) > BOX_SIZE:
        raise HandError("too_many_tiles", f"more tiles than the {BOX_SIZE} in the box")
    return listed


def read_tiles(tiles: object, wild: Tile | None = None, twin: Tile | None = None) -> list[Tile]:
    """Read text or an iterable as tiles in the order given, or a set in tile order.

    A call that knows the round's ``wild`` passes it, and any ``twin``, as for `read_names`.
    """
    if isinstance(tiles, str):
        return [_BY_NAME[name] for name in list_tiles(read_names(tiles, wild, twin))]
    items = list_tiles(tiles, "tiles: a Hand, text, or an iterable of tiles")
    listed = [read_tile(item, wild, twin) for item in items]
    refuse_k_across(items)
    return sorted(listed) if isinstance(tiles, set | frozenset) else listed


def _one_or_more(tiles: object) -> list[Tile]:
    tile = _BY_NAME.get(tiles) if isinstance(tiles, str) else None
    return [tile] if tile else read_tiles(tiles)


def refuse_k_across(parts: Iterable[object]) -> None:
    """Tiles, groups or hands that one person typed are as one text, where a K may mean red."""
    nested = (part if isinstance(part, list | tuple) else [part] for part in parts)
    typed = [it for part in nested for it in part if isinstance(it, str) and type(it) is not Tile]
    if not _BY_NAME.keys() >= set(typed):
        refuse_k_among(",".join(typed)[:LONGEST_TEXT])


def read_hand(tiles: object, wild: Tile | None, twin: Tile | None = None) -> Hand:
    return hand_of(scan(tiles) or read_in_full(tiles, wild, twin))


def read_in_full(tiles: object, wild: Tile | None = None, twin: Tile | None = None) -> Bag:
    """Takes any spelling, and says what is wrong."""
    listed = read_tiles(tiles, wild, twin)
    bag = bag_of(listed)
    if bag.size < len(listed):
        tile = max(listed, key=listed.count)
        raise _third_copy(tile, listed.count(tile))
    return bag


def _third_copy(tile: Tile, count: int) -> HandError:
    message = f"{quote(count)} copies of {tile}, but the box has only {COPIES}"
    return about(HandError("third_copy", message), tile=tile)
