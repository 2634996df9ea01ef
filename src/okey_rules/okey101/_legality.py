"""Which actions are legal. Listing, checking and applying all ask `fault`, for states and views.

An action is legal only if the turn can still be ended after it, which `can_end` decides.
"""

from __future__ import annotations

from typing import Final, TypeVar, final

from okey_rules._support._sizes import PAIR_SIZE, SMALLEST_MELD
from okey_rules.engine._actions import DEAL, DISCARDS, DRAW, TAKE, Discard, Phase
from okey_rules.okey101._actions import (
    Action,
    Lay,
    LayOff,
    Loose,
    LooseLay,
    LooseSwap,
    Play,
    Swap,
    read_loosely,
)
from okey_rules.okey101._rules import may_pair_twin
from okey_rules.okey101._turn import (
    MELDS,
    PAIR,
    PAIRS,
    RUN,
    SET,
    Spread,
    Turn,
    as_listed,
    is_valid,
    lay,
    lay_off,
    pattern_of,
    read_group,
    tiles_in,
)
from okey_rules.rules import Pattern
from okey_rules.solver.laying._openings import (
    NO_MELD,
    Meld,
    Melder,
    can_lay_pairs,
    every_meld,
    every_pair,
    is_in_a_meld,
    is_in_a_pair,
    meld_of,
)
from okey_rules.tiles import Tile
from okey_rules.tiles._bag import EMPTY, Bag, bag_of


def listed_form(action: Loose, turn: Turn) -> Action | None:
    """``None`` for tiles that are no group, and for a swap with a face that its tile lacks."""
    indicator, twin = turn.indicator, may_pair_twin(turn.rules, turn.seat, turn.shown_by)
    if isinstance(action, LooseSwap):
        return action.swap if indicator.face_of(action.swap.tile) is action.face else None
    if isinstance(action, LooseLay):
        group = read_group(action.spelled, indicator, twin)
        return None if group is None else lay(group)
    if isinstance(action, Lay):
        group = action.group
        return lay(as_listed(group, indicator)) if is_valid(group, indicator, twin) else None
    if not isinstance(action, LayOff) or not 0 <= action.on < len(turn.table):
        return action
    spread, tile, face = turn.table[action.on], action.tile, action.face
    if tile is not indicator.wild:
        face = None if face is indicator.face_of(tile) else face
    elif spread.kind is not RUN:
        face = None if face in spread.room else face
    elif face is None and len(spread.room) == 1:
        face = spread.room[0]
    return lay_off(tile, action.on, face)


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
                found.append(turn.after(Swap(tile, on)))
        if spread.kind is SET and len(spread.takes) > 1 and turn.hand.size > 1:
            for filler in spread.takes:
                if turn.hand.count(filler):
                    filled = turn.after(lay_off(filler, on, None))
                    for tile in filled.table[on].swaps:
                        if filled.hand.count(tile):
                            found.append(filled.after(Swap(tile, on)))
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


_DRAW_PHASE: Final = Phase.DRAW
_DISCARD_PHASE: Final = Phase.DISCARD
_T = TypeVar("_T")

PLAIN: Final[tuple[Action, ...]] = (*DISCARDS.values(), DRAW, TAKE, DEAL)
"""The actions that are not plays. A discard lies at the id of its tile."""
_DRAW_AT: Final = PLAIN.index(DRAW)

LEGAL: Final = ""


def fault(turn: Turn, phase: Phase, offered: Tile | None, action: Action) -> str:
    """The code of the refusal, or `LEGAL`. A play is in the form that is listed."""
    if action is DEAL:
        return LEGAL if phase is Phase.ROUND_OVER else "wrong_phase"
    if action is DRAW or action is TAKE:
        if phase is not _DRAW_PHASE:
            return LEGAL if action is DRAW and turn.may_give_back() else "wrong_phase"
        return LEGAL if action is DRAW else _take_fault(turn, offered)
    if phase is not _DISCARD_PHASE:
        return "wrong_phase"
    if isinstance(action, Discard):
        return _discard_fault(turn) if turn.hand.count(action.tile) else "tile_not_held"
    assert isinstance(action, Play)
    return _play_fault(turn, action)


def allows(turn: Turn, phase: Phase, offered: Tile | None, action: object) -> bool:
    """Whether an action or its text, in any form, is legal."""
    listed = listed_form(read_loosely(action, turn.indicator.wild), turn)
    return listed is not None and not fault(turn, phase, offered, listed)


def _take_fault(turn: Turn, offered: Tile | None) -> str:
    if offered is None:
        return "nothing_to_take"
    if turn.rules.taking == "free" or can_end(turn.after_taking(offered)):
        return LEGAL
    return "cannot_open" if turn.pattern() is None else "take_unusable"


def _discard_fault(turn: Turn) -> str:
    return opening_fault(turn, turn.half_open()) or debt_fault(turn)


def opening_fault(turn: Turn, begun: Pattern | None) -> str:
    return LEGAL if begun is None or turn.has_laid_enough(begun) else "opening_incomplete"


def debt_fault(turn: Turn) -> str:
    return LEGAL if turn.owed is None else "tile_owed"


def spending_fault(turn: Turn, tiles: int) -> str:
    return "last_tile" if tiles == turn.hand.size else LEGAL


def _play_fault(turn: Turn, play: Play) -> str:
    tiles = tiles_in(play)
    return misfit(turn, play, tiles) or _dead_end(turn, play, tiles)


def misfit(turn: Turn, play: Play, tiles: Bag) -> str:
    """Why a play is illegal in itself, leaving aside whether the turn could be ended after it."""
    if not turn.hand.holds(tiles):
        return "tile_not_held"
    if isinstance(play, Lay):
        pattern = pattern_of(play.group)
        if not turn.may_lay(pattern):
            if turn.pattern() is None:
                return "opening_incomplete"
            return "no_pairs" if pattern is PAIRS else "no_melds"
    else:
        if turn.pattern() is None:
            return "opening_incomplete" if turn.opening else "not_opened"
        if not 0 <= play.on < len(turn.table):
            return "no_such_group"
        spread = turn.table[play.on]
        if not isinstance(play, LayOff):
            return LEGAL if spread.gives_wild_for(play.tile) else "cannot_swap"
        if found := _lay_off_fault(turn, play, spread):
            return found
    return spending_fault(turn, tiles.size)


def _lay_off_fault(turn: Turn, play: LayOff, spread: Spread) -> str:
    if spread.kind is PAIR:
        return "pair_cannot_grow"
    if play.tile is not turn.indicator.wild:
        fits = play.face is None and spread.is_taker_of(play.tile)
    elif spread.kind is not RUN:
        fits = play.face is None and len(spread.room) > 0
    elif play.face is None and len(spread.room) > 1:
        return "ambiguous_end"
    else:
        fits = play.face in spread.room
    if not fits:
        return "does_not_fit"
    face = play.face or turn.indicator.face_of(play.tile)
    return LEGAL if turn.may_lay_off(1, face, play.on) else "lay_off_limit"


def _dead_end(turn: Turn, play: Play, tiles: Bag) -> str:
    if turn.pattern() is not None:
        is_settled = turn.owed_after(tiles) is None or can_end(turn.after(play))
        return LEGAL if is_settled else "tile_owed"
    assert isinstance(play, Lay)
    if play.group.kind is PAIR:
        is_on_the_way = Opening(turn, PAIRS).allows_pair(tiles)
    else:
        is_on_the_way = Opening(turn, MELDS).allows_meld(meld_of(play.group, turn.indicator))
    return LEGAL if is_on_the_way else "cannot_open"


def legal_but_plays(
    plain: tuple[_T, ...], turn: Turn, phase: Phase, offered: Tile | None
) -> list[_T]:
    """The legal draws, takes, deals and discards, as entries of ``plain``, ordered like `PLAIN`."""
    if phase is not _DISCARD_PHASE:
        return [
            plain[at]
            for at in range(_DRAW_AT, len(PLAIN))
            if not fault(turn, phase, offered, PLAIN[at])
        ]
    if turn.may_give_back():
        return [plain[_DRAW_AT]]
    return [] if _discard_fault(turn) else turn.hand.pick(plain)


def legal_actions(turn: Turn, phase: Phase, offered: Tile | None) -> tuple[Action, ...]:
    """A draw or the discards, then lays of melds and of pairs, then the plays on each group."""
    actions = legal_but_plays(PLAIN, turn, phase, offered)
    if phase is _DISCARD_PHASE:
        actions += legal_plays(turn)
    return tuple(actions)


def legal_plays(turn: Turn) -> list[Play]:
    if turn.pattern() is None:
        return _opening_lays(turn)
    return [play for play in _candidates(turn) if not _play_fault(turn, play)]


def _opening_lays(turn: Turn) -> list[Play]:
    """A group of the hand that leaves the opening possible has no other fault."""
    plays: list[Play] = []
    hand, indicator = turn.holding(turn.hand), turn.indicator
    if turn.may_lay(MELDS) and (opening := Opening(turn, MELDS)).is_possible():
        for meld in every_meld(hand):
            if opening.allows_meld(meld):
                plays.append(lay(meld.group(indicator)))
    if turn.may_lay(PAIRS) and (opening := Opening(turn, PAIRS)).is_possible():
        for pair in every_pair(hand, turn.pairs_twin(turn.hand)):
            if opening.allows_pair(bag_of(list(pair.tiles))):
                plays.append(lay(pair))
    return plays


def _candidates(turn: Turn) -> list[Play]:
    """A short list that has every legal play after the opening."""
    plays: list[Play] = []
    hand = turn.holding(turn.hand)
    if turn.may_lay(MELDS):
        plays += [lay(meld.group(turn.indicator)) for meld in every_meld(hand)]
    if turn.may_lay(PAIRS):
        plays += [lay(pair) for pair in every_pair(hand, turn.pairs_twin(turn.hand))]
    for on, spread in enumerate(turn.table):
        if hand.wilds or spread.wanted & turn.hand.once:
            plays += _plays_on(turn, on, spread, hand.wilds > 0)
    return plays


def places_for(turn: Turn, tile: Tile) -> tuple[LayOff | Swap, ...]:
    """The plays of a tile that fit the table, whoever holds it."""
    alone, is_wild = turn.afresh(turn.seat, EMPTY.plus(tile)), tile is turn.indicator.wild
    plays: list[LayOff | Swap] = []
    for on, spread in enumerate(turn.table):
        plays += _plays_on(alone, on, spread, is_wild)
    return tuple(plays)


def _plays_on(turn: Turn, on: int, spread: Spread, has_wild: bool) -> list[LayOff | Swap]:
    plays: list[LayOff | Swap] = [
        lay_off(it, on, None) for it in spread.takes if turn.hand.count(it)
    ]
    if has_wild and spread.room:
        wild = turn.indicator.wild
        if spread.kind is RUN:
            plays += [lay_off(wild, on, face) for face in spread.room]
        else:
            plays.append(lay_off(wild, on, None))
    plays += [Swap(tile, on) for tile in spread.swaps if turn.hand.count(tile)]
    return plays
