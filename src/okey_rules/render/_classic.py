"""What pictures show that is particular to classic Okey."""

from __future__ import annotations

from okey_rules import PlayerView, RoundResult
from okey_rules.render._layouts import Layout, Shown, laid
from okey_rules.words._speaker import N_, Speaker

TO_DISCARD = N_("Round {round}, seat {seat} to discard")


def result_parts(_: Speaker, result: RoundResult) -> list[Layout | str]:
    won = [laid(result.win.groups, (), result.indicator)] if result.win else []
    return [*won, _("Points lost: {points}", points=result.losses)]


def notes(_: Speaker, view: PlayerView, seat: int, roles: list[str]) -> list[str]:
    return [", ".join([*roles, _("showed")] if view.shown_by == seat else roles)]


def demands(_: Speaker, view: PlayerView) -> list[str]:
    return []


def table(_: Speaker, view: PlayerView) -> list[tuple[str, list[Shown]]]:
    return []
