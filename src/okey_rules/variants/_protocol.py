"""What the code that serves both games may ask of either."""

from __future__ import annotations

from types import UnionType
from typing import TYPE_CHECKING, Protocol, TypeAlias, TypeVar

if TYPE_CHECKING:
    from typing_extensions import TypeVar as _TypeVar

    from okey_rules import okey101
    from okey_rules.classic import _actions, _record, _results, _state, _view
    from okey_rules.documents._format import Format
    from okey_rules.engine._scorecards import Scorecard
    from okey_rules.rules import Pattern, Rules

    AnyRules: TypeAlias = Rules | okey101.Rules
    AnyState: TypeAlias = _state.GameState | okey101.GameState
    AnyView: TypeAlias = _view.PlayerView | okey101.PlayerView
    AnyRecord: TypeAlias = _record.Record | okey101.Record
    AnyAction: TypeAlias = _actions.Action | okey101.Action
    AnyEvent: TypeAlias = _results.Event | okey101.Event
    AnyResult: TypeAlias = _results.RoundResult | okey101.RoundResult
    GameStateT = _TypeVar("GameStateT", default=_state.GameState)
else:
    GameStateT = TypeVar("GameStateT")

RulesT = TypeVar("RulesT")
ResultT = TypeVar("ResultT")


class Game(Protocol[RulesT, ResultT]):
    """One game. Its methods trust that the rules and the results they get are its own."""

    name: str
    """As ``--game`` spells it."""

    rules_type: type[RulesT]
    result_type: type[ResultT]
    state_type: type[AnyState]
    view_type: type[AnyView]
    record_type: type[AnyRecord]
    event_type: type[AnyEvent]
    action_type: UnionType
    findings: dict[type, tuple[str, ...]]
    """Its other public classes, each with the fields that ``to_data`` writes."""

    def __hash__(self) -> int:
        return hash(self.name)

    def format(self) -> Format:
        """Its documents."""

    def parse_action(self, text: str) -> AnyAction:
        """Read an action's exact text."""

    def new_state(self, seed: int | str | bytes, rules: RulesT) -> AnyState:
        """The start of a game."""

    def one_round(self, rules: RulesT) -> RulesT:
        """The same rules, for a game that ends after its first round."""

    def can_stall(self, rules: RulesT) -> bool:
        """Whether a game goes on for ever if no score changes."""

    def scorecard(self, result: ResultT, rules: RulesT) -> Scorecard:
        """What a round added to each score, and why, before any amendments."""

    def points_against(self, change: int, rules: RulesT) -> int:
        """A change of a score as a penalty, so that more is worse under any rules."""

    def can_gain(self, rules: RulesT) -> bool:
        """Whether the points against a seat can be below zero."""

    def rewards(self, changes: tuple[int, ...], rules: RulesT) -> list[float]:
        """What changes of the scores are worth to each seat in training. They sum to zero."""

    def round_rewards(self, result: ResultT, rules: RulesT) -> list[float]:
        """The sum of the rewards of a round's actions."""

    def winners(self, scores: tuple[int, ...], rules: RulesT) -> tuple[int, ...]:
        """Who wins a game that ends with these scores."""

    def finish(self, result: ResultT) -> tuple[Pattern | None, int]:
        """The winner's pattern, and any multiplier that the result records."""
