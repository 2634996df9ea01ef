"""What a client asks of a view. Under K9, K10 is wild."""

import pytest
from hypothesis import given

from okey_rules import GameState, NotationError, Rack, Tile, okey101
from tests.okey101.moments import POOR, any_state, opened, unopened
from tests.oracles.okey101 import changes, read_group
from tests.support import any_state as any_classic_state
from tests.support import examples, refused, texts


def test_a_tile_has_its_places_whoever_asks_and_whenever():
    state = opened("B2 B9", "K1", table=["R4 K10 R6", "Y7 B7 K7"])
    for seat in (0, 2, None):
        view = state.view(seat)
        assert texts(view.places_for("R7")) == ["lay R7 on 0", "lay R7 on 1"]
        assert texts(view.places_for("red 5")) == ["swap R5 on 0"]
        assert texts(view.places_for("K10")) == [
            "lay K10=R3 on 0",
            "lay K10=R7 on 0",
            "lay K10 on 1",
        ]
        assert view.places_for("B2") == ()


@examples(0.3)
@given(any_state)
def test_the_places_of_a_tile_are_those_of_the_model(state):
    view, wild = state.view(None), str(state.wild)
    fits = {
        (tile, f"{verb} {text} on {on}")
        for on, group in enumerate(state.table)
        for verb, tile, text, _ in changes(read_group(str(group), wild), wild, state.rules.swap)
        if tile != wild
    }
    assert fits == {(it, str(play)) for it in Tile if it != wild for play in view.places_for(it)}


@pytest.mark.parametrize(
    ("pattern", "stock_out", "cost"),
    [("melds", "hands", 116), ("pairs", "hands", 131), ("melds", "wilds", 101)],
)
def test_a_hand_costs_what_it_would_score(pattern, stock_out, cost):
    rules = okey101.Rules(stock_out=stock_out)
    state = opened("R5 J K10", table=[], pattern=pattern, fines=[101, 0, 0, 0], rules=rules)
    assert (state.view(0).hand_cost, state.view(None).hand_cost) == (cost, None)
    assert unopened(POOR).view(0).hand_cost == 202


@examples(0.3)
@given(any_state | any_classic_state)
def test_a_view_allows_what_the_state_allows_its_seat(state):
    moves = [*state.legal_actions()[-5:], "draw", "take", "deal", "discard R5", "discard J"]
    for move in moves:
        assert not state.view(None).is_legal(move)
        for seat in range(state.rules.players):
            assert state.view(seat).is_legal(move) == state.is_legal(move, player=seat)


def test_a_view_reads_loose_text_and_refuses_nonsense():
    view = opened("Y1 K10 Y3 B9", table=[]).view(0)
    assert (view.is_legal("lay Y1 K10 Y3"), view.is_legal("lay Y1 Y3 B9")) == (True, False)
    with refused(NotationError, "unknown_action"):
        view.is_legal("show")


def test_a_rack_sorts_by_the_rules_of_either_game():
    rack, standard = Rack.of("R12 R13 R1 Y1 Y2 Y3 B1 K1"), okey101.STANDARD
    assert ("R12", "R13", "R1") not in rack.sorted("K9", rules=standard).groups()
    with refused(TypeError, "wrong_type", "either game"):
        rack.sorted("K9", rules="101")


def test_a_view_of_classic_okey_judges_its_own_seats_moves():
    state = GameState.new(seed=7)
    assert [state.view(seat).is_legal("show") for seat in (0, 1)] == [True, False]
