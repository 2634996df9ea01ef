"""The refusals that every game has."""

from __future__ import annotations

from okey_rules._checks import about, quote
from okey_rules.engine._phase import Phase
from okey_rules.errors import IllegalActionError
from okey_rules.tiles import Tile


class Objection:
    """A code, the cause in words, and the fields of the error that says so."""

    def __init__(self, code: str, cause: str, **fields: object) -> None:
        self.code, self.cause, self.fields = code, cause, fields


_GAME_OVER = Objection("game_over", "the game is over")
NOTHING_TO_TAKE = Objection("nothing_to_take", "the previous player's pile is empty")

WAITING_FOR = {
    Phase.SHOW: "it is time to show the indicator's twin or pass",
    Phase.DRAW: "it is time to draw or take a tile",
    Phase.DISCARD: "it is time to discard",
    Phase.ROUND_OVER: "the round is over, and it is time to deal",
}


def wrong_phase(phase: Phase) -> Objection:
    return _GAME_OVER if phase is Phase.GAME_OVER else Objection("wrong_phase", WAITING_FOR[phase])


def not_held(tile: Tile) -> Objection:
    return Objection("tile_not_held", f"the hand holds no {tile}", tile=tile, detail="none_held")


def refusal(action: object, reason: Objection, seat: int, phase: Phase) -> IllegalActionError:
    error = IllegalActionError(reason.code, f"cannot {action}: {reason.cause}")
    fields = {"tile": getattr(action, "tile", None), **reason.fields}
    return about(
        error, action=None if isinstance(action, str) else action, seat=seat, phase=phase, **fields
    )


def out_of_turn(player: int | None, mover: int | None) -> IllegalActionError:
    """It mentions no action and no hand, so a player learns nothing by moving out of turn."""
    if mover is None:
        return about(IllegalActionError(_GAME_OVER.code, _GAME_OVER.cause), seat=player)
    who, detail = (
        ("a spectator", "spectator") if player is None else (f"seat {quote(player)}", None)
    )
    message = f"{who} cannot move: it is the turn of seat {mover}"
    return about(IllegalActionError("not_your_turn", message), seat=player, detail=detail)
