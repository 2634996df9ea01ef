"""``score`` for classic Okey."""

from __future__ import annotations

from argparse import Namespace
from contextlib import suppress

from okey_rules import OkeyError, Pattern, Rules, Scorecard, score_round, solve
from okey_rules.cli._entries import entries, refuse_options
from okey_rules.cli._terminal import complain
from okey_rules.cli._typing import read_pattern
from okey_rules.rules import form_of


def score(args: Namespace, rules: Rules) -> Scorecard:
    refuse_options(args, "101", "opened", "wilds", "fines", "from_hand")
    held, pattern = entries(args.held), Pattern.MELDS
    with suppress(OkeyError, LookupError, TypeError):  # `score_round` says what is wrong.
        if held and (win := solve(held[args.winner], args.indicator, rules=rules)):
            pattern = win.pattern
    card = score_round(
        args.indicator,
        winner=args.winner,
        pattern=pattern if args.pattern is None else read_pattern(args.pattern) or args.pattern,
        on_wild=args.on_wild,
        shown_by=args.shown_by,
        held=held,
        rules=rules,
    )
    others = [it for seat, it in enumerate(held or ()) if seat != args.winner and it is not None]
    if others and not form_of(rules).counts_hands:
        complain("note: these rules do not score hands; --rule scoring=leftovers does")
    return card
