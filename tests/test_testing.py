"""The strategies that users test with."""

import attrs
import pytest
from hypothesis import Phase, find, given, settings
from hypothesis import strategies as st

from okey_rules import STANDARD, OkeyError, Rules, Tile, okey101, solve, testing, wild_for
from tests.support import examples, refused


def reaches(strategy, condition):
    quick = settings(max_examples=2000, phases=[Phase.generate])
    return condition(find(strategy, condition, settings=quick))


@given(st.data(), st.integers(0, 22), st.integers(0, 3))
def test_hands_can_exist_with_their_indicator_and_have_the_size_asked_for(data, fewest, more):
    hand, indicator = data.draw(testing.hands(min_size=fewest, max_size=fewest + more))
    assert fewest <= len(hand) <= fewest + more
    assert indicator is not Tile.J
    assert hand.count(indicator) < 2


@pytest.mark.parametrize(
    "condition",
    [
        lambda hand, indicator: hand.count(wild_for(indicator)) == 2,
        lambda hand, indicator: wild_for(indicator) not in hand and Tile.J in hand,
        lambda *case: solve(*case).pattern == "pairs",
        lambda *case: any(g.faces[-2].number > g.faces[-1].number for g in solve(*case).groups),
    ],
    ids=["two wilds", "a false joker", "pairs", "a high one"],
)
def test_winning_hands_reach_the_hard_cases(condition):
    assert reaches(testing.winning_hands(), lambda case: condition(*case))


@pytest.mark.parametrize("name", attrs.fields_dict(Rules))
def test_rules_vary_every_field(name):
    every = testing.rules()
    assert reaches(every, lambda rules: getattr(rules, name) != getattr(STANDARD, name))


@examples(0.1)
@given(testing.states(rules=Rules(players=2), max_steps=50))
def test_states_are_reached_from_a_new_game(state):
    assert (state.rules.players, state.record().start.step) == (2, 0)
    assert list(state.record().replay())[-1] == state
    assert state.step <= 50


def test_states_reach_the_end_of_a_game():
    assert reaches(testing.states(rules=testing.rules()), lambda state: state.is_over)


@pytest.mark.parametrize(
    "make",
    [
        lambda: testing.hands(min_size=-1),
        lambda: testing.hands(min_size=106),
        lambda: testing.hands(min_size=15, max_size=14),
        lambda: testing.states(max_steps=-1),
    ],
    ids=["negative", "too many", "crossed", "steps"],
)
def test_sizes_that_cannot_be_met_are_refused(make):
    with refused(OkeyError, "bad_argument"):
        make()


@pytest.mark.parametrize(
    "name", ["hands", "winning_hands", "rules", "states", "okey101_rules", "okey101_states"]
)
def test_a_strategy_prints_under_its_name(name):
    assert repr(getattr(testing, name)()) == f"{name}()"


@pytest.mark.parametrize("name", attrs.fields_dict(okey101.Rules))
def test_the_rules_of_101_vary_every_field(name):
    standard = getattr(okey101.STANDARD, name)
    assert reaches(testing.okey101_rules(), lambda rules: getattr(rules, name) != standard)


@pytest.mark.parametrize(
    "condition",
    [
        lambda state: "pairs" in state.opened,
        lambda state: len(state.table) > 11,
        lambda state: state.owed,
    ],
    ids=["opened with pairs", "a busy table", "a tile owed"],
)
def test_the_states_of_101_reach_the_hard_cases(condition):
    assert reaches(testing.okey101_states(), condition)
