"""Views, sampling and saving, also in the middle of a turn."""

import copy
import json
import pickle
from collections import Counter
from contextlib import suppress
from itertools import islice
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

import okey_rules
from okey_rules import FormatError, Hand, OkeyError, Tile, okey101
from okey_rules.okey101 import GameState, PlayerView, Record
from tests.classic.documents import GONE, change, keys_of, places
from tests.classic.test_saving import VALIDATOR
from tests.okey101.moments import MOMENTS, any_state, opened, played
from tests.okey101.support import position
from tests.oracles.hidden import contents
from tests.support import BOX, after, examples, refused

moments = st.sampled_from(list(MOMENTS)).map(lambda name: MOMENTS[name]())
states = any_state | moments


def views_of(state):
    return [state.view(seat, recall=it) for seat in (0, 1, None) for it in (False, True)]


def check_saving(state):
    for value in (state, state.record(), Record(state, []), *views_of(state)):
        assert type(value).from_json(value.to_json()) == value == pickle.loads(pickle.dumps(value))
        assert hash(value) == hash(copy.deepcopy(value))


@pytest.mark.parametrize("moment", MOMENTS)
def test_each_moment_is_read_back_equal_and_fits_the_schema(moment):
    state = MOMENTS[moment]()
    check_saving(state)
    for value in (state, Record(state, []), state.view(0, recall=True)):
        VALIDATOR.validate(value.to_dict())
    assert not VALIDATOR.is_valid({**state.to_dict(), "plays": ["lay"]})


@examples(0.2)
@given(any_state)
def test_reachable_states_are_read_back_equal(state):
    check_saving(state)


def test_the_games_do_not_read_each_others_documents():
    for kind, other in [(GameState, okey_rules.GameState), (okey_rules.GameState, GameState)]:
        with refused(FormatError, "wrong_kind", "okey101/state"):
            kind.from_json(other.new(7).to_json())
    assert GameState.new(7) != okey_rules.GameState.new(7)


def all_tiles(state):
    places = [*state.hands, *state.discards, state.stock, [state.indicator]]
    return Counter(tile for place in [*places, *(it.tiles for it in state.table)] for tile in place)


@examples(0.3)
@given(states, st.integers())
def test_a_sample_gives_the_same_view_and_can_be_played_and_saved(state, seed):
    half_way = state.opening and state.opened[state.current_player] is None
    for view in views_of(state):
        if (state.owed or half_way) and view.seat != state.current_player:
            with refused(OkeyError, "mid_turn"):
                view.sample_state(seed)
            continue
        sample = view.sample_state(seed)
        assert sample.view(view.seat, recall=view.events is not None) == view
        *_, later = islice(played(sample), 8)
        assert (GameState.from_dict(later.to_dict()), all_tiles(later)) == (later, BOX)


@examples(0.3)
@given(states)
def test_a_view_agrees_with_its_state(state):
    shared = ["table", "owners", "opened", "to_open", "taken", "owed", "plays", "opening", "fines"]
    for view in views_of(state):
        for name in [*shared, "scores", "results", "winners"]:
            assert getattr(view, name) == getattr(state, name)
        is_mover = view.seat == state.current_player
        assert view.legal_actions() == (state.legal_actions() if is_mover else ())
        assert not Counter(tile for it in state.table for tile in it.tiles) - Counter(view.seen)


@pytest.mark.parametrize("moment", ["opening", "owing", "busy"])
@pytest.mark.parametrize("seat", [0, None])
def test_what_a_seat_cannot_see_does_not_show(moment, seat):
    one = MOMENTS[moment]().record().to_dict()
    other = copy.deepcopy(one)
    hands, stock = other["start"]["hands"], other["start"]["stock"]
    hands[2], hands[3], stock[:], other["seed"] = hands[3], hands[2], stock[::-1], "int:99"
    for pair in zip(*(Record.from_dict(game).replay() for game in (one, other)), strict=True):
        mine, theirs = (state.view(seat, recall=True) for state in pair)
        assert pair[0].hands != pair[1].hands
        assert (repr(mine), pickle.dumps(mine)) == (repr(theirs), pickle.dumps(theirs))
        kinds, words, _ = contents(mine)
        assert words == {"full_sets", "hands", "usable", "never"}
        assert not kinds & {"Table101", "Turn", "Round", "Move", "list", "bytes"}


def test_a_wild_won_by_a_swap_is_known_until_it_is_played():
    state = MOMENTS["owing"]()
    assert state.view(2, recall=True).known[0] == Hand("R9 K10")
    assert state.apply("lay K10=R8 on 0").view(2, recall=True).known[0] == Hand("R9")


def test_a_turn_that_the_house_rules_forbid_is_refused():
    state = after(opened("R2 R3 Y2 Y4"), "lay R3 on 0", "lay R2 on 0")
    data = Record(state, []).to_dict()
    data["rules"]["lay_off_limit"] = 1
    with refused(FormatError, "bad_history", "plays"):
        Record.from_dict(data)


@pytest.mark.parametrize(
    ("moment", "changes", "code", "path"),
    [
        ("busy", {"table[0].faces[0]": "R2"}, "not_a_group", "table[0]"),
        ("busy", {"owners[0]": 2}, "not_opened", "owners[0]"),
        ("busy", {"owners[0]": GONE}, "wrong_count", "owners"),
        ("busy", {"fines[0]": -1}, "out_of_range", "fines"),
        ("busy", {"opening": 1}, "bad_field", "opening"),
        ("busy", {"plays[0]": "draw"}, "bad_field", "plays[0]"),
        ("busy", {"plays[0]": "LAY K7 on 1"}, "bad_field", "plays[0]"),
        ("busy", {"plays[2]": "lay R3 on 9"}, "bad_history", "plays"),
        ("busy", {"plays[2]": "lay R4 on 0"}, "bad_history", "plays"),
        ("busy", {"plays[2]": "swap R3 on 0"}, "bad_history", "plays"),
        ("busy", {"rules.swap": "never"}, "bad_history", "plays"),
        ("busy", {"plays": []}, "bad_history", "events[2]"),
        ("busy", {"opening": True}, "bad_history", "plays"),
        ("busy", {"taken": "Y13"}, "bad_history", "plays"),
        ("owing", {"taken": None, "owed": None}, "bad_history", "events[0]"),
        ("opening", {"to_open[0]": 200}, "dead_end", "plays"),
        ("opening", {"owed": None}, "bad_history", "plays"),
        ("opening", {"plays": []}, "not_opened", "owners[0]"),
        ("dealt", {"phase": "show"}, "wrong_count", "hands[0]"),
        ("won", {"owed": "R1"}, "wrong_phase", "plays"),
        ("won", {"results[0].dealer": 1}, "bad_history", "results"),
        ("won", {"results[0].hands[0]": ["J"]}, "bad_history", "results"),
        ("won", {"events[1].action": "lay R7 on 1"}, "bad_history", "events[1]"),
        ("next", {"results[0].discard": None}, "bad_history", "results[0]"),
        ("next", {"results[0].indicator": "J"}, "bad_history", "results[0]"),
        ("next", {"results[0].winner": 1}, "bad_history", "results[0]"),
        ("next", {"results[0].opened": ["pairs"] * 4}, "bad_history", "results[0]"),
        ("next", {"results[0].multiplier": 4}, "bad_history", "results[0]"),
        ("next", {"results[0].points[2]": 202}, "bad_history", "results[0]"),
    ],
)
def test_a_start_that_does_not_add_up(moment, changes, code, path):
    data = Record(MOMENTS[moment](), []).to_dict()
    for place, value in changes.items():
        change(data if place.startswith("rules") else data["start"], keys_of(place), value)
    with refused(FormatError, code) as caught:
        Record.from_dict(data)
    assert caught.value.path == f"$.start.{path}"


@examples(4)
@given(moments, st.sampled_from([0, 1, 2, 3]), st.integers())
def test_a_damaged_document_is_refused_or_plays_to_its_end(state, kind, seed):
    value = [state, Record(state, []), state.view(0, recall=True), state.view(1)][kind]
    data, rng = value.to_dict(), Random(seed)
    others = [*Tile, None, 0, 1, 3, -1, True, [], "pairs", "draw", "lay R7 on 0", "swap J on 1"]
    found = [keys for keys, _ in places(data) if "stock" not in keys and "hands" not in keys]
    change(data, rng.choice(found), rng.choice([GONE, *others, *others[53:] * 4]))
    try:
        loaded = type(value).from_json(json.dumps(data))
    except FormatError:
        return
    if isinstance(loaded, PlayerView):
        assert PlayerView.from_dict(loaded.to_dict()) == loaded
    else:
        start = loaded.start if isinstance(loaded, Record) else loaded
        assert all(it.legal_actions() or it.is_over for it in islice(played(start), 12))


def test_a_state_opens_after_both_copies_of_a_tile_were_laid_off():
    state = after(opened("R7 R7 Y1 Y2"), "lay R7 on 0", "lay R7 on 1")
    data = Record(state, []).to_dict()
    assert Record.from_dict(data).start.view(0) == state.view(0)


def test_a_run_with_a_high_one_cannot_lie_on_the_table():
    data = Record(opened("R1", table=["R11 R12 R13"]), []).to_dict()
    data["start"]["hands"][0] = ["R11"]
    data["start"]["table"][0] |= {"tiles": ["R12", "R13", "R1"], "faces": ["R12", "R13", "R1"]}
    with refused(FormatError, "not_a_group", "table[0]"):
        Record.from_dict(data)


def damaged(value):
    """Each copy of some data with one list emptied, shortened or lengthened."""
    if isinstance(value, list):
        yield from ([], value[1:], value + value[:1]) if value else ()
        for at, item in enumerate(value[:2]):
            yield from ([*value[:at], it, *value[at + 1 :]] for it in damaged(item))
    elif isinstance(value, dict):
        for name, item in value.items():
            yield from (value | {name: it} for it in damaged(item))


@pytest.mark.parametrize("seat", [0, 1])
@pytest.mark.parametrize("actions", [["take"], ["take", "lay R7 on 0"]])
def test_a_view_with_a_list_of_the_wrong_length_is_a_format_error(seat, actions):
    state = after(position("B9 Y1", "R4 K10 R6", offered="R7"), *actions)
    for data in damaged(state.view(seat, recall=True).to_dict()):
        with suppress(FormatError):
            assert okey101.PlayerView.from_dict(data).to_dict() == data


def test_a_result_has_no_bonus_that_the_rules_lack():
    rules = okey101.Rules(lost_wild_fine=1)
    view = (
        after(opened("R7 Y1", rules=rules), "lay R7 on 0", "discard Y1", "deal").view(0).to_dict()
    )
    view["results"][0]["bonuses"] = [5, 0, 0, 0]
    with pytest.raises(FormatError, match="no opening_bonuses"):
        okey101.PlayerView.from_dict(view)
