"""House rules and the score table."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import Any, Literal, get_args

import attrs

from okey_rules._checks import WrongTypeError, integer, quote
from okey_rules._sizes import LARGEST_COUNT, LARGEST_POINTS
from okey_rules._values import Name, Value
from okey_rules.errors import RulesError

__all__ = ["STANDARD", "Pattern", "Rules"]

_Show = Literal["before_play", "first_turn", "never"]
_Validator = Callable[[object, "attrs.Attribute[Any]", Any], None]


class Pattern(Name):
    """The two ways to win: sets and runs, or seven pairs."""

    MELDS = "melds"
    PAIRS = "pairs"


def _bad_rule(name: str, allowed: str, value: object) -> RulesError:
    return RulesError("bad_rule", f"{name} must be {allowed}, not {quote(value)}")


def _plain_int(value: int) -> int:
    """Make a NumPy integer a plain one, and leave what is no integer for the validator."""
    try:
        return integer(value, "")
    except WrongTypeError:
        return value


def _plain_int_or_none(value: int | None) -> int | None:
    return None if value is None else _plain_int(value)


def _between(lowest: int, highest: int) -> _Validator:
    def check(_: object, field: attrs.Attribute[Any], value: object) -> None:
        if type(value) is not int or not lowest <= value <= highest:
            raise _bad_rule(field.name, f"a whole number from {lowest} to {highest:,}", value)

    return check


def _one_of(*choices: object) -> _Validator:
    def check(_: object, field: attrs.Attribute[Any], value: object) -> None:
        if not any(isinstance(value, type(choice)) and value == choice for choice in choices):
            raise _bad_rule(field.name, " or ".join(map(repr, choices)), value)

    return check


@attrs.frozen(kw_only=True, repr=False, getstate_setstate=False)
class Rules(Value):
    """The house rules. Every default is classic Okey, and `STANDARD` is ``Rules()``.

    >>> Rules(players=3, high_one=False)
    Rules(players=3, high_one=False)
    """

    players: int = attrs.field(default=4, converter=_plain_int, validator=_between(2, 4))
    """2, 3 or 4. The stock is what the deal leaves."""
    starting_score: int = attrs.field(
        default=20, converter=_plain_int, validator=_between(1, LARGEST_COUNT)
    )
    """What everyone starts with."""
    meld_points: int = attrs.field(
        default=2, converter=_plain_int, validator=_between(1, LARGEST_POINTS)
    )
    """What each opponent loses to sets and runs."""
    pair_points: int = attrs.field(
        default=4, converter=_plain_int, validator=_between(1, LARGEST_POINTS)
    )
    """What each opponent loses to seven pairs."""
    indicator_points: int = attrs.field(
        default=1, converter=_plain_int, validator=_between(0, LARGEST_POINTS)
    )
    """What each opponent loses when the indicator's twin is shown."""
    wild_multiplier: int = attrs.field(
        default=2, converter=_plain_int, validator=_between(1, LARGEST_POINTS)
    )
    """Multiplies the points of a win whose last discard is a wild."""
    high_one: bool = attrs.field(default=True, validator=_one_of(True, False))
    """Whether a 1 may follow 13 at the end of a run."""
    show: _Show = attrs.field(default="before_play", validator=_one_of(*get_args(_Show)))
    """When the twin may be shown, one of ``"before_play"``, ``"first_turn"`` or ``"never"``."""
    partners: bool = attrs.field(default=False, validator=_one_of(True, False))
    """Whether opposite seats are a team. It needs four players."""
    max_rounds: int | None = attrs.field(
        default=None,
        converter=_plain_int_or_none,
        validator=attrs.validators.optional(_between(1, LARGEST_COUNT)),
    )
    """The game also ends after this many rounds."""
    turn_limit: int = attrs.field(
        default=400, converter=_plain_int, validator=_between(1, LARGEST_COUNT)
    )
    """A round ends with no winner after this many discards."""

    def __attrs_post_init__(self) -> None:
        if self.partners and self.players != 4:
            raise RulesError("rules_conflict", f"partners needs 4 players, not {self.players}")

    def points(self, pattern: Pattern | str, wild_discard: bool = False) -> int:
        """What each opponent loses to a win.

        >>> STANDARD.points("melds"), STANDARD.points("pairs", wild_discard=True)
        (2, 8)
        """
        points = self.pair_points if Pattern(pattern) is Pattern.PAIRS else self.meld_points
        return points * self.wild_multiplier if wild_discard else points

    def __repr__(self) -> str:
        changed = attrs.asdict(self, filter=lambda field, value: value != field.default)
        return f"Rules({', '.join(f'{name}={value!r}' for name, value in changed.items())})"

    def __reduce__(self) -> tuple[object, ...]:
        # By name, so that a pickle still opens after a rule is added.
        return partial(Rules, **attrs.asdict(self)), ()


STANDARD = Rules()


def _checked_rules(rules: object) -> Rules:
    """Refuse anything but `Rules`."""
    if not isinstance(rules, Rules):
        raise WrongTypeError("rules to be a Rules", rules)
    return rules
