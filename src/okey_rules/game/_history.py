"""What has happened, in linked lists: a new state shares its past and never copies it.

Nothing here recurses, so a game of any length is safe to compare and to save.
"""

from __future__ import annotations

from typing import Final, final

from okey_rules._bag import EMPTY, Bag
from okey_rules.game._actions import DEAL, DRAW, SHOW, TAKE, Action
from okey_rules.game._facts import Event, RoundResult
from okey_rules.tiles import Tile

_DEAL: Final = DEAL
_DRAW: Final = DRAW
_SHOW: Final = SHOW
_TAKE: Final = TAKE


@final
class Move:
    """An applied action, linked to the one before it."""

    __slots__ = ("_event", "_veiled", "action", "earlier", "seat", "step", "tile")

    def __init__(
        self, earlier: Move | None, step: int, seat: int, action: Action, tile: Tile | None
    ) -> None:
        self.earlier = earlier
        self.step = step
        self.seat = seat
        self.action = action
        self.tile = tile
        # Made when first asked for. Threads that race make equal values.
        self._event: Event | None = None
        self._veiled: Event | None = None

    def seen_by(self, seat: int | None) -> Event:
        if self.action is _DRAW and seat != self.seat:
            if self._veiled is None:
                self._veiled = Event(self.step, self.seat, self.action, None)
            return self._veiled
        if self._event is None:
            self._event = Event(self.step, self.seat, self.action, self.tile)
        return self._event


def link_moves(events: tuple[Event, ...]) -> Move | None:
    last: Move | None = None
    for event in events:
        last = Move(last, event.step, event.seat, event.action, event.tile)
    return last


def moves_of_round(last: Move | None) -> list[Move]:
    """The moves from the latest deal on, oldest first."""
    moves: list[Move] = []
    while last is not None:
        moves.append(last)
        last = None if last.action is _DEAL else last.earlier
    moves.reverse()
    return moves


def actions_after(step: int, last: Move | None) -> tuple[Action, ...]:
    actions: list[Action] = []
    while last is not None and last.step > step:
        actions.append(last.action)
        last = last.earlier
    actions.reverse()
    return tuple(actions)


def known_tiles(moves: list[Move], players: int) -> list[Bag]:
    """What each seat took or showed and must still hold.

    A discard of the same face may have been the known copy, so it counts as that copy.
    """
    known = [EMPTY] * players
    for move in moves:
        tile = move.tile
        if tile is not None and move.action is not _DRAW:
            held = known[move.seat]
            if move.action is _TAKE or (move.action is _SHOW and not held.count(tile)):
                known[move.seat] = held.plus(tile)
            elif move.action is not _SHOW and held.count(tile):
                known[move.seat] = held.minus(tile)
    return known


@final
class Results:
    """The results of the ended rounds: ``latest`` after those of ``earlier``."""

    __slots__ = ("_all", "_earlier", "_latest")

    def __init__(self, earlier: Results | None, latest: tuple[RoundResult, ...]) -> None:
        self._earlier = earlier
        self._latest = latest
        self._all: tuple[RoundResult, ...] | None = None

    def all(self) -> tuple[RoundResult, ...]:
        """Joined when first asked for, from the nearest earlier link that has been joined."""
        whole = self._all
        if whole is None:
            later: list[RoundResult] = []
            older: tuple[RoundResult, ...] | None = None
            link: Results | None = self
            while link is not None and older is None:
                # The earlier link gives up its tuple, or a long game would hold one for each round.
                older, link._all = link._all, None
                if older is None:
                    later += reversed(link._latest)
                link = link._earlier
            whole = self._all = (older or ()) + tuple(reversed(later))
        return whole
