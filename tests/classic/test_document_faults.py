"""Each thing that can be wrong with a document, and what the error says of it."""

import re

import pytest

from okey_rules import FormatError, GameState, PlayerView, Record
from tests.classic.documents import GONE, KINDS, change, document, keys_of
from tests.support import after, refused

REASONS = "'won' or 'stock_empty' or 'turn_limit' or 'shown'"


def check(kind, moment, changes, code, says):
    data = document(kind, moment)
    load = KINDS[data["kind"]].from_dict
    for path, value in changes.items():
        change(data, keys_of(path), value)
    with refused(FormatError, code, says=says) as caught:
        load(data)
    assert caught.value.path == says.partition(":")[0]


@pytest.mark.parametrize(("kind", "other"), [("state", "view"), ("record", 1), ("view", "state")])
def test_a_document_of_another_kind(kind, other):
    says = f"$.kind: expected {kind!r}, got {other!r}"
    check(kind, "playing", {"kind": other, "rules": GONE}, "wrong_kind", says)


@pytest.mark.parametrize("kind", KINDS)
def test_a_document_of_a_later_version(kind):
    says = "$.version: this release reads format 1 or 2 or 3 or 4, not 5"
    check(kind, "playing", {"version": 5, "rules": GONE}, "unknown_version", says)


def test_a_missing_field():
    says = "$.start.stock: the field is missing"
    check("state", "playing", {"start.stock": GONE}, "missing_field", says)


SEAT = "expected an integer from 0 to 3, got"
SEED = "expected 'int:', 'str:' or 'bytes:' and a seed"


@pytest.mark.parametrize(
    ("kind", "path", "value", "message"),
    [
        ("record", "rules", [], "expected an object, got []"),
        ("record", "rules.players", 5, "players must be a whole number from 2 to 4, not 5"),
        ("record", "seed", 7, SEED),
        *(
            ("record", "seed", seed, SEED)
            for seed in ["8", "int:07", "int:x", "bytes:AB", "bytes:a", "float:1"]
        ),
        ("record", "actions", "draw", "expected a list, got 'draw'"),
        ("record", "start.dealer", 4, f"{SEAT} 4"),
        ("record", "start.shown_by", -1, f"{SEAT} -1"),
        ("record", "start.turn", True, "expected an integer, got True"),
        ("record", "start.scores", [20] * 3, "expected 4 entries, got 3"),
        ("record", "start.indicator", "red 5", "expected a tile such as 'R5', got 'red 5'"),
        ("record", "start.results[0].reason", "", f"expected {REASONS}, got ''"),
        ("record", "start.events[0].action", "", "expected an action such as 'discard R5', got ''"),
        ("view", "step", "1", "expected an integer, got '1'"),
        ("view", "known[0]", 1, "expected a list, got 1"),
        ("view", "stock_size", 107, "expected an integer from 0 to 106, got 107"),
        ("view", "discard_sizes[0]", -1, "expected an integer from 0 to 106, got -1"),
    ],
)
def test_a_bad_field(kind, path, value, message):
    check(kind, "won", {path: value}, "bad_field", f"$.{path}: {message}")


def test_rules_that_conflict():
    changes = {"rules.players": 3, "rules.partners": True}
    check("view", "won", changes, "bad_field", "$.rules: partners needs 4 players, not 3")


def code_of(says):
    """A position's problem keeps its code in a document."""
    codes = {
        "third_copy": r".* cop(y|ies) of",
        "wrong_count": r"hand",
        "bad_showing": r"shown_by|phase: nobody",
        "wrong_phase": r"phase|current_player",
        "out_of_range": r"turn|scores",
        "bad_history": r"results|events|last_event",
        "missing_tiles": r"stock",
    }
    return next(code for code, pattern in codes.items() if re.match(pattern, says))


NOT_A_WIN = "results[0]: the groups are not a win"
NOT_THIS_ROUND = "results: the last is not that of this round"
GO_WITH = "results[0]: a winner, a win and a discard go with the reason 'won', and only with it"
NOBODY_TO_ASK = "phase: nobody is left to be asked to show"
PAIR = {"kind": "pair", "tiles": ["B5", "B5"], "faces": ["B5", "B5"]}
RUN = {"kind": "run", "tiles": ["K7", "K8", "K9"], "faces": ["K7", "K8", "K9"]}


@pytest.mark.parametrize(
    ("moment", "changes", "says"),
    [
        ("playing", {"stock": lambda stock: [*stock, "J"]}, "stock: a third copy of J"),
        ("playing", {"phase": "draw"}, "hands[3]: 15 tiles, but in the draw phase seat 3 holds 14"),
        ("asking", {"current_player": None}, "current_player: nobody is to move"),
        ("asking", {"shown_by": 2}, NOBODY_TO_ASK),
        ("asking", {"rules.show": "first_turn"}, NOBODY_TO_ASK),
        ("asking", {"turn": 1}, "phase: showing comes before the first discard"),
        ("won", {"phase": "game_over"}, "phase: game_over does not fit the scores and the round"),
        ("won", {"scores[1]": 0}, "phase: round_over does not fit the scores and the round"),
        ("won", {"current_player": 2}, "current_player: it is not the next dealer"),
        ("shown", {"current_player": 1}, "current_player: it is not the next dealer"),
        ("won", {"turn": 401}, "turn: 401: turns count from 0, and the round ends at 400"),
        ("won", {"results": lambda one: one * 2}, "results: more results than ended rounds"),
        ("dealt", {"round_number": 1}, "results: more results than ended rounds"),
        ("won", {"results": []}, NOT_THIS_ROUND),
        ("won", {"results[0].win": None}, GO_WITH),
        (
            "shown",
            {"results[0].reason": "stock_empty"},
            "hands[1]: 15 tiles, but in the game_over phase seat 1 holds 14",
        ),
        (
            "shown",
            {"results": lambda one: [*one, {**one[0], "reason": "stock_empty"}]},
            "hands[1]: 15 tiles, but in the game_over phase seat 1 holds 14",
        ),
        ("won", {"results[0].dealer": 1}, NOT_THIS_ROUND),
        ("won", {"results[0].discard": "K4"}, NOT_THIS_ROUND),
        ("won", {"results[0].win.groups[0].tiles[1]": "R2"}, NOT_THIS_ROUND),
        ("limit", {"turn": 399}, NOT_THIS_ROUND),
        ("limit", {"results[0].reason": "stock_empty"}, NOT_THIS_ROUND),
        ("no stock", {"results[0].reason": "turn_limit"}, NOT_THIS_ROUND),
        ("no stock", {"results[0].reason": "shown"}, NOT_THIS_ROUND),
        ("dealt", {"results[0].reason": "turn_limit"}, GO_WITH),
        ("dealt", {"results[0].discard": None}, GO_WITH),
        (
            "dealt",
            {"results[0].indicator": "J"},
            "results[0]: the indicator cannot be J, a false joker",
        ),
        (
            "dealt",
            {"results[0]": lambda won: {**won, **dict.fromkeys(["winner", "win", "discard"])}}
            | {"results[0].reason": "shown"},
            "results[0]: the round ended by showing, but nobody showed",
        ),
        ("dealt", {"results[0].win.pattern": "pairs"}, NOT_A_WIN),
        ("dealt", {"results[0].win.groups[0]": GONE}, NOT_A_WIN),
        ("dealt", {"results[0].win.groups[0].kind": "set"}, NOT_A_WIN),
        ("dealt", {"results[0].win.groups[0].faces": ["R1", "R2", "R3", "R4"]}, NOT_A_WIN),
        ("dealt", {"results[0].win.groups[0].tiles[0]": "R4"}, NOT_A_WIN),
        ("dealt", {"results[0].win.groups[0]": RUN, "results[0].discard": "K9"}, NOT_A_WIN),
        ("dealt", {"results[0].win.groups": lambda all: [PAIR, RUN, all[0], *all[2:]]}, NOT_A_WIN),
        ("dealt", {"rules.high_one": False}, NOT_A_WIN),
        (
            "dealt",
            {"results[0].losses[1]": 4},
            "results[0]: the losses (0, 4, 2, 2) do not follow from the win and the showing",
        ),
        ("asking", {"events[0].step": 0}, "events[0]: pass has the wrong step or tile"),
        ("asking", {"events[0].tile": "J"}, "events[0]: pass has the wrong step or tile"),
        ("playing", {"events[2].step": 9}, "events[2]: take has the wrong step or tile"),
        ("playing", {"events[2].tile": None}, "events[2]: take has the wrong step or tile"),
        ("playing", {"events[0].tile": "J"}, "events[0]: show has the wrong step or tile"),
        ("playing", {"events[1].tile": "J"}, "events[1]: discard R5 has the wrong step or tile"),
        (
            "playing",
            {"events[4].action": "deal", "events[4].tile": None},
            "events[4]: deal has the wrong step or tile",
        ),
        ("playing", {"events[2].tile": "J"}, "events: seat 2 does not hold what it took or showed"),
    ],
)
def test_a_start_that_does_not_add_up(moment, changes, says):
    inside = {f"start.{p}".replace("start.rules", "rules"): v for p, v in changes.items()}
    check("record", moment, inside, code_of(says), f"$.start.{says}")


def test_a_state_whose_record_cannot_be_replayed():
    says = "$.actions[1]: action 1: cannot draw: it is time to discard"
    check("state", "playing", {"actions[1]": "draw"}, "impossible", says)


@pytest.mark.parametrize(
    ("kind", "path", "value", "right"),
    [
        ("state", "scores[0]", 20, 19),
        ("state", "scores[0]", 19.5, 19),
        ("state", "current_player", 4, 3),
        ("state", "hands[2][0]", "J", "R2"),
        ("view", "wild", "K9", "K10"),
        ("view", "step", 4, 5),
        ("view", "stock_size", 46, 47),
        ("view", "known[2][0]", "R2", "R5"),
        ("view", "discard_tops[2]", None, "R1"),
        ("view", "events[4].tile", "J", None),
    ],
)
def test_a_field_that_contradicts_the_others(kind, path, value, right):
    says = f"$.{path}: expected {right!r}, which follows from the other fields, got {value!r}"
    check(kind, "playing", {path: value}, "impossible", says)


def test_a_state_with_a_tile_too_many():
    says = "$.stock: expected 47 entries, got 48"
    check("state", "playing", {"stock": lambda stock: [*stock, "J"]}, "bad_field", says)


@pytest.mark.parametrize(
    ("kind", "changes", "says"),
    [
        ("view", {"hand": ["J"] * 3}, "hand: 3 copies of J, but the box has only 2"),
        (
            "view",
            {"hand": lambda hand: [*hand, "J"]},
            "hand: 15 tiles, but in the discard phase seat 2 holds 14",
        ),
        (
            "view",
            {"hand_sizes[0]": 13},
            "hand_sizes[0]: 13 tiles, but in the discard phase seat 0 holds 14",
        ),
        ("view", {"discards[0]": ["R2", "R2"]}, "discards[0]: a third copy of R2"),
        (
            "glance",
            {"discard_tops": ["R2", None, "R2", None]},
            "discard_tops[2]: a third copy of R2",
        ),
        ("view", {"events[0].tile": "J"}, "events[0]: show has the wrong step or tile"),
        ("glance", {"last_event.step": 0}, "last_event: draw has the wrong step or tile"),
        (
            "glance",
            {"last_event": {"step": 5, "seat": 2, "action": "take", "tile": "J"}},
            "last_event: seat 2 does not hold what it took or showed",
        ),
        ("view", {"scores[0]": -1}, "scores: a score of -1 has ended the game"),
    ],
)
def test_a_view_that_no_state_gives(kind, changes, says):
    check(kind, "playing", changes, code_of(says), f"$.{says}")


@pytest.mark.parametrize(
    ("changes", "path"),
    [
        ({"events[1].action": "discard K1", "events[1].tile": "K1"}, "events[1]"),
        ({"shown_by": 3}, "events[0]"),
        ({"turn": 300}, "events[0]"),
        ({"turn": 0}, "events[1]"),
        ({"events[0].seat": 1}, "events"),
        ({"current_player": 2}, "events[1]"),
        ({"dealer": 1}, "events[0]"),
        ({"rules.show": "first_turn", "turn": 5}, "events[0]"),
    ],
)
def test_a_view_whose_events_do_not_lead_to_it(changes, path):
    data = after(GameState.new(7), "show", "discard R3").view(1, recall=True).to_dict()
    for place, value in changes.items():
        change(data, keys_of(place), value)
    with refused(FormatError, "bad_history") as caught:
        PlayerView.from_dict(data)
    assert caught.value.path == f"$.{path}"


@pytest.mark.parametrize(
    ("moment", "changes"),
    [
        ("won", {"events[0].action": "discard J"}),
        ("limit", {"events[0].action": "finish J"}),
        ("playing", {"events[3].action": "finish R1"}),
        ("playing", {"events[4].tile": "K9"}),
        ("playing", {"events[4].seat": 0, "events[4].tile": None}),
        ("asking", {"events[0].seat": 3}),
        ("dealt", {"events[0].seat": 0}),
        ("dealt", {"round_number": 1, "results": []}),
    ],
)
def test_a_start_whose_events_do_not_lead_to_it(moment, changes):
    data = document("record", moment)
    for place, value in changes.items():
        change(data["start"], keys_of(place), value)
    with refused(FormatError, "bad_history", "does not lead to what follows it"):
        Record.from_dict(data)


def test_a_view_with_a_false_joker_for_its_indicator():
    says = "$.indicator: it cannot be J, a false joker"
    check("view", "playing", {"indicator": "J"}, "joker_indicator", says)
