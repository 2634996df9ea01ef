"""Checking a position of any game: the arguments that choose it, its tiles, and its past.

The checks take seats to exist, and each list by seat to have the right length. The past is checked
by undoing the events from the last one back. They may begin anywhere, since a chosen or sampled
position has few or none.
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from math import inf
from typing import Any

from okey_rules._checks import first_items, integer, quote
from okey_rules._support._sizes import BOX_SIZE, COPIES, HAND_SIZE, LARGEST_COUNT
from okey_rules.engine._actions import DEAL, DRAW, ENDED, TAKE, BaseEvent, Phase, TileAction
from okey_rules.engine._game import BasePosition
from okey_rules.engine._gaps import Gaps, Place
from okey_rules.engine._history import Memory, link_moves
from okey_rules.engine._seats import left_of, no_such_seat, right_of
from okey_rules.errors import PositionError, PositionProblem
from okey_rules.tiles import Tile, wild_for
from okey_rules.tiles._bag import read_indicator, rest_of_box
from okey_rules.tiles._hand import read_tiles, refuse_k_across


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


Problems = Iterator[PositionProblem]


def tile_problems(position: BasePosition, more: Mapping[str, Iterable[Tile]]) -> Problems:
    """Check that all 106 tiles are there. ``more`` has other places, such as groups, by name."""
    if position.indicator is Tile.J:
        yield PositionProblem("indicator", "joker_indicator", "it cannot be J, a false joker")
    places = {
        **{f"hands[{seat}]": hand for seat, hand in enumerate(position.hands)},
        **more,
        **{f"discards[{seat}]": pile for seat, pile in enumerate(position.discards)},
        "stock": position.stock,
    }
    counts = Counter([position.indicator])
    for field, tiles in places.items():
        for tile in tiles:
            counts[tile] += 1
            if counts[tile] == COPIES + 1:
                counted = ", counting the indicator" if tile is position.indicator else ""
                yield PositionProblem(field, "third_copy", f"a third copy of {tile}{counted}")
    if missing := rest_of_box(list(counts.elements())):
        some = " ".join(missing[:HAND_SIZE]) + (" ..." if missing[HAND_SIZE:] else "")
        yield PositionProblem(
            "stock", "missing_tiles", f"{len(missing)} of the {BOX_SIZE} tiles are nowhere: {some}"
        )


def wrong_size(position: BasePosition, seat: int, size: object) -> PositionProblem:
    held = len(position.hands[seat])
    return PositionProblem(
        f"hands[{seat}]",
        "wrong_count",
        f"{held} tiles, but in the {position.phase} phase seat {seat} holds {size}",
    )


def round_problems(position: BasePosition, last_round: int | None) -> Problems:
    number = position.round_number
    if not 1 <= number <= (last_round or number):
        last = f" to {last_round}" if last_round else ""
        yield PositionProblem(
            "round_number", "out_of_range", f"{number}: rounds count from 1{last}"
        )
    elif len(position.results) >= number + (position.phase in ENDED):
        yield PositionProblem("results", "bad_history", "more results than ended rounds")
    latest = number - (position.phase not in ENDED)
    with_results = range(latest - len(position.results) + 1, latest + 1)
    now = position.events[-1].step if position.events else 0
    times = [(it.round_number, inf if it.step is None else it.step) for it in position.amendments]
    if times != sorted(times) or not all(
        at in with_results if step == inf else step <= now and (at == number or at in with_results)
        for at, step in times
    ):
        message = "each is of an ended round or of a step so far, in order"
        yield PositionProblem("amendments", "bad_history", message)


def mover_problems(position: BasePosition, is_last: bool, ends_this_round: bool) -> Problems:
    """Check who is to move.

    If the round has ended, the game says whether it ``is_last``, and whether the latest result
    ``ends_this_round`` rather than being that of another.
    """
    if position.phase not in ENDED:
        if position.current_player is None:
            yield PositionProblem("current_player", "wrong_phase", "nobody is to move")
        return
    if is_last != (position.phase is Phase.GAME_OVER):
        yield PositionProblem(
            "phase", "wrong_phase", f"{position.phase} does not fit the scores and the round"
        )
    next_dealer = None if is_last else right_of(position.dealer, position.rules.players)
    if position.current_player != next_dealer:
        yield PositionProblem("current_player", "wrong_phase", "it is not the next dealer")
    if not ends_this_round:
        yield PositionProblem("results", "bad_history", "the last is not that of this round")


class Rewind(ABC):
    """A position as it was before the events undone so far. Each game adds its own actions."""

    def __init__(self, position: BasePosition) -> None:
        self.position = position
        self.players: int = position.rules.players
        self.opener = right_of(position.dealer, self.players)
        self.phase, self.seat, self.turn = position.phase, position.current_player, position.turn
        self.piles = [list(pile) for pile in position.discards]
        self.hands = [Counter(hand) for hand in position.hands]
        """A hidden draw cannot be undone, so these may have more than each seat really held."""

    @abstractmethod
    def tile_of(self, action: object) -> Tile | None:
        """The tile in the event of one of the game's own actions."""

    @abstractmethod
    def undo_own(self, event: BaseEvent[object]) -> bool:
        """Undo one of the game's own actions, and say whether it led here."""

    @abstractmethod
    def ended_by(self, event: BaseEvent[object]) -> bool:
        """Whether this last event ends the round as its result says."""

    @abstractmethod
    def is_fresh_deal(self) -> bool:
        """Whether the game's own part of the table is as a deal leaves it."""

    def problems(self, memory: Memory) -> Problems:
        """What is wrong with the events. Call it only once the rest of the position is valid."""
        position, events = self.position, self.position.events
        for index, event in enumerate(events):
            in_order = event.step == events[0].step + index > 0
            if not in_order or (index and event.action is DEAL) or not self._has_its_tile(event):
                message = f"{event.action} has the wrong step or tile"
                yield PositionProblem(f"events[{index}]", "bad_history", message)
                return
        known = memory.known(link_moves(events), self.players, wild_for(position.indicator))
        for seat, (bag, hand) in enumerate(zip(known.bags, self.hands, strict=True)):
            if bag.size != len(bag.tiles()) or Counter(bag.tiles()) - hand:
                message = f"seat {seat} does not hold what it took or showed"
                yield PositionProblem("events", "bad_history", message)
                return
        for index, event in reversed(list(enumerate(events))):
            if not self.undo(event):
                message = f"{event.action} by seat {event.seat} does not lead to what follows it"
                yield PositionProblem(f"events[{index}]", "bad_history", message)
                return

    def _has_its_tile(self, event: BaseEvent[object]) -> bool:
        if isinstance(event.action, TileAction):
            return event.tile is event.action.tile
        if event.action is TAKE:
            return event.tile is not None
        return event.action is DRAW or event.tile is self.tile_of(event.action)

    def undo(self, event: BaseEvent[object]) -> bool:
        action, seat, tile = event.action, event.seat, event.tile
        if self.phase in ENDED and not self.ended_by(event):
            return False
        if action is DEAL:
            untouched = not self.turn and not any(self.piles) and self.is_fresh_deal()
            later_round = self.position.round_number > 1
            return untouched and later_round and (seat, self.seat) == self._dealer_and_opener()
        if action is DRAW or action is TAKE:
            if action is TAKE and tile is not None:
                self.piles[left_of(seat, self.players)].append(tile)
            return self.take_out(seat, tile) and self.step_back(
                (Phase.DISCARD, seat), (Phase.DRAW, seat)
            )
        if isinstance(action, TileAction):
            if not self.turn or self.piles[seat][-1:] != [tile]:
                return False
            self.turn -= 1
            self.hands[seat][self.piles[seat].pop()] += 1
            return self.step_back((Phase.DRAW, right_of(seat, self.players)), (Phase.DISCARD, seat))
        return self.undo_own(event)

    def _dealer_and_opener(self) -> tuple[int, int]:
        return self.position.dealer, self.opener

    def take_out(self, seat: int, tile: Tile | None) -> bool:
        """Take a tile out of a hand, and say whether it was there."""
        if tile is None:
            return True
        self.hands[seat][tile] -= 1
        return self.hands[seat][tile] >= 0

    def step_back(self, after: tuple[Phase, int], before: tuple[Phase, int]) -> bool:
        """Set the phase and the mover to ``before``, and say whether they had been ``after``."""
        fits = self.phase in ENDED or (self.phase, self.seat) == after
        self.phase, self.seat = before
        return fits
