"""``okey-rules check --csv``: finding a sheet's header and columns, and judging each row."""

from __future__ import annotations

import csv
import re
import sys
from collections import Counter
from collections.abc import Callable, Iterator
from itertools import chain
from typing import Any, NamedTuple, Protocol, TextIO

from okey_rules import Hand, OkeyError, Tile, indicator_for
from okey_rules._checks import quote
from okey_rules._support._sizes import HAND_SIZE
from okey_rules.cli._csv import (
    DELIMITERS,
    LONGEST_ROW,
    not_csv,
    printing_rows,
    read_row,
    read_rows,
    row_writer,
    sheet_lines,
)
from okey_rules.cli._terminal import (
    BAD_INPUT,
    LOSES,
    WINS,
    CommandError,
    clear_progress,
    explained,
    show_progress,
)
from okey_rules.cli._typing import TURKISH, plain
from okey_rules.tiles._bag import read_indicator
from okey_rules.tiles._hand import read_hand
from okey_rules.tiles._spelling import refuse_k_among
from okey_rules.variants import game_of_rules
from okey_rules.words._speaker import Speaker

# Headings are compared in lower case, without accents, spaces or punctuation.
_INDICATOR = re.compile(r"indicator(tile)?|gosterge(tasi)?")
_WILD = re.compile(r"wild(tile)?|okey(tasi)?")
_TILES = re.compile(r"tiles|taslar")
_HAND = re.compile(r"hand|el")
_ONE_TILE = re.compile(r"(?:tile|tas|t)?(\d{1,2})|(\d{1,2})(?:tile|tas)|tile|tas")
_VERDICTS = (
    ["wins", "pattern", "distance", "error"],
    ["opens", "pattern", "points", "pairs", "error"],
)
"""The columns that a check adds, in each game."""


def _plain(name: str) -> str:
    return "".join(filter(str.isalnum, plain(name).lower()))


class Columns:
    """The meaning of a row of headings. Each list holds column positions, counted from 0."""

    def __init__(self, names: list[str]) -> None:
        self.names = names
        self._plain = [name and _plain(name) for name in names]
        self.indicators = self._matching(_INDICATOR)
        self.gives_the_wild = not self.indicators
        self.indicators = self.indicators or self._matching(_WILD)
        self.one_tile = self._matching(_ONE_TILE)
        self.all_tiles = self._matching(_TILES)
        if len(self.one_tile) < HAND_SIZE:
            # A column called "hand" may only number the hands, so it is the last resort.
            self.all_tiles = self.all_tiles or self._matching(_HAND)
            if self.all_tiles:
                self.one_tile = []
        self.has_tiles = bool(self.all_tiles) or len(self.one_tile) >= HAND_SIZE

    def _matching(self, pattern: re.Pattern[str]) -> list[int]:
        return [at for at, name in enumerate(self._plain) if name and pattern.fullmatch(name)]

    def old_verdicts(self) -> list[int]:
        """The columns that earlier checks added.

        Only a complete set counts, since a lone ``wins`` or ``error`` may be the user's own.
        """
        return [
            at
            for start, name in enumerate(self._plain)
            for added in _VERDICTS
            if name == added[0] and self._plain[start : start + len(added)] == added
            for at in range(start, start + len(added))
        ]

    def likeness(self) -> int:
        """A score for how much these look like the headings of a sheet of hands."""
        return 2 * (self.has_tiles + bool(self.indicators)) + (len(self.one_tile) > 1)

    def lack(self, needs_indicator: bool) -> CommandError | None:
        """The column that is missing, if one is."""
        if self.has_tiles:
            if self.indicators or not needs_indicator:
                return None
            return CommandError(
                "no column 'indicator', 'gösterge', 'wild' or 'okey'; add one, or give --indicator"
            )
        if self.one_tile:
            return CommandError(
                "{count} columns of one tile each, but a hand has 14", count=len(self.one_tile)
            )
        return CommandError("no column 'tiles' or 'taşlar', nor 'tile1' to 'tile14'")

    def refuse_ambiguity(self) -> None:
        """Raise an error if two columns claim to hold the same thing."""
        if len(self.indicators) > 1:
            raise self._ambiguous(self.indicators)
        if len(claims := self.all_tiles + self.one_tile[:1]) > 1:
            raise self._ambiguous(claims)
        places: dict[int, int] = {}
        for at in self.one_tile:
            digits = "".join(filter(str.isdecimal, self._plain[at]))
            if digits and places.setdefault(int(digits), at) != at:
                raise self._ambiguous([places[int(digits)], at])

    def _ambiguous(self, columns: list[int]) -> CommandError:
        one, other = (f"{at + 1} ({quote(self.names[at])})" for at in columns[:2])
        return CommandError(
            "columns {one} and {other} could hold the same thing: rename one", one=one, other=other
        )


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


_ROWS_A_STEP = 10_000

Verdict = tuple[int, list[str]]
"""A row's exit status, and the cells that are added to it."""


class GameColumns(Protocol):
    """What the module of each game has for a sheet."""

    COLUMNS: tuple[str, ...]
    """Those that a sheet gets, before ``error``. The first is ``true`` or ``false``."""
    SUMMARY: str

    def cells(self, hand: Hand, indicator: Tile, rules: Any) -> list[str]: ...


class Tally(NamedTuple):
    status: int
    summary: str


def check_sheet(
    _: Speaker,
    file: TextIO,
    indicator: Tile | None,
    rules: object,
    saved: TextIO | None,
) -> Tally:
    """Write the sheet with its verdicts to ``saved``, or else to standard output."""
    own: GameColumns = game_of_rules(rules).part(__package__)
    header = find_header(sheet_lines(file), needs_indicator=indicator is None)
    if saved is None:  # Programs look a column up by its heading.
        header.columns.names[:] = map(str.strip, header.columns.names)
    write = printing_rows() if saved is None else _start_saving(saved, header)
    is_live = not file.seekable()
    shows_progress = sys.stderr.isatty() and (saved is not None or not sys.stdout.isatty())
    statuses: Counter[int | None] = Counter()
    try:
        for number, (status, row) in enumerate(_checked_rows(_, header, indicator, own, rules)):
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
            own.SUMMARY,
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
    _: Speaker, header: Header, indicator: Tile | None, own: GameColumns, rules: object
) -> Iterator[tuple[int | None, list[str]]]:
    """Yield each row of the output with its status. The header and empty rows have no status."""
    names, old = header.columns.names, header.columns.old_verdicts()
    judge, width = _judge(_, header.columns, indicator, own, rules), len(names)
    # New verdicts take the place of old ones, so that the columns after them do not move.
    place = old[0] if old else width
    after = sorted(set(range(place, width)) - set(old))

    def joined(row: list[str], added: list[str]) -> list[str]:
        return row[:place] + added + [row[at] for at in after] if old else row + added

    yield None, joined(names, [*own.COLUMNS, "error"])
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
            status, added = _refused(why, own)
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
    _: Speaker, columns: Columns, default: Tile | None, own: GameColumns, rules: object
) -> Callable[[list[str]], Verdict]:
    """Return a function that gives the verdict on one row."""
    shown, whole = next(iter(columns.indicators), None), next(iter(columns.all_tiles), None)
    has_twin = getattr(rules, "twin_pairs", "never") != "never"

    def judge(row: list[str]) -> Verdict:
        named = "" if shown is None else row[shown].strip()
        if not named and default is None:
            return _refused(_("the row has no indicator"), own)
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
            known = read_indicator(
                indicator_for(named) if named and columns.gives_the_wild else named or default
            )
            hand = read_hand(tiles, known.wild, known.tile if has_twin else None)
            cells = own.cells(hand, known.tile, rules)
            return WINS if cells[0] == "true" else LOSES, [*cells, ""]
        except OkeyError as error:
            return _refused(explained(_, error), own)

    return judge


def _refused(why: str, own: GameColumns) -> Verdict:
    return BAD_INPUT, [""] * len(own.COLUMNS) + [why]
