"""``okey-rules review``."""

from __future__ import annotations

import json
import sys
from argparse import Namespace
from collections.abc import Iterable, Iterator, Mapping
from html import escape
from os.path import realpath
from typing import TYPE_CHECKING

from okey_rules import Rack, to_data
from okey_rules._support._sizes import LARGEST_POINTS
from okey_rules.analysis import Decision, Review, outlook
from okey_rules.analysis._advice import decisions_in, summed_up
from okey_rules.cli._files import check_writable, write
from okey_rules.cli._play import add_record, read_record
from okey_rules.cli._terminal import (
    AddArgument,
    CommandError,
    check_number,
    clear_progress,
    refuse_without,
    say,
    show_progress,
)
from okey_rules.render import text
from okey_rules.render._chart import chart
from okey_rules.render._svg import decision_svg
from okey_rules.words._coach import (
    MISTAKES_TOLD,
    WHAT_A_POINT_IS,
    comparison,
    cost,
    mistakes_in,
    summary,
)
from okey_rules.words._speaker import Speaker

if TYPE_CHECKING:
    from okey_rules.variants import AnyState, AnyView

_MOST_MARKS = 8
_PAGE = """<!DOCTYPE html>
<html lang="{lang}">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}</title>
<style>
body {{ font: 1rem/1.4 sans-serif; max-width: 48rem; margin: auto; padding: 0 .75rem 2rem }}
svg {{ display: block; max-width: 100%; height: auto }}
h3 {{ margin: 2rem 0 .5rem }}
p {{ margin: .4rem 0; overflow-wrap: anywhere }}
</style>
<h1>{title}</h1>
{body}
</html>
"""


def add_arguments(add: AddArgument) -> None:
    add_record(add)
    add("--top", type=int, default=MISTAKES_TOLD, metavar="N", help="mistakes for each seat")
    add("--json", action="store_true", help="print every decision as JSON instead")
    add("--round", type=int, metavar="N", help="for --svg (default: that of the costliest choice)")
    add("--svg", metavar="FILE", help="also chart one round in this file")
    add("--html", metavar="FILE", help="also write a page with pictures")


def run(_: Speaker, args: Namespace) -> int:
    """Estimate each seat's costliest choices in a saved record, and say what was better."""
    record = read_record(args.file, args.encoding)
    states = {state.step: state for state in record.replay()}
    first, last = record.start.round_number, states[max(states)].round_number
    check_number(args.top, "--top", 0, LARGEST_POINTS)
    if args.round is not None:
        check_number(args.round, "--round", first, last)
    refuse_without(args, ["svg"], "round")
    paths = [path for path in (args.svg, args.html) if path is not None]
    if len(set(map(realpath, paths))) < len(paths):
        raise CommandError("--svg and --html name the same file")
    for path in paths:
        check_writable(path, args.force, args.file)
    decisions = _with_progress(decisions_in(record), max(states))
    review = summed_up(decisions, record.start.rules.players)
    mistakes = mistakes_in(review)
    if args.svg is not None:
        number = args.round or (states[mistakes[0].step].round_number if mistakes else first)
        marked = [it for it in mistakes if it.round_number == number][:_MOST_MARKS]
        write(
            args.svg,
            chart(_, number, _chances(states, number), marked, True, record.start.rules.partners),
        )
    if args.html is not None:
        write(args.html, _page(_, review, states, range(first, last + 1)))
    if args.json:
        print(json.dumps(to_data(review)))
    else:
        say("\n".join(_report(_, review, states, args.top)))
    return 0


def _with_progress(decisions: Iterable[Decision], steps: int) -> Iterator[Decision]:
    if not sys.stderr.isatty():
        yield from decisions
        return
    try:
        for decision in decisions:
            show_progress(decision.step, steps)
            yield decision
    finally:
        clear_progress()


def _chances(states: Mapping[int, AnyState], number: int) -> dict[int, list[float]]:
    return {
        step: [
            outlook(state.view(seat, recall=True)).team_chance for seat in range(len(state.scores))
        ]
        for step, state in states.items()
        if state.round_number == number
    }


def _when(_: Speaker, view: AnyView) -> str:
    """A seat's turns count from 1."""
    turn = view.turn // view.rules.players + 1
    return _("Round {round}, turn {turn}.", round=view.round_number, turn=turn)


def _offer(_: Speaker, view: AnyView) -> list[str]:
    return [_.with_wild(view.wild)("On offer: {tile}.", tile=view.offered)] if view.offered else []


def _report(_: Speaker, review: Review, states: Mapping[int, AnyState], top: int) -> Iterator[str]:
    for seat in range(len(review.lost)):
        yield summary(_, review, seat)
        for mistake in [it for it in mistakes_in(review) if it.seat == seat][:top]:
            view = states[mistake.step].view(seat)
            rack = Rack.of(view.hand, rows=1, width=45).sorted(view)
            lines = [
                _("Hand: {tiles}", tiles=text(rack, view.indicator, lang=_.lang)),
                *_offer(_, view),
            ]
            yield f"  {_when(_, view)} {cost(_, mistake)}"
            yield from (f"    {line}" for line in (*lines, *comparison(_, mistake)))
    if top and mistakes_in(review):
        yield _(WHAT_A_POINT_IS)


def _page(_: Speaker, review: Review, states: Mapping[int, AnyState], rounds: range) -> str:
    """Each round's chart, and under it the position at each mistake, in the order of play."""
    told = [*(summary(_, review, seat) for seat in range(len(review.lost))), _(WHAT_A_POINT_IS)]
    told.append(_("A cross marks the tile that was played, and a tick the better one."))
    parts = [f"<p>{escape(line)}</p>" for line in told]
    partners = states[min(states)].rules.partners
    for number in rounds:
        marked = sorted(
            (it for it in mistakes_in(review) if it.round_number == number), key=lambda it: it.step
        )
        parts.append(f"<h2>{escape(_('Round {round}.', round=number))}</h2>")
        parts.append(chart(_, number, _chances(states, number), marked, False, partners))
        for rank, mistake in enumerate(marked, 1):
            view = states[mistake.step].view(mistake.seat)
            who = _.seat(mistake.seat, starts_a_sentence=True)
            parts.append(f"<h3>({rank}) {escape(f'{who}: {_when(_, view)}')}</h3>")
            parts.append(decision_svg(_, view, mistake))
            in_full = Speaker(_.lang)
            told = [*_offer(in_full, view), *comparison(in_full, mistake), cost(_, mistake)]
            parts += [f"<p>{escape(line)}</p>" for line in told]
    return _PAGE.format(lang=_.lang, title=escape(_("Review of the game")), body="\n".join(parts))
