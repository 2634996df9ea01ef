"""Pictures in plain text."""

from __future__ import annotations

from collections.abc import Iterable

from okey_rules import Rack, Tile
from okey_rules.documents._pads import BasePad, EntryT, RulesT
from okey_rules.engine._game import View
from okey_rules.engine._scorecards import ScoreLine
from okey_rules.render import _scene as scene
from okey_rules.render._scene import Layout, Shown, Subject, loose
from okey_rules.tiles._bag import read_indicator
from okey_rules.words._play import of_lead, of_line
from okey_rules.words._speaker import N_, Speaker, lined_up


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
        return "\n".join(_sheet(_.or_names(subject.names), subject))
    if isinstance(subject, Rack):
        return "\n".join(_rows(_, subject, shown))
    if isinstance(subject, View):
        return "\n".join(_view(_, subject))
    return "\n".join(_line(_, part) for part in scene.parts(_, subject, shown))


def _tile(_: Speaker, shown: Shown) -> str:
    tile, face, is_wild, is_missing, _marked = shown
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
    lines += shown.teams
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


def sheet_rows(_: Speaker, pad: BasePad[RulesT, EntryT]) -> list[list[str]]:
    """The names, a row for each round, and the totals. Under each seat is also its team's."""
    start = type(pad)(pad.rules).scores
    rows = [["", *(_.seat(seat, starts_a_sentence=True) for seat in range(len(start)))]]
    rows += [[_("Start"), *map(str, start)]] if any(start) else []
    for number, card in enumerate(pad.cards, 1):
        when = _("Round {round}.", round=number).removesuffix(".")
        rows.append([when, *(f"{it:+}" if it else "0" for it in card.changes)])
    rows.append([_("Total"), *map(str, pad.scores)])
    return rows + ([[_("Team"), *map(str, pad.team_scores * 2)]] if pad.team_scores else [])


def _sheet(_: Speaker, pad: BasePad[RulesT, EntryT]) -> list[str]:
    told = lined_up(sheet_rows(_, pad), "<" + ">" * pad.rules.players)
    for it in pad.amendments:
        is_waiting = it.round_number > len(pad.entries)
        words = N_("Round {round}, not yet counted.") if is_waiting else N_("Round {round}.")
        lines = (ScoreLine(at, "amended", n, it.reason) for at, n in enumerate(it.changes) if n)
        told += [f"{_(words, round=it.round_number)} {of_line(_, line)}" for line in lines]
    return [*told, of_lead(_, pad)]
