"""The fields that the rows of both games begin with. ``docs/training.md`` explains them.

There are always entries for four seats, so that one network fits any number of players.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Final

from okey_rules._support._sizes import BOX_SIZE, MOST_PLAYERS
from okey_rules.arrays._planes import Counts, Flags, Levels, Marks, Planes
from okey_rules.arrays._row import Layout, Row
from okey_rules.engine._moment import Moment
from okey_rules.engine._phase import Phase
from okey_rules.tiles import Tile
from okey_rules.tiles._bag import bag_of
from okey_rules.tiles._hand import bag_in
from okey_rules.tiles._indicator import Indicator, read_indicator

if TYPE_CHECKING:
    from mypy_extensions import i64

COMMON: Final = Layout()
HAND: Final = COMMON.counts(1)
PILES: Final = COMMON.counts(MOST_PLAYERS)
KNOWN: Final = COMMON.counts(MOST_PLAYERS)
INDICATOR: Final = COMMON.tiles(1)
WILD: Final = COMMON.tiles(1)
TOPS: Final = COMMON.tiles(MOST_PLAYERS)
MOVER: Final = COMMON.seats(1)
DEALER: Final = COMMON.seats(1)
SHOWN_BY: Final = COMMON.seats(1)
PHASE: Final = COMMON.add(1, range(len(Phase)))
STOCK: Final = COMMON.add(1, range(BOX_SIZE))
PLAYERS: Final = COMMON.add(1, range(2, MOST_PLAYERS + 1))
RECALL: Final = COMMON.add(1, range(2))
SCORES: Final = COMMON.numbers(MOST_PLAYERS)
TURN: Final = COMMON.numbers(1)
ROUND: Final = COMMON.numbers(1)

_PHASES: Final = {phase: place for place, phase in enumerate(Phase)}


def common_planes(
    scores: Planes, showing: Planes, turn: Planes, rounds: int | None
) -> list[Planes]:
    """The first planes of both games, given those in which they differ."""
    return [
        *[Counts(HAND), Marks(INDICATOR), Marks(WILD), Marks(TOPS), Counts(PILES), Counts(KNOWN)],
        *[scores, Flags(MOVER, range(MOST_PLAYERS)), Flags(DEALER, range(MOST_PLAYERS)), showing],
        *[Flags(PHASE, range(len(Phase))), Levels(STOCK, BOX_SIZE), turn],
        Levels(ROUND, float(rounds or "inf")),
    ]


def write_moment(row: Row, moment: Moment, shown_by: int | None) -> None:
    """The mover's row with recall, but for its counts."""
    this = moment.round
    row.seen_by(moment.seat, this.players)
    _write_tiles(row, this.indicator, moment.piles, moment.stock_size(), True)
    _write_turn(row, moment.phase, moment.seat, this.dealer, shown_by)
    _write_numbers(row, moment.scores, moment.turn, this.number)


def row_of_view(view: Any, shown_by: int | None, size: int) -> Row:
    """A row of ``size`` bytes, with the common fields written."""
    row, scores, hand = Row(bytearray(size), 0, {}), view.scores, view.hand
    piles, known = view.discards, view.known
    row.seen_by(view.seat or 0, len(scores))
    row.count(HAND, 0, bag_in(hand))
    if piles is None or known is None:
        piles = [() if top is None else (top,) for top in view.discard_tops]
    else:
        for place in range(row.players):
            row.count(PILES, place, bag_of(list(piles[row.seat_at(place)])))
            row.count(KNOWN, place, bag_in(known[row.seat_at(place)]))
    indicator = read_indicator(view.indicator)
    _write_tiles(row, indicator, list(piles), view.stock_size, view.events is not None)
    _write_turn(row, view.phase, view.current_player, view.dealer, shown_by)
    _write_numbers(row, scores, view.turn, view.round_number)
    return row


def _write_tiles(
    row: Row, indicator: Indicator, piles: list[tuple[Tile, ...]], stock: int, has_recall: bool
) -> None:
    row.tile(INDICATOR, 0, indicator.tile)
    row.tile(WILD, 0, indicator.wild)
    place: i64
    for place in range(MOST_PLAYERS):
        pile = piles[row.seat_at(place)] if place < row.players else None
        row.tile(TOPS, place, pile[-1] if pile else None)
    row.byte(STOCK, 0, stock)
    row.byte(RECALL, 0, has_recall)


def _write_turn(
    row: Row, phase: Phase, mover: int | None, dealer: int, shown_by: int | None
) -> None:
    row.seat(MOVER, 0, mover)
    row.seat(DEALER, 0, dealer)
    row.seat(SHOWN_BY, 0, shown_by)
    row.byte(PHASE, 0, _PHASES[phase])
    row.byte(PLAYERS, 0, row.players)


def _write_numbers(row: Row, scores: tuple[int, ...], turn: int, round_number: int) -> None:
    for place in range(row.players):
        row.number(SCORES, place, scores[row.seat_at(place)])
    row.number(TURN, 0, turn)
    row.number(ROUND, 0, round_number)
