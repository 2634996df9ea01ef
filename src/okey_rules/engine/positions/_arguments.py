"""Read the arguments of ``from_position``."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from okey_rules._checks import first_items, integer, quote
from okey_rules._support._sizes import LARGEST_COUNT
from okey_rules.engine._seats import no_such_seat
from okey_rules.engine.positions._gaps import Gaps, Place
from okey_rules.errors import PositionError, PositionProblem
from okey_rules.tiles import Tile, wild_for
from okey_rules.tiles._hand import read_tiles, refuse_k_across
from okey_rules.tiles._indicator import read_indicator


class Arguments:
    """Records a bad argument and goes on with a valid one, so that all problems are reported."""

    def __init__(self, players: int) -> None:
        self._players = players
        self._problems: list[PositionProblem] = []

    def note(self, field: str, code: str, message: str) -> None:
        self._problems.append(PositionProblem(field, code, message))

    def number(self, field: str, value: object) -> int:
        number = integer(value, f"{field} to be an integer")
        if abs(number) <= LARGEST_COUNT:
            return number
        self.note(field, "out_of_range", f"{quote(number)} is beyond {LARGEST_COUNT:,}")
        return 1

    def seat(self, field: str, value: object) -> int:
        seat = integer(value, f"{field} to be a seat")
        if 0 <= seat < self._players:
            return seat
        self.note(field, "no_such_seat", no_such_seat(seat, self._players))
        return 0

    def by_seat(self, field: str, items: object, default: object) -> list[object]:
        if items is None:
            return [default] * self._players
        listed = first_items(items, self._players, f"{field} to be a list with an entry a seat")
        if len(listed) != self._players:
            count = "more" if len(listed) > self._players else len(listed)
            self.note(field, "wrong_count", f"{self._players} players, but {count} entries")
        return [*listed, *[default] * self._players][: self._players]

    def numbers(self, field: str, items: object, default: int) -> tuple[int, ...]:
        return tuple(self.number(field, item) for item in self.by_seat(field, items, default))

    def tiles(self, field: str, items: object, wild: Tile | None) -> list[list[Tile] | None]:
        listed = self.by_seat(field, items, None)
        found = [None if tiles is None else read_tiles(tiles, wild) for tiles in listed]
        refuse_k_across(listed)
        return found

    def refuse(self, audited: Iterable[PositionProblem]) -> None:
        """Raise `PositionError` if the arguments or the position that they make have problems."""
        if problems := [*self._problems, *audited]:
            raise PositionError(problems)


def chosen_indicator(indicator: Tile | str) -> Tile:
    """A false joker is let through, for the audit to list with the other problems."""
    return Tile.J if Tile.parse(indicator) is Tile.J else read_indicator(indicator).tile


class ChosenTiles:
    """The hands, piles and stock of a position. What is ``None`` is left to the seed."""

    def __init__(
        self, read: Arguments, indicator: Tile, hands: object, discards: object, stock: object
    ) -> None:
        wild = None if indicator is Tile.J else wild_for(indicator)
        self.hands = read.tiles("hands", hands, wild)
        self.piles = [pile or [] for pile in read.tiles("discards", discards, wild)]
        self._stock = None if stock is None else read_tiles(stock, wild)

    def gaps(self, sizes: list[int], elsewhere: list[Tile], seed: str) -> Gaps:
        hands = zip(self.hands, sizes, strict=True)
        return Gaps(
            [Place([], size) if hand is None else Place(hand, 0) for hand, size in hands],
            [Place(pile, 0) for pile in self.piles],
            [*elsewhere, *(self._stock or ())],
            seed,
        )

    def fields(self, gaps: Gaps) -> dict[str, Any]:
        return gaps.fill() | ({} if self._stock is None else {"stock": tuple(self._stock)})
