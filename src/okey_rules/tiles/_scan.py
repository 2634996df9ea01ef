"""Tiles straight into a bag, if they come in standard spelling or in plain words.

Each function gives what the full reader would, or ``None`` to hand over to it. So none refuses.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from okey_rules._support._sizes import LONGEST_TEXT
from okey_rules.tiles import Tile
from okey_rules.tiles._bag import LANE, NO_TILE, Bag, bit_of_id, id_in, id_of
from okey_rules.tiles._spelling import COLOR_WORDS

if TYPE_CHECKING:
    from mypy_extensions import i64

_SPACE: Final = 32
_COMMA: Final = 44
_BLACK: Final = 3 * LANE
_SPELLINGS: Final[dict[str, int]] = {}
"""Filled on first use, to keep the import quick."""


def _may_mean_red(lettered: i64, has_words: bool) -> bool:
    """Whether K is the only letter beside some words. The full reader then looks at the words."""
    return has_words and lettered >> _BLACK != 0 and lettered & ((1 << _BLACK) - 1) == 0


def scan(tiles: object) -> Bag | None:
    if isinstance(tiles, str):
        return _scan_text(tiles)
    if type(tiles) is list:
        return _scan_list(tiles)
    if type(tiles) is tuple:
        return _scan_list(list(tiles))
    return None


def _is_gap(text: str, at: i64) -> bool:
    char: i64 = ord(text[at])
    return (char == _SPACE) | (char == _COMMA)


def _end_of_word(text: str, at: i64, end: i64) -> i64:
    while at < end and not _is_gap(text, at):
        at += 1
    return at


def _in_words(text: str) -> i64:
    """The id of a tile such as ``kırmızı 5``, or else `NO_TILE`."""
    if not _SPELLINGS:
        _SPELLINGS.update(_spellings())
    return _SPELLINGS.get(text, NO_TILE)


def _spellings() -> dict[str, int]:
    ids = {"false joker": Tile.J.id, "sahte okey": Tile.J.id}
    for tile in Tile:
        ids.update({f"{word} {tile[1:]}": tile.id for word in COLOR_WORDS.get(tile[0], ())})
    return {form: id for it, id in ids.items() for form in (it, it.upper(), it.capitalize())}


def _scan_text(text: str) -> Bag | None:
    """With spaces or commas between the tiles."""
    end: i64 = len(text)
    if end > LONGEST_TEXT:
        return None
    once: i64 = 0
    twice: i64 = 0
    size: i64 = 0
    at: i64 = 0
    lettered: i64 = 0
    has_words = False
    while at < end:
        if _is_gap(text, at):
            at += 1
            continue
        stop = at + 1
        if stop < end and not _is_gap(text, stop):
            stop += 1
            if stop < end:
                stop += not _is_gap(text, stop)
        id = id_in(text, at, stop)
        if id >= NO_TILE or (stop < end and not _is_gap(text, stop)):
            stop = _end_of_word(text, _end_of_word(text, at, end) + 1, end)
            id = _in_words(text[at:stop])
            if id >= NO_TILE:
                return None
            bit, has_words = bit_of_id(id), True
        else:
            bit = bit_of_id(id)
            lettered |= bit
        if twice & bit:
            return None
        twice |= once & bit
        once |= bit
        size += 1
        at = stop + 1
    return None if _may_mean_red(lettered, has_words) else Bag(once, twice, size)


def _scan_list(items: list[object]) -> Bag | None:
    once: i64 = 0
    twice: i64 = 0
    lettered: i64 = 0
    has_words = False
    for item in items:
        id: i64 = id_of(item) if isinstance(item, str) else NO_TILE
        if id < NO_TILE:
            bit = bit_of_id(id)
            lettered |= bit
        elif isinstance(item, str) and (id := _in_words(item)) < NO_TILE:
            bit, has_words = bit_of_id(id), True
        else:
            return None
        if twice & bit:
            return None
        twice |= once & bit
        once |= bit
    return None if _may_mean_red(lettered, has_words) else Bag(once, twice, len(items))
