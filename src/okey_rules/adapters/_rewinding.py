"""The order of a deal: from it to a first state, and from one seat's knowledge back to one."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from random import Random

from okey_rules import Discard, DrawStock, Finish, GameState, Rules, TakeDiscard, Tile


@lru_cache(maxsize=64)
def _model_deal(rules: Rules) -> GameState:
    """Any deal that seat 0 opens: it tells how many tiles go where."""
    return GameState.from_position(indicator=Tile.R1, dealer=rules.players - 1, rules=rules)


def dealt(order: Sequence[Tile], rules: Rules) -> GameState:
    """The first state, from the indicator, then the hands by seat, then the stock."""
    model = _model_deal(rules)
    indicator, *tiles = order
    hands = [[tiles.pop(0) for _ in hand] for hand in model.hands]
    return GameState.from_position(
        indicator=indicator, hands=hands, stock=tiles, dealer=model.dealer, rules=rules
    )


def another_order(game: GameState, seat: int, rng: Random) -> list[Tile]:
    """An order after which the same actions are legal and look the same to ``seat``.

    It samples the present, then undoes the round's events. Undoing a hidden draw takes back any
    tile that the drawer was not already known to hold.
    """
    view = game.view(seat, recall=True)
    now = view.sample_state(rng.getrandbits(64))
    hands = [Counter(hand) for hand in now.hands]
    stock = list(now.stock)
    states = list(game.record().replay())
    for event in reversed(view.events or ()):
        hand = hands[event.seat]
        tile = event.tile
        if isinstance(event.action, DrawStock):
            if tile is None:
                known = states[event.step].view(None, recall=True).known or ()
                tile = rng.choice(list((hand - Counter(known[event.seat])).elements()))
            stock.insert(0, tile)
        if tile and isinstance(event.action, DrawStock | TakeDiscard):
            hand[tile] -= 1
        elif tile and isinstance(event.action, Discard | Finish):
            hand[tile] += 1
    return [game.indicator, *(tile for hand in hands for tile in hand.elements()), *stock]
