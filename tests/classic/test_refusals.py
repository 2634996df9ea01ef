import numpy as np
import pytest

from okey_rules import Discard, Hand, IllegalActionError, NotationError
from tests.support import JUNK, MELDS, last_tiles, position, refused, with_twin

STATES = {
    "show": lambda: with_twin(2, dealer=3),
    "draw": lambda: position(JUNK, to_move=0),
    "no stock": lambda: last_tiles(JUNK, ""),
    "discard": lambda: position(Hand(MELDS) + "K9", to_move=0),
    "round over": lambda: STATES["discard"]().apply("finish K9"),
    "game over": lambda: position(Hand(MELDS) + "J", to_move=0, scores=[1] * 4).apply("finish J"),
}
NO_WIN = "the tiles that stay are neither all in melds nor seven pairs"


@pytest.mark.parametrize(
    ("when", "action", "code", "reason"),
    [
        ("show", "show", "tile_not_held", "the hand holds no K9"),
        ("show", "draw", "wrong_phase", "it is time to show the indicator's twin or pass"),
        ("draw", "discard R1", "wrong_phase", "it is time to draw or take a tile"),
        ("draw", "take", "nothing_to_take", "the previous player's pile is empty"),
        ("draw", "pass", "stock_not_empty", "the stock still has tiles"),
        ("no stock", "draw", "stock_empty", "the stock is empty; take the discard or pass"),
        ("discard", "discard K1", "tile_not_held", "the hand holds no K1"),
        ("discard", "finish K1", "tile_not_held", "the hand holds no K1"),
        ("discard", "finish R1", "not_winning", NO_WIN),
        ("discard", "take", "wrong_phase", "it is time to discard"),
        ("discard", "show", "wrong_phase", "the twin cannot be shown now; it is time to discard"),
        ("round over", "pass", "wrong_phase", "the round is over, and it is time to deal"),
        ("game over", "deal", "game_over", "the game is over"),
    ],
)
def test_an_illegal_action_is_refused_with_its_reason(when, action, code, reason):
    state = STATES[when]()
    assert not state.is_legal(action)
    with refused(IllegalActionError, code, says=f"cannot {action}: {reason}") as caught:
        state.apply(action)
    assert caught.value.index is None


def test_an_action_may_be_an_object_or_its_text():
    state = STATES["discard"]()
    assert state.apply(Discard("R1")) == state.apply("Discard red 1", player=np.int8(0))
    assert state.is_legal(Discard("R1"), player=0)


@pytest.mark.parametrize("action", ["draw", "finish R1", "nonsense", None])
@pytest.mark.parametrize("player", [1, -4, 4])
def test_the_sender_is_checked_before_all_else(player, action):
    state = STATES["draw"]()
    assert not state.is_legal(action, player=player)
    says = f"seat {player} cannot move: it is the turn of seat 0"
    with refused(IllegalActionError, "not_your_turn", says=says):
        state.apply(action, player=player)


def test_nobody_may_move_once_the_game_is_over():
    for player in range(4):
        with refused(IllegalActionError, "game_over", says="the game is over"):
            STATES["game over"]().apply("deal", player=player)


@pytest.mark.parametrize("player", [None, False, "0", 0.0])
@pytest.mark.parametrize("when", ["draw", "game over"])
def test_a_sender_that_is_no_seat_number_never_passes(when, player):
    state = STATES[when]()
    for call in (state.apply, state.is_legal):
        with refused(TypeError, "wrong_type", "expected player to be a seat, got"):
            call("draw", player=player)


def test_unreadable_text_is_not_an_illegal_action():
    state = STATES["draw"]()
    for call in (state.apply, state.is_legal):
        with refused(NotationError, "unknown_action"):
            call("drwa")
        with refused(TypeError, "wrong_type"):
            call(106)
