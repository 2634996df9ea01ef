"""`to_data`, and the library's values as fields of Pydantic and FastAPI."""

import json
import sys
from typing import Annotated

import jsonschema
import pydantic
import pytest
from fastapi import Depends, FastAPI
from fastapi.testclient import TestClient
from hypothesis import given

import okey_rules as okey
from okey_rules import (
    Action,
    Hand,
    OkeyError,
    Rack,
    Rules,
    RulesError,
    Tile,
    okey101,
    testing,
    to_data,
)
from tests.okey101 import moments
from tests.support import JUNK, MELDS, any_state, examples, refused


@examples(0.5)
@given(any_state | moments.any_state)
def test_values_are_spelt_as_in_documents(state):
    view = state.view(0, recall=True)
    document = json.loads(view.to_json())
    for name in ("hand", "rules", "events", "results", "indicator", "phase", "known"):
        assert to_data(getattr(view, name)) == document[name]
    assert to_data([view, view.legal_actions()]) == [document, document["legal_actions"]]


@given(testing.rules() | testing.okey101_rules())
def test_rules_come_back(rules):
    data = json.loads(json.dumps(to_data(rules)))
    assert type(rules).from_data(data) == type(rules)(**data) == rules


def test_rules_may_be_left_out_and_bad_ones_are_refused():
    assert Rules.from_data({"players": 3.0}) == Rules(players=3)
    with refused(RulesError, "bad_rule", "no rule is called 'rounds'"):
        Rules.from_data({"rounds": 3})
    with refused(TypeError, "wrong_type", "dict"):
        okey101.Rules.from_data([])


def test_the_results_of_the_solver_as_data():
    run = {"kind": "run", "tiles": ["R1", "K10", "R3"], "faces": ["R1", "R2", "R3"]}
    assert to_data(okey.arrange("R1 K10 R3 J", "K9")) == {
        "groups": [run],
        "leftover": ["J"],
        "points": 6,
    }
    problem = {"group": None, "code": "wrong_count", "message": "A win has 14 tiles, not 0."}
    assert to_data(okey.check_groups([], "K9")) == {"win": None, "problems": [problem]}
    assert to_data(okey.winning_discards(f"{MELDS} J", "K9")) == {"J": 2}
    verdict = okey101.check_opening(moments.opened("R1 J").view(0), [])
    assert to_data(verdict)["problems"][0]["code"] == "already_opened"
    assert to_data(Rack.of("J", 1, 2))["slots"] == ["J", None]
    assert to_data(OkeyError("full", "no seat")) == {"code": "full", "message": "no seat"}
    assert to_data(okey.PositionProblem("a", "b", "c")) == {
        "field": "a",
        "code": "b",
        "message": "c",
    }


def test_anything_else_is_refused():
    with refused(TypeError, "wrong_type", "object"):
        to_data([object()])
    circle = []
    circle.append(circle)
    with refused(OkeyError, "bad_argument", "holds itself"):
        to_data(circle)


class Room(pydantic.BaseModel):
    tile: Tile
    hand: Hand
    action: Action
    play: okey101.Action
    rules: Rules = okey.STANDARD
    rules_101: okey101.Rules = okey101.STANDARD
    points: dict[Tile, int] = {}


TYPED = {
    "tile": "kırmızı 5",
    "hand": "J red 1",
    "action": "Finish red 5",
    "play": "lay K10=R8 on 3",
    "rules": {"players": 3},
    "points": {"j": 2},
}


def test_fields_read_any_spelling_and_write_the_standard_one():
    room = Room.model_validate_json(json.dumps(TYPED))
    assert (room.tile, room.hand, room.action) == (Tile.R5, Hand("R1 J"), okey.Finish("R5"))
    assert (room.play, room.rules) == (okey101.LayOff("K10", 3, "R8"), Rules(players=3))
    assert json.loads(room.model_dump_json()) == to_data(dict(room))
    assert Room(**room.model_dump()) == Room(**room.model_dump(mode="json")) == room


@pytest.mark.parametrize("mode", ["validation", "serialization"])
def test_the_json_schema_takes_what_is_written_and_refuses_nonsense(mode):
    schema = Room.model_json_schema(mode=mode)
    data = Room(**TYPED).model_dump(mode="json")
    check = jsonschema.Draft202012Validator(schema).is_valid
    for action in moments.opened("R3 R5 R7 K7 B2 B3 B4").legal_actions():
        assert check(data | {"play": str(action)})
    for number in range(okey.ACTION_COUNT):
        assert check(data | {"action": str(okey.action_from_id(number))})
    for name in data:
        assert not check(data | {name: ["R14"]})
    assert check(data | {"rules": {"players": 3}}) == (mode == "validation")


@pytest.mark.parametrize(
    ("name", "value", "code"),
    [
        ("tile", "R14", "bad_number"),
        ("hand", ["R1"] * 3, "third_copy"),
        ("hand", 5, "wrong_type"),
        ("action", "lay R1 R2 R3", "unknown_action"),
        ("play", "show", "unknown_action"),
        ("play", "lay R1 R2 R14", "bad_number"),
        ("play", 5, "wrong_type"),
        ("rules", {"players": 9}, "bad_rule"),
        ("rules_101", okey.STANDARD, "wrong_type"),
    ],
)
def test_a_bad_field_is_a_validation_error_with_the_librarys_code(name, value, code):
    with pytest.raises(pydantic.ValidationError) as caught:
        Room(**TYPED | {name: value})
    assert (caught.value.errors()[0]["loc"][0], caught.value.errors()[0]["type"]) == (name, code)


def test_a_route_of_fastapi():
    app = FastAPI()

    @app.post("/rooms")
    def echo(room: Room) -> Room:
        return room

    @app.get("/spare/{indicator}")
    def spare(indicator: Tile, hand: Hand) -> Hand:
        return okey.arrange(hand, indicator).leftover

    client = TestClient(app)
    assert client.post("/rooms", json=TYPED).json() == to_data(dict(Room(**TYPED)))
    assert client.get("/spare/k9", params={"hand": "R1 R2 R3 J"}).json() == ["J"]
    refusal = client.post("/rooms", json=TYPED | {"hand": f"{JUNK} R1 R1"})
    assert (refusal.status_code, refusal.json()["detail"][0]["type"]) == (422, "third_copy")
    assert "Tile" in client.get("/openapi.json").json()["components"]["schemas"]


def test_rules_are_a_dependency_of_fastapi():
    app = FastAPI()

    @app.get("/players")
    def players(rules: Annotated[Rules, Depends()]) -> int:
        return rules.players

    assert TestClient(app).get("/players?players=3").json() == 3


def test_a_union_falls_through_to_its_other_member():
    class Chat(pydantic.BaseModel):
        words: str

    class Message(pydantic.BaseModel):
        body: Action | Chat
        tiles: Hand | str

    for data in [{"body": {"words": "hi"}, "tiles": "..."}, {"body": "draw", "tiles": ["R1"]}]:
        assert Message(**data).model_dump(mode="json", warnings="error") == data


@pytest.mark.parametrize("strict", [False, True])
def test_the_bounds_of_a_hand_count_its_tiles_in_the_schema_too(strict):
    class Win(pydantic.BaseModel):
        hand: Hand = pydantic.Field(min_length=14, max_length=15, strict=strict)
        action: okey.Discard = pydantic.Field(okey.Discard("J"), strict=strict)

    allows = jsonschema.Draft202012Validator(Win.model_json_schema()).is_valid
    for hand in (JUNK, JUNK.split()):
        assert (Win(hand=hand).hand, allows({"hand": hand})) == (Hand(JUNK), True)
    assert not allows({"hand": ["R1"]})
    with pytest.raises(pydantic.ValidationError, match="at least 14 items"):
        Win(hand=["R1"])


def test_a_refusal_does_not_load_okey_101(monkeypatch):
    monkeypatch.delitem(sys.modules, "okey_rules.okey101")
    with refused(TypeError, "wrong_type", "object"):
        to_data(object())
    assert "okey_rules.okey101" not in sys.modules
