"""A moment of Okey 101 as plain values, and a random one that agrees with a view."""

from __future__ import annotations

from types import SimpleNamespace
from typing import Any

import attrs

from okey_rules.engine._phase import ENDED
from okey_rules.engine.positions._gaps import gaps_in_view, sampled_fields
from okey_rules.engine.positions._position import BasePosition, common_moment, fields_of
from okey_rules.okey101._actions import Play
from okey_rules.okey101._moment import MEMORY, Moment101, gained_in_turn
from okey_rules.okey101._rules import Rules
from okey_rules.okey101._turn import Turn, turn_of
from okey_rules.rules import Pattern
from okey_rules.solver._results import Group
from okey_rules.tiles import Tile
from okey_rules.tiles._bag import bag_of

_OWN = ("table", "owners", "opened", "to_open", "taken", "owed", "plays", "opening", "fines")


@attrs.define(kw_only=True, repr=False)
class Position(BasePosition):
    rules: Rules
    table: tuple[Group, ...]
    owners: tuple[int, ...]
    opened: tuple[Pattern | None, ...]
    to_open: tuple[int, int]
    fines: tuple[int, ...]
    taken: Tile | None = None
    owed: Tile | None = None
    plays: tuple[Play, ...] = ()
    opening: bool = False
    may_be_stuck: bool = False
    """The mover's hand is a guess, and the turn may need the right tiles to be ended."""

    def turn_now(self) -> Turn:
        return turn_of(self, bag_of(list(self.hands[self.current_player or 0])))


def position_of(moment: Moment101) -> Position:
    own = SimpleNamespace(fines=moment.fines)
    moment.current_turn.fill_view(own)
    return Position(**fields_of(moment, MEMORY), **vars(own))


def moment_of(position: Position) -> Moment101:
    return Moment101(common_moment(position), position.turn_now(), position.fines)


def sampled_position(view: Any, seed: str) -> Position:
    mover = view.current_player
    if view.results and view.phase in ENDED:
        revealed = dict(enumerate(map(list, view.results[-1].hands)))
    else:
        revealed = {mover or 0: gained_in_turn(view.taken, view.plays, view.wild)}
    on_table = [tile for group in view.table for tile in group.tiles]
    gaps = gaps_in_view(view, MEMORY, revealed, on_table, seed)
    is_bound = view.owed is not None or (view.opening and view.opened[mover or 0] is None)
    return Position(
        **sampled_fields(view, gaps, seed),
        **{name: getattr(view, name) for name in _OWN},
        may_be_stuck=is_bound and view.seat != mover,
    )
