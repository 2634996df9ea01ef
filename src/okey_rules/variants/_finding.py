"""The table of the games. Each is a module with the same names, such as ``GameState``."""

from __future__ import annotations

import sys
from importlib import import_module
from typing import Any, NamedTuple

from okey_rules._checks import WrongTypeError


class Game(NamedTuple):
    name: str
    module: str
    bots: str
    format: str
    kind_prefix: str
    last_round: str
    """The house rule that ends the game after so many rounds."""

    def load(self) -> Any:
        return import_module(self.module)

    def load_bots(self) -> Any:
        return import_module(self.bots)


CLASSIC = Game(
    name="classic",
    module="okey_rules",
    bots="okey_rules.bots",
    format="okey_rules.classic._format",
    kind_prefix="",
    last_round="max_rounds",
)
OKEY_101 = Game(
    name="101",
    module="okey_rules.okey101",
    bots="okey_rules.bots.okey101",
    format="okey_rules.okey101._format",
    kind_prefix="okey101/",
    last_round="rounds",
)
GAMES = {game.name: game for game in (CLASSIC, OKEY_101)}


def find_game(value: object, kind: str) -> Game | None:
    """The game whose class of this name a value has. One that is not loaded has no values."""
    for game in (CLASSIC, OKEY_101):
        if isinstance(value, getattr(sys.modules.get(game.module), kind, ())):
            return game
    return None


def game_of(value: object, kind: str, expected: str) -> Game:
    game = find_game(value, kind)
    if game is None:
        raise WrongTypeError(expected, value)
    return game


def game_of_document(data: object) -> Game:
    """By its kind. What is of no game goes to classic's reader, to be refused there."""
    kind = data.get("kind") if isinstance(data, dict) else None
    return OKEY_101 if str(kind).startswith(OKEY_101.kind_prefix) else CLASSIC


def game_of_rules(rules: object) -> Game:
    return game_of(rules, "Rules", "rules to be a Rules")
