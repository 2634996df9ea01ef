"""Deal the tiles that a chosen position or a view leaves open."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from okey_rules.game._chance import Dice
from okey_rules.game._wall import BOX
from okey_rules.tiles import Tile


class Place(NamedTuple):
    """A hand or a pile: the tiles known to be there, and how many it should have."""

    tiles: list[Tile]
    size: int

    def room(self) -> int:
        return max(0, self.size - len(self.tiles))


def fill(
    hands: list[Place],
    piles: list[Place],
    stock: Sequence[Tile],
    indicator: Tile,
    shown_by: int | None,
    seed: str,
) -> list[Tile]:
    """Put unused tiles at random under those that each place has, and return the rest."""
    used = Counter([indicator, *stock, *(tile for place in hands + piles for tile in place.tiles)])
    unused = list((Counter(BOX) - used).elements())
    dice = Dice(seed, "fill", 1)
    dice.shuffle(unused)
    if shown_by is not None and indicator in unused:
        # A shown twin is not in the stock. It stays with its seat, in the hand or in the pile,
        # and if there is no room there, it has been passed on to the right.
        seats = list(zip(hands, piles, strict=True))
        for places in seats[shown_by:] + seats[:shown_by]:
            if gaps := [place for place in places for _ in range(place.room())]:
                gaps[dice.below(len(gaps))].tiles.insert(0, indicator)
                unused.remove(indicator)
                break
    for place in hands + piles:
        room = place.room()
        place.tiles[:0] = unused[:room]
        del unused[:room]
    return unused
