"""What pictures show that is particular to Okey 101."""

from __future__ import annotations

from okey_rules import Pattern, Phase
from okey_rules._support._values import Drawable
from okey_rules.okey101 import HandReport, PlayerView, RoundResult
from okey_rules.render._scene import Layout, Shown, grouped, laid, loose
from okey_rules.words._sentences import of_openings
from okey_rules.words._speaker import N_, Speaker

TO_DISCARD = N_("Round {round}, {seat} to play")


def _standing(_: Speaker, source: PlayerView | RoundResult, seat: int) -> list[str]:
    pattern, fine, bonus = source.opened[seat], source.fines[seat], source.bonuses[seat]
    told = [_("opened with {pattern}", pattern=pattern) if pattern else _("not opened")]
    told += [_("fined {points}", points=fine)] if fine else []
    return [*told, _("bonus {points}", points=bonus)] if bonus else told


def result_parts(_: Speaker, result: RoundResult) -> list[Layout | str]:
    parts: list[Layout | str] = []
    for seat, hand in enumerate(result.hands):
        scored = _("{Seat} scores {points}", seat=seat, points=result.points[seat])
        label = f"{scored} ({', '.join(_standing(_, result, seat))})"
        parts.append(Layout([], loose(hand, result.indicator), label))
    return parts


def report_lines(_: Speaker, report: HandReport) -> list[Layout | str]:
    melds, pairs, (points, count) = report.melds, report.pairs, report.to_open
    labels = [
        _("Melds, {worth} of {needed}", worth=melds.points, needed=_.points(points)),
        _("Pairs, {worth} of {needed}", worth=len(pairs.groups), needed=count),
    ]
    return [of_openings(_, report)] + [
        laid(it.groups, it.leftover, report.indicator, label)
        if it.groups
        else f"{label}: {_('none')}"
        for it, label in zip((melds, pairs), labels, strict=True)
    ]


def report_picture(_: Speaker, report: HandReport) -> tuple[str, Drawable]:
    in_pairs = report.pairs.opens and not report.melds.opens
    return of_openings(_, report), report.pairs if in_pairs else report.melds


def notes(_: Speaker, view: PlayerView, seat: int, roles: list[str]) -> list[str]:
    told = [_.tiles(view.hand_sizes[seat]), *_standing(_, view, seat)]
    if view.to_open_for(seat) != view.to_open and not view.opened[seat]:
        points, pairs = view.to_open_for(seat)
        told.append(
            _("needs {points} or {pairs}", points=points, pairs=_.amount(pairs, Pattern.PAIRS))
        )
    return [*told, ", ".join([*roles, _("showed")] if view.shown_by == seat else roles)]


def demands(_: Speaker, view: PlayerView) -> list[str]:
    if view.phase not in (Phase.DRAW, Phase.DISCARD):
        return []
    points, pairs = map(_.amount, view.to_open, (Pattern.MELDS, Pattern.PAIRS))
    to_open = _("To open: {points} or {pairs}.", points=points, pairs=pairs)
    return [to_open, _("Still to be played: {tile}.", tile=view.owed)] if view.owed else [to_open]


def table(_: Speaker, view: PlayerView) -> list[tuple[str, list[Shown]]]:
    owned = zip(view.table, view.owners, strict=True)
    return [(_.seats([owner]), grouped(group, view.wild)) for group, owner in owned]
