"""A judge's estimate for one choice."""

from __future__ import annotations

from typing import Any, final


@final
class Choice:
    """``outcome`` is the judge's own note of where the actions lead, for giving reasons."""

    def __init__(self, actions: tuple[Any, ...], chance: float, points: float) -> None:
        self.actions = actions
        self.chance = chance
        self.points = points
        self.outcome: Any = None
        # What the network was asked, which is what it learns from. Empty if it was not asked.
        self.setting: list[float] = []
        self.hand: list[float] = []

    def after(self, first: object, points: float) -> Choice:
        """The same estimate, for an action that leads to this choice and adds some points."""
        choice = Choice((first,), self.chance, self.points + points)
        choice.outcome = self.outcome
        return choice


def best_of(choices: list[Choice]) -> Choice:
    best = choices[0]
    for choice in choices:
        if choice.points > best.points:
            best = choice
    return best
