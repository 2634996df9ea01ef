"""The encoding of classic Okey."""

from __future__ import annotations

from typing import TYPE_CHECKING

from okey_rules import ACTION_COUNT, Action, OkeyError, PlayerView, Rules, action_from_id
from okey_rules._support._sizes import MOST_PLAYERS
from okey_rules.arrays._expanding import Encoder
from okey_rules.arrays._row import (
    COMMON,
    INDICATOR,
    SCORES,
    SHOWN_BY,
    TURN,
    Flags,
    Levels,
    Row,
    common_planes,
    row_of_view,
)
from okey_rules.arrays.classic._stepping import ACTION_IDS, ClassicTable
from okey_rules.classic._legality import legal_in_view
from okey_rules.rules import form_of, last_round

if TYPE_CHECKING:
    from okey_rules.variants import AnyAction

_PENALTY_SCALE = 4000


class ClassicEncoder(Encoder[PlayerView]):
    layout, tiles_apart, table, ids = COMMON, (INDICATOR,), ClassicTable, ACTION_COUNT

    def __init__(self, rules: Rules, plays: str) -> None:
        if plays != "each":
            raise OkeyError("bad_argument", f"plays={plays!r} is only for Okey 101")
        scale = (_PENALTY_SCALE, 0.5) if form_of(rules).lowest_wins else (rules.starting_score, 0.0)
        planes = common_planes(
            Levels(SCORES, *scale, rules.players),
            Flags(SHOWN_BY, range(MOST_PLAYERS)),
            Levels(TURN, rules.turn_limit),
            last_round(rules),
        )
        super().__init__(planes, rules.turn_limit, last_round(rules))
        self._size = COMMON.size()

    def row_of(self, view: PlayerView) -> Row:
        return row_of_view(view, view.shown_by, self._size)

    def legal_ids(self, view: PlayerView) -> list[int]:
        return legal_in_view(ACTION_IDS, view, view.shown_by)

    def id_of(self, action: AnyAction, view: PlayerView) -> int:
        assert isinstance(action, Action)
        return action.id

    def action_with(self, number: int, view: PlayerView) -> Action:
        return action_from_id(number)


encoder = ClassicEncoder
