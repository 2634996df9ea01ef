import pytest
from hypothesis import given

from okey_rules import COMPILED, Hand, Rules, distance, parse_action, rank_discards
from okey_rules.bots import arena, expert_bot, greedy_bot
from tests.support import (
    INDICATOR,
    JUNK,
    MELDS,
    WILD,
    any_state,
    examples,
    last_tiles,
    move,
    position,
    with_twin,
)


def test_it_shows_and_finishes_for_the_most_points():
    assert move(expert_bot, with_twin(1, dealer=0)) == "show"
    assert move(expert_bot, position(Hand(MELDS) + WILD, to_move=0)) == "finish K10"


@pytest.mark.parametrize(("dead", "discards"), [("R2 R2", ["R1", "R3"]), ("K6 K6", ["K5", "K7"])])
def test_it_gives_up_a_wait_on_tiles_that_are_gone(dead, discards):
    hand = "Y1 Y2 Y3 Y4 Y5 Y6 B10 B11 B12 B13 B1 R1 R3 K5 K7"
    state = position(hand, discards=["", "", f"{dead} J", ""], to_move=0)
    assert move(expert_bot, state).split()[1] in discards


@pytest.mark.parametrize(("offered", "action"), [("K6", "take"), ("R9", "draw")])
def test_it_takes_a_tile_that_is_no_nearer_but_gives_many_more_outs(offered, action):
    hand = Hand("R1 R2 R3 Y1 Y2 Y3 Y4 B11 B12 B13 B1 K3 K5 R12")
    state = position(hand, discards=["K4 K4", "", "K10 K10", offered], to_move=0)
    assert distance(hand + offered, INDICATOR) == distance(hand, INDICATOR)
    assert move(expert_bot, state) == action


def test_on_an_empty_stock_it_passes_unless_taking_lets_it_finish():
    assert [move(expert_bot, last_tiles(it, "")) for it in (JUNK, MELDS)] == ["pass", "take"]


def test_of_two_equal_discards_it_keeps_the_one_that_a_draw_could_make_useful():
    hand = "R1 R2 R3 Y1 Y2 Y3 Y4 B11 B12 B13 B1 K3 K5 R7 R12"
    piles = ["R10 R10 R11 R11 R13 R13", "Y12 Y12 K12 K12", "", ""]
    state = position(hand, discards=piles, to_move=0)
    first, second, *_ = rank_discards(hand, INDICATOR, seen=state.view(0, recall=True).seen)
    assert (first.tile, second.tile, first.outs) == ("R7", "R12", second.outs)
    assert move(expert_bot, state) == "discard R12"


@examples(0.2)
@given(any_state.filter(lambda state: not state.is_over))
def test_it_plays_legal_actions_under_any_rules(state):
    assert state.is_legal(parse_action(move(expert_bot, state)))


@pytest.mark.release
@pytest.mark.skipif(not COMPILED, reason="takes many minutes interpreted")
def test_it_wins_more_than_its_share_against_greedy_bots():
    report = arena([expert_bot] + [greedy_bot] * 3, 240, "test", rules=Rules(max_rounds=1))
    assert report.standings[0].round_share.low > 0.25


@pytest.mark.release
@pytest.mark.parametrize("scoring", ["gains", "leftovers"])
def test_it_beats_greedy_bots_under_the_other_forms_of_scoring(scoring):
    rules = Rules(scoring=scoring, max_rounds=1)
    expert, *others = arena([expert_bot] + [greedy_bot] * 3, 800, "test", rules=rules).standings
    assert expert.points_lost.high < min(other.points_lost.low for other in others)


def test_under_leftovers_it_sheds_its_highest_loose_tile_on_its_last_turn():
    hand = "R1 R2 R3 Y7 B7 K7 B2 B3 B4 Y12 Y13 K1 R5 B6"
    dealt = position(hand, discards=["K4", "", "", ""], to_move=0)
    piles, rules = ["", "", "", dealt.stock], Rules(scoring="leftovers")
    state = position(*dealt.hands, stock="K4", discards=piles, to_move=0, rules=rules)
    assert move(expert_bot, state.apply("draw")) == "discard Y13"
