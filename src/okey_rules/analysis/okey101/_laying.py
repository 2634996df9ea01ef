"""The plays that the coach weighs for a turn of Okey 101, before its discard."""

from __future__ import annotations

from collections.abc import Sequence

from okey_rules.analysis._faces import Unseen
from okey_rules.engine._phase import Phase
from okey_rules.okey101._actions import Play, Swap
from okey_rules.okey101._groups import as_listed
from okey_rules.okey101._legality import fault, legal_plays
from okey_rules.okey101._planner import plan
from okey_rules.okey101._scoring import bonus_of
from okey_rules.okey101._turn import MELDS, PAIRS, Turn, lay, tiles_in
from okey_rules.solver.laying._openings import face_bit, opening_of


def after_good_plays(turn: Turn, unseen: Unseen) -> list[Turn]:
    """After the best plays, and then after any larger opening that earns a bonus."""
    played = _after_the_best_plays(turn)
    return [_with_safer_wilds(turn, it, unseen) for it in [played, *_for_a_bonus(turn, played)]]


def _after_the_best_plays(turn: Turn) -> Turn:
    for play in plan(turn):
        turn = turn.after(play)
    return turn


def _for_a_bonus(turn: Turn, played: Turn) -> list[Turn]:
    found: list[Turn] = []
    if not turn.rules.opening_bonuses or (turn.pattern() and not turn.opening):
        return found
    begun = turn.pattern() or turn.half_open()
    for pattern in [MELDS, PAIRS] if begun is None else [begun]:
        hand, laid = turn.hand, turn
        best = opening_of(turn.holding(hand), pattern is PAIRS, turn.owed, turn.pairs_twin(hand))
        for group in best.groups if best else ():
            laid = laid if laid.is_void() else laid.after(lay(as_listed(group, turn.indicator)))
        if laid.pattern() and bonus_of(laid) > bonus_of(played):
            found.append(laid if laid.is_void() else _after_the_best_plays(laid))
    return found


def _with_safer_wilds(turn: Turn, played: Turn, unseen: Unseen) -> Turn:
    """The same tiles are played, with each wild where the fewest unseen tiles could win it."""
    wild, ahead = turn.indicator.wild, range(len(turn.plays), len(played.plays))
    ends_the_round = played.hand.size == 1 or played.is_void()
    if ends_the_round or not any(tiles_in(played.plays[at]).count(wild) for at in ahead):
        return played
    for at in ahead:
        tiles = tiles_in(played.plays[at])
        for other in legal_plays(turn) if tiles.count(wild) else []:
            own = tiles_in(other)
            if own.size == tiles.size and own.holds(tiles) and not isinstance(other, Swap):
                tried = _if_legal(turn.after(other), played.plays[at + 1 :])
                if tried is not None and _merit(tried, unseen) > _merit(played, unseen):
                    played = tried
        turn = turn.after(played.plays[at])
    return played


def _if_legal(turn: Turn, plays: Sequence[Play]) -> Turn | None:
    for play in plays:
        if fault(turn, Phase.DISCARD, None, play):
            return None
        turn = turn.after(play)
    return turn if turn.pattern() else None


def _merit(turn: Turn, unseen: Unseen) -> tuple[int, int]:
    faces = [face_bit(tile, turn.indicator) for spread in turn.table for tile in spread.swaps]
    return bonus_of(turn), -sum([unseen.copies(it) for it in faces])
