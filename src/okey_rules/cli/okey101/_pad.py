"""``score`` for Okey 101."""

from __future__ import annotations

from argparse import Namespace

from okey_rules import Scorecard
from okey_rules.cli._entries import entries, refuse_options
from okey_rules.cli._terminal import CommandError
from okey_rules.okey101 import Rules, score_round


def score(args: Namespace, rules: Rules) -> Scorecard:
    refuse_options(args, "classic", "pattern", "shown_by")
    if (opened := entries(args.opened)) is None:
        raise CommandError("Okey 101 needs --opened, with melds, pairs or - for each seat")
    return score_round(
        args.indicator,
        opened=opened,
        held=entries(args.held),
        wilds=entries(args.wilds),
        winner=args.winner,
        on_wild=args.on_wild,
        from_hand=bool(args.from_hand),
        fines=entries(args.fines),
        rules=rules,
    )
