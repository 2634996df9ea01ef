"""``score`` for Okey 101."""

from __future__ import annotations

from argparse import Namespace

from okey_rules.cli._entries import entries, refuse_options
from okey_rules.cli._terminal import CommandError
from okey_rules.okey101 import Entry, Pad, Rules

PAD = Pad


def entry(args: Namespace, rules: Rules) -> Entry:
    refuse_options(args, "classic", "pattern", "shown_by")
    if (opened := entries(args.opened)) is None:
        raise CommandError("Okey 101 needs --opened, with melds, pairs or - for each seat")
    return Entry(
        args.indicator,
        opened=opened,
        held=entries(args.held),
        wilds=entries(args.wilds),
        winner=args.winner,
        on_wild=args.on_wild,
        from_hand=bool(args.from_hand),
        fines=entries(args.fines),
        worths=entries(args.worths),
    )
