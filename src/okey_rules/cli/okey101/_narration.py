"""What is told of Okey 101, besides its moves."""

from __future__ import annotations

from okey_rules.okey101 import PlayerView
from okey_rules.words._sentences import sentence
from okey_rules.words._speaker import Speaker


def consequences(_: Speaker, before: PlayerView, view: PlayerView) -> list[str]:
    told = []
    for seat, (pattern, fines) in enumerate(zip(view.opened, view.fines, strict=True)):
        if pattern is not before.opened[seat]:
            told.append(_("Seat {seat} opens with {pattern}.", seat=seat, pattern=pattern))
        if fine := fines - before.fines[seat]:
            told.append(_("Seat {seat} is fined {points}.", seat=seat, points=fine))
    return told


def ending(_: Speaker, view: PlayerView) -> list[str]:
    result = view.results[-1]
    return [sentence(_, result), _("Points: {points}", points=result.points)]
