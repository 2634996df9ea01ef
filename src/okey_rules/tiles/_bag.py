"""A multiset of tiles in two 64-bit masks: what a `Hand` holds and the solver reads.

Each colour has a lane of 16 bits, with its 1 in the lowest. The false joker is bit 62.

    bit   63      48 47      32 31      16 15       0
          .J. 13..1  ... 13..1  ... 13..1  ... 13..1
            black      blue       yellow     red

Nothing here or in the solver overflows 63 bits, so ``i64``, which wraps only when compiled,
gives the same answers either way.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Final, TypeVar, final

from okey_rules._support._sizes import TOP_NUMBER
from okey_rules.tiles import Tile, read_tile, wild_for

if TYPE_CHECKING:
    from mypy_extensions import i64


_T = TypeVar("_T")

LANE: Final = 16
JOKER_PLACE: Final = 62
JOKER: Final[i64] = 1 << JOKER_PLACE

_JOKER_ID: Final = 4 * TOP_NUMBER
_TILES: Final = tuple(Tile)
_IDS: Final = {tile: tile.id for tile in Tile}
_PLACE_OF_ID: Final = bytes(
    [id // TOP_NUMBER * LANE + id % TOP_NUMBER for id in range(_JOKER_ID)] + [JOKER_PLACE]
)

# The first 66 powers of two leave different remainders by 67, which makes a table index of a bit.
_MODULUS: Final = 67
_BY_REMAINDER: Final = {2**place % _MODULUS: id for id, place in enumerate(_PLACE_OF_ID)}
_ID_OF_BIT: Final = bytes([_BY_REMAINDER.get(index, 0) for index in range(_MODULUS)])

NO_TILE: Final = 64
_ASCII: Final = 128
_FIRST_IDS: Final = {tile[0]: tile.id for tile in Tile if tile.number == 1}
_FIRST_ID: Final = bytes([_FIRST_IDS.get(chr(code).upper(), NO_TILE) for code in range(_ASCII)])
_ZERO: Final = 48


def id_in(text: str, at: i64, end: i64) -> i64:
    """The id of the tile that is spelled there, in either letter case; or else `NO_TILE` or more.

    Compiled, this is faster than a look-up, and needs no new string.
    """
    size = end - at
    if not 2 <= size <= 3:
        return _JOKER_ID if size == 1 and ord(text[at]) in (ord("J"), ord("j")) else NO_TILE
    letter: i64 = ord(text[at])
    first: i64 = ord(text[at + 1])
    last: i64 = ord(text[end - 1])
    first, last = first - _ZERO, last - _ZERO
    # Arithmetic, not a choice: the processor cannot guess how many digits there are.
    number = last + 10 * (size - 2)
    if (letter >= _ASCII) | (last < 0) | (last > 9) | (number < 1) | (number > TOP_NUMBER):
        return NO_TILE
    if (size - 2) * (first - 1):
        return NO_TILE
    color: i64 = _FIRST_ID[letter]
    return color + number - 1


def id_of(name: str) -> i64:
    return id_in(name, 0, len(name))


def number_of(face: Tile) -> int:
    return id_of(face) % TOP_NUMBER + 1


def tile_with(id: i64) -> Tile:
    return _TILES[id]


def places_of(ids: bytes) -> bytes:
    return ids.translate(_PLACE_OF_ID.ljust(256))


def place_of(id: i64) -> i64:
    return _PLACE_OF_ID[id]


def bit_of_id(id: i64) -> i64:
    return 1 << place_of(id)


def bit_of(tile: Tile) -> i64:
    return bit_of_id(_IDS[tile])


def id_of_bit(bit: i64) -> i64:
    return _ID_OF_BIT[bit % _MODULUS]


def tile_of(bit: i64) -> Tile:
    return _TILES[id_of_bit(bit)]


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

    def holds(self, other: Bag) -> bool:
        return not (other.once & ~self.once) | (other.twice & ~self.twice)

    def without(self, other: Bag) -> Bag:
        """Less the tiles of a bag that it `holds`."""
        once = ((self.once & ~other.once) | self.twice) & ~other.twice
        return Bag(once, self.twice & ~other.once, self.size - other.size)

    def pick(self, by_id: tuple[_T, ...]) -> list[_T]:
        """The entry of each distinct tile, in tile order."""
        picked: list[_T] = []
        once = self.once
        while once:
            picked.append(by_id[id_of_bit(once & -once)])
            once &= once - 1
        return picked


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


WILD: Final[i64] = JOKER
"""Among faces, the bit of the wilds."""


@final
class Indicator:
    """An indicator and its wild."""

    def __init__(self, tile: Tile) -> None:
        self.tile = tile
        self.wild = wild_for(tile)
        self.bit = bit_of(tile)
        self._wild_place = place_of(self.wild.id)

    def trade(self, mask: i64) -> i64:
        """Turn tiles as printed into faces, or back.

        The false jokers play as the face that the wilds gave up, so the two trade bits.
        """
        both = (1 << self._wild_place) | JOKER
        differ = ((mask >> self._wild_place) ^ (mask >> JOKER_PLACE)) & 1
        return mask ^ (both * differ)

    def printed(self, face: i64) -> Tile:
        return tile_of(self.trade(face))

    def face_of(self, tile: Tile) -> Tile | None:
        """What a tile plays as; ``None`` for a wild, which plays as any."""
        face = self.trade(bit_of(tile))
        return None if face == WILD else tile_of(face)

    def tile_for(self, face: Tile) -> Tile:
        """The tile that plays as a face without being wild."""
        return self.printed(bit_of(face))


INDICATORS: Final = [Indicator(tile) for tile in Tile if tile is not Tile.J]
"""By id."""


def read_indicator(indicator: object) -> Indicator:
    if isinstance(indicator, str):
        id = id_of(indicator)
        if id < len(INDICATORS):
            return INDICATORS[id]
    tile = read_tile(indicator)
    wild_for(str(indicator))  # It refuses a false joker, and a tile that is marked as wild.
    return INDICATORS[tile.id]
