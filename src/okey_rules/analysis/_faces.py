"""What both judges ask about faces, as masks: which would help, and how many are unseen."""

from __future__ import annotations

from typing import TYPE_CHECKING, final

from okey_rules.solver._holding import Holding
from okey_rules.solver._kernel import FACES, fold, next_lane, stretch
from okey_rules.solver._packing import MELDS_WITH_A_FACE, Plan, meld_with, points_of
from okey_rules.tiles import Tile
from okey_rules.tiles._bag import WILD, count_bits, tiles_of

if TYPE_CHECKING:
    from mypy_extensions import i64


@final
class Unseen:
    """The tiles that a seat has not seen, as faces. ``size`` is never 0, so that it can divide."""

    def __init__(self, tiles: Holding) -> None:
        self.once = tiles.once
        self.twice = tiles.twice
        self.wilds = tiles.wilds
        self._indicator = tiles.indicator
        self.size: i64 = max(tiles.bag.size, 1)

    def copies(self, faces: i64) -> i64:
        return count_bits(faces & self.once) + count_bits(faces & self.twice)

    def split(self, faces: i64) -> tuple[tuple[Tile, ...], tuple[Tile, ...]]:
        """As printed: the unseen tiles among some faces and the wild, and the other faces."""
        unseen = (faces & self.once) | (WILD if self.wilds and faces else 0)
        gone = self._indicator.trade(faces & FACES & ~self.once)
        return tiles_of(self._indicator.trade(unseen), 0), tiles_of(gone, 0)

    def share(self, faces: i64) -> float:
        """The chance of drawing one of some faces."""
        return float(self.copies(faces)) / float(self.size)

    def points(self, faces: i64) -> float:
        """The number of the drawn tile if it has one of some faces, and else 0, on average."""
        return float(points_of(faces & self.once) + points_of(faces & self.twice)) / float(
            self.size
        )


def ways_to_meld(face: i64, tiles: Unseen, among: i64) -> i64:
    """How many twos of some tiles, with faces ``among`` some, make a meld with a face."""
    ways: i64 = 0
    for index in range(MELDS_WITH_A_FACE):
        others = meld_with(face, index) & ~face
        if count_bits(others) == 2 and not others & ~among:
            first = others & -others
            ways += tiles.copies(first) * tiles.copies(others ^ first)
    return ways


def draws_left(stock: i64, wait: i64, players: i64) -> i64:
    """A seat's own, if nobody takes a discard and ``wait`` draws come before its next."""
    return max(0, (stock - wait + players - 1) // players)


@final
class Loose:
    """The faces and wilds that are in no group. It is edited while it is being worked out."""

    def __init__(self, once: i64, twice: i64, wilds: i64) -> None:
        self.once = once
        self.twice = twice
        self.wilds = wilds

    def remove(self, faces: i64) -> None:
        """Take one copy of each of some faces out."""
        self.once = (self.once & ~faces) | self.twice
        self.twice &= ~faces

    def lay(self, plan: Plan) -> None:
        while plan.rest is not None:
            self.remove(fold(plan.meld) & ~plan.holes)
            self.wilds -= count_bits(plan.holes)
            plan = plan.rest

    def size(self) -> i64:
        return count_bits(self.once) + count_bits(self.twice)

    def points(self) -> i64:
        return points_of(self.once) + points_of(self.twice)


def completing(faces: i64, high: i64) -> i64:
    """The faces that make a meld of three with two of these."""
    row = stretch(faces, high)
    touching = row & (row >> 1)
    places = (touching >> 1) | (touching << 2) | ((row & (row >> 2)) << 1)
    second = next_lane(faces)
    third = next_lane(second)
    in_sets = (second & third) | (next_lane(third) & (second | third))
    return fold(places & stretch(FACES, high)) | in_sets


def near(faces: i64, steps: i64, high: i64) -> i64:
    """The faces that are so many numbers above or below one of these, in its colour."""
    row = stretch(faces, high)
    return fold(((faces << steps) | (row >> steps)) & stretch(FACES, high))


def alike(faces: i64) -> i64:
    """The faces with the number of one of these, in another colour."""
    second = next_lane(faces)
    third = next_lane(second)
    return second | third | next_lane(third)
