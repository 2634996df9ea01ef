"""A table of Okey 101 for `_stepping.py`."""

from __future__ import annotations

from typing import Any, Final, final

from okey_rules.arrays._compact101 import TurnWriter
from okey_rules.arrays._rows101 import action_id, action_with
from okey_rules.arrays._stepping import Table
from okey_rules.arrays._tallies import Tally
from okey_rules.engine._actions import DISCARDS, DRAW, TAKE
from okey_rules.engine._moment import Moment
from okey_rules.engine._phase import Phase
from okey_rules.okey101._actions import Action
from okey_rules.okey101._applying import advance, applied, first_moment
from okey_rules.okey101._legality import actions_but_plays
from okey_rules.okey101._moment import MEMORY, Moment101
from okey_rules.okey101._planner import has_plan, plan

_DISCARD_PHASE: Final = Phase.DISCARD
_PLAIN: Final[tuple[Action, ...]] = (*DISCARDS.values(), DRAW, TAKE)
_PLAIN_IDS: Final = {id(action): number for number, action in enumerate(_PLAIN)}
"""By identity, since a moment lists only these very objects."""
AUTO: Final = len(_PLAIN)
"""With ``plays="auto"``, the id of all the best plays."""


class Table101(Table):
    def __init__(self, rules: Any, seed: str, tally: Tally) -> None:
        self._turns = TurnWriter()
        super().__init__(rules, seed, tally)

    def dealt(self, seed: str) -> Moment:
        return first_moment(self.rules, seed)

    def now(self) -> Moment101:
        moment = self.moment
        assert isinstance(moment, Moment101)
        return moment

    def legal_ids(self) -> list[int]:
        shown = self.moment.round.indicator.tile
        legal = self.now().legal()
        return sorted([_PLAIN_IDS.get(id(it)) or action_id(it, shown) for it in legal])

    def move(self, number: int) -> None:
        shown = self.moment.round.indicator.tile
        action = _PLAIN[number] if number < AUTO else action_with(number, shown)
        self.moment = advance(self.now(), action)
        self.actions.append(action)

    def add_row(self, parts: list[Any]) -> None:
        moment = self.now()
        self.add_common(parts, MEMORY, None)
        sizes: list[int] = [hand.size for hand in moment.hands]
        self._turns.add(parts, moment.current_turn, moment.seat, moment.fines, sizes)


@final
class AutoTable101(Table101):
    def legal_ids(self) -> list[int]:
        moment = self.now()
        turn = moment.current_turn
        ids = [_PLAIN_IDS[id(it)] for it in actions_but_plays(turn, moment.phase, moment.offered())]
        # Any plays of this turn were the best ones, so there are no more to make.
        if moment.phase is _DISCARD_PHASE and not turn.plays and has_plan(turn):
            ids.append(AUTO)
        return ids

    def move(self, number: int) -> None:
        for action in plan(self.now().current_turn) if number == AUTO else (_PLAIN[number],):
            self.moment = applied(self.now(), action)
            self.actions.append(action)
