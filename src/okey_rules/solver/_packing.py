"""The best choice of whole melds from some tiles and wilds."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final, final

from okey_rules._support._sizes import SMALLEST_MELD, TOP_NUMBER
from okey_rules.solver._kernel import HIGH, LONGEST_RUN, ONES, RED, column, fold, meldable
from okey_rules.tiles._bag import LANE, count_bits

if TYPE_CHECKING:
    from mypy_extensions import i64


def points_of(faces: i64) -> i64:
    """The sum of the numbers of some faces: the masks pick those with each binary digit set."""
    return (
        count_bits(faces & 0x1555155515551555)
        + 2 * count_bits(faces & 0x0666066606660666)
        + 4 * count_bits(faces & 0x1878187818781878)
        + 8 * count_bits(faces & 0x1F801F801F801F80)
    )


@final
class Plan:
    """A link in a list of melds, with the worth of this one and all after it.

    ``meld`` has the meld's places, a high 1 above its 13. ``holes`` has the faces that wilds fill.
    """

    def __init__(self, meld: i64, holes: i64, worth: i64, rest: Plan | None) -> None:
        self.meld = meld
        self.holes = holes
        self.worth = worth
        self.rest = rest


_NOTHING: Final = Plan(0, 0, 0, None)


MOST_TILES: Final = -1
MOST_POINTS: Final = 0
"""A goal is one of these two, or for the least left over, the number that a wild counts."""


def best_plan(once: i64, twice: i64, wilds: i64, high: i64, goal: i64) -> Plan:
    """The best melds for a goal. The list ends in a link with no meld."""
    return Packer(high, goal).pack(once, twice, wilds)


MELDS_WITH_A_FACE: Final = 17


def meld_with(face: i64, index: i64) -> i64:
    """The melds of three to five that have a face and no high 1, by number; 0 for none."""
    if index < 12:
        length: i64 = 5 if index < 5 else 4 if index < 9 else 3
        below = index - (5 - length) * (6 + length) // 2
        place = count_bits(face - 1) % LANE
        if below > place or place - below + length > TOP_NUMBER:
            return 0
        return (face >> below) * ((1 << length) - 1)
    whole = column(face)
    if index == 12:
        return whole
    left_out = whole & (RED << LANE * (index - 13))
    return 0 if left_out == face else whole ^ left_out


def top_face(once: i64) -> i64:
    """One of the faces with the highest number."""
    place: i64 = TOP_NUMBER - 1
    while not once & (ONES << place):
        place -= 1
    faces = once & (ONES << place)
    return faces & -faces


def most_points(once: i64, twice: i64, wilds: i64) -> i64:
    """No melds without a high 1 are worth more: the wilds can only climb on from the top tile."""
    if not once:
        return 0
    total, number = points_of(once) + points_of(twice), points_of(top_face(once))
    while wilds:
        number = min(number + 1, TOP_NUMBER)
        total += number
        wilds -= 1
    return total


def best_plan_with(face: i64, once: i64, twice: i64, wilds: i64) -> Plan:
    """As `best_plan` for points with no high 1, but with a face that is held in some meld."""
    packer, best = Packer(0, MOST_POINTS), _NOTHING
    for index in range(MELDS_WITH_A_FACE):
        if meld := meld_with(face, index):
            best = packer.better(best, meld, once, twice, wilds)
    return best


@final
class Packer:
    """Decides one tile at a time, from the highest number down: it is in some meld, or in none.

    Melds reach at most four numbers down, so few different remainders arise, and each is solved
    once. The remainders are forgotten with the packer.
    """

    def __init__(self, high: i64, goal: i64) -> None:
        self._high = high
        self._goal = goal
        self._wild_worth = goal if goal > 0 else self._worth(1 << (HIGH - 1))
        self._solved: dict[tuple[i64, i64], Plan] = {}

    def pack(self, once: i64, twice: i64, wilds: i64) -> Plan:
        once = meldable(once, self._high, wilds)
        if not once:
            return _NOTHING
        twice &= once
        key = (once, twice | wilds << TOP_NUMBER)  # No face uses those bits.
        plan = self._solved.get(key)
        if plan is None:
            plan = self._decide_top_tile(once, twice, wilds)
            self._solved[key] = plan
        return plan

    def _worth(self, faces: i64) -> i64:
        return count_bits(faces) if self._goal == MOST_TILES else points_of(faces)

    def _decide_top_tile(self, once: i64, twice: i64, wilds: i64) -> Plan:
        tile = top_face(once)
        place = count_bits(tile - 1) % LANE
        # Nothing beats using every tile, with each wild worth the most that it can be.
        perfect = self._worth(once) + self._worth(twice) + wilds * self._wild_worth
        best = _NOTHING

        last: i64 = HIGH if self._high else HIGH - 1
        length: i64 = LONGEST_RUN
        while length >= SMALLEST_MELD:
            start = min(place, last + 1 - length)
            while start >= 0 and start + length > place:
                run = (tile >> (place - start)) * ((1 << length) - 1)
                best = self.better(best, run, once, twice, wilds)
                if best.worth == perfect:
                    return best
                start -= 1
            length -= 1
        if tile & self._high:
            # The tile is a 1 and all higher tiles are decided: only wilds can be its 12 and 13.
            best = self.better(best, (tile << (HIGH - 2)) * 0b111, once, twice, wilds)

        whole = column(tile)
        best = self.better(best, whole, once, twice, wilds)
        others = whole ^ tile
        while others and best.worth < perfect:
            left_out = others & -others
            others ^= left_out
            best = self.better(best, whole ^ left_out, once, twice, wilds)

        if best.worth >= perfect - self._worth(tile):
            return best
        # If a copy of the tile is in a meld, that meld was tried above; so both copies may go.
        without = self.pack(once ^ tile, twice, wilds)
        return without if without.worth > best.worth else best

    def better(self, best: Plan, meld: i64, once: i64, twice: i64, wilds: i64) -> Plan:
        """The better of ``best`` and the best plan that starts with ``meld``.

        The meld takes a held tile rather than a wild. That is safe: if another meld needed the
        tile, it takes the wild for the same face. To leave the least over, a wild may be better
        in a set of four than a held tile. That layout is found once the tile has been left out.
        """
        faces = fold(meld)
        holes = faces & ~once
        wilds -= count_bits(holes)
        if wilds < 0:
            return best
        rest = self.pack((once & ~faces) | twice, twice & ~faces, wilds)
        if self._goal > 0:  # What is not left over counts as it is printed, not as its face.
            worth = points_of(faces ^ holes) + count_bits(holes) * self._goal + rest.worth
        else:
            worth = self._worth(faces) + rest.worth
        return Plan(meld, holes, worth, rest) if worth > best.worth else best
