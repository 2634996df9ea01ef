"""Why an action is refused. This only explains: ``_legality`` decides."""

from __future__ import annotations

from okey_rules.classic._actions import PASS, SHOW
from okey_rules.classic._moment import ClassicMoment
from okey_rules.engine._actions import DRAW, TAKE, TileAction
from okey_rules.engine._phase import Phase
from okey_rules.engine._refusals import (
    NOTHING_TO_TAKE,
    WAITING_FOR,
    Objection,
    not_held,
    wrong_phase,
)


def why_not(moment: ClassicMoment, action: object) -> Objection:
    phase = moment.phase
    if phase is Phase.DISCARD and isinstance(action, TileAction):
        if moment.hand().count(action.tile):
            return Objection(
                "not_winning", "the tiles that stay are neither all in melds nor seven pairs"
            )
        return not_held(action.tile)
    if action is SHOW and phase is not Phase.GAME_OVER:
        if moment.time_to_show():
            return not_held(moment.round.indicator.tile)
        return Objection("wrong_phase", f"the twin cannot be shown now; {WAITING_FOR[phase]}")
    if phase is Phase.DRAW:
        if action is DRAW:
            return Objection("stock_empty", "the stock is empty; take the discard or pass")
        if action is TAKE:
            return NOTHING_TO_TAKE
        if action is PASS:
            return Objection("stock_not_empty", "the stock still has tiles")
    return wrong_phase(phase)
