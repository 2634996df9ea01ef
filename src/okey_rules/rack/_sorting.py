"""The sort button: which tiles belong together, and where they go."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import combinations
from typing import Literal

from okey_rules._support._sizes import (
    FULL_HAND_SIZE,
    HAND_SIZE,
    LARGEST_HAND,
    PAIR_SIZE,
    SMALLEST_MELD,
    TOP_NUMBER,
)
from okey_rules.rules import Pattern, Rules
from okey_rules.solver._api import arrange, distance, rank_discards
from okey_rules.solver._holding import read
from okey_rules.solver._layouts import worth_of
from okey_rules.solver._results import Group, GroupKind
from okey_rules.solver.laying._openings import best_layout, tiles_to_go_out
from okey_rules.tiles import Tile
from okey_rules.tiles._hand import Hand
from okey_rules.tiles._indicator import Indicator, read_indicator

Goal = Literal["tiles", "points"]
Stretch = tuple[Tile, ...]


def finished_groups(
    hand: Hand, indicator: Tile, pattern: Pattern, rules: Rules, goal: Goal, twin: bool
) -> tuple[Group, ...]:
    """The groups that win or open if any do, and otherwise the best of ``pattern``."""

    def best(tiles: Hand, pattern: Pattern = pattern, goal: Goal = goal) -> tuple[Group, ...]:
        return arrange(tiles, indicator, rules=rules, goal=goal, pattern=pattern).groups

    groups = best(hand)
    if twin and pattern is Pattern.PAIRS and indicator in hand:
        tiles = read(hand, indicator, rules, 0, LARGEST_HAND)
        found = best_layout(tiles, tiles.bag, True, None, True)
        assert found is not None
        return found.groups[: (LARGEST_HAND - 1) // PAIR_SIZE]
    if len(hand) == HAND_SIZE or (len(hand) == FULL_HAND_SIZE and goal == "tiles"):
        for each in (pattern, *(Pattern if goal == "tiles" else ())):
            if not distance(hand, indicator, rules=rules, pattern=each):
                if len(hand) == FULL_HAND_SIZE:
                    hand -= rank_discards(hand, indicator, rules=rules, pattern=each)[0].tile
                return best(hand, each, "tiles")
    if len(hand) < LARGEST_HAND:
        return groups
    # A full hand of Okey 101 must keep a tile to discard. Melds that leave only that one open
    # whatever they are worth, so they are preferred.
    if pattern is Pattern.PAIRS:
        return best(hand, goal="tiles")[: (len(hand) - 1) // PAIR_SIZE]
    if _size(best(hand, goal="tiles")) < tiles_to_go_out(len(hand)):
        return groups
    choices = [best(hand - tile, goal=each) for tile in hand for each in (goal, "tiles")]
    return max(choices, key=lambda it: (_size(it), sum(map(worth_of, it))))


def _size(groups: tuple[Group, ...]) -> int:
    return sum(len(group.tiles) for group in groups)


def _stretches(group: Group, wild: Tile, width: int) -> Iterator[Stretch]:
    """A group in an order that reads back as the same. A run longer than a row is cut in two."""
    tiles = group.tiles
    if group.kind is GroupKind.SET and len(tiles) - tiles.count(wild) == 1:
        # This order may be read as a run, but one that is worth the same.
        tiles = (wild, next(tile for tile in tiles if tile is not wild), wild)
    while len(tiles) > width >= SMALLEST_MELD and len(tiles) >= 2 * SMALLEST_MELD:
        cut = min(width, len(tiles) - SMALLEST_MELD)
        yield tiles[:cut]
        tiles = tiles[cut:]
    yield tiles


def _nearness(one: Tile, other: Tile, high_one: bool) -> int:
    """How readily a third tile makes a meld of two faces in this order; 0 if none does."""
    first, second = one.number or 0, other.number or 0
    if one.color is not other.color:
        return 2 if first == second and one < other else 0
    if high_one and second == 1:
        second += TOP_NUMBER
    return {1: 3, 2: 1}.get(second - first, 0)


def go_together(one: Tile, other: Tile, apart: int) -> bool:
    """Whether two tiles could lie so many slots apart in a group, with neither being wild."""
    if one.color is not other.color:
        return one.number == other.number
    steps = abs((one.number or 0) - (other.number or 0))
    return apart in (steps, TOP_NUMBER - steps) or (one is other and apart == 1)


def pieces_of(tiles: list[Tile], indicator: Indicator, high_one: bool) -> list[Stretch]:
    """Take out of ``tiles`` each two that a third would make a meld, the most promising first."""
    faces = {tile: face for tile in tiles if (face := indicator.face_of(tile))}
    twos = [two for one, other in combinations(faces, 2) for two in ((one, other), (other, one))]
    nearness = {two: _nearness(faces[two[0]], faces[two[1]], high_one) for two in twos}
    pieces: list[Stretch] = []
    for two in sorted(filter(nearness.get, twos), key=nearness.__getitem__, reverse=True):
        while two[0] in tiles and two[1] in tiles:
            pieces.append(two)
            tiles.remove(two[0])
            tiles.remove(two[1])
    return pieces


def _places_for(sizes: list[int], rows: int, width: int, loose: int) -> list[tuple[int, int]]:
    """For each group, its row and the gap after it; or nothing, if they cannot all lie whole.

    The last groups give up their gaps, one by one, until the loose tiles fit too.
    """
    for gapless in range(len(sizes) + 1):
        gaps = [1] * (len(sizes) - gapless) + [0] * gapless
        if row_of := _rows_for(sizes, gaps, rows, width, loose):
            return list(zip(row_of, gaps, strict=True))
    return []


def _rows_for(
    sizes: list[int], gaps: list[int], rows: int, width: int, loose: int
) -> list[int] | None:
    tried: set[tuple[int, ...]] = set()

    def place(done: int, used: list[int]) -> list[int] | None:
        if done == len(sizes):
            return [] if sum(max(0, width - it) for it in used) >= loose else None
        if (key := (done, *sorted(used))) in tried:
            return None
        tried.add(key)
        for row in range(min(rows, done + 1)):
            if used[row] + sizes[done] <= width:
                more = [*used[:row], used[row] + sizes[done] + gaps[done], *used[row + 1 :]]
                if (rest := place(done + 1, more)) is not None:
                    return [row, *rest]
        return None

    return place(0, [0] * rows)


def _spread(
    slots: list[Tile | None], free: list[int], stretches: list[Stretch], width: int
) -> None:
    """Put stretches in the free slots, with a gap between them while there are slots to spare."""
    spare = len(free) - sum(map(len, stretches))
    for stretch in filter(None, stretches):
        in_row = sum(slot // width == free[0] // width for slot in free)
        if in_row < len(stretch) <= width and in_row <= spare:
            free, spare = free[in_row:], spare - in_row
        for slot, tile in zip(free, stretch, strict=False):
            slots[slot] = tile
        free = free[len(stretch) :]
        if spare and free[0] % width and slots[free[0] - 1]:
            free, spare = free[1:], spare - 1


def sorted_slots(
    hand: Hand,
    groups: tuple[Group, ...],
    shown: Tile,
    pattern: Pattern,
    rules: Rules,
    rows: int,
    width: int,
) -> list[Tile | None]:
    indicator = read_indicator(shown)
    finished = [it for group in groups for it in _stretches(group, indicator.wild, width)]
    rest = list(hand)
    for tile in (tile for stretch in finished for tile in stretch):
        rest.remove(tile)
    rest.sort(key=lambda tile: indicator.face_of(tile) or Tile.J)
    pieces = pieces_of(rest, indicator, rules.high_one) if pattern is Pattern.MELDS else []
    loose = [*pieces, tuple(rest)]
    while (
        not (places := _places_for(list(map(len, finished)), rows, width, sum(map(len, loose))))
        and finished
    ):
        # The groups cannot all lie whole, so one of them joins the loose tiles.
        longest = max(finished, key=len)
        loose.insert(0, longest if len(longest) > width else finished[-1])
        finished.remove(loose[0])

    slots: list[Tile | None] = [None] * (rows * width)
    used = [0] * rows
    for stretch, (row, gap) in zip(finished, places, strict=True):
        start = row * width + used[row]
        slots[start : start + len(stretch)] = stretch
        used[row] += len(stretch) + gap
    free = [row * width + at for row in range(rows) for at in range(used[row], width)]
    later = [slot for slot in free if slot // width >= max(places, default=(0, 0))[0]]
    _spread(slots, later if len(later) >= sum(map(len, loose)) else free, loose, width)
    return slots
