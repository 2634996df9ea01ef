"""Tell a round in words. A type checker proves that the ``match`` covers every action."""

from typing import assert_never

from okey_rules import (
    Action,
    Deal,
    Discard,
    DrawStock,
    Finish,
    Pass,
    Rules,
    ShowIndicator,
    TakeDiscard,
    Tile,
    distance,
)
from okey_rules.bots import greedy_bot, play


def describe(action: Action) -> str:
    match action:
        case Discard(Tile.J):
            return "throws a false joker"
        case Discard(tile):
            return f"throws the {tile.color} {tile.number}"
        case Finish(tile):
            return f"finishes on {tile}"
        case DrawStock():
            return "draws"
        case TakeDiscard():
            return "takes the discard"
        case ShowIndicator():
            return "shows the indicator's twin"
        case Pass():
            return "passes"
        case Deal():
            return "deals"
        case _:
            assert_never(action)


if __name__ == "__main__":
    game = play([greedy_bot] * 4, seed=7, rules=Rules(max_rounds=1))
    for state in game.record().replay():
        if event := state.view(None).last_event:
            away = distance(state.hands[event.seat], state.indicator, rules=state.rules)
            print(f"Seat {event.seat} {describe(event.action)}, and is {away} away.")
