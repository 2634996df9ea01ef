"""Write ``schema.json`` from the library's codecs: ``python -m scripts.schema``."""

import json
from pathlib import Path

from okey_rules import Rack, to_data
from okey_rules.documents._codecs import DEFINITIONS
from okey_rules.variants import games

PATH = Path(__file__).parent.parent / "src/okey_rules/schema.json"
WIDTH = 160
KINDS = ("state", "record", "view")


def refs(names):
    return [{"$ref": f"#/$defs/{name}"} for name in names]


def rules_by_version(format):
    """A document has the house rules of its version, and no later ones."""
    kinds = {"enum": [format.prefix + kind for kind in KINDS]}
    for version in format.versions:
        if names := [name for name, it in format.rule_codecs.items() if it.since == version]:
            for bound, rules in [
                ({"minimum": version}, {"required": names}),
                ({"maximum": version - 1}, {"properties": dict.fromkeys(names, False)}),
            ]:
                condition = {"properties": {"kind": kinds, "version": bound}}
                yield {"if": condition, "then": {"properties": {"rules": rules}}}


to_data([Rack.of(""), *(game.pad_type() for game in games())])  # Using codecs defines them.
shapes = {name: DEFINITIONS[name] for name in (*KINDS, *sorted(DEFINITIONS))}
shapes["record"] = {"title": "GameRecord"} | shapes["record"]  # TypeScript has its own Record.
saved = [name for name, it in shapes.items() if "version" in it.get("properties", ())]
objects = [name for name, it in shapes.items() if "properties" in it or "oneOf" in it]
replies = [it for it in objects if it not in saved and not it.endswith(("start", "rules"))]
SCHEMA = {
    "$schema": "https://json-schema.org/draft/2020-12/schema",
    "title": "OkeyDocument",
    "description": "The shape of each saved document. Reading one also checks that it is "
    "consistent. The other values that a server may send are under $defs, as reply.",
    "oneOf": [
        *refs(saved),
        {
            "description": "It matches nothing. Generators of types follow it to the replies.",
            "allOf": refs(["reply"]),
            "not": {},
        },
    ],
    # Inside "if", these conditions stay out of generated types.
    "if": {
        "description": "Which house rules each version of a format has.",
        "allOf": [it for game in games() for it in rules_by_version(game.format())],
    },
    "else": False,
    "$defs": shapes
    | {
        "reply": {
            "description": "What to_data writes of a value that is not a document.",
            "anyOf": refs(replies),
        }
    },
}


def spelled(value, indent=""):
    """JSON that has on one line whatever fits there."""
    flat, inner = json.dumps(value), indent + "  "
    if len(flat) + len(indent) <= WIDTH or not isinstance(value, dict | list):
        return flat
    if isinstance(value, dict):
        items = [f"{json.dumps(name)}: {spelled(it, inner)}" for name, it in value.items()]
    elif any(isinstance(it, dict) for it in value):
        items = [spelled(it, inner) for it in value]
    else:
        return flat
    return f"{flat[0]}\n{inner}" + f",\n{inner}".join(items) + f"\n{indent}{flat[-1]}"


if __name__ == "__main__":
    PATH.write_text(spelled(SCHEMA) + "\n")
