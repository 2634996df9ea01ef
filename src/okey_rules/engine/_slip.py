"""Reading what a person enters for one round of a score pad. Errors name the seat."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any, NoReturn, Self, TypeVar

import attrs

from okey_rules._checks import (
    WrongTypeError,
    about,
    first_items,
    flag,
    from_form,
    integer,
    quote,
    whole,
)
from okey_rules._support._sizes import COPIES, MOST_PLAYERS, TOP_NUMBER
from okey_rules._support._values import Extended
from okey_rules.errors import HandError, OkeyError
from okey_rules.tiles import Color, Tile, wild_for
from okey_rules.tiles._hand import Hand, read_hand, refuse_k_across
from okey_rules.tiles._indicator import Indicator, read_indicator

_T = TypeVar("_T")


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
    raise about(OkeyError("bad_argument", cause), detail=fault)


def as_indicator(indicator: Tile | str | None) -> Tile | None:
    return None if from_form(indicator) is None else read_indicator(indicator).tile


def as_seat(seat: object, name: str) -> int | None:
    seat = from_form(seat)
    return None if seat is None else integer(seat, f"{name} to be a seat or None")


def as_winner(winner: int | None) -> int | None:
    return as_seat(winner, "winner")


def as_on_wild(on_wild: bool) -> bool:
    return flag(on_wild, "on_wild")


def by_seat(items: object, name: str, read: Callable[[object], _T]) -> tuple[_T | None, ...]:
    found = []
    expected = f"{name} to be a list with an entry a seat"
    for seat, item in enumerate(map(from_form, first_items(items, MOST_PLAYERS, expected))):
        with at_seat(seat):
            found.append(None if item is None else read(item))
    return tuple(found)


def as_numbers(items: object, name: str) -> tuple[int | None, ...] | None:
    if items is None:
        return None
    return by_seat(items, name, lambda item: integer(item, f"{name} to be an integer"))


def as_held(
    held: Iterable[Iterable[Tile | str] | int | None] | None, entry: Any = None
) -> tuple[Hand | int | None, ...] | None:
    wild, typed = entry.indicator and wild_for(entry.indicator), []

    def read(item: object) -> Hand | int:
        typed.append(item)
        expected = "held, if it is no tiles, to be an integer"
        return read_hand(item, wild) if isinstance(item, Iterable) else integer(item, expected)

    hands = None if held is None else by_seat(held, "held", read)
    refuse_k_across(typed)
    return hands


def knowing_the_indicator(_: type, fields: list[Any]) -> list[Any]:
    """A ``field_transformer`` that passes `as_held` its entry, which mypy could not follow."""
    converter = attrs.Converter(as_held, takes_self=True)
    return [it.evolve(converter=converter) if it.converter is as_held else it for it in fields]


class BaseEntry(Extended):
    __slots__ = ()

    @classmethod
    def from_data(cls, data: object) -> Self:
        """Read what `~okey_rules.to_data` wrote, or the texts of a form. Blanks are left out."""
        if not isinstance(data, Mapping):
            raise WrongTypeError("an entry as a dict", data)
        fields, given = attrs.fields_dict(cls), {}
        for name, value in data.items():
            if name not in fields:
                cause = f"an entry has no {quote(name)}; use {', '.join(fields)}"
                raise OkeyError("bad_argument", cause)
            is_off = fields[name].default is False and str(value).lower() in (
                "0",
                "false",
                "no",
                "off",
            )
            if from_form(value) is not None and not is_off:
                given[name] = list(map(whole, value)) if isinstance(value, list) else whole(value)
        for name, field in fields.items():
            if field.default is attrs.NOTHING and name not in given:
                raise OkeyError("bad_argument", f"an entry needs {name}")
        return cls(**given)


def highest_sum(tiles: int) -> int:
    """Of the numbers of so many tiles."""
    return sum(TOP_NUMBER - at // (COPIES * len(Color)) for at in range(tiles))


def check_range(highest: int, number: int | None, name: str, fault: str) -> None:
    if number is not None and not 0 <= number <= highest:
        impossible(f"{name} must be from 0 to {highest:,}, not {quote(number)}", fault)


class Slip:
    """An entry beside its table. It counts the tiles that are named, to refuse a third copy."""

    def __init__(self, indicator: Tile | None, players: int) -> None:
        self._indicator = None if indicator is None else read_indicator(indicator)
        self._players = players
        self._named: Counter[Tile | None] = Counter([indicator] if indicator else [])

    def indicator(self, why: str = "the tiles held are scored") -> Indicator:
        if self._indicator is None:
            impossible(f"the indicator is needed, since {why}", "indicator_needed")
        return self._indicator

    def each(self, items: tuple[_T | None, ...] | None, name: str) -> tuple[_T | None, ...]:
        if items is not None and len(items) != self._players:
            count = "more" if len(items) > self._players else len(items)
            message = f"{name} needs an entry for each of {self._players} seats, not {count}"
            raise about(HandError("wrong_count", message), detail="seats_needed")
        return items or (None,) * self._players

    def count_wilds(self, count: int) -> None:
        self._count_in([self._indicator.wild if self._indicator else None] * count)

    def _count_in(self, tiles: Iterable[Tile | None]) -> None:
        for tile in tiles:
            self._named[tile] += 1
            if self._named[tile] > COPIES:
                where = "the indicator, the hands and the last discard"
                cause = f"a third copy of {tile or 'the wild'}, counting {where}"
                raise about(HandError("third_copy", cause), tile=tile)

    def check_held(self, held: Hand | int | None, most_tiles: int) -> None:
        if isinstance(held, Hand):
            self._count_in(held)
        else:
            check_range(highest_sum(most_tiles), held, "held, if it is no tiles,", "bad_sum")
