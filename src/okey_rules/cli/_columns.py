"""Find the header of a sheet of hands, and its columns."""

from __future__ import annotations

import csv
import re
import unicodedata
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from okey_rules._checks import quote
from okey_rules._support._sizes import HAND_SIZE
from okey_rules.cli._terminal import CommandError

_MOST_TITLE_LINES = 100

# Names are compared in lower case, without accents, spaces or punctuation.
_INDICATOR = re.compile(r"indicator(tile)?|gosterge(tasi)?")
_ALL_TILES = [re.compile(r"tiles|taslar"), re.compile(r"hand|el")]
"""The second names may also head a hand's number, so they count only without the others."""
_ONE_TILE = re.compile(r"(?:tile|tas|t)?(\d{1,2})|(\d{1,2})(?:tile|tas)|tile|tas")


class Header(NamedTuple):
    names: list[str]
    delimiter: str
    lines_above: int
    indicator: int | None
    tiles: list[int]


def _plain(name: str) -> str:
    letters = unicodedata.normalize("NFKD", name.replace("ı", "i")).lower()
    return "".join(filter(str.isalnum, letters))


def _matching(pattern: re.Pattern[str], names: list[str]) -> list[int]:
    return [at for at, name in enumerate(names) if pattern.fullmatch(_plain(name))]


def _tile_columns(names: list[str]) -> tuple[list[int], list[int]]:
    """Those that claim to hold all the tiles, and those that claim to hold one."""
    each = _matching(_ONE_TILE, names)
    whole, vague = (_matching(pattern, names) for pattern in _ALL_TILES)
    if len(each) < HAND_SIZE and (whole or vague):
        return whole or vague, []
    return whole, each


def _ambiguous(what: str, names: list[str], columns: list[int]) -> CommandError:
    listed = " and ".join(f"{quote(names[at])} (column {at + 1})" for at in columns[:2])
    return CommandError(f"{listed} could both be {what}: rename one")


def _header(names: list[str], delimiter: str, lines_above: int) -> Header:
    indicators, (whole, each) = _matching(_INDICATOR, names), _tile_columns(names)
    if len(indicators) > 1:
        raise _ambiguous("the indicator", names, indicators)
    if len(whole + each[:1]) > 1:
        raise _ambiguous("the tiles", names, whole + each)
    places: dict[int, int] = {}
    for at in each:
        digits = "".join(filter(str.isdecimal, _plain(names[at])))
        if digits and places.setdefault(int(digits), at) != at:
            raise _ambiguous(f"tile {int(digits)}", names, [places[int(digits)], at])
    return Header(names, delimiter, lines_above, next(iter(indicators), None), whole or each)


def find_header(lines: Iterator[str], needs_indicator: bool) -> Header:
    """Read up to the first line that names the columns, under any of the delimiters."""
    nearest: tuple[int, str] = 0, "no header names a column of tiles, such as 'tiles' or 'taşlar'"
    for above, line in enumerate(islice(lines, _MOST_TITLE_LINES)):
        splits = [(_cells(line, delimiter), delimiter) for delimiter in ",;\t"]
        for names, delimiter in sorted(splits, key=lambda split: -len(split[0])):
            whole, each = _tile_columns(names)
            has_tiles = bool(whole) or len(each) >= HAND_SIZE
            has_indicator = bool(_matching(_INDICATOR, names))
            if has_tiles and (has_indicator or not needs_indicator):
                return _header(names, delimiter, above)
            if has_tiles:
                lack = "no column 'indicator' or 'gösterge'; add one, or give --indicator"
            elif each:
                lack = f"{len(each)} columns of one tile each, but a hand has {HAND_SIZE}"
            else:
                lack = "no column 'tiles' or 'taşlar', nor 'tile1' to 'tile14'"
            likeness = 2 * (has_tiles + has_indicator) + (len(each) > 1)
            if likeness > nearest[0]:
                nearest = likeness, f"line {above + 1}: the header {quote(line.strip())} has {lack}"
    raise CommandError(nearest[1])


def _cells(line: str, delimiter: str) -> list[str]:
    try:
        return next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))
    except csv.Error:
        return []
