"""What is lost to whom, when the game ends, and who has won it."""

from __future__ import annotations

from okey_rules.engine._rewards import shared_out
from okey_rules.engine._seats import same_team
from okey_rules.rules import Rules
from okey_rules.solver._results import Win
from okey_rules.solver._wins import finish_points
from okey_rules.tiles import Tile
from okey_rules.tiles._indicator import Indicator


def _opponents_lose(seat: int | None, points: int, rules: Rules) -> tuple[int, ...]:
    return tuple(
        0 if seat is None or same_team(seat, other, rules.partners) else points
        for other in range(rules.players)
    )


def showing_losses(shown_by: int | None, indicator: Indicator, rules: Rules) -> tuple[int, ...]:
    return _opponents_lose(shown_by, rules.showing_points(indicator=indicator.tile), rules)


def win_losses(
    winner: int | None, win: Win | None, discard: Tile | None, indicator: Indicator, rules: Rules
) -> tuple[int, ...]:
    points = finish_points(win.pattern, discard, indicator, rules) if win and discard else 0
    return _opponents_lose(winner, points, rules)


def round_losses(
    to_win: tuple[int, ...], shown_by: int | None, indicator: Indicator, rules: Rules
) -> tuple[int, ...]:
    to_showing = showing_losses(shown_by, indicator, rules)
    return tuple(a + b for a, b in zip(to_win, to_showing, strict=True))


def after_losing(scores: tuple[int, ...], losses: tuple[int, ...]) -> tuple[int, ...]:
    return tuple(score - loss for score, loss in zip(scores, losses, strict=True))


def someone_is_out(scores: tuple[int, ...]) -> bool:
    return min(scores) <= 0


def is_last_round(scores: tuple[int, ...], round_number: int, rules: Rules) -> bool:
    """Whether the game ends with a round that leaves these scores."""
    return someone_is_out(scores) or round_number == rules.max_rounds


def game_winners(scores: tuple[int, ...], rules: Rules) -> tuple[int, ...]:
    seats = range(rules.players)
    best = [seat for seat in seats if scores[seat] == max(scores)]
    return tuple(
        seat for seat in seats if any(same_team(seat, top, rules.partners) for top in best)
    )


def rewards(changes: tuple[int, ...], rules: Rules) -> list[float]:
    return shared_out(tuple(-change for change in changes))
