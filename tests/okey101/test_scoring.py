"""The pad of Okey 101. The indicator is K9, so K10 is wild."""

import pytest

from okey_rules import HandError, NotationError, OkeyError, describe
from okey_rules.okey101 import Rules, score_round
from tests.okey101.support import ALL_21, opening
from tests.support import JUNK, PAIRS, refused

ROUND = {"opened": ["melds", None, "pairs", "melds"], "held": ["R5 J", None, 14, None], "winner": 3}


@pytest.mark.parametrize(
    ("more", "changes"),
    [
        ({}, (15, 202, 28, -101)),
        ({"on_wild": True, "wilds": [0, 0, 1, 0], "fines": [0, 0, 0, 7]}, (30, 404, 157, -195)),
        (
            {"held": ["K10", "", "14", ""], "fines": ["0", " ", "", "0"], "winner": "3"},
            (101, 202, 28, -101),
        ),
        ({"rules": Rules(partners=True)}, (15, 0, 28, -101)),
        ({"winner": None, "held": [1, None, 2, 3]}, (1, 202, 4, 3)),
        (
            {"winner": None, "wilds": [0, 1, 0, 1], "rules": Rules(stock_out="wilds")},
            (0, 101, 0, 101),
        ),
        ({"winner": None, "opened": ["pairs"] * 4, "fines": [5, 0, 0, 0]}, (5, 0, 0, 0)),
        ({"opened": ["", "", "", "melds"], "held": None, "from_hand": True}, (404, 404, 404, -202)),
        ({"opened": ["", "", "", "pairs"], "held": None, "from_hand": True}, (808, 808, 808, -404)),
        ({"held": [222, None, 233, None]}, (222, 202, 466, -101)),
    ],
)
def test_the_score_of_a_round(more, changes):
    assert score_round("K9", **ROUND | more).changes == changes


def test_a_card_itemises_each_seat():
    card = score_round("K9", **ROUND, on_wild=True, wilds=[0, 0, 1, 0], fines=[0, 101, 0, 0])
    assert [(line.seat, line.code, line.points) for line in card.lines] == [
        (0, "hand", 30),
        (1, "not_opened", 404),
        (1, "fines", 101),
        (2, "hand", 56),
        (2, "wilds_held", 101),
        (3, "win", -202),
    ]
    assert (card.multiplier, card.causes) == (2, ("on_wild",))


@pytest.mark.parametrize(
    ("more", "kind", "code", "message"),
    [
        ({"winner": 1}, OkeyError, "bad_argument", "seat 1: it cannot be the winner"),
        ({"opened": ["pairs"] * 4}, OkeyError, "bad_argument", "seat 3: it cannot be the winner"),
        ({"from_hand": True}, OkeyError, "bad_argument", "seat 3: it cannot have finished"),
        ({"winner": None, "on_wild": True}, OkeyError, "bad_argument", "no winner"),
        ({"held": [1, 1, 1, 1]}, OkeyError, "bad_argument", "seat 3: it is the winner"),
        ({"held": None}, OkeyError, "bad_argument", "seat 0: its hand is scored"),
        ({"held": [1, 1, 0, 0]}, OkeyError, "bad_argument", "seat 2: it holds nothing"),
        ({"held": [f"{JUNK} Y1 Y1 B1 B1 K1 K1 J J", 1, 1, 0]}, HandError, "wrong_count", "seat 0"),
        ({"held": [PAIRS, JUNK, 1, 0]}, HandError, "third_copy", "seat 1: a third copy of R1"),
        ({"held": [f"{JUNK} Y1 Y1 B1 B1 K1", 0, 1, 0]}, HandError, "wrong_count", "at most 18"),
        ({"held": [1, "R5 B9", 1, 0]}, HandError, "wrong_count", "not opened: expected 21"),
        ({"held": [273, 0, 1, 0]}, OkeyError, "bad_argument", "0 to 222, not 273"),
        ({"wilds": [1, 0, 0, 0]}, OkeyError, "bad_argument", "seat 0: wilds says 1"),
        ({"wilds": [0, 0, 2, 0], "on_wild": True}, HandError, "third_copy", "seat 2"),
        ({"fines": [0, -1, 0, 0]}, OkeyError, "bad_argument", "seat 1: fines"),
        ({"opened": [None, "runs", None, None]}, NotationError, "unknown_name", "seat 1"),
    ],
)
def test_a_round_that_cannot_be_is_refused_by_its_seat(more, kind, code, message):
    with refused(kind, code, message):
        score_round("K9", **ROUND | more)


def test_each_mistake_has_a_sentence_of_its_own():
    mistakes = [
        *({"held": [it, 0, 1, 0]} for it in (273, 0, None, f"{JUNK} Y1 Y1 B1 B1 K1")),
        *({"held": [1, "R5", 1, 0]}, {"held": [1] * 4}, {"wilds": [3] * 4}, {"fines": [-1] * 4}),
        *({"opened": ["pairs"] * 4}, {"from_hand": True}, {"winner": None, "on_wild": True}),
    ]
    told = set()
    for more in mistakes:
        with pytest.raises(OkeyError) as caught:
            score_round("K9", **ROUND | more)
        told.add(describe(caught.value, "tr"))
    assert len(told) == len(mistakes)


def test_the_card_of_a_game_knows_a_finish_from_hand():
    card = opening(ALL_21, "B13").apply("discard B13").scorecard()
    assert (card.changes, card.causes) == ((-202, 404, 404, 404), ("from_hand",))
