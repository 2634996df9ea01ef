"""Each game's own players and reports, for the arena and the command line."""

from __future__ import annotations

from collections.abc import Callable
from random import Random
from typing import Any, NamedTuple, TypeAlias

from okey_rules.bots import _expert, _simple
from okey_rules.bots._report import ArenaReport, BotStanding
from okey_rules.variants._finding import CLASSIC, AnyGame

AnyBot: TypeAlias = Callable[[Any, Random], Any]
BOT_NAMES = ("random", "easy", "greedy", "expert")


class Roster(NamedTuple):
    players: tuple[AnyBot, ...]
    """In the order of `BOT_NAMES`."""
    report: type[ArenaReport]
    complete: Callable[[BotStanding, Any], BotStanding]
    """Given the rules, it adds the game's own figures to a standing."""


def roster_of(game: AnyGame) -> Roster:
    if game is CLASSIC:
        classic = _simple.random_bot, _simple.easy_bot, _simple.greedy_bot, _expert.expert_bot
        return Roster(classic, ArenaReport, lambda standing, rules: standing)
    from okey_rules.bots import okey101
    from okey_rules.bots.okey101._report import with_points_a_round

    players = okey101.random_bot, okey101.easy_bot, okey101.greedy_bot, okey101.expert_bot
    return Roster(players, okey101.ArenaReport, with_points_a_round)
