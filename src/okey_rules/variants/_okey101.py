"""Okey 101 as a `Game`."""

from __future__ import annotations

from typing import TYPE_CHECKING, get_args

import attrs

from okey_rules import okey101
from okey_rules.engine._rewards import against_the_mean
from okey_rules.okey101 import Action, Event, GameState, PlayerView, Record, RoundResult, Rules
from okey_rules.okey101._scoring import game_winners, score_result
from okey_rules.okey101._state import documents
from okey_rules.rules import Pattern
from okey_rules.variants._protocol import Game

if TYPE_CHECKING:
    from okey_rules.documents._format import Format


class _Okey101(Game[Rules, RoundResult]):
    name = "101"
    rules_type, result_type, event_type, action_type = Rules, RoundResult, Event, Action
    state_type, view_type, record_type = GameState, PlayerView, Record
    findings = {  # noqa: RUF012
        okey101.OpeningVerdict: ("points", "problems", "actions"),
        **{kind: ("kind", *attrs.fields_dict(kind)) for kind in get_args(okey101.Effect)},
    }

    parse_action = staticmethod(okey101.parse_action)
    scorecard = staticmethod(score_result)
    winners = staticmethod(game_winners)

    def format(self) -> Format:
        return documents()[0]

    def new_state(self, seed: int | str | bytes, rules: Rules) -> GameState:
        return GameState.new(seed, rules=rules)

    def one_round(self, rules: Rules) -> Rules:
        return attrs.evolve(rules, rounds=1)

    def can_stall(self, rules: Rules) -> bool:
        return False

    def points_against(self, change: int, rules: Rules) -> int:
        return change

    def can_gain(self, rules: Rules) -> bool:
        return True

    def rewards(self, changes: tuple[int, ...], rules: Rules) -> list[float]:
        return against_the_mean(changes, rules.partners)

    def round_rewards(self, result: RoundResult, rules: Rules) -> list[float]:
        return self.rewards(result.points, rules)

    def finish(self, result: RoundResult) -> tuple[Pattern | None, int]:
        return None if result.winner is None else result.opened[result.winner], result.multiplier


GAME = _Okey101()
