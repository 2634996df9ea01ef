"""The house rules of classic Okey, and what a win and a showing are worth."""

import inspect
from collections.abc import Callable
from functools import lru_cache
from math import prod
from typing import Literal, get_args

import attrs

from okey_rules._checks import checked, flag
from okey_rules._support._house_rules import (
    FLAG,
    PLAYERS,
    HouseRules,
    between,
    one_of,
    with_plain_values,
)
from okey_rules._support._sizes import HAND_SIZE, LARGEST_COUNT, LARGEST_POINTS, TOP_NUMBER
from okey_rules._support._values import Name, member_of
from okey_rules.errors import RulesError
from okey_rules.tiles import Color, Tile, wild_for

__all__ = ["STANDARD", "Pattern", "Rules"]

_Show = Literal["before_play", "first_turn", "never"]


_Scoring = Literal["countdown", "gains", "leftovers"]
_ROUNDS_OF_LEFTOVERS = 11
HIGHEST_COUNT = 2 * HAND_SIZE * TOP_NUMBER
"""No hand counts more under ``"leftovers"``, even doubled for pairs."""


class Pattern(Name):
    """The two ways to lay tiles out: in sets and runs, or in pairs."""

    MELDS = "melds"
    PAIRS = "pairs"


@attrs.frozen(
    kw_only=True, repr=False, getstate_setstate=False, field_transformer=with_plain_values
)
class Rules(HouseRules):
    """The house rules. Every default is classic Okey, and `STANDARD` is ``Rules()``.

    For a house rule that is not here, use `GameState.amend` instead of a subclass: no saved game
    can hold an overridden method.

    >>> Rules(players=3, high_one=False)
    Rules(players=3, high_one=False)
    """

    players: int = attrs.field(default=4, validator=PLAYERS)
    """2, 3 or 4. The stock is what the deal leaves."""
    starting_score: int = attrs.field(default=20, validator=between(1, LARGEST_COUNT))
    """What everyone starts with. Under ``"gains"``, the score that ends the game."""
    meld_points: int = attrs.field(default=2, validator=between(1, LARGEST_POINTS))
    """What each opponent loses to sets and runs."""
    pair_points: int = attrs.field(default=4, validator=between(1, LARGEST_POINTS))
    """What each opponent loses to seven pairs."""
    indicator_points: int = attrs.field(default=1, validator=between(0, LARGEST_POINTS))
    """What each opponent loses when the indicator's twin is shown."""
    wild_multiplier: int = attrs.field(default=2, validator=between(1, LARGEST_POINTS))
    """Multiplies the points of a win whose last discard is a wild."""
    high_one: bool = attrs.field(default=True, validator=FLAG)
    """Whether a 1 may follow 13 at the end of a run."""
    show: _Show = attrs.field(default="before_play", validator=one_of(*get_args(_Show)))
    """When the twin may be shown, one of ``"before_play"``, ``"first_turn"`` or ``"never"``."""
    partners: bool = attrs.field(default=False, validator=FLAG)
    """Whether opposite seats are a team. It needs four players."""
    max_rounds: int | None = attrs.field(
        default=None, validator=attrs.validators.optional(between(1, LARGEST_COUNT))
    )
    """The game also ends after this many rounds."""
    turn_limit: int = attrs.field(default=400, validator=between(1, LARGEST_COUNT))
    """A round ends with no winner after this many discards."""
    double_red_black: bool = attrs.field(default=False, validator=FLAG)
    """Whether every loss is doubled under a red or black indicator, showing included."""
    scoring: _Scoring = attrs.field(default="countdown", validator=one_of(*get_args(_Scoring)))
    """How a round is scored, one of ``"countdown"``, ``"gains"`` or ``"leftovers"``."""
    red_factor: int = attrs.field(default=4, validator=between(1, LARGEST_POINTS))
    """Under ``"leftovers"``, what multiplies a round's points if the indicator is red."""
    yellow_factor: int = attrs.field(default=2, validator=between(1, LARGEST_POINTS))
    """The same, if it is yellow."""
    blue_factor: int = attrs.field(default=3, validator=between(1, LARGEST_POINTS))
    """The same, if it is blue."""
    black_factor: int = attrs.field(default=5, validator=between(1, LARGEST_POINTS))
    """The same, if it is black."""
    bonus: int = attrs.field(default=10, validator=between(0, LARGEST_POINTS))
    """Under ``"leftovers"``, what a win or a showing takes off a score, before the factor."""

    def __attrs_post_init__(self) -> None:
        super().__attrs_post_init__()
        if self.scoring != "leftovers":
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
        points = self.pair_points if pattern is Pattern.PAIRS else self.meld_points
        if self.scoring == "leftovers":
            points = self.bonus
        return points * multiplier_of(self, pattern, on_wild)[0] * stakes(self, indicator)

    def showing_points(self, *, indicator: Tile | str | None = None) -> int:
        """What showing the indicator's twin is worth, in the same way as `points`."""
        points = self.bonus if self.scoring == "leftovers" else self.indicator_points
        return points * stakes(self, indicator)


def last_round(rules: Rules) -> int | None:
    return rules.max_rounds or (_ROUNDS_OF_LEFTOVERS if rules.scoring == "leftovers" else None)


STANDARD = Rules()


def stakes(rules: Rules, indicator: Tile | str | None) -> int:
    """What the indicator's colour multiplies all the points of its round by."""
    color = None if indicator is None else wild_for(indicator).color
    if color is not None and rules.scoring == "leftovers":
        factor: int = getattr(rules, f"{color}_factor")
        return factor
    return 2 if rules.double_red_black and color in (Color.RED, Color.BLACK) else 1


def multiplier_of(rules: Rules, pattern: Pattern, on_wild: bool) -> tuple[int, tuple[str, ...]]:
    """What a finish multiplies by, and why. In other forms, pairs have their own points."""
    factors = {"pairs": 2} if pattern is Pattern.PAIRS and rules.scoring == "leftovers" else {}
    if on_wild:
        factors["on_wild"] = rules.wild_multiplier
    return prod(factors.values()), tuple(factors)


def win_points(rules: Rules, pattern: Pattern, on_wild: bool, indicator: Tile) -> int:
    """Ask `Rules.points`, which a subclass may have overridden without its ``indicator``."""
    if _takes_indicator(type(rules).points):
        return rules.points(pattern, on_wild, indicator=indicator)
    return rules.points(pattern, on_wild) * stakes(rules, indicator)


@lru_cache(maxsize=32)
def _takes_indicator(points: Callable[..., int]) -> bool:
    parameters = inspect.signature(points).parameters.values()
    return any(it.name == "indicator" or it.kind is it.VAR_KEYWORD for it in parameters)


def checked_rules(rules: object) -> Rules:
    return checked(rules, Rules, "rules to be a Rules of classic Okey")
