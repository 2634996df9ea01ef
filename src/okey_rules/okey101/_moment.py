"""One moment of a game of Okey 101: what a `GameState` wraps."""

from __future__ import annotations

from typing import Any, Final, TypeVar, final

from okey_rules._support._drafts import Maker
from okey_rules.engine._actions import Discard
from okey_rules.engine._history import Memory, Move, forget
from okey_rules.engine._moment import Moment
from okey_rules.engine._phase import Phase
from okey_rules.engine._refusals import refusal, wrong_phase
from okey_rules.errors import IllegalActionError
from okey_rules.okey101._actions import Action, Lay, LayOff, LooseLay, LooseSwap, Swap, read_loosely
from okey_rules.okey101._legality import allows, fault, legal_actions
from okey_rules.okey101._reading import listed_form
from okey_rules.okey101._refusals import explain, misread
from okey_rules.okey101._results import Event
from okey_rules.okey101._turn import Turn
from okey_rules.tiles import Tile
from okey_rules.tiles._bag import EMPTY, Bag
from okey_rules.tiles._hand import bag_in, hand_of

_T = TypeVar("_T")


def _known_after(known: Bag, action: object, wild: Tile) -> Bag:
    if isinstance(action, Lay):
        for tile in action.group.tiles:
            known = forget(known, tile)
    elif isinstance(action, (Discard, LayOff, Swap)):
        known = forget(known, action.tile)
    return known.plus(wild) if isinstance(action, Swap) else known


def _learn(known: Bag, move: Move, wild: Tile) -> Bag:
    return _known_after(known, move.action, wild)


def gained_in_turn(taken: Tile | None, plays: tuple[object, ...], wild: Tile) -> list[Tile]:
    """The tiles that everyone has seen the mover gain in this turn, and not yet play."""
    known = EMPTY if taken is None else EMPTY.plus(taken)
    for play in plays:
        known = _known_after(known, play, wild)
    return list(known.tiles())


MEMORY: Final = Memory(Event, _learn)


@final
class Moment101(Moment):
    """``current_turn`` has the groups on the table, and how far the turn has come."""

    def __init__(
        self, common: Moment, current_turn: Turn, fines: tuple[int, ...], bonuses: tuple[int, ...]
    ) -> None:
        self.start_from(common)
        self.current_turn = current_turn
        self.fines = fines
        self.bonuses = bonuses
        self._legal: tuple[Action, ...] | None = None

    def legal(self) -> tuple[Action, ...]:
        legal = self._legal
        if legal is None:
            legal = self._legal = legal_actions(self.current_turn, self.phase, self.offered())
        return legal

    def allows(self, action: object) -> bool:
        return allows(self.current_turn, self.phase, self.offered(), action)

    def judged(self, action: object) -> Action:
        """The action as ``legal_actions`` would list it. An illegal one raises the reason."""
        for legal in self._legal or ():  # They were judged when they were listed.
            if legal is action:
                return legal
        read = read_loosely(action, self.round.indicator.wild)
        listed = listed_form(read, self.current_turn)
        if listed is None:
            raise self._unlisted(read)
        if code := fault(self.current_turn, self.phase, self.offered(), listed):
            reason = explain(code, self.current_turn, self.phase, self.offered(), listed)
            raise refusal(listed, reason, self.seat, self.phase)
        return listed

    def _unlisted(self, action: object) -> IllegalActionError:
        assert isinstance(action, Lay | LooseLay | LooseSwap)
        is_time = self.phase is Phase.DISCARD
        reason = misread(action, self.current_turn) if is_time else wrong_phase(self.phase)
        return refusal(str(action), reason, self.seat, self.phase)

    def fill_own(self, target: Any, seat: int | None) -> None:
        """Set the fields that only this game has, on a draft of a view or of a position."""
        self.current_turn.fill_view(target, (self.current_player() or 0) if seat is None else seat)
        target.fines, target.bonuses = self.fines, self.bonuses

    def view(self, views: Maker[_T], seat: object, recall: object) -> _T:
        view = views.draft()
        self.fill_view(view, seat, recall, MEMORY)
        self.fill_own(view, view.seat)
        shown_by, twin = self.current_turn.shown_by, self.round.indicator.tile
        if shown_by is not None and view.known is not None and self.hands[shown_by].count(twin):
            known = list(view.known)
            known[shown_by] = hand_of(forget(bag_in(known[shown_by]), twin).plus(twin))
            view.known = tuple(known)
        return views.done(view)
