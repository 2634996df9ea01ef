"""Finding a sheet's header row, which also shows the sheet's delimiter."""

from __future__ import annotations

import csv
from collections.abc import Iterator
from itertools import chain
from typing import NamedTuple

from okey_rules._checks import quote
from okey_rules.cli._columns import Columns
from okey_rules.cli._csv_reading import DELIMITERS, LONGEST_ROW, not_csv, read_row
from okey_rules.cli._terminal import CommandError

_MOST_LINES = 100


class Header(NamedTuple):
    columns: Columns
    delimiter: str
    above: list[str]
    """The lines before the header, such as a title."""
    below: Iterator[str]
    """The lines after the header."""


class _Candidate(NamedTuple):
    """A row that may be the header, as read with one of the delimiters."""

    names: list[str]
    delimiter: str
    end: int
    """The position of the first line after the row."""
    fault: CommandError | None


class _Top:
    """The first lines of a sheet, kept so that they can be read with each delimiter.

    A line is fetched only when it is needed, so that a pipe is answered without waiting.
    """

    def __init__(self, lines: Iterator[str]) -> None:
        self._unread = lines
        self.lines: list[str] = []
        self._swallowed = dict.fromkeys(DELIMITERS, 0)

    def is_full(self) -> bool:
        return len(self.lines) >= _MOST_LINES or sum(map(len, self.lines)) >= LONGEST_ROW

    def has_line(self, at: int) -> bool:
        if at == len(self.lines) and not self.is_full() and (line := next(self._unread, "")):
            self.lines.append(line)
        return at < len(self.lines)

    def row_at(self, start: int, delimiter: str) -> _Candidate:
        end = start + 1

        def following() -> Iterator[str]:
            nonlocal end
            # As in `read_rows`, lines that a stray quote has swallowed once are then read alone.
            while start >= self._swallowed[delimiter] and self.has_line(end):
                end += 1
                yield self.lines[end - 1]

        names: list[str] = []
        try:
            # A slip such as a space after a closing quote is harmless within one line. Across
            # lines it may mean that a stray quote has joined two rows, so there it is a fault.
            names = read_row(self.lines[start], following(), delimiter, strict=False)
            if end > start + 1:
                read_row(self.lines[start], self.lines[start + 1 : end], delimiter)
        except csv.Error as error:
            self._swallowed[delimiter] = max(self._swallowed[delimiter], end - 1)
            return _Candidate(names, delimiter, start + 1, not_csv(error))
        return _Candidate(names, delimiter, end, None)


def find_header(lines: Iterator[str], needs_indicator: bool) -> Header:
    """Find the first row that names the columns we need, trying each delimiter.

    If there is none, the error describes the row that came closest.
    """
    top, start = _Top(lines), 0
    best_likeness, complaint = 0, None
    while top.has_line(start):
        rows = [top.row_at(start, delimiter) for delimiter in DELIMITERS]
        for row in sorted(rows, key=lambda row: -len(row.names)):
            columns = Columns(row.names)
            lack = columns.lack(needs_indicator)
            if not lack and row.fault:
                raise CommandError(
                    "line {line}: the header is {cause}", line=start + 1, cause=row.fault
                )
            if not lack:
                columns.refuse_ambiguity()
                below = chain(top.lines[row.end :], lines)
                return Header(columns, row.delimiter, top.lines[:start], below)
            if columns.likeness() > best_likeness:
                best_likeness = columns.likeness()
                text = quote("".join(top.lines[start : row.end]).strip())
                complaint = CommandError(
                    "line {line}: the header {text}: {cause}",
                    line=start + 1,
                    text=text,
                    cause=row.fault or lack,
                )
        # A line inside a quoted cell is never a header, whichever delimiter shows that it is one.
        start = max(row.end for row in rows)
    if not top.lines:
        raise CommandError("the sheet is empty")
    raise complaint or CommandError(
        "no header names a column of tiles, such as 'tiles' or 'taşlar', "
        "in the first 100 lines or 1,000,000 characters"
    )
