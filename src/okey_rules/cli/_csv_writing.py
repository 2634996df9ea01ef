"""Writing rows of CSV so that no cell can run as a formula or control a terminal."""

from __future__ import annotations

import csv
import re
from collections.abc import Callable
from typing import TextIO

from okey_rules._checks import printable
from okey_rules.cli._csv_reading import DELIMITERS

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
