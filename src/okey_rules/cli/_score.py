"""``okey-rules score``."""

from __future__ import annotations

import json
import os
import re
from argparse import SUPPRESS, ArgumentParser, Namespace
from itertools import takewhile
from typing import Any

import attrs

from okey_rules import to_data
from okey_rules._support._sizes import LONGEST_JSON
from okey_rules.cli._entries import entries
from okey_rules.cli._files import file_to_write, opened, write
from okey_rules.cli._house_rules import read_rules
from okey_rules.cli._parts import parts_of
from okey_rules.cli._terminal import CommandError, say
from okey_rules.documents._json import read_json
from okey_rules.render import text
from okey_rules.variants._finding import CLASSIC, game_named, game_of_document
from okey_rules.words._scorecards import of_card
from okey_rules.words._speaker import Speaker

_OF_A_ROUND = "indicator winner held pattern shown_by opened wilds fines worths from_hand"


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("--indicator", metavar="TILE", help="the tile that lay face up, if the score needs it")
    add("--winner", type=int, metavar="SEAT", help="who finished (default: nobody)")
    add("--on-wild", action="store_true", help="the winner's last discard was a wild")
    add("--held", nargs="+", metavar="HAND", help="each seat's tiles in quotes, or their sum")
    add("--amend", nargs="+", metavar="N", help="add these to the scores; then any reason")
    add("--json", action="store_true", help="print the card or the sheet as JSON")
    add = parser.add_argument_group("a whole game").add_argument
    add(
        "--sheet",
        type=file_to_write,
        metavar="FILE",
        help="add the round to this file, and print it",
    )
    add("--undo", action="store_true", help="remove the sheet's last round instead")
    add("--print", action="store_true", help="only print the sheet")
    add = parser.add_argument_group("classic Okey").add_argument
    add("--pattern", help="melds or pairs (default: that of the winner's tiles, or else melds)")
    add("--shown-by", type=int, metavar="SEAT", help="who showed the indicator's twin")
    # These were short for those two before there were --print and --sheet.
    add("--p", dest="pattern", help=SUPPRESS)
    add("--s", "--sh", dest="shown_by", type=int, help=SUPPRESS)
    add = parser.add_argument_group("Okey 101").add_argument
    add("--opened", nargs="+", metavar="HOW", help="for each seat: melds, pairs or -")
    add("--wilds", nargs="+", metavar="N", help="how many wilds each seat holds, beside a sum")
    add("--fines", nargs="+", metavar="N", help="each seat's fines in the round")
    add("--worths", nargs="+", metavar="N", help="the points or pairs of each seat's opening")
    add("--from-hand", action="store_const", const=True, help="the winner finished from hand")


def run(args: Namespace) -> int:
    has_round = args.on_wild or any(getattr(args, it) is not None for it in _OF_A_ROUND.split())
    jobs = args.undo + args.print + bool(has_round or args.amend)
    if (args.undo or args.print) and (args.sheet is None or jobs > 1):
        raise CommandError("--undo and --print each go with --sheet, and with no round")
    is_saved = args.sheet is not None and os.path.exists(args.sheet) and os.path.getsize(args.sheet)
    pad = _saved_pad(args) if is_saved or args.undo or args.print else _new_pad(args)
    if args.undo and not pad.entries:
        raise CommandError(f"{args.sheet} has no round to remove")
    if args.undo:
        pad = pad.remove(-1)
    elif not args.print and (has_round or not args.amend or args.sheet is None):
        pad = pad.add(parts_of(game_named(args.game)).entry(args, pad.rules))
    if args.amend:
        pad = pad.amend(*_amendment(args.amend))
    if args.sheet is not None and not args.print:
        write(args.sheet, pad.to_json() + "\n")
    if args.json:
        print(json.dumps(to_data(pad.cards[0] if args.sheet is None else pad)))
    elif args.sheet is None:
        say("\n".join(of_card(Speaker(args.lang, short=True), pad.cards[0], every_seat=True)))
    else:
        print(text(pad, lang=args.lang))
    return 0


def _new_pad(args: Namespace) -> Any:
    args.game = args.game or CLASSIC.name
    return parts_of(game_named(args.game)).pad(read_rules(args))


def _saved_pad(args: Namespace) -> Any:
    """The game and the rules may be given again, but only as the file has them."""
    with opened(args.sheet) as file:
        document = read_json(file.read(LONGEST_JSON + 1))
    game = game_of_document(document)
    pad = parts_of(game).pad.from_dict(document)
    if args.game not in (None, game.name):
        raise CommandError(f"{args.sheet} is a sheet of --game {game.name}")
    args.game = game.name
    if read_rules(args, **attrs.asdict(pad.rules)) != pad.rules:
        raise CommandError(f"{args.sheet} keeps the rules that it began with: {pad.rules}")
    return pad


def _amendment(typed: list[str]) -> tuple[list[object], str]:
    """The reason starts at the first argument that has a letter."""
    numbers = list(takewhile(lambda it: not re.search(r"[^\W\d_]", it), typed))
    return [it or 0 for it in entries(numbers) or []], " ".join(typed[len(numbers) :])
