import pickle

import pytest

from okey_rules import (
    ACTION_COUNT,
    Deal,
    Discard,
    DrawStock,
    Finish,
    NotationError,
    Pass,
    ShowIndicator,
    TakeDiscard,
    Tile,
    action_from_id,
    parse_action,
)
from tests.oracles.hands import TILES
from tests.support import refused


def test_every_action_has_a_text_and_an_id():
    table = [
        *((Discard(tile), f"discard {tile}") for tile in TILES),
        *((Finish(tile), f"finish {tile}") for tile in TILES),
        (DrawStock(), "draw"),
        (TakeDiscard(), "take"),
        (ShowIndicator(), "show"),
        (Pass(), "pass"),
        (Deal(), "deal"),
    ]
    assert len(table) == len(dict(table)) == ACTION_COUNT == 111
    for id, (action, text) in enumerate(table):
        assert (action.id, str(action)) == (id, text)
        assert pickle.loads(pickle.dumps(action)) == eval(repr(action)) == action
        assert action_from_id(id) == parse_action(text) == action


def test_an_actions_tile_may_be_text():
    assert Discard("red 5").tile is Tile.R5


@pytest.mark.parametrize(
    ("text", "action"),
    [
        (" DISCARD  kırmızı 5 ", Discard("R5")),
        ("FİNİSH\tfalse joker", Finish("J")),
        ("Draw\n", DrawStock()),
    ],
)
def test_actions_are_read_as_people_type_them(text, action):
    assert parse_action(text) == action


@pytest.mark.parametrize("text", ["", "discard", "draw R5", "throw R5", "R5"])
def test_other_text_is_no_action(text):
    advice = "write discard TILE, finish TILE, draw, take, show, pass or deal"
    with refused(NotationError, "unknown_action", says=f"{text!r} is not an action: {advice}"):
        parse_action(text)


def test_an_action_has_one_readable_tile():
    with refused(NotationError, "bad_number", "'R14'"):
        parse_action("discard R14")
    with refused(NotationError, "not_one_tile"):
        parse_action("discard R1 R2")


@pytest.mark.parametrize("id", [-1, 111])
def test_there_are_no_other_ids(id):
    with refused(NotationError, "bad_id", says=f"{id}: action ids run from 0 to 110"):
        action_from_id(id)


def test_ids_and_texts_are_not_mixed_up():
    says = "expected an action or its text, such as 'discard R5', got int 4"
    with refused(TypeError, "wrong_type", says=says):
        parse_action(4)
    with refused(TypeError, "wrong_type", says="expected an action's id, got str 'draw'"):
        action_from_id("draw")
