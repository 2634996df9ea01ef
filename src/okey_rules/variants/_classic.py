"""Classic Okey as a `Game`."""

from __future__ import annotations

from typing import TYPE_CHECKING

import attrs

from okey_rules.classic import _scoring
from okey_rules.classic._actions import Action, parse_action
from okey_rules.classic._record import Record
from okey_rules.classic._results import Event, RoundResult
from okey_rules.classic._state import GameState, documents
from okey_rules.classic._view import PlayerView
from okey_rules.rules import Pattern, Rules, form_of
from okey_rules.variants._protocol import Game

if TYPE_CHECKING:
    from okey_rules.documents._format import Format


class _Classic(Game[Rules, RoundResult]):
    name = "classic"
    rules_type, result_type, event_type, action_type = Rules, RoundResult, Event, Action
    state_type, view_type, record_type = GameState, PlayerView, Record
    findings = {}  # noqa: RUF012

    parse_action = staticmethod(parse_action)
    scorecard = staticmethod(_scoring.score_result)
    rewards = staticmethod(_scoring.rewards)
    winners = staticmethod(_scoring.game_winners)

    def format(self) -> Format:
        return documents()[0]

    def new_state(self, seed: int | str | bytes, rules: Rules) -> GameState:
        return GameState.new(seed, rules=rules)

    def one_round(self, rules: Rules) -> Rules:
        return attrs.evolve(rules, max_rounds=1)

    def can_stall(self, rules: Rules) -> bool:
        return form_of(rules).rounds is None

    def points_against(self, change: int, rules: Rules) -> int:
        return _scoring.as_losses((change,), rules)[0]

    def can_gain(self, rules: Rules) -> bool:
        return form_of(rules).scorers != "opponents"

    def round_rewards(self, result: RoundResult, rules: Rules) -> list[float]:
        return _scoring.card_rewards(_scoring.score_result(result, rules), rules)

    def finish(self, result: RoundResult) -> tuple[Pattern | None, int]:
        return result.win.pattern if result.win else None, 1


GAME = _Classic()
