"""A table as plain values: the form in which it is set up, checked, compared and saved."""

from __future__ import annotations

from typing import NamedTuple

from okey_rules._bag import bag_of
from okey_rules.game._facts import Event, Phase, RoundResult
from okey_rules.game._history import Results, link_moves, moves_of_round
from okey_rules.game._table import Round, Table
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
