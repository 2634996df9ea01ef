"""``okey-rules review``."""

from __future__ import annotations

import json
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from okey_rules import Tile, to_data
from okey_rules._checks import quote
from okey_rules.analysis import Decision, Review, outlook
from okey_rules.analysis._review import decisions_in, summed_up
from okey_rules.cli._files import check_writable, write
from okey_rules.cli._play import read_record
from okey_rules.cli._terminal import CommandError, clear_progress, say, show_progress
from okey_rules.render._chart import chart, comparison, headline
from okey_rules.words._speaker import Speaker

if TYPE_CHECKING:
    from okey_rules.variants._protocol import AnyRecord

_MOST_MARKS = 8
_TOO_SMALL = 0.005
"""A loss that would be printed as 0.00."""

Rounds = dict[int, tuple[int, Tile]]
"""For each step, the number of its round and that round's wild."""


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("file", metavar="FILE", help="from play --record; - reads the input")
    add("--top", type=int, default=3, metavar="N", help="choices for each seat (default: 3)")
    add("--json", action="store_true", help="print every decision as JSON instead")
    add("--round", type=int, metavar="N", help="for --svg (default: that of the costliest choice)")


def run(args: Namespace) -> int:
    _, record = Speaker(args.lang, short=True), read_record(args)
    rounds = {state.step: (state.round_number, state.wild) for state in record.replay()}
    first, last = rounds[min(rounds)][0], rounds[max(rounds)][0]
    if args.top < 0:
        raise CommandError(f"--top cannot be {quote(args.top)}")
    if args.round is not None and (args.svg is None or not first <= args.round <= last):
        cause = f"--round goes with --svg, and this record has rounds {first} to {last}"
        raise CommandError(f"cannot chart round {quote(args.round)}: {cause}")
    if args.svg is not None:
        check_writable(args.svg, args.file)
    review = summed_up(
        _with_progress(decisions_in(record), max(rounds)), record.start.rules.players
    )
    mistakes = sorted(
        (it for it in review.decisions if it.loss >= _TOO_SMALL), key=lambda it: -it.loss
    )
    if args.svg is not None:
        number = args.round or (rounds[mistakes[0].step][0] if mistakes else first)
        marked = [it for it in mistakes if rounds[it.step][0] == number][:_MOST_MARKS]
        write(args.svg, chart(_, number, _chances(record, number), marked))
    if args.json:
        print(json.dumps(to_data(review)))
    else:
        say("\n".join(_report(_, review, mistakes, rounds, args.top)))
    return 0


def _with_progress(decisions: Iterable[Decision], steps: int) -> Iterator[Decision]:
    if not sys.stderr.isatty():
        yield from decisions
        return
    try:
        for decision in decisions:
            show_progress(f"{decision.step:,} of {steps:,} steps")
            yield decision
    finally:
        clear_progress()


def _chances(record: AnyRecord, number: int) -> dict[int, list[float]]:
    seats = range(record.start.rules.players)
    return {
        state.step: [outlook(state.view(seat, recall=True)).chance for seat in seats]
        for state in record.replay()
        if state.round_number == number
    }


def _report(
    _: Speaker, review: Review, mistakes: list[Decision], rounds: Rounds, top: int
) -> Iterator[str]:
    for seat, lost in enumerate(review.lost):
        count = sum(it.seat == seat for it in review.decisions)
        choices = _.ngettext("{count} choice", "{count} choices", count)
        yield _(
            "{Seat} lost an estimated {loss} points in {choices}.",
            seat=seat,
            loss=f"{lost:.2f}",
            choices=choices,
        )
        for mistake in [it for it in mistakes if it.seat == seat][:top]:
            number, wild = rounds[mistake.step]
            yield f"  {_('Round {round}.', round=number)} {headline(_, mistake)}"
            yield from (f"    {line}" for line in comparison(_.with_wild(wild), mistake))
