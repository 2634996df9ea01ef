"""Another program's letters for the tiles."""

import re
from collections.abc import Callable, Iterable
from functools import partial

import attrs

from okey_rules._checks import checked, quote
from okey_rules._support._values import Value, kept
from okey_rules.errors import NotationError
from okey_rules.tiles import Tile, read_tile
from okey_rules.tiles._hand import Hand, list_tiles, read_tiles
from okey_rules.tiles._spelling import LINK, fold, misspelt, read_others, token_pattern

_LONGEST_NAME = 40


def _key(spelled: str) -> str:
    """The same for every way to type one tile."""
    plain = re.sub(r"[\s_:~.-]", "", fold(spelled).casefold())
    return re.sub(r"\d{1,2}", lambda digits: str(int(digits[0])), plain)


@attrs.frozen(kw_only=True)
class Notation(Value):
    """Reads and writes another program's spelling, and only that. Letter case is ignored.

    It takes the same digits and separators as `Hand`. Letters that could be read in two ways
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
            is_word = len(name) <= _LONGEST_NAME and re.fullmatch(r"[^\s,]+", fold(name))
            if not is_word or not name.isprintable():
                raise _ambiguous(
                    field, name, f"is not one word of up to {_LONGEST_NAME} characters"
                )
            if field != "joker" and any(map(str.isdigit, name)):
                raise _ambiguous(field, name, "has a digit, which would run into the number")
            if (other := taken.setdefault(_key(name), field)) != field:
                raise _ambiguous(field, name, f"is also the name of {other}")
            if not _key(name):
                raise _ambiguous(field, name, "would be read as a separator")
        if len({_key(self._name(tile)) for tile in Tile}) < len(Tile):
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
        """Read text, or an iterable of their texts."""
        return Hand(
            self._read(tiles) if isinstance(tiles, str) else map(self.tile, list_tiles(tiles))
        )

    def _read(self, text: str) -> list[Tile]:
        if isinstance(text, Tile):  # Its letter may be another colour's here.
            return [text]
        return list(map(read_tile, kept(self, _reader)(text)))


def _ambiguous(field: str, name: str, fault: str) -> NotationError:
    return NotationError("bad_notation", f"{field}={quote(name)} {fault}")


def _reader(notation: Notation) -> Callable[[str], list[str]]:
    as_spelled = {fold(notation.spell(tile)): tile for tile in Tile}
    by_key: dict[str, str] = {_key(name): tile for name, tile in as_spelled.items()}
    *colors, joker = (re.escape(fold(it)) for it in attrs.astuple(notation)[:5])
    # Any other word is taken with its number too, so that an error names them both.
    color = rf"(?i: {' | '.join(colors)} | [^\W\d_]++ )"
    tile = rf"\d++ {LINK} {color}" if notation.number_first else rf"{color} {LINK} \d++"
    return partial(
        read_others,
        tokens=re.compile(token_pattern(f"(?i: {joker} ) | {tile}"), re.VERBOSE),
        name_of=lambda token: as_spelled.get(token) or by_key.get(_key(token), ""),
        advice=f"this notation writes {notation.spell('R1 Y2 B3 K13 J')}",
    )
