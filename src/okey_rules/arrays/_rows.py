"""The planes of a view, as bytes, and classic's action ids.

Seats count from the viewer to the right. There are always entries for four seats, so that one
network fits any number of players.
"""

from __future__ import annotations

import struct
from typing import Any, Final, final

from okey_rules import ACTION_COUNT, Action, Phase, PlayerView, Tile, action_from_id
from okey_rules._support._sizes import BOX_SIZE, MOST_PLAYERS
from okey_rules.arrays._compact import PHASES, TILES
from okey_rules.classic._legality import legal_in_view
from okey_rules.rules import form_of, last_round
from okey_rules.tiles._bag import EMPTY, Bag, bag_of
from okey_rules.tiles._hand import bag_in
from okey_rules.tiles._indicator import read_indicator

ACTIONS: Final = ACTION_COUNT
ACTION_IDS: Final = tuple(range(ACTION_COUNT))

HAND, INDICATOR, _WILD, _TOPS = range(4)
PILES, _KNOWN, SCORES, TO_MOVE, DEALER, SHOWN_BY, PHASE = range(
    _TOPS + MOST_PLAYERS, _TOPS + 8 * MOST_PLAYERS, MOST_PLAYERS
)
STOCK, TURN, ROUND, PLANES = range(PHASE + len(Phase), PHASE + len(Phase) + 4)

PENALTY_SCALE: Final = 4000
_FLOAT: Final = 4
_PACK: Final = struct.Struct("f").pack
_HALF: Final[object] = 0.5
_WHOLE: Final[object] = 1.0
_IDS: Final = tuple(range(TILES))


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
    out.count(HAND, _hand(view))
    out.mark(INDICATOR, indicator.tile)
    out.mark(_WILD, indicator.wild)
    for place, bag in enumerate(_recalled(view, seats)):
        out.count(PILES + place, bag)
    for place, seat in enumerate(seats):
        out.mark(_TOPS + place, tops[seat])
    out.flag(TO_MOVE, view.current_player, seats)
    out.flag(DEALER, view.dealer, seats)
    out.fill(PHASE + PHASES[view.phase], 1.0)
    out.fill(STOCK, view.stock_size / BOX_SIZE)
    return out


def planes(view: PlayerView) -> bytearray:
    rules, seats, out = view.rules, seats_from_viewer(view), common_planes(view, PLANES)
    scores, most = view.scores, rules.starting_score
    is_penalty = form_of(rules).lowest_wins
    for place, seat in enumerate(seats):
        level = 0.5 + scores[seat] / PENALTY_SCALE if is_penalty else scores[seat] / most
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


def legal_ids(view: PlayerView) -> list[int]:
    return legal_in_view(ACTION_IDS, view)
