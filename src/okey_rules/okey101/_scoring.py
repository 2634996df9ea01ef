"""Fines, bonuses, the points of a round, and who has won the game."""

from __future__ import annotations

from itertools import compress
from typing import Final, NamedTuple

from okey_rules.engine._scorecards import Scorecard, ScoreLine, card_of
from okey_rules.engine._seats import against_the_mean, same_team
from okey_rules.okey101._actions import RoundResult, Swap
from okey_rules.okey101._rules import Rules
from okey_rules.okey101._turn import PAIRS, Turn, is_void
from okey_rules.rules import Pattern
from okey_rules.solver._holding import faces_and_wilds
from okey_rules.solver._packing import points_of
from okey_rules.tiles import Tile
from okey_rules.tiles._bag import Bag, Indicator, number_of, read_indicator
from okey_rules.tiles._hand import bag_in

FIRST_SCORE: Final = 0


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


def lost_wild_fine(turn: Turn, swap: Swap) -> tuple[int, int]:
    """Who put the wild there that a swap takes, and what they pay."""
    spread, rules = turn.table[swap.on], turn.rules
    loser = spread.wilds_by[spread.wild_for(swap.tile)]
    return loser, 0 if same_team(loser, turn.seat, rules.partners) else rules.lost_wild_fine


def bonus_for(pattern: Pattern | None, worth: int | None, rules: Rules) -> int:
    """What an opening of so many points or pairs earns."""
    earned = 0
    for points, pairs, bonus in rules.opening_bonuses:
        if worth is not None and worth >= (pairs if pattern is PAIRS else points):
            earned = max(earned, bonus)
    return earned


def bonus_of(turn: Turn) -> int:
    return bonus_for(turn.pattern(), turn.opening_worth(), turn.rules)


def pattern_factor(pattern: Pattern | None) -> int:
    return 2 if pattern is PAIRS else 1


def multiplier(pattern: Pattern | None, on_a_wild: bool, from_hand: bool) -> int:
    return pattern_factor(pattern) * (2 if on_a_wild else 1) * (2 if from_hand else 1)


def is_alone(opened: tuple[Pattern | None, ...]) -> bool:
    """Whether nobody but the mover has opened."""
    return opened.count(None) == len(opened) - 1


def is_from_hand(turn: Turn) -> bool:
    """Whether finishing now is in the turn of the opening, and before anyone else has opened."""
    return turn.opening and is_alone(turn.opened)


def numbers_in(hand: Bag, indicator: Indicator) -> int:
    """The sum of the numbers of all but the wilds."""
    once, twice, _ = faces_and_wilds(hand.once, hand.twice, indicator)
    return points_of(once) + points_of(twice)


def hand_cost(hand: Bag, turn: Turn, pattern: Pattern | None) -> int:
    """What a hand scores if nobody wins and hands are scored, for a player who opened so."""
    wilds = 0 if pattern is None else hand.count(turn.indicator.wild)
    numbers = _hand_points(numbers_in(hand, turn.indicator), pattern, turn.rules)
    return numbers + turn.rules.held_wild_points * wilds


def _hand_points(numbers: int, pattern: Pattern | None, rules: Rules) -> int:
    return rules.not_opened_points if pattern is None else numbers * pattern_factor(pattern)


class Outcome(NamedTuple):
    """All that the score of a round depends on. The first five are by seat."""

    opened: tuple[Pattern | None, ...]
    numbers: tuple[int, ...]
    wilds: tuple[int, ...]
    fines: tuple[int, ...]
    bonuses: tuple[int, ...]
    winner: int | None
    on_wild: bool
    from_hand: bool


def what_is_scored(
    seat: int, winner: int | None, opened: tuple[Pattern | None, ...], rules: Rules
) -> str:
    """What a seat pays for besides its fines: its ``"hand"``, its ``"wilds"`` or ``"nothing"``."""
    if winner is not None:
        return "nothing" if same_team(seat, winner, rules.partners) else "hand"
    if is_void(opened):
        return "nothing"
    return "wilds" if rules.stock_out == "wilds" else "hand"


def score(outcome: Outcome, rules: Rules) -> Scorecard:
    """The one statement of a round's score. The game, the audit and the pad all ask it."""
    opened, winner = outcome.opened, outcome.winner
    lines: list[ScoreLine] = []
    factor, causes = 1, []
    if winner is not None:
        factor = multiplier(opened[winner], outcome.on_wild, outcome.from_hand)
        flags = (opened[winner] is PAIRS, outcome.on_wild, outcome.from_hand)
        causes = list(compress(("pairs", "on_wild", "from_hand"), flags))
        lines.append(ScoreLine(winner, "win", -rules.win_points * factor))
    for seat, pattern in enumerate(opened):
        scored = what_is_scored(seat, winner, opened, rules)
        if scored == "hand":
            points = _hand_points(outcome.numbers[seat], pattern, rules) * factor
            lines.append(ScoreLine(seat, "not_opened" if pattern is None else "hand", points))
        if scored == "wilds" or (scored == "hand" and pattern is not None):
            points = rules.held_wild_points * outcome.wilds[seat]
            lines.append(ScoreLine(seat, "wilds_held", points))
        if outcome.fines[seat]:
            lines.append(ScoreLine(seat, "fines", outcome.fines[seat]))
        if outcome.bonuses[seat]:
            lines.append(ScoreLine(seat, "bonus", -outcome.bonuses[seat]))
    return card_of(len(opened), lines, factor, tuple(causes))


def cost_with_no_winner(turn: Turn, seat: int) -> int:
    """What the turn's hand scores for a seat if the stock runs out, fines apart."""
    players = len(turn.opened)
    numbers, wilds = numbers_in(turn.hand, turn.indicator), turn.hand.count(turn.indicator.wild)
    alike = (numbers,) * players, (wilds,) * players, (0,) * players, (0,) * players
    return score(Outcome(turn.opened, *alike, None, False, False), turn.rules).changes[seat]


def held_in(hands: list[Bag], indicator: Indicator) -> tuple[tuple[int, ...], tuple[int, ...]]:
    """By seat, the sum of the numbers in each hand, and how many wilds it holds."""
    numbers = tuple([numbers_in(hand, indicator) for hand in hands])
    return numbers, tuple([hand.count(indicator.wild) for hand in hands])


def outcome_of(result: RoundResult, from_hand: bool) -> Outcome:
    indicator = read_indicator(result.indicator)
    numbers, wilds = held_in([bag_in(it) for it in result.hands], indicator)
    on_wild = result.discard is indicator.wild
    by_seat = result.opened, numbers, wilds, result.fines, result.bonuses
    return Outcome(*by_seat, result.winner, on_wild, from_hand)


def score_result(result: RoundResult, rules: Rules) -> Scorecard:
    """A result tells only by its multiplier whether the winner finished from hand."""
    card = score(outcome_of(result, False), rules)
    if card.multiplier < result.multiplier and is_alone(result.opened):
        return score(outcome_of(result, True), rules)
    return card


def round_rewards(result: RoundResult, rules: Rules) -> list[float]:
    return against_the_mean(result.points, rules.partners)


def is_last_round(round_number: int, rules: Rules) -> bool:
    return round_number == rules.rounds


def lowest_wins(rules: Rules) -> bool:
    return True
