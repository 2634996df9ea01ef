from collections import Counter

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from okey_rules import Hand, Rules, arrange, okey101, wild_for
from tests.oracles.hands import wild_of
from tests.support import cases_up_to


@pytest.mark.parametrize(
    ("hand", "goal", "groups", "points"),
    [
        ("R1 R1 Y5 B9 K10", "tiles", "R1 R1 | B9 K10=B9", 20),
        ("J J R1", "tiles", "J=K10 J=K10", 20),
        ("R1 Y1 K10 K10", "tiles", "R1 K10=R1 | Y1 K10=Y1", 4),
        ("R1 Y1 K10 K10", "points", "K10 K10", 20),
        ("R13 R13 K10 K10", "points", "R13 K10=R13 | R13 K10=R13", 52),
    ],
)
def test_arranging_in_pairs(hand, goal, groups, points):
    best = arrange(hand, "K9", pattern="pairs", goal=goal)
    assert (" | ".join(map(str, best.groups)), best.points) == (groups, points)


@given(cases_up_to(22))
def test_an_arrangement_has_the_most_pairs(case):
    counts = Counter(map(str, case[0]))
    wilds = counts.pop(wild_of(case[1]), 0)
    singles = sum(count % 2 for count in counts.values())
    most = (counts.total() - singles) // 2 + min(wilds, (wilds + singles) // 2)
    best = arrange(*case, rules=Rules(), pattern="pairs")
    assert (len(best.groups), len(best.leftover)) == (most, len(case[0]) - 2 * most)


@given(cases_up_to(22), st.sampled_from(["tiles", "points", "leftover"]))
@example((Hand("K9 Y13 R1"), "K9"), "tiles")
def test_the_twin_pairs_with_any_tile_where_the_rules_say_so(case, goal):
    hand, indicator = case
    hand = hand if indicator in hand else Hand([indicator, *list(hand)[:21]])
    rules = okey101.Rules(twin_pairs="any")
    best = arrange(hand, indicator, pattern="pairs", rules=rules, goal=goal)
    assert Hand([*best.leftover, *(tile for it in best.groups for tile in it.tiles)]) == hand
    if goal == "tiles":
        free = 1 + hand.count(wild_for(indicator))
        pairs = sum(hand.count(it) == 2 for it in set(hand) - {wild_for(indicator)})
        assert len(best.groups) == min(len(hand) // 2, pairs + free)


def test_the_twin_takes_the_dearest_single_and_never_the_wild():
    rules = okey101.Rules(twin_pairs="any")
    best = arrange("K9 Y13 R1 K10 B12", "K9", pattern="pairs", goal="points", rules=rules)
    assert (len(best.groups), str(best.leftover)) == (2, "R1")
