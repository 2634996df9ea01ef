"""A moment as plain values: the form in which it is set up, checked, compared and saved."""

from __future__ import annotations

from typing import Any

import attrs

from okey_rules.engine._actions import BaseEvent, Phase
from okey_rules.engine._history import Chain, Memory, link_moves
from okey_rules.engine._moment import Moment, Round
from okey_rules.engine._scorecards import Amendment
from okey_rules.tiles import Tile
from okey_rules.tiles._bag import bag_of, read_indicator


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
    amendments: tuple[Amendment, ...] = ()
    events: tuple[BaseEvent[object], ...] = ()
    """This round's, as far as they are remembered. The last gives the step."""


def fields_of(moment: Moment, memory: Memory) -> dict[str, Any]:
    return {
        "rules": moment.round.rules,
        "seed": moment.round.seed,
        "phase": moment.phase,
        "current_player": moment.current_player(),
        "dealer": moment.round.dealer,
        "round_number": moment.round.number,
        "turn": moment.turn,
        "scores": moment.scores,
        "indicator": moment.round.indicator.tile,
        "hands": tuple(hand.tiles() for hand in moment.hands),
        "stock": moment.stock(),
        "discards": tuple(moment.piles),
        "results": moment.results.all(),
        "amendments": moment.amendments.all(),
        "events": memory.in_full(moment.last_move),
    }


def common_moment(position: BasePosition) -> Moment:
    moment = Moment(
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
        position.scores,
        Chain(None, position.results),
        Chain(None, position.amendments),
    )
    moment.turn, moment.last_move = position.turn, link_moves(position.events)
    return moment
