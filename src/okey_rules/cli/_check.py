"""``okey-rules check``."""

from __future__ import annotations

import json
from argparse import Namespace
from typing import Any, TextIO

from okey_rules import (
    Hand,
    HandError,
    NotationError,
    OkeyError,
    Rules,
    Tile,
    arrange,
    improving,
    nearest,
    rank_discards,
    to_data,
    wild_for,
    winning_discards,
)
from okey_rules._checks import quote
from okey_rules._sizes import FULL_HAND_SIZE, HAND_SIZE, LONGEST_TEXT
from okey_rules.cli._files import lines, opened, write
from okey_rules.cli._house_rules import read_rules
from okey_rules.cli._terminal import BAD_INPUT, CommandError, complain, count, say
from okey_rules.render import svg, text

_WINS, _LOSES = 0, 1
_DISCARDS_SHOWN = 5


class _Analysis:
    """What the solver says of 14 or 15 tiles."""

    def __init__(self, tiles: str, indicator: str, rules: Rules) -> None:
        self.indicator = Tile.parse(indicator)
        self.hand = kept = Hand(tiles)
        if len(self.hand) not in (HAND_SIZE, FULL_HAND_SIZE):
            raise HandError(
                "wrong_count", f"expected {HAND_SIZE} or {FULL_HAND_SIZE} tiles, got {len(kept)}"
            )
        full = len(self.hand) == FULL_HAND_SIZE
        self.options = rank_discards(self.hand, indicator, rules=rules) if full else ()
        self.finishes = winning_discards(self.hand, indicator, rules=rules) if full else {}
        if full:
            kept -= self.options[0].tile
        self.nearest = nearest(kept, indicator, rules=rules)
        self.improving = improving(kept, indicator, rules=rules)
        self.distance = len(self.nearest.missing)
        self.status = _LOSES if self.distance else _WINS

    def as_json(self) -> dict[str, Any]:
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


def run(args: Namespace) -> int:
    rules = read_rules(args.rule)
    if args.file is not None:
        if args.tiles or args.indicator is not None or args.svg is not None:
            raise CommandError("--file does not go with tiles, --indicator or --svg")
        with opened(args.file) as file:
            return _check_file(file, rules, args.json)
    if not args.tiles or args.indicator is None:
        raise CommandError("check needs tiles and --indicator, or --file")
    analysis = _Analysis(" ".join(args.tiles), args.indicator, rules)
    if args.svg is not None:
        write(args.svg, _picture(analysis, rules))
    if args.json:
        print(json.dumps(analysis.as_json()))
    else:
        say("\n".join([analysis.headline(), *analysis.details()]))
    return analysis.status


def _picture(analysis: _Analysis, rules: Rules) -> str:
    if analysis.distance:
        best = arrange(analysis.hand, analysis.indicator, rules=rules)
        return svg(best, analysis.indicator, title=analysis.headline())
    win = analysis.nearest.win
    after = f" after discarding {analysis.options[0].tile}" if analysis.options else ""
    return svg(win, analysis.indicator, title=f"Wins with {win.pattern}{after}")


def _read_line(line: str, rules: Rules) -> _Analysis:
    if len(line) > LONGEST_TEXT:
        raise NotationError("text_too_long", f"the line has over {LONGEST_TEXT:,} characters")
    indicator, bar, tiles = line.partition("|")
    if not bar:
        raise NotationError("bad_line", f"expected INDICATOR | TILES, got {quote(line)}")
    return _Analysis(tiles, indicator, rules)


def _check_file(file: TextIO, rules: Rules, as_json: bool) -> int:
    status = _WINS
    for number, line in enumerate(lines(file, LONGEST_TEXT), start=1):
        blank = not line.strip() and len(line) <= LONGEST_TEXT
        if blank or line.lstrip().startswith("#"):
            continue
        try:
            analysis = _read_line(line, rules)
        except OkeyError as error:
            status = BAD_INPUT
            complain(f"line {number}: {error}")
            fields = {"error": {"code": error.code, "message": str(error)}}
        else:
            status = max(status, analysis.status)
            fields = analysis.as_json()
            if not as_json:
                say(f"line {number}: {analysis.headline()}")
        if as_json:
            print(json.dumps({"line": number, **fields}), flush=True)
    return status
