"""Why an action is refused. This only explains: `okey_rules.game._legality` decides."""

from __future__ import annotations

from okey_rules._checks import quote
from okey_rules.errors import IllegalActionError
from okey_rules.game._actions import DRAW, PASS, SHOW, TAKE, Action, Discard, Finish
from okey_rules.game._facts import Phase
from okey_rules.game._table import Table

_WAITING_FOR = {
    Phase.SHOW: "it is time to show the indicator's twin or pass",
    Phase.DRAW: "it is time to draw or take a tile",
    Phase.DISCARD: "it is time to discard",
    Phase.ROUND_OVER: "the round is over, and it is time to deal",
}


def out_of_turn(table: Table, player: int) -> IllegalActionError:
    """Says nothing of the action or of any hand, so that it cannot be used to probe."""
    if table.phase is Phase.GAME_OVER:
        return IllegalActionError("game_over", "the game is over")
    return IllegalActionError(
        "not_your_turn", f"seat {quote(player)} cannot move: it is the turn of seat {table.seat}"
    )


def refusal(table: Table, action: Action) -> IllegalActionError:
    code, reason = _reason(table, action)
    return IllegalActionError(code, f"cannot {action}: {reason}")


def _reason(table: Table, action: Action) -> tuple[str, str]:
    phase = table.phase
    if phase is Phase.GAME_OVER:
        return "game_over", "the game is over"
    if phase is Phase.DISCARD and isinstance(action, Discard | Finish):
        if table.hands[table.seat].count(action.tile):
            return "not_winning", "the tiles that stay are neither all in melds nor seven pairs"
        return "tile_not_held", f"the hand holds no {action.tile}"
    if action is SHOW:
        if table.time_to_show():
            return "tile_not_held", f"the hand holds no {table.round.indicator.tile}"
        return "wrong_phase", f"the twin cannot be shown now; {_WAITING_FOR[phase]}"
    if phase is Phase.DRAW:
        if action is DRAW:
            return "stock_empty", "the stock is empty; take the discard or pass"
        if action is TAKE:
            return "nothing_to_take", "the previous player's pile is empty"
        if action is PASS:
            return "stock_not_empty", "the stock still has tiles"
    return "wrong_phase", _WAITING_FOR[phase]
