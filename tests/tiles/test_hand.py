from collections import Counter
from itertools import cycle

import numpy as np
import pytest
from hypothesis import given

from okey_rules import Hand, HandError, Tile, testing
from tests.oracles.hands import TILES
from tests.support import refused


@given(testing.hands(min_size=0, max_size=105), testing.tiles())
def test_a_hand_is_a_multiset_in_tile_order(case, tile):
    hand = case[0]
    tiles = list(hand)
    assert tiles == sorted(tiles, key=TILES.index)
    assert hand == Hand(reversed(tiles)) == Hand(str(hand)) == Hand(hand)
    assert len(hand) == len(tiles)
    assert (hand.count(tile), tile in hand) == (tiles.count(tile), tile in tiles)
    if tiles.count(tile) < 2:
        assert Counter(hand + tile) == Counter([*tiles, tile])
        assert hand + tile != hand == hand + tile - tile
    assert list(hand) == tiles


def test_a_hand_can_be_the_whole_box():
    assert len(Hand(TILES * 2)) == 106


def test_a_hand_equals_only_a_hand():
    assert Hand("R1") != "R1"
    assert Hand("R1") != Hand("R1 R1")
    assert len({Hand("R1 J"), Hand(["J", Tile.R1]), Hand()}) == 2


def test_the_box_has_two_copies_of_a_tile():
    with refused(HandError, "third_copy", "4 copies of J, but the box has only 2"):
        Hand("R1 R1 J J J J")
    with refused(HandError, "third_copy", "3 copies of R1"):
        Hand("R1 R1") + "R1"


def test_only_a_held_tile_can_be_removed():
    with refused(HandError, "tile_not_held", "the hand holds no R2"):
        Hand("R1") - "R2"


def test_an_endless_iterable_is_refused():
    with refused(HandError, "too_many_tiles", "106"):
        Hand(cycle(Tile))


@pytest.mark.parametrize("tiles", [5, [5], None, b"R1", {"R1": 2}, [["R1"]]])
def test_other_things_are_not_tiles(tiles):
    with refused(TypeError, "wrong_type"):
        Hand(tiles)


@given(testing.hands(min_size=0, max_size=22))
def test_a_hand_is_its_ids_and_its_counts(case):
    ids = [tile.id for tile in case[0]]
    assert case[0].counts() == tuple(map(ids.count, range(53)))
    for kind in (list, bytes, np.array):
        assert Hand.from_ids(kind(ids)) == Hand.from_counts(kind(case[0].counts())) == case[0]


@pytest.mark.parametrize(
    ("counts", "code", "cause"),
    [
        ([0] * 52, "wrong_count", "expected 53 counts, got 52"),
        ([-1] + [0] * 52, "wrong_count", "the count of R1 cannot be -1"),
        ([0] * 52 + [10**9], "third_copy", "1000000000 copies of J"),
    ],
)
def test_impossible_counts_are_refused(counts, code, cause):
    with refused(HandError, code, cause):
        Hand.from_counts(counts)
