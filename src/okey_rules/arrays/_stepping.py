"""Many rounds, stepped side by side on the game's own moments. No view is made."""

from __future__ import annotations

from typing import Any, Final, final

from okey_rules._support._seeds import derived_seed, seed_text
from okey_rules.arrays._compact import TILES, facts_of_moment
from okey_rules.arrays._tallies import PLACES, Tally
from okey_rules.classic._actions import ACTIONS
from okey_rules.classic._applying import advance, first_moment
from okey_rules.classic._moment import MEMORY, ClassicMoment
from okey_rules.engine._history import Memory
from okey_rules.engine._moment import Moment
from okey_rules.engine._phase import Phase

_ROUND_OVER: Final = Phase.ROUND_OVER
_GAME_OVER: Final = Phase.GAME_OVER
_ACTIONS: Final = ACTIONS
_IDS: Final = {id(action): number for number, action in enumerate(ACTIONS)}
"""By identity, since a moment lists only these very objects."""


class Table:
    """One table. Each game says how to deal, what its ids mean, and what its row is."""

    def __init__(self, rules: Any, seed: str, tally: Tally) -> None:
        self.rules = rules
        self.moment = self.dealt(seed)
        self.actions: list[object] = []
        """Those since the deal."""
        self._tally = tally

    def add_common(self, parts: list[Any], memory: Memory, shown_by: int | None) -> None:
        """Bring the tally up to date, and add the bytes after it that both games have."""
        moment, this = self.moment, self.moment.round
        known = memory.known(moment.last_move, this.players, this.indicator.wild)
        self._tally.follow(moment.hands, moment.piles, known.bags)
        parts.append(facts_of_moment(moment, shown_by))
        if moment.last_move is not None:
            # The past is not needed again, and so much of it would slow the garbage collector.
            moment.last_move.earlier = None

    def dealt(self, seed: str) -> Moment:
        raise NotImplementedError

    def legal_ids(self) -> list[int]:
        """Ascending."""
        raise NotImplementedError

    def move(self, number: int) -> None:
        """Make the move that has a legal id, and add it to `actions`."""
        raise NotImplementedError

    def add_row(self, parts: list[Any]) -> None:
        raise NotImplementedError


@final
class ClassicTable(Table):
    def dealt(self, seed: str) -> Moment:
        return first_moment(self.rules, seed)

    def _moment(self) -> ClassicMoment:
        moment = self.moment
        assert isinstance(moment, ClassicMoment)
        return moment

    def legal_ids(self) -> list[int]:
        return [_IDS[id(action)] for action in self._moment().legal()]

    def move(self, number: int) -> None:
        self.moment = advance(self._moment(), _ACTIONS[number])
        self.actions.append(_ACTIONS[number])

    def add_row(self, parts: list[Any]) -> None:
        self.add_common(parts, MEMORY, self._moment().shown_by)


@final
class Steps:
    """What a step of all the tables gives, as plain lists for NumPy to take up."""

    def __init__(self) -> None:
        self.parts: list[Any] = []
        """The pieces of the compact rows, in order, without their counts."""
        self.legal: list[int] = []
        """The legal ids of each table, one table after another."""
        self.legal_counts: list[int] = []
        self.movers: list[int] = []
        self.changes: list[tuple[int, tuple[int, ...]]] = []
        """For each move that changed scores: the table's number, and the changes."""
        self.ended: list[int] = []


@final
class Hall:
    """All the tables. ``kind`` makes one, from the rules, a seed's text and a tally."""

    def __init__(self, kind: Any, rules: Any, seed: Any, deals: list[int], skips: bool) -> None:
        self._seed = seed
        self._skips = skips
        self.deals = deals
        """How many each table has had before its present one."""
        self.cells = bytearray(len(deals) * PLACES * TILES)
        """All the tables' tallies."""
        self.tables: list[Table] = [
            kind(rules, seed_text(self.seed_of(at)), Tally(self.cells, at))
            for at in range(len(deals))
        ]

    def seed_of(self, at: int) -> int:
        return derived_seed(self._seed, f"table/{at}/{self.deals[at]}")

    def deal_again(self, at: int) -> None:
        table = self.tables[at]
        self.deals[at] += 1
        table.moment, table.actions = table.dealt(seed_text(self.seed_of(at))), []

    def step(self, ids: list[int] | None) -> Steps:
        """Make a legal move at each table, or with ``None`` only look."""
        steps = Steps()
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
            table.add_row(steps.parts)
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
            self.deal_again(at)
