"""Under K9, K10 is wild."""

import pickle
from functools import partial
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from okey_rules import (
    GameState,
    Hand,
    IllegalActionError,
    OkeyError,
    Rules,
    arrays,
    bots,
    describe,
    okey101,
    to_data,
)
from okey_rules.analysis import Reason, advise, outlook
from okey_rules.bots import okey101 as bots101
from tests.okey101 import moments
from tests.okey101.moments import POOR, RICH, opened, unopened
from tests.okey101.support import WORTH_101, tiles_of
from tests.okey101.support import position as position101
from tests.support import (
    JUNK,
    MELDS,
    after,
    any_state,
    examples,
    last_tiles,
    move,
    position,
    refused,
    texts,
    with_twin,
)

ONE_AWAY = MELDS.replace("Y6", "K5")


def advice_in(state):
    return advise(state.view(state.current_player, recall=True))


def by_action(state):
    return {str(advice.actions[-1]): advice for advice in advice_in(state)}


def codes(advice):
    return [reason.code for reason in advice.reasons]


@examples(0.7)
@given(any_state | moments.any_state)
def test_all_advice_is_legal_sorted_and_in_words(state):
    for seat in range(state.rules.players):
        assert 0 <= outlook(state.view(seat, recall=True)).chance <= 1
    if state.is_over:
        return
    found = advise(state.view(state.current_player, recall=True))
    order = [(it.ruled_out is not None, -it.points) for it in found]
    assert (order, found[0].ruled_out) == (sorted(order), None)
    assert all(0 <= it.game_chance <= 1 for it in found)
    assert len({it.actions for it in found}) == len(found)
    if isinstance(state, GameState):
        assert {it.actions for it in found} == {(it,) for it in state.legal_actions()}
    for advice in found:
        ended = after(state, *advice.actions)
        if state.phase == "discard" and str(advice.actions[0]) not in ("draw", "show"):
            assert ended.phase != "discard"
        assert describe(advice) != describe(advice, "tr")
    assert pickle.loads(pickle.dumps(found)) == found
    assert to_data(found[0])["points"] == found[0].points


@examples(0.3)
@given(any_state | moments.any_state, st.integers())
def test_estimates_depend_on_the_view_alone(state, seed):
    view = state.view(state.current_player or 0, recall=True)
    other = view.sample_state(seed).view(view.seat, recall=True)
    assert outlook(view) == outlook(other) == outlook(type(view).from_json(view.to_json()))


def test_a_nearer_hand_has_the_better_outlook():
    near, far = (outlook(position(it, to_move=1).view(0, recall=True)) for it in (ONE_AWAY, JUNK))
    assert near.chance > 0.5 > 0.1 > far.chance
    assert near.points > 0 > far.points


@pytest.mark.parametrize(
    ("rules", "points"),
    [(Rules(), 12), (Rules(wild_multiplier=5), 30), (Rules(partners=True), 4)],
)
def test_a_finish_is_worth_what_the_house_rules_say(rules, points):
    best = advice_in(position(Hand(MELDS) + "K10", to_move=0, rules=rules))[0]
    assert (texts(best.actions), best.chance, best.points) == (["finish K10"], 1, points)


def test_points_include_a_showing():
    state = with_twin(1, dealer=0)
    show, stay_quiet = advice_in(state)
    assert (texts(show.actions), show.points - stay_quiet.points) == (["show"], pytest.approx(3))
    shown = outlook(state.apply("show").view(1, recall=True))
    assert shown.points == pytest.approx(show.points, abs=0.2)


def test_when_the_round_has_ended_the_figures_are_real():
    won = position(Hand(MELDS) + "J", to_move=0).apply("finish J")
    found = [outlook(won.view(seat, recall=True)) for seat in (0, 1)]
    assert [(it.chance, it.points) for it in found] == [(1, 6), (0, -2)]
    assert 1 > found[0].game_chance > 0.3 > found[1].game_chance > 0
    assert texts(advice_in(won)[0].actions) == ["deal"]
    passing = by_action(last_tiles(JUNK, ""))["pass"]
    assert (passing.chance, passing.points) == (0, 0)


def test_classic_reasons_give_the_distance_and_outs_and_name_a_wild():
    found = by_action(position("R1 R2 R3 Y7 B7 K7 B12 B13 B1 Y2 Y3 K10 K5 R9 Y13", to_move=0))
    assert codes(found["discard K10"])[0] == "wild_lost"
    assert found["discard K10"].points < found["discard R9"].points - 1
    assert codes(found["discard R9"]) == ["distance", "wild_kept"]
    reasons = by_action(position(f"{ONE_AWAY} R9", to_move=0))["discard R9"].reasons
    assert reasons == (Reason("distance", distance=1, outs=12),)


def test_in_101_a_choice_is_the_rest_of_the_turn_with_its_fines():
    found = {texts(it.actions)[0]: it for it in advice_in(opened("R3 Y1 B9", table=["R4 R5 R6"]))}
    assert set(found) == {"lay R3 on 0", "discard R3", "discard Y1", "discard B9"}
    assert found["discard R3"].reasons[0] == Reason("fine", "R3", points=101)
    assert found["discard R3"].points < found["discard Y1"].points - 60


def test_in_101_reasons_tell_of_an_opening_and_of_feeding():
    found = advice_in(unopened(RICH).apply("draw"))
    assert {"opens", "holds_opening", "tiles_left"} <= {c for it in found for c in codes(it)}
    lone = by_action(opened("B11 Y1", table=[], others=(None, None, None)))
    assert ["feeds" in codes(lone[f"discard {tile}"]) for tile in ("B11", "Y1")] == [True, False]
    for fine in (0, 10):
        rules = okey101.Rules(feeding_fine=fine)
        lone = by_action(opened("B5 Y1", table=[], others=(None, None, None), rules=rules))
        assert ("feeds" in codes(lone["discard B5"])) == bool(fine)
    short = advice_in(unopened(POOR))[0].reasons[0]
    assert (short.code, short.worth, short.needed) == ("short_of_opening", 72, 101)


def test_in_101_a_win_and_a_void_round_are_scored_by_the_rules():
    best = advice_in(opened("R5 R7"))[0]
    assert (texts(best.actions)[-1], best.chance) == ("discard K10", 1)
    assert best.reasons == (Reason("wins", "K10", points=202),)
    state = unopened(RICH, opened=[None, "pairs", "pairs", "pairs"]).apply("draw")
    assert [it.points for it in advice_in(state) if codes(it) == ["voids"]] == [0]


def test_giving_a_tile_back_costs_its_fine():
    state = unopened(POOR, rules=okey101.Rules(taking="free", giving_back_fine=100))
    draw, take = advice_in(state)
    assert (texts(draw.actions), draw.points - take.points) == (["draw"], pytest.approx(75))
    assert advice_in(state.apply("take"))[0].points == pytest.approx(take.points)


def test_the_expert_of_101_opens_on_its_last_turn():
    state = position101(tiles_of(*WORTH_101), opened=None, stock=2)
    assert move(bots101.expert_bot, state).startswith("lay")


def test_the_expert_of_101_wins_a_wild_to_finish_on():
    state = opened("R5 R7")
    while not state.results:
        state = state.apply(move(bots101.expert_bot, state))
    assert (state.results[0].discard, state.results[0].points[0]) == ("K10", -202)


def test_only_a_seat_has_an_outlook_and_only_the_mover_gets_advice():
    state = GameState.new(7)
    with refused(IllegalActionError, "not_your_turn"):
        advise(state.view(1, recall=True))
    for call in (outlook, advise):
        with refused(TypeError, "wrong_type", "a PlayerView"):
            call(state)
        with refused(OkeyError, "bad_argument", "a spectator has no hand"):
            call(state.view(None, recall=True))


@pytest.mark.parametrize(("game", "players"), [(GameState, bots), (okey101.GameState, bots101)])
def test_the_coach_and_the_experts_refuse_a_view_without_recall(game, players):
    state, policy = game.new(7), arrays.as_bot(lambda seen, mask, rng: mask.argmax())
    by_bots = [partial(bot, rng=Random(0)) for bot in (players.expert_bot, policy)]
    for call in (outlook, advise, *by_bots):
        with refused(OkeyError, "bad_argument", "recall=True"):
            call(state.view(state.current_player))
