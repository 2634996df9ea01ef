"""Under K9, K10 is wild."""

from random import Random

import pytest
from hypothesis import given

from okey_rules import FormatError, Hand, okey101, testing
from okey_rules.bots import play
from okey_rules.bots.okey101 import expert_bot, greedy_bot, idle_bot
from tests.okey101.moments import POOR, RICH, opened, unopened
from tests.okey101.support import assert_refused
from tests.support import after, examples, move, refused, texts

FREE = okey101.Rules(taking="free")
FINED = okey101.Rules(taking="free", giving_back_fine=101)


def test_a_tile_that_cannot_be_used_may_be_taken_and_can_only_be_given_back():
    taken = unopened(POOR, rules=FREE).apply("take")
    assert (taken.phase, texts(taken.legal_actions())) == ("discard", ["draw"])
    assert okey101.best_plays(taken.view(0)) == ()
    assert_refused(taken, "discard K1", "tile_owed")
    assert_refused(taken, "take", "wrong_phase")


@pytest.mark.parametrize(("rules", "fine"), [(FREE, 0), (FINED, 101)])
def test_giving_back_leaves_what_a_draw_would_have(rules, fine):
    start = unopened(POOR, rules=rules)
    given_back, drawn = after(start, "take", "draw"), start.apply("draw")
    for name in ("hands", "discards", "stock", "taken", "owed", "phase"):
        assert getattr(given_back, name) == getattr(drawn, name)
    assert given_back.legal_actions() == drawn.legal_actions()
    assert given_back.fines == (fine, 0, 0, 0)


def test_a_tile_is_given_back_only_before_the_first_play():
    taken = opened("R3 R5 Y1 Y9", "R7", rules=FREE).apply("take")
    assert texts(taken.legal_actions())[:2] == ["draw", "lay R3 on 0"]
    assert_refused(taken.apply("lay R3 on 0"), "draw", "wrong_phase")
    assert_refused(taken.apply("lay R3 on 0"), "discard Y1", "tile_owed")
    assert_refused(opened("R3 Y1", "R7").apply("take"), "draw", "wrong_phase")


def test_others_forget_a_tile_that_was_given_back_and_can_sample_meanwhile():
    taken = unopened(POOR, rules=FREE).apply("take")
    view = taken.view(2, recall=True)
    assert view.known[0] == Hand("K1")
    assert view.sample_state(1).apply("draw").discards[3] == ("K1",)
    assert taken.apply("draw").view(2, recall=True).known[0] == Hand("")


def test_a_view_in_which_a_tile_is_given_back_needs_that_rule():
    data = after(unopened(POOR, rules=FREE), "take", "draw").view(1, recall=True).to_dict()
    data["rules"] |= {"taking": "usable", "giving_back_fine": 1}
    with refused(FormatError, "bad_history", "draw by seat 0"):
        okey101.PlayerView.from_dict(data)


@examples(0.3)
@given(testing.okey101_states(rules=FINED, max_steps=40))
def test_states_and_views_are_saved_in_format_3_and_come_back(state):
    for value in (state, state.view(0, recall=True), state.view(1), state.view(None, recall=True)):
        assert value.to_dict()["version"] == 3
        assert type(value).from_json(value.to_json()) == value


def test_the_greedy_bot_plays_the_same_game_as_under_the_standard_rules():
    games = [
        play([greedy_bot] * 4, 7, rules=okey101.Rules(rounds=1, taking=taking)).record().actions
        for taking in ("usable", "free")
    ]
    assert games[0] == games[1]
    assert okey101.TakeDiscard() in games[0]


@pytest.mark.parametrize("bot", [idle_bot, greedy_bot, expert_bot])
def test_bots_leave_or_give_back_a_tile_that_they_cannot_use(bot):
    start = unopened(POOR, rules=FINED)
    assert (move(bot, start), move(bot, start.apply("take"))) == ("draw", "draw")


@pytest.mark.parametrize(("rules", "verb"), [(FREE, "draw"), (FINED, "lay")])
def test_the_idle_bot_plays_a_taken_tile_only_to_avoid_a_fine(rules, verb):
    view = unopened(RICH, "B10", rules=rules).apply("take").view(0)
    assert str(idle_bot(view, Random(0))).startswith(verb)
