"""What the arena reports of Okey 101, where points are a penalty."""

from typing import ClassVar

import attrs

from okey_rules.bots import _report
from okey_rules.bots._report import DealResult, Estimate
from okey_rules.okey101 import Rules
from okey_rules.words._speaker import N_


@attrs.frozen
class BotStanding(_report.BotStanding):
    """How one bot did. ``points_lost`` is its total in an average game, and may be negative."""

    points_a_round: Estimate
    """What it scored in an average round. The lower the better."""


@attrs.frozen(repr=False, getstate_setstate=False)
class ArenaReport(_report.ArenaReport):
    """The outcome of an arena of Okey 101. A round is decided if somebody finished."""

    standings: tuple[BotStanding, ...]
    # attrs moves a field that is named again to the end, so those after it are named again too.
    teams: tuple[BotStanding, ...] = attrs.field(default=(), eq=False)
    deals: tuple[DealResult, ...] = attrs.field(default=(), eq=False, repr=False)

    _POINTS: ClassVar[str] = "points_a_round"
    _HEADING: ClassVar[str] = N_("points a round (lower is better)")


def with_points_a_round(standing: _report.BotStanding, rules: Rules) -> BotStanding:
    a_round = Estimate(*(points / rules.rounds for points in attrs.astuple(standing.points_lost)))
    return BotStanding(**attrs.asdict(standing, recurse=False), points_a_round=a_round)
