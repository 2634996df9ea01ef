"""A table of classic Okey, for stepping many at once."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final, final

from okey_rules.arrays._row import write_moment
from okey_rules.arrays._stepping import AllTables, Table
from okey_rules.classic._actions import ACTIONS
from okey_rules.classic._applying import MEMORY, ClassicMoment, first_moment, make
from okey_rules.engine._moment import Moment

if TYPE_CHECKING:
    from mypy_extensions import i64

_ACTIONS: Final = ACTIONS
ACTION_IDS: Final = tuple(range(len(ACTIONS)))


@final
class ClassicTable(Table):
    def __init__(self, seated: AllTables, number: i64) -> None:
        super().__init__(seated, number, MEMORY)

    def _now(self) -> ClassicMoment:
        moment = self.moment
        assert isinstance(moment, ClassicMoment)
        return moment

    def dealt(self, seed: str) -> Moment:
        return first_moment(self.rules, seed)

    def make(self, action: object) -> None:
        make(self._now(), action)

    def legal_ids(self) -> list[int]:
        return self._now().legal_among(ACTION_IDS)

    def move(self, number: int) -> None:
        self.play(_ACTIONS[number])

    def write_row(self) -> None:
        write_moment(self.row, self.moment, self._now().shown_by)
