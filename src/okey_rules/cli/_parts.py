"""The parts of the command that differ between the games."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import Any, ClassVar, NamedTuple, Protocol

from okey_rules import Hand
from okey_rules.cli._human import Human
from okey_rules.variants import AnyGame
from okey_rules.words._speaker import Speaker


class Judgement(Protocol):
    """What ``check`` says of one hand."""

    columns: ClassVar[tuple[str, ...]]
    """The columns that a sheet gets, before ``error``."""
    summary: ClassVar[str]
    """The message that counts a sheet's outcomes."""
    status: int

    def __init__(self, tiles: str, indicator: str, rules: Any) -> None: ...
    @classmethod
    def cells(cls, hand: Hand, indicator: str, rules: Any) -> tuple[int, list[str]]: ...
    def as_json(self) -> dict[str, object]: ...
    def headline(self, _: Speaker) -> str: ...
    def details(self, _: Speaker) -> list[str]: ...
    def picture(self, _: Speaker) -> str: ...


class Parts(NamedTuple):
    judge: type[Judgement]
    seat: Callable[[Iterator[str], Speaker], Human[Any]]
    with_effects: Callable[[Speaker, Any, Any, list[str]], list[str]]
    """Given the views before and after an action, and any sentence for it, all that is told."""
    ending: Callable[[Speaker, Any], list[str]]
    """Given the view at the end of a round, how it ended."""


def parts_of(game: AnyGame) -> Parts:
    parts: Parts = game.part(__package__).PARTS
    return parts
