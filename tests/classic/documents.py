"""Real documents, and a way to damage them."""

import re

from okey_rules import GameState, Hand, PlayerView, Record, Rules
from tests.support import INDICATOR, JUNK, MELDS, after, last_tiles, position, with_twin

GONE = object()
KINDS = {"state": GameState, "record": Record, "view": PlayerView}


def _playing():
    """Seat 1 has shown and discarded R5, and seat 2 has taken it. Seat 3 has drawn."""
    second = Hand(JUNK) + INDICATOR
    state = position(None, second, MELDS, dealer=0)
    return after(state, "show", "discard R5", "take", "discard R1", "draw")


MOMENTS = {
    "asking": lambda: with_twin(2, dealer=0).apply("pass"),
    "playing": _playing,
    "won": lambda: position(Hand(MELDS) - "R2" + "K10" + "J", to_move=0).apply("finish J"),
    "dealt": lambda: MOMENTS["won"]().apply("deal"),
    "no stock": lambda: last_tiles(JUNK, "").apply("pass"),
    "limit": lambda: position(Hand(JUNK) + "J", to_move=0, turn=399).apply("discard J"),
    "shown": lambda: with_twin(1, dealer=0, scores=[1, 5, 5, 5]).apply("show"),
    "shown late": lambda: after(
        position(
            Hand(JUNK) - "R1" + INDICATOR,
            None,
            Hand(MELDS) + "J",
            dealer=1,
            rules=Rules(players=3, show="first_turn", starting_score=1),
        ),
        "discard J",
        "show",
    ),
}


def document(kind, moment):
    """A "record" here starts at the moment. A "glance" is seat 2's view without recall."""
    state = MOMENTS[moment]()
    value = {
        "state": state,
        "record": Record(state, []),
        "view": state.view(2, recall=True),
        "glance": state.view(2),
    }[kind]
    return value.to_dict()


def keys_of(path):
    return [int(key) if key.lstrip("-").isdigit() else key for key in re.findall(r"[\w-]+", path)]


def path_of(keys):
    return "$" + "".join(f"[{key}]" if isinstance(key, int) else f".{key}" for key in keys)


def change(data, keys, value):
    """Put a value there, delete what is there with `GONE`, or map it with a function."""
    for key in keys[:-1]:
        data = data[key]
    if value is GONE:
        del data[keys[-1]]
    else:
        data[keys[-1]] = value(data[keys[-1]]) if callable(value) else value


def places(data, keys=()):
    """The keys of every value inside a document."""
    if isinstance(data, dict | list):
        for key, value in data.items() if isinstance(data, dict) else enumerate(data):
            yield (*keys, key), value
            yield from places(value, (*keys, key))
