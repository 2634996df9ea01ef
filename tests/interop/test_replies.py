"""The library's values as the return types of FastAPI."""

import json
from importlib.resources import files

import jsonschema
import pydantic
import pytest
from fastapi import FastAPI
from fastapi.testclient import TestClient

import okey_rules as okey
from okey_rules import analysis, okey101, to_data
from okey_rules.bots import greedy_bot, play
from scripts import schema
from tests.okey101.moments import MOMENTS, RICH, unopened
from tests.support import JUNK, MELDS

SHAPES = json.loads((files("okey_rules") / "schema.json").read_bytes())


def samples():
    rules = okey.Rules(scoring="leftovers", max_rounds=1, turn_limit=3)
    ended = play([greedy_bot] * 4, 7, rules=rules)
    for state in (ended.amend([1, 0, 0, 0], "why"), MOMENTS["won"]().amend([1, 0, 0, 0])):
        view = state.view(0, recall=True)
        yield from (state, state.record(), view, view.last_event, view.results[-1])
    yield from (state.scorecard(), state.scorecard().lines[0], state.amendments[0], state.table[0])
    yield from (okey.Rack.of(JUNK), okey.solve(MELDS, "K9"), okey.nearest(JUNK, "K9"))
    yield from (okey.arrange(JUNK, "K9"), okey.rank_discards(f"{JUNK} J", "K9")[0])
    yield from (verdict := okey.check_groups(["R1 R2"], "K9"), verdict.problems[0])
    yield from (okey.check_hand(f"{JUNK} J", "K9"), report := okey101.check_hand(RICH, "K9"))
    yield report.melds
    opening = ["R11 R12 R13", "Y11 Y12 Y13", "B11 B12 B13"]
    yield okey101.check_opening(unopened(RICH).apply("draw").view(0), opening)
    yield from (okey.OkeyError("full", "no seat"), okey.FormatError("bad_json", "no"))
    found = analysis.review(ended.record())
    yield from (found, decision := found.decisions[-1], decision.best, decision.best.reasons[0])
    yield analysis.outlook(state.view(0, recall=True))
    yield from EFFECTS


EFFECTS = [
    okey101.Placed(0, 1, None),
    okey101.WildWon(0, 1, 2),
    okey101.GaveBack(0, okey.Tile.R5),
    okey101.Opened(0, okey.Pattern.PAIRS, 5),
    okey101.Fined(0, 101, "wild"),
    okey101.MarksRaised((110, 5)),
]
CASES = {f"{type(it).__module__}.{type(it).__name__}": (type(it), it) for it in samples()}
CASES["effects"] = list[okey101.Effect], EFFECTS
CASES["a union"] = okey.PlayerView | okey101.PlayerView, MOMENTS["won"]().view(None)


def route_to(value):
    return lambda: value


@pytest.fixture(scope="module")
def client():
    app = FastAPI()
    for name, (kind, value) in CASES.items():
        app.get(f"/{name}", response_model=kind)(route_to(value))
    return TestClient(app)


@pytest.mark.parametrize("name", CASES)
def test_a_reply_is_what_to_data_writes_and_fits_both_schemas(client, name):
    sent, openapi = client.get(f"/{name}").json(), client.get("/openapi.json").json()
    assert sent == to_data(CASES[name][1])
    shape = openapi["paths"][f"/{name}"]["get"]["responses"]["200"]["content"]["application/json"]
    fits = jsonschema.Draft202012Validator({**shape["schema"], **openapi}).is_valid
    first = sent[0] if isinstance(sent, list) else sent
    assert fits(sent)
    assert not fits([first | {"more": 1}] if isinstance(sent, list) else first | {"more": 1})
    is_saved = "version" in first
    assert jsonschema.Draft202012Validator(SHAPES).is_valid(first) == is_saved
    reply = {"$ref": "#/$defs/reply", "$defs": SHAPES["$defs"]}
    assert jsonschema.Draft202012Validator(reply).is_valid(first) != is_saved


def test_the_schema_is_what_its_script_writes():
    assert schema.PATH.read_text() == schema.spelled(schema.SCHEMA) + "\n"
    assert json.loads(schema.PATH.read_text()) == SHAPES


@pytest.mark.parametrize("name", [it for it in CASES if it != "effects"])
@pytest.mark.parametrize("mode", ["json", "python"])
def test_include_and_exclude_are_obeyed(name, mode):
    kind, value = CASES[name]
    adapter, whole = pydantic.TypeAdapter(kind), to_data(value)
    last = [*whole][-1]
    assert adapter.dump_python(value, mode=mode, include={last}) == {last: whole.pop(last)}
    if "seed" not in to_data(value):
        assert adapter.dump_python(value, mode=mode, exclude={last}) == whole


def test_a_route_sends_only_the_fields_that_it_names_nested_ones_too():
    class Reply(pydantic.BaseModel):
        view: okey.PlayerView

    state, app = okey.GameState.new(7), FastAPI()
    names = {"scores": True, "start": {"dealer"}}
    app.get("/", response_model=okey.GameState, response_model_include=names)(route_to(state))
    assert TestClient(app).get("/").json() == {
        "start": {"dealer": state.dealer},
        "scores": [20] * 4,
    }
    reply = Reply(view=state.view(0))
    assert "hand" not in reply.model_dump(exclude={"view": {"hand"}})["view"]
    assert '"hand"' not in reply.model_dump_json(exclude={"view": {"hand"}})


def test_a_default_that_is_text_or_none_is_dumped_with_no_warning():
    class Form(pydantic.BaseModel):
        hand: okey.Hand = "R1 R2"
        other: okey.Hand = None
        tile: okey.Tile = "R1"
        action: okey.Action = "draw"

    assert Form().model_dump(warnings="error") == json.loads(
        Form().model_dump_json(warnings="error")
    )


def test_each_shape_is_one_named_component(client):
    names = set(client.get("/openapi.json").json()["components"]["schemas"])
    assert {"Tile", "OkeyView", "Okey101View", "OkeyGroup", "Okey101Placed"} <= names
    assert [name for name in names if not name.isalnum()] == []


def test_a_document_is_read_too_and_any_other_reply_is_not():
    view = MOMENTS["won"]().view(0)
    assert pydantic.TypeAdapter(okey101.PlayerView).validate_json(view.to_json()) == view
    with pytest.raises(pydantic.ValidationError, match="written but never read"):
        pydantic.TypeAdapter(okey.Scorecard).validate_python(to_data(view.scorecard()))


def test_a_value_with_no_json_is_still_an_arbitrary_type():
    class Round(pydantic.BaseModel, arbitrary_types_allowed=True):
        wall: okey.Wall

    assert Round(wall=okey.build_wall(7)).wall == okey.build_wall(7)
    with pytest.raises(pydantic.PydanticInvalidForJsonSchema):
        Round.model_json_schema()
