"""Tiles laid out in groups: a win, the nearest win, or the best arrangement."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from okey_rules._bag import EMPTY, Bag, count_bits, tile_of
from okey_rules._drafts import Maker
from okey_rules._hand import hand_of
from okey_rules._indicator import WILD, Indicator
from okey_rules._sizes import HAND_SIZE
from okey_rules.rules import Pattern, Rules
from okey_rules.solver._holding import Holding
from okey_rules.solver._kernel import fold
from okey_rules.solver._packing import Plan, best_plan, points_of
from okey_rules.solver._results import Arrangement, Group, GroupKind, Nearest, Win
from okey_rules.solver._wins import distance_of, winning_pattern
from okey_rules.tiles import Tile

if TYPE_CHECKING:
    from mypy_extensions import i64

_RUN: Final = GroupKind.RUN
_SET: Final = GroupKind.SET
_GROUPS: Final = Maker(Group)


def new_group(kind: GroupKind, tiles: tuple[Tile, ...], faces: tuple[Tile, ...]) -> Group:
    group = _GROUPS.draft()
    group.kind, group.tiles, group.faces = kind, tiles, faces
    return _GROUPS.done(group)


def _is_run(meld: i64) -> bool:
    return meld & (meld >> 1) != 0


def _joined(plan: Plan) -> list[Plan]:
    """The melds of a plan in tile order, with runs that meet end to end made one.

    In the result ``holes`` marks places, not faces: a run of 14 has two places for the 1.
    """
    melds: list[Plan] = []
    link: Plan | None = plan
    while link is not None and link.meld:
        holes = link.meld & (link.holes | ((link.holes & 0x0001000100010001) << 13))
        at = len(melds)
        while at and melds[at - 1].meld & -melds[at - 1].meld > link.meld & -link.meld:
            at -= 1
        melds.insert(at, Plan(link.meld, holes, 0, None))
        link = link.rest
    joined: list[Plan] = []
    for meld in melds:
        for earlier in joined:
            follows = earlier.meld + (earlier.meld & -earlier.meld) == meld.meld & -meld.meld
            if follows and _is_run(earlier.meld) and _is_run(meld.meld):
                earlier.meld |= meld.meld
                earlier.holes |= meld.holes
                break
        else:
            joined.append(meld)
    return joined


def _meld_group(meld: Plan, indicator: Indicator) -> Group:
    tiles: list[Tile] = []
    faces: list[Tile] = []
    places = meld.meld
    while places:
        place = places & -places
        places ^= place
        face = fold(place)
        faces.append(tile_of(face))
        tiles.append(indicator.printed(WILD if place & meld.holes else face))
    return new_group(_RUN if _is_run(meld.meld) else _SET, tuple(tiles), tuple(faces))


def _meld_groups(plan: Plan, indicator: Indicator) -> tuple[Group, ...]:
    return tuple([_meld_group(meld, indicator) for meld in _joined(plan)])


def _pair_groups(hand: Holding) -> tuple[Group, ...]:
    wild = hand.indicator.wild
    groups: list[Group] = []
    faces = hand.once
    while faces:
        bit = faces & -faces
        faces ^= bit
        tile = hand.indicator.printed(bit)
        twin = tile if bit & hand.twice else wild
        groups.append(Group(GroupKind.PAIR, (tile, twin), (tile_of(bit), tile_of(bit))))
    if hand.wilds > count_bits(hand.once ^ hand.twice):
        groups.append(Group(GroupKind.PAIR, (wild, wild), (wild, wild)))
    return tuple(groups)


def win_of(hand: Holding, patterns: i64, rules: Rules) -> Win | None:
    pattern = winning_pattern(hand, patterns, rules)
    if pattern is None:
        return None
    if pattern is Pattern.PAIRS:
        return Win(pattern, _pair_groups(hand))
    plan = best_plan(hand.once, hand.twice, hand.wilds, hand.high, False)
    return Win(pattern, _meld_groups(plan, hand.indicator))


def arrangement_of(hand: Holding, by_points: bool) -> Arrangement:
    plan = best_plan(hand.once, hand.twice, hand.wilds, hand.high, by_points)
    once, twice, wilds = hand.once, hand.twice, hand.wilds
    points: i64 = 0
    link: Plan | None = plan
    while link is not None:
        faces = fold(link.meld)
        points += points_of(faces)
        once, twice = (once & ~faces) | twice, twice & ~faces
        wilds -= count_bits(link.holes)
        link = link.rest
    once = hand.indicator.trade(once | WILD if wilds else once)
    twice = hand.indicator.trade(twice | WILD if wilds > 1 else twice)
    leftover = hand_of(Bag(once, twice, count_bits(once) + count_bits(twice)))
    return Arrangement(_meld_groups(plan, hand.indicator), leftover, points)


def nearest_win(hand: Holding, patterns: i64, rules: Rules) -> Nearest:
    """Shed the tiles that the distance does not need, then gain tiles that lower it, one by one.

    Every gain comes from the box, so the result is a hand that can exist.
    """
    distance = distance_of(hand, patterns)
    kept = hand
    spare = missing = EMPTY
    for tile in _wilds_last(hand.bag.tiles()[::-1], hand.indicator):
        if kept.bag.size + distance > HAND_SIZE:
            lighter = kept.with_bag(kept.bag.minus(tile))
            if distance_of(lighter, patterns) == distance:
                kept, spare = lighter, spare.plus(tile)
    while distance:
        distance -= 1
        # A spare tile never helps, or the hand would have been nearer than its distance.
        tile = _helpful_tile(kept, patterns, distance)
        kept, missing = kept.with_bag(kept.bag.plus(tile)), missing.plus(tile)
    win = win_of(kept, patterns, rules)
    assert win is not None
    return Nearest(win, hand_of(missing), hand_of(spare))


def _wilds_last(tiles: tuple[Tile, ...], indicator: Indicator) -> list[Tile]:
    wild = indicator.wild
    return [tile for tile in tiles if tile is not wild] + [tile for tile in tiles if tile is wild]


def _helpful_tile(hand: Holding, patterns: i64, distance: i64) -> Tile:
    return next(
        tile
        for tile in _wilds_last(hand.all_in_box(), hand.indicator)
        if distance_of(hand.with_bag(hand.bag.plus(tile)), patterns) == distance
    )
