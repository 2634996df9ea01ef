"""The groups that a hand can lay, and whether it can open and still keep a tile to discard.

In Okey 101 a 1 never follows 13, so nothing here allows it. Wherever ``twin`` is true, the hand
holds the indicator's twin and may pair it with any tile.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Final, final

from okey_rules._support._sizes import LARGEST_SET, PAIR_SIZE, SMALLEST_MELD, TOP_NUMBER
from okey_rules.solver._holding import Holding
from okey_rules.solver._kernel import FACES, ONES, meldable
from okey_rules.solver._layouts import (
    laid_out,
    meld_group,
    melds_with,
    pair_group,
    pair_groups,
    twin_pair,
)
from okey_rules.solver._packing import (
    MELDS_WITH_A_FACE,
    meld_with,
    most_points,
    points_of,
    top_face,
)
from okey_rules.solver._results import Arrangement, Group
from okey_rules.tiles import Tile
from okey_rules.tiles._bag import (
    WILD,
    Bag,
    Indicator,
    bag_of,
    bit_of,
    bit_of_id,
    count_bits,
    id_of,
    tiles_of,
)

if TYPE_CHECKING:
    from mypy_extensions import i64


def face_bit(tile: Tile | None, indicator: Indicator) -> i64:
    """`WILD` for a wild, and 0 for no tile."""
    if tile is None:
        return 0
    return indicator.trade(bit_of(tile))


@final
class Meld:
    """A group as masks, with wilds in ``holes``. Most that are tried never become a `Group`."""

    def __init__(self, faces: i64, holes: i64) -> None:
        self.faces = faces
        self.holes = holes

    def group(self, indicator: Indicator) -> Group:
        return meld_group(self.faces, self.holes, indicator)


NO_MELD: Final = Meld(0, 0)


def meld_of(group: Group, indicator: Indicator) -> Meld:
    meld, tiles = Meld(0, 0), group.tiles
    for at, face in enumerate(group.faces):
        bit = bit_of_id(id_of(face))
        meld.faces |= bit
        meld.holes |= bit if tiles[at] is indicator.wild else 0
    return meld


def every_meld(hand: Holding) -> list[Meld]:
    """Runs, then sets, with the wilds in every place that they can take."""
    melds: list[Meld] = []
    once, wilds = hand.once, hand.wilds
    starts = FACES
    while starts:
        first = last = run = starts & -starts
        starts ^= first
        length: i64 = 1
        while last & FACES and count_bits(run & ~once) <= wilds:
            if length >= SMALLEST_MELD:
                _add_runs(melds, hand, run, run & ~once, run & once)
            last <<= 1
            run |= last
            length += 1
    place: i64 = 0
    while place < TOP_NUMBER:
        held = plain = once & (ONES << place)
        while plain:
            _add_sets(melds, hand, ONES << place, plain)
            plain = (plain - 1) & held  # The next smaller subset.
        place += 1
    return melds


def _add_runs(melds: list[Meld], hand: Holding, run: i64, holes: i64, others: i64) -> None:
    """Add the run with wilds in ``holes``, and again with spare wilds in place of ``others``."""
    melds.append(Meld(run, holes))
    while others and count_bits(holes) < hand.wilds:
        place = others & -others
        others ^= place
        _add_runs(melds, hand, run, holes | place, others)


def _add_sets(melds: list[Meld], hand: Holding, colors: i64, plain: i64) -> None:
    """Wilds take the first missing colours."""
    missing = colors ^ plain
    holes: i64 = 0
    size = count_bits(plain)
    while size <= LARGEST_SET and count_bits(holes) <= hand.wilds:
        if size >= SMALLEST_MELD:
            melds.append(Meld(plain | holes, holes))
        holes |= missing & -missing
        missing &= ~holes
        size += 1


def _partners_of_the_twin(hand: Holding) -> tuple[Tile, ...]:
    return tiles_of(hand.indicator.trade(hand.once & ~hand.indicator.bit), 0)


def every_pair(hand: Holding, twin: bool) -> list[Group]:
    groups: list[Group] = []
    faces = hand.once if hand.wilds else hand.twice
    while faces:
        face = faces & -faces
        faces ^= face
        if face & hand.twice:
            groups.append(pair_group(face, 0, hand.indicator))
        if hand.wilds:
            groups.append(pair_group(face, 1, hand.indicator))
    if hand.wilds == PAIR_SIZE:
        groups.append(pair_group(0, PAIR_SIZE, hand.indicator))
    if twin:
        groups += [twin_pair(tile, hand.indicator) for tile in _partners_of_the_twin(hand)]
    return groups


def is_in_a_meld(hand: Holding, tile: Tile) -> bool:
    """Whether a held tile can be in some meld. A wild can be in any that the hand makes."""
    face = face_bit(tile, hand.indicator)
    return meldable(hand.once, 0, hand.wilds) & (FACES if face == WILD else face) != 0


def is_in_a_pair(hand: Holding, tile: Tile, twin: bool) -> bool:
    has_a_stand_in = twin or hand.wilds > 0
    return hand.bag.count(tile) == PAIR_SIZE or (has_a_stand_in and hand.bag.size >= PAIR_SIZE)


def tiles_to_go_out(size: int) -> int:
    """An opening that lays so many of a hand's tiles is complete even below its threshold."""
    return size - 1


def can_lay_pairs(hand: Holding, need: int, using: Tile | None, twin: bool) -> bool:
    """Whether it can keep a tile and lay ``need`` pairs or all the rest, ``using`` among them."""
    singles, wilds, size = count_bits(hand.once ^ hand.twice), hand.wilds, hand.bag.size
    if twin:  # Among pairs it is as good as a wild.
        singles, wilds = singles - 1, wilds + 1
    helped = min(singles, wilds)
    most: int = min(count_bits(hand.twice) + helped + (wilds - helped) // 2, (size - 1) // 2)
    if using is not None and not (most > 0 and is_in_a_pair(hand, using, twin)):
        return False
    return size > 0 and (most >= need or PAIR_SIZE * most == tiles_to_go_out(size))


@final
class Melder:
    """Says whether hands can lay enough in melds. It keeps its dead ends for the next hand."""

    def __init__(self) -> None:
        self._by_points = _Search(True)
        self._by_tiles = _Search(False)

    def can_lay(self, hand: Holding, need: i64, using: Tile | None, first: Meld) -> bool:
        """Whether it can keep a tile and lay ``need`` points or all the rest, with ``using``.

        ``first`` is a meld of the hand that must be among those laid, or `NO_MELD`.
        """
        used, face = first.faces ^ first.holes, face_bit(using, hand.indicator)
        once, twice = (hand.once & ~used) | hand.twice, hand.twice & ~used
        wilds, size = hand.wilds - count_bits(first.holes), hand.bag.size - count_bits(first.faces)
        if face & used or (face == WILD and first.holes):
            face = 0
        elif face & FACES & ~meldable(once, 0, wilds):
            return False
        return self._by_points.reaches(
            once, twice, wilds, need - points_of(first.faces), face
        ) or self._by_tiles.reaches(once, twice, wilds, tiles_to_go_out(size), face)


@final
class _Search:
    """Decides tiles from the top as the packer does, but stops once a layout is enough."""

    def __init__(self, by_points: bool) -> None:
        self._by_points = by_points
        self._too_much: dict[tuple[i64, i64], int] = {}

    def _worth(self, faces: i64) -> i64:
        return points_of(faces) if self._by_points else count_bits(faces)

    def _most(self, once: i64, twice: i64, wilds: i64) -> i64:
        if self._by_points:
            return most_points(once, twice, wilds)
        return count_bits(once) + count_bits(twice) + wilds

    def reaches(self, once: i64, twice: i64, wilds: i64, need: i64, face: i64) -> bool:
        if face == WILD:  # Any meld will do, since a wild can take the place of any tile.
            need = max(need, 1)
        elif face:
            return self._starts_with(face, once, twice, wilds, need, False)
        return self._reaches(once, twice, wilds, need, False)

    def _reaches(self, once: i64, twice: i64, wilds: i64, need: i64, kept: bool) -> bool:
        """``kept`` says that a tile has been set aside already, to be the discard."""
        if need <= 0:
            return kept or once != 0 or wilds != 0
        usable = meldable(once, 0, wilds)
        kept = kept or usable != once
        twice &= usable
        if not usable or self._most(usable, twice, wilds) < need:
            return False
        is_kept: i64 = kept
        key = (usable, twice | (wilds * 2 + is_kept) << TOP_NUMBER)  # The bits between two lanes.
        too_much = self._too_much.get(key) if self._too_much else None
        if too_much is not None and need >= too_much:
            return False
        face = top_face(usable)
        if self._starts_with(face, usable, twice, wilds, need, kept) or self._reaches(
            usable ^ face, twice & ~face, wilds, need, True
        ):
            return True
        self._too_much[key] = need
        return False

    def _starts_with(
        self, face: i64, once: i64, twice: i64, wilds: i64, need: i64, kept: bool
    ) -> bool:
        index: i64 = 0
        while index < MELDS_WITH_A_FACE:
            meld = meld_with(face, index)
            index += 1
            spare = wilds - count_bits(meld & ~once)
            if (
                meld
                and spare >= 0
                and self._reaches(
                    (once & ~meld) | twice, twice & ~meld, spare, need - self._worth(meld), kept
                )
            ):
                return True
        return False


def opening_of(hand: Holding, in_pairs: bool, using: Tile | None, twin: bool) -> Arrangement | None:
    """The most pairs, or the most points in melds, that leave a tile and hold ``using``."""
    best = best_layout(hand, hand.bag, in_pairs, using, twin)
    if best is None or best.leftover or not best.groups:
        return best
    best = None
    for tile in hand.bag.tiles():  # Every tile was laid, so try each as the one to keep.
        rest = hand.with_bag(hand.bag.minus(tile))
        if using is None or rest.bag.count(using):
            other = best_layout(
                rest, hand.bag, in_pairs, using, twin and tile is not hand.indicator.tile
            )
            if other is not None and (
                best is None or _rank(other, in_pairs) > _rank(best, in_pairs)
            ):
                best = other
    return best


def _rank(arrangement: Arrangement, in_pairs: bool) -> tuple[int, int]:
    return len(arrangement.groups) if in_pairs else 0, arrangement.points


def best_layout(
    hand: Holding, whole: Bag, in_pairs: bool, using: Tile | None, twin: bool
) -> Arrangement | None:
    """It may use every tile of ``hand``. What it leaves of ``whole`` is left over."""
    best = _arranged(hand, whole, in_pairs, using)
    for tile in _partners_of_the_twin(hand) if twin and in_pairs else ():
        pair = twin_pair(tile, hand.indicator)
        rest = hand.with_bag(hand.bag.without(bag_of(list(pair.tiles))))
        others = _arranged(rest, whole, True, None if using in pair.tiles else using)
        if others is not None:
            found = laid_out(whole, (*others.groups, pair))
            if best is None or _rank(found, True) > _rank(best, True):
                best = found
    return best


def _arranged(hand: Holding, whole: Bag, in_pairs: bool, using: Tile | None) -> Arrangement | None:
    face = face_bit(using, hand.indicator)
    groups = pair_groups(hand, face) if in_pairs else melds_with(hand, face)
    if using is not None and not any(using in group.tiles for group in groups):
        if face != WILD or not groups:
            return None
        first = groups[0]
        groups = (Group(first.kind, (*first.tiles[:-1], using), first.faces), *groups[1:])
    return laid_out(whole, groups)
