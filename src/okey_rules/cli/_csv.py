"""Rows of CSV: read so that a stray quote spoils one line, and written so that no cell can run."""

from __future__ import annotations

import csv
import io
import re
import sys
from collections.abc import Callable, Iterable, Iterator
from itertools import chain
from typing import TextIO

from okey_rules._checks import printable
from okey_rules.cli._terminal import CommandError

DELIMITERS = ",;\t"
LONGEST_ROW = 1_000_000

Row = tuple[list[str], CommandError | None]
"""A row's cells, and any reason why it is not valid CSV."""


def not_csv(error: csv.Error) -> CommandError:
    return CommandError("not valid CSV, as when a quote is not closed: {cause}", cause=error)


def sheet_lines(file: TextIO) -> Iterator[str]:
    """Yield each line with its line end, and refuse a line that is too long to be a row."""
    number = 0
    while line := file.readline(LONGEST_ROW + 1):
        number += 1
        if len(line) > LONGEST_ROW:
            raise CommandError(
                "line {line} has over {limit} characters", line=number, limit=f"{LONGEST_ROW:,}"
            )
        yield line


def read_row(
    line: str, following: Iterable[str], delimiter: str, *, strict: bool = True
) -> list[str]:
    """Read the row that starts with ``line``. Raises `csv.Error` if it is not valid.

    Lines are taken from ``following`` only for as long as a quoted cell is open.
    """
    reader = csv.reader(
        chain((line,), following),
        delimiter=delimiter,
        strict=strict,
        skipinitialspace=' "' in line and _has_padded_quote(line, delimiter),
    )
    return next(reader)


def _has_padded_quote(line: str, delimiter: str) -> bool:
    """Whether spaces come before a quoted cell, as people type in ``K9, "R1, R2"``.

    Such a row can be read only by skipping leading spaces. Any other row keeps them.
    """
    before_quotes = (delimiter + line).split('"')[:-1:2]
    return any(
        text.endswith(" ") and text.rstrip(" ").endswith(delimiter) for text in before_quotes
    )


def read_rows(lines: Iterator[str], delimiter: str) -> Iterator[Row]:
    """Yield every row. A stray quote spoils its own line, but not the lines after it."""
    line = next(lines, "")
    while line:
        taken: list[str] = []
        yield (row := _row_or_fault(line, _following(line, lines, taken), delimiter))
        if taken and row[1]:
            # The open quote swallowed these lines. The last may start a row of several lines.
            # The others are read alone, or each of them could swallow the same lines again,
            # which would take quadratic time.
            line = taken.pop()
            yield from (_row_or_fault(each, (), delimiter) for each in taken)
        else:
            line = next(lines, "")


def _following(first: str, lines: Iterator[str], taken: list[str]) -> Iterator[str]:
    """Yield the further lines of a row, up to its size limit, and note them in ``taken``."""
    size = len(first)
    for line in lines:
        taken.append(line)
        size += len(line)
        if size > LONGEST_ROW:
            raise csv.Error(f"the row has over {LONGEST_ROW:,} characters")
        yield line


def _row_or_fault(line: str, following: Iterable[str], delimiter: str) -> Row:
    try:
        return read_row(line, following, delimiter), None
    except csv.Error as error:
        # These cells are never judged. They only show the user the line as it was written.
        return line.removesuffix("\n").split(delimiter), not_csv(error)


# A spreadsheet starts a formula at any of these signs, or at their full-width forms.
_SIGN = r"[=+@\-\uff1d\uff0b\uff0d\uff20]"
_NUMBER_OR_DASH = r"[+-][\d.,]+(?:[eE][+-]?\d+)?%?\Z|-\Z"
_FORMULA = re.compile(rf"(?!{_NUMBER_OR_DASH})(?:\t|\s*{_SIGN})")
_SIGN_OR_TAB = re.compile(r"[\t" + _SIGN[1:])


def row_writer(file: TextIO, delimiter: str) -> Callable[[list[str]], None]:
    """Return a function that writes one row, with a ``'`` before anything like a formula.

    A spreadsheet that splits the file at another delimiter does not see our quotes as quotes.
    For it, a new cell starts at that delimiter or at a line break, even in the middle of one of
    our cells. So a formula gets a ``'`` in those places too.
    """
    breaks = DELIMITERS.replace(delimiter, "") + "\n"
    inner_formula = re.compile(rf'[{breaks}](?:[^\S{breaks}]|")*+(?={_SIGN})')
    write = csv.writer(file, delimiter=delimiter, lineterminator="\n").writerow
    on_terminal = file.isatty()

    def as_text(cell: str) -> str:
        return ("'" if _FORMULA.match(cell) else "") + inner_formula.sub(r"\g<0>'", cell)

    def write_as_text(row: list[str]) -> None:
        if _SIGN_OR_TAB.search("".join(row)):  # One search clears most rows.
            row = [as_text(cell) if _SIGN_OR_TAB.search(cell) else cell for cell in row]
        write(map(printable, row) if on_terminal else row)

    return write_as_text


def printing_rows() -> Callable[[list[str]], None]:
    """A `row_writer` for standard output, which is always UTF-8 with commas."""
    if isinstance(sys.stdout, io.TextIOWrapper) and not sys.stdout.isatty():
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")
    return row_writer(sys.stdout, ",")
