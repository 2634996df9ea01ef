"""The strong bot. Its constants were tuned in the arena against greedy bots, on the seed "tune"."""

from __future__ import annotations

from random import Random

from okey_rules import (
    Action,
    Discard,
    DiscardOption,
    Hand,
    Phase,
    PlayerView,
    TakeDiscard,
    Tile,
    rank_discards,
)
from okey_rules.analysis._advice import best_action
from okey_rules.bots._simple import own_turn, plain_move, take_if_nearer
from okey_rules.rules import form_of
from okey_rules.tiles._indicator import read_indicator

_STEP = 15
"""A hand one tile nearer is worth this many times as much."""
_WIN = 30.0
_WORTH_A_DRAW = 1.5
"""A discard that brings the hand no nearer must raise its worth by this factor to be taken."""
_CANDIDATES = 3
_CLOSE = 0.8
"""Discards worth this share of the best one are looked into."""

_FACES = [(tile, tile.color, tile.number) for tile in Tile if tile.number]
_NEIGHBOURS = {
    tile: {
        other
        for other, other_color, other_number in _FACES
        if number == other_number
        or (color is other_color and abs(number - other_number) in (1, 2, 11, 12))
    }
    for tile, color, number in _FACES
}
"""For each face, those of its number and those within two of it, counting on from 13 to 1."""


def expert_bot(view: PlayerView, rng: Random) -> Action:
    """Plays for the lowest distance and the most live outs, and looks one draw ahead.

    It counts the tiles in the piles and those known to be held, and takes a discard that brings
    it nearer or gives it many more outs. It makes no random choice. Under ``"leftovers"`` it
    plays what `~okey_rules.analysis.advise` puts first, which weighs the count of its hand too.
    """
    hand, legal = own_turn(view)
    if action := plain_move(view, hand, legal):
        return action
    if form_of(view.rules).counts_hands:
        advised: Action = best_action(view)
        return advised
    seen = Hand(view.seen)
    if view.phase is Phase.DRAW:
        if view.offered and view.stock_size and _is_worth_a_draw(view, hand, seen, view.offered):
            return TakeDiscard()
        return take_if_nearer(view, hand)
    options = _ranked(view, hand, seen)[:_CANDIDATES]
    close = [option.tile for option in options if _worth(option) >= _CLOSE * _worth(options[0])]
    if len(close) == 1:
        return Discard(close[0])
    draws = _telling_draws(view, hand, seen, close)
    return Discard(max(close, key=lambda tile: _worth_after(view, hand - tile, seen + tile, draws)))


def _ranked(view: PlayerView, hand: Hand, seen: Hand) -> tuple[DiscardOption, ...]:
    return rank_discards(hand, view.indicator, rules=view.rules, seen=seen)


def _worth(option: DiscardOption) -> float:
    scale: int = _STEP**option.distance
    return (option.outs + 1) / scale if option.distance else _WIN


def _is_worth_a_draw(view: PlayerView, hand: Hand, seen: Hand, offered: Tile) -> bool:
    options = _ranked(view, hand + offered, seen - offered)
    as_it_is = next(option for option in options if option.tile is offered)
    return _worth(options[0]) > _WORTH_A_DRAW * _worth(as_it_is)


def _telling_draws(view: PlayerView, hand: Hand, seen: Hand, close: list[Tile]) -> dict[Tile, int]:
    """The unseen copies of each tile that could make a meld with one of the ``close`` discards.

    Looking at every draw takes twice the time, and plays no measurably better.
    """
    indicator = read_indicator(view.indicator)
    faces = {face for tile in close for face in _NEIGHBOURS[indicator.face_of(tile) or tile]}
    return {
        tile: copies
        for tile in sorted(map(indicator.tile_for, faces))
        if (copies := 2 - hand.count(tile) - seen.count(tile) - (tile is view.indicator))
    }


def _worth_after(view: PlayerView, hand: Hand, seen: Hand, draws: dict[Tile, int]) -> float:
    """The sum, over the draws, of the worth of the best discard after each.

    The draws that only add outs matter most here: the first ranking cannot see them.
    """
    return sum(
        copies * _worth(_ranked(view, hand + tile, seen)[0]) for tile, copies in draws.items()
    )
