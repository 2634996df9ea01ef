"""A table of Okey 101 for `_stepping.py`."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final, final

from okey_rules.arrays._compact import Seats
from okey_rules.arrays._compact101 import TurnWriter
from okey_rules.arrays._rows101 import action_id, action_with
from okey_rules.arrays._stepping import Hall, Table
from okey_rules.engine._actions import DEAL
from okey_rules.engine._moment import Moment
from okey_rules.engine._phase import Phase
from okey_rules.okey101._applying import first_moment, make
from okey_rules.okey101._legality import PLAIN, legal_but_plays, legal_plays
from okey_rules.okey101._moment import MEMORY, Moment101
from okey_rules.okey101._planner import has_plan, plan

if TYPE_CHECKING:
    from mypy_extensions import i64

_DISCARD_PHASE: Final = Phase.DISCARD
_PLAIN: Final = PLAIN
_PLAIN_IDS: Final = tuple(range(len(PLAIN)))
AUTO: Final = PLAIN.index(DEAL)
"""With ``plays="auto"``, the id of all the best plays. No table needs it for a deal."""


class Table101(Table):
    def __init__(self, hall: Hall, number: i64) -> None:
        self._turns = TurnWriter(hall.rows, number * hall.row_size)
        super().__init__(hall, number, MEMORY)

    def now(self) -> Moment101:
        moment = self.moment
        assert isinstance(moment, Moment101)
        return moment

    def dealt(self, seed: str) -> Moment:
        return first_moment(self.rules, seed)

    def make(self, action: object) -> None:
        make(self.now(), action)

    def legal_ids(self) -> list[int]:
        moment = self.now()
        ids = legal_but_plays(_PLAIN_IDS, moment.current_turn, moment.phase, moment.offered())
        if moment.phase is _DISCARD_PHASE:
            ids += self.ids_of_plays()
        return ids

    def ids_of_plays(self) -> list[int]:
        turn = self.now().current_turn
        return sorted([action_id(play, turn.indicator.tile) for play in legal_plays(turn)])

    def move(self, number: int) -> None:
        shown = self.moment.round.indicator.tile
        self.play(_PLAIN[number] if number < AUTO else action_with(number, shown))

    def write_row(self) -> None:
        moment = self.now()
        self.write_facts(None)
        sizes: list[int] = [hand.size for hand in moment.hands]
        self._turns.write(moment.current_turn, Seats(moment.seat, len(sizes)), moment.fines, sizes)


@final
class AutoTable101(Table101):
    def ids_of_plays(self) -> list[int]:
        turn = self.now().current_turn
        # Any plays of this turn were the best ones, so there are no more to make.
        return [AUTO] if not turn.plays and has_plan(turn) else []

    def move(self, number: int) -> None:
        if number < AUTO:
            self.play(_PLAIN[number])
        else:
            for play in plan(self.now().current_turn):
                self.play(play)
