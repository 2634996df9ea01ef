"""Colours, tiles and the wild."""

from __future__ import annotations

from typing import NoReturn

from okey_rules._checks import WrongTypeError, about, integer, quote
from okey_rules._support._field_types import FieldType
from okey_rules._support._sizes import TOP_NUMBER
from okey_rules._support._values import Name
from okey_rules.errors import HandError, NotationError
from okey_rules.tiles._spelling import COLOR_LETTERS, bad_number, fold, misspelt, read_names

__all__ = ["Color", "Tile", "indicator_for", "wild_for"]


class Color(Name):
    """The four colours, in tile order."""

    RED = "red"
    YELLOW = "yellow"
    BLUE = "blue"
    BLACK = "black"


class Tile(FieldType, Name):
    """A tile as printed: R is red, Y yellow, B blue, K black, and J the false joker.

    A tile equals its text and sorts by its `id`.

    >>> Tile.R5 == "R5", sorted([Tile.J, Tile.R10, Tile.B1, Tile.R2])
    (True, [Tile.R2, Tile.R10, Tile.B1, Tile.J])
    """

    R1 = "R1"
    R2 = "R2"
    R3 = "R3"
    R4 = "R4"
    R5 = "R5"
    R6 = "R6"
    R7 = "R7"
    R8 = "R8"
    R9 = "R9"
    R10 = "R10"
    R11 = "R11"
    R12 = "R12"
    R13 = "R13"
    Y1 = "Y1"
    Y2 = "Y2"
    Y3 = "Y3"
    Y4 = "Y4"
    Y5 = "Y5"
    Y6 = "Y6"
    Y7 = "Y7"
    Y8 = "Y8"
    Y9 = "Y9"
    Y10 = "Y10"
    Y11 = "Y11"
    Y12 = "Y12"
    Y13 = "Y13"
    B1 = "B1"
    B2 = "B2"
    B3 = "B3"
    B4 = "B4"
    B5 = "B5"
    B6 = "B6"
    B7 = "B7"
    B8 = "B8"
    B9 = "B9"
    B10 = "B10"
    B11 = "B11"
    B12 = "B12"
    B13 = "B13"
    K1 = "K1"
    K2 = "K2"
    K3 = "K3"
    K4 = "K4"
    K5 = "K5"
    K6 = "K6"
    K7 = "K7"
    K8 = "K8"
    K9 = "K9"
    K10 = "K10"
    K11 = "K11"
    K12 = "K12"
    K13 = "K13"
    J = "J"

    @classmethod
    def _missing_(cls, value: object) -> NoReturn:
        raise NotationError(
            "unknown_name",
            f"{quote(value)} is not a Tile: use R1 to K13 or J, or Tile.parse for other spellings",
        )

    @classmethod
    def parse(cls, text: str) -> Tile:
        """Read one tile as people type it.

        >>> Tile.parse("red 5"), Tile.parse("SARI 12"), Tile.parse("sahte okey")
        (Tile.R5, Tile.Y12, Tile.J)
        """
        return read_tile(text)

    @classmethod
    def of(cls, color: Color | str, number: int) -> Tile:
        """The tile of a colour, by any of its names, and a number from 1 to 13."""
        number = integer(number, "a tile's number")
        if not 1 <= number <= TOP_NUMBER:
            raise bad_number(number)
        name = color if isinstance(color, str) else Color._missing_(color)
        letter = COLOR_LETTERS.get(name) or COLOR_LETTERS.get(fold(name).strip())
        return _TILES[_IDS[f"{letter or Color._missing_(color)}{number}"]]

    @classmethod
    def from_id(cls, id: int) -> Tile:
        """The tile with this `id`."""
        id = integer(id, "a tile's id")
        if not 0 <= id < len(_TILES):
            raise NotationError("bad_id", f"{quote(id)}: tile ids run from 0 to {len(_TILES) - 1}")
        return _TILES[id]

    @property
    def id(self) -> int:
        """From 0 for R1 to 51 for K13, and 52 for the false joker."""
        return _IDS[self]

    @property
    def color(self) -> Color | None:
        """The printed colour; ``None`` for the false joker."""
        return None if self == "J" else _COLORS[_IDS[self] // TOP_NUMBER]

    @property
    def number(self) -> int | None:
        """The printed number; ``None`` for the false joker."""
        return None if self == "J" else _IDS[self] % TOP_NUMBER + 1

    def __lt__(self, other: str) -> bool:
        return self.id < _IDS[other] if other in _IDS else NotImplemented

    def __le__(self, other: str) -> bool:
        return self.id <= _IDS[other] if other in _IDS else NotImplemented

    def __gt__(self, other: str) -> bool:
        return self.id > _IDS[other] if other in _IDS else NotImplemented

    def __ge__(self, other: str) -> bool:
        return self.id >= _IDS[other] if other in _IDS else NotImplemented


_COLORS = tuple(Color)
_TILES = tuple(Tile)
_IDS: dict[str, int] = {tile: index for index, tile in enumerate(_TILES)}


def read_tile(text: object, wild: Tile | None = None, twin: Tile | None = None) -> Tile:
    """`Tile.parse`, in a call that may know the round's wild, as for `read_names`."""
    if not isinstance(text, str):
        raise WrongTypeError("a tile or its text, such as 'R5'", text)
    names = [text] if text in _IDS else read_names(text, wild, twin)
    if len(names) != 1:
        raise misspelt("not_one_tile", text, f"is {len(names)} tiles, not one")
    return _TILES[_IDS[names[0]]]


def wild_for(indicator: Tile | str) -> Tile:
    """The tile that is wild under an indicator: the next number of its colour.

    >>> wild_for("R5"), wild_for("K13")
    (Tile.R6, Tile.K1)
    """
    tile = Tile.parse(indicator)
    if tile is Tile.J:
        raise HandError("joker_indicator", "the indicator cannot be J, a false joker")
    wild = _along(tile, 1)
    read_tile(indicator, wild)  # A star shows that the wild was passed for the indicator.
    return wild


def indicator_for(wild: Tile | str) -> Tile:
    """The indicator under which a tile is wild, for programs that store the wild.

    >>> indicator_for("Y2"), indicator_for("K1")
    (Tile.Y1, Tile.K13)
    """
    tile = Tile.parse(wild)
    if tile is Tile.J:
        error = HandError("joker_indicator", "the wild cannot be J, a false joker")
        raise about(error, detail="joker_wild")
    return _along(tile, -1)


def _along(tile: Tile, steps: int) -> Tile:
    color, place = divmod(tile.id, TOP_NUMBER)
    return _TILES[color * TOP_NUMBER + (place + steps) % TOP_NUMBER]
