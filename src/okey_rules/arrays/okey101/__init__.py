"""The encoding of Okey 101."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING

import numpy as np

from okey_rules._checks import quote
from okey_rules._support._seeds import seed_text
from okey_rules._support._sizes import (
    BOX_SIZE,
    COPIES,
    LARGEST_HAND,
    MOST_GROUPS,
    MOST_PLAYERS,
    TOP_NUMBER,
)
from okey_rules.arrays._expanding import Encoder, Floats, Rows, bytes_in
from okey_rules.arrays._row import (
    INDICATOR,
    NONE,
    SCORES,
    TURN,
    WILD,
    Flags,
    Levels,
    Marks,
    Planes,
    Row,
    common_planes,
    planes_of,
    row_of_view,
)
from okey_rules.arrays._stepping import Table
from okey_rules.arrays.okey101 import _ids
from okey_rules.arrays.okey101 import _stepping as field
from okey_rules.arrays.okey101._stepping import AUTO, PLAIN_IDS, AutoTable101, Table101
from okey_rules.engine._actions import Phase
from okey_rules.errors import IllegalActionError, NotationError
from okey_rules.okey101 import Action, PlayerView, Rules, best_plays
from okey_rules.okey101._actions import Play
from okey_rules.okey101._game import sampled_position, turn_in
from okey_rules.okey101._legality import legal_but_plays
from okey_rules.okey101._planner import has_plan, plan
from okey_rules.okey101._positions import turn_before_plays

if TYPE_CHECKING:
    from okey_rules.variants import AnyAction

_SCALE = 404
"""Points, thresholds and fines are divided by this."""
_BY_GROUP = Planes(field.OWNERS, MOST_PLAYERS + 1)
"""Each owner's groups, and the lay-offs of this turn: a column for each group."""
_GROUPS = Planes(field.LAID_GROUPS, MOST_GROUPS)


class Encoder101(Encoder[PlayerView]):
    layout, tiles_apart = field.LAYOUT, (INDICATOR, field.LAID_TILES)
    table: type[Table] = Table101

    def __init__(self, rules: Rules) -> None:
        planes = [
            *common_planes(
                Levels(SCORES, 2 * _SCALE * rules.rounds, 0.5, rules.players),
                Flags(field.OPENED, range(1, 2)),
                Levels(TURN, BOX_SIZE),
                rules.rounds,
            ),
            Flags(field.OPENED, range(2, 3)),
            Levels(field.FINES, _SCALE),
            Levels(field.HAND_SIZES, LARGEST_HAND),
            _BY_GROUP,
            Marks(field.TAKEN),
            Marks(field.OWED),
            Flags(field.OPENING, range(1, 2)),
            Levels(field.POINTS_NEEDED, _SCALE),
            Levels(field.PAIRS_NEEDED, LARGEST_HAND / 2),
            Levels(field.POINTS_LAID, _SCALE),
            Levels(field.PAIRS_LAID, LARGEST_HAND / 2),
            _GROUPS,
        ]
        super().__init__(planes, None, rules.rounds)
        self._by_group = sum(it.count for it in planes[: planes.index(_BY_GROUP)])
        self.ids = _ids.count_under(rules)

    def row_of(self, view: PlayerView) -> Row:
        row = row_of_view(view, None, field.LAYOUT.size())
        field.TurnWriter(row).write(turn_in(view), view.to_open, view.fines, list(view.hand_sizes))
        return row

    def observation(self, view: PlayerView) -> Floats:
        row = self.row_of(view)
        out: Floats = np.ndarray(self.shape, "<f4", planes_of(row, self.planes, self.shape[0]))
        if view.table:
            self._add_the_table(out[None], np.frombuffer(row.cells, np.uint8)[None])
        return out

    def expand(self, out: Floats, rows: Rows, exact: Mapping[int, int]) -> None:
        super().expand(out, rows, exact)
        self._add_the_table(out, rows)

    def _add_the_table(self, out: Floats, rows: Rows) -> None:
        by_group = out[:, self._by_group : self._by_group + _BY_GROUP.count, :MOST_GROUPS]
        by_group[:, :-1] = bytes_in(rows, field.OWNERS)[:, None] == _PLACES
        by_group[:, -1] = bytes_in(rows, field.LAID_OFF) / TOP_NUMBER
        groups, faces = bytes_in(rows, field.LAID_GROUPS), bytes_in(rows, field.LAID_FACES)
        laid = row, _ = np.nonzero((groups != NONE) & (faces != NONE))
        planes, group, face = out[:, -_GROUPS.count :], groups[laid], faces[laid]
        planes[row, group, face] = 1
        # Wilds come last, as in a pair, where one shares its face with the other tile.
        wilds = np.flatnonzero(bytes_in(rows, field.LAID_TILES)[laid] == rows[row, WILD.start])
        if len(wilds):
            row, group = row[wilds], group[wilds]
            planes[row, group, face[wilds]] = 0.5
            np.add.at(planes[:, :, -1], (row, group), 1 / COPIES)

    def legal_ids(self, view: PlayerView) -> list[int]:
        return sorted(_ids.action_id(action, view.indicator) for action in view.legal_actions())

    def id_of(self, action: AnyAction, view: PlayerView) -> int:
        assert isinstance(action, Action)
        if (number := _ids.action_id(action, view.indicator)) >= self.ids:
            raise _ids.no_id(action)
        return number

    def action_with(self, number: int, view: PlayerView) -> Action:
        if not 0 <= number < self.ids:
            raise NotationError(
                "bad_id", f"{quote(number)}: action ids run from 0 to {self.ids - 1}"
            )
        return _ids.action_with(number, view.indicator)


_PLACES = np.arange(MOST_PLAYERS)[:, None]


class AutoEncoder101(Encoder101):
    """One id stands for all of the best plays."""

    table = AutoTable101

    def __init__(self, rules: Rules) -> None:
        super().__init__(rules)
        self.ids = AUTO + 1

    def legal_ids(self, view: PlayerView) -> list[int]:
        if view.seat is None or view.seat != view.current_player:
            return []
        turn = turn_in(view)
        ids = legal_but_plays(PLAIN_IDS, turn, view.phase, view.offered)
        has_plays = view.phase is Phase.DISCARD and (plan(turn) if turn.plays else has_plan(turn))
        return [*ids, AUTO] if has_plays else ids

    def id_of(self, action: AnyAction, view: PlayerView) -> int:
        return AUTO if isinstance(action, Play) else super().id_of(action, view)

    def action_with(self, number: int, view: PlayerView) -> Action:
        if number != AUTO or view.phase is Phase.ROUND_OVER:
            return super().action_with(number, view)
        if view.phase is not Phase.DISCARD or not (plays := best_plays(view)):
            raise IllegalActionError("no_plays", "there are no best plays to make")
        return plays[0]

    def planned(self, view: PlayerView) -> Action | None:
        """Planning again after each play might choose another line of the same value."""
        start = turn_before_plays(sampled_position(view, seed_text(0))) if view.plays else None
        plays, made = plan(start) if start else (), len(view.plays)
        return plays[made] if plays[made:] and plays[:made] == view.plays else None


def encoder(rules: Rules, plays: str) -> Encoder101:
    return Encoder101(rules) if plays == "each" else AutoEncoder101(rules)
