"""The house rules of classic Okey, its forms of scoring, and what a win and a showing are worth."""

from collections.abc import Callable
from math import prod
from typing import Literal, NamedTuple, final

import attrs

from okey_rules._checks import checked, flag
from okey_rules._support._house_rules import HouseRules, as_declared, rule
from okey_rules._support._sizes import (
    HAND_SIZE,
    LARGEST_COUNT,
    LARGEST_POINTS,
    MOST_PLAYERS,
    TOP_NUMBER,
)
from okey_rules._support._values import Name, member_of
from okey_rules.errors import RulesError
from okey_rules.tiles import Color, Tile, wild_for

__all__ = ["STANDARD", "Pattern", "Rules"]

_Show = Literal["before_play", "first_turn", "never"]


_Scoring = Literal["countdown", "gains", "leftovers"]
HIGHEST_COUNT = 2 * HAND_SIZE * TOP_NUMBER
"""A loose bound on what a hand counts under ``"leftovers"``, for limits on whole games."""


class Pattern(Name):
    """The two ways to lay tiles out: in sets and runs, or in pairs."""

    MELDS = "melds"
    PAIRS = "pairs"


@final
@attrs.frozen(kw_only=True, repr=False, getstate_setstate=False, field_transformer=as_declared)
class Rules(HouseRules):
    """The house rules. Every default is classic Okey, and `STANDARD` is ``Rules()``.

    For a house rule that is not here, use `GameState.amend`.

    >>> Rules(players=3, high_one=False)
    Rules(players=3, high_one=False)
    """

    players: int = rule(4, 2, MOST_PLAYERS, tried=(4, 3, 2))
    """2, 3 or 4. The stock is what the deal leaves."""
    starting_score: int = rule(20, 1, LARGEST_COUNT, tried=range(1, 21))
    """What everyone starts with. Under ``"gains"``, the score that ends the game."""
    meld_points: int = rule(2, 1, tried=range(1, 7))
    """What each opponent loses to sets and runs."""
    pair_points: int = rule(4, 1, tried=range(1, 9))
    """What each opponent loses to seven pairs."""
    indicator_points: int = rule(1, 0, tried=range(4))
    """What each opponent loses when the indicator's twin is shown."""
    wild_multiplier: int = rule(2, 1, tried=range(1, 4))
    """Multiplies the points of a win whose last discard is a wild."""
    high_one: bool = rule(True)
    """Whether a 1 may follow 13 at the end of a run."""
    show: _Show = rule("before_play")
    """When the twin may be shown, one of ``"before_play"``, ``"first_turn"`` or ``"never"``."""
    partners: bool = rule(False)
    """Whether opposite seats are a team. It needs four players."""
    max_rounds: int | None = rule(None, 1, LARGEST_COUNT, tried=(None, range(1, 5)))
    """The game also ends after this many rounds."""
    turn_limit: int = rule(400, 1, LARGEST_COUNT, tried=(400, range(1, 61)))
    """A round ends with no winner after this many discards."""
    double_red_black: bool = rule(False, since=2)
    """Whether every loss is doubled under a red or black indicator, showing included."""
    scoring: _Scoring = rule("countdown", since=3)
    """How a round is scored, one of ``"countdown"``, ``"gains"`` or ``"leftovers"``."""
    red_factor: int = rule(4, 1, since=3, tried=range(1, 6))
    """Under ``"leftovers"``, what multiplies a round's points if the indicator is red."""
    yellow_factor: int = rule(2, 1, since=3, tried=range(1, 6))
    """The same, if it is yellow."""
    blue_factor: int = rule(3, 1, since=3, tried=range(1, 6))
    """The same, if it is blue."""
    black_factor: int = rule(5, 1, since=3, tried=range(1, 6))
    """The same, if it is black."""
    bonus: int = rule(10, 0, since=3, tried=range(21))
    """Under ``"leftovers"``, what a win or a showing takes off a score, before the factor."""

    def __attrs_post_init__(self) -> None:
        super().__attrs_post_init__()
        if not form_of(self).counts_hands:
            return
        if self.double_red_black:
            cause = "its factors already depend on the indicator's colour"
            raise RulesError("rules_conflict", f"leftovers excludes double_red_black: {cause}")
        factor = max(self.red_factor, self.yellow_factor, self.blue_factor, self.black_factor)
        most = max(HIGHEST_COUNT, self.bonus) * factor * (2 * self.wild_multiplier + 1)
        if most * min(last_round(self) or 0, LARGEST_POINTS) > LARGEST_COUNT:
            cause = f"a round could score {most:,}, and a game more than {LARGEST_COUNT:,}"
            raise RulesError("rules_conflict", f"the factors and multipliers are too high: {cause}")

    def points(
        self,
        pattern: Pattern | str,
        wild_discard: bool = False,
        *,
        indicator: Tile | str | None = None,
    ) -> int:
        """What a win is worth: what each opponent loses, or the winner's gain or bonus.

        Give the ``indicator`` for `double_red_black` or a colour's factor to count.

        >>> STANDARD.points("melds"), STANDARD.points("pairs", wild_discard=True)
        (2, 8)
        >>> Rules(double_red_black=True).points("melds", indicator="R5")
        4
        """
        pattern, on_wild = member_of(Pattern, pattern), flag(wild_discard, "wild_discard")
        points = form_of(self).worth(self, pattern)
        return points * multiplier_of(self, pattern, on_wild)[0] * stakes(self, indicator)

    def showing_points(self, *, indicator: Tile | str | None = None) -> int:
        """What showing the indicator's twin is worth, in the same way as `points`."""
        return form_of(self).worth(self, None) * stakes(self, indicator)


def _own_points(rules: Rules, pattern: Pattern | None) -> int:
    wins = {Pattern.MELDS: rules.meld_points, Pattern.PAIRS: rules.pair_points}
    return wins[pattern] if pattern else rules.indicator_points


def _red_and_black(rules: Rules, color: Color) -> int:
    return 2 if rules.double_red_black and color in (Color.RED, Color.BLACK) else 1


class Form(NamedTuple):
    """A form of scoring. No other code asks which one the rules name."""

    scorers: Literal["opponents", "team", "seat"]
    """Whose scores a win or a showing changes. A team gains the points; others lose them."""
    start: Callable[[Rules], int] = lambda rules: 0
    is_final: Callable[[Rules, int], bool] = lambda rules, score: False
    """Whether a score ends the game."""
    rounds: int | None = None
    """The game also ends after so many, unless ``max_rounds`` says otherwise."""
    lowest_wins: bool = False
    counts_hands: bool = False
    worth: Callable[[Rules, Pattern | None], int] = _own_points
    """Of a win, or with no pattern of a showing, before any multiplier."""
    pairs_factor: int = 1
    stakes: Callable[[Rules, Color], int] = _red_and_black
    """What the indicator's colour multiplies all the points of its round by."""


_FORMS: dict[_Scoring, Form] = {
    "countdown": Form("opponents", lambda rules: rules.starting_score, lambda _, score: score <= 0),
    "gains": Form("team", is_final=lambda rules, score: score >= rules.starting_score),
    "leftovers": Form(
        "seat",
        rounds=11,
        lowest_wins=True,
        counts_hands=True,
        worth=lambda rules, pattern: rules.bonus,
        pairs_factor=2,
        stakes=lambda rules, color: getattr(rules, f"{color}_factor"),
    ),
}


def form_of(rules: Rules) -> Form:
    return _FORMS[rules.scoring]


def last_round(rules: Rules) -> int | None:
    return rules.max_rounds or form_of(rules).rounds


STANDARD = Rules()


def stakes(rules: Rules, indicator: Tile | str | None) -> int:
    color = None if indicator is None else wild_for(indicator).color
    return form_of(rules).stakes(rules, color) if color else 1


def multiplier_of(rules: Rules, pattern: Pattern, on_wild: bool) -> tuple[int, tuple[str, ...]]:
    """What a finish multiplies by, and why."""
    for_pairs = form_of(rules).pairs_factor
    factors = {"pairs": for_pairs} if pattern is Pattern.PAIRS and for_pairs > 1 else {}
    if on_wild:
        factors["on_wild"] = rules.wild_multiplier
    return prod(factors.values()), tuple(factors)


def checked_rules(rules: Rules) -> Rules:
    return checked(rules, Rules, "rules to be a Rules of classic Okey")
