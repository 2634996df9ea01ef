from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from okey_rules import GameState, OkeyError, Rules, build_wall
from tests.oracles import game as oracle
from tests.support import BOX, refused

seeds = st.integers() | st.text() | st.binary()


@given(seeds)
def test_the_wall_is_21_stacks_of_five_and_the_indicator(seed):
    wall = build_wall(seed)
    assert [len(stack) for stack in wall.stacks] == [5] * 21
    assert Counter([*sum(wall.stacks, ()), wall.indicator]) == BOX


@given(seeds, st.integers(1, 10**15), st.integers(2, 4))
def test_the_shuffle_is_the_one_in_the_manual(seed, round_number, players):
    wall = build_wall(seed, round_number)
    assert (wall.indicator, list(sum(wall.stacks, ()))) == oracle.wall(seed, round_number)
    state = GameState.new(seed, rules=Rules(players=players))
    assert state.dealer == oracle.first_dealer(seed, players)


def test_a_false_joker_is_never_the_indicator():
    assert {build_wall(seed).indicator for seed in range(500)} == set(BOX) - {"J"}


def test_seeds_of_different_sign_or_type_differ_and_so_do_rounds():
    walls = [*map(build_wall, [1, -1, "1", b"1", "31", 31]), build_wall(1, 2)]
    assert len(set(walls)) == len(walls)


def test_a_seed_may_be_a_numpy_integer():
    assert GameState.new(np.int64(-7)) == GameState.new(-7)


@pytest.mark.parametrize("seed", [None, 1.0, True, [1]])
def test_a_seed_is_an_int_str_or_bytes(seed):
    with refused(TypeError, "wrong_type", "expected a seed: an int, str or bytes, got"):
        GameState.new(seed)


@pytest.mark.parametrize(
    ("fits", "seed", "says"),
    [
        ("x" * 10_000, "x" * 10_001, "the seed is 10,001 long; the limit is 10,000"),
        (b"x" * 10_000, b"x" * 10_001, "the seed is 10,001 long; the limit is 10,000"),
        (2**2048 - 1, 2**2048, "the seed has 2,049 bits; the limit is 2,048"),
        ("\U0001f004", "\ud83c", "the seed '\\ud83c' is not valid Unicode"),
    ],
    ids=["text", "bytes", "number", "half a character"],
)
def test_the_limits_of_a_seed(fits, seed, says):
    assert build_wall(fits).indicator == oracle.wall(fits, 1)[0]
    with refused(OkeyError, "bad_seed", says=says):
        build_wall(seed)


def test_rounds_count_from_one():
    assert build_wall(1) == build_wall(1, 1) != build_wall(1, 10**15)
    for number in (0, 10**15 + 1):
        says = f"round_number must be from 1 to 1,000,000,000,000,000, not {number}"
        with refused(OkeyError, "bad_argument", says=says):
            build_wall(1, number)
    with refused(TypeError, "wrong_type", "expected a round number, got str"):
        build_wall(1, "2")
