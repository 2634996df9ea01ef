"""How many copies of each tile lie in each place of a table, kept up to date as it is played."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final, final

from okey_rules._support._sizes import MOST_PLAYERS
from okey_rules.arrays._compact import TILES, recount
from okey_rules.tiles import Tile
from okey_rules.tiles._bag import EMPTY, Bag, bag_of

if TYPE_CHECKING:
    from mypy_extensions import i64

PLACES: Final = 3 * MOST_PLAYERS
"""Each seat's hand, then each one's pile, then what each is known to hold."""
_TILES: Final[i64] = TILES
_NO_BAGS: Final = [EMPTY] * MOST_PLAYERS
_NO_PILES: Final[list[tuple[Tile, ...]]] = [()] * MOST_PLAYERS


@final
class Tally:
    """One table's part of ``cells``. A moment shares what did not change, so ``is`` finds that."""

    def __init__(self, cells: bytearray, number: i64) -> None:
        self._cells = cells
        self._start = number * PLACES
        self._hands = self._known = _NO_BAGS
        self._piles = _NO_PILES
        self._pile_bags = _NO_BAGS.copy()

    def follow(self, hands: list[Bag], piles: list[tuple[Tile, ...]], known: list[Bag]) -> None:
        if hands is not self._hands:
            self._recount(0, self._hands, hands)
            self._hands = hands
        if piles is not self._piles:
            for seat in range(len(piles)):
                if piles[seat] is not self._piles[seat]:
                    bag, start = bag_of(list(piles[seat])), self._start + MOST_PLAYERS + seat
                    recount(self._cells, start * _TILES, self._pile_bags[seat], bag)
                    self._pile_bags[seat] = bag
            self._piles = piles
        if known is not self._known:
            self._recount(2 * MOST_PLAYERS, self._known, known)
            self._known = known

    def _recount(self, first: i64, old: list[Bag], new: list[Bag]) -> None:
        for seat in range(len(new)):
            if new[seat] is not old[seat]:
                recount(self._cells, (self._start + first + seat) * _TILES, old[seat], new[seat])
