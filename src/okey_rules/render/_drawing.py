"""The pieces of an SVG picture: labels, boxes and tiles."""

from __future__ import annotations

from html import escape

from okey_rules import Color
from okey_rules._checks import printable
from okey_rules.render._layouts import Shown

TILE_WIDTH, TILE_HEIGHT = 40, 58

FELT, CHALK, GOLD = "#1d5c45", "#f6f3e7", "#ffd75e"
WOOD, LEDGE, EDGE = "#a06c3c", "#58371a", "#c4b894"
_IVORY, _GREEN = "#fcf7e6", "#1c7a45"

# Each colour has a shape of its own, so that the colours can be told apart in grey too.
_INKS = {
    Color.RED: ("#c81e1e", "M-6 0a6 6 0 1 0 12 0a6 6 0 1 0-12 0"),
    Color.YELLOW: ("#b57e00", "M0-6.5l7 12h-14z"),
    Color.BLUE: ("#1559c2", "M0-7l7 7l-7 7l-7-7z"),
    Color.BLACK: ("#1b1b1b", "M-5-5h10v10h-10z"),
}
_STAR = "M0-7l2 4.6l5 .5l-3.8 3.3l1.1 4.9l-4.3-2.6l-4.3 2.6l1.1-4.9l-3.8-3.3l5-.5z"


def label(x: float, y: float, words: str, size: int, fill: str, anchor: str = "middle") -> str:
    return (
        f'<text x="{x}" y="{y}" font-size="{size}" fill="{fill}" text-anchor="{anchor}">'
        f"{escape(printable(words))}</text>"
    )


def box(x: float, y: float, width: float, height: float, fill: str, extra: str = "") -> str:
    return f'<rect x="{x}" y="{y}" width="{width}" height="{height}" rx="5" fill="{fill}" {extra}/>'


def _shape(x: float, y: float, path: str, fill: str) -> str:
    return f'<path transform="translate({x} {y})" d="{path}" fill="{fill}"/>'


def tile_at(x: float, y: float, shown: Shown) -> str:
    frame = 'stroke="#f0a500" stroke-width="3"' if shown.is_wild else f'stroke="{EDGE}"'
    middle = TILE_WIDTH // 2
    parts = [box(0, 0, TILE_WIDTH, TILE_HEIGHT, "#fff0b8" if shown.is_wild else _IVORY, frame)]
    color = shown.tile.color
    if color is None:
        leaves = ((-5, -5), (5, -5), (-5, 5), (5, 5))
        parts += [
            f'<circle cx="{middle + dx}" cy="{21 + dy}" r="5.5" fill="{_GREEN}"/>'
            for dx, dy in leaves
        ]
        parts.append(label(middle, 50, "J", 14, _GREEN))
    else:
        ink, mark = _INKS[color]
        parts.append(label(middle, 27, str(shown.tile.number), 24, ink))
        if shown.is_wild:
            parts += [_shape(middle - 8, 43, mark, ink), _shape(middle + 8, 43, _STAR, "#7a4b00")]
        else:
            parts.append(_shape(middle, 43, mark, ink))
    faded = ' opacity="0.45" stroke-dasharray="4 3"' if shown.is_missing else ""
    return f'<g transform="translate({x} {y})"{faded}>{"".join(parts)}</g>'
