"""``score`` for classic Okey."""

from __future__ import annotations

from argparse import Namespace
from contextlib import suppress

from okey_rules import Entry, OkeyError, Pad, Pattern, Rules, solve
from okey_rules.cli._entries import entries, refuse_options
from okey_rules.cli._terminal import complain
from okey_rules.cli._typing import read_pattern
from okey_rules.rules import form_of

PAD = Pad


def entry(args: Namespace, rules: Rules) -> Entry:
    refuse_options(args, "101", "opened", "wilds", "fines", "from_hand", "worths")
    held, pattern = entries(args.held), Pattern.MELDS
    with suppress(OkeyError, LookupError, TypeError):  # The pad says what is wrong.
        if held and (win := solve(held[args.winner], args.indicator, rules=rules)):
            pattern = win.pattern
    pattern = pattern if args.pattern is None else read_pattern(args.pattern) or args.pattern
    how = {"on_wild": args.on_wild, "shown_by": args.shown_by}
    found = Entry(args.indicator, winner=args.winner, pattern=pattern, held=held, **how)
    Pad(rules, [found])  # It is refused before any note is printed.
    others = [it for seat, it in enumerate(held or ()) if seat != args.winner and it is not None]
    if others and not form_of(rules).counts_hands:
        complain("note: these rules do not score hands; --rule scoring=leftovers does")
    return found
