"""A table as plain values: the form in which it is set up, checked, compared and saved."""

from __future__ import annotations

from typing import Any

import attrs

from okey_rules._bag import bag_of
from okey_rules._indicator import read_indicator
from okey_rules.table._events import BaseEvent
from okey_rules.table._history import Memory, Move, Results, link_moves
from okey_rules.table._phase import Phase
from okey_rules.table._table import Round, Table
from okey_rules.tiles import Tile


@attrs.define(kw_only=True, init=False, repr=False, eq=False)
class BasePosition:
    """The fields mean what they do on a state. They may not add up until they are audited."""

    rules: Any
    seed: str
    phase: Phase
    current_player: int | None
    dealer: int
    round_number: int
    turn: int
    scores: tuple[int, ...]
    indicator: Tile
    hands: tuple[tuple[Tile, ...], ...]
    stock: tuple[Tile, ...]
    discards: tuple[tuple[Tile, ...], ...]
    results: tuple[Any, ...] = ()
    events: tuple[BaseEvent[Any], ...] = ()
    """This round's, as far as they are remembered. The last gives the step."""
    last_move: Move | None = attrs.field(default=None, eq=False)
    """The same events, if they have been linked already."""


def fields_of(table: Table, memory: Memory) -> dict[str, Any]:
    return {
        "rules": table.round.rules,
        "seed": table.round.seed,
        "phase": table.phase,
        "current_player": table.current_player(),
        "dealer": table.round.dealer,
        "round_number": table.round.number,
        "turn": table.turn,
        "scores": table.scores,
        "indicator": table.round.indicator.tile,
        "hands": tuple(hand.tiles() for hand in table.hands),
        "stock": table.stock(),
        "discards": tuple(table.piles),
        "results": table.results.all(),
        "events": memory.in_full(table.last_move),
    }


def common_table(position: BasePosition) -> Table:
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
        [bag_of(list(hand)) for hand in position.hands],
        list(position.discards),
        position.turn,
        position.scores,
        Results(None, position.results),
        position.last_move or link_moves(position.events),
    )
