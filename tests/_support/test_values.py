"""What holds for every value and every error of the core."""

import copy
import pickle

import attrs
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.vendor.pretty import pretty

import okey_rules
import okey_rules as okey
from okey_rules import Hand, Rules
from tests.support import INDICATOR, JUNK, MELDS, after, position


def small_values():
    full = okey.Hand(MELDS) + "K4"
    won = after(position(full, to_move=0), "finish K4")
    return [
        okey.Tile.R5,
        okey.Color.RED,
        okey.Pattern.PAIRS,
        okey.GroupKind.RUN,
        okey.Phase.DRAW,
        full,
        okey.Rules(players=3, show="never"),
        *map(okey.action_from_id, [0, 53, *range(106, 111)]),
        okey.solve(MELDS, INDICATOR),
        okey.solve(MELDS, INDICATOR).groups[0],
        okey.nearest(JUNK, INDICATOR),
        okey.arrange(JUNK, INDICATOR),
        okey.rank_discards(full, INDICATOR)[-1],
        okey.check_groups(["R1"], INDICATOR),
        okey.check_groups(["R1"], INDICATOR).problems[0],
        okey.build_wall(1),
        won.results[0],
        won.view(0).last_event,
        won.view(1, recall=True),
    ]


def all_values():
    state = okey.GameState.new(7).apply("pass")
    return [*small_values(), state, state.record()]


def test_values_are_equal_hashable_and_picklable():
    for value, again in zip(all_values(), all_values(), strict=True):
        for twin in (again, pickle.loads(pickle.dumps(value))):
            assert (twin, hash(twin), type(twin)) == (value, hash(value), type(value))
        assert all_values().count(value) == 1


def test_a_copy_is_the_value_itself():
    for value in all_values():
        assert copy.copy(value) is copy.deepcopy(value) is value


def test_values_cannot_be_changed():
    for value in all_values():
        for name in attrs.fields_dict(type(value)) if attrs.has(type(value)) else ["value"]:
            with pytest.raises(AttributeError):
                setattr(value, name, None)


def test_the_repr_of_a_small_value_pastes_back():
    for value in small_values():
        pasted = eval(repr(value), vars(okey))
        # A problem's repr has its message in place of the tiles and numbers that the message gives.
        assert repr(pasted) == repr(value) if "Problem(" in repr(value) else pasted == value


@pytest.mark.parametrize(
    ("kind", "call"),
    [
        (okey.NotationError, lambda: okey.Hand("R14")),
        (okey.HandError, lambda: okey.is_winning("R1", "R2")),
        (okey.RulesError, lambda: okey.Rules(players=9)),
        (okey.PositionError, lambda: position("R1", dealer=7)),
        (okey.IllegalActionError, lambda: [*okey.Record(position(), ["deal"]).replay()]),
        (okey.FormatError, lambda: okey.GameState.from_json("{}")),
        (TypeError, lambda: okey.Hand(5)),
    ],
)
def test_each_kind_of_bad_input_has_its_own_error_which_survives_pickling(kind, call):
    with pytest.raises(kind) as caught:
        call()
    error, again = caught.value, pickle.loads(pickle.dumps(caught.value))
    assert isinstance(error, okey.OkeyError)
    assert isinstance(error, ValueError)
    assert (type(again), str(again), vars(again)) == (type(error), str(error), vars(error))


def test_hypothesis_prints_values_by_their_repr():
    assert pretty([Hand("R1 J"), Rules(players=3)]) == "[Hand('R1 J'), Rules(players=3)]"


@given(st.from_type(okey_rules.Event))
def test_hypothesis_builds_an_event_with_an_action(event):
    assert isinstance(event.action, okey_rules.Action)
