"""The pieces that leave the cheapest hand, among those that do the player's duty.

`_pieces.py` lists the pieces and explains the words. `_remainder.py` has the state of the search:
the tiles that are left, and the duty to reach a threshold or to play a tile that was taken.

The search is a branch and bound. It takes the highest tile that is left, and tries it in each of
its pieces, and then staying in the hand. Every step has a ``limit``, the cost of the best line so
far, and answers ``None`` if it has nothing cheaper. So of equally good lines the first is returned.
A branch is only ever cut when it holds nothing cheaper, so no shortcut changes which line that is.

Three things keep it small. Remainders that recur are solved once. `Ceiling` says when the duty
can no longer be done. `Floor` says how cheap a line could be at best, and it is usually exact,
so the search goes almost straight to the answer.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Final, final

from okey_rules._support._sizes import PAIR_SIZE
from okey_rules.solver._holding import Holding
from okey_rules.solver._packing import points_of, top_face
from okey_rules.solver.laying._bounds import Ceiling, Floor
from okey_rules.solver.laying._pieces import Piece, Pieces
from okey_rules.solver.laying._remainder import Duty, Remainder
from okey_rules.tiles._bag import count_bits

if TYPE_CHECKING:
    from mypy_extensions import i64

NEVER: Final[i64] = 1 << 22
"""More than any hand costs."""


@final
class Line:
    """A link in a list of pieces to play. ``cost`` is that of the hand after them all.

    A link with no piece only adds the cost of tiles that stay.
    """

    def __init__(self, cost: i64, piece: Piece | None, rest: Line | None) -> None:
        self.cost = cost
        self.piece = piece
        self.rest = rest
        # The places of the piece that wilds fill.
        self.holes: i64 = 0
        # Whether the piece is part of the opening, and so is laid before any swap.
        self.opens = False
        # A place where a taken wild is played, only to be swapped back out by the tile itself.
        self.lent: i64 = 0
        # In the last link: how many wilds are laid off alone, on any groups that have room.
        self.wilds_to_lay_off: i64 = 0


@final
class Shedder:
    """Searches among some pieces. What it learns about one hand serves the next.

    A tile that stays costs ``factor`` times its number, and a wild that stays costs ``wild_cost``.
    """

    def __init__(self, pieces: Pieces, duty: Duty, factor: i64, wild_cost: i64) -> None:
        self._pieces = pieces
        self._duty = duty
        self._factor = factor
        self._wild_cost = wild_cost
        self._counts_pairs = pieces.two_wilds is not None and pieces.two_wilds.worth > 0
        self._floor = Floor(pieces)
        self._ceiling = Ceiling(self._counts_pairs, pieces.twin)
        # For each remainder: its best line, or a cost that no line of it is below.
        self._best: dict[tuple[i64, i64, i64, i64], Line] = {}
        self._at_least: dict[tuple[i64, i64, i64, i64], int] = {}

    def cheapest(self, hand: Holding, limit: i64) -> Line | None:
        """The best line, if it costs less than ``limit``. It may play every tile."""
        left = Remainder(hand.once, hand.twice, hand.wilds, self._duty)
        return self._search(left, limit)

    def _search(self, left: Remainder, limit: i64) -> Line | None:
        """The best line from here, if it costs less than ``limit``."""
        # Tiles that are in no piece stay whatever is played, so their cost is taken at once.
        faces = left.stuck(self._pieces, left.wilds)
        stuck = left.points(faces) * self._factor
        if stuck >= limit:
            return None
        playable = left.only(~faces) if faces else left
        if not self._ceiling.allows(playable):
            return None
        if playable.once:
            line = self._remembered(playable, limit - stuck)
        else:
            line = self._play_last_wilds(playable)
        if line is None or stuck + line.cost >= limit:
            return None
        return Line(stuck + line.cost, None, line) if stuck else line

    def _remembered(self, left: Remainder, limit: i64) -> Line | None:
        """The best line, from memory if possible. If it is remembered, it may exceed the limit."""
        once, twice, targets = left.key(self._pieces)
        # Targets that no tile can reach still matter in one way: they have room for spare wilds.
        room = min(self._room(left.grown | targets), left.wilds)
        key = (once, twice, targets, left.duty.key() << 2 | room)
        line = self._best.get(key)
        if line is None and self._at_least.get(key, 0) < limit:
            line = self._decide_top_tile(left, limit)
            if line is None:
                self._at_least[key] = limit
            else:
                self._best[key] = line
        return line

    def _decide_top_tile(self, left: Remainder, limit: i64) -> Line | None:
        """Try the highest tile in each of its pieces, and then staying in the hand."""
        # No line costs less than the floor. So give up if that is too much, and stop on meeting it.
        floor = self._floor.points(left, (limit + self._factor - 1) // self._factor) * self._factor
        if floor >= limit:
            return None
        # The indicator's twin is decided first, if it may pair with any tile.
        face = left.once & self._pieces.twin or top_face(left.once)
        best: Line | None = None
        for piece in self._pieces.with_face(face):
            for holes in self._choices_of_holes(left, piece, face):
                if line := self._starting_with(left, piece, holes, limit):
                    if line.cost == floor:
                        return line
                    best, limit = line, line.cost
        stays = points_of(face) * self._factor
        rest = self._search(left.without(face, 0), limit - stays)
        return best if rest is None else Line(stays + rest.cost, None, rest)

    def _choices_of_holes(self, left: Remainder, piece: Piece, face: i64) -> list[int]:
        """Each way to place wilds in a piece that holds the tile ``face``; none if there is none.

        Wilds fill the places whose tiles are missing. A spare wild may also stand in for a tile
        that is held, since a wild that stays may cost more than that tile.
        """
        if piece.target & left.grown or (piece.is_for_late_wilds and not left.duty.is_opening):
            return []
        holes = left.missing(piece)
        spare = (0 if piece.is_twin_pair else left.wilds) - count_bits(holes)
        others = piece.faces if piece.is_pair else piece.faces & ~face
        if spare < 0 or holes & ~others:
            return []
        choices: list[int] = [holes]
        firsts = others & ~holes if spare else 0
        while firsts:
            first = firsts & -firsts
            firsts ^= first
            choices.append(holes | first)
            seconds = firsts if spare > 1 else 0  # The game has only two wilds.
            while seconds:
                choices.append(holes | first | (seconds & -seconds))
                seconds &= seconds - 1
        return choices

    def _starting_with(self, left: Remainder, piece: Piece, holes: i64, limit: i64) -> Line | None:
        """The best line that starts with a piece, with wilds in ``holes``."""
        duty = left.duty.after(piece, holes)
        if duty is None:
            return None
        rest = self._search(left.after(piece, holes, duty), limit)
        lent: i64 = 0
        # A taken wild must be played, but need not stay played: its owner may swap it back out.
        places = left.duty.settling(piece) if self._pieces.may_swap and piece.gives_wild_back else 0
        if places and (settled := duty.after_lending()):
            limit = limit if rest is None else rest.cost
            if better := self._search(left.after(piece, holes, settled), limit):
                rest, lent = better, places & -places
        if rest is None:
            return None
        line = Line(rest.cost, piece, rest)
        line.holes, line.lent = holes, lent
        line.opens = left.duty.is_opening and piece.counted != 0
        return line

    def _play_last_wilds(self, left: Remainder) -> Line | None:
        """Only wilds are left, if anything. They make a pair, or are laid off alone, or stay."""
        pair, duty = self._pieces.two_wilds, left.duty
        if left.wilds == PAIR_SIZE and pair is not None:
            completes = self._counts_pairs and duty.own_wilds == PAIR_SIZE and duty.need <= 1
            if completes or not duty.is_opening:
                line = Line(0, pair, None)
                line.opens = duty.is_opening
                return line
        # Grown targets need no look: their pieces were tried with wilds added too.
        laid_off = min(self._room(left.grown), left.wilds)
        # Laying off settles a taken wild, but only for a player who had opened.
        if duty.need or (duty.owed and (duty.is_opening or not laid_off)):
            return None
        line = Line((left.wilds - laid_off) * self._wild_cost, None, None)
        line.wilds_to_lay_off = laid_off
        return line

    def _room(self, excluded: i64) -> i64:
        """How many tiles the targets outside a mask can take."""
        room: i64 = 0
        for target in self._pieces.targets:
            if not target.bit & excluded:
                room += target.room
        return room
