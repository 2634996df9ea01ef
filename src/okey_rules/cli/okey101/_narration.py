"""What is told of Okey 101, besides its moves."""

from __future__ import annotations

from okey_rules.okey101 import PlayerView
from okey_rules.words._sentences import sentence
from okey_rules.words._speaker import Speaker


def ending(_: Speaker, view: PlayerView) -> list[str]:
    result = view.results[-1]
    return [sentence(_, result), _("Points: {points}", points=result.points)]
