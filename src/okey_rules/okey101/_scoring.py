"""Fines, the points of a round, and who has won the game."""

from __future__ import annotations

from typing import Final

from okey_rules.engine._seats import same_team
from okey_rules.okey101._results import Ending
from okey_rules.okey101._rules import Rules
from okey_rules.okey101._turn import PAIRS, Turn
from okey_rules.rules import Pattern
from okey_rules.tiles import Tile
from okey_rules.tiles._bag import Bag, number_of
from okey_rules.tiles._indicator import Indicator

WINNER: Final = -101
NOT_OPENED: Final = 202
WILD_HELD: Final = 101


def discard_fine(turn: Turn, tile: Tile, may_discard: bool) -> int:
    """A wild or a playable tile is fined, unless discarding it now would finish the round."""
    finishes = may_discard and turn.hand.size == 1 and turn.hand.count(tile) == 1
    is_fined = tile is turn.indicator.wild or turn.is_playable(tile)
    return turn.rules.discard_fine if is_fined and not finishes else 0


def feeding_fine(turn: Turn) -> int:
    """What the previous player pays when an opening is completed with the tile they discarded."""
    if turn.taken is None:
        return 0
    number = number_of(turn.indicator.face_of(turn.taken) or turn.taken)
    return turn.rules.feeding_fine * number * pattern_factor(turn.pattern())


def pattern_factor(pattern: Pattern | None) -> int:
    return 2 if pattern is PAIRS else 1


def multiplier(pattern: Pattern | None, on_a_wild: bool, from_hand: bool) -> int:
    return pattern_factor(pattern) * (2 if on_a_wild else 1) * (2 if from_hand else 1)


def is_alone(opened: tuple[Pattern | None, ...]) -> bool:
    """Whether nobody but the mover has opened."""
    return opened.count(None) == len(opened) - 1


def finish_multiplier(turn: Turn, last: Tile) -> int:
    from_hand = turn.opening and is_alone(turn.opened)
    return multiplier(turn.pattern(), last is turn.indicator.wild, from_hand)


def hand_cost(hand: Bag, pattern: Pattern | None, indicator: Indicator, factor: int) -> int:
    """What a hand scores when the round ends. ``factor`` multiplies all but the wilds held."""
    if pattern is None:
        return NOT_OPENED * factor
    numbers = 0
    for tile in hand.tiles():
        face = indicator.face_of(tile)
        numbers += 0 if face is None else number_of(face)
    return numbers * pattern_factor(pattern) * factor + WILD_HELD * hand.count(indicator.wild)


def round_points(
    reason: Ending,
    winner: int | None,
    factor: int,
    hands: list[Bag],
    opened: tuple[Pattern | None, ...],
    fines: tuple[int, ...],
    indicator: Indicator,
    rules: Rules,
) -> tuple[int, ...]:
    points = list(fines)
    for seat, hand in enumerate(hands):
        if winner is not None and same_team(seat, winner, rules.partners):
            points[seat] += WINNER * factor if seat == winner else 0
        elif reason == "stock_empty" and rules.stock_out == "wilds":
            points[seat] += WILD_HELD * hand.count(indicator.wild)
        elif reason != "all_pairs":
            points[seat] += hand_cost(hand, opened[seat], indicator, factor)
    return tuple(points)


def game_winners(scores: tuple[int, ...], rules: Rules) -> tuple[int, ...]:
    seats = range(rules.players)
    totals = [
        sum([scores[it] for it in seats if same_team(it, seat, rules.partners)]) for seat in seats
    ]
    return tuple([seat for seat in seats if totals[seat] == min(totals)])
