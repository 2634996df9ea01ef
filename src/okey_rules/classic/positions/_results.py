"""Whether the result of a classic round is consistent in itself."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from itertools import chain

from okey_rules._support._sizes import COPIES, HAND_SIZE, PAIRS_TO_WIN
from okey_rules.classic._results import RoundResult, revealed_hands
from okey_rules.classic._scoring import (
    as_losses,
    count_of,
    counted_layout,
    score_result,
)
from okey_rules.rules import Pattern, Rules, form_of
from okey_rules.solver._holding import Holding
from okey_rules.solver._layouts import worth_of
from okey_rules.solver._melds import is_group
from okey_rules.solver._results import Group, GroupKind
from okey_rules.tiles import Tile
from okey_rules.tiles._bag import bag_of
from okey_rules.tiles._indicator import read_indicator


def result_faults(result: RoundResult, rules: Rules) -> Iterator[str]:
    parts = (result.winner, result.win, result.discard)
    if any((part is None) == (result.reason == "won") for part in parts):
        yield "a winner, a win and a discard go with the reason 'won', and only with it"
    elif result.indicator is Tile.J:
        yield "the indicator cannot be J, a false joker"
    elif result.reason == "shown" and result.shown_by is None:
        yield "the round ended by showing, but nobody showed"
    elif not _is_valid_win(result, rules):
        yield "the groups are not a win"
    elif not _has_its_layouts(result, rules):
        yield "the layouts are not those that these rules count"
    elif result.losses != as_losses(score_result(result, rules).changes, rules):
        yield f"the losses {result.losses} do not follow from the win and the showing"


def _can_exist(hands: list[list[Tile]], result: RoundResult) -> bool:
    copies = Counter([*chain(*hands), result.discard, result.indicator])
    return all(len(hand) == HAND_SIZE for hand in hands) and max(copies.values()) <= COPIES


def _pairs_among(groups: tuple[Group, ...], result: RoundResult, rules: Rules) -> int | None:
    """How many of the groups are pairs; ``None`` if one of them is no group."""
    if all(is_group(it, read_indicator(result.indicator), rules.high_one) for it in groups):
        return sum(group.kind is GroupKind.PAIR for group in groups)
    return None


def _is_valid_win(result: RoundResult, rules: Rules) -> bool:
    if result.win is None or result.winner is None:
        return True
    pairs = PAIRS_TO_WIN if result.win.pattern is Pattern.PAIRS else 0
    hand = revealed_hands(result)[result.winner]
    return _can_exist([hand], result) and _pairs_among(result.win.groups, result, rules) == pairs


def _has_its_layouts(result: RoundResult, rules: Rules) -> bool:
    """Any layout with the lowest count will do, since another release may find another."""
    if result.layouts is None or not form_of(rules).counts_hands:
        return result.layouts is None and not form_of(rules).counts_hands
    hands, indicator = revealed_hands(result), read_indicator(result.indicator)
    if not _can_exist(list(hands.values()), result):
        return False
    for seat, layout in enumerate(result.layouts):
        if (layout is None) != (seat == result.winner):
            return False
        if layout is not None:
            best = counted_layout(Holding(bag_of(hands[seat]), indicator, rules.high_one))
            if (
                _pairs_among(layout.groups, result, rules) not in (0, len(layout.groups))
                or layout.points != sum(map(worth_of, layout.groups))
                or count_of(layout, indicator) != count_of(best, indicator)
            ):
                return False
    return True
