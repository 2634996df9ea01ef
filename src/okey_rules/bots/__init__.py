"""Players of classic Okey, and the driver and the arena of both games.

Attributes:
    Bot: Any callable that takes a view with recall and a ``random.Random``, and returns an action.
"""

from okey_rules._old_paths import add_stand_ins
from okey_rules._support._packages import publish
from okey_rules.bots._arena import arena
from okey_rules.bots._play import Bot, BotError, play, play_from, rollout
from okey_rules.bots._report import ArenaReport, BotStanding, DealResult, Estimate
from okey_rules.bots.classic import easy_bot, expert_bot, greedy_bot, idle_bot, random_bot

__all__ = [
    "ArenaReport",
    "Bot",
    "BotError",
    "BotStanding",
    "DealResult",
    "Estimate",
    "arena",
    "easy_bot",
    "expert_bot",
    "greedy_bot",
    "idle_bot",
    "play",
    "play_from",
    "random_bot",
    "rollout",
]

publish(__name__)
add_stand_ins(__name__)
