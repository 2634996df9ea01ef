"""``okey-rules check``: one hand, a file of hands or a sheet."""

from __future__ import annotations

import io
import json
import sys
from argparse import Namespace
from typing import TextIO

from okey_rules import Hand, NotationError, OkeyError, Tile, to_data, wild_for
from okey_rules._checks import quote
from okey_rules._support._sizes import LONGEST_TEXT
from okey_rules.cli._files import check_writable, lines, opened, write
from okey_rules.cli._house_rules import read_rules
from okey_rules.cli._parts import Judgement, parts_of
from okey_rules.cli._sheet import check_sheet
from okey_rules.cli._terminal import BAD_INPUT, WINS, CommandError, complain, say
from okey_rules.variants._finding import game_of_rules


def _analysis_for(rules: object) -> type[Judgement]:
    return parts_of(game_of_rules(rules)).judge


def run(args: Namespace) -> int:
    rules = read_rules(args)
    if args.output is not None and args.csv is None:
        raise CommandError("--output needs --csv")
    if args.encoding is not None and args.csv is None and args.file is None:
        raise CommandError("--encoding needs --file or --csv")
    if args.csv is not None:
        if args.tiles or args.json or args.file is not None or args.svg is not None:
            raise CommandError("--csv does not go with tiles, --file, --json or --svg")
        return _check_csv(args, rules)
    if args.file is not None:
        if args.tiles or args.svg is not None:
            raise CommandError("--file does not go with tiles or --svg")
        indicator = _default_indicator(args)
        with opened(args.file, args.encoding) as file:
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


def _check_csv(args: Namespace, rules: object) -> int:
    indicator, saved = _default_indicator(args), None
    if args.output is not None:
        check_writable(args.output)  # Better to fail now than after a long sheet.
        saved = io.StringIO()
    with opened(args.csv, args.encoding) as file:
        tally = check_sheet(file, indicator, _analysis_for(rules), rules, saved)
    if saved is not None:  # The input is closed by now, so the output may replace it.
        write(args.output, saved.getvalue())
    print(tally.summary, file=sys.stderr)
    return tally.status


def _default_indicator(args: Namespace) -> Tile | None:
    """The indicator for the hands in a file that do not give their own."""
    if args.indicator is None:
        return None
    wild_for(args.indicator)  # This refuses a false joker once, instead of on every line.
    return Tile.parse(args.indicator)


def _is_one_tile(text: str) -> bool:
    try:
        return len(Hand(text)) == 1
    except OkeyError:
        return False


def _split_line(line: str, default: Tile | None) -> tuple[str, str]:
    """Split ``INDICATOR | TILES``, and return the tiles and the indicator.

    Bars may also separate groups or single tiles. So when there is a default indicator, a line
    has its own only if it starts with one tile and a bar, and the next part is not one tile too.
    """
    if len(line) > LONGEST_TEXT:
        raise NotationError("text_too_long", f"the line has over {LONGEST_TEXT:,} characters")
    indicator, bar, tiles = line.partition("|")
    if default is not None and (not _is_one_tile(indicator) or _is_one_tile(tiles.split("|")[0])):
        return line, default
    if not bar:
        raise NotationError(
            "bad_line", f"expected INDICATOR | TILES, got {quote(line)}; or give --indicator"
        )
    try:
        return tiles, Tile.parse(indicator)
    except NotationError as error:
        if error.code != "not_one_tile":
            raise
        raise NotationError(
            error.code, f"expected one tile, the indicator, before the first bar in {quote(line)}"
        ) from None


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
            fields: dict[str, object] = {"error": to_data(error)}
        else:
            status = max(status, analysis.status)
            fields = analysis.as_json()
            if not as_json:
                say(f"line {number}: {analysis.headline()}")
        if as_json:
            print(json.dumps({"line": number, **fields}), flush=True)
    return status
