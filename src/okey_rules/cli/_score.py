"""``okey-rules score``."""

from __future__ import annotations

import json
from argparse import ArgumentParser, Namespace

from okey_rules import Scorecard, to_data
from okey_rules.cli._house_rules import read_rules
from okey_rules.cli._parts import parts_of
from okey_rules.cli._terminal import say
from okey_rules.variants._finding import game_named
from okey_rules.words._scorecards import of_card
from okey_rules.words._speaker import Speaker


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("--indicator", required=True, metavar="TILE", help="the tile that lay face up")
    add("--winner", type=int, metavar="SEAT", help="who finished (default: nobody)")
    add("--on-wild", action="store_true", help="the winner's last discard was a wild")
    add("--held", nargs="+", metavar="HAND", help="each seat's tiles in quotes, or their sum")
    add("--json", action="store_true", help="print the card as JSON")
    add = parser.add_argument_group("classic Okey").add_argument
    add("--pattern", help="melds or pairs (default: that of the winner's tiles, or else melds)")
    add("--shown-by", type=int, metavar="SEAT", help="who showed the indicator's twin")
    add = parser.add_argument_group("Okey 101").add_argument
    add("--opened", nargs="+", metavar="HOW", help="for each seat: melds, pairs or -")
    add("--wilds", nargs="+", metavar="N", help="how many wilds each seat holds, beside a sum")
    add("--fines", nargs="+", metavar="N", help="each seat's fines in the round")
    add("--from-hand", action="store_const", const=True, help="the winner finished from hand")


def run(args: Namespace) -> int:
    rules = read_rules(args)
    card: Scorecard = parts_of(game_named(args.game)).score(args, rules)
    if args.json:
        print(json.dumps(to_data(card)))
    else:
        say("\n".join(of_card(Speaker(args.lang, short=True), card, every_seat=True)))
    return 0
