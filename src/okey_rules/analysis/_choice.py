"""A judge's estimate for one choice, the rules that both judges have, and the order of choices."""

from __future__ import annotations

from typing import Any, Final, final

from okey_rules.analysis._estimates import Reason
from okey_rules.analysis._network import Inputs

_CLEARLY: Final = 0.2
"""Waiting must promise this share more than finishing, to be put before it."""
_A_HOPE: Final = 0.02
_A_REAL_HOPE: Final = 0.1
"""Chances of winning the game."""


@final
class Choice:
    """``end`` is the judge's own note of where the actions lead, for giving reasons."""

    def __init__(self, actions: tuple[Any, ...], points: float, end: object) -> None:
        self.actions = actions
        self.leads_to: tuple[Any, ...] = ()
        """The actions of the choice that would follow."""
        self.points = points
        self.end = end
        self.chance = 0.0
        self.partners_chance = 0.0
        """That the seat opposite wins, at a table of four."""
        self.wins = False
        self.may_wait = False
        """It passes a finish over, but leaves a real prospect of a better one."""
        self.game_chance = 0.0
        self.ends_game = False
        self.ruled_out: str | None = None
        # What the network was asked, if it was, which is what it learns from.
        self.setting: Inputs | None = None
        self.hand: Inputs | None = None

    def after(self, first: object, points: float) -> Choice:
        """The same estimate, for an action that leads to this choice and adds some points."""
        choice = Choice((first,), self.points + points, self.end)
        choice.chance, choice.partners_chance = self.chance, self.partners_chance
        choice.wins, choice.may_wait = self.wins, self.may_wait
        choice.game_chance, choice.ends_game = self.game_chance, self.ends_game
        choice.leads_to = self.actions
        return choice


def ranked(choices: list[Choice]) -> list[Choice]:
    """Those that are not ruled out, the most points first, and then the others."""
    return sorted(choices, key=lambda choice: (choice.ruled_out is not None, -choice.points))


def allowed(choices: list[Choice]) -> list[Choice]:
    return [it for it in choices if it.ruled_out is None]


def rule_out(code: str, faulty: list[Choice], among: list[Choice]) -> None:
    """Rule some choices out, unless none would be left. No estimate is ever changed."""
    if faulty and any(it not in faulty for it in allowed(among)):
        for choice in allowed(faulty):
            choice.ruled_out = code


def play_for_the_game(choices: list[Choice], has_many_rounds: bool) -> None:
    """Rule out choices that lose or risk the game, or pass over winning it.

    A game of one round is played for its points, unless that loses it.
    """
    if ending := [it for it in choices if it.ends_game]:
        best = max([it.game_chance for it in choices])
        if best >= _A_HOPE:
            rule_out("loses_game", [it for it in ending if not it.game_chance], choices)
        if has_many_rounds and any(it.game_chance == 1.0 for it in ending):
            others = [it for it in choices if it not in ending or it.game_chance < 1.0]
            rule_out("passes_game", others, choices)
        if has_many_rounds and best >= _A_REAL_HOPE:
            rule_out("risks_game", [it for it in ending if it.game_chance < _A_HOPE], choices)


def finish_first(choices: list[Choice]) -> None:
    if finishes := [it.points for it in allowed(choices) if it.wins]:
        enough = max(finishes) + _CLEARLY * abs(max(finishes))
        waits = [it for it in choices if it.may_wait and it.points > enough]
        rule_out("passes_win", [it for it in choices if not it.wins and it not in waits], choices)


def for_the_game(choice: Choice, choices: list[Choice]) -> list[Reason]:
    """Why a choice that could have ended the game does not."""
    shunned = [it for it in choices if it.ruled_out in ("loses_game", "risks_game")]
    if choice.ruled_out is not None or choice.ends_game or not shunned:
        return []
    silent = not choice.may_wait and not choice.wins and any(it.wins for it in shunned)
    return [Reason("saves_game"), *([Reason("passes_win")] if silent else [])]
