"""What is left part of the way through a turn, and how playing a piece changes it.

These are the states of the search in `_shedding.py`. `_pieces.py` explains the words.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Final, final

from okey_rules._support._sizes import TOP_NUMBER
from okey_rules.solver._kernel import meldable
from okey_rules.solver._packing import points_of
from okey_rules.solver.laying._pieces import Piece, Pieces
from okey_rules.tiles._bag import WILD, count_bits

if TYPE_CHECKING:
    from mypy_extensions import i64


@final
class Duty:
    """What the player must still do before they may discard. It is never changed once in use.

    ``owed`` is the face of a discard that they took, which must reach the table: `WILD` for a wild,
    and 0 for none. Use `to_play`, `to_open` or `to_go_out` to make one.
    """

    def __init__(self, owed: i64) -> None:
        self.owed = owed
        self.is_opening = False
        # The points or pairs that the opening still lacks.
        self.need: i64 = 0
        # How many more wilds it may use: those that were in the hand before any swap.
        self.own_wilds: i64 = 0
        # Whether it lasts until the hand is empty, rather than until the threshold.
        self.takes_every_tile = False

    def owed_face(self) -> i64:
        """The owed tile, unless it is a wild."""
        return self.owed & ~WILD

    def key(self) -> i64:
        """Tells apart the duties of one search, in which only one tile can be owed."""
        owes: i64 = self.owed != 0
        return self.need << 3 | self.own_wilds << 1 | owes

    def settling(self, piece: Piece) -> i64:
        """The places of a piece where the owed tile may go. An opening must hold it itself."""
        return piece.counted if self.is_opening else piece.faces

    def after(self, piece: Piece, holes: i64) -> Duty | None:
        """What is left to do after a piece; ``None`` if it would count a late wild."""
        if not self.owed and not self.is_opening:
            return self
        tiles = piece.faces if piece.is_pair else piece.faces & ~holes
        owed = self.owed
        if (holes if owed == WILD else tiles & owed) & self.settling(piece):
            owed = 0
        if not self.is_opening:
            return self if owed else NO_DUTY
        own_wilds = self.own_wilds - count_bits(holes & piece.counted)
        return None if own_wilds < 0 else self._going_on(self.need - piece.worth, owed, own_wilds)

    def after_lending(self) -> Duty | None:
        """What is left to do once an owed wild has been laid, to be swapped back later.

        The opening cannot use that wild again. ``None`` if no wild is owed, or none is at hand.
        """
        if self.owed != WILD:
            return None
        if not self.is_opening:
            return NO_DUTY
        return self._going_on(self.need, 0, self.own_wilds - 1) if self.own_wilds else None

    def _going_on(self, need: i64, owed: i64, own_wilds: i64) -> Duty:
        if self.takes_every_tile:
            return to_go_out(owed, own_wilds)
        return to_open(need, owed, own_wilds)


NO_DUTY: Final = Duty(0)


def to_play(owed: i64) -> Duty:
    """The duty of a player who has already opened."""
    return Duty(owed)


def to_open(need: i64, owed: i64, own_wilds: i64) -> Duty:
    """The duty to lay groups that are worth ``need``, with the owed tile among them."""
    if need <= 0 and not owed:
        return NO_DUTY
    duty = Duty(owed)
    duty.is_opening, duty.own_wilds = True, own_wilds
    duty.need = max(need, 0)
    return duty


def to_go_out(owed: i64, own_wilds: i64) -> Duty:
    """The duty to open with all the tiles, which needs no threshold."""
    duty = Duty(owed)
    duty.is_opening, duty.own_wilds, duty.takes_every_tile = True, own_wilds, True
    return duty


@final
class Remainder:
    """The tiles that are still undecided, and the duty. It is never changed once in use.

    ``once`` has the faces that are held, and ``twice`` those of which both copies are.
    """

    def __init__(self, once: i64, twice: i64, wilds: i64, duty: Duty) -> None:
        self.once = once
        self.twice = twice
        self.wilds = wilds
        self.duty = duty
        self.grown: i64 = 0  # The bits of the targets that already have their piece.

    def _with(self, once: i64, twice: i64, wilds: i64, duty: Duty) -> Remainder:
        other = Remainder(once, twice, wilds, duty)
        other.grown = self.grown
        return other

    def only(self, faces: i64) -> Remainder:
        return self._with(self.once & faces, self.twice & faces, self.wilds, self.duty)

    def without(self, faces: i64, wilds: i64) -> Remainder:
        """With one copy less of each of some faces, and so many wilds less."""
        once = (self.once & ~faces) | self.twice
        return self._with(once, self.twice & ~faces, self.wilds - wilds, self.duty)

    def points(self, faces: i64) -> i64:
        """The sum of the numbers of its tiles that have these faces."""
        return points_of(self.once & faces) + points_of(self.twice & faces) if faces else 0

    def stuck(self, pieces: Pieces, wilds: i64) -> i64:
        """Held faces that are surely in no piece with up to so many wilds."""
        faces = self.once
        if pieces.has_melds:
            faces &= ~meldable(self.once, 0, wilds)
        if pieces.two_wilds is not None:
            faces &= 0 if wilds or self.once & pieces.twin else ~self.twice
        if faces:
            for target in pieces.targets:
                if faces & target.places and not target.bit & self.grown:
                    faces &= ~target.reach(self.once, wilds)
        return faces

    def key(self, pieces: Pieces) -> tuple[i64, i64, i64]:
        """Equal for remainders that can play the same pieces, whatever their duties.

        It names only the targets that are free and within a tile's reach. Whether the others have
        grown no longer matters to any piece, so lines that differ only there share their work.
        """
        targets: i64 = 0
        for target in pieces.targets:
            if not target.bit & self.grown and target.reach(self.once, self.wilds):
                targets |= target.bit
        # The count of wilds is packed into bits that no face uses.
        return self.once, self.twice | self.wilds << TOP_NUMBER, targets

    def missing(self, piece: Piece) -> i64:
        """The places of a piece that only a wild can fill. For a pair, that is its second tile."""
        held = self.twice if piece.is_pair else self.once
        return (piece.faces & ~held) | piece.forced_holes

    def after(self, piece: Piece, holes: i64, duty: Duty) -> Remainder:
        """What a piece leaves, with wilds in ``holes``."""
        rest = self.without(piece.faces & ~holes, count_bits(holes))
        if piece.is_pair:  # A pair names its face once, but uses two tiles.
            rest = rest.without(piece.faces, 0)
        rest.duty = duty
        rest.grown |= piece.target
        return rest
