"""What the arena reports."""

import attrs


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
    """The bot's ``__name__``, or else its class's."""
    round_share: Estimate
    """Its share of the rounds that somebody won."""
    game_share: Estimate
    """Its share of the games. The winners of a game split it evenly."""
    points_lost: Estimate
    """The points against it in an average game. A gain is negative."""


@attrs.frozen
class ArenaReport:
    """The outcome of `arena`. Its text is a table."""

    games: int
    """The games played."""
    rounds: int
    """The rounds in those games."""
    decided_rounds: int
    """The rounds that somebody won."""
    standings: tuple[BotStanding, ...]
    """One for each bot, in the order given."""

    def _points(self) -> tuple[str, list[Estimate]]:
        return "points lost a game", [bot.points_lost for bot in self.standings]

    def __str__(self) -> str:
        heading, points = self._points()
        rows = [("bot", "rounds won", "games won", heading)] + [
            (bot.name, _cell(bot.round_share, "%"), _cell(bot.game_share, "%"), _cell(own, "f"))
            for bot, own in zip(self.standings, points, strict=True)
        ]
        widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
        lines = ["   ".join(map(str.ljust, row, widths)).rstrip() for row in rows]
        total = f"games: {self.games:,}; rounds: {self.rounds:,}; decided: {self.decided_rounds:,}"
        return "\n".join([*lines, f"{total}; 95% intervals in brackets"])


def _cell(estimate: Estimate, style: str) -> str:
    return f"{estimate.value:.1{style}} ({estimate.low:.1{style}} to {estimate.high:.1{style}})"
