"""What the code that serves both games is told by each."""

from statistics import fmean

import pytest

from okey_rules import GameState, Hand, OkeyError, Rules
from okey_rules.variants import game_named, game_of_document, game_of_view
from tests.okey101.moments import MOMENTS
from tests.support import MELDS, position, refused

CLASSIC, OKEY_101 = game_named("classic"), game_named("101")


@pytest.mark.parametrize(
    ("rules", "rewards"),
    [
        (Rules(), [5, 1, -3, -3]),
        (Rules(scoring="gains", partners=True), [0.5, -0.5, 0.5, -0.5]),
    ],
    ids=["countdown", "gains"],
)
def test_a_showing_and_a_win_are_rewarded_apart(rules, rewards):
    hands = Hand(MELDS) + "J", "K9 R5 R9 R12 Y1 Y8 Y10 B3 B5 B11 K4 K8 K13 Y13"
    won = position(*hands, to_move=0, shown_by=1, rules=rules).apply("finish J")
    assert CLASSIC.round_rewards(won.results[-1], rules) == rewards


def test_the_game_of_a_value():
    assert game_of_document(MOMENTS["won"]().to_dict()) is OKEY_101
    assert game_of_document([]) is CLASSIC
    with refused(TypeError, "wrong_type", "a PlayerView"):
        game_of_view(GameState.new(7))


def test_rewards_are_those_of_a_result_and_ignore_amendments():
    won = position(Hand(MELDS) + "J", to_move=0).apply("finish J")
    assert won.amend([5, 0, 0, 0]).apply("deal").rewards(0) == won.rewards() == (6, -2, -2, -2)
    with refused(OkeyError, "bad_argument", "no result 1"):
        won.rewards(1)
    ended = MOMENTS["won"]()
    points = ended.results[-1].points
    assert ended.rewards() == tuple(fmean(points) - it for it in points)
