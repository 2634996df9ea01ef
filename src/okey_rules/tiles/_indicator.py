"""What each tile plays as: the one statement of the wilds' and the false jokers' faces."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final, final

from okey_rules.tiles import Tile, read_tile, wild_for
from okey_rules.tiles._bag import JOKER, JOKER_PLACE, bit_of, id_of, place_of, tile_of

if TYPE_CHECKING:
    from mypy_extensions import i64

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
