"""The coach plays for the game, and its rules change no estimate."""

import pytest

from okey_rules import GameState, Rules, bots, describe, okey101
from okey_rules.analysis import advise, outlook, review
from tests.okey101.moments import POOR, unopened
from tests.okey101.support import WORTH_101
from tests.okey101.support import position as position101
from tests.okey101.support import unopened as holding
from tests.support import JUNK, after, last_tiles, position, texts

CAN_WAIT = "R1 R2 R3 R4 R7 Y7 B7 K7 B11 B12 K3 K4 K5 Y2 Y11"


def advice_in(state):
    return advise(state.view(state.current_player, recall=True))


def classic(hand, scores, **more):
    hands = [hand, None, None, None]
    return GameState.from_position(indicator="Y1", hands=hands, scores=scores, **more)


def last_round_of_101(scores, **rules):
    facts = {"scores": scores, "round_number": 11, "rules": rules}
    return position101("K10 R4 R5 Y1", "B10 B11 B12 B13", **facts)


def ruled(found):
    return {" ".join(texts(it.actions)): it.ruled_out for it in found}


def test_a_finish_that_hands_another_seat_the_game_waits_for_the_wild():
    state = classic(CAN_WAIT, [10, 13, 2, 5], to_move=0)
    found = advice_in(state)
    assert state.apply("finish Y11").winners == (1,)
    assert ruled(found)["finish Y11"] == "loses_game"
    assert texts(found[0].actions) in (["discard Y11"], ["discard B12"])
    assert "Ending the game now would lose it." in describe(found[0])
    (decision,) = review(state.apply("finish Y11").record()).decisions
    assert (decision.played.game_chance, decision.best) == (0, found[0])
    assert "It ends the game as a loss. Better: " in describe(decision)


def test_with_no_hope_left_the_finish_is_taken():
    best = advice_in(classic(CAN_WAIT, [3, 19, 2, 5], to_move=0))[0]
    assert (texts(best.actions)[0][:6], best.game_chance) == ("finish", 0)
    assert describe(best).endswith("as a loss, but no other choice has a real chance.")


def test_a_finish_that_wins_the_game_comes_first():
    best, *others = advice_in(classic(CAN_WAIT, [13, 13, 2, 5], to_move=0))
    assert (best.chance, best.game_chance) == (1, 1)
    assert describe(best).endswith("Each opponent loses 2. It ends the game in first place.")
    assert {it.ruled_out for it in others if it.chance < 1} == {"passes_game"}


def test_a_showing_that_ends_the_game_for_another_seat_is_passed_over():
    state = classic(CAN_WAIT.replace("Y2", "Y1"), [10, 1, 12, 5], dealer=3)
    assert list(ruled(advice_in(state)).items()) == [("pass", None), ("show", "loses_game")]
    assert "No choice was clearly better" in describe(
        review(state.apply("pass").record()).decisions[0]
    )


def test_in_101_the_wild_is_kept_for_the_finish_that_wins_the_game():
    best, finish, *_ = advice_in(last_round_of_101([900, 500, 1200, 1200]))
    assert (texts(best.actions), finish.ruled_out) == (["discard Y1"], "loses_game")
    ahead = advice_in(last_round_of_101([700, 500, 1200, 1200]))[0]
    assert (ahead.chance, ahead.game_chance) == (1, 1)


def test_a_finish_is_scored_by_the_tables_own_numbers():
    best = advice_in(last_round_of_101([0] * 4, win_points=0, not_opened_points=400))[0]
    assert (best.chance, best.points, best.reasons[0].points) == (1, 300, 0)


def test_a_fine_that_waits_for_the_rounds_end_is_counted():
    state = classic(CAN_WAIT, [13, 13, 2, 5], to_move=0).amend([-3, 0, 0, 0], later=True)
    assert ruled(advice_in(state))["finish Y11"] == "loses_game"


@pytest.mark.parametrize("partners", [False, True])
@pytest.mark.parametrize("scoring", ["countdown", "gains", "leftovers"])
def test_the_chance_grows_with_the_lead_and_is_exact_only_at_the_end(scoring, partners):
    rules = Rules(scoring=scoring, partners=partners, max_rounds=3)
    sign = -20 if scoring == "leftovers" else 1
    states = [
        position(JUNK, scores=[10 + sign * it, 10, 9, 10], to_move=1, rules=rules)
        for it in (0, 2, 4)
    ]
    low, middle, high = (outlook(it.view(0, recall=True)).game_chance for it in states)
    assert 0 < low < middle < high < 1
    ended = bots.play([bots.greedy_bot] * 4, 7, rules=rules)
    chances = [outlook(ended.view(seat, recall=True)).game_chance for seat in range(4)]
    assert chances == [seat in ended.winners for seat in range(4)]


def test_a_rule_changes_no_estimate():
    found = advice_in(position(f"{JUNK} K10", to_move=0))
    assert len({it.points for it in found}) == len(found)
    assert any(it.ruled_out for it in found)


def test_a_take_toward_melds_is_not_ruled_out_when_it_is_clearly_better():
    states = []
    bots.play_from(
        GameState.new("reader-C27"),
        [bots.greedy_bot] * 4,
        "reader-C27",
        "round",
        watch=states.append,
    )
    take, draw = advice_in(states[11])
    assert (take.chance > draw.chance, take.points > draw.points) == (True, True)
    assert describe(take).startswith("Take black 3, and end the turn with ")


def test_a_pair_that_would_leave_no_discard_is_no_out():
    state = position101("R7 B1", "B10 B11 B12 B13", "K3 K3", others={1: ("pairs", "Y1 Y5 K6 R2")})
    keeps_seven = next(it for it in advice_in(state) if texts(it.actions) == ["discard B1"])
    assert "R7" not in keeps_seven.outs + keeps_seven.gone
    assert "B9" in keeps_seven.outs + keeps_seven.gone


def test_nothing_is_held_back_when_the_partner_is_about_to_finish():
    state = holding(WORTH_101, others={2: ("melds", "B13")}, stock=16, rules={"partners": True})
    assert after(state, *advice_in(state)[0].actions).opened[0] == "melds"


def test_a_taken_tile_may_be_given_back_though_it_opens():
    hand = "R1 R1 R3 R3 Y5 Y5 B7 B7 K12 R11 R12 Y11 Y12 B11 B12 K10 Y9 B9 R9 K2 Y2"
    state = position101(hand, opened=None, offered="R12", stock=19, rules={"taking": "free"})
    assert ruled(advice_in(state.apply("take")))["draw"] is None
    lost = unopened(POOR, rules=okey101.Rules(taking="free")).apply("take")
    assert describe(advice_in(lost)[0]).startswith("Give it back and draw.")


def test_few_outs_are_named_with_those_that_are_gone():
    hand = "R1 R2 R3 Y7 B7 K7 B12 B13 B1 K2 K3 K5 K6 Y11 R9"
    for gone, told in [
        ("", "4 outs (the wild, black 4)."),
        ("K4 K4", "(the wild; gone: black 4)."),
    ]:
        state = classic(hand, None, to_move=0, discards=["", gone, "", ""])
        assert told in describe(advice_in(state)[0])
    assert "keeps a wild" not in describe(advice_in(last_tiles(JUNK, "K10").apply("draw"))[0])


def test_a_lay_off_names_its_group_briefly():
    state = position101("Y6 R8 B1 K3", "Y7 Y8 Y9 Y10 Y11 Y12", "Y8 B8 K8", stock=0)
    told = describe(advice_in(state)[0])
    assert "Add yellow 6 to the yellow 7\u201312 run." in told
    assert "Add red 8 to the set of 8s." in told


def test_a_showing_that_loses_the_game_is_passed_over_for_even_a_small_chance():
    passing, show = advice_in(classic(f"{JUNK} Y1", [3, 1, 8, 5], dealer=3))
    assert (0 < passing.game_chance < 0.02, show.ruled_out) == (True, "risks_game")
