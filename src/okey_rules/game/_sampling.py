"""A guess at the whole table from one view of it."""

from __future__ import annotations

from typing import TYPE_CHECKING

from okey_rules.game._audit import revealed_tiles
from okey_rules.game._facts import Phase
from okey_rules.game._filling import Place, fill
from okey_rules.game._history import known_tiles, link_moves, moves_of_round
from okey_rules.game._position import Position

if TYPE_CHECKING:
    from okey_rules.game._view import PlayerView


def sampled_position(view: PlayerView, seed: str) -> Position:
    events = view.events or ((view.last_event,) if view.last_event else ())
    known = known_tiles(moves_of_round(link_moves(events)), view.rules.players)
    hands = [list(bag.tiles()) for bag in known]
    if view.phase in (Phase.ROUND_OVER, Phase.GAME_OVER):
        for result in view.results[-1:]:
            if result.winner is not None:
                hands[result.winner] = revealed_tiles(result)
    if view.seat is not None:
        hands[view.seat] = list(view.hand or ())
    if view.discards is None:
        piles = [[top] if top else [] for top in view.discard_tops]
    else:
        piles = [list(pile) for pile in view.discards]
    stock = fill(
        list(map(Place, hands, view.hand_sizes)),
        list(map(Place, piles, view.discard_sizes)),
        (),
        view.indicator,
        view.shown_by,
        seed,
    )
    return Position(
        rules=view.rules,
        seed=seed,
        phase=view.phase,
        current_player=view.current_player,
        dealer=view.dealer,
        round_number=view.round_number,
        turn=view.turn,
        scores=view.scores,
        indicator=view.indicator,
        shown_by=view.shown_by,
        hands=tuple(map(tuple, hands)),
        stock=tuple(stock),
        discards=tuple(map(tuple, piles)),
        results=view.results,
        events=events,
    )
