"""Under K9, K10 is wild."""

import pickle
from concurrent.futures import ProcessPoolExecutor
from random import Random

import attrs
import pytest
from hypothesis import given
from hypothesis import strategies as st

import okey_rules
from okey_rules import IllegalActionError, bots, okey101
from okey_rules.bots import BotError, arena, play, play_from
from okey_rules.bots.okey101 import easy_bot, expert_bot, greedy_bot, idle_bot, random_bot
from tests.okey101.moments import MOMENTS, POOR, RICH, any_state, opened, unopened
from tests.okey101.support import ALL_21, WORTH_101, position, tiles_of
from tests.support import examples, move, refused

ONE_ROUND = okey101.Rules(rounds=1)
BOTS = [random_bot, idle_bot, easy_bot, greedy_bot, expert_bot]


def turn_by(bot, state):
    """The moves of the rest of seat 0's turn."""
    moves = []
    while state.current_player == 0 and state.phase in ("draw", "discard"):
        moves.append(str(bot(state.view(0, recall=True), Random(0))))
        state = state.apply(moves[-1])
    return moves


@examples(0.5)
@given(any_state, st.booleans())
def test_every_bot_makes_a_listed_move_in_any_state(state, recall):
    for bot in BOTS if not state.is_over else ():
        view = state.view(state.current_player, recall=recall or bot.__name__ == "expert_bot")
        assert bot(view, Random(0)) in state.legal_actions()


@pytest.mark.parametrize("bot", BOTS)
def test_a_bot_needs_its_own_turn_and_its_own_game(bot):
    for state in (unopened(RICH), opened("R1 R2")):
        with refused(IllegalActionError, "not_your_turn"):
            bot(state.view(1), Random(0))
    with refused(TypeError, "wrong_type", "okey_rules.okey101"):
        bot(okey_rules.GameState.new(7).view(0), Random(0))


def test_the_greedy_bot_takes_when_it_may_and_plays_all_that_it_can():
    assert turn_by(greedy_bot, position("R8 Y1 Y2 K13", "R4 R5 R6", offered="R7")) == [
        "take",
        "lay R7 on 0",
        "lay R8 on 0",
        "discard K13",
    ]
    assert move(greedy_bot, unopened(POOR)) == "draw"


@pytest.mark.parametrize("bot", [greedy_bot, expert_bot])
def test_a_bot_keeps_a_lone_tile_that_would_be_fined(bot):
    state = position("K13", "K10 K11 K12", opened=None, others={2: ("melds", "B13")})
    assert state.view(0).fine_for("K13")
    assert state.apply(move(bot, state)).fines == (0, 0, 0, 0)


def test_the_expert_takes_a_tile_that_finishes_or_is_its_last_chance_to_open():
    assert move(expert_bot, unopened(tiles_of(*ALL_21).replace("Y7", "K1"), "Y7")) == "take"
    short = position(tiles_of(*WORTH_101).replace("R13", ""), opened=None, offered="R13", stock=2)
    assert move(expert_bot, short) == "take"


def test_the_idle_bot_discards_what_it_drew():
    state = unopened(RICH, "B10")
    assert turn_by(idle_bot, state) == ["draw", f"discard {state.stock[0]}"]
    assert move(idle_bot, MOMENTS["won"]()) == "deal"


@pytest.mark.parametrize("moment", ["opening", "owing", "busy"])
def test_the_idle_bot_ends_a_half_played_turn(moment):
    *plays, last = turn_by(idle_bot, MOMENTS[moment]())
    assert last.startswith("discard")
    assert bool(plays) == (moment != "busy")


def test_the_driver_plays_the_game_of_its_rules():
    rules = okey101.Rules(rounds=2)
    table = [random_bot, idle_bot, greedy_bot, greedy_bot]
    final = play(table, 7, rules=rules)
    assert (type(final), len(final.results), final.is_over) == (okey101.GameState, 2, True)
    assert final == play(table, 7, rules=rules) != play(table, 8, rules=rules)
    ended = play_from(MOMENTS["opening"](), [greedy_bot] * 4, 7, until="round")
    assert (ended.phase, len(ended.results)) == ("round_over", 1)


def test_a_bot_of_the_other_game_is_a_bot_error_with_a_record():
    with refused(BotError, "bot_raised", "greedy_bot") as caught:
        play([bots.greedy_bot] * 4, 7, rules=ONE_ROUND)
    assert pickle.loads(pickle.dumps(caught.value)).record.start.rules == ONE_ROUND


def test_the_arena_reports_points_of_which_fewer_are_better():
    rules = okey101.Rules(players=2, rounds=2)
    report = arena([greedy_bot, idle_bot], 6, rules=rules)
    greedy, idle = report.standings
    assert (report.rounds, greedy.game_share.value, idle.round_share.value) == (12, 1, 0)
    assert greedy.points_a_round.low < greedy.points_a_round.value < 0
    assert idle.points_a_round.value == idle.points_lost.value / 2 >= 202
    assert "points a round (lower is better)" in str(report)
    assert pickle.loads(pickle.dumps(report)) == report
    with ProcessPoolExecutor(2) as pool:
        assert arena([greedy_bot, idle_bot], 6, rules=rules, executor=pool) == report


def test_the_report_of_classic_okey_has_no_field_for_the_other_game():
    assert "points_a_round" not in attrs.fields_dict(bots.BotStanding)


@pytest.mark.release
@pytest.mark.skipif(not okey_rules.COMPILED, reason="a long match, and the same on both builds")
@pytest.mark.parametrize(("escalating", "lead"), [(False, 8), (True, 5)])
def test_the_expert_scores_less_than_greedy_bots(escalating, lead):
    rules = okey101.Rules(rounds=1, escalating=escalating)
    report = arena([expert_bot, *[greedy_bot] * 3], 1000, "test", rules=rules)
    assert report.difference("expert_bot", "greedy_bot").low > lead


@pytest.mark.parametrize(
    ("hand", "drawn", "discard"),
    [("Y1 Y9", "B2", "B2"), ("R3 Y9", "R7", "Y9"), ("R3 Y9", "K10", "Y9"), ("R3 K10", "R7", "R7")],
)
def test_the_idle_bot_avoids_a_fine_and_keeps_a_wild_if_it_can(hand, drawn, discard):
    state = position(hand, "R4 R5 R6", phase="draw", stock=f"{drawn} B13")
    assert turn_by(idle_bot, state) == ["draw", f"discard {discard}"]
