"""``okey-rules check``: one hand, a file of hands or a sheet."""

from __future__ import annotations

import io
import json
import sys
from argparse import Namespace
from typing import TextIO

from okey_rules import Hand, NotationError, OkeyError, Tile, indicator_for, to_data
from okey_rules._support._sizes import LONGEST_TEXT
from okey_rules.cli._files import check_writable, lines, opened, write
from okey_rules.cli._sheet import check_sheet
from okey_rules.cli._terminal import (
    BAD_INPUT,
    LOSES,
    WINS,
    AddArgument,
    CommandError,
    complain,
    explained,
    refuse_together,
    refuse_without,
    say,
)
from okey_rules.cli._typing import TURKISH, read_rules, refuse_ambiguous_letter
from okey_rules.render import svg, text
from okey_rules.tiles._bag import read_indicator
from okey_rules.tiles._spelling import misspelt, refuse_k_among
from okey_rules.variants import game_of_rules
from okey_rules.words._speaker import Speaker


def add_arguments(add: AddArgument) -> None:
    add("tiles", nargs="*", metavar="TILES", help="quoted or not")
    add("--indicator", metavar="TILE", help="the face-up tile; in a file, for hands that have none")
    add("--wild", metavar="TILE", help="the tile that is wild, in place of --indicator")
    add("--file", help="check a hand a line, as INDICATOR | TILES; - reads the input")
    add("--csv", metavar="FILE", help="check a sheet with a hand a row, and print it with verdicts")
    add("--output", metavar="FILE", help="with --csv, save the checked sheet for a spreadsheet")
    add("--json", action="store_true", help="print JSON, one line for each hand")
    add("--svg", metavar="FILE", help="also draw the hand in this file")


def run(_: Speaker, args: Namespace) -> int:
    """Say whether 14 or 15 tiles win, and what would help.

    With --game 101, say whether up to 22 tiles open. Exits 0 if they do, 1 if not and 2 for bad
    input; for a file, with the highest of these.
    """
    rules = read_rules(args)
    refuse_together(args, "csv", "tiles", "file", "json", "svg")
    refuse_together(args, "file", "tiles", "svg")
    refuse_together(args, "wild", "indicator")
    refuse_without(args, ["csv"], "output")
    if args.encoding is not None and args.csv is None and args.file is None:
        raise CommandError("--encoding needs --file or --csv")
    for typed in (args.indicator or args.wild or "", " ".join(args.tiles)):
        refuse_ambiguous_letter(_, typed)
    indicator = None if args.indicator is None else read_indicator(args.indicator).tile
    indicator = indicator if args.wild is None else indicator_for(args.wild)
    for path in filter(None, (args.svg, args.output)):
        check_writable(path, args.force)  # Better to fail now than after a long sheet.
    if args.csv is not None:
        return _check_csv(_, args, indicator, rules)
    if args.file is not None:
        with opened(args.file, args.encoding) as file:
            return _check_file(_, file, indicator, rules, args.json)
    if not args.tiles or indicator is None:
        raise CommandError("check needs tiles with --indicator or --wild, or else --file or --csv")
    report = game_of_rules(rules).check_hand(" ".join(args.tiles), indicator, rules=rules)
    if args.svg is not None:
        write(args.svg, svg(report, lang=_.lang))
    if args.json:
        print(json.dumps(to_data(report)))
    else:
        say(text(report, lang=_.lang))
    return WINS if report else LOSES


def _check_csv(_: Speaker, args: Namespace, indicator: Tile | None, rules: object) -> int:
    saved = None if args.output is None else io.StringIO()
    with opened(args.csv, args.encoding) as file:
        tally = check_sheet(_, file, indicator, rules, saved)
        data = None if saved is None else file.encoded_alike(saved.getvalue())
    if data is not None:  # The input is closed by now, so the output may replace it.
        write(args.output, data)
    print(tally.summary, file=sys.stderr)
    return tally.status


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
        raise misspelt("bad_line", line, "is not INDICATOR | TILES; or give --indicator")
    try:
        return tiles, read_indicator(indicator).tile
    except NotationError as error:
        if error.code != "not_one_tile":
            raise
        cause = "needs one tile, the indicator, before the first bar"
        raise misspelt("bad_line", line, cause) from None


def _check_file(
    _: Speaker, file: TextIO, indicator: Tile | None, rules: object, as_json: bool
) -> int:
    status = WINS
    for number, line in enumerate(lines(file, LONGEST_TEXT), start=1):
        blank = not line.strip() and len(line) <= LONGEST_TEXT
        if blank or line.lstrip().startswith("#"):
            continue
        try:
            tiles, shown = _split_line(line, indicator)
            if _.lang == TURKISH:
                refuse_k_among(line, is_turkish=True)
            report = game_of_rules(rules).check_hand(tiles, shown, rules=rules)
        except OkeyError as error:
            status = BAD_INPUT
            complain(_("line {line}: {text}", line=number, text=explained(_, error)))
            fields: dict[str, object] = {"error": to_data(error)}
        else:
            status = max(status, WINS if report else LOSES)
            fields = to_data(report) if as_json else {}
            if not as_json:
                headline = text(report, lang=_.lang).partition("\n")[0]
                say(_("line {line}: {text}", line=number, text=headline))
        if as_json:
            print(json.dumps({"line": number, **fields}), flush=True)
    return status
