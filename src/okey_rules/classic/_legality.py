"""Which actions are legal. States and views both ask here, with only what the mover can see."""

from __future__ import annotations

from typing import Final

from okey_rules._bag import Bag
from okey_rules._indicator import Indicator
from okey_rules.classic._actions import FINISHES, PASS, SHOW, Action
from okey_rules.rules import Rules
from okey_rules.solver._holding import Holding
from okey_rules.solver._wins import finishing_tiles
from okey_rules.table._actions import DEAL, DISCARDS, DRAW, TAKE
from okey_rules.table._phase import Phase
from okey_rules.table._seats import right_of

_SHOW_PHASE: Final = Phase.SHOW
_DRAW_PHASE: Final = Phase.DRAW
_DISCARD_PHASE: Final = Phase.DISCARD
_ROUND_OVER: Final = Phase.ROUND_OVER
_DISCARDS: Final = DISCARDS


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
        actions = [_DISCARDS[tile] for tile in hand.distinct()]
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
