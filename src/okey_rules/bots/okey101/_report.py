"""What the arena reports of Okey 101, where points are a penalty."""

import attrs

from okey_rules.bots import _report
from okey_rules.bots._report import Estimate
from okey_rules.okey101 import Rules


@attrs.frozen
class BotStanding(_report.BotStanding):
    """How one bot did. ``points_lost`` is its total in an average game, and may be negative."""

    points_a_round: Estimate
    """What it scored in an average round. The lower the better."""


@attrs.frozen
class ArenaReport(_report.ArenaReport):
    """The outcome of an arena of Okey 101. A round is decided if somebody finished."""

    standings: tuple[BotStanding, ...]

    def _points(self) -> tuple[str, list[Estimate]]:
        return "points a round (lower is better)", [bot.points_a_round for bot in self.standings]


def with_points_a_round(standing: _report.BotStanding, rules: Rules) -> BotStanding:
    a_round = Estimate(*(points / rules.rounds for points in attrs.astuple(standing.points_lost)))
    return BotStanding(**attrs.asdict(standing, recurse=False), points_a_round=a_round)
