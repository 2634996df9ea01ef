"""The house rules of classic Okey, and its score table."""

import inspect
from collections.abc import Callable
from functools import lru_cache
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
from okey_rules._support._sizes import LARGEST_COUNT, LARGEST_POINTS
from okey_rules._support._values import Name, member_of
from okey_rules.tiles import Color, Tile, wild_for

__all__ = ["STANDARD", "Pattern", "Rules"]

_Show = Literal["before_play", "first_turn", "never"]


class Pattern(Name):
    """The two ways to lay tiles out: in sets and runs, or in pairs."""

    MELDS = "melds"
    PAIRS = "pairs"


@attrs.frozen(
    kw_only=True, repr=False, getstate_setstate=False, field_transformer=with_plain_values
)
class Rules(HouseRules):
    """The house rules. Every default is classic Okey, and `STANDARD` is ``Rules()``.

    >>> Rules(players=3, high_one=False)
    Rules(players=3, high_one=False)
    """

    players: int = attrs.field(default=4, validator=PLAYERS)
    """2, 3 or 4. The stock is what the deal leaves."""
    starting_score: int = attrs.field(default=20, validator=between(1, LARGEST_COUNT))
    """What everyone starts with."""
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

    def points(
        self,
        pattern: Pattern | str,
        wild_discard: bool = False,
        *,
        indicator: Tile | str | None = None,
    ) -> int:
        """What each opponent loses to a win. `double_red_black` counts if given the ``indicator``.

        >>> STANDARD.points("melds"), STANDARD.points("pairs", wild_discard=True)
        (2, 8)
        >>> Rules(double_red_black=True).points("melds", indicator="R5")
        4
        """
        points = (
            self.pair_points if member_of(Pattern, pattern) is Pattern.PAIRS else self.meld_points
        )
        multiplier = self.wild_multiplier if flag(wild_discard, "wild_discard") else 1
        return points * multiplier * _stakes(self, indicator)

    def showing_points(self, *, indicator: Tile | str | None = None) -> int:
        """What each opponent loses when the twin is shown. ``indicator`` is as for `points`."""
        return self.indicator_points * _stakes(self, indicator)


STANDARD = Rules()


def _stakes(rules: Rules, indicator: Tile | str | None) -> int:
    color = None if indicator is None else wild_for(indicator).color
    return 2 if rules.double_red_black and color in (Color.RED, Color.BLACK) else 1


def win_points(rules: Rules, pattern: Pattern, on_wild: bool, indicator: Tile) -> int:
    """Ask `Rules.points`, which a subclass may have overridden without its ``indicator``."""
    if _takes_indicator(type(rules).points):
        return rules.points(pattern, on_wild, indicator=indicator)
    return rules.points(pattern, on_wild) * _stakes(rules, indicator)


@lru_cache(maxsize=32)
def _takes_indicator(points: Callable[..., int]) -> bool:
    parameters = inspect.signature(points).parameters.values()
    return any(it.name == "indicator" or it.kind is it.VAR_KEYWORD for it in parameters)


def checked_rules(rules: object) -> Rules:
    return checked(rules, Rules, "rules to be a Rules of classic Okey")
