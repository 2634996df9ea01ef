"""The numbers of a view, as bytes. Seats count from the viewer to the right.

Every table has the entries of a full one, so that one network fits them all.
"""

from __future__ import annotations

import struct
from typing import Any, Final, final

from okey_rules import ACTION_COUNT, Action, Phase, PlayerView, Tile, action_from_id
from okey_rules._bag import EMPTY, Bag, bag_of
from okey_rules._hand import bag_in
from okey_rules._indicator import read_indicator
from okey_rules._sizes import BOX_SIZE, MOST_PLAYERS

TILES: Final = len(Tile)
_PHASES: Final = {phase: place for place, phase in enumerate(Phase)}
_ACTION_IDS: Final = {id(action_from_id(number)): number for number in range(ACTION_COUNT)}
"""By identity, since a view lists only these very objects."""

_HAND, _INDICATOR, _WILD, _TOPS = range(4)
_PILES, _KNOWN, _SCORES, _TO_MOVE, _DEALER, _SHOWN_BY, _PHASE = range(
    _TOPS + MOST_PLAYERS, _TOPS + 8 * MOST_PLAYERS, MOST_PLAYERS
)
_STOCK, _TURN, _ROUND, PLANES = range(_PHASE + len(Phase), _PHASE + len(Phase) + 4)

_FLOAT: Final = 4
_PACK: Final = struct.Struct("f").pack
_HALF: Final[object] = 0.5
_WHOLE: Final[object] = 1.0
_IDS: Final = tuple(range(TILES))

_NONE: Final = 255
_WIDE: Final = struct.Struct("<6h")
COMPACT_SIZE: Final = (1 + 2 * MOST_PLAYERS) * TILES + 13 + _WIDE.size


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

    def fill(self, plane: int, level: float) -> None:
        if level:
            start = plane * TILES * _FLOAT
            self._bytes[start : start + TILES * _FLOAT] = _PACK(level) * TILES


_COLUMNS: Final = {tile: tile.id for tile in Tile}


def _seats(view: PlayerView) -> list[int]:
    players, first = len(view.scores), view.seat or 0
    return [(first + place) % players for place in range(players)]


def _hand(view: PlayerView) -> Bag:
    hand = view.hand
    return EMPTY if hand is None else bag_in(hand)


def _recalled(view: PlayerView, seats: list[int]) -> list[Bag]:
    """Four piles, then four hands as far as they are known."""
    bags = [EMPTY] * (2 * MOST_PLAYERS)
    piles, known = view.discards, view.known
    if piles is not None and known is not None:
        for place, seat in enumerate(seats):
            bags[place] = bag_of(list(piles[seat]))
            bags[MOST_PLAYERS + place] = bag_in(known[seat])
    return bags


def planes(view: PlayerView) -> bytearray:
    rules, seats, out = view.rules, _seats(view), Planes(PLANES)
    indicator, tops, scores = read_indicator(view.indicator), view.discard_tops, view.scores
    out.count(_HAND, _hand(view))
    out.mark(_INDICATOR, indicator.tile)
    out.mark(_WILD, indicator.wild)
    for place, bag in enumerate(_recalled(view, seats)):
        out.count(_PILES + place, bag)
    most, mover, dealer, shown_by = (
        rules.starting_score,
        view.current_player,
        view.dealer,
        view.shown_by,
    )
    for place, seat in enumerate(seats):
        out.mark(_TOPS + place, tops[seat])
        out.fill(_SCORES + place, min(max(0, scores[seat]), most) / most)
        out.fill(_TO_MOVE + place, 1.0 if mover is not None and seat == mover else 0.0)
        out.fill(_DEALER + place, 1.0 if seat == dealer else 0.0)
        out.fill(_SHOWN_BY + place, 1.0 if shown_by is not None and seat == shown_by else 0.0)
    out.fill(_PHASE + _PHASES[view.phase], 1.0)
    out.fill(_STOCK, view.stock_size / BOX_SIZE)
    out.fill(_TURN, view.turn / rules.turn_limit)
    if rounds := rules.max_rounds:
        out.fill(_ROUND, view.round_number / rounds)
    return out.numbers


def marks(actions: tuple[Action, ...]) -> bytearray:
    mask = bytearray(ACTION_COUNT)
    for action in actions:
        mask[_ACTION_IDS[id(action)]] = 1
    return mask


def counts(bags: list[Bag]) -> bytearray:
    row = bytearray(len(bags) * TILES)
    for place, bag in enumerate(bags):
        for column in bag.pick(_IDS) + bag.doubles().pick(_IDS):
            row[place * TILES + column] += 1
    return row


def compact_row(view: PlayerView) -> bytearray:
    seats = _seats(view)
    absent = MOST_PLAYERS - len(seats)
    tiles = [view.indicator, view.wild, *[view.discard_tops[seat] for seat in seats]]
    holders = (view.current_player, view.dealer, view.shown_by)
    wide = [*[view.scores[seat] for seat in seats], *[0] * absent, view.turn, view.round_number]
    return (
        counts([_hand(view), *_recalled(view, seats)])
        + bytes([_NONE if tile is None else _COLUMNS[tile] for tile in tiles] + [_NONE] * absent)
        + bytes([_NONE if seat is None else seats.index(seat) for seat in holders])
        + bytes([_PHASES[view.phase], view.stock_size, len(seats), view.events is not None])
        + _WIDE.pack(*[max(-(2**15), min(number, 2**15 - 1)) for number in wide])
    )
