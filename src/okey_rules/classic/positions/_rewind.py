"""Undo the actions that only classic Okey has, to check a position's events."""

from __future__ import annotations

from okey_rules.classic._actions import PASS, SHOW, Finish, Pass, ShowIndicator
from okey_rules.classic._applying import opening_phase
from okey_rules.classic._legality import is_time_to_show
from okey_rules.classic.positions._position import Position
from okey_rules.engine._actions import Discard
from okey_rules.engine._events import BaseEvent
from okey_rules.engine._phase import ENDED, Phase
from okey_rules.engine._seats import right_of
from okey_rules.engine.positions._rewind import Rewind
from okey_rules.tiles import Tile

_LAST_ACTIONS: dict[str, type] = {
    "won": Finish,
    "turn_limit": Discard,
    "stock_empty": Pass,
    "shown": ShowIndicator,
}


class ClassicRewind(Rewind):
    def __init__(self, position: Position) -> None:
        super().__init__(position)
        self._rules, self._shown_by = position.rules, position.shown_by

    def tile_of(self, action: object) -> Tile | None:
        return self.position.indicator if action is SHOW else None

    def ended_by(self, event: BaseEvent[object]) -> bool:
        result = self.position.results[-1]
        by_the_winner = result.winner in (None, event.seat)
        return by_the_winner and isinstance(event.action, _LAST_ACTIONS[result.reason])

    def is_fresh_deal(self) -> bool:
        return self.phase is opening_phase(self._rules) and self._shown_by is None

    def undo(self, event: BaseEvent[object]) -> bool:
        goes_on_after_a_win = isinstance(event.action, Finish) and self.phase not in ENDED
        return not goes_on_after_a_win and super().undo(event)

    def undo_own(self, event: BaseEvent[object]) -> bool:
        seat = event.seat
        if event.action is PASS and self.phase in ENDED:
            return self.step_back((self.phase, seat), (Phase.DRAW, seat))
        if event.action is SHOW:
            if self._shown_by != seat or not self.hands[seat][self.position.indicator]:
                return False
            self._shown_by = None
            if self._rules.show == "first_turn":
                return self._undo_late_showing(seat)
        asks_on = event.action is PASS and seat != self.position.dealer
        after = (Phase.SHOW, right_of(seat, self.players)) if asks_on else None
        is_poll = opening_phase(self._rules) is Phase.SHOW and self._shown_by is None
        return (
            is_poll
            and not self.turn
            and not any(self.piles)
            and self.step_back(after or (Phase.DISCARD, self.opener), (Phase.SHOW, seat))
        )

    def _undo_late_showing(self, seat: int) -> bool:
        moment = (Phase.DISCARD if seat == self.opener else Phase.DRAW), seat
        dealer = self.position.dealer
        in_time = is_time_to_show(self._rules, *moment, dealer, self.turn, None, None)
        return in_time and self.step_back(moment, moment)
