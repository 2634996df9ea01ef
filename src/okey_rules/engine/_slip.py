"""Reading what a person enters on a score slip, for ``score_round``. Errors name the seat."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import NoReturn

from okey_rules._checks import about, first_items, integer, quote
from okey_rules._support._sizes import COPIES, TOP_NUMBER
from okey_rules.engine._seats import read_seat
from okey_rules.errors import HandError, OkeyError
from okey_rules.tiles import Color, Tile
from okey_rules.tiles._hand import Hand
from okey_rules.tiles._indicator import read_indicator


@contextmanager
def at_seat(seat: int) -> Iterator[None]:
    """Say in any error whose entry it is about."""
    try:
        yield
    except OkeyError as error:
        error.args = (f"seat {seat}: {error}",)
        about(error, seat=seat)
        raise


def impossible(cause: str, fault: str) -> NoReturn:
    """``fault`` chooses the sentence that `describe` gives."""
    raise about(OkeyError("bad_argument", cause), _fault=fault)


def from_form(value: object) -> object:
    """A form sends a number as digits, and a blank for none."""
    if isinstance(value, str) and re.fullmatch(r"\s*([+-]?[0-9]{1,18}\s*)?", value):
        return int(value) if value.strip() else None
    return value


def highest_sum(tiles: int) -> int:
    """Of the numbers of so many tiles."""
    return sum(TOP_NUMBER - at // (COPIES * len(Color)) for at in range(tiles))


def number_up_to(highest: int, value: object, name: str, fault: str) -> int:
    number = integer(value, f"{name} to be an integer")
    if not 0 <= number <= highest:
        impossible(f"{name} must be from 0 to {highest:,}, not {quote(number)}", fault)
    return number


class Slip:
    """One round's entries. It counts the tiles that they name, to refuse a third copy."""

    def __init__(self, indicator: object, players: int) -> None:
        self.indicator = read_indicator(indicator)
        self.players = players
        self._named = Counter([self.indicator.tile])

    def seat(self, value: object, name: str) -> int | None:
        value = from_form(value)
        number = None if value is None else integer(value, f"{name} to be a seat or None")
        return read_seat(number, self.players)

    def by_seat(self, items: object, name: str) -> list[object]:
        if items is None:
            return [None] * self.players
        listed = first_items(items, self.players, f"{name} to be a list with an entry a seat")
        if len(listed) != self.players:
            count = "more" if len(listed) > self.players else len(listed)
            message = f"{name} needs an entry for each of {self.players} seats, not {count}"
            raise HandError("wrong_count", message)
        return list(map(from_form, listed))

    def count_in(self, tiles: Iterable[Tile]) -> None:
        for tile in tiles:
            self._named[tile] += 1
            if self._named[tile] > COPIES:
                where = "the indicator, the hands and the last discard"
                error = HandError("third_copy", f"a third copy of {tile}, counting {where}")
                raise about(error, tile=tile)

    def held(self, entry: object, most_tiles: int) -> Hand | int | None:
        """A seat's tiles, or the number that stands for them."""
        if entry is None:
            return None
        if not isinstance(entry, Iterable):
            return number_up_to(
                highest_sum(most_tiles), entry, "held, if it is no tiles,", "bad_sum"
            )
        hand = Hand(entry)
        self.count_in(hand)
        return hand
