"""A table as plain values: the form in which it is set up, checked, compared and saved."""

from __future__ import annotations

from collections import Counter
from typing import NamedTuple

from okey_rules._bag import bag_of
from okey_rules.game._chance import Dice
from okey_rules.game._facts import Event, Phase, RoundResult
from okey_rules.game._history import Results, link_moves, moves_of_round
from okey_rules.game._table import Round, Table
from okey_rules.game._wall import BOX
from okey_rules.rules import Rules
from okey_rules.solver._reading import read_indicator
from okey_rules.tiles import Tile


class Position(NamedTuple):
    """The fields mean what they do on `GameState`. They may not add up until they are audited."""

    rules: Rules
    seed: str
    phase: Phase
    current_player: int | None
    dealer: int
    round_number: int
    turn: int
    scores: tuple[int, ...]
    indicator: Tile
    shown_by: int | None
    hands: tuple[tuple[Tile, ...], ...]
    stock: tuple[Tile, ...]
    discards: tuple[tuple[Tile, ...], ...]
    results: tuple[RoundResult, ...] = ()
    events: tuple[Event, ...] = ()
    """This round's, as far as they are remembered. The last gives the step."""


def position_of(table: Table) -> Position:
    return Position(
        rules=table.round.rules,
        seed=table.round.seed,
        phase=table.phase,
        current_player=table.current_player(),
        dealer=table.round.dealer,
        round_number=table.round.number,
        turn=table.turn,
        scores=table.scores,
        indicator=table.round.indicator.tile,
        shown_by=table.shown_by,
        hands=tuple(hand.tiles() for hand in table.hands),
        stock=table.stock(),
        discards=tuple(table.piles),
        results=table.results.all(),
        events=tuple(move.seen_by(move.seat) for move in moves_of_round(table.last_move)),
    )


def table_of(position: Position) -> Table:
    return Table(
        Round(
            position.rules,
            position.seed,
            position.round_number,
            position.dealer,
            read_indicator(position.indicator),
            position.stock,
        ),
        position.phase,
        position.current_player or 0,
        hands=[bag_of(list(hand)) for hand in position.hands],
        piles=list(position.discards),
        drawn=0,
        turn=position.turn,
        shown_by=position.shown_by,
        scores=position.scores,
        results=Results(None, position.results),
        last_move=link_moves(position.events),
    )


def fill(
    places: list[list[Tile]], sizes: list[int], indicator: Tile, shown_by: int | None, seed: str
) -> list[Tile]:
    """Bring ``places`` up to ``sizes`` with unused tiles at random, and return those left over.

    The hands come first among the places, by seat. New tiles go under what a place has. A twin
    that was shown has been in a hand, so it goes to the seat that showed it or to another place,
    and is left over only if no place has room.
    """
    used = Counter(tile for place in places for tile in place)
    used[indicator] += 1
    unused = list((Counter(BOX) - used).elements())
    Dice(seed, "fill", 1).shuffle(unused)
    if shown_by is not None and indicator in unused:
        for index in (shown_by, *range(len(places))):
            if len(places[index]) < sizes[index]:
                unused.remove(indicator)
                places[index].insert(0, indicator)
                break
    for place, size in zip(places, sizes, strict=True):
        room = max(0, size - len(place))
        place[:0] = unused[:room]
        del unused[:room]
    return unused
