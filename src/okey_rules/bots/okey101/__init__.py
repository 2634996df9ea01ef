"""Players of Okey 101. `okey_rules.bots` has ``play``, ``play_from`` and ``arena`` for both games.

Attributes:
    Bot: Any callable that takes a view with recall and a ``random.Random``, and returns an action.
"""

from okey_rules._support._publishing import publish
from okey_rules.bots.okey101._expert import expert_bot
from okey_rules.bots.okey101._report import ArenaReport, BotStanding
from okey_rules.bots.okey101._simple import Bot, easy_bot, greedy_bot, idle_bot, random_bot

__all__ = [
    "ArenaReport",
    "Bot",
    "BotStanding",
    "easy_bot",
    "expert_bot",
    "greedy_bot",
    "idle_bot",
    "random_bot",
]

publish(__name__)
