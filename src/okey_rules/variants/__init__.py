"""What the code that serves both games may ask of either, and the one way to find a game.

A package that has work of its own for each game has modules named ``classic`` and ``okey101``, and
gets the right one from `Game.part`. Those of Okey 101 are imported only once they are needed.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import cache, partial
from importlib import import_module
from types import UnionType
from typing import TYPE_CHECKING, Any, Generic, TypeAlias, TypeVar

import attrs

from okey_rules._checks import WrongTypeError

if TYPE_CHECKING:
    from typing_extensions import TypeVar as _TypeVar

    from okey_rules import okey101
    from okey_rules.classic import _actions, _game
    from okey_rules.documents._format import Format
    from okey_rules.engine._scorecards import Scorecard
    from okey_rules.rules import Pattern, Rules
    from okey_rules.solver._results import BaseReport

    AnyRules: TypeAlias = Rules | okey101.Rules
    AnyState: TypeAlias = _game.GameState | okey101.GameState
    AnyView: TypeAlias = _game.PlayerView | okey101.PlayerView
    AnyRecord: TypeAlias = _game.Record | okey101.Record
    AnyAction: TypeAlias = _actions.Action | okey101.Action
    AnyEvent: TypeAlias = _actions.Event | okey101.Event
    AnyResult: TypeAlias = _actions.RoundResult | okey101.RoundResult
    GameStateT = _TypeVar("GameStateT", default=_game.GameState)
else:
    GameStateT = TypeVar("GameStateT")

RulesT = TypeVar("RulesT")
ResultT = TypeVar("ResultT")
_MODULES = {"classic": "classic", "101": "okey101"}
NAMES = tuple(_MODULES)
"""As ``--game`` spells them."""


@attrs.frozen(kw_only=True, eq=False)
class Game(Generic[RulesT, ResultT]):
    """One game. Its functions trust that the rules and the results they get are its own."""

    name: str
    rules_type: type[RulesT]
    result_type: type[ResultT]
    state_type: type[AnyState]
    view_type: type[AnyView]
    record_type: type[AnyRecord]
    action_type: UnionType
    pad_type: type[Any]
    entry_type: type[Any]
    report_type: type[BaseReport]
    check_hand: Callable[..., BaseReport]
    format: Callable[[], Format]
    parse_action: Callable[[str], AnyAction]
    one_round: Callable[[RulesT], RulesT]
    """The same rules, for a game that ends after its first round."""
    can_stall: Callable[[RulesT], bool]
    """Whether a game goes on for ever if no score changes."""
    can_gain: Callable[[RulesT], bool]
    """Whether the points against a seat can be below zero."""
    scorecard: Callable[[ResultT, RulesT], Scorecard]
    """What a round added to each score, and why, before any amendments."""
    as_losses: Callable[[tuple[int, ...], RulesT], tuple[int, ...]]
    """Changes of the scores as penalties, so that more is worse under any rules."""
    rewards: Callable[[tuple[int, ...], RulesT], list[float]]
    """What one action's changes of the scores are worth to each seat. They sum to zero."""
    round_rewards: Callable[[ResultT, RulesT], list[float]]
    """The sum of the rewards of a round's actions."""
    finish: Callable[[ResultT], tuple[Pattern | None, int]]
    """The winner's pattern, and any multiplier that the result records."""

    def new_state(self, seed: int | str | bytes, rules: Any) -> AnyState:
        return self.state_type.new(seed, rules=rules)

    def part(self, package: str | None) -> Any:
        return _part(package, self.name)


AnyGame: TypeAlias = Game[Any, Any]


@cache
def _part(package: str | None, name: str) -> Any:
    return import_module(f"{package}.{_MODULES[name]}")


def game_named(name: str) -> AnyGame:
    game: AnyGame = _part(__name__, name).GAME
    return game


def games() -> Iterator[AnyGame]:
    return map(game_named, NAMES)


def game_of(kind: str, expected: str, value: object) -> AnyGame:
    """``kind`` is the field of `Game` that has the value's class."""
    for game in games():
        if isinstance(value, getattr(game, kind)):
            return game
    raise WrongTypeError(expected, value)


game_of_rules = partial(game_of, "rules_type", "rules to be a Rules")
game_of_state = partial(game_of, "state_type", "a GameState")
game_of_view = partial(game_of, "view_type", "a PlayerView, such as state.view(seat)")
game_of_report = partial(game_of, "report_type", "a HandReport")
game_of_result = partial(game_of, "result_type", "a RoundResult")


def game_of_document(data: object) -> AnyGame:
    """By its ``kind``. A document of no game goes to classic's reader, which says what is wrong."""
    kind = data.get("kind") if isinstance(data, dict) else None
    return game_named("101" if str(kind).startswith("okey101/") else "classic")
