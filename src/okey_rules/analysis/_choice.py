"""A judge's estimate for one choice, and the order of choices."""

from __future__ import annotations

from typing import Any, Final, final

from okey_rules.analysis._network import Inputs

_CLEARLY: Final = 0.2
"""Waiting must promise this share more than finishing, to be put before it."""


@final
class Choice:
    """``end`` is the judge's own note of where the actions lead, for giving reasons."""

    def __init__(self, actions: tuple[Any, ...], points: float, end: object) -> None:
        self.actions = actions
        self.points = points
        self.end = end
        self.chance = 0.0
        self.partners_chance = 0.0
        """That the seat opposite wins, at a table of four."""
        self.wins = False
        self.may_wait = False
        """It passes a finish over, but leaves a real prospect of a better one."""
        self.has_yielded = False
        # What the network was asked, if it was, which is what it learns from.
        self.setting: Inputs | None = None
        self.hand: Inputs | None = None

    def after(self, first: object, points: float) -> Choice:
        """The same estimate, for an action that leads to this choice and adds some points."""
        choice = Choice((first,), self.points + points, self.end)
        choice.chance, choice.partners_chance = self.chance, self.partners_chance
        choice.wins, choice.may_wait = self.wins, self.may_wait
        return choice

    def yield_to(self, other: Choice) -> None:
        """The rules of the game show this to be no better, whatever the network says."""
        self.points, self.has_yielded = min(self.points, other.points), True


def ranked(choices: list[Choice]) -> list[Choice]:
    """The most points first. Equal ones keep their order, but for those that have yielded."""
    return sorted(choices, key=lambda choice: (-choice.points, choice.has_yielded))


def best_of(choices: list[Choice]) -> Choice:
    return ranked(choices)[0]


def keep_first(sensible: list[Choice], choices: list[Choice]) -> None:
    """Make every other choice yield to the best of the sensible ones."""
    best = best_of(sensible)
    for choice in choices:
        if choice not in sensible:
            choice.yield_to(best)


def finish_first(choices: list[Choice]) -> None:
    if finishes := [it for it in choices if it.wins]:
        now = best_of(finishes).points
        enough = now + _CLEARLY * abs(now)
        waits = [it for it in choices if it.may_wait and not it.has_yielded and it.points > enough]
        for choice in choices:
            if not choice.wins and choice not in waits:
                choice.yield_to(best_of(finishes))
