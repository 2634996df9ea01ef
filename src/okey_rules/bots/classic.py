"""The bots of classic Okey."""

from __future__ import annotations

from random import Random

from okey_rules import (
    Action,
    Discard,
    DrawStock,
    Finish,
    Hand,
    Pass,
    Phase,
    PlayerView,
    Rules,
    ShowIndicator,
    TakeDiscard,
    distance,
    rank_discards,
    winning_discards,
)
from okey_rules.analysis._advice import best_action
from okey_rules.bots._report import ArenaReport as ArenaReport
from okey_rules.bots._report import BotStanding, Estimate
from okey_rules.bots._turn import drawn_tile, own_actions, pick, roll

_OVERLOOKS = 0.95
"""How often the easy bot does not look at the tile on offer."""


def _plain_move(view: PlayerView, hand: Hand, legal: tuple[Action, ...]) -> Action | None:
    """Show if possible, finish for the most points if possible, or make the only move."""
    if ShowIndicator() in legal:
        return ShowIndicator()
    if isinstance(legal[-1], Finish):
        points = winning_discards(hand, view.indicator, rules=view.rules)
        return Finish(max(points, key=points.__getitem__))
    return legal[0] if len(legal) == 1 else None


def _take_if_nearer(view: PlayerView, hand: Hand) -> Action:
    now = distance(hand, view.indicator, rules=view.rules)
    if view.offered and distance(hand + view.offered, view.indicator, rules=view.rules) < now:
        return TakeDiscard()
    return DrawStock() if view.stock_size else Pass()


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
    legal, hand = own_actions(view, PlayerView), view.hand
    if action := _plain_move(view, hand, legal):
        return action
    if view.phase is Phase.DRAW:
        return _take_if_nearer(view, hand)
    return _nearest_discard(view, [it for it in legal if isinstance(it, Discard)], rng)


def easy_bot(view: PlayerView, rng: Random) -> Action:
    """For beginners to beat. It is the greedy bot, but mostly overlooks a discard that would help.

    It never overlooks one that wins, and never throws a wild away.
    """
    legal, hand = own_actions(view, PlayerView), view.hand
    if action := _plain_move(view, hand, legal):
        return action
    if view.phase is not Phase.DRAW:
        tame = [it for it in legal if isinstance(it, Discard) and it.tile is not view.wild]
        return _nearest_discard(view, tame, rng)
    wins = view.offered and not distance(hand + view.offered, view.indicator, rules=view.rules)
    if wins:
        return TakeDiscard()
    if view.stock_size and view.offered is not view.wild and roll(rng) < _OVERLOOKS:
        return DrawStock()
    return _take_if_nearer(view, hand)


def _nearest_discard(view: PlayerView, discards: list[Discard], rng: Random) -> Discard:
    hand, indicator, rules = view.hand, view.indicator, view.rules
    after = {it: distance(hand - it.tile, indicator, rules=rules) for it in discards}
    lowest = min(after.values())
    return pick([action for action, away in after.items() if away == lowest], rng)


def expert_bot(view: PlayerView, rng: Random) -> Action:
    """Plays what `~okey_rules.analysis.advise` puts first, so it heeds the house rules.

    It makes no random choice, and needs a view with recall.
    """
    action: Action = best_action(view, own_actions(view, PlayerView))
    return action


def standing(rules: Rules, name: str, *figures: Estimate) -> BotStanding:
    return BotStanding(name, *figures)
