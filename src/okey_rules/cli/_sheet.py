"""``okey-rules check --csv``."""

from __future__ import annotations

import csv
import io
import re
import sys
from collections import Counter, deque
from collections.abc import Callable, Iterator
from typing import Any, TextIO

from okey_rules import Hand, OkeyError, Tile
from okey_rules._checks import printable
from okey_rules.cli._columns import Header, find_header
from okey_rules.cli._terminal import (
    BAD_INPUT,
    LOSES,
    WINS,
    CommandError,
    clear_progress,
    count,
    show_progress,
)

_LONGEST_LINE = 1_000_000
_ROWS_A_STEP = 10_000

_FORMULA = r"\t|\s*[=+@\-\uff1d\uff0b\uff0d\uff20]"
_ANY_FORMULA = re.compile(rf"\0(?:{_FORMULA})")
_FORMULA_NOT_NUMBER = re.compile(rf"(?![+-][\d.,]+(?:[eE][+-]?\d+)?%?\Z|-\Z)(?:{_FORMULA})")

Verdict = tuple[int, list[str]]
"""A row's exit status, and its added cells."""


def _lines(file: TextIO) -> Iterator[str]:
    while line := file.readline(_LONGEST_LINE + 1):
        if len(line) > _LONGEST_LINE:
            raise CommandError(f"a line has over {_LONGEST_LINE:,} characters")
        yield line


def _rows(lines: Iterator[str], delimiter: str) -> Iterator[tuple[list[str], str]]:
    """Each row, with why it is not valid CSV. A stray quote does not swallow the rows after it."""
    again: deque[str] = deque()
    taken: list[str] = []

    def source() -> Iterator[str]:
        while line := (again.popleft() if again else next(lines, "")):
            taken.append(line)
            yield line

    while True:
        try:
            for row in csv.reader(
                source(), delimiter=delimiter, strict=True, skipinitialspace=True
            ):
                taken.clear()
                yield row, ""
            return
        except csv.Error as error:
            again.extendleft(reversed(taken[1:]))
            row = taken[0].removesuffix("\n").split(delimiter)
            taken.clear()
            yield row, f"not valid CSV, as when a quote is not closed: {error}"


def _judge(
    header: Header, default: Tile | None, analysis: Any, rules: object
) -> Callable[[list[str]], Verdict]:
    columns, first, shown = header.tiles, header.tiles[0], header.indicator
    cells: Callable[[Hand, str, object], Verdict] = analysis.cells

    def judge(row: list[str]) -> Verdict:
        indicator = ("" if shown is None else row[shown].strip()) or default
        if indicator is None:
            return _refused("the row has no indicator", analysis)
        try:
            if len(columns) == 1:
                hand = Hand(row[first])
            else:
                hand = Hand([cell for at in columns if (cell := row[at].strip())])
            return cells(hand, indicator, rules)
        except OkeyError as error:
            return _refused(str(error), analysis)

    return judge


def _refused(why: str, analysis: Any) -> Verdict:
    return BAD_INPUT, [""] * len(analysis.columns) + [why]


def _writer() -> Callable[[list[str]], object]:
    """Cells stay text, in a spreadsheet and on a terminal."""
    on_terminal = sys.stdout.isatty()
    if isinstance(sys.stdout, io.TextIOWrapper) and not on_terminal:
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")
    write, has_formula = csv.writer(sys.stdout, lineterminator="\n").writerow, _ANY_FORMULA.search

    def write_as_text(row: list[str]) -> None:
        if has_formula("\0" + "\0".join(row)):
            row = ["'" + cell if _FORMULA_NOT_NUMBER.match(cell) else cell for cell in row]
        write(map(printable, row) if on_terminal else row)

    return write_as_text


def check_sheet(file: TextIO, indicator: Tile | None, analysis: Any, rules: object) -> int:
    lines = _lines(file)
    header = find_header(lines, needs_indicator=indicator is None)
    judge, write, width = _judge(header, indicator, analysis, rules), _writer(), len(header.names)
    write([*header.names, *analysis.columns, "error"])
    is_live = not file.seekable()
    shows_progress = sys.stderr.isatty() and not sys.stdout.isatty()
    outcomes: Counter[int] = Counter()
    for number, (row, fault) in enumerate(_rows(lines, header.delimiter), start=1):
        more: list[str] = []
        if len(row) != width:
            if width == 1:  # A sheet of one column is saved with no quotes round its commas.
                row = [header.delimiter.join(row)]
            row, more = row[:width] + [""] * (width - len(row)), row[width:]
            if not any(map(str.strip, more)):
                more = []
            elif not fault:
                fault = f"{width + len(more)} cells, but the header has {width}"
        if fault or any(map(str.strip, row)):
            status, added = _refused(fault, analysis) if fault else judge(row)
            outcomes[status] += 1
            write(row + added + more)
        else:
            write([])
        if is_live:
            sys.stdout.flush()
        if shows_progress and not number % _ROWS_A_STEP:
            show_progress(f"{number:,} rows")
    if shows_progress:
        clear_progress()
    title = f"; {count(header.lines_above, 'line')} above the header" if header.lines_above else ""
    sys.stdout.flush()
    print(
        f"{count(outcomes.total(), 'row')}: {outcomes[WINS]} {analysis.verb}, "
        f"{outcomes[LOSES]} not {analysis.verb}, {outcomes[BAD_INPUT]} bad{title}",
        file=sys.stderr,
    )
    return max(outcomes, default=WINS)
