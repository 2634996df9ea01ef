"""What the coach asks of each game's judge, and where its learned weights are."""

from __future__ import annotations

import json
from collections.abc import Callable, Sequence
from functools import cache
from importlib.resources import files
from typing import Any, Protocol

from okey_rules.analysis._choice import Choice
from okey_rules.analysis._network import Network
from okey_rules.engine._estimates import Reason
from okey_rules.variants._finding import CLASSIC, AnyGame, game_of_view


class Judge(Protocol):
    """Weighs one seat's view of a round that has not ended."""

    def standing(self) -> Choice:
        """The estimate for a seat that is not to move."""

    def choices(self, likely: bool) -> list[Choice]:
        """What the seat to move could do. With ``likely``, what is seldom best may be left out."""

    def weigh(self, actions: Sequence[Any]) -> Choice | None:
        """The choice that some legal actions begin with; ``None`` if they stop short of one."""

    def reasons(self, choice: Choice) -> list[Reason]: ...


def judge_type(game: AnyGame) -> tuple[Callable[[Any, Network], Judge], int]:
    """Also how many outcomes its network tells apart."""
    if game is CLASSIC:
        from okey_rules.analysis.classic import _judge as classic

        return classic.ClassicJudge, len(classic.OUTCOMES)
    from okey_rules.analysis.okey101 import _judge as okey101

    return okey101.Judge101, okey101.OUTCOMES


@cache
def _learned(game: AnyGame) -> tuple[Callable[[Any, Network], Judge], Network]:
    kind, outcomes = judge_type(game)
    weights = files("okey_rules.analysis") / f"weights-{game.name}.json"
    return kind, Network(json.loads(weights.read_bytes()), outcomes)


def judge_of(view: object) -> Judge:
    kind, network = _learned(game_of_view(view))
    return kind(view, network)
