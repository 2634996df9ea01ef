"""Hands, positions and strategies that several test files use."""

import re
from collections import Counter
from contextlib import contextmanager
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from random import Random

import pytest
from hypothesis import settings
from hypothesis import strategies as st

from okey_rules import GameState, Hand, OkeyError, Rules, Tile, testing
from okey_rules.bots import greedy_bot, random_bot
from tests.oracles.hands import in_box

HAS_OPEN_SPIEL = find_spec("pyspiel") is not None
"""It has no build for the newest Python."""
ROOT = Path(__file__).parent.parent
BOX = Counter(dict.fromkeys(Tile, 2))

# All of these go with the indicator K9, under which K10 is wild.
INDICATOR, WILD = Tile.K9, Tile.K10
MELDS = "R1 R2 R3 Y7 B7 K7 B12 B13 B1 Y2 Y3 Y4 Y5 Y6"
PAIRS = "R1 R1 Y3 Y3 B5 B5 K7 K7 R9 R9 Y11 Y11 B13 B13"
JUNK = "R1 R5 R9 R12 Y2 Y6 Y10 B3 B7 B11 K4 K8 K13 Y13"


def examples(share):
    """Settings for a slow property: a share of the profile's examples."""
    return settings(max_examples=max(3, int(settings().max_examples * share)))


@cache
def documented_codes():
    manual = (ROOT / "docs/errors.md").read_text(encoding="utf-8")
    return set(re.findall(r"\| `([a-z_]+)` \|", manual))


@contextmanager
def refused(kind, code, message="", *, says=None):
    """Expect an error of this kind and code, whose text holds ``message`` or is ``says``."""
    with pytest.raises(kind, match=re.escape(message) or None) as caught:
        yield caught
    assert isinstance(caught.value, OkeyError)
    assert caught.value.code == code
    assert code in documented_codes()
    assert says in (None, str(caught.value))


def position(*hands, **arguments):
    """A position under K9 with these hands from seat 0 on, and the others filled."""
    players = arguments.get("rules", Rules()).players
    listed = [*hands, *[None] * (players - len(hands))]
    return GameState.from_position(indicator=INDICATOR, hands=listed, **arguments)


def with_twin(seat, dealer, **arguments):
    """A round about to start in which this seat holds the indicator's twin."""
    hand = Hand(JUNK) + INDICATOR
    opener = (dealer + 1) % arguments.get("rules", Rules()).players
    hands = [*[None] * seat, hand if seat == opener else hand - "R1"]
    return position(*hands, dealer=dealer, **arguments)


def last_tiles(hand, stock):
    """Seat 0 is to draw from this stock, and the other tiles lie in seat 3's pile."""
    dealt = position(hand, discards=[stock, "", "", ""], to_move=0)
    return position(*dealt.hands, stock=stock, discards=["", "", "", dealt.stock], to_move=0)


def after(state, *actions):
    for action in actions:
        state = state.apply(action)
    return state


def texts(actions):
    return [str(action) for action in actions]


def all_tiles(state):
    places = [*state.hands, *state.discards, state.stock, [state.indicator]]
    return Counter(tile for place in places for tile in place)


def move(bot, state):
    """The text of what a bot does in the seat to move."""
    return str(bot(state.view(state.current_player, recall=True), Random(0)))


def played(state, seed=0, careless=0.0):
    """Every state from this one to the end of the game."""
    rng = Random(seed)
    yield state
    while not state.is_over:
        bot = random_bot if rng.random() < careless else greedy_bot
        state = state.apply(bot(state.view(state.current_player), rng))
        yield state


@st.composite
def near_wins(draw, size=14):
    """A built win with up to three tiles changed, brought to a size."""
    hand, indicator = draw(testing.winning_hands())
    tiles = draw(st.permutations(list(hand)))[: min(size, 14 - draw(st.integers(0, 3)))]
    while len(tiles) < size:
        tiles.append(draw(st.sampled_from(in_box(tiles, indicator))))
    return Hand(tiles), indicator


def cases(size):
    return near_wins(size) | testing.hands(min_size=size)


def cases_up_to(size):
    return st.integers(0, size).flatmap(cases)


any_state = testing.states(rules=st.just(Rules()) | testing.rules())
