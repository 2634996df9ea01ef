"""Players of Okey 101. `okey_rules.bots` has ``play``, ``play_from`` and ``arena`` for both games.

Attributes:
    Bot: Any callable that takes a view with recall and a ``random.Random``, and returns an action.
"""

from __future__ import annotations

from collections.abc import Callable
from random import Random
from typing import ClassVar, TypeAlias

import attrs

from okey_rules import Discard, DrawStock, Phase, TakeDiscard
from okey_rules.analysis._advice import best_action
from okey_rules.analysis.okey101._greedy import greedy_move, loosest_tiles, take_or_play
from okey_rules.bots import _report
from okey_rules.bots._play import drawn_tile, own_actions, pick, roll
from okey_rules.bots._report import DealResult, Estimate
from okey_rules.okey101 import Action, PlayerView, Rules, best_plays
from okey_rules.okey101._game import turn_in
from okey_rules.okey101._turn import Turn
from okey_rules.words._speaker import N_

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


Bot: TypeAlias = Callable[[PlayerView, Random], Action | str]

_OVERLOOKS, _CARELESS_DISCARDS = 0.75, 6
"""How often the easy bot leaves a useful discard, and among how many tiles it discards."""


def random_bot(view: PlayerView, rng: Random) -> Action:
    """Plays any legal action, each as likely as the others."""
    return pick(own_actions(view, PlayerView), rng)


def idle_bot(view: PlayerView, rng: Random) -> Action:
    """For a player whose time is up: draws, discards what it drew, and deals.

    If that tile is a wild or would be fined, it discards another that is neither, if it has one.
    If the player owes a tile or is half-way through an opening, it plays on until it may discard.
    It gives a taken tile back instead if it may, unless that is fined and the tile can be played.
    """
    first = own_actions(view, PlayerView)[0]
    if view.phase is not Phase.DISCARD:
        return first
    if isinstance(first, DrawStock) and not view.rules.giving_back_fine:
        return first
    if not isinstance(first, Discard):
        return next(iter(best_plays(view)), first)
    drawn, loosest = drawn_tile(view), loosest_tiles(turn_in(view))[0]
    harmless = (
        it for it in (drawn, loosest) if it and it is not view.wild and not view.fine_for(it)
    )
    return Discard(next(harmless, drawn or loosest))


def _own_turn(view: PlayerView) -> Turn:
    """Listing the legal actions is slow, so it is done only to refuse a view that has none."""
    if not isinstance(view, PlayerView) or view.seat is None or view.seat != view.current_player:
        own_actions(view, PlayerView)
    return turn_in(view)


def greedy_bot(view: PlayerView, rng: Random) -> Action:
    """Takes what it can play, makes the best plays, and discards its loosest unfined tile."""
    return greedy_move(_own_turn(view), view.phase, view.offered)


def easy_bot(view: PlayerView, rng: Random) -> Action:
    """For beginners to beat. It is the greedy bot, but careless.

    It often overlooks a discard that it could use, though never one that lets it finish, and it
    discards any of its few loosest tiles. It never throws a wild away.
    """
    action = take_or_play(turn := _own_turn(view), view.phase, view.offered)
    if isinstance(action, TakeDiscard) and roll(rng) < _OVERLOOKS and not _would_finish(view):
        return DrawStock()
    return action or Discard(pick(loosest_tiles(turn)[:_CARELESS_DISCARDS], rng))


def _would_finish(view: PlayerView) -> bool:
    state, seat = view.sample_state(0).apply(TakeDiscard()), view.seat or 0
    for play in best_plays(state.view(seat)):
        state = state.apply(play)
    return len(state.hands[seat]) == 1


def expert_bot(view: PlayerView, rng: Random) -> Action:
    """Plays what `~okey_rules.analysis.advise` puts first, so it heeds the house rules.

    It makes no random choice, and needs a view with recall.
    """
    action: Action = best_action(view, own_actions(view, PlayerView))
    return action


@attrs.frozen
class BotStanding(_report.BotStanding):
    """How one bot did. ``points_lost`` is its total in an average game, and may be negative."""

    points_a_round: Estimate
    """What it scored in an average round. The lower the better."""


@attrs.frozen(repr=False, getstate_setstate=False)
class ArenaReport(_report.ArenaReport):
    """The outcome of an arena of Okey 101. A round is decided if somebody finished."""

    standings: tuple[BotStanding, ...]
    # attrs moves a field that is named again to the end, so those after it are named again too.
    teams: tuple[BotStanding, ...] = ()
    deals: tuple[DealResult, ...] = attrs.field(default=(), repr=False)

    _POINTS: ClassVar[str] = "points_a_round"
    _HEADING: ClassVar[str] = N_("points a round (lower is better)")


def standing(
    rules: Rules, name: str, rounds: Estimate, games: Estimate, lost: Estimate
) -> BotStanding:
    a_round = Estimate(*(points / rules.rounds for points in attrs.astuple(lost)))
    return BotStanding(name, rounds, games, lost, a_round)
