import copy

from hypothesis.vendor.pretty import pretty

import okey_rules
from okey_rules import Hand, HandError, NotationError
from okey_rules._support._seeds import derived_seed
from tests.support import refused


def test_a_value_is_its_own_copy_and_prints_as_its_repr():
    hand = Hand("R1 R1 J")
    assert (copy.copy(hand) is hand, pretty(hand)) == (True, "Hand('R1 R1 J')")


def test_the_counts_of_a_hand():
    hand = Hand("R1 R1 J")
    assert hand.counts() == (2, *[0] * 51, 1)
    assert Hand.from_counts(hand.counts()) == hand
    with refused(HandError, "third_copy"):
        Hand.from_counts([3, *[0] * 52])
    with refused(NotationError, "bad_number"):
        Hand("R21")


def test_seeds_of_different_types_lead_to_different_seeds():
    assert len({derived_seed(seed, "a purpose") for seed in (1, "1", b"1")}) == 3


def test_names_that_load_on_first_use_are_listed():
    assert set(okey_rules.__all__) <= set(dir(okey_rules))
