"""The coach is never absurd. Under K9, K10 is wild."""

import json
from importlib.resources import files
from random import Random
from statistics import fmean

import pytest
from hypothesis import given
from hypothesis import strategies as st

from okey_rules import (
    COMPILED,
    GameState,
    Hand,
    Rules,
    bots,
    describe,
    okey101,
    score_round,
    testing,
)
from okey_rules.analysis import Reason, advise, classic, outlook, review
from okey_rules.analysis._network import Network
from okey_rules.bots import okey101 as bots101
from okey_rules.variants import game_of_rules
from tests.analysis.absurd import codes, in_a_round
from tests.okey101.support import WORTH_101, unopened
from tests.okey101.support import position as position101
from tests.support import JUNK, MELDS, after, examples, last_tiles, position, texts

LEFTOVERS = Rules(scoring="leftovers", max_rounds=1)


def advice_in(state):
    return advise(state.view(state.current_player, recall=True))


@pytest.mark.long
@examples(0.5)
@given(testing.rules() | testing.okey101_rules(), st.integers())
def test_no_hint_in_a_round_of_any_bots_is_absurd(rules, seed):
    assert in_a_round(seed, rules)[1] == []


@pytest.mark.parametrize(
    "seeds", [pytest.param(3, marks=pytest.mark.long), pytest.param(200, marks=pytest.mark.release)]
)
@pytest.mark.parametrize(
    "rules",
    [
        LEFTOVERS,
        Rules(scoring="leftovers", max_rounds=1, players=2),
        Rules(max_rounds=1),
        okey101.Rules(rounds=1, taking="free"),
    ],
    ids=str,
)
def test_experts_do_not_stall(rules, seeds):
    home = bots if isinstance(rules, Rules) else bots101
    expert, greedy = (
        sum(bots.play([bot] * rules.players, seed, rules=rules).turn for seed in range(seeds))
        for bot in (home.expert_bot, home.greedy_bot)
    )
    assert expert <= 2 * greedy


def wins_declined(rules, seed):
    """For each finish that the advice passes over, what playing the round out gained on it."""
    game, states, players = game_of_rules(rules), [], [bot_of_the_advice] * rules.players
    ended = bots.play(players, seed, rules=rules, watch=states.append)
    for state in states[:-1]:
        if state.phase == "discard" and "passes_win" in codes((found := advice_in(state))[0]):
            finish = next(it for it in found if "wins" in codes(it))
            rewards = [
                game.round_rewards(it.results[-1], rules)
                for it in (ended, after(state, *finish.actions))
            ]
            yield rewards[0][state.current_player] - rewards[1][state.current_player]


def bot_of_the_advice(view, rng):
    return advise(view)[0].actions[0]


@pytest.mark.release
@pytest.mark.skipif(not COMPILED, reason="takes many minutes interpreted")
@pytest.mark.parametrize(
    "rules", [Rules(max_rounds=1), Rules(scoring="leftovers", max_rounds=1, players=2)], ids=str
)
def test_the_wins_that_are_declined_gain_on_average(rules):
    assert fmean(gain for seed in range(800) for gain in wins_declined(rules, f"test {seed}")) > 0


def test_a_win_is_passed_over_only_for_a_finish_on_the_wild_and_a_review_never_charges_for_it():
    state = position("R1 R2 R3 Y7 B7 K7 R7 B11 B12 B13 Y2 Y3 Y4 K10 K2", to_move=0)
    best = advice_in(state)[0]
    assert (texts(best.actions), best.reasons[0].code) == (["discard K2"], "passes_win")
    assert review(state.apply("finish K2").record()).lost[0] == 0
    flat = position(*state.hands, to_move=0, rules=Rules(wild_multiplier=1))
    assert texts(advice_in(flat)[0].actions) == ["finish K2"]
    for scores, first in [([9, 2, 9, 9], "finish K2"), ([6, 2, 9, 9], "discard K2")]:
        deciding = position(*state.hands, to_move=0, scores=scores)
        assert texts(advice_in(deciding)[0].actions) == [first]
    plain = position(Hand(MELDS) + "K10", to_move=0).apply("finish Y6")
    assert review(plain.record()).lost[0] == 6


def test_when_the_hand_can_no_longer_win_the_natural_discard_is_first():
    state = last_tiles("R1 R2 R3 Y7 B7 K7 B12 B13 Y2 Y3 K5 R9 Y11 K10", "B4 K1").apply("draw")
    tame = [it for it in advice_in(state) if it.ruled_out != "throws_wild"]
    assert [it.ruled_out for it in tame] == [None, *["no_hope"] * 13]
    assert tame[0].reasons[0].distance == min(it.reasons[0].distance for it in tame)


def test_the_last_discard_of_101_is_arithmetic():
    state = position101("R5 R9 R10", stock=0)
    found = advice_in(state)
    assert [texts(it.actions) for it in found] == [[f"discard R{it}"] for it in (10, 9, 5)]
    assert found[0].reasons == (Reason("tiles_left", distance=2, points=14),)
    assert found[0].points - found[2].points == pytest.approx(5 * 0.75)
    hopeless = unopened((), stock=0)
    for action in hopeless.legal_actions()[:3]:
        assert review(hopeless.apply(action).record()).lost[0] == 0


@given(testing.hands(min_size=15))
def test_the_count_is_the_one_that_the_game_would_make(case):
    hand, indicator = case
    hands = [hand, None, None, None]
    state = GameState.from_position(indicator=indicator, hands=hands, to_move=0, rules=LEFTOVERS)
    unit = score_round(indicator, held=[1, 0, 0, 0], rules=LEFTOVERS).changes[0]
    for advice in advice_in(state)[::5]:
        for reason in (it for it in advice.reasons if it.code == "count"):
            held = [hand - advice.actions[0].tile, 0, 0, 0]
            assert (
                reason.points * unit
                == score_round(indicator, held=held, rules=LEFTOVERS).changes[0]
            )


def test_a_meld_is_given_up_to_avoid_a_fine_and_says_so():
    state = unopened(
        WORTH_101[:3],
        "R1 R1 R5 R5 B6 B6 Y1 Y1 Y5 Y5 K1 K1 K5",
        "R2 R3 R4",
        "B7 B8 B9",
        "Y2 Y3 Y4",
        "K2 K3 K4",
        others={2: ("melds", "B13")},
        to_open=(300, 9),
    )
    best = advice_in(state)[0]
    assert (state.view(0).fine_for(best.actions[0].tile), "avoids_fine" in codes(best)) == (0, True)


def test_a_tile_that_completes_the_first_meld_is_taken():
    hand = "R1 R1 R7 R8 R10 Y2 Y4 Y5 Y8 Y12 B4 B11 K1 K12"
    state = position(hand, discards=["", "", "", "Y1"], to_move=0)
    assert texts(advice_in(state)[0].actions) == ["take"]


def test_a_tile_is_not_taken_for_a_second_pair():
    hand = "R11 Y2 Y8 Y12 Y12 B1 B5 B8 B9 K3 K7 K10 K13 J"
    gone = (
        "R1 R2 R3 R4 R5 R5 R6 R8 R10 Y1 Y2 Y3 Y5 Y7 Y7 Y8 Y10 Y10 Y11 Y11 Y13 "
        "B1 B2 B2 B3 B4 B5 B12 B13 K3 K4 K7 K8 K9 K10 K13 J B8"
    )
    state = GameState.from_position(
        indicator="K4", hands=[hand, None, None, None], discards=["", "", "", gone], to_move=0
    )
    assert texts(advice_in(state)[0].actions) == ["draw"]


@pytest.mark.parametrize(("gone", "laid"), [(4, "R2 R3 K10=R4"), (1, "K10=R1 R2 R3")])
def test_a_wild_is_laid_where_nobody_can_win_it(gone, laid):
    table = [f"R{gone} Y{gone} B{gone} K{gone}"] * 2
    state = position101("R2 R3 K10 Y6 B8 K12", *table, others={2: ("melds", "B13")})
    assert texts(advice_in(state)[0].actions)[0] == f"lay {laid}"


def test_with_no_draw_to_come_the_dearest_tile_goes():
    state = position101("B5 Y5 K4", stock=1, others={1: ("melds", "B13 K1 Y9 R11 K6")})
    assert texts(advice_in(state)[0].actions) in (["discard B5"], ["discard Y5"])


def test_a_hand_that_is_played_for_pairs_says_so():
    state = position("R1 R1 Y3 Y3 B5 B5 K7 K7 R9 R9 Y11 B13 K2 B8 Y6", to_move=0)
    assert describe(advice_in(state)[0].reasons[0]).startswith("By pairs")


@pytest.mark.parametrize("rules", [Rules(), LEFTOVERS], ids=str)
@pytest.mark.parametrize(
    ("hand", "kept"),
    [
        ("R6 R6 R7 R7 R12 Y5 Y7 B4 B11 B12 K1 K2 K7 K8 K8", "Y7 K7"),
        ("B10 B11 R5 B5 R13 K13 Y4 Y6 Y4 Y6 R9 R9 Y10 B2 K7", "Y4 Y6 R9"),
    ],
)
def test_a_weak_hand_keeps_both_its_melds_and_its_pairs(hand, kept, rules):
    assert advice_in(position(hand, to_move=0, rules=rules))[0].actions[0].tile not in Hand(kept)


@pytest.mark.parametrize("opened", ["melds", None])
def test_nothing_is_held_back_from_an_opponent_who_is_about_to_finish(opened):
    hand, others = "K3 K10 K5 Y6 B6 Y10 R4 Y3", {2: ("melds", "B13 Y1 R8")}
    state = (
        position101(hand, others=others)
        if opened
        else unopened(WORTH_101, "K10", others=others, stock=16)
    )
    assert isinstance(advice_in(state)[0].actions[0], okey101.Lay)


@pytest.mark.parametrize("stock", [2, 19])
def test_a_draw_passes_over_an_opening_only_with_time_to_come_and_says_so(stock):
    hand = "R2 R5 R10 Y2 Y3 Y5 Y11 Y11 Y13 B2 B5 B6 B11 B11 K1 K2 K6 K8 B10 K10 K10"
    found = advice_in(position101(hand, opened=None, offered="Y10", stock=stock))
    draw = next(it for it in found if texts(it.actions) == ["draw"])
    said = "Taking yellow 10 would open" in describe(draw)
    assert said if stock > 2 else (draw is found[1] and not said)


def test_opening_at_once_is_never_called_a_mistake():
    waiting = 0
    for seed in range(4):
        record = bots.play([bots101.greedy_bot] * 4, seed, rules=okey101.Rules(rounds=1)).record()
        for it in review(record).decisions:
            if "holds_opening" in codes(it.best) and "opens" in codes(it.played):
                waiting += it.loss > 10
                assert "No choice was clearly better" in describe(it)
    assert waiting


def test_a_hint_calls_the_wild_by_that_name():
    best = advice_in(position101("R2 R3 K10 Y6 B8 K12", others={2: ("melds", "B13")}))[0]
    assert "the wild as red" in describe(best)


def test_the_opening_that_earns_a_bonus_is_weighed():
    """The best plays may lay the wild off, which leaves the opening below the tier."""
    rules = {"opening_bonuses": [(110, 7, 101)]}
    state = unopened(WORTH_101, "K10 R6", "R7 Y7 B7", "R8 R9 R10", stock=0, rules=rules)
    best = advice_in(state)[0]
    assert Reason("bonus", points=101) in best.reasons
    assert after(state, *best.actions).bonuses[0] == 101


def test_a_bonus_below_the_threshold_is_out_of_reach():
    state = unopened(WORTH_101, to_open=(160, 9), rules={"opening_bonuses": [(51, 7, 101)]})
    assert all(len(it.actions) == 1 for it in advice_in(state))


def test_the_teams_chance_includes_the_partners():
    rules = Rules(partners=True)
    won = position(Hand(MELDS) + "J", to_move=0, rules=rules).apply("finish J")
    assert [outlook(won.view(seat, recall=True)).team_chance for seat in range(4)] == [1, 0, 1, 0]
    assert "100% chance that the team wins" in describe(outlook(won.view(2, recall=True)))
    for each, more in [(rules, 0.15), (Rules(), 0)]:
        found = outlook(position(JUNK, to_move=1, rules=each).view(0, recall=True))
        assert found.team_chance - found.chance >= more
    assert found.team_chance == found.chance


@pytest.mark.parametrize("part", ["setting", "hand", "outputs"])
def test_weights_for_other_inputs_are_refused(part):
    weights = json.loads((files("okey_rules.analysis") / "weights-classic.json").read_bytes())
    name, _ = weights[part].popitem()
    own = classic
    with pytest.raises(RuntimeError, match=name):
        own.JUDGE(
            GameState.new(7).view(1, recall=True), Network(weights, own.OUTPUTS, own.CHANCES)
        ).standing()


def test_the_expert_of_101_opens_with_the_twin():
    state = unopened(
        ("R3 R3", "Y5 Y5", "B7 B7", "K12 K12"), "K9", stock=0, rules={"twin_pairs": "any"}
    )
    while not state.opened[0]:
        state = state.apply(bots101.expert_bot(state.view(0, recall=True), Random(0)))
    assert any("K9" in group.tiles for group in state.table)
