"""The numbers of a view, as bytes. Seats count from the viewer to the right.

There are always entries for four seats, so that one network fits any number of players.
"""

from __future__ import annotations

import struct
from typing import Any, Final, final

from okey_rules import ACTION_COUNT, Action, Phase, PlayerView, Tile, action_from_id
from okey_rules._support._sizes import BOX_SIZE, MOST_PLAYERS
from okey_rules.classic._scoring import counts_hands
from okey_rules.rules import last_round
from okey_rules.tiles._bag import EMPTY, Bag, bag_of
from okey_rules.tiles._hand import bag_in
from okey_rules.tiles._indicator import read_indicator

TILES: Final = len(Tile)
ACTIONS: Final = ACTION_COUNT
_PHASES: Final = {phase: place for place, phase in enumerate(Phase)}
_ACTION_IDS: Final = {id(action_from_id(number)): number for number in range(ACTION_COUNT)}
"""By identity, since a view lists only these very objects."""

_HAND, _INDICATOR, _WILD, _TOPS = range(4)
_PILES, _KNOWN, SCORES, _TO_MOVE, _DEALER, SHOWN_BY, _PHASE = range(
    _TOPS + MOST_PLAYERS, _TOPS + 8 * MOST_PLAYERS, MOST_PLAYERS
)
_STOCK, TURN, ROUND, PLANES = range(_PHASE + len(Phase), _PHASE + len(Phase) + 4)

_PENALTY_SCALE: Final = 4000
_FLOAT: Final = 4
_PACK: Final = struct.Struct("f").pack
_HALF: Final[object] = 0.5
_WHOLE: Final[object] = 1.0
_IDS: Final = tuple(range(TILES))

NONE: Final = 255
COMPACT_SIZE: Final = (1 + 2 * MOST_PLAYERS) * TILES + 13 + 2 * 6


@final
class Planes:
    """32-bit floats, all zero at first."""

    def __init__(self, planes: int) -> None:
        self.numbers = bytearray(planes * TILES * _FLOAT)
        self._bytes: Any = memoryview(self.numbers)
        self._floats: Any = self._bytes.cast("f")

    def count(self, plane: int, bag: Bag) -> None:
        """A half for each copy."""
        if bag.size:
            start = plane * TILES
            for column in bag.pick(_IDS):
                self._floats[start + column] = _HALF
            for column in bag.doubles().pick(_IDS):
                self._floats[start + column] = _WHOLE

    def mark(self, plane: int, tile: Tile | None) -> None:
        if tile is not None:
            self._floats[plane * TILES + _COLUMNS[tile]] = _WHOLE

    def put(self, plane: int, column: int, level: float) -> None:
        self._floats[plane * TILES + column] = level

    def flag(self, first: int, seat: int | None, seats: list[int]) -> None:
        """Fill one of four planes."""
        if seat is not None:
            self.fill(first + seats.index(seat), 1.0)

    def fill(self, plane: int, level: float) -> None:
        if level:
            start = plane * TILES * _FLOAT
            self._bytes[start : start + TILES * _FLOAT] = _PACK(level) * TILES


_COLUMNS: Final = {tile: tile.id for tile in Tile}


def seats_from_viewer(view: Any) -> list[int]:
    players, first = len(view.scores), view.seat or 0
    return [(first + place) % players for place in range(players)]


def _hand(view: Any) -> Bag:
    hand = view.hand
    return EMPTY if hand is None else bag_in(hand)


def _recalled(view: Any, seats: list[int]) -> list[Bag]:
    """Four piles, then four hands as far as they are known."""
    bags = [EMPTY] * (2 * MOST_PLAYERS)
    piles, known = view.discards, view.known
    if piles is not None and known is not None:
        for place, seat in enumerate(seats):
            bags[place] = bag_of(list(piles[seat]))
            bags[MOST_PLAYERS + place] = bag_in(known[seat])
    return bags


def common_planes(view: Any, count: int) -> Planes:
    """``count`` planes, with those filled in that are the same in both games."""
    seats, out = seats_from_viewer(view), Planes(count)
    indicator, tops = read_indicator(view.indicator), view.discard_tops
    out.count(_HAND, _hand(view))
    out.mark(_INDICATOR, indicator.tile)
    out.mark(_WILD, indicator.wild)
    for place, bag in enumerate(_recalled(view, seats)):
        out.count(_PILES + place, bag)
    for place, seat in enumerate(seats):
        out.mark(_TOPS + place, tops[seat])
    out.flag(_TO_MOVE, view.current_player, seats)
    out.flag(_DEALER, view.dealer, seats)
    out.fill(_PHASE + _PHASES[view.phase], 1.0)
    out.fill(_STOCK, view.stock_size / BOX_SIZE)
    return out


def planes(view: PlayerView) -> bytearray:
    rules, seats, out = view.rules, seats_from_viewer(view), common_planes(view, PLANES)
    scores, most = view.scores, rules.starting_score
    is_penalty = counts_hands(rules)
    for place, seat in enumerate(seats):
        level = 0.5 + scores[seat] / _PENALTY_SCALE if is_penalty else scores[seat] / most
        out.fill(SCORES + place, min(max(0.0, level), 1.0))
    out.flag(SHOWN_BY, view.shown_by, seats)
    out.fill(TURN, view.turn / rules.turn_limit)
    if rounds := last_round(rules):
        out.fill(ROUND, view.round_number / rounds)
    return out.numbers


def action_id(action: Action, indicator: Tile) -> int:
    return action.id


def action_with(number: int, indicator: Tile) -> Action:
    return action_from_id(number)


def mask(view: PlayerView) -> bytearray:
    flags = bytearray(ACTIONS)
    for action in view.legal_actions():
        flags[_ACTION_IDS[id(action)]] = 1
    return flags


def counts(bags: list[Bag]) -> bytearray:
    row = bytearray(len(bags) * TILES)
    for place, bag in enumerate(bags):
        for column in bag.pick(_IDS) + bag.doubles().pick(_IDS):
            row[place * TILES + column] += 1
    return row


def wide(numbers: list[int]) -> bytes:
    return struct.pack(f"<{len(numbers)}h", *[max(-(2**15), min(it, 2**15 - 1)) for it in numbers])


def ids(tiles: list[Tile | None]) -> bytes:
    return bytes([NONE if tile is None else _COLUMNS[tile] for tile in tiles])


def compact_row(view: PlayerView) -> bytearray:
    return common_row(view, view.shown_by)


def common_row(view: Any, shown_by: int | None) -> bytearray:
    seats = seats_from_viewer(view)
    absent = MOST_PLAYERS - len(seats)
    tiles = [view.indicator, view.wild, *[view.discard_tops[seat] for seat in seats]]
    holders = (view.current_player, view.dealer, shown_by)
    numbers = [*[view.scores[seat] for seat in seats], *[0] * absent, view.turn, view.round_number]
    return (
        counts([_hand(view), *_recalled(view, seats)])
        + ids(tiles + [None] * absent)
        + bytes([NONE if seat is None else seats.index(seat) for seat in holders])
        + bytes([_PHASES[view.phase], view.stock_size, len(seats), view.events is not None])
        + wide(numbers)
    )
