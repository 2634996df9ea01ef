"""Which actions are legal. States and views both ask here, with only what the mover can see."""

from __future__ import annotations

from typing import Any, Final

from okey_rules.classic._actions import FINISHES, PASS, SHOW, Action
from okey_rules.engine._actions import DEAL, DISCARDS, DRAW, TAKE
from okey_rules.engine._phase import Phase
from okey_rules.engine._seats import left_of, right_of
from okey_rules.rules import Rules
from okey_rules.solver._holding import Holding
from okey_rules.solver._wins import finishing_tiles
from okey_rules.tiles._bag import Bag
from okey_rules.tiles._hand import bag_in
from okey_rules.tiles._indicator import Indicator, read_indicator

_SHOW_PHASE: Final = Phase.SHOW
_DRAW_PHASE: Final = Phase.DRAW
_DISCARD_PHASE: Final = Phase.DISCARD
_ROUND_OVER: Final = Phase.ROUND_OVER
_DISCARDS: Final[tuple[Action, ...]] = tuple(DISCARDS.values())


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


def legal_actions(
    rules: Rules,
    phase: Phase,
    hand: Bag,
    indicator: Indicator,
    time_to_show: bool,
    can_draw: bool,
    can_take: bool,
) -> tuple[Action, ...]:
    """The actions of the seat to move, in id order."""
    actions: list[Action] = []
    if phase is _DISCARD_PHASE:
        actions = hand.pick(_DISCARDS)
        for tile in finishing_tiles(Holding(hand, indicator, rules.high_one)):
            actions.append(FINISHES[tile])
    elif phase is _DRAW_PHASE:
        if can_draw:
            actions.append(DRAW)
        if can_take:
            actions.append(TAKE)
    if time_to_show and hand.count(indicator.tile):
        actions.append(SHOW)
    if phase is _SHOW_PHASE or (phase is _DRAW_PHASE and not can_draw):
        actions.append(PASS)
    if phase is _ROUND_OVER:
        actions.append(DEAL)
    return tuple(actions)


def legal_in_view(view: Any) -> tuple[Action, ...]:
    seat, phase, rules, last = view.seat, view.phase, view.rules, view.last_event
    if seat is None or seat != view.current_player:
        return ()
    last_action = None if last is None else last.action
    return legal_actions(
        rules,
        phase,
        bag_in(view.hand),
        read_indicator(view.indicator),
        is_time_to_show(rules, phase, seat, view.dealer, view.turn, view.shown_by, last_action),
        view.stock_size > 0,
        view.discard_tops[left_of(seat, rules.players)] is not None,
    )
