"""What pictures show that is particular to classic Okey."""

from __future__ import annotations

from okey_rules import PlayerView, RoundResult
from okey_rules.classic._scoring import count_of
from okey_rules.render._scene import Layout, Shown, laid
from okey_rules.tiles._bag import read_indicator
from okey_rules.words._speaker import N_, Speaker

TO_DISCARD = N_("Round {round}, {seat} to discard")


def result_parts(_: Speaker, result: RoundResult) -> list[Layout | str]:
    parts: list[Layout | str] = (
        [laid(result.win.groups, (), result.indicator)] if result.win else []
    )
    for seat, layout in enumerate(result.layouts or ()):
        if layout is not None:
            count = count_of(layout, read_indicator(result.indicator))
            label = _("{Seat} counts {count}", seat=seat, count=count)
            parts.append(laid(layout.groups, layout.leftover, result.indicator, label))
    if result.layouts:
        return [*parts, _("Points: {points}", points=result.losses)]
    if min(result.losses) < 0:
        return [*parts, _("Points: {points}", points=tuple(-loss for loss in result.losses))]
    return [*parts, _("Points lost: {points}", points=result.losses)]


def notes(_: Speaker, view: PlayerView, seat: int, roles: list[str]) -> list[str]:
    return [", ".join([*roles, _("showed")] if view.shown_by == seat else roles)]


def demands(_: Speaker, view: PlayerView) -> list[str]:
    return []


def table(_: Speaker, view: PlayerView) -> list[tuple[str, list[Shown]]]:
    return []
