"""Pictures in SVG.

Each has its own background, so it reads the same on a light page and a dark one. It uses no ids
and no style sheet, which would clash when several pictures share a page.
"""

from __future__ import annotations

from collections.abc import Iterable
from html import escape

from okey_rules import Color, Hand, PlayerView, Tile, wild_for
from okey_rules._checks import WrongTypeError, printable
from okey_rules.render._scene import Shown, Subject, loose, rack, roles, status
from okey_rules.render._text import text

_TILE_WIDTH, _TILE_HEIGHT = 40, 58
_PITCH = _TILE_WIDTH + 2
_GROUP_GAP = 16
_MARGIN = 14
_SHELF_HEIGHT = _TILE_HEIGHT + 28
_TILES_A_SHELF = 15
_RACK_WIDTH = _TILES_A_SHELF * _PITCH + 6 * _GROUP_GAP
_LINE_HEIGHT = 26

_FELT, _CHALK, _GOLD = "#1d5c45", "#f6f3e7", "#ffd75e"
_WOOD, _LEDGE, _IVORY, _EDGE = "#a06c3c", "#58371a", "#fcf7e6", "#c4b894"
_GREEN = "#1c7a45"

# Each colour has a shape of its own, so that the colours can be told apart in grey too.
_INKS = {
    Color.RED: ("#c81e1e", "M-6 0a6 6 0 1 0 12 0a6 6 0 1 0-12 0"),
    Color.YELLOW: ("#b57e00", "M0-6.5l7 12h-14z"),
    Color.BLUE: ("#1559c2", "M0-7l7 7l-7 7l-7-7z"),
    Color.BLACK: ("#1b1b1b", "M-5-5h10v10h-10z"),
}
_STAR = "M0-7l2 4.6l5 .5l-3.8 3.3l1.1 4.9l-4.3-2.6l-4.3 2.6l1.1-4.9l-3.8-3.3l5-.5z"


class _Svg(str):
    """SVG text that a notebook shows as a picture."""

    def _repr_svg_(self) -> str:
        return str(self)


def svg(subject: Subject, indicator: Tile | str | None = None, *, title: str | None = None) -> str:
    """Draw a hand, a win, an arrangement or a view as an SVG document.

    Each colour also has a shape: red a circle, yellow a triangle, blue a diamond, black a square.
    A wild has a gold frame and a star, a false joker a clover, and under each is the face that it
    plays as. A view knows its indicator; pass ``indicator`` to show it with anything else.
    ``title`` is a caption, and is always drawn as plain text.

    >>> svg(Hand("R1 R2 R3 J"), "Y1").startswith("<svg")
    True
    """
    if isinstance(subject, Iterable):
        subject = Hand(subject)  # An iterator can be read only once.
    groups, rest = rack(subject, indicator)
    if title is not None and not isinstance(title, str):
        raise WrongTypeError("title to be text", title)
    picture = _Picture()
    if title:
        picture.caption(title)
    if isinstance(subject, PlayerView):
        picture.caption(status(subject))
        picture.table(subject)
    elif indicator is not None:
        picture.caption(f"Indicator {Tile.parse(indicator)}, wild {wild_for(indicator)}")
    if not isinstance(subject, PlayerView) or subject.hand is not None:
        picture.rack(_shelves(groups, rest))
    return _Svg(picture.document(text(subject, indicator)))


def _label(x: float, y: float, words: str, size: int, fill: str, anchor: str = "middle") -> str:
    return (
        f'<text x="{x}" y="{y}" font-size="{size}" fill="{fill}" text-anchor="{anchor}">'
        f"{escape(printable(words))}</text>"
    )


def _box(x: float, y: float, width: float, height: float, fill: str, extra: str = "") -> str:
    return f'<rect x="{x}" y="{y}" width="{width}" height="{height}" rx="5" fill="{fill}" {extra}/>'


def _shape(x: float, y: float, path: str, fill: str) -> str:
    return f'<path transform="translate({x} {y})" d="{path}" fill="{fill}"/>'


def _tile(x: float, y: float, shown: Shown) -> str:
    frame = 'stroke="#f0a500" stroke-width="3"' if shown.is_wild else f'stroke="{_EDGE}"'
    middle = _TILE_WIDTH // 2
    parts = [_box(0, 0, _TILE_WIDTH, _TILE_HEIGHT, "#fff0b8" if shown.is_wild else _IVORY, frame)]
    color = shown.tile.color
    if color is None:
        leaves = ((-5, -5), (5, -5), (-5, 5), (5, 5))
        parts += [
            f'<circle cx="{middle + dx}" cy="{21 + dy}" r="5.5" fill="{_GREEN}"/>'
            for dx, dy in leaves
        ]
        parts.append(_label(middle, 50, "J", 14, _GREEN))
    else:
        ink, mark = _INKS[color]
        parts.append(_label(middle, 27, str(shown.tile.number), 24, ink))
        if shown.is_wild:
            parts += [_shape(middle - 8, 43, mark, ink), _shape(middle + 8, 43, _STAR, "#7a4b00")]
        else:
            parts.append(_shape(middle, 43, mark, ink))
    return f'<g transform="translate({x} {y})">{"".join(parts)}</g>'


def _shelves(groups: list[list[Shown]], rest: list[Shown]) -> list[list[tuple[int, Shown]]]:
    """Each tile with its distance from the left end of its shelf. No group is split."""
    rests = [rest[at : at + _TILES_A_SHELF] for at in range(0, len(rest), _TILES_A_SHELF)]
    shelves: list[list[tuple[int, Shown]]] = [[]]
    x = 0
    for index, tiles in enumerate([*groups, *rests]):
        # Tiles in no group get a shelf of their own, so that they never pass for a group.
        if x and (index >= len(groups) or x + len(tiles) * _PITCH > _RACK_WIDTH):
            shelves.append([])
            x = 0
        shelves[-1] += [(x + at * _PITCH, shown) for at, shown in enumerate(tiles)]
        x += len(tiles) * _PITCH + _GROUP_GAP
    return shelves


class _Picture:
    """Parts laid one under another."""

    def __init__(self) -> None:
        self._parts: list[str] = []
        self._width = 5 * _PITCH
        self._y = _MARGIN

    def caption(self, words: str) -> None:
        self._parts.append(_label(_MARGIN, self._y + 14, words, 15, _CHALK, "start"))
        self._width = max(self._width, 10 * len(printable(words)))
        self._y += _LINE_HEIGHT

    def table(self, view: PlayerView) -> None:
        column = _RACK_WIDTH // (view.rules.players + 2)
        centres = [_MARGIN + column * at + column // 2 for at in range(view.rules.players + 2)]
        self._spot(centres[0], "Indicator", view.indicator, f"wild {view.wild}", view)
        self._spot(centres[1], "Stock", None, "", view)
        left = centres[1] - _TILE_WIDTH // 2
        self._parts.append(_box(left, self._y + 24, _TILE_WIDTH, _TILE_HEIGHT, _EDGE))
        self._parts.append(_label(centres[1], self._y + 59, str(view.stock_size), 17, _LEDGE))
        for seat, centre in enumerate(centres[2:]):
            heading = f"Seat {seat}: {view.scores[seat]}"
            to_move = seat == view.current_player
            self._spot(
                centre,
                heading,
                view.discard_tops[seat],
                ", ".join(roles(view, seat)),
                view,
                to_move,
            )
        self._width = max(self._width, _RACK_WIDTH)
        self._y += _TILE_HEIGHT + 2 * _LINE_HEIGHT

    def _spot(
        self,
        centre: int,
        heading: str,
        tile: Tile | None,
        note: str,
        view: PlayerView,
        to_move: bool = False,
    ) -> None:
        left, top = centre - _TILE_WIDTH // 2, self._y + 24
        heading = f"\u25b6 {heading}" if to_move else heading
        self._parts.append(_label(centre, top - 9, heading, 14, _GOLD if to_move else _CHALK))
        if tile is None:
            outline = f'stroke="{_EDGE}" stroke-dasharray="4 3"'
            self._parts.append(_box(left, top, _TILE_WIDTH, _TILE_HEIGHT, "none", outline))
        else:
            self._parts.append(_tile(left, top, loose([tile], view.indicator)[0]))
        self._parts.append(_label(centre, top + _TILE_HEIGHT + 16, note, 11, _CHALK))

    def rack(self, shelves: list[list[tuple[int, Shown]]]) -> None:
        used = max((x + _PITCH for shelf in shelves for x, _ in shelf), default=0)
        self._width = max(self._width, used + 2 * _MARGIN)
        self._parts.append(_box(_MARGIN, self._y, self._width, len(shelves) * _SHELF_HEIGHT, _WOOD))
        left = _MARGIN + (self._width - used) // 2
        for shelf in shelves:
            ledge = self._y + _TILE_HEIGHT + 8
            self._parts.append(
                _box(_MARGIN, ledge, self._width, _SHELF_HEIGHT - _TILE_HEIGHT - 8, _LEDGE)
            )
            for x, shown in shelf:
                self._parts.append(_tile(left + x, ledge - _TILE_HEIGHT, shown))
                if shown.face is not None and (shown.is_wild or shown.face is not shown.tile):
                    centre = left + x + _TILE_WIDTH // 2
                    self._parts.append(_label(centre, ledge + 15, f"={shown.face}", 12, _CHALK))
            self._y += _SHELF_HEIGHT

    def document(self, description: str) -> str:
        width, height = self._width + 2 * _MARGIN, self._y + _MARGIN
        return "\n".join(
            [
                f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
                f'viewBox="0 0 {width} {height}" role="img" '
                'font-family="Helvetica, Arial, sans-serif" font-weight="bold">',
                f"<title>{escape(description)}</title>",
                _box(0, 0, width, height, _FELT),
                *self._parts,
                "</svg>\n",
            ]
        )
