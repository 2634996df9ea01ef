"""What the coach asks of each game's judge, and where its learned weights are."""

from __future__ import annotations

import json
from collections.abc import Callable, Sequence
from functools import cache
from importlib.resources import files
from typing import Any, NamedTuple, Protocol

from okey_rules.analysis._choice import Choice
from okey_rules.analysis._network import Network
from okey_rules.engine._estimates import Advice
from okey_rules.variants._finding import CLASSIC, AnyGame, game_of_view


class Judge(Protocol):
    """Weighs one seat's view of a round that has not ended."""

    def standing(self) -> Choice:
        """The estimate for a seat that is not to move."""

    def choices(self, likely: bool) -> list[Choice]:
        """What the mover could do, the best first. ``likely`` leaves out what is seldom best."""

    def weigh(self, actions: Sequence[object]) -> Choice | None:
        """The choice that some legal actions begin with; ``None`` if they stop short of one."""

    def advice(self, choice: Choice) -> Advice:
        """With its reasons."""

    def noise(self) -> float:
        """How far apart the estimates of two equally good choices may well be."""


class Panel(NamedTuple):
    judge: Callable[[Any, Network], Judge]
    outputs: list[str]
    chances: int
    """So many of the network's first outputs are chances."""


def panel_of(game: AnyGame) -> Panel:
    if game is CLASSIC:
        from okey_rules.analysis.classic import _judge as classic

        return Panel(classic.ClassicJudge, classic.OUTPUTS, classic.CHANCES)
    from okey_rules.analysis.okey101 import _judge as okey101

    return Panel(okey101.Judge101, okey101.OUTPUTS, okey101.CHANCES)


@cache
def _learned(game: AnyGame) -> tuple[Panel, Network]:
    panel, weights = panel_of(game), files("okey_rules.analysis") / f"weights-{game.name}.json"
    return panel, Network(json.loads(weights.read_bytes()), panel.outputs, panel.chances)


def judge_of(view: object) -> Judge:
    panel, network = _learned(game_of_view(view))
    return panel.judge(view, network)
