"""The best plays of a turn.

Any turn can be reordered, to the same end, as: the groups that open; the swaps that win wilds from
the table; then all other lays and lay-offs. So each choice of swaps is tried, and the solver finds
the best of the rest for it.
"""

from __future__ import annotations

from typing import final

from okey_rules.okey101._actions import Play
from okey_rules.okey101._dead_ends import can_open, with_a_wild_more
from okey_rules.okey101._groups import RUN, SET, as_listed
from okey_rules.okey101._scoring import (
    WILD_HELD,
    WINNER,
    hand_cost,
    is_alone,
    multiplier,
    pattern_factor,
)
from okey_rules.okey101._turn import MELDS, PAIRS, Turn, lay, lay_off, swap
from okey_rules.rules import Pattern
from okey_rules.solver.laying._openings import Melder, face_bit, opening_of
from okey_rules.solver.laying._pieces import NEW, Piece, Pieces
from okey_rules.solver.laying._shedding import NEVER, Line, Shedder
from okey_rules.tiles import Tile
from okey_rules.tiles._bag import Bag


def plan(turn: Turn) -> tuple[Play, ...]:
    planner = _Planner(turn)
    own = turn.pattern() or turn.half_open()
    for pattern in [PAIRS, MELDS] if own is None else [own]:
        planner.consider(pattern)
    return planner.best.plays[len(turn.plays) :]


def _after_swaps(turn: Turn) -> list[Turn]:
    """The turn after each choice of wilds to win. The most come first, as they are often best."""
    found = {(turn.hand.tiles(), tuple([it.group for it in turn.table])): turn}
    for richer in with_a_wild_more(turn):
        for later in [richer, *with_a_wild_more(richer)]:
            found.setdefault((later.hand.tiles(), tuple([it.group for it in later.table])), later)
    return list(found.values())[::-1]


@final
class _Planner:
    def __init__(self, turn: Turn) -> None:
        self._turn = self.best = turn
        self._wild = turn.indicator.wild
        self._is_opening = turn.pattern() is None
        self._value: int = NEVER
        pattern = turn.pattern()
        if turn.owed is None and turn.half_open() is None:
            self._value = hand_cost(turn.hand, pattern, turn.indicator, 1)
            if turn.hand.size == 1:
                self._value = self._finish_value(turn, turn.hand.tiles()[0])

    def _finish_value(self, opened: Turn, last: Tile) -> int:
        from_hand = (self._is_opening or self._turn.opening) and is_alone(opened.opened)
        return WINNER * multiplier(opened.pattern(), last is self._wild, from_hand)

    def consider(self, pattern: Pattern) -> None:
        turn = self._turn
        opened = turn.afresh(turn.seat, turn.hand)
        opened.plays = turn.plays
        if not self._is_opening:
            opened.owed = turn.owed
        elif can_open(turn, pattern, turn.hand, turn.laid(pattern), turn.owed, Melder()):
            opened.open(pattern)
        else:
            return
        if opened.is_void():
            self._make_void()
            return
        choices = _after_swaps(opened) if turn.rules.swap != "never" else [opened]
        for swapped in choices:
            self._shed(swapped, pattern, below_threshold=False)
        if self._is_opening:
            for swapped in choices:
                if len(swapped.plays) <= len(turn.plays) + 1:
                    self._shed(swapped, pattern, below_threshold=True)

    def _make_void(self) -> None:
        turn = self._turn
        pairs = opening_of(turn.holding(turn.hand), True, turn.owed)
        assert pairs is not None
        for group in pairs.groups:
            if not turn.is_void():
                turn = turn.after(lay(as_listed(group, turn.indicator)))
        self.best, self._value = turn, 0

    def _shedder(self, swapped: Turn, pattern: Pattern, below_threshold: bool) -> Shedder:
        rules, wild = swapped.rules, self._wild
        pieces = Pieces(swapped.holding(swapped.hand))
        counts = self._is_opening
        late = (
            counts
            and not below_threshold
            and swapped.hand.count(wild) > self._turn.hand.count(wild)
        )
        if pattern is MELDS:
            most = rules.lay_off_limit or swapped.hand.size
            pieces.add_melds(counts, late, most, rules.swap == "any_set")
        if pattern is PAIRS or (swapped.may_lay(PAIRS) and not below_threshold):
            pieces.add_pairs(counts and pattern is PAIRS, late and pattern is PAIRS)
        if not below_threshold:
            for on, spread in enumerate(swapped.table):
                if spread.kind is RUN:
                    pieces.add_run_on_table(on, spread.group.faces, swapped.lay_offs_left(on))
                elif spread.kind is SET and spread.room:
                    pieces.add_set_on_table(on, spread.room)
        may_swap = rules.swap != "never"
        return Shedder(
            pieces, pattern_factor(pattern), WILD_HELD, may_swap, counts, below_threshold
        )

    def _shed(self, swapped: Turn, pattern: Pattern, below_threshold: bool) -> None:
        """Below the threshold all tiles but one are in the opening, and that one may be swapped."""
        turn, hand, indicator = self._turn, swapped.hand, swapped.indicator
        shedder = self._shedder(swapped, pattern, below_threshold)
        own = turn.hand.count(self._wild)
        owed = face_bit(turn.owed if self._is_opening else swapped.owed, indicator)
        need = 0
        if self._is_opening and not below_threshold:
            need = turn.threshold(pattern) - turn.laid(pattern)

        def cheapest(tiles: Bag, limit: int) -> Line | None:
            return shedder.cheapest(swapped.holding(tiles), own, need, owed, limit)

        # Even with no tile kept back, no line costs less than this.
        whole = cheapest(hand, 1 if below_threshold else max(self._value, WILD_HELD + 1))
        lowest = 0 if below_threshold else NEVER if whole is None else whole.cost
        has_swapped = len(swapped.plays) > len(turn.plays)
        costs = {
            tile: hand_cost(Bag(0, 0, 0).plus(tile), pattern, indicator, 1) for tile in hand.tiles()
        }
        for tile in sorted(costs, key=costs.__getitem__, reverse=True):
            value = self._finish_value(swapped, tile)
            may_be_last = tile is self._wild or not (below_threshold and has_swapped)
            if may_be_last and value < self._value and lowest <= costs[tile]:
                self._keep(swapped, cheapest(hand.minus(tile), 1), value)
        if below_threshold or whole is None:
            return
        if whole.cost:
            self._keep(swapped, whole, whole.cost)
            return
        for tile, cost in costs.items():  # Every tile can be laid, but one must stay.
            if line := cheapest(hand.minus(tile), self._value - cost):
                self._keep(swapped, line, line.cost + cost)

    def _keep(self, swapped: Turn, line: Line | None, value: int) -> None:
        if line is not None and value < self._value:
            swaps = swapped.plays[len(self._turn.plays) :]
            self.best, self._value = _Playing(self._turn).through(line, swaps), value


@final
class _Playing:
    """Makes the plays of a line, in a legal order."""

    def __init__(self, turn: Turn) -> None:
        self._turn = turn
        self._indicator = turn.indicator
        self._wild = turn.indicator.wild

    def _play(self, play: Play) -> None:
        self._turn = self._turn.after(play)

    def through(self, first: Line, swaps: tuple[Play, ...]) -> Turn:
        links: list[tuple[Line, Piece]] = []
        last = first
        while True:
            if last.piece is not None:
                # The owed wild is lent while it is still in the hand.
                links.insert(0 if last.lent else len(links), (last, last.piece))
            if last.rest is None:
                break
            last = last.rest
        places = [self._lay(link, piece) if link.opens else piece.on for link, piece in links]
        for at, (link, piece) in enumerate(links):
            if link.opens:
                self._swap_back(link, piece, places[at])
        for play in swaps:
            self._play(play)
        for at, (link, piece) in enumerate(links):
            if places[at] == NEW:
                places[at] = self._lay(link, piece)
                self._swap_back(link, piece, places[at])
            self._grow(link, piece, places[at])
        for _ in range(last.wilds_to_lay_off):
            table = self._turn.table
            on = next(at for at, it in enumerate(table) if it.room and self._turn.lay_offs_left(at))
            self._lay_off(self._wild, table[on].room[0], on)
        return self._turn

    def _lay(self, link: Line, piece: Piece) -> int:
        group = piece.group(link.holes | link.lent, self._indicator)
        self._play(lay(as_listed(group, self._indicator)))
        return len(self._turn.table) - 1

    def _swap_back(self, link: Line, piece: Piece, on: int) -> None:
        if link.lent:
            self._play(swap(self._indicator.printed(link.lent), on))

    def _grow(self, link: Line, piece: Piece, on: int) -> None:
        lends = link.lent != 0 and piece.on != NEW
        for tile, face in piece.added(link.holes, self._indicator):
            self._lay_off(self._wild if lends else tile, face, on)
            if lends:
                self._play(swap(tile, on))
                lends = False

    def _lay_off(self, tile: Tile, face: Tile, on: int) -> None:
        has_face = tile is self._wild and self._turn.table[on].kind is RUN
        self._play(lay_off(tile, on, face if has_face else None))
