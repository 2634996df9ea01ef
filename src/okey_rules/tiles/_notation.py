"""Another program's letters for the tiles."""

import re
from collections.abc import Iterable

import attrs

from okey_rules._checks import checked, quote
from okey_rules._support._values import Value, kept
from okey_rules.errors import NotationError
from okey_rules.tiles import Tile
from okey_rules.tiles._hand import Hand, list_tiles, read_tiles
from okey_rules.tiles._spelling import fold, misspelt, read_names

_LONGEST_NAME = 40


def _words(text: str) -> list[str]:
    return re.findall(r"[^\s,]+", fold(text).casefold())


@attrs.frozen(kw_only=True)
class Notation(Value):
    """Reads and writes another program's spelling, and only that. Letter case is ignored.

    A space may stand between a colour and its number. Letters that could be read in two ways
    raise `NotationError`.

    >>> theirs = Notation(red="K", yellow="S", blue="M", black="X", joker="SO", number_first=True)
    >>> theirs.hand("5K 12S SO"), theirs.tile("5K"), theirs.spell(Tile.R5)
    (Hand('R5 Y12 J'), Tile.R5, '5K')
    """

    red: str = "R"
    """The letter or word for red."""
    yellow: str = "Y"
    """The letter or word for yellow."""
    blue: str = "B"
    """The letter or word for blue."""
    black: str = "K"
    """The letter or word for black."""
    joker: str = "J"
    """The whole name of a false joker."""
    number_first: bool = False
    """Whether the number comes before the colour."""

    def __attrs_post_init__(self) -> None:
        checked(self.number_first, bool, "number_first to be True or False")
        taken: dict[str, str] = {}
        for field in ("red", "yellow", "blue", "black", "joker"):
            name = checked(getattr(self, field), str, f"{field} to be text")
            is_word = len(name) <= _LONGEST_NAME and _words(name) == [fold(name).casefold()]
            if not is_word or not name.isprintable():
                raise _ambiguous(
                    field, name, f"is not one word of up to {_LONGEST_NAME} characters"
                )
            if field != "joker" and any(map(str.isdigit, name)):
                raise _ambiguous(field, name, "has a digit, which would run into the number")
            if (other := taken.setdefault(_words(name)[0], field)) != field:
                raise _ambiguous(field, name, f"is also the name of {other}")
        if len(kept(self, _tiles_by_name)) < len(Tile):
            raise _ambiguous("joker", self.joker, "is also the name of a numbered tile")

    def spell(self, tiles: Iterable[Tile | str]) -> str:
        """A tile in this spelling; or several, in the order given, with spaces between."""
        return " ".join(map(self._name, read_tiles(tiles)))

    def _name(self, tile: Tile) -> str:
        if tile.color is None:
            return self.joker
        color = getattr(self, tile.color)
        return f"{tile.number}{color}" if self.number_first else f"{color}{tile.number}"

    def tile(self, text: str) -> Tile:
        """Read one tile."""
        tiles = self._read(checked(text, str, "a tile's text"))
        if len(tiles) != 1:
            raise misspelt("not_one_tile", text, f"is {len(tiles)} tiles, not one")
        return tiles[0]

    def hand(self, tiles: Iterable[str]) -> Hand:
        """Read text with spaces or commas between the tiles, or an iterable of their texts."""
        return Hand(
            self._read(tiles) if isinstance(tiles, str) else map(self.tile, list_tiles(tiles))
        )

    def _read(self, text: str) -> list[Tile]:
        if isinstance(text, Tile):  # Its letter may be another colour's here.
            return [text]
        names = kept(self, _tiles_by_name)
        standard: list[str] = []
        words = _words(text)[::-1]
        while words:
            word = words.pop()
            if word not in names and words and word + words[-1] in names:
                word += words.pop()  # A space stood between the colour and the number.
            if word not in names and word != "-":
                typed = re.search(re.escape(word), text, re.IGNORECASE)
                examples = self.spell("R1 Y2 B3 K13 J")
                cause = f"is not a tile: this notation writes {examples}"
                raise misspelt("unknown_tile", typed[0] if typed else word, cause)
            standard.append(names.get(word, word))
        try:  # The standard reader knows when a dash between two tiles may mean a range.
            return [Tile(name) for name in read_names(" ".join(standard))]
        except NotationError:
            advice = "has a dash that may mean a range or no tile: write each tile"
            raise misspelt("unknown_tile", text, advice) from None


def _ambiguous(field: str, name: str, fault: str) -> NotationError:
    return NotationError("bad_notation", f"{field}={quote(name)} {fault}")


def _tiles_by_name(notation: Notation) -> dict[str, Tile]:
    return {_words(notation.spell(tile))[0]: tile for tile in Tile}
