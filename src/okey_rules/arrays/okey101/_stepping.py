"""A table of Okey 101 for stepping many at once."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final, final

from okey_rules.arrays._common import write_moment
from okey_rules.arrays._stepping import Hall, Table
from okey_rules.arrays.okey101._ids import action_id, action_with
from okey_rules.arrays.okey101._turn_row import TurnWriter
from okey_rules.engine._actions import DEAL
from okey_rules.engine._moment import Moment
from okey_rules.engine._phase import Phase
from okey_rules.okey101._applying import first_moment, make
from okey_rules.okey101._legality import PLAIN, legal_but_plays, legal_plays
from okey_rules.okey101._moment import MEMORY, Moment101
from okey_rules.okey101._planner import has_plan, plan
from okey_rules.tiles._bag import EMPTY, Bag

if TYPE_CHECKING:
    from mypy_extensions import i64

_DISCARD_PHASE: Final = Phase.DISCARD
_PLAIN: Final = PLAIN
PLAIN_IDS: Final = tuple(range(len(PLAIN)))
AUTO: Final = PLAIN.index(DEAL)
"""With ``plays="auto"``, the id of all the best plays. No table needs it for a deal."""


class Table101(Table):
    def __init__(self, hall: Hall, number: i64) -> None:
        super().__init__(hall, number, MEMORY)
        self._turns = TurnWriter(self.row)

    def now(self) -> Moment101:
        moment = self.moment
        assert isinstance(moment, Moment101)
        return moment

    def dealt(self, seed: str) -> Moment:
        return first_moment(self.rules, seed)

    def shown_at_the_deal(self, seat: int) -> Bag:
        turn = self.now().current_turn
        return EMPTY.plus(turn.indicator.tile) if seat == turn.shown_by else EMPTY

    def make(self, action: object) -> None:
        make(self.now(), action)

    def legal_ids(self) -> list[int]:
        moment = self.now()
        ids = legal_but_plays(PLAIN_IDS, moment.current_turn, moment.phase, moment.offered())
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
        write_moment(self.row, moment, None)
        sizes: list[int] = [hand.size for hand in moment.hands]
        turn = moment.current_turn
        self._turns.write(turn, turn.thresholds[moment.seat], moment.fines, sizes)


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
