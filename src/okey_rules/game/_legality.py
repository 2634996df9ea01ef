"""Which actions are legal. States and views both ask here, with only what the mover can see."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from okey_rules._bag import Bag, tile_of
from okey_rules.game._actions import DEAL, DISCARDS, DRAW, FINISHES, PASS, SHOW, TAKE, Action
from okey_rules.game._facts import Phase
from okey_rules.game._seats import right_of
from okey_rules.rules import Rules
from okey_rules.solver._reading import Indicator, Reading
from okey_rules.solver._wins import finishing_tiles

if TYPE_CHECKING:
    from mypy_extensions import i64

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
    last_action: Action | None,
) -> bool:
    """Whether the seat to move could show the twin now, if it held it."""
    if phase is _SHOW_PHASE:
        return True
    if shown_by is not None or turn >= rules.players or rules.show != "first_turn":
        return False
    if seat != right_of(dealer, rules):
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
        tiles: i64 = hand.once
        while tiles:
            actions.append(_DISCARDS[tile_of(tiles & -tiles)])
            tiles &= tiles - 1
        tiles = finishing_tiles(Reading(hand, indicator, rules))
        while tiles:
            actions.append(FINISHES[tile_of(tiles & -tiles)])
            tiles &= tiles - 1
    elif phase is _DRAW_PHASE:
        if can_draw:
            actions.append(DRAW)
        if can_take:
            actions.append(TAKE)
    if time_to_show and hand.once & indicator.bit:
        actions.append(SHOW)
    if phase is _SHOW_PHASE or (phase is _DRAW_PHASE and not can_draw):
        actions.append(PASS)
    if phase is _ROUND_OVER:
        actions.append(DEAL)
    return tuple(actions)
