"""A chart of each seat's chance through a round, with the mistakes marked."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from html import escape
from textwrap import wrap

from okey_rules.analysis._estimates import Decision
from okey_rules.render._svg import box, label
from okey_rules.words._coach import comparison, cost
from okey_rules.words._speaker import Speaker

_LEFT, _TOP, _BOTTOM, _A_LINE = 56, 72, 372, 20
_PAPER, _GRID, _TEXT = "#fcfaf2", "#ddd8c4", "#222222"
# Each seat has a dash of its own, so that the lines can be told apart in grey too.
_PENS = (("#0072b2", "none"), ("#d55e00", "8 4"), ("#00805a", "2 3"), ("#a8458b", "10 3 2 3"))

Chances = Mapping[int, Sequence[float]]
"""For each step of a round, in order, each seat's chance."""


def chart(
    _: Speaker,
    number: int,
    chances: Chances,
    mistakes: Sequence[Decision],
    stands_alone: bool,
    partners: bool,
) -> str:
    """``mistakes`` are numbered on the lines. A chart that stands alone also lists them.

    One for a page is narrower, so that it can be read on a phone.
    """
    title = _("Round {round}: each seat's estimated chance of winning it", round=number)
    if partners:
        title = _("Round {round}: each team's chance, as each seat sees it", round=number)
    steps, width = list(chances), 860 if stands_alone else 520
    right = width - 24

    def x_of(step: int) -> float:
        return round(_LEFT + (right - _LEFT) * (step - steps[0]) / max(1, len(steps) - 1), 1)

    parts = [label(_LEFT, 28, title, 17, _TEXT, "start")]
    for percent in range(0, 101, 20):
        y = _y_of(percent / 100)
        parts.append(_line([(_LEFT, y), (right, y)], _GRID, "none", 1))
        parts.append(label(_LEFT - 12, y + 4, _("{chance}%", chance=percent), 14, _TEXT, "end"))
    for step in steps[:: 5 * (1 + len(steps) * 14 // width)]:
        parts.append(label(x_of(step), _BOTTOM + 18, str(step), 14, _TEXT))
    parts.append(label(right, _BOTTOM + 36, _("step"), 14, _TEXT, "end"))
    for seat, (ink, dash) in enumerate(_PENS[: len(chances[steps[0]])]):
        left = _LEFT + 114 * seat
        parts.append(_line([(left, 50), (left + 30, 50)], ink, dash, 2))
        parts.append(label(left + 36, 54, _.seat(seat, starts_a_sentence=True), 14, ink, "start"))
        parts.append(_line([(x_of(it), _y_of(chances[it][seat])) for it in steps], ink, dash, 2))
    y = _BOTTOM + 36
    for rank, mistake in enumerate(mistakes, 1):
        spot = x_of(mistake.step), _y_of(chances[mistake.step][mistake.seat])
        parts.append(_mark(_, *spot, rank, mistake))
        if stands_alone:
            parts.append(_mark(_, _LEFT + 9, y + _A_LINE, rank, mistake))
            who = _("{Seat}, step {step}.", seat=mistake.seat, step=mistake.step)
            for told in (f"{who} {cost(_, mistake)}", *comparison(_, mistake)):
                for line in wrap(told, 120):
                    y += _A_LINE
                    parts.append(label(_LEFT + 26, y + 4, line, 13, _TEXT, "start"))
    height = y + _A_LINE
    return "\n".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
            f'viewBox="0 0 {width} {height}" role="img" '
            'font-family="Helvetica, Arial, sans-serif">',
            f"<title>{escape(title)}</title>",
            box(0, 0, width, height, _PAPER),
            *parts,
            "</svg>\n",
        ]
    )


def _y_of(chance: float) -> float:
    return round(_BOTTOM - (_BOTTOM - _TOP) * chance, 1)


def _line(points: list[tuple[float, float]], ink: str, dash: str, width: int) -> str:
    listed = " ".join(f"{x},{y}" for x, y in points)
    pen = f'stroke="{ink}" stroke-width="{width}" stroke-dasharray="{dash}"'
    return f'<polyline points="{listed}" fill="none" {pen} stroke-linejoin="round"/>'


def _mark(_: Speaker, x: float, y: float, rank: int, mistake: Decision) -> str:
    """A numbered dot. A browser shows its title under the pointer."""
    title = escape("\n".join(comparison(_, mistake)))
    dot = f'<circle cx="{x}" cy="{y}" r="9" fill="{_PENS[mistake.seat][0]}" stroke="{_PAPER}"/>'
    return f"<g><title>{title}</title>{dot}{label(x, y + 4, str(rank), 11, _PAPER)}</g>"
