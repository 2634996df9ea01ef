"""Tiles laid out in groups: a win, the nearest win, or the best arrangement."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from okey_rules._support._drafts import Maker
from okey_rules._support._sizes import HAND_SIZE, PAIR_SIZE
from okey_rules.rules import Pattern, Rules
from okey_rules.solver._holding import Holding
from okey_rules.solver._kernel import fold
from okey_rules.solver._packing import (
    MOST_POINTS,
    MOST_TILES,
    Plan,
    best_plan,
    best_plan_with,
    points_of,
    top_face,
)
from okey_rules.solver._results import Arrangement, Group, GroupKind, Nearest, Win
from okey_rules.solver._wins import distance_of, winning_pattern
from okey_rules.tiles import Tile
from okey_rules.tiles._bag import (
    EMPTY,
    JOKER_PLACE,
    WILD,
    Bag,
    Indicator,
    bag_of,
    number_of,
    tile_of,
)
from okey_rules.tiles._hand import bag_in, hand_of

if TYPE_CHECKING:
    from mypy_extensions import i64

_RUN: Final = GroupKind.RUN
_SET: Final = GroupKind.SET
_PAIR: Final = GroupKind.PAIR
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


def meld_group(places: i64, holes: i64, indicator: Indicator) -> Group:
    """Wilds lie in the places of ``holes``."""
    kind = _RUN if _is_run(places) else _SET
    tiles: list[Tile] = []
    faces: list[Tile] = []
    while places:
        place = places & -places
        places ^= place
        face = fold(place)
        faces.append(tile_of(face))
        tiles.append(indicator.printed(WILD if place & holes else face))
    return new_group(kind, tuple(tiles), tuple(faces))


def _meld_groups(plan: Plan, indicator: Indicator) -> tuple[Group, ...]:
    return tuple([meld_group(meld.meld, meld.holes, indicator) for meld in _joined(plan)])


def pair_group(face: i64, wilds: i64, indicator: Indicator) -> Group:
    """A wild lies last, and two wilds stand for their own face."""
    wild = indicator.wild
    if wilds == PAIR_SIZE:
        return new_group(_PAIR, (wild, wild), (wild, wild))
    tile = indicator.printed(face)
    return new_group(_PAIR, (tile, wild if wilds else tile), (tile_of(face), tile_of(face)))


def pair_groups(hand: Holding, first: i64) -> tuple[Group, ...]:
    """The most pairs, in tile order. Wilds go to the face ``first``, then to the highest faces."""
    singles, wilds = hand.once ^ hand.twice, hand.wilds
    faces = hand.twice
    while wilds and singles:
        face = singles & first or top_face(singles)
        singles, faces, wilds = singles ^ face, faces | face, wilds - 1
    groups: list[Group] = []
    while faces:
        face = faces & -faces
        faces ^= face
        groups.append(pair_group(face, 0 if face & hand.twice else 1, hand.indicator))
    if wilds == PAIR_SIZE:
        groups.append(pair_group(0, wilds, hand.indicator))
    return tuple(groups)


def worth_of(group: Group) -> int:
    """The sum of the numbers of its faces."""
    worth = 0
    for face in group.faces:
        worth += number_of(face)
    return worth


def laid_out(hand: Bag, groups: tuple[Group, ...]) -> Arrangement:
    used = bag_of([tile for group in groups for tile in group.tiles])
    return Arrangement(groups, hand_of(hand.without(used)), sum([worth_of(it) for it in groups]))


def win_of(hand: Holding, patterns: i64, rules: Rules) -> Win | None:
    pattern = winning_pattern(hand, patterns, rules)
    if pattern is None:
        return None
    if pattern is Pattern.PAIRS:
        return Win(pattern, pair_groups(hand, 0))
    plan = best_plan(hand.once, hand.twice, hand.wilds, hand.high, MOST_TILES)
    return Win(pattern, _meld_groups(plan, hand.indicator))


def arrangement_of(hand: Holding, goal: i64) -> Arrangement:
    plan = best_plan(hand.once, hand.twice, hand.wilds, hand.high, goal)
    return laid_out(hand.bag, _meld_groups(plan, hand.indicator))


def leftover_goal(indicator: Indicator) -> i64:
    return number_of(indicator.wild)


def leftover_sum(leftover: Bag, indicator: Indicator) -> i64:
    """The sum of the numbers. A wild or a false joker counts as the wild's number."""
    jokers = (leftover.once >> JOKER_PLACE) + (leftover.twice >> JOKER_PLACE)
    return points_of(leftover.once) + points_of(leftover.twice) + jokers * leftover_goal(indicator)


def _pairs_that_leave_least(hand: Holding) -> Arrangement:
    """A wild that finds no single tile may still take the place of a lower tile of a pair."""
    layouts = [laid_out(hand.bag, pair_groups(hand, 0))]
    if hand.indicator.wild in layouts[0].leftover:
        for tile in hand.bag.tiles():
            layouts.append(laid_out(hand.bag, pair_groups(hand.with_bag(hand.bag.minus(tile)), 0)))
    return _best_of(layouts, leftover_goal(hand.indicator), hand.indicator)


def twin_pair(tile: Tile, indicator: Indicator) -> Group:
    """The twin lies last, and stands for the other tile, which is not a wild."""
    face = indicator.face_of(tile) or tile
    return new_group(_PAIR, (tile, indicator.tile), (face, face))


def pair_arrangement(hand: Holding, goal: i64, twin: bool = False) -> Arrangement:
    """With ``twin``, the indicator's twin may pair with any tile, so it is tried with each."""
    layouts, indicator = [_plain_pairs(hand, goal)], hand.indicator
    if twin and hand.bag.count(indicator.tile):
        others = hand.bag.minus(indicator.tile)
        for tile in others.tiles():
            if tile is not indicator.wild:
                rest = _plain_pairs(hand.with_bag(others.minus(tile)), goal)
                layouts.append(laid_out(hand.bag, (*rest.groups, twin_pair(tile, indicator))))
    return _best_of(layouts, goal, indicator)


def _best_of(layouts: list[Arrangement], goal: i64, indicator: Indicator) -> Arrangement:
    if goal > 0:
        sums = [leftover_sum(bag_in(it.leftover), indicator) for it in layouts]
        return layouts[sums.index(min(sums))]
    by_points = goal == MOST_POINTS
    return max(layouts, key=lambda it: (0 if by_points else len(it.groups), it.points))


def _plain_pairs(hand: Holding, goal: i64) -> Arrangement:
    """Two wilds may be worth more as a pair of their own, or with one tile of a pair each."""
    if goal > 0:
        return _pairs_that_leave_least(hand)
    choices = [pair_groups(hand, 0)]
    if hand.wilds == PAIR_SIZE:
        indicator, wild = hand.indicator, hand.indicator.wild
        plain = pair_groups(hand.with_bag(hand.bag.minus(wild).minus(wild)), 0)
        choices.append((*plain, pair_group(0, PAIR_SIZE, indicator)))
        for at, pair in enumerate(plain):
            half = new_group(_PAIR, (pair.tiles[0], wild), pair.faces)
            choices.append((*plain[:at], half, half, *plain[at + 1 :]))
    return _best_of([laid_out(hand.bag, groups) for groups in choices], goal, hand.indicator)


def melds_with(hand: Holding, face: i64) -> tuple[Group, ...]:
    """The melds with the most points and no high 1. A ``face`` other than 0 must be in one."""
    if face in (0, WILD):
        plan = best_plan(hand.once, hand.twice, hand.wilds, 0, MOST_POINTS)
    else:
        plan = best_plan_with(face, hand.once, hand.twice, hand.wilds)
    return _meld_groups(plan, hand.indicator)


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
