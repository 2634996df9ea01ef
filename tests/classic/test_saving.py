import json
import pickle
from importlib.resources import files
from itertools import islice, repeat

import attrs
import jsonschema
import pytest
from hypothesis import given
from hypothesis import strategies as st

from okey_rules import (
    GameState,
    Hand,
    IllegalActionError,
    OkeyError,
    Pass,
    PlayerView,
    Record,
    Rules,
    testing,
)
from tests.support import JUNK, after, any_state, examples, played, position, refused

SCHEMA = json.loads((files("okey_rules") / "schema.json").read_text())
VALIDATOR = jsonschema.Draft202012Validator(SCHEMA)


def views_of(state):
    seats = [*range(state.rules.players), None]
    return [state.view(seat, recall=recall) for seat in seats for recall in (False, True)]


def check_round_trips(value):
    kind = type(value)
    assert json.loads(value.to_json()) == value.to_dict()
    assert kind.from_json(value.to_json()) == kind.from_dict(value.to_dict()) == value


@examples(0.3)
@given(any_state)
def test_states_records_and_views_are_read_back_equal(state):
    for value in (state, state.record(), *views_of(state)):
        check_round_trips(value)


@pytest.mark.long
@examples(0.2)
@given(any_state)
def test_a_state_read_back_keeps_its_recall_and_plays_on_identically(state):
    again = GameState.from_json(state.to_json())
    assert (views_of(again), again.record()) == (views_of(state), state.record())
    for one, other in islice(zip(played(state), played(again), strict=True), 0, 200, 20):
        assert one.to_dict() == other.to_dict()


@examples(0.05)
@given(testing.rules(), st.integers())
def test_a_game_survives_saving_at_every_step(rules, seed):
    rules = attrs.evolve(rules, max_rounds=2, turn_limit=min(rules.turn_limit, 12))
    states = list(played(GameState.new(seed, rules=rules)))
    for state in states:
        assert GameState.from_json(state.to_json()) == state
        for view in views_of(state)[state.step % 3 :: 3]:
            assert PlayerView.from_json(view.to_json()) == view
    assert list(Record.from_json(states[-1].record().to_json()).replay()) == states


@pytest.mark.parametrize(
    ("seed", "text"),
    [(2**64, f"int:{2**64}"), (-1, "int:-1"), ("ç:1", "str:ç:1"), (b"\x00\xff", "bytes:00ff")],
)
def test_a_seed_is_written_as_text_tagged_with_its_type(seed, text):
    state = GameState.new(seed)
    assert state.to_dict()["seed"] == text
    assert state.to_json().isascii()
    check_round_trips(state)


def test_json_may_come_as_bytes_or_with_a_byte_order_mark():
    state = GameState.new(1)
    for text in (state.to_json().encode(), "\ufeff" + json.dumps(state.to_dict(), indent=2)):
        assert GameState.from_json(text) == state


def test_a_dict_may_hold_tiles_in_place_of_their_text():
    state = GameState.new(1)
    assert GameState.from_dict({**state.to_dict(), "wild": state.wild}) == state


def test_brackets_and_quotes_in_a_seed_are_not_nesting():
    check_round_trips(GameState.new('\\"[[[[[[[[[{{{\\'))


@examples(0.1)
@given(any_state)
def test_real_documents_fit_the_schema(state):
    for value in (state, state.record(), *views_of(state)[-3:]):
        VALIDATOR.validate(value.to_dict())
    VALIDATOR.validate(state.view(0, recall=True).sample_state("x").to_dict())


@pytest.mark.long
def test_the_schema_is_valid_and_refuses_what_is_wrong():
    VALIDATOR.check_schema(SCHEMA)
    state = GameState.new(1)
    for document in (state.to_dict(), state.record().to_dict(), state.view(0).to_dict()):
        assert not VALIDATOR.is_valid({**document, "more": 1})
        for name in document:
            assert not VALIDATOR.is_valid({**document, name: 1.5})
            assert not VALIDATOR.is_valid({key: document[key] for key in document if key != name})


def test_equal_states_have_equal_seeds_and_histories():
    model = position(JUNK, discards=["", "", "", "J"], to_move=0)

    def alike(seed):
        return position(
            *model.hands, stock=model.stock, discards=model.discards, to_move=0, seed=seed
        )

    assert alike(0) == model != alike(1)
    assert model != model.record()
    both = position(Hand(JUNK) + "J", to_move=0, rules=Rules(players=2))
    one = after(both, "discard J", "take", "discard J", "take", "discard R1")
    other = after(both, "discard R5", "take", "discard R5", "take", "discard R1")
    assert (one.hands, one.discards, one.step) == (other.hands, other.discards, other.step)
    assert one != other


def test_states_of_one_game_hash_apart():
    assert len({hash(state) for state in islice(played(GameState.new(1)), 50)}) == 50


def test_a_replay_says_where_it_stopped():
    states = []
    says = "action 2: cannot deal: it is time to show the indicator's twin or pass"
    with refused(IllegalActionError, "wrong_phase", says=says) as caught:
        states.extend(Record(GameState.new(7), ["pass", Pass(), "deal"]).replay())
    assert (caught.value.index, [state.step for state in states]) == (2, [0, 1, 2])


def test_a_record_may_start_in_the_middle_of_a_game():
    state = GameState.new(7).apply("pass")
    record = Record(state, iter(["pass"]))
    *_, last = record.replay()
    assert (last.view(0, recall=True), last.record()) == (
        state.apply("pass").view(0, recall=True),
        record,
    )
    check_round_trips(record)


def test_a_record_takes_a_state_and_actions_that_end():
    with refused(TypeError, "wrong_type", "expected a record's start to be a GameState, got int 7"):
        Record(7, [])
    with refused(TypeError, "wrong_type", "expected an iterable of actions, got str"):
        Record(GameState.new(7), "pass")
    with refused(OkeyError, "bad_argument", says="more than 1,000,000 actions must come as a list"):
        Record(GameState.new(7), repeat("pass"))


def test_a_list_of_actions_may_be_longer_than_a_stream(monkeypatch):
    monkeypatch.setattr("okey_rules.engine._game._MOST_STREAMED", 2)
    assert Record(GameState.new(7), ["pass"] * 3).actions == (Pass(),) * 3


@pytest.mark.long
@pytest.mark.parametrize(("turn_limit", "actions"), [(10**6, 100_000), (1, 20_000)])
def test_a_very_long_game_overflows_no_stack(turn_limit, actions):
    state = GameState.new(1, rules=Rules(players=2, show="never", turn_limit=turn_limit))
    for _ in range(actions):
        legal = state.legal_actions()
        state = state.apply(legal[-1] if state.phase == "draw" else legal[0])
    again = pickle.loads(pickle.dumps(state))
    assert (again, hash(again), again.results) == (state, hash(state), state.results)
    assert again.view(0, recall=True) == state.view(0, recall=True)


def test_whole_numbers_load_however_they_are_spelled():
    state = after(GameState.new(7), "show", "discard R3")
    for value in (state, state.record(), state.view(0, recall=True)):
        data = json.loads(value.to_json(), parse_int=float)
        VALIDATOR.validate(data)
        assert type(value).from_dict(data).to_json() == value.to_json()


def test_only_a_game_that_doubles_under_red_and_black_is_of_format_2():
    for double, version in ((False, 1), (True, 2)):
        state = GameState.new(7, rules=Rules(double_red_black=double))
        for value in (state, state.record(), state.view(0)):
            data = value.to_dict()
            assert (data["version"], "double_red_black" in data["rules"]) == (version, double)
            VALIDATOR.validate(data)
            other = {**data, "version": 3 - version}
            assert not VALIDATOR.is_valid(other)
            with refused(OkeyError, "unknown_field" if double else "missing_field", "double_red"):
                type(value).from_dict(other)


def test_format_2_need_not_double():
    view = GameState.new(7).view(0)
    data = view.to_dict()
    data["version"], data["rules"]["double_red_black"] = 2, False
    assert PlayerView.from_dict(data) == view
