"""Pictures in SVG.

Each has its own background, so it reads the same on a light page and a dark one. It uses no ids
and no style sheet, which would clash when several pictures share a page.
"""

from __future__ import annotations

import re
from collections.abc import Iterable
from html import escape
from typing import TYPE_CHECKING

from okey_rules import Color, Rack, Tile, wild_for
from okey_rules._checks import WrongTypeError, printable
from okey_rules.analysis._estimates import Decision
from okey_rules.engine._game import View
from okey_rules.render import _scene as scene
from okey_rules.render._scene import Layout, Shown, Subject, loose
from okey_rules.render._text import in_words
from okey_rules.solver._results import BaseReport
from okey_rules.tiles._hand import read_hand
from okey_rules.words._speaker import Speaker

if TYPE_CHECKING:
    from okey_rules.variants import AnyView

TILE_WIDTH, TILE_HEIGHT = 40, 58
_PITCH = TILE_WIDTH + 2
_GROUP_GAP = 16
_MARGIN = 14
_SHELF_HEIGHT = TILE_HEIGHT + 28
_TILES_A_SHELF = 15
_RACK_WIDTH = _TILES_A_SHELF * _PITCH + 6 * _GROUP_GAP
_LINE_HEIGHT, _NOTE_HEIGHT = 26, 14
_ROOM_FOR_A_NAME = 9
"""The characters that fit above a pile or a group."""

_Shelf = list[tuple[int, Shown]]
"""Each tile with its distance from the left end."""


class _Svg(str):
    """SVG text that a notebook shows as a picture."""

    def _repr_svg_(self) -> str:
        return str(self)


def svg(
    subject: Subject,
    indicator: Tile | str | None = None,
    *,
    title: str | None = None,
    lang: str = "en",
    names: Iterable[str | None] | None = None,
) -> str:
    """Draw what `text` takes as an SVG document. Missing tiles are faded.

    Each colour also has a shape: red a circle, yellow a triangle, blue a diamond, black a square.
    A wild has a gold frame and a star, a false joker a clover, and under each is the face that it
    plays as. A view knows its indicator; pass ``indicator`` to show it with anything else.
    ``title`` is a caption. It and the players' ``names`` are always drawn as plain text.

    >>> svg(Hand("R1 R2 R3 J"), "Y1").startswith("<svg")
    True
    """
    if isinstance(subject, Iterable):  # An iterator can be read only once.
        subject = read_hand(subject, None if indicator is None else wild_for(indicator))
    _ = Speaker(lang, short=True, names=names)
    description = in_words(_, subject, indicator)
    if title is not None and not isinstance(title, str):
        raise WrongTypeError("title to be text", title)
    shown = None if indicator is None else Tile.parse(indicator)
    picture = _Picture(_)
    if title:
        picture.caption(title)
    if isinstance(subject, BaseReport):
        report, shown = subject, subject.indicator
        verdict, subject = scene.pictures_of(report).report_picture(_, report)
        for line in re.split(r"(?<=\.) ", verdict):
            picture.caption(line)
    if isinstance(subject, View):
        picture.view(_, subject)
        return _Svg(picture.document(description))
    if shown is not None:
        picture.caption(
            _("Indicator {indicator}, wild {wild}", indicator=shown, wild=wild_for(shown))
        )
    if isinstance(subject, Rack):
        picture.rack(_rows(subject, shown), subject.width * _PITCH)
    else:
        picture.add(scene.parts(_, subject, shown))
    return _Svg(picture.document(description))


def decision_svg(_: Speaker, view: AnyView, decision: Decision) -> str:
    """The hand is sorted by melds. A cross marks the tile played, and a tick the better one."""
    picture, marks = _Picture(_), {}
    for advice in (decision.played, decision.best):
        marks[getattr(advice.actions[-1], "tile", advice.taken)] = advice is decision.best

    def marked(tiles: Iterable[Tile]) -> list[Shown]:
        return [
            it._replace(is_better=marks.pop(it.tile, None)) for it in loose(tiles, view.indicator)
        ]

    offered = marked([view.offered])[0] if view.offered else None
    *groups, last = map(marked, Rack.of(view.hand, rows=1, width=45).sorted(view).groups())
    picture.view(_, view, _shelves(groups, last), offered)
    return picture.document(in_words(_, view, None))


def _rows(rack: Rack, indicator: Tile | None) -> list[_Shelf]:
    shelves: list[_Shelf] = [[] for _ in range(rack.rows)]
    for slot, tile in enumerate(rack.slots):
        if tile is not None:
            row, column = divmod(slot, rack.width)
            shelves[row].append((column * _PITCH, loose([tile], indicator)[0]))
    return shelves


def _shelves(groups: list[list[Shown]], rest: list[Shown]) -> list[_Shelf]:
    """Lay groups and loose tiles out in rows, without splitting a group."""
    rests = [rest[at : at + _TILES_A_SHELF] for at in range(0, len(rest), _TILES_A_SHELF)]
    shelves: list[_Shelf] = [[]]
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

    def __init__(self, speaker: Speaker) -> None:
        self._speaker = speaker
        self._parts: list[str] = []
        self._width = 5 * _PITCH
        self._y = _MARGIN
        self._pause = 0
        """The room to leave above the next caption."""

    def caption(self, words: str) -> None:
        self._parts.append(label(_MARGIN, self._y + 14, words, 15, CHALK, "start"))
        self._width = max(self._width, 10 * len(printable(words)))
        self._y += _LINE_HEIGHT

    def add(self, parts: list[Layout | str]) -> None:
        if len(parts) > 1:  # So that all the racks are as wide as each other.
            self._width = max(self._width, _RACK_WIDTH)
        for part in parts:
            caption = part if isinstance(part, str) else part.label
            if caption:
                self._y += self._pause
                self.caption(caption)
                self._pause = 0
            if isinstance(part, Layout) and (part.groups or part.rest or not caption):
                self.rack(_shelves(part.groups, part.rest))

    def view(
        self, _: Speaker, view: View, hand: list[_Shelf] | None = None, offered: Shown | None = None
    ) -> None:
        """``hand`` and ``offered`` take the place of the view's own."""
        shown = scene.ViewScene(_, view)
        self.caption(shown.status)
        brief = _.with_names_cut(_ROOM_FOR_A_NAME)
        self._seats(brief, view, shown.notes, offered)
        self.add([*shown.teams])
        self._groups(scene.ViewScene(brief, view).table)
        if shown.demands:
            self.caption(shown.demands)
        if view.hand:
            self.rack(hand or _shelves([], loose(view.hand, view.indicator)))
        self.add(shown.ending)

    def _seats(self, _: Speaker, view: View, notes: list[list[str]], offered: Shown | None) -> None:
        column = _RACK_WIDTH // (view.rules.players + 2)
        centres = [_MARGIN + column * at + column // 2 for at in range(view.rules.players + 2)]
        shown = [loose([tile], view.indicator)[0] if tile else None for tile in view.discard_tops]
        if offered:
            shown[(view.current_player or 0) - 1] = offered
        indicator = loose([view.indicator], view.indicator)[0]
        self._spot(centres[0], _("Indicator"), indicator, [_("wild {wild}", wild=view.wild)])
        self._spot(centres[1], _("Stock"), None, [""])
        left = centres[1] - TILE_WIDTH // 2
        self._parts.append(box(left, self._y + 24, TILE_WIDTH, TILE_HEIGHT, EDGE))
        self._parts.append(label(centres[1], self._y + 59, str(view.stock_size), 17, LEDGE))
        for seat, centre in enumerate(centres[2:]):
            heading = _("{Seat}: {score}", seat=seat, score=view.scores[seat])
            self._spot(centre, heading, shown[seat], notes[seat], seat == view.current_player)
        self._width = max(self._width, _RACK_WIDTH)
        self._y += TILE_HEIGHT + 2 * _LINE_HEIGHT + (max(map(len, notes)) - 1) * _NOTE_HEIGHT

    def _spot(
        self, centre: int, heading: str, tile: Shown | None, notes: list[str], to_move: bool = False
    ) -> None:
        left, top = centre - TILE_WIDTH // 2, self._y + 24
        heading = f"\u25b6 {heading}" if to_move else heading
        self._parts.append(label(centre, top - 9, heading, 14, GOLD if to_move else CHALK))
        if tile is None:
            outline = f'stroke="{EDGE}" stroke-dasharray="4 3"'
            self._parts.append(box(left, top, TILE_WIDTH, TILE_HEIGHT, "none", outline))
        else:
            self._parts.append(tile_at(left, top, tile))
        for line, note in enumerate(notes):
            self._parts.append(
                label(centre, top + TILE_HEIGHT + 16 + line * _NOTE_HEIGHT, note, 11, CHALK)
            )

    def _groups(self, table: list[tuple[str, list[Shown]]]) -> None:
        """The groups on the table, each under its number and its owner."""
        x, height = 0, _NOTE_HEIGHT + _SHELF_HEIGHT
        for on, (owner, tiles) in enumerate(table):
            if x + len(tiles) * _PITCH > _RACK_WIDTH:
                x, self._y = 0, self._y + height
            left, top = _MARGIN + x, self._y + _NOTE_HEIGHT + 4
            self._parts.append(label(left, top - 5, str(on), 15, GOLD, "start"))
            self._parts.append(label(left + 22, top - 5, owner, 11, CHALK, "start"))
            self._tiles(left, top, [(at * _PITCH, shown) for at, shown in enumerate(tiles)])
            x += len(tiles) * _PITCH + _GROUP_GAP
        self._y += height if table else 0

    def _tiles(self, left: int, top: int, shelf: _Shelf) -> None:
        for x, shown in shelf:
            self._parts.append(tile_at(left + x, top, shown))
            if shown.face is not None and (shown.is_wild or shown.face is not shown.tile):
                centre = left + x + TILE_WIDTH // 2
                face = f"={self._speaker.short(shown.face)}"
                self._parts.append(label(centre, top + TILE_HEIGHT + 15, face, 12, CHALK))

    def rack(self, shelves: list[_Shelf], span: int = 0) -> None:
        used = span or max((x + _PITCH for shelf in shelves for x, _ in shelf), default=0)
        self._width = max(self._width, used + 2 * _MARGIN)
        self._parts.append(box(_MARGIN, self._y, self._width, len(shelves) * _SHELF_HEIGHT, WOOD))
        for shelf in shelves:
            ledge = self._y + TILE_HEIGHT + 8
            self._parts.append(
                box(_MARGIN, ledge, self._width, _SHELF_HEIGHT - TILE_HEIGHT - 8, LEDGE)
            )
            self._tiles(_MARGIN + (self._width - used) // 2, ledge - TILE_HEIGHT, shelf)
            self._y += _SHELF_HEIGHT
        self._pause = _MARGIN

    def document(self, description: str) -> str:
        width, height = self._width + 2 * _MARGIN, self._y + _MARGIN
        return "\n".join(
            [
                f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
                f'viewBox="0 0 {width} {height}" role="img" '
                'font-family="Helvetica, Arial, sans-serif" font-weight="bold">',
                f"<title>{escape(description)}</title>",
                box(0, 0, width, height, FELT),
                *self._parts,
                "</svg>\n",
            ]
        )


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
    if shown.is_better is not None:
        ink, sign = (_GREEN, "\u2713") if shown.is_better else (_INKS[Color.RED][0], "\u2717")
        parts += [
            f'<circle cx="{TILE_WIDTH - 6}" cy="3" r="9" fill="{ink}"/>',
            label(TILE_WIDTH - 6, 8, sign, 13, CHALK),
        ]
    faded = ' opacity="0.45" stroke-dasharray="4 3"' if shown.is_missing else ""
    return f'<g transform="translate({x} {y})"{faded}>{"".join(parts)}</g>'
