"""Which actions are legal. States and views both ask here, with only what the mover can see."""

from __future__ import annotations

from typing import Final, TypeVar

from okey_rules.classic._actions import FINISHES, PASS, SHOW
from okey_rules.engine._actions import DEAL, DRAW, TAKE, Phase
from okey_rules.engine._game import View
from okey_rules.engine._seats import left_of, right_of
from okey_rules.rules import Rules
from okey_rules.solver._holding import Holding
from okey_rules.solver._wins import finishing_tiles
from okey_rules.tiles._bag import Bag, Indicator, read_indicator
from okey_rules.tiles._hand import bag_in

_SHOW_PHASE: Final = Phase.SHOW
_DRAW_PHASE: Final = Phase.DRAW
_DISCARD_PHASE: Final = Phase.DISCARD
_ROUND_OVER: Final = Phase.ROUND_OVER
_DRAW_ID: Final = DRAW.id
_TAKE_ID: Final = TAKE.id

_T = TypeVar("_T")


def is_time_to_show(
    rules: Rules,
    phase: Phase,
    seat: int,
    dealer: int,
    turn: int,
    shown_by: int | None,
    last_action: object,
) -> bool:
    """Whether the seat to move could show the twin now, if it held it."""
    if phase is _SHOW_PHASE:
        return True
    if shown_by is not None or turn >= rules.players or rules.show != "first_turn":
        return False
    if seat != right_of(dealer, rules.players):
        return phase is _DRAW_PHASE
    # Only a chosen position can have the opener draw before the first discard.
    has_drawn = last_action is DRAW or last_action is TAKE
    return phase is _DISCARD_PHASE and turn == 0 and not has_drawn


def legal_among(
    by_id: tuple[_T, ...],
    rules: Rules,
    phase: Phase,
    hand: Bag,
    indicator: Indicator,
    time_to_show: bool,
    can_draw: bool,
    can_take: bool,
) -> list[_T]:
    """The mover's legal actions, in id order. ``by_id`` has all the actions, or their ids."""
    legal: list[_T] = []
    if phase is _DISCARD_PHASE:
        legal = hand.pick(by_id)  # A discard has the id of its tile.
        for tile in finishing_tiles(Holding(hand, indicator, rules.high_one)):
            legal.append(by_id[FINISHES[tile].id])
    elif phase is _DRAW_PHASE:
        if can_draw:
            legal.append(by_id[_DRAW_ID])
        if can_take:
            legal.append(by_id[_TAKE_ID])
    if time_to_show and hand.count(indicator.tile):
        legal.append(by_id[SHOW.id])
    if phase is _SHOW_PHASE or (phase is _DRAW_PHASE and not can_draw):
        legal.append(by_id[PASS.id])
    if phase is _ROUND_OVER:
        legal.append(by_id[DEAL.id])
    return legal


def legal_in_view(by_id: tuple[_T, ...], view: View, shown_by: int | None) -> list[_T]:
    seat, phase, rules, last = view.seat, view.phase, view.rules, view.last_event
    if seat is None or seat != view.current_player:
        return []
    assert isinstance(rules, Rules)
    last_action = None if last is None else last.action
    return legal_among(
        by_id,
        rules,
        phase,
        bag_in(view.hand),
        read_indicator(view.indicator),
        is_time_to_show(rules, phase, seat, view.dealer, view.turn, shown_by, last_action),
        view.stock_size > 0,
        view.discard_tops[left_of(seat, rules.players)] is not None,
    )
