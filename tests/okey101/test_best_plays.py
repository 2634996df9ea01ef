"""Under K9, K10 is wild."""

from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from okey_rules import GameState, Hand, IllegalActionError, okey101, testing
from okey_rules.okey101 import best_plays
from okey_rules.okey101._game import turn_in
from okey_rules.okey101._planner import has_plan
from tests.benchmarks.okey101 import WORST
from tests.okey101 import support
from tests.okey101.moments import MOMENTS, POOR, RICH, opened, unopened
from tests.okey101.support import FIVE_PAIRS, WORTH_101, position
from tests.okey101.test_against_the_model import rigged, steer
from tests.oracles.okey101 import Model
from tests.support import after, examples, refused, texts


def plan(state):
    return texts(best_plays(state.view(state.current_player)))


def left_after_plan(state):
    return str(after(state, *plan(state)).hands[0])


def check_plan(rules, start, seed):
    """From some moment of a turn, the plan is legal and as low as any line of the model."""
    rng = Random(seed)
    chosen = rigged(rules, start, rng)
    state = okey101.GameState.from_position(**chosen, rules=rules)
    model = Model(0, rules, **chosen)
    for _ in range(rng.choice([0, 0, 1, 2]) + (model.phase == "draw")):
        move = steer(model, sorted(model.legal()), rng)
        if move.startswith("discard") or state.apply(move).phase != "discard":
            break
        state = state.apply(move)
        model.play(move)
    now, best = model.value(), model.best_value(shortcuts=len(model.line().hand) > 6)
    plays = plan(state)
    for play in plays:
        assert play in model.legal()
        model.play(play)
    is_void = model.results and model.results[-1]["reason"] == "all_pairs"
    assert (0 if is_void else model.value()) == best
    assert bool(plays) == (best < now)
    if not (view := state.view(state.current_player)).plays:
        assert has_plan(turn_in(view)) == bool(plays)


@examples(1)
@given(testing.okey101_rules(), st.integers())
def test_no_line_of_an_opened_player_is_lower_than_the_plan(rules, seed):
    check_plan(rules, "late", seed)


@pytest.mark.long
@examples(0.07)
@given(testing.okey101_rules(), st.sampled_from(["early", "pairs"]), st.integers())
def test_no_opening_is_lower_than_the_plan(rules, start, seed):
    check_plan(rules, start, seed)


def test_there_is_no_play_if_none_lowers_the_hand():
    assert plan(unopened(POOR).apply("draw")) == []
    assert plan(opened("Y1 Y13")) == []


def test_a_wild_is_kept_to_finish_on():
    assert left_after_plan(opened("R5 R7")) == "K10"


def test_a_wild_that_is_held_is_laid_off():
    assert left_after_plan(position("K10 Y1 B13", "R4 R5 R6")) == "Y1 B13"


def test_a_wild_bridges_to_the_tile_that_costs_most():
    assert left_after_plan(position("K10 R2 R8 Y1", "R4 R5 R6")) == "R2 Y1"


def test_when_every_tile_could_be_laid_the_cheapest_meld_stays():
    assert left_after_plan(position("R1 R2 R3 Y5 Y6 Y7")) == "R1 R2 R3"


@pytest.mark.parametrize(
    ("hand", "expected"),
    [
        ("R7", ["lay K10=R7 on 0", "swap R7 on 0"]),
        ("Y1 Y2 Y3", ["lay K10=Y1 Y2 Y3", "swap Y1 on 2"]),
    ],
)
def test_a_taken_wild_is_played_and_won_back_to_finish_on(hand, expected):
    assert plan(position(hand, "R4 R5 R6", "B4 B5 B6", offered="K10").apply("take")) == expected


def test_of_two_wilds_one_makes_a_pair_and_one_is_kept_to_finish_on():
    state = position("K10 K10 R1 R2 R3 Y13", others={2: ("pairs", "B13")})
    assert left_after_plan(state) == "K10"


def test_a_taken_wild_must_be_in_a_meld_of_the_opening_and_not_in_a_pair_beside_it():
    runs = " ".join(f"{color}{number}" for color in "RYBK" for number in range(4, 9))
    others = {2: ("pairs", "B13")}
    state = position(f"{runs} K10", opened=None, others=others, offered="K10").apply("take")
    assert left_after_plan(state) == "K10"


def test_wilds_climb_on_from_low_runs_to_reach_the_mark():
    runs = " ".join(f"{color}{number}" for color in "RYBK" for number in range(2, 7))
    rules = {"opening_points": 95, "swap": "never"}
    state = position(f"{runs} K10 K10", opened=None, others={2: ("pairs", "B13")}, rules=rules)
    assert after(state, *plan(state)).opened[0] == "melds"


def test_the_lay_off_limit_bounds_the_plan():
    state = position(
        "R3 R7 R8 R9 Y1 B13",
        "R4 R5 R6",
        opened="pairs",
        others={2: ("melds", "B2")},
        rules={"lay_off_limit": 2},
    )
    assert left_after_plan(state) == "R3 R9 Y1 B13"


def test_the_taken_tile_is_played_even_if_that_costs_more():
    state = position("R2 Y2 Y3 Y4 B13 K1", offered="B2").apply("take")
    assert plan(state) == ["lay R2 Y2 B2"]


def test_an_opening_that_is_begun_is_completed():
    state = MOMENTS["opening"]()
    assert after(state, *plan(state)).opened[0] == "melds"


@pytest.mark.parametrize(
    ("groups", "with_the_wild", "left"),
    [
        (WORTH_101, "B9 B10", "R1 R1 Y1 Y1 Y7"),
        (WORTH_101, "Y9", "R1 R1 Y1 Y1 B7 B7"),
        (FIVE_PAIRS, "Y13", "Y1 Y2 Y4 Y7 Y8 B1 B2 B4 K1 K2"),
    ],
    ids=["in a new meld", "as a bridge from its own run", "in a pair"],
)
def test_a_wild_won_just_after_the_opening_is_played(groups, with_the_wild, left):
    state = support.unopened(groups, f"R5 {with_the_wild} {left}", "R4 K10 R6")
    assert left_after_plan(state) == left


def test_a_void_round_is_worth_nothing_which_beats_holding_tiles():
    state = unopened(RICH, opened=[None, "pairs", "pairs", "pairs"]).apply("draw")
    assert after(state, *plan(state)).results[-1].reason == "all_pairs"


def test_the_plan_stops_at_the_pair_that_voids_the_round():
    rules = okey101.Rules(opening_pairs=3)
    state = unopened(RICH, opened=[None, "pairs", "pairs", "pairs"], rules=rules).apply("draw")
    assert len(plan(state)) == 3


def test_only_the_mover_can_plan_and_only_after_drawing():
    state = unopened(RICH)
    with refused(IllegalActionError, "wrong_phase", "time to draw"):
        best_plays(state.view(0))
    for seat in (1, None):
        with refused(IllegalActionError, "not_your_turn", "turn of seat 0"):
            best_plays(state.view(seat))
    with refused(TypeError, "wrong_type", "okey101.PlayerView"):
        best_plays(GameState.new(7).view(0))


def test_a_play_that_saves_nothing_is_not_made():
    assert plan(position("R7 Y1 Y5", "R4 R5 R6").apply("lay R7 on 0")) == []
    assert plan(position("R7", "R4 R5 R6")) == []


def test_two_wilds_are_laid_off_on_two_sets():
    state = position("K10 K10 R1", "R5 Y5 B5", "R7 Y7 B7", rules={"swap": "never"})
    assert left_after_plan(state) == "R1"


def test_both_copies_of_a_tile_can_stay_for_later_pieces():
    assert left_after_plan(position("R1 R1 R2 R2 R3 R3 Y5 Y6 Y7 B9")) == "B9"


def test_two_wilds_beside_many_short_runs_finish_the_round():
    view = WORST[0].view()
    assert after(view.sample_state(0), *best_plays(view)).hands[0] == Hand("R6")


def test_two_like_runs_on_the_table_can_both_grow():
    state = position("R7 R7 R8 Y1 B13", "R4 R5 R6", "R4 R5 R6")
    assert left_after_plan(state) == "Y1 B13"


def test_of_two_like_runs_only_one_can_grow_past_a_single_tile():
    assert left_after_plan(position("R7 R8 R8 Y1", "R4 R5 R6", "R4 R5 R6")) == "R8 Y1"


def test_a_taken_tile_goes_into_the_opening_though_it_fits_the_table():
    groups = ("R11 R12", *WORTH_101[1:])
    state = support.unopened(
        groups, "B3", "Y13 B13 K13", offered="R13", others={2: ("melds", "B1")}
    )
    assert "lay R11 R12 R13" in plan(state.apply("take"))


@pytest.mark.parametrize(
    "state",
    [
        lambda: unopened(POOR).apply("draw"),
        lambda: unopened(RICH).apply("draw"),
        lambda: unopened(RICH, to_open=(300, 5)).apply("draw"),
        lambda: unopened(RICH, rules=okey101.Rules(not_opened_points=0)).apply("draw"),
        lambda: opened("R3 Y1"),
        lambda: opened("Y1 Y13"),
        lambda: opened("B4 Y1", "B4", pattern="pairs").apply("take"),
    ],
    ids=["poor", "melds", "pairs", "free not to open", "a lay-off", "nothing", "a taken pair"],
)
def test_whether_there_is_a_plan_is_known_without_it(state):
    now = state()
    assert has_plan(turn_in(now.view(0))) == bool(plan(now))
    assert now.apply(now.legal_actions()[-1]).step == now.step + 1


def test_no_opening_uses_a_tile_that_is_in_no_group():
    assert okey101.best_opening("R1 R2 R3 B9 Y5", "K9", using="B9") is None


def test_a_wild_that_costs_less_than_a_tile_is_the_one_to_stay():
    state = position("K10 R7 R8 R9", "R4 R5 R6", rules={"held_wild_points": 0})
    assert left_after_plan(state) == "K10"
    state = position("R5 Y1 Y4", "R4 K10 R6", "B1 B2 B3", rules={"held_wild_points": 0})
    assert left_after_plan(state) in ("Y1 Y4 K10", "Y1 Y4")


def test_nothing_is_played_if_not_opening_costs_nothing():
    rules = okey101.Rules(not_opened_points=0)
    for opened_by_seat in ([None] * 4, [None, "pairs", "pairs", "pairs"]):
        assert plan(unopened(RICH, opened=opened_by_seat, rules=rules).apply("draw")) == []
