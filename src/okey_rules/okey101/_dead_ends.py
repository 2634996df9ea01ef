"""Whether a turn can still be ended: the opening completed, and the taken tile played."""

from __future__ import annotations

from typing import final

from okey_rules._support._sizes import PAIR_SIZE, SMALLEST_MELD
from okey_rules.okey101._groups import SET
from okey_rules.okey101._turn import MELDS, PAIRS, Turn, lay_off, swap
from okey_rules.rules import Pattern
from okey_rules.solver.laying._openings import (
    NO_MELD,
    Meld,
    Melder,
    can_lay_pairs,
    is_in_a_meld,
    is_in_a_pair,
)
from okey_rules.tiles import Tile
from okey_rules.tiles._bag import EMPTY, Bag


@final
class Opening:
    """A mover's opening in one pattern, as far as it has come. Its questions share one search."""

    def __init__(self, turn: Turn, pattern: Pattern) -> None:
        self._turn = turn
        self._need = turn.threshold(pattern) - turn.laid(pattern)
        self._hand = turn.holding(turn.hand)
        self._melder = None if pattern is PAIRS else Melder()

    def is_possible(self) -> bool:
        return self.allows_pair(EMPTY) if self._melder is None else self.allows_meld(NO_MELD)

    def allows_meld(self, meld: Meld) -> bool:
        """Whether it can still be completed after a meld of the hand."""
        assert self._melder is not None
        return self._melder.can_lay(self._hand, self._need, self._turn.owed, meld)

    def allows_pair(self, pair: Bag) -> bool:
        turn = self._turn
        hand = self._hand.with_bag(turn.hand.without(pair)) if pair.size else self._hand
        need = self._need - pair.size // PAIR_SIZE
        return can_lay_pairs(hand, need, turn.owed_after(pair), turn.pairs_twin(hand.bag))


def can_end(turn: Turn) -> bool:
    if turn.pattern() is not None:
        return turn.hand.size > 0 and _can_settle(turn)
    begun = turn.half_open()
    if begun is None and turn.owed is None:
        return True
    if begun is not None:
        return Opening(turn, begun).is_possible()
    return Opening(turn, PAIRS).is_possible() or Opening(turn, MELDS).is_possible()


def _can_settle(turn: Turn) -> bool:
    """Whether an opened player can bring any tile that is owed to the table, and keep a tile.

    Only winning a wild can prepare for that: any other play just spends tiles and room.
    """
    if turn.owed is None or _can_play_now(turn, turn.owed):
        return True
    return any(_can_settle(richer) for richer in with_a_wild_more(turn))


def with_a_wild_more(turn: Turn) -> list[Turn]:
    """Each way to win one wild: by a swap, or by filling a set of three and then swapping."""
    found: list[Turn] = []
    for on, spread in enumerate(turn.table):
        if not spread.wilds_by:
            continue
        for tile in spread.swaps:
            if turn.hand.count(tile):
                found.append(turn.after(swap(tile, on)))
        if spread.kind is SET and len(spread.takes) > 1 and turn.hand.size > 1:
            for filler in spread.takes:
                if turn.hand.count(filler):
                    filled = turn.after(lay_off(filler, on, None))
                    for tile in filled.table[on].swaps:
                        if filled.hand.count(tile):
                            found.append(filled.after(swap(tile, on)))
    return found


def _can_play_now(turn: Turn, tile: Tile) -> bool:
    """Whether a tile can reach the table with no swap first, and leave another to discard.

    It is enough to try the smallest new group, and the fewest lay-offs that reach the tile.
    """
    spare, hand = turn.hand.size - 1, turn.holding(turn.hand)
    if spare >= SMALLEST_MELD and turn.may_lay(MELDS) and is_in_a_meld(hand, tile):
        return True
    twin = turn.pairs_twin(turn.hand)
    if spare >= PAIR_SIZE and turn.may_lay(PAIRS) and is_in_a_pair(hand, tile, twin):
        return True
    for on, spread in enumerate(turn.table):
        needed = spread.lay_offs_to(tile, hand)
        if 0 < needed <= spare:
            own = turn.indicator.face_of(tile)
            if any(turn.may_lay_off(needed, it, on) for it in ([own] if own else spread.room)):
                return True
    return False
