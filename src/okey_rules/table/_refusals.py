"""The refusals that every game has."""

from __future__ import annotations

from okey_rules._checks import quote
from okey_rules.errors import IllegalActionError
from okey_rules.table._phase import Phase
from okey_rules.tiles import Tile

Reason = tuple[str, str]
"""A code, and the cause in words."""

GAME_OVER: Reason = "game_over", "the game is over"
NOTHING_TO_TAKE: Reason = "nothing_to_take", "the previous player's pile is empty"

WAITING_FOR = {
    Phase.SHOW: "it is time to show the indicator's twin or pass",
    Phase.DRAW: "it is time to draw or take a tile",
    Phase.DISCARD: "it is time to discard",
    Phase.ROUND_OVER: "the round is over, and it is time to deal",
}


def wrong_phase(phase: Phase) -> Reason:
    return GAME_OVER if phase is Phase.GAME_OVER else ("wrong_phase", WAITING_FOR[phase])


def not_held(tile: Tile) -> Reason:
    return "tile_not_held", f"the hand holds no {tile}"


def refusal(action: object, reason: Reason) -> IllegalActionError:
    return IllegalActionError(reason[0], f"cannot {action}: {reason[1]}")


def out_of_turn(player: int | None, mover: int | None) -> IllegalActionError:
    """Says nothing of the action or of any hand, so that it cannot be used to probe."""
    if mover is None:
        return IllegalActionError(*GAME_OVER)
    return IllegalActionError(
        "not_your_turn", f"seat {quote(player)} cannot move: it is the turn of seat {mover}"
    )
