from collections import Counter

import pytest
from hypothesis import given

from okey_rules import arrange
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
    best = arrange(*case, pattern="pairs")
    assert (len(best.groups), len(best.leftover)) == (most, len(case[0]) - 2 * most)
