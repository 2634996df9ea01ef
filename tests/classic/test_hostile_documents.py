"""A document that is damaged in any way is refused, or else is a game that can be played."""

import copy
import json
from collections import deque
from contextlib import suppress
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from okey_rules import FormatError, GameState, IllegalActionError, PlayerView, Record, Rules
from tests.classic.documents import GONE, KINDS, MOMENTS, change, document, path_of, places
from tests.support import BOX, all_tiles, examples, refused

SHAPES = ["state", "record", "view", "glance"]
ODD = [GONE, None, True, -1, 0, 1, 2, 3, 4, 15, 400, 2**53 + 1, 1.0, "", "J", "K9", "R14", [], {}]
ODD += ["show", "draw", "take", "deal", "discard", "round_over", "game_over", "won", "shown"]


@pytest.mark.parametrize("moment", MOMENTS)
@pytest.mark.parametrize("kind", SHAPES)
def test_undamaged_documents_load(kind, moment):
    data = document(kind, moment)
    assert KINDS[data["kind"]].from_json(json.dumps(data)).to_dict() == data


def play_out(state, rng):
    """Two rounds or the rest of the game: every later round starts from a fair deal."""
    last_round = state.round_number + 1
    while not state.is_over and state.round_number <= last_round:
        assert all_tiles(state) == BOX
        seen = state.view(state.current_player, recall=True)
        state = state.apply(rng.choice(seen.legal_actions()))
    assert GameState.from_json(state.to_json()) == state
    assert PlayerView.from_json(state.view(0, recall=True).to_json()).seat == 0


@pytest.mark.long
@examples(0.3)
@given(st.sampled_from(SHAPES), st.sampled_from(list(MOMENTS)), st.integers())
def test_a_mutated_document_is_refused_with_a_path_or_is_playable(kind, moment, seed):
    rng, real = Random(seed), document(kind, moment)
    found = list(places(real))
    # Most places are tiles in lists, where nearly every change is caught alike.
    weights = [0.1 if len(keys) > 1 and isinstance(keys[-1], int) else 1 for keys, _ in found]
    for _ in range(40):
        data = copy.deepcopy(real)
        for keys, _ in rng.choices(found, weights, k=rng.choice([1, 1, 2])):
            value = rng.choice(ODD) if rng.random() < 0.7 else rng.choice(found)[1]
            with suppress(LookupError, TypeError):  # The first change took the place away.
                change(data, keys, value if value is GONE else copy.deepcopy(value))
        try:
            loaded = KINDS[real["kind"]].from_json(json.dumps(data))
        except FormatError as error:
            refusal = error
        else:
            assert loaded.to_dict() == data
            if data != real:
                play_out(playable(loaded), rng)
            continue
        assert str(refusal).startswith(f"{refusal.path}: ")
        assert str(refusal).isprintable()


def playable(loaded):
    if isinstance(loaded, PlayerView):
        return loaded.sample_state(1)
    if isinstance(loaded, Record):
        with suppress(IllegalActionError):
            return deque(loaded.replay(), maxlen=1)[0]
        return loaded.start
    return loaded


@pytest.mark.parametrize("kind", ["record", "glance"])
def test_a_field_of_the_wrong_type_is_named_by_its_path(kind):
    real = document(kind, "won")
    for keys, _ in places(real):
        if not any(isinstance(key, int) and key > 0 for key in keys):
            data = copy.deepcopy(real)
            change(data, keys, 1.5)
            with pytest.raises(FormatError) as caught:
                KINDS[real["kind"]].from_dict(data)
            assert caught.value.path == path_of(keys)


@pytest.mark.parametrize("kind", SHAPES)
def test_no_object_may_have_an_unknown_field(kind):
    real = document(kind, "won")
    for keys, value in [((), real), *places(real)]:
        if isinstance(value, dict):
            data = copy.deepcopy(real)
            change(data, (*keys, "\x1b[2J"), 1)
            with refused(
                FormatError, "unknown_field", says=f"{path_of(keys)}: unknown field '\\x1b[2J'"
            ):
                KINDS[real["kind"]].from_dict(data)


def test_a_truncated_document_is_refused():
    text = json.dumps(document("state", "playing"))
    for end in range(0, len(text), 37):
        with refused(FormatError, "bad_json", "$: not valid JSON: "):
            GameState.from_json(text[:end])


@pytest.mark.parametrize(
    ("text", "code", "message"),
    [
        (b"\xff", "bad_json", "not valid JSON: 'utf-8' codec"),
        ("9" * 5000, "bad_json", "not valid JSON"),
        ('{"kind": 1, "kind": 2}', "bad_json", "the field 'kind' appears twice"),
        ("NaN", "bad_field", "expected an object, got nan"),
        ("[" * 8 + "]" * 8, "bad_field", "expected an object, got [[["),
        ("[" * 9 + "]" * 9, "too_deep", "$: nested more than 8 deep"),
        ('{"a":' * 100_000, "too_deep", "$: nested more than 8 deep"),
        ("{}", "missing_field", "$.kind: the field is missing"),
    ],
    ids=["bytes", "digits", "twice", "nan", "deepest", "deeper", "far_deeper", "empty"],
)
def test_text_that_is_no_document(text, code, message):
    with refused(FormatError, code, message):
        GameState.from_json(text)


def test_json_is_limited_to_16_megabytes():
    state = GameState.new(1, rules=Rules(players=2))
    assert GameState.from_json(state.to_json().ljust(16_000_000)) == state
    says = "$: 16,000,001 characters of JSON; the limit is 16,000,000"
    with refused(FormatError, "too_large", says=says):
        GameState.from_json(state.to_json().ljust(16_000_001))


def test_json_that_could_not_be_read_back_is_not_written(monkeypatch):
    state = GameState.new(1)
    size = len(json.dumps(state.to_dict(), separators=(",", ":")))
    monkeypatch.setattr("okey_rules.documents._json.LONGEST_JSON", 100)
    says = f"$: {size:,} characters of JSON; the limit is 100, so use to_dict"
    with refused(FormatError, "too_large", says=says):
        state.to_json()


def test_json_is_text():
    with refused(TypeError, "wrong_type", says="expected JSON text, got dict {}"):
        GameState.from_json({})


@given(st.text() | st.binary() | st.text('[]{}",:\\0-e.ntf '))
def test_any_text_is_refused_as_a_document(text):
    for kind in KINDS.values():
        with pytest.raises(FormatError):
            kind.from_json(text)


def test_a_dict_that_holds_itself_is_refused():
    data = document("state", "playing")
    data["start"]["hands"][0] = data["start"]["hands"]
    with refused(FormatError, "bad_field", "$.start.hands[0][0]: expected a tile"):
        GameState.from_dict(data)
