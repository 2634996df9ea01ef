"""Hands Pydantic the definitions in ``schema.json``, the one statement of what is written."""

from __future__ import annotations

import json
from importlib.resources import files

from pydantic import GetJsonSchemaHandler, TypeAdapter
from pydantic_core import core_schema

from okey_rules.tiles import Tile

_OF_BOTH_GAMES = {
    "Advice": "advice",
    "Amendment": "amendment",
    "Arrangement": "layout",
    "Decision": "decision",
    "DiscardOption": "discard_option",
    "Entry": "entry",
    "Event": "event",
    "GameState": "state",
    "Group": "group",
    "Nearest": "nearest",
    "OkeyError": "refusal",
    "Outlook": "outlook",
    "Pad": "pad",
    "PlayerView": "view",
    "Problem": "problem",
    "Rack": "rack",
    "Reason": "reason",
    "Record": "record",
    "Review": "review",
    "RoundResult": "result",
    "ScoreLine": "score_line",
    "Scorecard": "scorecard",
    "Verdict": "verdict",
    "Win": "win",
}
_ONLY_OF_101 = {
    "Fined": "fined",
    "GaveBack": "gave_back",
    "MarksRaised": "marks_raised",
    "Opened": "has_opened",
    "OpeningVerdict": "verdict",
    "Placed": "placed",
    "WildWon": "wild_won",
}


def shape_of(kind: type) -> str | None:
    """The name of the definition of a class that is written as an object, rules apart."""
    for base in kind.__mro__:
        package = base.__module__.split(".")
        name = (_OF_BOTH_GAMES | _ONLY_OF_101).get(base.__name__)
        if name and package[0] == "okey_rules":
            return f"okey101_{name}" if "okey101" in package else name
    return None


def read_shape(name: str) -> dict[str, object]:
    shapes = json.loads((files("okey_rules") / "schema.json").read_bytes())["$defs"]
    return dict(shapes[name])


def reference_to(name: str, handler: GetJsonSchemaHandler) -> dict[str, object]:
    """An object becomes a named component, such as ``OkeyView``. Anything else is spelt out."""
    shape = read_shape(name)
    if name == "tile":
        named = TypeAdapter(Tile).core_schema
    elif shape.get("type") == "object":
        title = shape["title"] = f"Okey{name.removeprefix('okey').title().replace('_', '')}"
        describe = {"pydantic_js_functions": [lambda _, inner: _resolved(shape, inner)]}
        named = core_schema.any_schema(ref=f"okey_rules.{title}", metadata=describe)
    else:
        return {key: _resolved(value, handler) for key, value in shape.items()}
    # Pydantic makes a component only of a schema that lies inside another.
    return dict(handler(core_schema.list_schema(named))["items"])


def _resolved(part: object, handler: GetJsonSchemaHandler) -> object:
    if isinstance(part, list):
        return [_resolved(item, handler) for item in part]
    if not isinstance(part, dict):
        return part
    if "$ref" in part:
        return reference_to(part["$ref"].removeprefix("#/$defs/"), handler)
    return {key: _resolved(value, handler) for key, value in part.items()}
