"""Help for a player: finding an opening, judging one, and the best plays of a turn."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import overload

import attrs

from okey_rules._checks import about, flag
from okey_rules._support._values import Value, member_of
from okey_rules.engine._actions import Phase, out_of_turn, refusal, wrong_phase
from okey_rules.errors import HandError
from okey_rules.okey101._actions import Lay, LayOff, Swap, spelled
from okey_rules.okey101._game import GameState, PlayerView, turn_in
from okey_rules.okey101._legality import debt_fault, opening_fault, spending_fault
from okey_rules.okey101._planner import plan
from okey_rules.okey101._refusals import amount, why_no_group
from okey_rules.okey101._rules import STANDARD, UNOPENED_SIZE, Rules, checked_rules
from okey_rules.okey101._turn import Turn, as_listed, lay, pattern_of, read_group
from okey_rules.rules import Pattern
from okey_rules.solver._holding import Holding, check_tiles, read_bag
from okey_rules.solver._layouts import worth_of
from okey_rules.solver._melds import group_problem
from okey_rules.solver._results import Arrangement, BaseReport, Group, Problem
from okey_rules.solver.laying._openings import opening_of
from okey_rules.tiles import Tile, read_tile
from okey_rules.tiles._bag import read_indicator
from okey_rules.tiles._hand import Hand, hand_of, list_tiles, refuse_k_across


@attrs.frozen
class OpeningVerdict(Value):
    """The judgement of some groups as an opening. It is true if they open."""

    points: int
    """The sum of the numbers of the melds among them."""
    problems: tuple[Problem, ...]
    """Everything that is wrong with them."""
    actions: tuple[Lay, ...]
    """What to apply, in order; empty if there are problems."""

    def __bool__(self) -> bool:
        return not self.problems


@attrs.frozen
class Opening(Arrangement):
    """The best opening of one pattern."""

    opens: bool
    """Whether it is enough."""


@attrs.frozen
class HandReport(BaseReport):
    """The best openings of some tiles. It is true if they open."""

    to_open: tuple[int, int]
    """The points, and the pairs, that an opening needs."""
    melds: Opening
    """The most points in melds; or melds that open with fewer, by leaving only the discard."""
    pairs: Opening
    """The most pairs."""

    @property
    def opens(self) -> bool:
        """Whether either opening is enough."""
        return self.melds.opens or self.pairs.opens

    def __bool__(self) -> bool:
        return self.opens


def check_hand(
    tiles: Iterable[Tile | str], indicator: Tile | str, *, rules: Rules = STANDARD
) -> HandReport:
    """Whether 1 to 22 tiles open, keeping one to discard.

    Under ``twin_pairs="dealt"``, the tiles are taken to be as dealt.

    >>> report = okey101.check_hand("R11 R12 R13 Y11 Y12 Y13 B9 B11 okey K2 K2", "K9")
    >>> report.opens, report.melds.points, len(report.pairs.groups)
    (True, 102, 2)
    """
    shown, twin = read_indicator(indicator), checked_rules(rules).twin_pairs != "never"
    bag = read_bag(tiles, shown, twin)
    check_tiles(bag, shown, 1, UNOPENED_SIZE + 1)
    hand = hand_of(bag)
    melds, pairs = (best_opening(hand, shown.tile, pattern=it, twin=twin) for it in Pattern)
    by_melds, by_pairs = (
        melds.points >= rules.opening_points,
        len(pairs.groups) >= rules.opening_pairs,
    )
    if not by_melds and (all_but_one := _going_out(hand, shown.tile, rules)):
        melds, by_melds = all_but_one, True
    return HandReport(
        shown.tile,
        hand,
        (rules.opening_points, rules.opening_pairs),
        Opening(melds.groups, melds.leftover, melds.points, by_melds),
        Opening(pairs.groups, pairs.leftover, pairs.points, by_pairs),
    )


def _going_out(hand: Hand, indicator: Tile, rules: Rules) -> Arrangement | None:
    """Melds that leave just one tile. They open even if they are below the threshold."""
    if len(hand) <= UNOPENED_SIZE:
        return None
    hands = [hand, *[None] * (rules.players - 1)]
    state = GameState.from_position(indicator=indicator, hands=hands, to_move=0, rules=rules)
    for play in best_plays(state.view(0)):
        state = state.apply(play)
    if len(state.hands[0]) > 1:
        return None
    return Arrangement(state.table, state.hands[0], sum(map(worth_of, state.table)))


@overload
def best_opening(
    tiles: Iterable[Tile | str],
    indicator: Tile | str,
    *,
    pattern: Pattern | str = "melds",
    using: None = None,
    twin: bool = False,
) -> Arrangement: ...
@overload
def best_opening(
    tiles: Iterable[Tile | str],
    indicator: Tile | str,
    *,
    pattern: Pattern | str = "melds",
    using: Tile | str | None,
    twin: bool = False,
) -> Arrangement | None: ...
def best_opening(
    tiles: Iterable[Tile | str],
    indicator: Tile | str,
    *,
    pattern: Pattern | str = "melds",
    using: Tile | str | None = None,
    twin: bool = False,
) -> Arrangement | None:
    """The most points in melds, or the most pairs, from up to 22 tiles that keep one to discard.

    The answer may be too little to open with, and may have no group. ``using`` names one of the
    tiles that must be in a group; if it cannot be, the answer is ``None``. With ``twin``, the
    indicator's twin may pair with any tile: pass `PlayerView.twin_pairs`.

    >>> best = okey101.best_opening("R11 R12 R13 Y13 B13 K10 Y2", "K9")
    >>> [str(group) for group in best.groups], best.points
    (['R11 R12 R13', 'K10=R13 Y13 B13'], 75)
    """
    shown, twin = read_indicator(indicator), flag(twin, "twin")
    bag = read_bag(tiles, shown, twin)
    check_tiles(bag, shown, 0, UNOPENED_SIZE + 1)
    tile = None if using is None else read_tile(using, shown.wild)
    if tile is not None and not bag.count(tile):
        raise about(HandError("tile_not_held", f"the hand holds no {tile}"), tile=tile)
    twin = twin and bag.count(shown.tile) > 0
    in_pairs = member_of(Pattern, pattern) is Pattern.PAIRS
    best = opening_of(Holding(bag, shown, False), in_pairs, tile, twin)
    if best is None:
        return None
    return attrs.evolve(best, groups=tuple(as_listed(group, shown) for group in best.groups))


def check_opening(
    view: PlayerView, groups: Iterable[Iterable[Tile | str] | Group]
) -> OpeningVerdict:
    """Judge groups as the viewer's opening, or as the rest of one that is begun.

    A group needs no ``=``: as in `GameState.apply`, its order says what a wild stands for.
    """
    turn = turn_in(view)
    listed = list_tiles(groups, "an iterable of groups")
    typed = [spelled(group, view.wild) for group in listed]
    refuse_k_across(listed)
    readings = [read_group(tiles, turn.indicator, view.twin_pairs) for tiles in typed]
    laid = [group for group in readings if group is not None]
    problems = list(_moment_problems(view))
    for index, (tiles, group) in enumerate(zip(typed, readings, strict=True)):
        if group is None:
            plain = [tile for tile, _ in tiles]
            why = why_no_group(plain, turn.indicator, view.rules, view.twin_pairs)
            problems.append(group_problem(index, plain, *why))
    problems += _hand_problems(turn, [tile for tiles in typed for tile, _ in tiles])
    if len({*map(pattern_of, laid), turn.half_open()} - {None}) > 1:
        problems.append(Problem(None, "mixed_patterns", "An opening is all melds or all pairs."))
    plays: list[Lay] = []
    if not problems:
        for group in laid:
            if not turn.is_void():
                plays.append(lay(group))
                turn = turn.after(plays[-1])
        problems += _shortfalls(turn)
    points = sum(worth_of(group) for group in laid if pattern_of(group) is Pattern.MELDS)
    return OpeningVerdict(points, tuple(problems), () if problems else tuple(plays))


def _moment_problems(view: PlayerView) -> Iterator[Problem]:
    if view.seat is None or view.seat != view.current_player:
        yield Problem(None, "not_your_turn", "It is not this player's turn.")
    elif view.phase is not Phase.DISCARD:
        yield Problem(None, "wrong_phase", "Groups are laid after drawing or taking a tile.")
    if view.seat is not None and view.opened[view.seat]:
        yield Problem(None, "already_opened", "This player has opened already.")


def _hand_problems(turn: Turn, tiles: list[Tile]) -> Iterator[Problem]:
    lacking = Counter(tiles) - Counter(turn.hand.tiles())
    if lacking:
        listed = tuple(sorted(lacking.elements()))
        yield Problem(None, "tile_not_held", f"The hand lacks {' '.join(listed)}.", tiles=listed)
    elif tiles and (code := spending_fault(turn, len(tiles))):
        yield Problem(None, code, "One tile must be kept to discard.")


def _shortfalls(turn: Turn) -> Iterator[Problem]:
    """``turn`` is as it would be with the groups laid."""
    pattern = turn.half_open() or Pattern.MELDS
    if turn.pattern() is None and opening_fault(turn, pattern):
        laid, threshold = turn.laid(pattern), turn.threshold(pattern)
        message = f"The opening has {amount(laid, pattern)}, and {threshold} are needed."
        yield Problem(
            None, "below_the_mark", message, pattern=pattern, worth=laid, needed=threshold
        )
    if (code := debt_fault(turn)) and turn.owed:
        message = f"The taken tile, {turn.owed}, must be in a group."
        yield Problem(None, code, message, tiles=(turn.owed,))


def best_plays(view: PlayerView) -> tuple[Lay | LayOff | Swap, ...]:
    """The plays, in a legal order, that bring the viewer's turn to its discard at the lowest value.

    The value is what the tiles left in the hand would score if the stock ran out under
    ``stock_out="hands"``, whatever the rules say. If just one is left, it is the winner's score,
    and if the plays make the round void it is 0. The answer is empty if the viewer may discard now
    and no plays lower the value, and if the tile that they took can only be given back. Choosing
    the discard, and weighing fines and bonuses, are left to the caller.

    >>> state = okey101.GameState.from_position(
    ...     indicator="K9", hands=["R5 R7 B2 B4 Y9", None, None, None], table=["R4 K10 R6"],
    ...     owners=[0], opened=["melds", None, None, None], to_move=0, phase="discard",
    ... )
    >>> print(*okey101.best_plays(state.view(0)), sep=", ")
    swap R5 on 0, lay R7 on 0, lay B2 K10=B3 B4
    """
    turn = turn_in(view)
    if view.seat is None or view.seat != view.current_player:
        raise out_of_turn(view.seat, view.current_player)
    if view.phase is not Phase.DISCARD:
        raise refusal("plan plays", wrong_phase(view.phase), view.seat, view.phase)
    return plan(turn)
