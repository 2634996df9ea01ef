"""Which game a value, a name or a document belongs to. Okey 101 is loaded only if it is needed."""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterator
from functools import cache
from types import UnionType
from typing import Any, TypeAlias

from okey_rules._checks import WrongTypeError
from okey_rules.variants import _classic
from okey_rules.variants._protocol import Game

AnyGame: TypeAlias = Game[Any, Any]

CLASSIC: AnyGame = _classic.GAME
NAMES = (CLASSIC.name, "101")


@cache
def game_named(name: str) -> AnyGame:
    """``name`` is one of `NAMES`."""
    if name == CLASSIC.name:
        return CLASSIC
    from okey_rules.variants._okey101 import GAME

    return GAME


def loaded_games() -> Iterator[AnyGame]:
    """A game that nobody has imported can have no values yet."""
    yield CLASSIC
    if "okey_rules.okey101" in sys.modules:
        yield game_named("101")


def find_game(value: object, kind: Callable[[AnyGame], type | UnionType]) -> AnyGame | None:
    """The game that has ``value`` as an instance of the class that ``kind`` picks."""
    for game in loaded_games():
        if isinstance(value, kind(game)):
            return game
    return None


def _game_of(value: object, kind: Callable[[AnyGame], type], expected: str) -> AnyGame:
    game = find_game(value, kind)
    if game is None:
        raise WrongTypeError(expected, value)
    return game


def game_of_rules(rules: object) -> AnyGame:
    return _game_of(rules, lambda game: game.rules_type, "rules to be a Rules")


def game_of_state(state: object) -> AnyGame:
    return _game_of(state, lambda game: game.state_type, "a GameState")


def game_of_view(view: object) -> AnyGame:
    return _game_of(view, lambda game: game.view_type, "a PlayerView, such as state.view(seat)")


def game_of_document(data: object) -> AnyGame:
    """By its ``kind``. A document of no game goes to classic's reader, which says what is wrong."""
    kind = data.get("kind") if isinstance(data, dict) else None
    return game_named("101") if str(kind).startswith("okey101/") else CLASSIC
