"""Greedy play of Okey 101 on a turn's own parts: the greedy bot's moves, and play-outs."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from okey_rules.analysis._faces import alike, near
from okey_rules.engine._actions import DEAL, DISCARDS, DRAW, ENDED, TAKE, Phase
from okey_rules.engine._chance import Dice
from okey_rules.okey101._actions import Action
from okey_rules.okey101._applying import Moment101, copy_of, make
from okey_rules.okey101._legality import can_end
from okey_rules.okey101._planner import plan
from okey_rules.okey101._scoring import discard_fine
from okey_rules.okey101._turn import Turn
from okey_rules.solver._packing import points_of
from okey_rules.tiles import Tile
from okey_rules.tiles._bag import WILD, bit_of, count_bits, tiles_of

if TYPE_CHECKING:
    from mypy_extensions import i64


def take_or_play(turn: Turn, phase: Phase, offered: Tile | None) -> Action | None:
    """Take a tile that can be played, and make the best plays. What is left is the discard."""
    if phase is Phase.DRAW:
        return TAKE if offered is not None and can_end(turn.after_taking(offered)) else DRAW
    if phase is not Phase.DISCARD:
        return DEAL
    plays = plan(turn)
    return plays[0] if plays else None if turn.owed is None else DRAW


def loosest_tiles(turn: Turn) -> list[Tile]:
    """The discards that draw no fine, or else all but a wild; the least connected first.

    A tile is connected by those that could share a group with it; one with a gap between counts
    half. Of equal ones, a high tile goes first once the seat has opened, and a low one before that.
    """
    hand, ranked = turn.holding(turn.hand), []
    for at, tile in enumerate(tiles_of(turn.hand.once, 0)):
        face = turn.indicator.trade(bit_of(tile))
        if face != WILD:
            close, far = face | alike(face) | near(face, 1, 0), near(face, 2, 0)
            ties: i64 = 2 * (count_bits(close & hand.once) + count_bits(close & hand.twice))
            ties += count_bits(far & hand.once) + count_bits(far & hand.twice)
            number = -points_of(face) if turn.pattern() else points_of(face)
            ranked.append((int(ties), int(number), at, tile))
    tiles = [it[3] for it in sorted(ranked)]
    return (
        [it for it in tiles if not discard_fine(turn, it, True)] or tiles or [turn.indicator.wild]
    )


def greedy_move(turn: Turn, phase: Phase, offered: Tile | None) -> Action:
    return take_or_play(turn, phase, offered) or DISCARDS[loosest_tiles(turn)[0]]


def play_out(moment: Moment101, rolls: list[Callable[[], float]]) -> Moment101:
    """The end of a round in which every seat is greedy."""
    while moment.phase not in ENDED:
        action = greedy_move(moment.current_turn, moment.phase, moment.offered())
        moment = make(copy_of(moment), action)
    return moment


def make_likely(moment: Moment101, viewer: int | None, dice: Dice) -> None:
    """Do nothing: melds lie on the table, so hands dealt at random are as good as real ones."""
