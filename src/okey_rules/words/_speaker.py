"""A language, from its ``gettext`` catalogue."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping, Sequence
from copy import copy
from functools import cache
from gettext import GNUTranslations, NullTranslations
from importlib.resources import files

from okey_rules._checks import about, checked, first_items, printable, quote
from okey_rules._support._sizes import LONGEST_NAME, MOST_PLAYERS, PAIR_SIZE
from okey_rules.errors import OkeyError
from okey_rules.rules import Pattern
from okey_rules.solver._results import Group
from okey_rules.tiles import Color, Tile
from okey_rules.tiles._hand import Hand

ENGLISH = "en"


def N_(message: str) -> str:
    """Mark a message for the catalogues. It is translated where it is used."""
    return message


_COLORS = {
    Color.RED: N_("red {number}"),
    Color.YELLOW: N_("yellow {number}"),
    Color.BLUE: N_("blue {number}"),
    Color.BLACK: N_("black {number}"),
}
_SHORT_COLORS = {
    Color.RED: N_("R{number}"),
    Color.YELLOW: N_("Y{number}"),
    Color.BLUE: N_("B{number}"),
    Color.BLACK: N_("K{number}"),
}
_PATTERNS = {Pattern.MELDS: N_("melds"), Pattern.PAIRS: N_("pairs")}


@cache
def languages() -> tuple[str, ...]:
    names = (file.name for file in files(__package__).iterdir())
    return ENGLISH, *sorted(name.removesuffix(".mo") for name in names if name.endswith(".mo"))


@cache
def _catalogue(lang: str) -> NullTranslations:
    if lang == ENGLISH:
        return NullTranslations()
    with (files(__package__) / f"{lang}.mo").open("rb") as file:
        return GNUTranslations(file)


def _read_names(names: object) -> list[str]:
    """Each name as it is safe to print, and empty text for a seat that has none."""
    listed = first_items(names, MOST_PLAYERS, "names to be a list with a name for each seat")
    if len(listed) > MOST_PLAYERS:
        raise OkeyError("bad_argument", f"names has more entries than the {MOST_PLAYERS} seats")
    texts = [checked("" if it is None else it, str, "a name to be text") for it in listed]
    for name in texts:
        if len(name) > LONGEST_NAME:
            cause = f"the name {quote(name)} is longer than {LONGEST_NAME} characters"
            raise OkeyError("bad_argument", cause)
    return list(map(printable, texts))


class Speaker:
    """Translates a message and fills it in. Tiles are words, or with ``short`` as in ``R5``.

    The field ``seat`` becomes that player's name, or else "seat 2". Write ``{Seat}`` for it at the
    start of a sentence.
    """

    def __init__(self, lang: str, *, short: bool = False, names: object = None) -> None:
        # A browser or a locale names a region too, as in tr-TR and tr_TR.UTF-8.
        self.lang = checked(lang, str, "a language").replace("_", "-").partition("-")[0].lower()
        if self.lang not in languages():
            known = " or ".join(map(repr, languages()))
            raise OkeyError("bad_argument", f"lang must be {known}, not {quote(lang)}")
        self._catalogue, self.is_short = _catalogue(self.lang), short
        self._wild: Tile | None = None
        self._says_wild = False
        self._names = None if names is None else _read_names(names)

    def with_wild(self, wild: Tile, *, says_so: bool = False) -> Speaker:
        """A speaker that knows this tile to be wild. Written short, it gets a star.

        With ``says_so``, it is "the wild" wherever it stands for another tile.
        """
        speaker = copy(self)
        speaker._wild, speaker._says_wild = wild, says_so or self._says_wild
        return speaker

    def or_names(self, names: Iterable[str] | None) -> Speaker:
        """A speaker that uses these names, unless it has its own."""
        speaker = copy(self)
        if self._names is None and names is not None:
            speaker._names = _read_names(names)
        return speaker

    def with_names_cut(self, length: int) -> Speaker:
        """A speaker for places where a long name would not fit."""
        speaker = copy(self)
        speaker._names = self._names and [
            it if len(it) <= length else it[: length - 1] + "\u2026" for it in self._names
        ]
        return speaker

    def given_names(self) -> tuple[str, ...]:
        return tuple(filter(None, self._names or ()))

    def __call__(self, message: str, /, **fields: object) -> str:
        words = {name: self.name(value) for name, value in fields.items()}
        if isinstance(seat := fields.get("seat"), int):
            words |= {"seat": self.seat(seat), "Seat": self.seat(seat, starts_a_sentence=True)}
        return self._catalogue.gettext(message).format(**words)

    def ngettext(self, one: str, more: str, count: int) -> str:
        return self._catalogue.ngettext(one, more, count).format(count=count)

    def name(self, value: object) -> str:
        _ = self
        if isinstance(value, Tile) and value is self._wild:
            return self._as_wild(value)
        if isinstance(value, Tile):
            return self.printed(value)
        if isinstance(value, Pattern):
            return _(_PATTERNS[value])
        if isinstance(value, Group):
            if not self.is_short and len(value.tiles) > PAIR_SIZE:  # In a pair it may be the twin.
                for tile, face in zip(value.tiles, value.faces, strict=True):
                    if tile not in (face, Tile.J, self._wild):
                        return self.with_wild(tile).name(value)
            return self.name(tuple(map(self.standing_for, value.tiles, value.faces)))
        if isinstance(value, Hand | tuple):
            return (" " if self.is_short else ", ").join(map(self.name, value))
        return str(value)

    def listed(self, tiles: Iterable[Tile], wild: Tile | None) -> str:
        """Some tiles. In words, a wild among them is "the wild"."""
        _ = self
        return self.name(
            tuple(_("the wild") if it is wild and not _.is_short else it for it in tiles)
        )

    def short(self, tile: Tile) -> str:
        """As in ``R5``. Turkish has other names, since there K would mean red."""
        _ = self
        return _(_SHORT_COLORS[tile.color], number=tile.number) if tile.color else tile

    def printed(self, tile: Tile) -> str:
        _ = self
        if self.is_short:
            return self.short(tile)
        return _(_COLORS[tile.color], number=tile.number) if tile.color else _("false joker")

    def _as_wild(self, tile: Tile) -> str:
        """A language may have a word of its own for it."""
        _ = self
        return _("{wild}", wild=self.printed(tile) + "*" * self.is_short)

    def standing_for(self, tile: Tile, face: Tile | None) -> str:
        _ = self
        if face is None or face is tile:
            return self.name(tile)
        if self.is_short:
            return f"{self.name(tile)}={self.short(face)}"
        if self._says_wild and tile is self._wild:
            return _("the wild as {face}", face=self.printed(face))
        return _("{tile} as {face}", tile=tile, face=self.printed(face))

    def decimal(self, number: float) -> str:
        _ = self
        whole, _point, fraction = f"{number:.1f}".partition(".")
        return _("{whole}.{fraction}", whole=whole, fraction=fraction) if fraction else whole

    def thousands(self, number: int) -> str:
        return f"{number:,}" if self.lang == ENGLISH else str(number)

    def seat(self, seat: int, starts_a_sentence: bool = False) -> str:
        _ = self
        if self._names is not None and seat >= len(self._names):
            message = f"names has {len(self._names)} entries, so none for seat {seat}"
            raise about(OkeyError("bad_argument", message), seat=seat)
        if self._names and self._names[seat]:
            return self._names[seat]
        words = _("seat {number}", number=seat)
        return words.capitalize() if starts_a_sentence else words

    def seats(self, seats: Iterable[int]) -> str:
        _ = self
        return f" {_('and')} ".join(map(self.seat, seats))

    def points(self, count: int) -> str:
        return self.ngettext("{count} point", "{count} points", count)

    def tiles(self, count: int) -> str:
        return self.ngettext("{count} tile", "{count} tiles", count)

    def amount(self, count: int, pattern: Pattern) -> str:
        """What an opening has or needs."""
        if pattern is Pattern.PAIRS:
            return self.ngettext("{count} pair", "{count} pairs", count)
        return self.points(count)


def first_that_fits(
    _: Speaker, sentences: Sequence[str], fields: Mapping[str, object]
) -> str | None:
    """The first of some sentences whose fields are all known, filled in."""
    known = {name for name, value in fields.items() if value not in (None, ())}
    for words in [sentences] if isinstance(sentences, str) else sentences:
        if known.issuperset(re.findall(r"{(\w+)}", words)):
            return _(words, **fields)
    return None


def width_of(text: str) -> int:
    """The columns that printable text takes on a terminal."""
    if text.isascii():
        return len(text)
    from wcwidth import wcswidth  # It is slow to import.

    return wcswidth(text)


def lined_up(rows: Sequence[Sequence[str]], sides: str, gap: str = "  ") -> list[str]:
    """A table's lines. For each column, ``sides`` has ``<`` to keep it left or ``>`` for right."""
    widths = [max(map(width_of, column)) for column in zip(*rows, strict=True)]

    def padded(cell: str, width: int, side: str) -> str:
        spaces = " " * (width - width_of(cell))
        return cell + spaces if side == "<" else spaces + cell

    return [gap.join(map(padded, row, widths, sides)).rstrip() for row in rows]
