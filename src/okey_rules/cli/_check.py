"""``okey-rules check``."""

from __future__ import annotations

import json
from argparse import Namespace
from typing import TextIO

from okey_rules import Hand, NotationError, OkeyError, Tile, wild_for
from okey_rules._checks import quote
from okey_rules._support._sizes import LONGEST_TEXT
from okey_rules.cli._files import lines, opened, write
from okey_rules.cli._house_rules import read_rules
from okey_rules.cli._parts import Judgement, parts_of
from okey_rules.cli._sheet import check_sheet
from okey_rules.cli._terminal import BAD_INPUT, WINS, CommandError, complain, say
from okey_rules.variants._finding import game_of_rules


def _analysis_for(rules: object) -> type[Judgement]:
    return parts_of(game_of_rules(rules)).judge


def run(args: Namespace) -> int:
    rules = read_rules(args)
    if args.csv is not None:
        if args.tiles or args.json or args.file is not None or args.svg is not None:
            raise CommandError("--csv does not go with tiles, --file, --json or --svg")
        indicator = _default_indicator(args)
        with opened(args.csv) as file:
            return check_sheet(file, indicator, _analysis_for(rules), rules)
    if args.file is not None:
        if args.tiles or args.svg is not None:
            raise CommandError("--file does not go with tiles or --svg")
        indicator = _default_indicator(args)
        with opened(args.file) as file:
            return _check_file(file, indicator, rules, args.json)
    if not args.tiles or args.indicator is None:
        raise CommandError("check needs tiles and --indicator, or --file or --csv")
    analysis = _analysis_for(rules)(" ".join(args.tiles), args.indicator, rules)
    if args.svg is not None:
        write(args.svg, analysis.picture())
    if args.json:
        print(json.dumps(analysis.as_json()))
    else:
        say("\n".join([analysis.headline(), *analysis.details()]))
    return int(analysis.status)


def _default_indicator(args: Namespace) -> Tile | None:
    if args.indicator is None:
        return None
    wild_for(args.indicator)  # A false joker is refused once, not on every line.
    return Tile.parse(args.indicator)


def _is_one_tile(text: str) -> bool:
    try:
        return len(Hand(text)) == 1
    except OkeyError:
        return False


def _split_line(line: str, default: Tile | None) -> tuple[str, str]:
    """The tiles and the indicator. Bars may also stand between groups, or between all the tiles."""
    if len(line) > LONGEST_TEXT:
        raise NotationError("text_too_long", f"the line has over {LONGEST_TEXT:,} characters")
    indicator, bar, tiles = line.partition("|")
    if default is not None and (not _is_one_tile(indicator) or _is_one_tile(tiles.split("|")[0])):
        return line, default
    if not bar:
        raise NotationError(
            "bad_line", f"expected INDICATOR | TILES, got {quote(line)}; or give --indicator"
        )
    return tiles, indicator


def _check_file(file: TextIO, indicator: Tile | None, rules: object, as_json: bool) -> int:
    status = WINS
    for number, line in enumerate(lines(file, LONGEST_TEXT), start=1):
        blank = not line.strip() and len(line) <= LONGEST_TEXT
        if blank or line.lstrip().startswith("#"):
            continue
        try:
            analysis = _analysis_for(rules)(*_split_line(line, indicator), rules)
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
