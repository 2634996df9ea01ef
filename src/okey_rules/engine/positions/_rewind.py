"""Whether a position's events can have led to it, found by undoing them from the last one back.

The events may begin anywhere, since a chosen or sampled position has little or no past.
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections import Counter

from okey_rules.engine._actions import DEAL, DRAW, TAKE, TileAction
from okey_rules.engine._events import BaseEvent
from okey_rules.engine._history import Memory, link_moves
from okey_rules.engine._phase import ENDED, Phase
from okey_rules.engine._seats import left_of, right_of
from okey_rules.engine.positions._audit import Problems
from okey_rules.engine.positions._position import BasePosition
from okey_rules.errors import PositionProblem
from okey_rules.tiles import Tile, wild_for


class Rewind(ABC):
    """A position as it was before the events undone so far. Each game adds its own actions."""

    def __init__(self, position: BasePosition) -> None:
        self.position = position
        self.players: int = position.rules.players
        self.opener = right_of(position.dealer, self.players)
        self.phase, self.seat, self.turn = position.phase, position.current_player, position.turn
        self.piles = [list(pile) for pile in position.discards]
        self.hands = [Counter(hand) for hand in position.hands]
        """A hidden draw cannot be undone, so these may have more than each seat really held."""

    @abstractmethod
    def tile_of(self, action: object) -> Tile | None:
        """The tile in the event of one of the game's own actions."""

    @abstractmethod
    def undo_own(self, event: BaseEvent[object]) -> bool:
        """Undo one of the game's own actions, and say whether it led here."""

    @abstractmethod
    def ended_by(self, event: BaseEvent[object]) -> bool:
        """Whether this last event ends the round as its result says."""

    @abstractmethod
    def is_fresh_deal(self) -> bool:
        """Whether the game's own part of the table is as a deal leaves it."""

    def problems(self, memory: Memory) -> Problems:
        """What is wrong with the events. Call it only once the rest of the position is valid."""
        position, events = self.position, self.position.events
        for index, event in enumerate(events):
            in_order = event.step == events[0].step + index > 0
            if not in_order or (index and event.action is DEAL) or not self._has_its_tile(event):
                message = f"{event.action} has the wrong step or tile"
                yield PositionProblem(f"events[{index}]", "bad_history", message)
                return
        known = memory.known(link_moves(events), self.players, wild_for(position.indicator))
        for seat, (bag, hand) in enumerate(zip(known.bags, self.hands, strict=True)):
            if bag.size != len(bag.tiles()) or Counter(bag.tiles()) - hand:
                message = f"seat {seat} does not hold what it took or showed"
                yield PositionProblem("events", "bad_history", message)
                return
        for index, event in reversed(list(enumerate(events))):
            if not self.undo(event):
                message = f"{event.action} by seat {event.seat} does not lead to what follows it"
                yield PositionProblem(f"events[{index}]", "bad_history", message)
                return

    def _has_its_tile(self, event: BaseEvent[object]) -> bool:
        if isinstance(event.action, TileAction):
            return event.tile is event.action.tile
        if event.action is TAKE:
            return event.tile is not None
        return event.action is DRAW or event.tile is self.tile_of(event.action)

    def undo(self, event: BaseEvent[object]) -> bool:
        action, seat, tile = event.action, event.seat, event.tile
        if self.phase in ENDED and not self.ended_by(event):
            return False
        if action is DEAL:
            untouched = not self.turn and not any(self.piles) and self.is_fresh_deal()
            later_round = self.position.round_number > 1
            return untouched and later_round and (seat, self.seat) == self._dealer_and_opener()
        if action is DRAW or action is TAKE:
            if action is TAKE and tile is not None:
                self.piles[left_of(seat, self.players)].append(tile)
            return self.take_out(seat, tile) and self.step_back(
                (Phase.DISCARD, seat), (Phase.DRAW, seat)
            )
        if isinstance(action, TileAction):
            if not self.turn or self.piles[seat][-1:] != [tile]:
                return False
            self.turn -= 1
            self.hands[seat][self.piles[seat].pop()] += 1
            return self.step_back((Phase.DRAW, right_of(seat, self.players)), (Phase.DISCARD, seat))
        return self.undo_own(event)

    def _dealer_and_opener(self) -> tuple[int, int]:
        return self.position.dealer, self.opener

    def take_out(self, seat: int, tile: Tile | None) -> bool:
        """Take a tile out of a hand, and say whether it was there."""
        if tile is None:
            return True
        self.hands[seat][tile] -= 1
        return self.hands[seat][tile] >= 0

    def step_back(self, after: tuple[Phase, int], before: tuple[Phase, int]) -> bool:
        """Set the phase and the mover to ``before``, and say whether they had been ``after``."""
        fits = self.phase in ENDED or (self.phase, self.seat) == after
        self.phase, self.seat = before
        return fits
