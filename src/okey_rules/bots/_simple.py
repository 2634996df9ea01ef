"""The two baseline bots."""

from __future__ import annotations

from collections.abc import Sequence
from random import Random
from typing import TypeVar

from okey_rules import (
    Action,
    Discard,
    DrawStock,
    Finish,
    Hand,
    IllegalActionError,
    Pass,
    Phase,
    PlayerView,
    ShowIndicator,
    TakeDiscard,
    distance,
    winning_discards,
)
from okey_rules._checks import WrongTypeError

_T = TypeVar("_T")


def _pick(choices: Sequence[_T], rng: Random) -> _T:
    # Of the methods of Random, only random() is promised to stay the same between versions.
    return choices[int(rng.random() * len(choices))]


def own_turn(view: PlayerView) -> tuple[Hand, tuple[Action, ...]]:
    """The hand and the legal actions of a seat that is to move."""
    if not isinstance(view, PlayerView):
        raise WrongTypeError("a PlayerView, such as state.view(seat, recall=True)", view)
    legal = view.legal_actions()
    if view.hand is None or not legal:
        raise IllegalActionError("not_your_turn", f"seat {view.seat} has no move to make")
    return view.hand, legal


def plain_move(view: PlayerView, hand: Hand, legal: tuple[Action, ...]) -> Action | None:
    """Show if possible, finish for the most points if possible, or make the only move."""
    if ShowIndicator() in legal:
        return ShowIndicator()
    if isinstance(legal[-1], Finish):
        points = winning_discards(hand, view.indicator, rules=view.rules)
        return Finish(max(points, key=points.__getitem__))
    return legal[0] if len(legal) == 1 else None


def take_if_nearer(view: PlayerView, hand: Hand) -> Action:
    now = distance(hand, view.indicator, rules=view.rules)
    if view.offered and distance(hand + view.offered, view.indicator, rules=view.rules) < now:
        return TakeDiscard()
    return DrawStock() if view.stock_size else Pass()


def random_bot(view: PlayerView, rng: Random) -> Action:
    """Plays any legal action, each as likely as the others."""
    return _pick(own_turn(view)[1], rng)


def greedy_bot(view: PlayerView, rng: Random) -> Action:
    """Shows and finishes when it can, and takes a discard that lowers its distance.

    It discards to keep its distance lowest, and chooses among equal discards at random.
    """
    hand, legal = own_turn(view)
    if action := plain_move(view, hand, legal):
        return action
    if view.phase is Phase.DRAW:
        return take_if_nearer(view, hand)
    after = {
        action: distance(hand - action.tile, view.indicator, rules=view.rules)
        for action in legal
        if isinstance(action, Discard)
    }
    lowest = min(after.values())
    return _pick([action for action, away in after.items() if away == lowest], rng)
