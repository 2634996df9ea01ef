from itertools import repeat

import pytest

from okey_rules import GameState, Hand, NotationError, Phase, PositionError, Rules
from tests.support import BOX, INDICATOR, JUNK, MELDS, PAIRS, all_tiles, position, refused

FULL = Hand(MELDS) + "J"


def test_what_is_left_out_is_filled_from_the_unused_tiles_by_the_seed():
    state = position(JUNK, None, MELDS)
    assert (state.hands[0], state.hands[2]) == (Hand(JUNK), Hand(MELDS))
    assert all_tiles(state) == BOX
    assert state == position(JUNK, None, MELDS, seed=0)
    assert state.stock != position(JUNK, None, MELDS, seed=1).stock


def test_without_a_seat_to_move_the_round_is_about_to_start():
    state = GameState.from_position(indicator="red 5")
    assert (state.phase, state.dealer, state.current_player) == (Phase.SHOW, 0, 1)
    assert (state.round_number, state.turn, state.step, state.scores) == (1, 0, 0, (20,) * 4)
    assert list(map(len, state.hands)) == [14, 15, 14, 14]


@pytest.mark.parametrize(("hand", "phase"), [(None, "draw"), (MELDS, "draw"), (FULL, "discard")])
def test_the_seat_to_move_draws_with_fourteen_and_discards_with_fifteen(hand, phase):
    state = position(None, None, hand, to_move=2)
    assert (state.phase, state.current_player) == (phase, 2)
    assert list(map(len, state.hands)) == [14, 14, 14 + (phase == "discard"), 14]


def test_every_argument_is_kept():
    model = position(discards=["R1 R2", None, "J", ""], to_move=3)
    given = {
        "hands": model.hands,
        "stock": model.stock[::-1],
        "discards": (("R1", "R2"), (), ("J",), ()),
        "dealer": 2,
        "scores": (1, 2, 3, 10**15),
        "round_number": 9,
        "turn": 399,
        "rules": Rules(max_rounds=9),
    }
    state = GameState.from_position(indicator=INDICATOR, to_move=3, **given)
    assert {name: getattr(state, name) for name in given} == given


def test_a_sets_own_order_never_reaches_a_position():
    state = position(discards=[{"K5", "R1", "B7", "J", "R10"}, "", "", ""], to_move=1)
    assert state.discards[0] == ("R1", "R10", "B7", "K5", "J")


def test_a_given_stock_is_not_used_to_fill_hands():
    stock = position(to_move=0).stock
    assert position(to_move=0, stock=stock, seed=5).stock == stock


@pytest.mark.parametrize("seed", range(5))
def test_a_seat_that_has_shown_is_given_the_twin(seed):
    state = position(shown_by=3, seed=seed)
    assert INDICATOR in state.hands[3]
    assert (state.phase, state.current_player, state.scores) == (Phase.DISCARD, 1, (20,) * 4)


@pytest.mark.parametrize("seed", range(5))
def test_a_shown_twin_may_have_moved_on_but_never_to_the_stock(seed):
    state = position(JUNK, shown_by=0, to_move=0, seed=seed)
    assert INDICATOR not in state.stock


def test_a_shown_twin_with_nowhere_to_be_but_the_stock_is_a_problem():
    dealt = position(to_move=0, discards=["K9", "", "", ""])
    with refused(PositionError, "bad_position", "the twin, K9, is still in the stock"):
        position(*dealt.hands, shown_by=0, to_move=0)


SEATS = "seats run from 0 to 3"
NEEDED = "it is needed once there are discards or turns"
TURNS = "turns count from 0, and the round ends at 400"
BEYOND = "1000000000000001 is beyond 1,000,000,000,000,000"


@pytest.mark.parametrize(
    ("arguments", "problem"),
    [
        ({"indicator": "J"}, "indicator joker_indicator it cannot be J, a false joker"),
        ({"hands": [None] * 3}, "hands wrong_count 4 players, but 3 entries"),
        ({"hands": repeat(None)}, "hands wrong_count 4 players, but more entries"),
        ({"discards": []}, "discards wrong_count 4 players, but 0 entries"),
        ({"scores": [5] * 5}, "scores wrong_count 4 players, but more entries"),
        (
            {"hands": [None, MELDS, None, None]},
            "hands[1] wrong_count 14 tiles, but in the show phase seat 1 holds 15",
        ),
        (
            {"hands": ["", None, None, None], "to_move": 1},
            "hands[0] wrong_count 0 tiles, but in the draw phase seat 0 holds 14",
        ),
        (
            {"hands": [FULL, None, None, None], "to_move": 1},
            "hands[0] wrong_count 15 tiles, but in the draw phase seat 0 holds 14",
        ),
        (
            {"hands": [FULL + "J", None, None, None], "to_move": 0},
            "hands[0] wrong_count 16 tiles, but in the discard phase seat 0 holds 15",
        ),
        ({"hands": [PAIRS, None, MELDS, None]}, "hands[2] third_copy a third copy of R1"),
        (
            {"discards": ["", "K9 K9", "", ""], "to_move": 0},
            "discards[1] third_copy a third copy of K9, counting the indicator",
        ),
        ({"stock": "J J J"}, "stock third_copy a third copy of J"),
        ({"dealer": 4}, f"dealer no_such_seat 4: {SEATS}"),
        ({"to_move": -1}, f"to_move no_such_seat -1: {SEATS}"),
        ({"shown_by": 9}, f"shown_by no_such_seat 9: {SEATS}"),
        ({"scores": [5, 0, 5, 5]}, "scores out_of_range a score of 0 has ended the game"),
        ({"scores": [10**15 + 1] * 4}, f"scores out_of_range {BEYOND}"),
        ({"round_number": 10**15 + 1}, f"round_number out_of_range {BEYOND}"),
        ({"round_number": 0}, "round_number out_of_range 0: rounds count from 1"),
        (
            {"round_number": 3, "rules": Rules(max_rounds=2)},
            "round_number out_of_range 3: rounds count from 1 to 2",
        ),
        ({"turn": -1, "to_move": 0}, f"turn out_of_range -1: {TURNS}"),
        ({"turn": 400, "to_move": 0}, f"turn out_of_range 400: {TURNS}"),
        ({"turn": 10**15 + 1, "to_move": 0}, f"turn out_of_range {BEYOND}"),
        ({"turn": 1}, f"to_move wrong_phase {NEEDED}"),
        ({"discards": ["R1", "", "", ""]}, f"to_move wrong_phase {NEEDED}"),
        (
            {"shown_by": 0, "hands": [JUNK, None, None, None]},
            "shown_by bad_showing seat 0 holds no K9",
        ),
        (
            {"shown_by": 0, "rules": Rules(show="never")},
            "shown_by bad_showing these rules have no showing",
        ),
        (
            {"shown_by": 0, "stock": "K9", "to_move": 0},
            "shown_by bad_showing the twin, K9, is still in the stock",
        ),
    ],
)
def test_a_position_that_does_not_add_up_is_refused(arguments, problem):
    field, code, message = problem.split(maxsplit=2)
    with refused(PositionError, "bad_position", f"{field}: {message}") as caught:
        GameState.from_position(**{"indicator": INDICATOR, **arguments})
    assert (field, code, message) in caught.value.problems


def test_every_problem_is_listed_and_none_twice():
    with pytest.raises(PositionError) as caught:
        position("R1 R1 R1", dealer=7, scores=[1, 2, 0], turn=3, round_number=-(10**16))
    assert [problem[:2] for problem in caught.value.problems] == [
        ("dealer", "no_such_seat"),
        ("round_number", "out_of_range"),
        ("scores", "wrong_count"),
        ("to_move", "wrong_phase"),
        ("hands[0]", "third_copy"),
        ("hands[0]", "wrong_count"),
        ("scores", "out_of_range"),
    ]


@pytest.mark.parametrize(("lost", "ending"), [(1, ""), (14, ""), (15, " ...")])
def test_a_long_list_of_missing_tiles_is_cut_short(lost, ending):
    model = position()
    with pytest.raises(PositionError) as caught:
        position(*model.hands, stock=model.stock[lost:])
    some = " ".join(sorted(model.stock[:lost])[:14])
    message = f"{lost} of the 106 tiles are nowhere: {some}{ending}"
    assert caught.value.problems == (("stock", "missing_tiles", message),)


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        ({"hands": JUNK}, "hands to be a list with an entry a seat"),
        ({"scores": {5, 6, 7, 8}}, "scores to be a list with an entry a seat"),
        ({"dealer": None}, "dealer to be a seat"),
        ({"turn": "3"}, "turn to be an integer"),
        ({"scores": [1.5] * 4}, "scores to be an integer"),
    ],
)
def test_arguments_of_the_wrong_type(arguments, expected):
    with refused(TypeError, "wrong_type", f"expected {expected}, got"):
        GameState.from_position(indicator=INDICATOR, **arguments)


def test_unreadable_tiles_are_not_a_problem_of_the_position():
    with refused(NotationError, "unknown_tile", "'X1'"):
        position("X1")
