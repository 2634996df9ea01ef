"""Many rounds, stepped side by side on the game's own moments. No view is made."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Final, final

from okey_rules._support._seeds import derived_seed, seed_text
from okey_rules._support._sizes import MOST_PLAYERS
from okey_rules.arrays._row import TILES, Row, recount
from okey_rules.engine._actions import Phase
from okey_rules.engine._history import Memory
from okey_rules.engine._moment import Moment
from okey_rules.engine._seats import left_of
from okey_rules.tiles import Tile
from okey_rules.tiles._bag import EMPTY, Bag, id_of

if TYPE_CHECKING:
    from mypy_extensions import i64

PLACES: Final = 3 * MOST_PLAYERS
"""A table's tiles are counted in each seat's hand, then its pile, then what it is known to hold."""
_PILES: Final = MOST_PLAYERS
_KNOWN: Final = 2 * MOST_PLAYERS
_TILES: Final[i64] = TILES
_NO_COUNTS: Final = bytes(PLACES * TILES)
_ROUND_OVER: Final = Phase.ROUND_OVER
_GAME_OVER: Final = Phase.GAME_OVER


class Table:
    """One table. Each game says how to deal, what its ids mean, and what its row is.

    Nothing else sees its moment, so moves edit that in place.
    """

    def __init__(self, seated: AllTables, number: i64, memory: Memory) -> None:
        self.rules = seated.rules
        self._memory = memory
        self._counts, self._first_place = seated.counts, number * PLACES
        self.row = Row(seated.rows, number * seated.row_size, seated.exact)
        self.moment = self.dealt(seed_text(seated.seed_of(number)))
        self.actions: list[object] = []
        """Those since the deal."""
        self._known: list[Bag] = []
        self._count_the_deal()

    def deal(self, seed: str) -> None:
        self.moment, self.actions = self.dealt(seed), []
        self._count_the_deal()

    def _count_the_deal(self) -> None:
        self._known = [EMPTY] * MOST_PLAYERS
        self._counts[self._start(0) : self._start(PLACES)] = _NO_COUNTS
        for seat, hand in enumerate(self.moment.hands):
            self._known[seat] = self.shown_at_the_deal(seat)
            recount(self._counts, self._start(seat), EMPTY, hand)
            recount(self._counts, self._start(_KNOWN + seat), EMPTY, self._known[seat])

    def _start(self, place: i64) -> i64:
        return (self._first_place + place) * _TILES

    def play(self, action: object) -> None:
        """Make a legal action. It changes only the mover's hand, and the piles on either side."""
        moment = self.moment
        seat, left = moment.seat, left_of(moment.seat, moment.round.players)
        hand, own_pile, left_pile = moment.hand(), moment.piles[seat], moment.piles[left]
        self.make(action)
        self.actions.append(action)
        move, known = moment.last_move, self._known[seat]
        assert move is not None
        self._known[seat] = self._memory.known_after(known, move, moment.round.indicator.wild)
        move.earlier = None  # The past is not needed again.
        recount(self._counts, self._start(seat), hand, moment.hands[seat])
        recount(self._counts, self._start(_KNOWN + seat), known, self._known[seat])
        self._recount_pile(seat, own_pile)
        self._recount_pile(left, left_pile)

    def _recount_pile(self, seat: i64, old: tuple[Tile, ...]) -> None:
        new = self.moment.piles[seat]
        if len(new) > len(old):
            self._counts[self._start(_PILES + seat) + id_of(new[-1])] += 1
        elif len(new) < len(old):
            self._counts[self._start(_PILES + seat) + id_of(old[-1])] -= 1

    def shown_at_the_deal(self, seat: int) -> Bag:
        return EMPTY

    def dealt(self, seed: str) -> Moment:
        raise NotImplementedError

    def make(self, action: object) -> None:
        raise NotImplementedError

    def legal_ids(self) -> list[int]:
        """Ascending."""
        raise NotImplementedError

    def move(self, number: int) -> None:
        """`play` what a legal id stands for."""
        raise NotImplementedError

    def write_row(self) -> None:
        """Write the table's observation row, except for the counts of tiles."""
        raise NotImplementedError


@final
class Steps:
    """What a step of all the tables gives, as plain lists for NumPy to take up."""

    def __init__(self) -> None:
        self.legal: list[int] = []
        """The legal ids of each table, one table after another."""
        self.legal_counts: list[int] = []
        self.movers: list[int] = []
        self.changes: list[tuple[int, tuple[int, ...]]] = []
        """For each move that changed scores: the table's number, and the changes."""
        self.ended: list[int] = []


@final
class AllTables:
    """All the tables. ``kind`` is their class."""

    def __init__(
        self,
        kind: Any,
        row_size: int,
        rules: Any,
        seed: int | str | bytes,
        deals: list[int],
        skips: bool,
    ) -> None:
        self.rules = rules
        self.row_size = row_size
        self._seed = seed
        self._skips = skips
        self.deals = deals
        """How many each table has had before its present one."""
        self.counts = bytearray(len(deals) * PLACES * TILES)
        """The copies of each tile, in each place of each table."""
        self.rows = bytearray(len(deals) * row_size)
        """The movers' compact rows. The tables write all but the counts."""
        self.exact: dict[int, int] = {}
        self.tables: list[Table] = []
        self.tables += [kind(self, at) for at in range(len(deals))]

    def seed_of(self, at: int) -> int:
        return derived_seed(self._seed, f"table/{at}/{self.deals[at]}")

    def step(self, ids: list[int] | None) -> Steps:
        """Make a legal move at each table, or with ``None`` only look."""
        steps = Steps()
        self.exact.clear()
        for at, table in enumerate(self.tables):
            if ids is not None:
                self._move(table, at, ids[at], steps)
            legal = table.legal_ids()
            while self._skips and len(legal) == 1:
                self._move(table, at, legal[0], steps)
                legal = table.legal_ids()
            steps.legal += legal
            steps.legal_counts.append(len(legal))
            steps.movers.append(table.moment.seat)
            table.write_row()
        return steps

    def _move(self, table: Table, at: int, number: int, steps: Steps) -> None:
        before = table.moment.scores
        table.move(number)
        moment = table.moment
        if moment.scores is not before:
            changes = tuple([score - before[seat] for seat, score in enumerate(moment.scores)])
            steps.changes.append((at, changes))
        if moment.phase is _ROUND_OVER or moment.phase is _GAME_OVER:
            steps.ended.append(at)
            self.deals[at] += 1
            table.deal(seed_text(self.seed_of(at)))
