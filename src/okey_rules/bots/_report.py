"""What the arena reports.

95% intervals for games that share their deals.

Games on one deal are not independent, but deals are. So each figure is a ratio of two sums over
deals, and its variance comes from how much the deals differ: the usual cluster-robust estimate.
"""

from fractions import Fraction
from math import inf, sqrt
from typing import ClassVar

import attrs

from okey_rules import OkeyError
from okey_rules._checks import checked, printable, quote
from okey_rules._support._values import Extended
from okey_rules.words._speaker import ENGLISH, N_, Speaker, lined_up

REWARD_PARTS = 24
"""Every reward is a whole number of these parts of a point, so sums of them can be exact."""


@attrs.frozen
class Estimate:
    """A measured figure with its 95% interval."""

    value: float
    """As measured."""
    low: float
    """The interval's lower end."""
    high: float
    """The interval's upper end."""


@attrs.frozen
class BotStanding:
    """How one bot did."""

    name: str
    """The name that it was given; or its ``__name__``, its function's, or its class's.

    Different bots that would share such a name are numbered, as in ``<lambda> #2``.
    """
    round_share: Estimate
    """Its share of the rounds that somebody won."""
    game_share: Estimate
    """Its share of the games. The winners of a game split it evenly."""
    points_lost: Estimate
    """The points against it in an average game. A gain is negative."""


@attrs.frozen
class DealResult:
    """The games that `arena` played on one deal. The tuples are by bot, in the order given."""

    games: int
    """One for each seating."""
    rounds: int
    """The rounds in those games."""
    rounds_won: tuple[int, ...]
    """The rounds that each won."""
    games_won: tuple[float, ...]
    """The games that each won. The winners of a game split it evenly."""
    points_lost: tuple[int, ...]
    """The points against each. A gain is negative."""
    rewards: tuple[float, ...]
    """The sum of each one's rewards, as in training."""


@attrs.frozen(repr=False, getstate_setstate=False)
class ArenaReport(Extended):
    """The outcome of `arena`. Its text is a table."""

    games: int
    """The games played."""
    rounds: int
    """The rounds in those games."""
    decided_rounds: int
    """The rounds that somebody won."""
    standings: tuple[BotStanding, ...]
    """One for each bot, in the order given."""
    teams: tuple[BotStanding, ...] = ()
    """Under ``partners``, the sums for the first and third bots, and for the second and fourth."""
    deals: tuple[DealResult, ...] = attrs.field(default=(), repr=False)
    """The figures of each deal. A report of an earlier release has none."""

    _POINTS: ClassVar[str] = "points_lost"
    _HEADING: ClassVar[str] = N_("points lost a game")

    def difference(self, first: str, second: str) -> Estimate:
        """The first's mean reward a round less the second's, paired by deal.

        Bots of one name are pooled. If the interval is all above 0, the first is the stronger.
        """
        if not self.deals:
            raise OkeyError("bad_argument", "this report has no deals: run the arena again")
        these, those, ratio = self._bots_called(first), self._bots_called(second), Ratio()
        for deal in self.deals:
            ours, theirs = (
                sum(round(deal.rewards[bot] * REWARD_PARTS) for bot in bots)
                for bots in (these, those)
            )
            parts = REWARD_PARTS * len(these) * len(those)
            ratio.add(ours * len(those) - theirs * len(these), deal.rounds * parts)
        return Estimate(*ratio.mean(-inf))

    def _bots_called(self, name: str) -> list[int]:
        names = [standing.name for standing in self.standings]
        if printable(checked(name, str, "a bot's name")) not in names:
            cause = f"no bot is called {quote(name)}; use {', '.join(dict.fromkeys(names))}"
            raise OkeyError("bad_argument", cause)
        return [bot for bot, other in enumerate(names) if other == printable(name)]

    def __str__(self) -> str:
        return self._table(Speaker(ENGLISH))

    def _table(self, _: Speaker) -> str:
        rows = [[_("bot"), _("rounds won"), _("games won"), _(self._HEADING)]]
        for bot in (*self.standings, *self.teams):
            shares = (
                _cell(_, it, N_("{chance}%"), 100) for it in (bot.round_share, bot.game_share)
            )
            rows.append([bot.name, *shares, _cell(_, getattr(bot, self._POINTS), "{chance}", 1)])
        total = _(
            "games: {games}; rounds: {rounds}; decided: {decided}; 95% intervals in brackets",
            games=_.thousands(self.games),
            rounds=_.thousands(self.rounds),
            decided=_.thousands(self.decided_rounds),
        )
        return "\n".join([*lined_up(rows, "<<<<", "   "), total])


def table_of(_: Speaker, report: ArenaReport) -> str:
    return report._table(_)


def _cell(_: Speaker, estimate: Estimate, form: str, times: int) -> str:
    value, low, high = (_(form, chance=_.decimal(it * times)) for it in attrs.astuple(estimate))
    return _("{value} ({low} to {high})", value=value, low=low, high=high)


_NORMAL = 1.959964
_STUDENT = (12.706, 4.303, 3.182, 2.776, 2.571)


def _quantile(freedom: int) -> float:
    """Student's t for a two-sided 95%: from a table at first, then from its series."""
    if freedom <= len(_STUDENT):
        return _STUDENT[freedom - 1]
    z = _NORMAL
    first = (z**3 + z) / 4
    second = (5 * z**5 + 16 * z**3 + 3 * z) / 96
    third = (3 * z**7 + 19 * z**5 + 17 * z**3 - 15 * z) / 384
    return z + first / freedom + second / freedom**2 + third / freedom**3


class Ratio:
    """Running sums of integers. They are exact, so the order of the deals cannot matter."""

    def __init__(self) -> None:
        self._deals = self._top = self._bottom = 0
        self._top_top = self._top_bottom = self._bottom_bottom = 0

    def add(self, top: int, bottom: int) -> None:
        if bottom:
            self._deals += 1
            self._top += top
            self._bottom += bottom
            self._top_top += top * top
            self._top_bottom += top * bottom
            self._bottom_bottom += bottom * bottom

    def _value(self) -> Fraction:
        return Fraction(self._top, self._bottom or 1)

    def _variance(self) -> Fraction:
        value = self._value()
        squares = self._top_top - 2 * value * self._top_bottom + value**2 * self._bottom_bottom
        return squares * self._deals / (self._deals - 1) / self._bottom**2

    def mean(self, lowest: float = 0.0) -> tuple[float, float, float]:
        """The value and its interval, for a figure that cannot be below ``lowest``."""
        value = float(self._value())
        if self._deals < 2:
            return value, lowest, inf
        margin = _quantile(self._deals - 1) * sqrt(self._variance())
        return value, max(lowest, value - margin), value + margin

    def share(self) -> tuple[float, float, float]:
        """The value and its interval, for a figure between 0 and 1.

        It is Wilson's interval, on as many independent trials as would give the same variance.
        If all the deals agree, each counts as one trial: never winning does not prove 0%.
        """
        exact = self._value()
        value = float(exact)
        if self._deals < 2:
            return value, 0.0, 1.0
        variance = self._variance()
        trials = float(exact * (1 - exact) / variance) if variance else self._deals
        pull = _quantile(self._deals - 1) ** 2 / trials
        centre = (value + pull / 2) / (1 + pull)
        margin = sqrt(pull * value * (1 - value) + pull**2 / 4) / (1 + pull)
        return value, max(0.0, min(value, centre - margin)), min(1.0, max(value, centre + margin))
