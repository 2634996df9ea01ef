"""A moment of Okey 101 as plain values, and a random one that agrees with a view."""

from __future__ import annotations

from collections import Counter
from types import SimpleNamespace
from typing import Any

import attrs

from okey_rules._support._sizes import BOX_SIZE
from okey_rules.engine._actions import DRAW, Discard, DrawStock
from okey_rules.engine._phase import ENDED
from okey_rules.engine.positions._gaps import Gaps, gaps_in_view, sampled_fields
from okey_rules.engine.positions._position import BasePosition, common_moment, fields_of
from okey_rules.okey101._actions import Lay, Play
from okey_rules.okey101._moment import MEMORY, Moment101, gained_in_turn
from okey_rules.okey101._results import NO_BONUSES
from okey_rules.okey101._rules import HAND_SIZE, Rules
from okey_rules.okey101._turn import Turn, turn_of
from okey_rules.rules import Pattern
from okey_rules.solver._results import Group
from okey_rules.tiles import Tile
from okey_rules.tiles._bag import bag_of


@attrs.define(kw_only=True, repr=False)
class Position(BasePosition):
    rules: Rules
    table: tuple[Group, ...]
    owners: tuple[int, ...]
    opened: tuple[Pattern | None, ...]
    to_open: tuple[int, int]
    fines: tuple[int, ...]
    bonuses: tuple[int, ...] = attrs.field(default=NO_BONUSES)
    shown_by: int | None = None
    wilds_by: tuple[tuple[int, ...], ...] = ()
    thresholds: tuple[tuple[int, int], ...] = ()
    taken: Tile | None = None
    owed: Tile | None = None
    plays: tuple[Play, ...] = ()
    opening: bool = False
    may_be_stuck: bool = False
    """The mover's hand is a guess, and the turn may need the right tiles to be ended."""

    def turn_now(self) -> Turn:
        return turn_of(self, bag_of(list(self.hands[self.current_player or 0])))


_OWN = attrs.fields_dict(Position).keys() - {*attrs.fields_dict(BasePosition), "may_be_stuck"}


def position_of(moment: Moment101) -> Position:
    own = SimpleNamespace()
    moment.fill_own(own, None)
    return Position(**fields_of(moment, MEMORY), **vars(own))


def moment_of(position: Position) -> Moment101:
    return Moment101(common_moment(position), position.turn_now(), position.fines, position.bonuses)


def sampled_position(view: Any, seed: str) -> Position:
    mover = view.current_player
    if view.results and view.phase in ENDED:
        revealed = dict(enumerate(map(list, view.results[-1].hands)))
    else:
        revealed = {mover or 0: gained_in_turn(view.taken, view.plays, view.wild)}
    if view.shown_by is not None and view.known and view.indicator in view.known[view.shown_by]:
        revealed[view.shown_by] = [
            *(Counter(revealed.get(view.shown_by)) | Counter([view.indicator])).elements()
        ]
    on_table = [tile for group in view.table for tile in group.tiles]
    gaps = gaps_in_view(view, MEMORY, revealed, on_table, seed)
    if view.rules.twin_pairs == "dealt":
        _place_the_twin(gaps, view)
    is_bound = view.owed is not None or (view.opening and view.opened[mover or 0] is None)
    return Position(
        **sampled_fields(view, gaps, seed),
        **{name: getattr(view, name) for name in _OWN} | {"to_open": view.to_open_for(mover or 0)},
        may_be_stuck=is_bound and view.seat != mover,
    )


def _place_the_twin(gaps: Gaps, view: Any) -> None:
    """If it is still unseen, put it where it can be after the deal showed it, or did not."""
    seats, shown_by, events = range(view.rules.players), view.shown_by, view.events
    if shown_by is not None and events is None:
        gaps.put_near(view.indicator, shown_by)
    elif shown_by is not None:  # With that seat it would be known.
        gaps.put_among(view.indicator, [BOX_SIZE * (seat != shown_by) for seat in seats])
    elif events is not None:
        kinds = Counter(type(event.action) for event in events)
        first_stock = BOX_SIZE - 2 - HAND_SIZE * len(seats)
        since_the_deal = kinds[Discard], kinds[Lay], first_stock - kinds[DrawStock]
        if since_the_deal == (view.turn, len(view.table), view.stock_size):
            draws = Counter(event.seat for event in events if event.action is DRAW)
            gaps.put_among(view.indicator, [draws[seat] for seat in seats])
