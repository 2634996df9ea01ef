"""``okey-rules check --csv``: adding a verdict to each row of a sheet."""

from __future__ import annotations

import io
import re
import sys
from collections import Counter
from collections.abc import Callable, Iterator
from typing import NamedTuple, TextIO

from okey_rules import Hand, OkeyError, Tile
from okey_rules.cli._columns import Columns
from okey_rules.cli._csv_reading import read_rows, sheet_lines
from okey_rules.cli._csv_writing import row_writer
from okey_rules.cli._header import Header, find_header
from okey_rules.cli._parts import Judgement
from okey_rules.cli._terminal import (
    BAD_INPUT,
    LOSES,
    WINS,
    CommandError,
    clear_progress,
    explained,
    show_progress,
)
from okey_rules.cli._typing import TURKISH
from okey_rules.tiles._hand import read_hand
from okey_rules.tiles._indicator import read_indicator
from okey_rules.tiles._spelling import refuse_k_among
from okey_rules.words._speaker import Speaker

_ROWS_A_STEP = 10_000

Verdict = tuple[int, list[str]]
"""A row's exit status, and the cells that are added to it."""


class Tally(NamedTuple):
    status: int
    summary: str


def check_sheet(
    _: Speaker,
    file: TextIO,
    indicator: Tile | None,
    analysis: type[Judgement],
    rules: object,
    saved: TextIO | None,
) -> Tally:
    """Write the sheet with its verdicts to ``saved``, or else to standard output."""
    header = find_header(sheet_lines(file), needs_indicator=indicator is None)
    if saved is None:  # Programs look a column up by its heading.
        header.columns.names[:] = map(str.strip, header.columns.names)
    write = _start_printing() if saved is None else _start_saving(saved, header)
    is_live = not file.seekable()
    shows_progress = sys.stderr.isatty() and (saved is not None or not sys.stdout.isatty())
    statuses: Counter[int | None] = Counter()
    try:
        for number, (status, row) in enumerate(
            _checked_rows(_, header, indicator, analysis, rules)
        ):
            statuses[status] += 1
            write(row)
            if is_live:
                sys.stdout.flush()
            if shows_progress and number and not number % _ROWS_A_STEP:
                show_progress(number)
    finally:
        if shows_progress:
            clear_progress()
    sys.stdout.flush()
    del statuses[None]
    rows = _.ngettext("{count} row", "{count} rows", statuses.total())
    told = [
        _(
            analysis.summary,
            rows=rows,
            good=statuses[WINS],
            poor=statuses[LOSES],
            bad=statuses[BAD_INPUT],
        )
    ]
    if header.above:
        told.append(
            _.ngettext(
                "{count} line above the header", "{count} lines above the header", len(header.above)
            )
        )
    return Tally(max(filter(None, statuses), default=WINS), "; ".join(told))


def _start_printing() -> Callable[[list[str]], None]:
    """Standard output is for programs, so it is always UTF-8 with commas, and has no title."""
    if isinstance(sys.stdout, io.TextIOWrapper) and not sys.stdout.isatty():
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")
    return row_writer(sys.stdout, ",")


def _start_saving(saved: TextIO, header: Header) -> Callable[[list[str]], None]:
    """A saved sheet is for the spreadsheet that the input came from, so it keeps the delimiter.

    It keeps the title too, since it may replace the input. It drops a ``sep=;`` line, after which
    Excel is reported to ignore the byte-order mark.
    """
    write = row_writer(saved, header.delimiter)
    title = (it for it in header.above if not re.fullmatch(r'(?i)\s*"?sep=."?[\s,;]*', it))
    for row, _ in read_rows(title, header.delimiter):
        write(row)
    return write


def _checked_rows(
    _: Speaker, header: Header, indicator: Tile | None, analysis: type[Judgement], rules: object
) -> Iterator[tuple[int | None, list[str]]]:
    """Yield each row of the output with its status. The header and empty rows have no status."""
    names, old = header.columns.names, header.columns.old_verdicts()
    judge, width = _judge(_, header.columns, indicator, analysis, rules), len(names)
    # New verdicts take the place of old ones, so that the columns after them do not move.
    place = old[0] if old else width
    after = sorted(set(range(place, width)) - set(old))

    def joined(row: list[str], added: list[str]) -> list[str]:
        return row[:place] + added + [row[at] for at in after] if old else row + added

    yield None, joined(names, [*analysis.columns, "error"])
    for cells, invalid in read_rows(header.below, header.delimiter):
        row, extra = (cells, []) if len(cells) == width else _fitted(cells, header)
        if invalid or extra:
            why = explained(
                _,
                invalid
                or CommandError(
                    "{count} cells, but the header has {width}", count=len(cells), width=width
                ),
            )
            if old and row[place].strip():
                # We leave that cell empty in a bad row, so the user's cells have spilled into it.
                extra = [row[at] for at in old] + extra
            status, added = _refused(why, analysis)
            yield status, joined(row, added) + extra
        elif any(map(str.strip, joined(row, []) if old else row)):
            status, added = judge(row)
            yield status, joined(row, added)
        else:
            yield None, []


def _fitted(cells: list[str], header: Header) -> tuple[list[str], list[str]]:
    """Return a row as wide as the header, and the cells beyond it unless they are all blank."""
    width = len(header.columns.names)
    if width == 1:  # A sheet of one column may be saved without quotes around its commas.
        return [header.delimiter.join(cells)], []
    extra = cells[width:]
    return cells[:width] + [""] * (width - len(cells)), extra if any(map(str.strip, extra)) else []


def _judge(
    _: Speaker, columns: Columns, default: Tile | None, analysis: type[Judgement], rules: object
) -> Callable[[list[str]], Verdict]:
    """Return a function that gives the verdict on one row."""
    shown, whole = next(iter(columns.indicators), None), next(iter(columns.all_tiles), None)
    cells: Callable[[Hand, str, object], Verdict] = analysis.cells

    has_twin = getattr(rules, "twin_pairs", "never") != "never"

    def judge(row: list[str]) -> Verdict:
        indicator = ("" if shown is None else row[shown].strip()) or default
        if indicator is None:
            return _refused(_("the row has no indicator"), analysis)
        try:
            tiles: str | list[str]
            if whole is not None:
                tiles = row[whole].lstrip(" ")
            else:
                tiles = [cell for at in columns.one_tile if (cell := row[at].strip())]
            if _.lang == TURKISH:
                typed = [
                    row[at] for at in columns.indicators + columns.all_tiles + columns.one_tile
                ]
                refuse_k_among(",".join(typed), is_turkish=True)
            known = read_indicator(indicator)
            hand = read_hand(tiles, known.wild, known.tile if has_twin else None)
            return cells(hand, known.tile, rules)
        except OkeyError as error:
            return _refused(explained(_, error), analysis)

    return judge


def _refused(why: str, analysis: type[Judgement]) -> Verdict:
    return BAD_INPUT, [""] * len(analysis.columns) + [why]
