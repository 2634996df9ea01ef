"""What ``check`` says of one hand."""

from __future__ import annotations

from typing import ClassVar

from okey_rules import (
    Hand,
    HandError,
    Rules,
    Tile,
    arrange,
    distance,
    improving,
    nearest,
    rank_discards,
    solve,
    to_data,
    wild_for,
    winning_discards,
)
from okey_rules._support._sizes import FULL_HAND_SIZE, HAND_SIZE
from okey_rules.cli._terminal import LOSES, WINS, count
from okey_rules.render import svg, text

_DISCARDS_SHOWN = 5
_LOSING = [(LOSES, ["false", "", str(away), ""]) for away in range(HAND_SIZE + 1)]


def _check_size(hand: Hand) -> int:
    size = len(hand)
    if size not in (HAND_SIZE, FULL_HAND_SIZE):
        raise HandError(
            "wrong_count", f"expected {HAND_SIZE} or {FULL_HAND_SIZE} tiles, got {size}"
        )
    return size


class Analysis:
    """What the solver says of 14 or 15 tiles."""

    columns: ClassVar[tuple[str, ...]] = ("wins", "pattern", "distance")
    verb: ClassVar[str] = "winning"

    @staticmethod
    def cells(hand: Hand, indicator: str, rules: Rules) -> tuple[int, list[str]]:
        """The status, and what a sheet gets under `columns` and ``error``."""
        size = _check_size(hand)
        if away := distance(hand, indicator, rules=rules):
            return _LOSING[away]
        if size == FULL_HAND_SIZE:
            points = winning_discards(hand, indicator, rules=rules)
            hand -= max(points, key=points.__getitem__)
        win = solve(hand, indicator, rules=rules)
        assert win is not None
        return WINS, ["true", win.pattern, "0", ""]

    def __init__(self, tiles: str, indicator: str, rules: Rules) -> None:
        self._rules = rules
        self.indicator = Tile.parse(indicator)
        self.hand = kept = Hand(tiles)
        full = _check_size(kept) == FULL_HAND_SIZE
        self.options = rank_discards(self.hand, indicator, rules=rules) if full else ()
        self.finishes = winning_discards(self.hand, indicator, rules=rules) if full else {}
        if full:
            kept -= self.options[0].tile
        self.nearest = nearest(kept, indicator, rules=rules)
        self.improving = improving(kept, indicator, rules=rules)
        self.distance = len(self.nearest.missing)
        self.status = LOSES if self.distance else WINS

    def as_json(self) -> dict[str, object]:
        fields = {
            "indicator": self.indicator,
            "wild": wild_for(self.indicator),
            "tiles": self.hand,
            "wins": not self.distance,
            "distance": self.distance,
            "win": None if self.distance else self.nearest.win,
            "nearest": self.nearest if self.distance else None,
            "improving": self.improving,
        }
        data = {name: to_data(value) for name, value in fields.items()}
        if self.options:
            data |= {"winning_discards": self.finishes, "discards": to_data(self.options)}
        return data

    def headline(self) -> str:
        away = f"{count(self.distance, 'tile')} away"
        if self.finishes:
            each = (f"{tile} ({count(points, 'point')})" for tile, points in self.finishes.items())
            return f"Wins by discarding {', '.join(each)}"
        if self.distance:
            return f"No discard wins: {away}" if self.options else f"Does not win: {away}"
        return f"Wins with {self.nearest.win.pattern}: {text(self.nearest.win, self.indicator)}"

    def details(self) -> list[str]:
        layout = text(self.nearest.win, self.indicator)
        after = f" after {self.options[0].tile}" if self.options else ""
        if not self.distance:
            return [f"Layout{after}: {layout}"] if self.options else []
        found = [
            f"Nearest win{after}: {layout}",
            f"Missing: {self.nearest.missing}",
            f"Spare: {self.nearest.spare}",
        ]
        if not self.options:
            return [*found, f"Tiles that help: {' '.join(self.improving)}"]
        return [*found, "Best discards:"] + [
            f"  {option.tile:<3} {option.distance} away, {count(option.outs, 'out')}: "
            + " ".join(option.improving)
            for option in self.options[:_DISCARDS_SHOWN]
        ]

    def picture(self) -> str:
        if self.distance:
            best = arrange(self.hand, self.indicator, rules=self._rules)
            return svg(best, self.indicator, title=self.headline())
        win = self.nearest.win
        after = f" after discarding {self.options[0].tile}" if self.options else ""
        return svg(win, self.indicator, title=f"Wins with {win.pattern}{after}")
