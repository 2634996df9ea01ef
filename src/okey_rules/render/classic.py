"""What pictures show that is particular to classic Okey."""

from __future__ import annotations

from okey_rules import HandReport, PlayerView, RoundResult, arrange
from okey_rules._support._values import Drawable
from okey_rules.classic._scoring import count_of
from okey_rules.render._scene import Layout, Shown, laid
from okey_rules.tiles._bag import read_indicator
from okey_rules.words._causes import of_misreadings
from okey_rules.words._speaker import N_, Speaker, lined_up

TO_DISCARD = N_("Round {round}, {seat} to discard")
_DISCARDS_SHOWN = 5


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


def _headline(_: Speaker, report: HandReport) -> str:
    """For any report but that of 14 winning tiles."""
    if finishes := report.winning_discards:
        each = (f"{_.name(tile)} ({_.points(it)})" for tile, it in finishes.items())
        return _("Wins by discarding {tiles}", tiles=", ".join(each))
    words = (
        N_("No discard wins: {away} away") if report.discard else N_("Does not win: {away} away")
    )
    causes = " ".join(of_misreadings(_, report))
    return ". ".join(filter(None, [_(words, away=_.tiles(report.distance)), causes]))


def report_lines(_: Speaker, report: HandReport) -> list[Layout | str]:
    near, discard = report.nearest, report.discard
    win = near.win if near else report.win
    assert win is not None
    if near:
        label = _("Nearest win after {tile}", tile=discard) if discard else _("Nearest win")
    elif discard:
        label = _("Layout after {tile}", tile=discard)
    else:
        return [
            laid(win.groups, (), report.indicator, _("Wins with {pattern}", pattern=win.pattern))
        ]
    told: list[Layout | str] = [_headline(_, report), laid(win.groups, (), report.indicator, label)]
    if not near:
        return told
    told += [_("Missing: {tiles}", tiles=near.missing), _("Spare: {tiles}", tiles=near.spare)]
    if not discard:
        return [*told, _("Tiles that help: {tiles}", tiles=report.improving)]
    rows = []
    for it in report.discards[:_DISCARDS_SHOWN]:
        outs = _.ngettext("{count} out", "{count} outs", it.outs)
        away = _(
            "{distance} away, {outs}: {tiles}", distance=it.distance, outs=outs, tiles=it.improving
        )
        rows.append([_.name(it.tile), away])
    return [*told, _("Best discards:"), *(f"  {it}" for it in lined_up(rows, "<<", " "))]


def report_picture(_: Speaker, report: HandReport) -> tuple[str, Drawable]:
    if report.win is None:
        return _headline(_, report), arrange(report.tiles, report.indicator, rules=report.rules)
    words = (
        N_("Wins with {pattern} after discarding {tile}")
        if report.discard
        else N_("Wins with {pattern}")
    )
    return _(words, pattern=report.win.pattern, tile=report.discard), report.win


def notes(_: Speaker, view: PlayerView, seat: int, roles: list[str]) -> list[str]:
    return [", ".join([*roles, _("showed")] if view.shown_by == seat else roles)]


def demands(_: Speaker, view: PlayerView) -> list[str]:
    return []


def table(_: Speaker, view: PlayerView) -> list[tuple[str, list[Shown]]]:
    return []
