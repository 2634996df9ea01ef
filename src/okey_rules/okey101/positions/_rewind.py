"""Undo lays, lay-offs and swaps, to check a position's turn and its events."""

from __future__ import annotations

from collections import Counter

from okey_rules._support._sizes import SMALLEST_MELD
from okey_rules.engine._actions import DEAL, DRAW, TAKE, Discard
from okey_rules.engine._events import BaseEvent
from okey_rules.engine._phase import Phase
from okey_rules.engine._seats import left_of
from okey_rules.engine.positions._audit import Problems
from okey_rules.engine.positions._rewind import Rewind
from okey_rules.errors import PositionProblem
from okey_rules.okey101._actions import Lay, LayOff, Play, Swap
from okey_rules.okey101._dead_ends import can_end
from okey_rules.okey101._groups import RUN, Spread, as_listed
from okey_rules.okey101._legality import misfit
from okey_rules.okey101._rules import HAND_SIZE
from okey_rules.okey101._turn import Turn, tiles_in
from okey_rules.okey101.positions._position import Position
from okey_rules.solver._results import Group
from okey_rules.tiles import Tile
from okey_rules.tiles._bag import bag_of
from okey_rules.tiles._indicator import read_indicator


class Rewind101(Rewind):
    def __init__(self, position: Position) -> None:
        super().__init__(position)
        self._indicator, self._swap = read_indicator(position.indicator), position.rules.swap
        self.table = position.turn_now().table
        # What the events must agree with, until they go back past the start of this turn.
        self._plays: list[Play] | None = list(position.plays)
        self._taken = position.taken
        if position.phase is not Phase.DISCARD:
            self._plays = None

    def tile_of(self, action: object) -> Tile | None:
        return action.tile if isinstance(action, LayOff | Swap) else None

    def ended_by(self, event: BaseEvent[object]) -> bool:
        result = self.position.results[-1]
        last_action = Lay if result.reason == "all_pairs" else Discard
        return result.winner in (None, event.seat) and isinstance(event.action, last_action)

    def is_fresh_deal(self) -> bool:
        return self.phase is Phase.DISCARD and not self.table

    def undo(self, event: BaseEvent[object]) -> bool:
        plays, action = self._plays, event.action
        if plays is not None:
            if action in (DRAW, TAKE, DEAL):
                self._plays = None
                if plays or self._taken is not (event.tile if action is TAKE else None):
                    return False
            elif not plays or plays.pop() != action:
                return False
        if action is DRAW and (taken := self._taken_just_before(event)):
            return self._undo_giving_back(event, taken)
        return super().undo(event)

    def _taken_just_before(self, event: BaseEvent[object]) -> Tile | None:
        events = self.position.events
        index = event.step - events[0].step
        return events[index - 1].tile if index and events[index - 1].action is TAKE else None

    def _undo_giving_back(self, draw: BaseEvent[object], taken: Tile) -> bool:
        pile, moment = self.piles[left_of(draw.seat, self.players)], (Phase.DISCARD, draw.seat)
        if self.position.rules.taking != "free" or pile[-1:] != [taken]:
            return False
        was_held = self.take_out(draw.seat, draw.tile)
        self.hands[draw.seat][pile.pop()] += 1
        return was_held and self.step_back(moment, moment)

    def undo_own(self, event: BaseEvent[object]) -> bool:
        moment = Phase.DISCARD, event.seat
        assert isinstance(event.action, Play)
        return self.undo_play(event.action, event.seat) and self.step_back(moment, moment)

    def undo_play(self, play: Play, seat: int) -> bool:
        if isinstance(play, Lay):
            self.hands[seat].update(play.group.tiles)
            last = self.table.pop() if self.table else None
            return last is not None and (last.group, last.owner) == (play.group, seat)
        if not 0 <= play.on < len(self.table):
            return False
        after = self.table[play.on]
        for before in self._before(after, play):
            if isinstance(play, Swap):
                leads_here = before.gives_wild_for(play.tile)
                leads_here = leads_here and before.swapped(play.tile).group == after.group
            else:
                leads_here = before.grown(play.tile, play.face, seat).group == after.group
            if leads_here:
                self.table[play.on] = before
                self.hands[seat][play.tile] += 1
                return self.take_out(seat, self._indicator.wild if isinstance(play, Swap) else None)
        return False

    def _before(self, after: Spread, play: LayOff | Swap) -> list[Spread]:
        """The group without each copy of the tile, or with a wild in its place."""
        tiles, faces, groups = after.group.tiles, after.group.faces, []
        for at in (at for at, tile in enumerate(tiles) if tile is play.tile):
            if isinstance(play, Swap):
                groups.append(((*tiles[:at], self._indicator.wild, *tiles[at + 1 :]), faces))
            elif len(tiles) > SMALLEST_MELD and (
                after.kind is not RUN or at in (0, len(tiles) - 1)
            ):
                groups.append((tiles[:at] + tiles[at + 1 :], faces[:at] + faces[at + 1 :]))
        listed = (as_listed(Group(after.kind, *group), self._indicator) for group in groups)
        return [Spread(group, after.owner, self._indicator, self._swap) for group in listed]


def turn_problems(position: Position) -> Problems:
    if position.phase is not Phase.DISCARD:
        if position.taken or position.owed or position.plays or position.opening:
            yield PositionProblem("plays", "wrong_phase", "no turn is under way")
    elif not _was_played(position):
        yield PositionProblem("plays", "bad_history", "this turn does not lead to the position")
    elif not position.may_be_stuck and _is_stuck(position.turn_now()):
        yield PositionProblem("plays", "dead_end", "the mover cannot end the turn")


def _is_stuck(turn: Turn) -> bool:
    return not turn.may_give_back() and not can_end(turn)


def turn_before_plays(position: Position) -> Turn | None:
    """The turn with its plays undone; ``None`` if they cannot have led to the position."""
    now, rewind = position.turn_now(), Rewind101(position)
    if not all(rewind.undo_play(play, now.seat) for play in reversed(position.plays)):
        return None
    held = rewind.hands[now.seat]
    turn = now.afresh(now.seat, bag_of(list(held.elements())))
    turn.table, turn.taken, turn.owed = rewind.table, position.taken, position.taken
    if position.opening:
        turn.opened = tuple(None if seat == now.seat else it for seat, it in enumerate(now.opened))
    is_full = turn.pattern() is not None or held.total() == HAND_SIZE + 1
    return turn if is_full and Counter([position.taken] if position.taken else []) <= held else None


def _was_played(position: Position) -> bool:
    """Undo the turn's plays, and make them again."""
    if (turn := turn_before_plays(position)) is None:
        return False
    for play in position.plays:
        if misfit(turn, play, tiles_in(play)):
            return False
        turn = turn.after(play)
    return (turn.opened, turn.owed, turn.opening) == (
        position.opened,
        position.owed,
        position.opening,
    )
