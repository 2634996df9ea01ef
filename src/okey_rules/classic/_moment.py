"""One moment of a classic game: what a `GameState` wraps."""

from __future__ import annotations

from typing import Final, TypeVar, final

from okey_rules._support._drafts import Maker
from okey_rules.classic._actions import ACTIONS, SHOW, Action, read_action
from okey_rules.classic._legality import is_time_to_show, legal_among
from okey_rules.classic._results import Event
from okey_rules.engine._history import Memory, Move, forget
from okey_rules.engine._moment import Moment
from okey_rules.rules import Rules
from okey_rules.tiles import Tile
from okey_rules.tiles._bag import Bag

_ACTIONS: Final = ACTIONS
_T = TypeVar("_T")


def _learn(known: Bag, move: Move, wild: Tile) -> Bag:
    """What a seat is known to hold after its move. A twin that it shows stays in its hand."""
    tile = move.tile
    if move.action is not SHOW or tile is None:
        return forget(known, tile)
    return known if known.count(tile) else known.plus(tile)


MEMORY: Final = Memory(Event, _learn)


@final
class ClassicMoment(Moment):
    def __init__(self, common: Moment, shown_by: int | None) -> None:
        self.start_from(common)
        self.rules: Rules = common.round.rules
        self.shown_by = shown_by
        self._legal: tuple[Action, ...] | None = None

    def time_to_show(self) -> bool:
        last_action = None if self.last_move is None else self.last_move.action
        dealer = self.round.dealer
        return is_time_to_show(
            self.rules, self.phase, self.seat, dealer, self.turn, self.shown_by, last_action
        )

    def legal_among(self, by_id: tuple[_T, ...]) -> list[_T]:
        return legal_among(
            by_id,
            self.rules,
            self.phase,
            self.hand(),
            self.round.indicator,
            self.time_to_show(),
            self.stock_size() > 0,
            self.offered() is not None,
        )

    def legal(self) -> tuple[Action, ...]:
        legal = self._legal
        if legal is None:
            legal = self._legal = tuple(self.legal_among(_ACTIONS))
        return legal

    def lists(self, action: object) -> bool:
        """Whether this very object is one of the legal actions."""
        for legal in self.legal():  # noqa: SIM110 - compiled, the loop is the faster
            if legal is action:
                return True
        return False

    def allows(self, action: object) -> bool:
        return self.lists(read_action(action, self.round.indicator.wild))

    def view(self, views: Maker[_T], seat: object, recall: object) -> _T:
        view = views.draft()
        self.fill_view(view, seat, recall, MEMORY)
        view.shown_by = self.shown_by
        return views.done(view)
