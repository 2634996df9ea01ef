"""What has happened, in linked lists: a new state shares its past and never copies it.

Nothing here recurses, so a game of any length is safe to compare and to save.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import Any, Final, Generic, TypeVar, final

from okey_rules._support._drafts import Maker
from okey_rules.engine._actions import DEAL, DRAW, TAKE, BaseEvent
from okey_rules.tiles import Tile
from okey_rules.tiles._bag import EMPTY, Bag
from okey_rules.tiles._hand import Hand, hand_of

_T = TypeVar("_T")
_DEAL: Final = DEAL
_DRAW: Final = DRAW
_TAKE: Final = TAKE


@final
class Known:
    """The tiles that each seat was seen to gain in this round, and must still hold."""

    def __init__(self, bags: list[Bag]) -> None:
        self.bags = bags
        self._hands: tuple[Hand, ...] | None = None

    def hands(self) -> tuple[Hand, ...]:
        if self._hands is None:
            self._hands = tuple([hand_of(bag) for bag in self.bags])
        return self._hands


@final
class Move:
    """An applied action, linked to the one before it."""

    __slots__ = ("_event", "_veiled", "action", "earlier", "known", "seat", "step", "tile")

    def __init__(
        self, earlier: Move | None, step: int, seat: int, action: object, tile: Tile | None
    ) -> None:
        self.earlier = earlier
        self.step = step
        self.seat = seat
        self.action = action
        self.tile = tile
        # Made when first asked for. Threads that race make equal values.
        self._event: object = None
        self._veiled: object = None
        self.known: Known | None = None

    def before(self) -> Move | None:
        """The move before this one in its round."""
        return None if self.action is _DEAL else self.earlier

    def seen_by(self, seat: int | None, events: Maker[object]) -> object:
        if self.action is _DRAW and (seat is None or seat != self.seat):
            if self._veiled is None:
                self._veiled = self._as_event(None, events)
            return self._veiled
        if self._event is None:
            self._event = self._as_event(self.tile, events)
        return self._event

    def _as_event(self, tile: Tile | None, events: Maker[object]) -> object:
        event = events.draft()
        event.step, event.seat, event.action, event.tile = self.step, self.seat, self.action, tile
        return events.done(event)


@final
class Recall:
    """A round's events up to a move, oldest first, as one seat saw them."""

    def __init__(self, last: Move | None, events: tuple[object, ...]) -> None:
        self.last = last
        self.events = events


@final
class Memory:
    """How one game remembers its moves.

    ``learn`` takes what a seat was known to hold, its next move and the wild, and gives what it
    is known to hold then. It is not asked about a draw, which shows nothing, or a take.
    """

    def __init__(self, event: type[object], learn: Callable[[Bag, Move, Tile], Bag]) -> None:
        self.events = Maker(event)
        self._learn = learn

    def seen_by(self, seat: int | None, last: Move | None, before: Recall) -> Recall:
        """The events from the latest deal on. Those that were recalled ``before`` are reused."""
        later: list[object] = []
        move = last
        while move is not None and move is not before.last:
            later.append(move.seen_by(seat, self.events))
            move = move.before()
        later.reverse()
        return Recall(last, tuple(later) if move is None else before.events + tuple(later))

    def in_full(self, last: Move | None) -> tuple[object, ...]:
        """This round's events with nothing hidden: each as the seat that acted saw it."""
        events: list[object] = []
        while last is not None:
            events.append(last.seen_by(last.seat, self.events))
            last = last.before()
        return tuple(reversed(events))

    def known(self, last: Move | None, players: int, wild: Tile) -> Known:
        unread: list[Move] = []
        move = last
        while move is not None and move.known is None:
            unread.append(move)
            move = move.before()
        known = (None if move is None else move.known) or Known([EMPTY] * players)
        while unread:
            move = unread.pop()
            held = known.bags[move.seat]
            after = self.known_after(held, move, wild)
            if after is not held:
                known = Known(known.bags.copy())
                known.bags[move.seat] = after
            move.known = known
        return known

    def known_after(self, held: Bag, move: Move, wild: Tile) -> Bag:
        """What a seat is known to hold after its move."""
        if move.action is _TAKE and move.tile is not None:
            return held.plus(move.tile)
        if move.action is not _DRAW:
            return self._learn(held, move, wild)
        if move.earlier is not None and move.earlier.action is _TAKE:
            return forget(held, move.earlier.tile)  # This draw gave the taken tile back.
        return held


def forget(known: Bag, tile: Tile | None) -> Bag:
    """A tile that leaves a hand may have been the known copy, so it counts as that copy."""
    return known.minus(tile) if tile is not None and known.count(tile) else known


def link_moves(events: tuple[BaseEvent[object], ...]) -> Move | None:
    last: Move | None = None
    for event in events:
        last = Move(last, event.step, event.seat, event.action, event.tile)
    return last


def actions_after(step: int, last: Move | None) -> tuple[Any, ...]:
    actions: list[object] = []
    while last is not None and last.step > step:
        actions.append(last.action)
        last = last.earlier
    actions.reverse()
    return tuple(actions)


@final
class Chain(Generic[_T]):
    """A list that only grows, such as a game's results: ``latest`` after those of ``earlier``."""

    __slots__ = ("_all", "_earlier", "_latest")

    def __init__(self, earlier: Chain[_T] | None, latest: tuple[_T, ...]) -> None:
        self._earlier = earlier
        self._latest = latest
        self._all: tuple[_T, ...] | None = None

    def backward(self) -> Iterator[_T]:
        link: Chain[_T] | None = self
        while link is not None:
            yield from reversed(link._latest)
            link = link._earlier

    def all(self) -> tuple[_T, ...]:
        """Joined when first asked for, from the nearest earlier link that has been joined."""
        whole = self._all
        if whole is None:
            later: list[_T] = []
            older: tuple[_T, ...] | None = None
            link: Chain[_T] | None = self
            while link is not None and older is None:
                # Drop the earlier link's cache, or a long game would keep a tuple for each round.
                older, link._all = link._all, None
                if older is None:
                    later += reversed(link._latest)
                link = link._earlier
            whole = self._all = (older or ()) + tuple(reversed(later))
        return whole
