"""A multiset of tiles in two 64-bit masks: what a `Hand` holds and the solver reads.

Each colour has a lane of 16 bits, with its 1 in the lowest. The false joker is bit 62.

    bit   63      48 47      32 31      16 15       0
          .J. 13..1  ... 13..1  ... 13..1  ... 13..1
            black      blue       yellow     red

Nothing here or in the solver overflows 63 bits, so ``i64``, which wraps only when compiled,
gives the same answers either way.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Final, final

from okey_rules._sizes import TOP_NUMBER
from okey_rules.tiles import Tile

if TYPE_CHECKING:
    from mypy_extensions import i64

LANE: Final = 16
JOKER_PLACE: Final = 62
JOKER: Final[i64] = 1 << JOKER_PLACE

PLACES: Final[dict[Tile, int]] = {
    tile: JOKER_PLACE if tile is Tile.J else tile.id // TOP_NUMBER * LANE + tile.id % TOP_NUMBER
    for tile in Tile
}

# The first 66 powers of two leave different remainders by 67, which makes a table index of a bit.
_MODULUS: Final = 67
_BY_REMAINDER: Final = {2**place % _MODULUS: tile for tile, place in PLACES.items()}
_TILE_OF_BIT: Final = tuple(_BY_REMAINDER.get(index, Tile.J) for index in range(_MODULUS))


def bit_of(tile: Tile) -> i64:
    place: i64 = PLACES[tile]
    return 1 << place


def tile_of(bit: i64) -> Tile:
    return _TILE_OF_BIT[bit % _MODULUS]


def count_bits(mask: i64) -> i64:
    """Add neighbouring fields of growing width. The usual final multiplication would overflow."""
    mask -= (mask >> 1) & 0x1555555555555555
    mask = (mask & 0x3333333333333333) + ((mask >> 2) & 0x3333333333333333)
    mask = (mask + (mask >> 4)) & 0x0F0F0F0F0F0F0F0F
    mask += mask >> 32
    mask += mask >> 16
    return (mask + (mask >> 8)) & 0xFF


def tiles_of(once: i64, twice: i64) -> tuple[Tile, ...]:
    """The tiles of two masks, in tile order."""
    tiles: list[Tile] = []
    while once:
        bit = once & -once
        once ^= bit
        tile = tile_of(bit)
        tiles.append(tile)
        if twice & bit:
            tiles.append(tile)
    return tuple(tiles)


@final
class Bag:
    """``once`` marks the tiles held once or more, ``twice`` those held twice. Never mutated."""

    __slots__ = ("once", "size", "twice")

    def __init__(self, once: i64, twice: i64, size: i64) -> None:
        self.once = once
        self.twice = twice
        self.size = size

    def count(self, tile: Tile) -> int:
        bit = bit_of(tile)
        return 2 if self.twice & bit else 1 if self.once & bit else 0

    def plus(self, tile: Tile) -> Bag:
        """With one more copy of a tile that is not held twice."""
        bit = bit_of(tile)
        return Bag(self.once | bit, self.twice | (self.once & bit), self.size + 1)

    def minus(self, tile: Tile) -> Bag:
        """With one copy less of a tile that is held."""
        bit = bit_of(tile)
        return Bag((self.once & ~bit) | self.twice, self.twice & ~bit, self.size - 1)

    def tiles(self) -> tuple[Tile, ...]:
        return tiles_of(self.once, self.twice)

    def distinct(self) -> tuple[Tile, ...]:
        return tiles_of(self.once, 0)


EMPTY: Final = Bag(0, 0, 0)


def bag_of(tiles: list[Tile]) -> Bag:
    """The bag of some tiles. It is smaller than the list if that holds a third copy."""
    once: i64 = 0
    twice: i64 = 0
    for tile in tiles:
        bit = bit_of(tile)
        twice |= once & bit
        once |= bit
    return Bag(once, twice, count_bits(once) + count_bits(twice))


_ALL: Final = bag_of(list(Tile)).once


def rest_of_box(tiles: list[Tile]) -> list[Tile]:
    """What the box holds besides these tiles, in tile order."""
    used = bag_of(tiles)
    return list(tiles_of(_ALL & ~used.twice, _ALL & ~used.once))
