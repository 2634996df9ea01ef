"""The solver's public calls. They stay interpreted, since compiled functions lose docstrings."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import Literal

from okey_rules._checks import checked, choice, first_items
from okey_rules._support._house_rules import HouseRules
from okey_rules._support._sizes import BOX_SIZE, FULL_HAND_SIZE, HAND_SIZE, LARGEST_HAND
from okey_rules._support._values import member_of
from okey_rules.errors import HandError, OkeyError
from okey_rules.rules import STANDARD, Pattern, Rules
from okey_rules.solver._hints import improving_tiles, ranked_discards
from okey_rules.solver._holding import Holding, check_tiles, has_high_one, read, read_bag
from okey_rules.solver._layouts import (
    arrangement_of,
    leftover_goal,
    nearest_win,
    pair_arrangement,
    win_of,
)
from okey_rules.solver._melds import group_problem, groups_of, high_one_fault, judge
from okey_rules.solver._packing import MOST_POINTS, MOST_TILES
from okey_rules.solver._results import (
    Arrangement,
    DiscardOption,
    Group,
    HandReport,
    Nearest,
    Problem,
    Verdict,
    Win,
)
from okey_rules.solver._wins import (
    EITHER,
    checked_distance,
    checked_is_winning,
    distance_of,
    read_pattern,
    run_past_high_one,
    winning_points,
    wins_with_wild_jokers,
)
from okey_rules.tiles import Tile
from okey_rules.tiles._bag import EMPTY, read_indicator
from okey_rules.tiles._hand import hand_of, read_tiles, refuse_k_across

_GOALS = ("tiles", "points", "leftover")
_NO_HIGH_ONE = Rules(high_one=False)


def for_melds(rules: object) -> Rules:
    """Classic rules that allow the same melds as these rules of either game."""
    rules = checked(rules, HouseRules, "rules to be a Rules of either game")
    return rules if isinstance(rules, Rules) else _NO_HIGH_ONE


def check_hand(
    tiles: Iterable[Tile | str], indicator: Tile | str, *, rules: Rules = STANDARD
) -> HandReport:
    """Whether 14 or 15 tiles win; and if not, how near they are, and which rule they break.

    Like every call of the solver, it raises `HandError` for tiles that cannot exist together
    and for a wrong number of them.

    >>> report = check_hand("R1 R2 R3 Y7 B7 K7 B13 B1 B2 K2 K3 okey K5 K6", "Y1")
    >>> report.wins, report.distance, report.problems[0].code
    (False, 1, 'past_high_one')
    """
    kept = hand = read(tiles, indicator, rules, HAND_SIZE, FULL_HAND_SIZE)
    options: tuple[DiscardOption, ...] = ()
    if hand.bag.size == FULL_HAND_SIZE:
        options = ranked_discards(hand, EITHER, EMPTY, rules)
        kept = hand.with_bag(hand.bag.minus(options[0].tile))
    near = nearest_win(kept, EITHER, rules)
    away = len(near.missing)
    return HandReport(
        indicator=hand.indicator.tile,
        tiles=hand_of(hand.bag),
        rules=rules,
        distance=away,
        win=None if away else near.win,
        nearest=near if away else None,
        improving=improving_tiles(kept, EITHER) if away else (),
        discards=options,
        problems=tuple(_misreadings(hand, rules)) if away else (),
    )


def _misreadings(hand: Holding, rules: Rules) -> Iterator[Problem]:
    """For 14 or 15 tiles that do not win."""
    shown = hand.indicator
    if (jokers := hand.bag.count(Tile.J)) and wins_with_wild_jokers(hand):
        cause = f"a false joker is not wild, and plays only as {shown.wild}"
        yield group_problem(None, [Tile.J] * jokers, "false_joker_not_wild", cause)
    if run := run_past_high_one(hand):
        yield group_problem(None, list(run), *high_one_fault(True))
    if not rules.high_one and not distance_of(freer := Holding(hand.bag, shown, True), EITHER):
        groups = (it.tiles for it in nearest_win(freer, EITHER, rules).win.groups)
        tiles = [it for tiles in groups if not any(groups_of(tiles, shown, False)) for it in tiles]
        yield group_problem(None, tiles, *high_one_fault(False))


def is_winning(
    tiles: Iterable[Tile | str], indicator: Tile | str, *, rules: Rules = STANDARD
) -> bool:
    """Whether 14 tiles are all in sets and runs, or are seven pairs.

    >>> is_winning("R1 R2 R3 Y7 B7 K7 B12 B13 B1 K2 K3 K4 K5 K6", "Y1")
    True
    """
    return checked_is_winning(tiles, indicator, rules)


def solve(
    tiles: Iterable[Tile | str], indicator: Tile | str, *, rules: Rules = STANDARD
) -> Win | None:
    """The layout of 14 tiles if they win, otherwise ``None``. Long runs are joined.

    Tiles that are both melds and pairs get the pattern that is worth more: by default, pairs.

    >>> print(solve("R1 R2 R3 Y7 B7 K7 B12 B13 B1 K2 K3 Y2 K5 K6", "Y1"))
    R1 R2 R3 | Y7 B7 K7 | B12 B13 B1 | K2 K3 Y2=K4 K5 K6
    """
    return win_of(read(tiles, indicator, rules, HAND_SIZE, HAND_SIZE), EITHER, rules)


def winning_discards(
    tiles: Iterable[Tile | str], indicator: Tile | str, *, rules: Rules = STANDARD
) -> dict[Tile, int]:
    """Each discard from 15 tiles that wins, in tile order, with its `Rules.points`.

    >>> winning_discards("R1 R2 R3 R4 Y7 B7 K7 B12 B13 B1 K2 K3 K4 K5 K6", "Y1")
    {Tile.R1: 2, Tile.R4: 2, Tile.K2: 2, Tile.K6: 2}
    """
    return winning_points(read(tiles, indicator, rules, FULL_HAND_SIZE, FULL_HAND_SIZE), rules)


def distance(
    tiles: Iterable[Tile | str],
    indicator: Tile | str,
    *,
    rules: Rules = STANDARD,
    pattern: Pattern | str | None = None,
) -> int:
    """The fewest tiles that 0 to 15 tiles must gain from the rest of the box before 14 win.

    ``pattern`` asks about melds or pairs alone.

    >>> hand = "R1 R2 R3 Y7 B7 K7 B12 B13 B1 K2 K3 K4 K5 Y11"
    >>> distance(hand, "Y1"), distance(hand, "Y1", pattern="pairs")
    (1, 7)
    """
    return checked_distance(tiles, indicator, rules, pattern)


def nearest(
    tiles: Iterable[Tile | str],
    indicator: Tile | str,
    *,
    rules: Rules = STANDARD,
    pattern: Pattern | str | None = None,
) -> Nearest:
    """One of the wins closest to 0 to 15 tiles, with the tiles to gain and those to let go.

    >>> hint = nearest("R1 R2 R3 Y7 B7 K7 B12 B13 B1 K2 K3 K5 K6 Y11", "Y1")
    >>> hint.missing, hint.spare
    (Hand('K4'), Hand('Y11'))
    """
    hand = read(tiles, indicator, rules, 0, FULL_HAND_SIZE)
    return nearest_win(hand, read_pattern(pattern), rules)


def improving(
    tiles: Iterable[Tile | str],
    indicator: Tile | str,
    *,
    rules: Rules = STANDARD,
    pattern: Pattern | str | None = None,
) -> tuple[Tile, ...]:
    """The tiles still in the box that lower the distance of 14 tiles. None do, for a win.

    >>> improving("R1 R2 R3 Y7 B7 K7 B12 B13 B1 K2 K3 K5 K6 Y11", "Y1")
    (Tile.Y2, Tile.K4)
    """
    hand = read(tiles, indicator, rules, HAND_SIZE, HAND_SIZE)
    return improving_tiles(hand, read_pattern(pattern))


def waits(
    tiles: Iterable[Tile | str],
    indicator: Tile | str,
    *,
    rules: Rules = STANDARD,
    pattern: Pattern | str | None = None,
) -> tuple[Tile, ...]:
    """The tiles still in the box after which 14 tiles have a winning discard.

    Tiles that already win wait on every tile in the box, since they can discard what they draw.

    >>> waits("R1 R2 R3 Y7 B7 K7 B12 B13 B1 K2 K3 K5 K6 Y11", "Y1")
    (Tile.Y2, Tile.K4)
    """
    hand = read(tiles, indicator, rules, HAND_SIZE, HAND_SIZE)
    patterns = read_pattern(pattern)
    away = distance_of(hand, patterns)
    if away == 0:
        return hand.all_in_box()
    return improving_tiles(hand, patterns) if away == 1 else ()


def rank_discards(
    tiles: Iterable[Tile | str],
    indicator: Tile | str,
    *,
    rules: Rules = STANDARD,
    pattern: Pattern | str | None = None,
    seen: Iterable[Tile | str] = (),
) -> tuple[DiscardOption, ...]:
    """An option for each distinct tile of 15, the best discard first.

    They are sorted by the lowest distance, then the most points, then the most outs, which are
    the unseen tiles that would help. Among equals a wild comes last. ``seen`` lists the other
    tiles that are known to be gone, with an entry for each copy; pass `PlayerView.seen`.

    >>> best = rank_discards("R1 R2 R3 Y7 B7 K7 B12 B13 B1 K2 K3 K5 K6 Y11 R9", "Y1", seen="K4")[0]
    >>> best.tile, best.distance, best.improving, best.outs
    (Tile.R9, 1, (Tile.Y2, Tile.K4), 3)
    """
    hand = read(tiles, indicator, rules, FULL_HAND_SIZE, FULL_HAND_SIZE)
    gone = EMPTY if isinstance(seen, tuple) and not seen else read_bag(seen, hand.indicator)
    return ranked_discards(hand, read_pattern(pattern), gone, rules)


def arrange(
    tiles: Iterable[Tile | str],
    indicator: Tile | str,
    *,
    rules: HouseRules | None = None,
    goal: Literal["tiles", "points", "leftover"] = "tiles",
    pattern: Pattern | str = "melds",
) -> Arrangement:
    """Lay out 0 to 22 tiles with the most of them in sets and runs, or in ``"pairs"``.

    With ``goal="points"`` the sum of the faces' numbers is highest instead. With
    ``goal="leftover"`` the sum of the numbers left over is lowest, where a wild or a false joker
    counts as the wild's number. ``rules`` may be those of either game, and more than 15 tiles need
    them. Under Okey 101's a 1 never follows 13, and ``twin_pairs="any"`` counts.

    >>> best = arrange("R3 R4 R5 R6 R7 Y6 B6", "K9")
    >>> [str(group) for group in best.groups], best.leftover, best.points
    (['R3 R4 R5', 'R6 Y6 B6'], Hand('R7'), 30)
    """
    if type(goal) is not str or goal not in _GOALS:
        choice(goal, "goal", *_GOALS)
    in_melds = type(pattern) is str and pattern == "melds"
    in_pairs = not in_melds and member_of(Pattern, pattern) is Pattern.PAIRS
    twin = getattr(rules, "twin_pairs", None) == "any"
    hand = holding_to_arrange(tiles, indicator, rules, twin)
    aim = MOST_TILES if goal == "tiles" else MOST_POINTS
    if goal == "leftover":
        aim = leftover_goal(hand.indicator)
    return pair_arrangement(hand, aim, twin) if in_pairs else arrangement_of(hand, aim)


def holding_to_arrange(tiles: object, indicator: object, rules: object, twin: bool) -> Holding:
    shown = read_indicator(indicator)
    bag = read_bag(tiles, shown, twin)
    check_tiles(bag, shown, 0, LARGEST_HAND)
    if rules is None and bag.size > FULL_HAND_SIZE:
        cause = (
            f"{bag.size} tiles are more than a hand of classic Okey, and the games' melds differ"
        )
        raise OkeyError("bad_argument", f"{cause}: pass rules=, such as okey101.STANDARD")
    return Holding(bag, shown, rules is None or for_melds(rules).high_one)


def check_groups(
    groups: Iterable[Iterable[Tile | str] | Group],
    indicator: Tile | str,
    *,
    rules: Rules = STANDARD,
) -> Verdict:
    """Judge the layout that a player declares, as laid. The order inside a group is free.

    An order that makes a run, upward or else downward, says what a wild stands for.
    A wrong count or an impossible copy is one of the verdict's problems, not an error.

    >>> verdict = check_groups(["R1 R2 R3", "Y7 B7 K7", "B13 B1 B2", "K2 K3 K4 K5 K6"], "Y1")
    >>> verdict.problems
    (Problem(group=2, code='past_high_one', message='B13 B1 B2: a 1 after 13 ends the run.'),)
    """
    listed = first_items(groups, BOX_SIZE, "an iterable of groups, each of them tiles")
    if len(listed) > BOX_SIZE:
        raise HandError("too_many_tiles", f"more groups than the {BOX_SIZE} tiles in the box")
    shown = read_indicator(indicator)
    laid = [read_tiles(it.tiles if isinstance(it, Group) else it, shown.wild) for it in listed]
    refuse_k_across(listed)
    return judge(laid, shown, has_high_one(rules))
