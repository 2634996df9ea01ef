"""The strong bot of classic Okey."""

from __future__ import annotations

from random import Random

from okey_rules import Action, PlayerView
from okey_rules.analysis._advice import best_action
from okey_rules.bots._turn import own_actions


def expert_bot(view: PlayerView, rng: Random) -> Action:
    """Plays what `~okey_rules.analysis.advise` puts first, so it heeds the house rules.

    It makes no random choice, and needs a view with recall.
    """
    action: Action = best_action(view, own_actions(view, PlayerView))
    return action
