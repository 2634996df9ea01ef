"""Whether a turn can still be ended: the opening completed, and the taken tile played."""

from __future__ import annotations

from okey_rules._support._sizes import PAIR_SIZE, SMALLEST_MELD
from okey_rules.okey101._groups import RUN, SET, Spread, beside
from okey_rules.okey101._turn import MELDS, PAIRS, Turn, lay_off, swap
from okey_rules.rules import Pattern
from okey_rules.solver.laying._openings import Melder, can_lay_pairs, is_in_a_meld, is_in_a_pair
from okey_rules.tiles import Tile
from okey_rules.tiles._bag import Bag, number_of


def can_open(
    turn: Turn, pattern: Pattern, hand: Bag, laid: int, owed: Tile | None, melder: Melder
) -> bool:
    """Whether a hand can complete an opening that already has ``laid`` points or pairs."""
    need = turn.threshold(pattern) - laid
    if pattern is PAIRS:
        return can_lay_pairs(turn.holding(hand), need, owed, turn.pairs_twin(hand))
    return melder.can_lay(turn.holding(hand), need, owed)


def can_end(turn: Turn) -> bool:
    if turn.pattern() is not None:
        return turn.hand.size > 0 and _can_settle(turn)
    begun = turn.half_open()
    if begun is None and turn.owed is None:
        return True
    for pattern in [PAIRS, MELDS] if begun is None else [begun]:
        if can_open(turn, pattern, turn.hand, turn.laid(pattern), turn.owed, Melder()):
            return True
    return False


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
        needed = _lay_offs_to(spread, tile, turn)
        if 0 < needed <= spare:
            own = turn.indicator.face_of(tile)
            if any(turn.may_lay_off(needed, it, on) for it in ([own] if own else spread.room)):
                return True
    return False


def _lay_offs_to(spread: Spread, tile: Tile, turn: Turn) -> int:
    """How many lay-offs it takes to put a tile on a group, its own included; 0 if none do."""
    face = turn.indicator.face_of(tile)
    if face is None or spread.kind is not RUN:
        return 1 if spread.is_taker_of(tile) or (face is None and spread.room) else 0
    faces = spread.group.faces
    step = 1 if number_of(face) < number_of(faces[0]) else -1
    end = faces[0] if step == 1 else faces[-1]
    wilds, count = turn.hand.count(turn.indicator.wild), 1
    between = beside(face, step)
    while between is not None and between is not end:
        wilds -= not turn.hand.count(turn.indicator.tile_for(between))
        count += 1
        between = beside(between, step)
    return count if between is end and wilds >= 0 else 0
