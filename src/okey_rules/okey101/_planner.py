"""The best plays of a turn: those that finish the round, or else leave the cheapest hand.

Any turn can be reordered, with the same result, into three steps:

1. Lay the groups of the opening, if the player has not opened yet.
2. Swap tiles for wilds that lie on the table.
3. Lay any other groups, and add tiles to groups on the table.

There are few choices for step 2, so each is tried in turn. For each, the solver's `Shedder` picks
the best steps 1 and 3 together, as a `Line`. `_Playing` then turns the line into legal plays.

A turn's *value* is what the player would score if the round ended there, so lower is better. Of
equally good turns, the first that is found is kept.
"""

from __future__ import annotations

from typing import final

from okey_rules._support._sizes import COPIES, TOP_NUMBER
from okey_rules.okey101._actions import Play, Swap
from okey_rules.okey101._legality import Opening, can_end, legal_plays, with_a_wild_more
from okey_rules.okey101._scoring import hand_cost, is_alone, multiplier, pattern_factor
from okey_rules.okey101._turn import MELDS, PAIRS, RUN, SET, Turn, as_listed, lay, lay_off
from okey_rules.rules import Pattern
from okey_rules.solver.laying._openings import NO_MELD, Melder, face_bit, opening_of
from okey_rules.solver.laying._pieces import NEW, Piece, Pieces
from okey_rules.solver.laying._remainder import Duty, to_go_out, to_open, to_play
from okey_rules.solver.laying._shedding import NEVER, Line, Shedder
from okey_rules.tiles import Tile
from okey_rules.tiles._bag import EMPTY


def plan(turn: Turn) -> tuple[Play, ...]:
    """The plays still to make, in a legal order; none if stopping now is allowed and as good."""
    if turn.may_give_back() and not can_end(turn):
        return ()
    planner = _Planner(turn)
    chosen = turn.pattern() or turn.half_open()
    for pattern in [PAIRS, MELDS] if chosen is None else [chosen]:
        planner.consider(pattern)
    return planner.best.plays[len(turn.plays) :]


def has_plan(turn: Turn) -> bool:
    """Whether `plan` has any plays, in a turn that has had none yet. It seldom needs to ask."""
    if turn.owed is not None:
        return not turn.may_give_back() or can_end(turn)
    rules = turn.rules
    if rules.held_wild_points < TOP_NUMBER or not rules.not_opened_points:
        return bool(plan(turn))  # The shortcuts below need every play to save its face's number.
    if turn.pattern() is not None:
        plays = legal_plays(turn)
        # Any play but a swap leaves a cheaper hand.
        return any(not isinstance(it, Swap) for it in plays) or bool(plays and plan(turn))
    if Opening(turn, MELDS).is_possible():
        # An opening takes at least its threshold off the hand's cost, or else it finishes.
        cost = hand_cost(turn.hand, turn, MELDS) - turn.threshold(MELDS)
        return cost < rules.not_opened_points or bool(plan(turn))
    return Opening(turn, PAIRS).is_possible() and bool(plan(turn))


def _after_swaps(turn: Turn) -> list[Turn]:
    """The turn after each choice of wilds to win, of the two in the game.

    Those that win the most come first: they are often best, and a good value cuts later searches.
    """
    found = {(turn.hand.tiles(), tuple([it.group for it in turn.table])): turn}
    for richer in with_a_wild_more(turn):
        for later in [richer, *with_a_wild_more(richer)]:
            found.setdefault((later.hand.tiles(), tuple([it.group for it in later.table])), later)
    return list(found.values())[::-1]


def _no_pieces(turn: Turn, has_late_wilds: bool) -> Pieces:
    return Pieces(turn.holding(turn.hand), has_late_wilds, turn.rules.swap != "never")


def _add_melds(pieces: Pieces, turn: Turn) -> None:
    pieces.add_runs(turn.room_on(NEW))
    pieces.add_sets(turn.rules.swap == "any_set")


def _add_lay_offs(pieces: Pieces, turn: Turn) -> None:
    for on, spread in enumerate(turn.table):
        if spread.kind is RUN:
            pieces.add_run_on_table(on, spread.group.faces, turn.room_on(on))
        elif spread.kind is SET and spread.room:
            pieces.add_set_on_table(on, spread.room)


def _tile_costs(turn: Turn) -> dict[Tile, int]:
    """What each tile of the hand costs if it stays there."""
    return {tile: hand_cost(EMPTY.plus(tile), turn, turn.pattern()) for tile in turn.hand.tiles()}


@final
class _Search:
    """The solver, set up for one choice of swaps. ``swapped`` is the turn after them."""

    def __init__(self, swapped: Turn, pieces: Pieces, duty: Duty) -> None:
        self.swapped = swapped
        # A wild that is free to hold is given a fraction of a point, so that a line costs 0 only
        # if it plays every tile.
        wild = swapped.rules.held_wild_points
        self._point = 1 if wild else COPIES + 1
        factor = pattern_factor(swapped.pattern()) * self._point
        self._shedder = Shedder(pieces, duty, factor, wild or 1)

    def cheapest(self, kept: Tile | None, limit: int) -> Line | None:
        """The best line for the tiles other than ``kept``, if it costs less than ``limit``."""
        hand = self.swapped.hand if kept is None else self.swapped.hand.minus(kept)
        return self._shedder.cheapest(self.swapped.holding(hand), limit * self._point)

    def cost_of(self, line: Line) -> int:
        return line.cost // self._point

    def all_but(self, kept: Tile) -> Line | None:
        """A line that plays every other tile."""
        return self._shedder.cheapest(self.swapped.holding(self.swapped.hand.minus(kept)), 1)


@final
class _Planner:
    """Tries ways to play a turn. ``best`` is the turn after the best plays found so far."""

    def __init__(self, turn: Turn) -> None:
        self._turn = self.best = turn
        self._wild = turn.indicator.wild
        self._own_wilds = turn.hand.count(self._wild)
        self._is_opening = turn.pattern() is None
        self._value: int = NEVER
        if turn.owed is None and turn.half_open() is None:  # The player may discard at once.
            self._value = hand_cost(turn.hand, turn, turn.pattern())
            if turn.hand.size == 1:
                self._value = self._finish_value(turn, turn.hand.tiles()[0])

    def _finish_value(self, opened: Turn, last: Tile) -> int:
        """The score for winning the round by discarding ``last``."""
        from_hand = (self._is_opening or self._turn.opening) and is_alone(opened.opened)
        return -opened.rules.win_points * multiplier(
            opened.pattern(), last is self._wild, from_hand
        )

    def consider(self, pattern: Pattern) -> None:
        """Try all the turns of a player who has opened, or now opens, with melds or with pairs."""
        turn = self._turn
        # Swaps are listed as if the opening were made already. The solver finds its groups later.
        opened = turn.afresh(turn.seat, turn.hand)
        opened.plays = turn.plays
        if not self._is_opening:
            opened.owed = turn.owed
        elif Opening(turn, pattern).is_possible():
            opened.open(pattern)
        else:
            return
        if opened.is_void():
            if self._value > 0:
                self._make_void()
            return
        choices = _after_swaps(opened) if turn.rules.swap != "never" else [opened]
        for swapped in choices:
            self._try_ordinary_turns(self._ordinary_search(swapped, pattern))
        if self._is_opening and pattern is MELDS:  # Pairs never leave just one of 22 tiles.
            for swapped in choices:
                self._try_going_out(swapped)

    def _make_void(self) -> None:
        """The last player opens with pairs, as all others did. That ends the round at no cost."""
        turn = self._turn
        pairs = opening_of(turn.holding(turn.hand), True, turn.owed, turn.pairs_twin(turn.hand))
        assert pairs is not None
        for group in pairs.groups:
            if not turn.is_void():
                turn = turn.after(lay(as_listed(group, turn.indicator)))
        self.best, self._value = turn, 0

    def _ordinary_search(self, swapped: Turn, pattern: Pattern) -> _Search:
        """Any group may be laid or grown, and an opening must reach its threshold."""
        turn = self._turn
        has_late_wilds = self._is_opening and swapped.hand.count(self._wild) > self._own_wilds
        pieces = _no_pieces(swapped, has_late_wilds)
        if pattern is MELDS:
            _add_melds(pieces, swapped)
        if swapped.may_lay(PAIRS):
            pieces.add_pairs(pattern is PAIRS)
            if swapped.pairs_twin(swapped.hand):
                pieces.add_twin_pairs(pattern is PAIRS)
        _add_lay_offs(pieces, swapped)
        if self._is_opening:
            need = turn.threshold(pattern) - turn.laid(pattern)
            duty = to_open(need, face_bit(turn.owed, turn.indicator), self._own_wilds)
        else:
            duty = to_play(face_bit(swapped.owed, turn.indicator))
        return _Search(swapped, pieces, duty)

    def _try_ordinary_turns(self, search: _Search) -> None:
        """One tile must stay for the discard. The solver does not know that, so it is seen to here.

        The first search lets every tile be played, so no turn leaves less than it does, and only a
        tile that costs at least as much can be the last. A wild may cost so much that admitting it
        would slow that search, so if that finds nothing, finishing on a wild is still tried.
        """
        costs = _tile_costs(search.swapped)
        dearest = max([cost for tile, cost in costs.items() if tile is not self._wild], default=0)
        line = search.cheapest(None, max(self._value, dearest + 1))
        least = costs.get(self._wild, NEVER) if line is None else search.cost_of(line)
        self._try_finishing(search, {tile: it for tile, it in costs.items() if it >= least})
        if line is None:
            return
        if line.cost:
            self._keep(search, line, least)
            return
        for tile, cost in costs.items():  # That line played every tile, so try keeping each.
            if rest := search.cheapest(tile, self._value - cost):
                self._keep(search, rest, search.cost_of(rest) + cost)

    def _try_going_out(self, swapped: Turn) -> None:
        """An opening that leaves one tile needs no threshold.

        That tile may still be swapped for a wild, to finish on. Nothing else can follow.
        """
        turn = self._turn
        plays = len(swapped.plays) - len(turn.plays)
        if plays > 1 or not Melder().can_lay(turn.holding(swapped.hand), NEVER, None, NO_MELD):
            return
        pieces = _no_pieces(swapped, has_late_wilds=False)
        _add_melds(pieces, swapped)
        duty = to_go_out(face_bit(turn.owed, turn.indicator), self._own_wilds)
        costs = {self._wild: 0} if plays else _tile_costs(swapped)
        self._try_finishing(_Search(swapped, pieces, duty), costs)

    def _try_finishing(self, search: _Search, costs: dict[Tile, int]) -> None:
        """Try each of some tiles as the only one left, the dearest first."""
        for tile in sorted(costs, key=costs.__getitem__, reverse=True):
            value = self._finish_value(search.swapped, tile)
            if value < self._value and (line := search.all_but(tile)):
                self._keep(search, line, value)

    def _keep(self, search: _Search, line: Line, value: int) -> None:
        if value < self._value:
            swaps = search.swapped.plays[len(self._turn.plays) :]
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

    def through(self, line: Line, swaps: tuple[Play, ...]) -> Turn:
        """The turn after the line's opening, then ``swaps``, then the rest of the line."""
        links: list[tuple[Line, Piece]] = []
        while True:
            if line.piece is not None:
                # A wild is lent first, while it is still in the hand.
                links.insert(0 if line.lent else len(links), (line, line.piece))
            if line.rest is None:
                break
            line = line.rest
        # Where each piece's group lies on the table, or `NEW` if it is not laid yet.
        places = [self._lay(link, piece) if link.opens else piece.on for link, piece in links]
        for at, (link, _) in enumerate(links):
            if link.opens:
                self._swap_back(link, places[at])
        for play in swaps:
            self._play(play)
        for at, (link, piece) in enumerate(links):
            if places[at] == NEW:
                places[at] = self._lay(link, piece)
                self._swap_back(link, places[at])
            self._grow(link, piece, places[at])
        for _ in range(line.wilds_to_lay_off):
            self._lay_off_a_wild()
        return self._turn

    def _lay(self, link: Line, piece: Piece) -> int:
        """Lay a piece's group, and return its index on the table."""
        group = piece.group(link.holes | link.lent, self._indicator)
        self._play(lay(as_listed(group, self._indicator)))
        return len(self._turn.table) - 1

    def _swap_back(self, link: Line, on: int) -> None:
        """Win back the wild that was lent to a new group, if one was."""
        if link.lent:
            self._play(Swap(self._indicator.printed(link.lent), on))

    def _grow(self, link: Line, piece: Piece, on: int) -> None:
        """Make a piece's lay-offs. A lent wild goes first, and its tile wins it straight back."""
        lends = link.lent != 0 and piece.on != NEW
        for tile, face in piece.lay_offs(link.holes, self._indicator):
            self._lay_off(self._wild if lends else tile, face, on)
            if lends:
                self._play(Swap(tile, on))
                lends = False

    def _lay_off_a_wild(self) -> None:
        """Put it on the first group that has room."""
        places = [(face, on) for on, it in enumerate(self._turn.table) for face in it.room]
        self._lay_off(self._wild, *next(it for it in places if self._turn.may_lay_off(1, *it)))

    def _lay_off(self, tile: Tile, face: Tile, on: int) -> None:
        # Only a wild on a run has a choice of faces.
        has_face = tile is self._wild and self._turn.table[on].kind is RUN
        self._play(lay_off(tile, on, face if has_face else None))
