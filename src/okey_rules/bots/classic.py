"""The bots of classic Okey."""

from __future__ import annotations

from functools import partial
from random import Random

from okey_rules import (
    Action,
    Discard,
    DrawStock,
    Pass,
    Phase,
    PlayerView,
    Rules,
    ShowIndicator,
    distance,
    rank_discards,
)
from okey_rules.analysis._advice import best_action
from okey_rules.analysis.classic._greedy import greedy_move, nearest_discards
from okey_rules.bots._play import drawn_tile, own_actions, pick, roll
from okey_rules.bots._report import ArenaReport as ArenaReport
from okey_rules.bots._report import BotStanding, Estimate
from okey_rules.solver._holding import Holding
from okey_rules.tiles._bag import bag_of, read_indicator
from okey_rules.tiles._hand import bag_in

_OVERLOOKS = 0.95
"""How often the easy bot does not look at the tile on offer."""


def _greedy(view: PlayerView, legal: tuple[Action, ...], rng: Random) -> Action:
    return greedy_move(legal, _holding(view), view.offered, view.rules, partial(roll, rng))


def _holding(view: PlayerView) -> Holding:
    return Holding(bag_in(view.hand), read_indicator(view.indicator), view.rules.high_one)


def random_bot(view: PlayerView, rng: Random) -> Action:
    """Plays any legal action, each as likely as the others."""
    return pick(own_actions(view, PlayerView), rng)


def idle_bot(view: PlayerView, rng: Random) -> Action:
    """For a player whose time is up: draws, discards what it drew, passes and deals.

    If it drew a wild, it keeps that and discards the tile that the hand needs least.
    """
    legal, hand = own_actions(view, PlayerView), view.hand
    if view.phase is Phase.DISCARD:
        tiles, drawn = list(hand), drawn_tile(view)
        if drawn is view.wild:
            tiles = [it.tile for it in rank_discards(hand, view.indicator, rules=view.rules)]
        return Discard(next(it for it in [drawn, *tiles] if it and it is not view.wild))
    return Pass() if Pass() in legal else legal[0]


def greedy_bot(view: PlayerView, rng: Random) -> Action:
    """Shows and finishes when it can, and takes a discard that lowers its distance.

    It discards to keep its distance lowest, and chooses among equal discards at random.
    """
    return _greedy(view, own_actions(view, PlayerView), rng)


def easy_bot(view: PlayerView, rng: Random) -> Action:
    """For beginners to beat. It is the greedy bot, but mostly overlooks a discard that would help.

    It never overlooks one that wins, and never throws a wild away.
    """
    legal, hand = own_actions(view, PlayerView), view.hand
    if isinstance(legal[-1], Discard):
        tame = bag_of([it for it in hand if it is not view.wild]).once
        return Discard(pick(nearest_discards(_holding(view), tame), rng))
    if (
        DrawStock() in legal
        and ShowIndicator() not in legal
        and view.offered not in (None, view.wild)
    ):
        wins = not distance(hand + (view.offered or ()), view.indicator, rules=view.rules)
        if not wins and roll(rng) < _OVERLOOKS:
            return DrawStock()
    return _greedy(view, legal, rng)


def expert_bot(view: PlayerView, rng: Random) -> Action:
    """Plays what `~okey_rules.analysis.advise` puts first, so it heeds the house rules.

    It makes no random choice, and needs a view with recall.
    """
    action: Action = best_action(view, own_actions(view, PlayerView))
    return action


def standing(rules: Rules, name: str, *figures: Estimate) -> BotStanding:
    return BotStanding(name, *figures)
