"""Working out from a sheet's headings what each of its columns holds."""

from __future__ import annotations

import re

from okey_rules._checks import quote
from okey_rules._support._sizes import HAND_SIZE
from okey_rules.cli._terminal import CommandError
from okey_rules.cli._typing import plain

# Headings are compared in lower case, without accents, spaces or punctuation.
_INDICATOR = re.compile(r"indicator(tile)?|gosterge(tasi)?")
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
            return CommandError("no column 'indicator' or 'gösterge'; add one, or give --indicator")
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
