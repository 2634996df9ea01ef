"""The facts about a choice of Okey 101 that a player would want to hear."""

from __future__ import annotations

from typing import Final, final

from okey_rules.analysis.okey101._inputs import Setting
from okey_rules.analysis.okey101._prospects import Prospect
from okey_rules.engine._estimates import Reason
from okey_rules.engine._seats import right_of
from okey_rules.okey101._scoring import hand_cost
from okey_rules.okey101._turn import MELDS, PAIRS, Turn
from okey_rules.solver._kernel import FACES
from okey_rules.solver._packing import points_of
from okey_rules.solver.laying._openings import face_bit
from okey_rules.tiles import Tile
from okey_rules.tiles._indicator import WILD

_FEEDING: Final = 200.0
"""A discard is said to feed if its number times its unseen ways to make a meld reach this."""


@final
class Line:
    """Where a choice leads: from ``start``, through its plays to ``turn``, and to any discard."""

    def __init__(self, start: Turn, turn: Turn, discard: Tile | None) -> None:
        self.start = start
        self.turn = turn
        self.discard = discard
        self.fine = 0
        self.win = 0
        # These stay `None` if the seat wins, or makes the round void.
        self.setting: Setting | None = None
        self.prospect: Prospect | None = None


def reasons_for(line: Line, stock: int) -> list[Reason]:
    turn, tile, wild = line.turn, line.discard, line.turn.indicator.wild
    if line.setting is None or line.prospect is None:
        return [Reason("wins", tile, points=line.win) if line.win else Reason("voids")]
    reasons = [Reason("wild_lost", wild)] if tile is wild else []
    if line.fine:
        reasons.append(Reason("fine", tile, points=line.fine))
    pattern = turn.pattern()
    if pattern is not None and line.start.pattern() is None:
        reasons.append(Reason("opens", pattern=pattern, worth=turn.laid(pattern)))
    reasons.append(_progress(line, line.prospect))
    if tile is None or tile is wild:
        return reasons
    if stock and turn.opened[right_of(turn.seat, len(turn.opened))] is None:
        face = face_bit(tile, turn.indicator) & ~WILD
        if line.setting.ways_to_meld(face, FACES) * float(points_of(face)) >= _FEEDING:
            reasons.append(Reason("feeds", tile))
    if line.prospect.wilds:
        reasons.append(Reason("wild_kept", wild))
    return reasons


def _progress(line: Line, found: Prospect) -> Reason:
    turn = line.turn
    if turn.pattern() is not None:
        hand = turn.hand if line.discard is None else turn.hand.minus(line.discard)
        cost = hand_cost(hand, turn.pattern(), turn.indicator, 1)
        return Reason("tiles_left", distance=hand.size, outs=found.playing_outs, points=cost)
    for pattern, worth in ((MELDS, found.worth), (PAIRS, found.pairs)):
        if worth >= turn.threshold(pattern):
            needed = turn.threshold(pattern)
            return Reason("holds_opening", pattern=pattern, worth=worth, needed=needed)
    outs, needed = found.raising_outs, turn.threshold(MELDS)
    return Reason("short_of_opening", outs=outs, pattern=MELDS, worth=found.worth, needed=needed)
