"""By the rules' form of scoring: a round's scorecard, when the game ends, and who has won it."""

from __future__ import annotations

from collections.abc import Sequence
from operator import add
from typing import NamedTuple

from okey_rules.classic._actions import RoundResult
from okey_rules.engine._scorecards import LineCode, Scorecard, ScoreLine, card_of, totals
from okey_rules.engine._seats import against_the_mean, same_team, shared_out
from okey_rules.rules import Pattern, Rules, form_of, last_round, multiplier_of, stakes
from okey_rules.solver._holding import Holding
from okey_rules.solver._layouts import arrangement_of, leftover_goal, leftover_sum, pair_arrangement
from okey_rules.solver._results import Arrangement, GroupKind
from okey_rules.tiles import Tile
from okey_rules.tiles._bag import Indicator, read_indicator
from okey_rules.tiles._hand import bag_in


class Outcome(NamedTuple):
    """All that the score of a round depends on."""

    indicator: Tile
    shown_by: int | None = None
    winner: int | None = None
    pattern: Pattern = Pattern.MELDS
    on_wild: bool = False
    counts: Sequence[int] = ()
    """Under ``"leftovers"``, by seat."""


def score(outcome: Outcome, rules: Rules) -> Scorecard:
    """The one statement of a round's score. The game, the audit and the pad all ask it."""
    indicator, shown_by, winner, pattern, on_wild, counts = outcome
    lines: list[ScoreLine] = []
    multiplier, causes = (1, ()) if winner is None else multiplier_of(rules, pattern, on_wild)
    if winner is not None:
        lines += _award(winner, "win", rules.points(pattern, on_wild, indicator=indicator), rules)
    for seat, count in enumerate(counts):
        if pays_for_hand(seat, winner, rules):
            lines.append(ScoreLine(seat, "hand", count * stakes(rules, indicator) * multiplier))
    if shown_by is not None:
        lines += _award(shown_by, "showing", rules.showing_points(indicator=indicator), rules)
    return card_of(rules.players, lines, multiplier, causes)


def _award(seat: int, code: LineCode, points: int, rules: Rules) -> list[ScoreLine]:
    """Whose scores a win or a showing by a seat changes, and which way."""
    scorers = form_of(rules).scorers
    if scorers == "seat":
        return [ScoreLine(seat, code, -points)]
    team = [it for it in range(rules.players) if same_team(seat, it, rules.partners)]
    if scorers == "team":
        return [ScoreLine(it, code, points) for it in team]
    return [ScoreLine(it, code, -points) for it in range(rules.players) if it not in team]


def pays_for_hand(seat: int, winner: int | None, rules: Rules) -> bool:
    has_lost = winner is None or not same_team(seat, winner, rules.partners)
    return has_lost and form_of(rules).counts_hands


def count_of(layout: Arrangement, indicator: Indicator) -> int:
    """The sum of the numbers left over, doubled if the groups are pairs."""
    in_pairs = any(group.kind is GroupKind.PAIR for group in layout.groups)
    return leftover_sum(bag_in(layout.leftover), indicator) * (2 if in_pairs else 1)


def counted_layout(hand: Holding) -> Arrangement:
    """The layout with the lowest count: melds, unless pairs are lower."""
    goal = leftover_goal(hand.indicator)
    layouts = arrangement_of(hand, goal), pair_arrangement(hand, goal)
    return min(layouts, key=lambda layout: count_of(layout, hand.indicator))


def score_result(result: RoundResult, rules: Rules) -> Scorecard:
    indicator = read_indicator(result.indicator)
    counts = [0 if it is None else count_of(it, indicator) for it in result.layouts or ()]
    pattern = result.win.pattern if result.win else Pattern.MELDS
    on_wild = result.discard is indicator.wild
    outcome = Outcome(result.indicator, result.shown_by, result.winner, pattern, on_wild, counts)
    return score(outcome, rules)


def as_losses(changes: tuple[int, ...], rules: Rules) -> tuple[int, ...]:
    """Turn changes of the scores into points against each seat, or back."""
    return changes if lowest_wins(rules) else tuple(-change for change in changes)


def deciding_score(scores: tuple[int, ...], rules: Rules) -> int | None:
    """A score that ends the game, if there is one."""
    is_final = form_of(rules).is_final
    return next((it for it in (min(scores), max(scores)) if is_final(rules, it)), None)


def is_last_round(scores: tuple[int, ...], round_number: int, rules: Rules) -> bool:
    """Whether the game ends with a round that leaves these scores."""
    return deciding_score(scores, rules) is not None or round_number == last_round(rules)


def lowest_wins(rules: Rules) -> bool:
    return form_of(rules).lowest_wins


def rewards(changes: tuple[int, ...], rules: Rules) -> list[float]:
    """What the changes that one action made are worth to each seat in training."""
    losses = as_losses(changes, rules)
    if form_of(rules).scorers == "opponents":
        return shared_out(losses)
    return against_the_mean(losses, rules.partners)


def card_rewards(card: Scorecard, rules: Rules) -> list[float]:
    """The sum of a round's rewards. A showing is an action of its own, so it is shared apart."""
    showing = totals([line for line in card.lines if line.code == "showing"], rules.players)
    ending = totals([line for line in card.lines if line.code != "showing"], rules.players)
    return list(map(add, rewards(showing, rules), rewards(ending, rules)))


def round_rewards(result: RoundResult, rules: Rules) -> list[float]:
    return card_rewards(score_result(result, rules), rules)
