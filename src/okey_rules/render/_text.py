"""Pictures in plain text."""

from __future__ import annotations

from collections.abc import Iterable

from okey_rules import Rack, Tile
from okey_rules.documents._pads import BasePad, EntryT, RulesT
from okey_rules.engine._game import View
from okey_rules.render import _scene as scene
from okey_rules.render._scene import Layout, Shown, Subject, loose
from okey_rules.tiles._bag import read_indicator
from okey_rules.words._play import of_line
from okey_rules.words._speaker import Speaker, lined_up


def text(
    subject: Subject | BasePad[RulesT, EntryT],
    indicator: Tile | str | None = None,
    *,
    lang: str = "en",
    names: Iterable[str | None] | None = None,
) -> str:
    """Spell out tiles, a layout, a report, a rack, a result, a view or a pad, of either game.

    A wild has a star, and ``=`` says what it or a false joker stands for. The tiles that a
    `~okey_rules.Nearest` lacks are in brackets. A view, a report and a result know their indicator;
    anything else needs ``indicator`` for the stars and faces.
    ``lang`` and ``names`` are as for `~okey_rules.describe`.

    >>> text(arrange("R1 R2 Y2 B9 J", "Y1"), "Y1")
    'R1 R2 Y2*=R3 | left over: B9 J=Y2'
    """
    return in_words(Speaker(lang, short=True, names=names), subject, indicator)


def in_words(_: Speaker, subject: object, indicator: Tile | str | None) -> str:
    shown = None if indicator is None else read_indicator(indicator).tile
    if isinstance(subject, BasePad):
        return "\n".join(sheet(_, subject))
    if isinstance(subject, Rack):
        return "\n".join(_rows(_, subject, shown))
    if isinstance(subject, View):
        return "\n".join(_view(_, subject))
    return "\n".join(_line(_, part) for part in scene.parts(_, subject, shown))


def _tile(_: Speaker, shown: Shown) -> str:
    tile, face, is_wild, is_missing = shown
    marked = _.short(tile) + "*" * is_wild
    if face is not None and face is not tile:
        marked += f"={_.short(face)}"
    return f"({marked})" if is_missing else marked


def _tiles(_: Speaker, tiles: list[Shown]) -> str:
    return " ".join(_tile(_, it) for it in tiles)


def _line(_: Speaker, part: Layout | str) -> str:
    if isinstance(part, str):
        return part
    pieces = [_tiles(_, it) for it in part.groups]
    if part.rest:
        rest = _tiles(_, part.rest)
        pieces.append(_("left over: {tiles}", tiles=rest) if pieces else rest)
    return ": ".join(filter(None, [part.label, " | ".join(pieces)]))


def _rows(_: Speaker, rack: Rack, indicator: Tile | None) -> list[str]:
    starts = range(0, len(rack.slots), rack.width)
    rows = (Rack(rack.slots[at : at + rack.width], rack.width).groups() for at in starts)
    return [" | ".join(_tiles(_, loose(it, indicator)) for it in row) for row in rows if row]


def _view(_: Speaker, view: View) -> list[str]:
    shown = scene.ViewScene(_, view)
    facts = _(
        "Indicator {indicator}, wild {wild}, stock {stock}.",
        indicator=view.indicator,
        wild=view.wild,
        stock=view.stock_size,
    )
    width = max(len(str(score)) for score in view.scores)
    rows = [
        [
            _.seat(seat, starts_a_sentence=True),
            _("score {score:<3} pile {top:<3}", score=str(score).ljust(width), top=top or "-"),
            ", ".join(filter(None, shown.notes[seat])),
        ]
        for seat, (score, top) in enumerate(zip(view.scores, view.discard_tops, strict=True))
    ]
    lines = [f"{shown.status}. {facts}", *(f"  {it}" for it in lined_up(rows, "<<<"))]
    if shown.table:
        lines.append(_("Table:"))
        lines += [
            f"{on:>4}: {_tiles(_, tiles)}  ({owner})"
            for on, (owner, tiles) in enumerate(shown.table)
        ]
    if shown.demands:
        lines.append(shown.demands)
    if view.hand:
        lines.append(_("Hand: {tiles}", tiles=_tiles(_, loose(view.hand, view.indicator))))
    return lines + [_line(_, part) for part in shown.ending]


def sheet(_: Speaker, pad: BasePad[RulesT, EntryT]) -> list[str]:
    """A row for each round, the totals, the amendments, and who leads or has won."""
    seats, start = range(pad.rules.players), type(pad)(pad.rules).scores
    rows = [["", *(_.seat(seat, starts_a_sentence=True) for seat in seats)]]
    rows += [[_("Start"), *map(str, start)]] if any(start) else []
    notes = []
    for number, card in enumerate(pad.cards, 1):
        when = _("Round {round}.", round=number)
        rows.append([when.removesuffix("."), *(f"{it:+}" if it else "0" for it in card.changes)])
        notes += [f"{when} {of_line(_, it)}" for it in card.lines if it.code == "amended"]
    rows.append([_("Total"), *map(str, pad.scores)])
    table = lined_up(rows, "<" + ">" * len(seats))
    if pad.is_over:
        return [*table, *notes, _("Game over. Won by {seats}.", seats=_.seats(pad.winners))]
    if len(pad.leaders) == len(seats):
        return [*table, *notes, _("Nobody leads.")]
    return [*table, *notes, _("In the lead: {seats}.", seats=_.seats(pad.leaders))]
