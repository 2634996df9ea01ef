"""The pieces that leave the cheapest hand, while they reach a mark and play a tile that is owed.

Tiles are decided from the highest number down: each is in some piece, or stays. Unlike the packer,
this tries a wild in the place of a held tile too, since a wild that stays costs the most.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Final, final

from okey_rules._support._sizes import PAIR_SIZE, TOP_NUMBER
from okey_rules.solver._holding import Holding
from okey_rules.solver._kernel import meldable
from okey_rules.solver._packing import most_points, points_of, top_face
from okey_rules.solver.laying._pieces import Piece, Pieces
from okey_rules.tiles._bag import count_bits
from okey_rules.tiles._indicator import WILD

if TYPE_CHECKING:
    from mypy_extensions import i64

NEVER: Final[i64] = 1 << 20
"""More than any hand costs."""
_OUT_OF_REACH: Final = 511


@final
class Line:
    """A link in a list of pieces, with what is left after them all. The last link has no piece.

    ``holes`` are the wilds' places. A piece that ``opens`` is laid before any swap. At ``lent``
    an owed wild is played first, and is then swapped back out by the tile itself.
    """

    def __init__(self, cost: i64, piece: Piece | None, rest: Line | None) -> None:
        self.cost = cost
        self.piece = piece
        self.rest = rest
        self.holes: i64 = 0
        self.lent: i64 = 0
        self.opens = False
        self.wilds_to_lay_off: i64 = 0


@final
class Shedder:
    """Each number left costs ``factor`` times itself, and a wild ``wild_cost``.

    With ``is_opening``, no tile but in a core settles what is owed, and a core takes only the
    player's ``own`` wilds. With ``opens_throughout``, every piece must be such a core.
    """

    def __init__(
        self,
        pieces: Pieces,
        factor: i64,
        wild_cost: i64,
        may_swap: bool,
        is_opening: bool,
        opens_throughout: bool,
    ) -> None:
        self._pieces = pieces
        self._factor = factor
        self._wild_cost = wild_cost
        self._may_swap = may_swap
        self._is_opening = is_opening
        self._opens_throughout = opens_throughout
        self._in_pairs = pieces.two_wilds is not None and pieces.two_wilds.worth > 0
        self._best: dict[tuple[i64, i64, i64], Line] = {}
        self._at_least: dict[tuple[i64, i64, i64], int] = {}

    def cheapest(self, hand: Holding, own: i64, need: i64, owed: i64, limit: i64) -> Line | None:
        """The best line, if it costs less than ``limit``."""
        need = min(need, _OUT_OF_REACH)
        return self._least(hand.once, hand.twice, hand.wilds, own, need, owed, 0, limit)

    def _least(
        self,
        once: i64,
        twice: i64,
        wilds: i64,
        own: i64,
        need: i64,
        owed: i64,
        used: i64,
        limit: i64,
    ) -> Line | None:
        pieces = self._pieces
        need = max(need, 0)
        opens = self._opens_throughout or (self._is_opening and (need > 0 or owed != 0))
        if not opens:
            own = 0
        usable = once & pieces.onto_table
        if pieces.has_melds:
            usable |= meldable(once, 0, wilds)
        if pieces.two_wilds is not None:
            usable |= once if wilds else twice
        stranded = (points_of(once & ~usable) + points_of(twice & ~usable)) * self._factor
        once, twice, limit = usable, twice & usable, limit - stranded
        if (
            limit <= 0
            or owed & ~(once | WILD)
            or self._falls_short(once, twice, min(own, wilds), need)
        ):
            return None
        if not once:
            line = self._last(wilds, own, need, owed, used, opens)
        else:
            owes: i64 = owed != 0  # A search has only one tile that may be owed.
            key = (
                once | own << TOP_NUMBER,
                twice | (wilds * 2 + owes) << TOP_NUMBER,
                used << 9 | need,
            )
            line = self._best.get(key)
            if line is None and limit > self._at_least.get(key, 0):
                line = self._decide(once, twice, wilds, own, need, owed, used, limit, opens)
                if line is None:
                    self._at_least[key] = limit
                else:
                    self._best[key] = line
        if line is None or line.cost >= limit:
            return None
        return Line(line.cost + stranded, None, line) if stranded else line

    def _falls_short(self, once: i64, twice: i64, own: i64, need: i64) -> bool:
        if not need:
            return False
        if self._in_pairs:
            return count_bits(twice) + own < need
        once = meldable(once, 0, own)
        return most_points(once, twice & once, own) < need

    def _last(
        self, wilds: i64, own: i64, need: i64, owed: i64, used: i64, opens: bool
    ) -> Line | None:
        """Only wilds are left. They make a pair, or go on groups that no piece has grown."""
        pair = self._pieces.two_wilds
        if wilds == PAIR_SIZE and pair is not None:
            counts = opens and self._in_pairs and own == PAIR_SIZE
            if need <= 1 if counts else not opens:
                line = Line(0, pair, None)
                line.opens = counts
                return line
        room: i64 = 0
        for size in self._pieces.rooms:
            if not used & 1:
                room += size
            used >>= 1
        laid_off = min(room, wilds)
        if need or (owed and (opens or not laid_off)):
            return None
        line = Line((wilds - laid_off) * self._wild_cost, None, None)
        line.wilds_to_lay_off = laid_off
        return line

    def _decide(
        self,
        once: i64,
        twice: i64,
        wilds: i64,
        own: i64,
        need: i64,
        owed: i64,
        used: i64,
        limit: i64,
        opens: bool,
    ) -> Line | None:
        face = top_face(once)
        best: Line | None = None
        for piece in self._pieces.by_face.get(face, _NONE):
            if piece.slot & used or (piece.is_for_openings and not opens):
                continue
            needed = (piece.faces & ~(twice if piece.is_pair else once)) | piece.wild_places
            spare = wilds - count_bits(needed)
            if spare < 0 or (needed & face and not piece.is_pair):
                continue
            # Up to two more wilds, each in the place of a held tile. The first turn adds none.
            held = piece.faces & ~needed if piece.is_pair else piece.faces & ~needed & ~face
            first: i64 = 0
            second: i64 = 0
            while True:
                holes = needed | first | second
                gone, gone_twice = piece.faces & ~holes, face - face
                if piece.is_pair:
                    gone, gone_twice = face, face & ~holes
                line = self._after(
                    piece,
                    holes,
                    ((once & ~gone) | twice) & ~gone_twice,
                    twice & ~gone,
                    wilds - count_bits(holes),
                    own,
                    need,
                    owed,
                    gone,
                    used | piece.slot,
                    limit,
                    opens,
                )
                if line is not None:
                    if not line.cost:
                        return line
                    best, limit = line, line.cost
                later = held & -((second or first) << 1)
                if first and later and spare == PAIR_SIZE:
                    second = later & -later
                    continue
                later = held & -(first << 1) if first else held
                if not later or not spare:
                    break
                first, second = later & -later, 0
        stays = points_of(face) * self._factor
        rest = self._least(
            (once & ~face) | twice, twice & ~face, wilds, own, need, owed, used, limit - stays
        )
        return best if rest is None else Line(rest.cost + stays, None, rest)

    def _after(
        self,
        piece: Piece,
        holes: i64,
        once: i64,
        twice: i64,
        wilds: i64,
        own: i64,
        need: i64,
        owed: i64,
        plain: i64,
        used: i64,
        limit: i64,
        opens: bool,
    ) -> Line | None:
        """The best line that starts with a piece. The masks and ``wilds`` are what it leaves."""
        settling = piece.core if opens else piece.faces
        if opens:
            own, need = own - count_bits(holes & piece.core), need - piece.worth
        if own < 0:
            return None
        if (holes if owed == WILD else plain & owed) & settling:
            owed = 0
        lent: i64 = 0
        rest = self._least(once, twice, wilds, own, need, owed, used, limit)
        if (
            owed == WILD
            and settling
            and self._may_swap
            and piece.gives_wild_back
            and (own or not opens)
        ):
            limit = limit if rest is None else rest.cost
            lending = self._least(once, twice, wilds, max(0, own - 1), need, 0, used, limit)
            if lending is not None:
                rest, lent = lending, settling & -settling
        if rest is None:
            return None
        line = Line(rest.cost, piece, rest)
        line.holes, line.lent, line.opens = holes, lent, opens and piece.core != 0
        return line


_NONE: Final[list[Piece]] = []
