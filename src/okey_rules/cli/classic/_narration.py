"""What is told of classic Okey, besides its moves."""

from __future__ import annotations

from okey_rules import PlayerView
from okey_rules.render import text
from okey_rules.words._sentences import sentence
from okey_rules.words._speaker import Speaker


def ending(_: Speaker, view: PlayerView) -> list[str]:
    result = view.results[-1]
    told = [sentence(_, result)]
    if result.win:
        told = [f"{told[0].removesuffix('.')}: {text(result.win, result.indicator, lang=_.lang)}"]
    for seat, layout in enumerate(result.layouts or ()):
        if layout is not None:
            tiles = text(layout, result.indicator, lang=_.lang)
            told.append(f"{_('{Seat} held:', seat=seat)} {tiles}")
    return told
