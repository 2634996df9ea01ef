"""Write ``schema.json``: ``python -m scripts.schema``.

House rules, format versions and lists of codes come from the library. The other fields are written
down here, and the tests check every kind of document and reply against the result.
"""

import json
from pathlib import Path
from typing import get_args

import okey_rules as okey
from okey_rules._support._house_rules import MOST_TIERS, declarations
from okey_rules._support._sizes import BOX_SIZE, LARGEST_POINTS, MOST_PLAYERS
from okey_rules.classic._results import Ending
from okey_rules.engine._estimates import ReasonCode
from okey_rules.engine._scorecards import LONGEST_REASON, LineCode
from okey_rules.okey101._effects import FineReason
from okey_rules.okey101._results import Ending as Ending101
from okey_rules.variants._finding import CLASSIC, game_named

PATH = Path(__file__).parent.parent / "src/okey_rules/schema.json"
GAMES = {"": CLASSIC, "okey101": game_named("101")}
WIDTH = 160


def ref(name):
    return {"$ref": f"#/$defs/{name}"}


def integer(lowest=None, highest=None):
    limits = {"minimum": lowest, "maximum": highest}
    return {"type": "integer"} | {name: it for name, it in limits.items() if it is not None}


def array(items, fewest=None, most=None):
    limits = {"minItems": fewest, "maxItems": most}
    return {"type": "array", "items": items} | {name: it for name, it in limits.items() if it}


def by_seat(items):
    return array(items, 2, MOST_PLAYERS)


def or_null(shape):
    return {"anyOf": [shape, {"type": "null"}]}


def enum(*values):
    return {"enum": list(values)}


def text(pattern):
    return {"type": "string", "pattern": f"^{pattern}$"}


def said(description, shape):
    return {"description": description, **shape}


class Optional(dict):
    """A field that may be left out."""


def record(description, /, **fields):
    return {
        "description": description,
        "type": "object",
        "properties": fields,
        "required": [name for name, it in fields.items() if not isinstance(it, Optional)],
        "additionalProperties": False,
    }


SEAT, TILE, TILES, SIZE = map(ref, ("seat", "tile", "tiles", "size"))
COUNT, FLAG, TEXT, NUMBER = integer(0), {"type": "boolean"}, {"type": "string"}, {"type": "number"}
CHANCE, LOSS = NUMBER | {"minimum": 0, "maximum": 1}, NUMBER | {"minimum": 0}
PATTERN, THRESHOLDS = enum(*okey.Pattern), array(integer(1), 2, 2)
GROUPS, PROBLEMS = array(ref("group")), array(ref("problem"))
AMENDMENTS = Optional(array(ref("amendment"), 1))
A_TILE = "([RYBK]([1-9]|1[0-3])|J)"
WITH_FACE = f"{A_TILE}(={A_TILE})?"


def house_rule(declared):
    if declared.choices:
        shape = FLAG if declared.choices == (True, False) else enum(*declared.choices)
    elif declared.tier:
        numbers = integer(min(declared.tier), declared.highest)
        shape = array(array(numbers, len(declared.tier), len(declared.tier)), most=MOST_TIERS)
    else:
        shape = integer(declared.lowest, declared.highest)
    shape = or_null(shape) if declared.may_be_none else shape
    return shape if declared.since == 1 else since(declared.since, shape)


def rules_by_version(prefix, game):
    """A document has the house rules of its version, and no later ones."""
    kinds = enum(*(f"{prefix}/{it}".lstrip("/") for it in ("state", "record", "view")))
    for version in game.format().versions[1:]:
        names = [name for name, it in declarations(game.rules_type).items() if it.since == version]
        if names:
            for bound, rules in [
                ({"minimum": version}, {"required": names}),
                ({"maximum": version - 1}, {"properties": dict.fromkeys(names, False)}),
            ]:
                condition = {"properties": {"kind": kinds, "version": bound}}
                yield {"if": condition, "then": {"properties": {"rules": rules}}}


def since(version, shape):
    return Optional(said(f"From format {version}.", shape))


def documents(prefix, view_adds=(), **own):
    """One game's definitions. ``own`` are the fields of its positions that the other game lacks."""
    game, label = GAMES[prefix], "Okey 101. " if prefix else ""

    def named(name):
        return f"{prefix}_{name}".lstrip("_")

    def header(kind):
        return {
            "kind": {"const": f"{prefix}/{kind}".lstrip("/")},
            "version": enum(*game.format().versions),
            "rules": ref(named("rules")),
        }

    action, event, result = (ref(named(it)) for it in ("action", "event", "result"))
    played = {"seed": ref("seed"), "start": ref(named("start")), "actions": array(action)}
    tiles = {"hands": by_seat(TILES), "stock": TILES, "discards": by_seat(TILES)}
    public = {
        "phase": ref("phase"),
        "current_player": or_null(SEAT),
        "dealer": SEAT,
        "round_number": integer(1),
        "turn": COUNT,
        "scores": by_seat(integer()),
        "indicator": TILE,
        **own,
    }
    secret = "It is secret until the game ends."
    shapes = {
        "state": record(
            f"{label}A whole game: its record, and the position that the record leads to. {secret}",
            **header("state") | played | public | tiles,
            step=COUNT,
            wild=TILE,
            amendments=AMENDMENTS,
        ),
        "record": ({} if prefix else {"title": "GameRecord"})
        | record(
            f"{label}A start and the actions played from it. {secret}",
            **header("record") | played,
            amendments=AMENDMENTS,
        ),
        "view": record(
            f"{label}What one seat sees, or a spectator if seat is null. "
            "Without recall, events, discards and known are null.",
            **header("view"),
            seat=or_null(SEAT),
            hand=or_null(TILES),
            **public,
            step=COUNT,
            results=array(result),
            stock_size=SIZE,
            hand_sizes=by_seat(SIZE),
            discard_tops=by_seat(or_null(TILE)),
            discard_sizes=by_seat(SIZE),
            last_event=or_null(event),
            events=or_null(array(event)),
            discards=or_null(by_seat(TILES)),
            known=or_null(by_seat(TILES)),
            wild=TILE,
            offered=or_null(TILE),
            winners=array(SEAT),
            legal_actions=array(action),
            **dict(view_adds),
            amendments=AMENDMENTS,
        ),
        "pad": record(
            f"{label}The score sheet of a game. Its cards and totals follow from the rest.",
            **header("pad") | {"version": {"const": 1}},
            entries=array(ref(named("entry"))),
            amendments=array(ref("amendment")),
            cards=array(ref("scorecard")),
            scores=by_seat(integer()),
            leaders=array(SEAT),
            is_over=FLAG,
            winners=array(SEAT),
        ),
        "start": record(
            f"{label}The position that a record starts from. "
            "The stock has the next draw first, and a pile its top last.",
            **public | tiles,
            results=array(result),
            events=array(event),
            amendments=AMENDMENTS,
        ),
        "event": record(
            f"{label}An action as one seat saw it. The tile of another seat's draw is null.",
            step=integer(1),
            seat=SEAT,
            action=action,
            tile=or_null(TILE),
        ),
        "rules": record(
            f"The house rules{' of Okey 101' if prefix else ''}.",
            **{name: house_rule(it) for name, it in declarations(game.rules_type).items()},
        ),
    }
    return {named(name): shape for name, shape in shapes.items()}


def effect(kind, description, **fields):
    return record(description, kind={"const": kind}, **fields)


PARTS = {
    "seed": said("The seed, tagged with its type.", TEXT)
    | {"pattern": "^(int:(0|-?[1-9][0-9]*)$|bytes:([0-9a-f]{2})*$|str:)"},
    "tile": said("R is red, Y yellow, B blue, K black, and J a false joker.", TEXT)
    | enum(*okey.Tile),
    "tiles": array(TILE, most=BOX_SIZE),
    "phase": enum(*okey.Phase),
    "seat": integer(0, MOST_PLAYERS - 1),
    "size": integer(0, BOX_SIZE),
    "action": text(f"((discard|finish) {A_TILE}|draw|take|show|pass|deal)"),
    "okey101_action": {
        "anyOf": [
            TEXT | enum("draw", "take", "deal"),
            text(f"discard {A_TILE}"),
            text(f"lay( {WITH_FACE}){{2,13}}"),
            text(f"lay {WITH_FACE} on [0-9]+"),
            text(f"swap {A_TILE} on [0-9]+"),
        ]
    },
    "okey101_opened": by_seat(enum(*okey.Pattern, None)),
    "rack": record(
        "A player's own order of tiles: row after row, with null for a gap.",
        kind={"const": "rack"},
        version={"const": 1},
        width=integer(1, 1000),
        slots=array(or_null(TILE), 1, 1000),
    ),
}
EFFECTS = {
    "okey101_placed": effect(
        "placed",
        "A play put tiles on the table. For a new group, at is null.",
        seat=SEAT,
        group=COUNT,
        at=or_null(COUNT),
    ),
    "okey101_wild_won": effect(
        "wild_won", "A swap took a wild from a group.", seat=SEAT, group=COUNT, owner=SEAT
    ),
    "okey101_gave_back": effect(
        "gave_back", "A draw returned a taken tile to its pile.", seat=SEAT, tile=TILE
    ),
    "okey101_has_opened": effect(
        "opened",
        "An opening became complete, with so many points or pairs.",
        seat=SEAT,
        pattern=PATTERN,
        worth=COUNT,
    ),
    "okey101_fined": effect(
        "fined",
        "A seat was fined.",
        seat=SEAT,
        points=integer(1),
        reason=enum(*get_args(FineReason)),
    ),
    "okey101_marks_raised": effect(
        "marks_raised",
        "An opening threshold rose: for two seats, or if seats is null for all.",
        to_open=THRESHOLDS,
        seats=or_null(array(SEAT, 2, 2)),
    ),
}
HELD, NUMBERS = (
    or_null(by_seat({"anyOf": [TILES, COUNT, {"type": "null"}]})),
    or_null(by_seat(or_null(COUNT))),
)
REPLIES = {
    "entry": record(
        "One round of a score pad.",
        indicator=or_null(TILE),
        winner=or_null(SEAT),
        pattern=PATTERN,
        on_wild=FLAG,
        shown_by=or_null(SEAT),
        held=HELD,
    ),
    "okey101_entry": record(
        "One round of a score pad of Okey 101.",
        indicator=or_null(TILE),
        opened=ref("okey101_opened"),
        held=HELD,
        wilds=NUMBERS,
        winner=or_null(SEAT),
        on_wild=FLAG,
        from_hand=FLAG,
        fines=NUMBERS,
        worths=NUMBERS,
    ),
    "result": record(
        "How a round ended. If nobody won, winner, win and discard are null.",
        reason=enum(*get_args(Ending)),
        dealer=SEAT,
        indicator=TILE,
        shown_by=or_null(SEAT),
        losses=by_seat(integer()),
        winner=or_null(SEAT),
        win=or_null(ref("win")),
        discard=or_null(TILE),
        layouts=Optional(
            said(
                "Under leftovers, each seat's hand as it was counted; null for the winner.",
                by_seat(or_null(ref("layout"))),
            )
        ),
    ),
    "group": record(
        "Tiles as printed, and the face that each stands for.",
        kind=enum(*okey.GroupKind),
        tiles=TILES,
        faces=TILES,
    ),
    "win": record("The layout of 14 winning tiles.", pattern=PATTERN, groups=GROUPS),
    "layout": record(
        "Tiles in groups, and those left over.", groups=GROUPS, leftover=TILES, points=COUNT
    ),
    "nearest": record(
        "One of the wins nearest to a hand, the tiles that it lacks, "
        "and those that it does not need.",
        win=ref("win"),
        missing=TILES,
        spare=TILES,
    ),
    "discard_option": record(
        "A discard, and how good the hand is that it leaves.",
        tile=TILE,
        distance=COUNT,
        points=COUNT,
        improving=TILES,
        outs=COUNT,
    ),
    "problem": record(
        "One thing that is wrong with a layout. Its group is null if it is about the whole.",
        group=or_null(COUNT),
        code=TEXT,
        message=TEXT,
    ),
    "verdict": record(
        "The judgement of a declared layout. Its win is null if it has problems.",
        win=or_null(ref("win")),
        problems=PROBLEMS,
    ),
    "scorecard": record(
        "What a round adds to each score, and why.",
        changes=by_seat(integer()),
        lines=array(ref("score_line")),
        multiplier=integer(1),
        causes=array(enum("pairs", "on_wild", "from_hand")),
    ),
    "score_line": record(
        "One reason why a seat's score changed. Only an amendment has a reason.",
        seat=SEAT,
        code=enum(*get_args(LineCode)),
        points=integer(),
        reason=or_null(TEXT),
    ),
    "amendment": record(
        "A change to the scores that the players made. It has a step if its round had not ended.",
        round_number=integer(1),
        changes=by_seat(integer(-LARGEST_POINTS, LARGEST_POINTS)),
        reason=TEXT | {"maxLength": LONGEST_REASON},
        step=since(4, COUNT),
    ),
    "refusal": record("An OkeyError.", code=TEXT, message=TEXT),
    "okey101_result": record(
        "How a round of Okey 101 ended.",
        reason=enum(*get_args(Ending101)),
        dealer=SEAT,
        indicator=TILE,
        winner=or_null(SEAT),
        discard=or_null(TILE),
        multiplier=enum(1, 2, 4, 8),
        opened=ref("okey101_opened"),
        hands=by_seat(TILES),
        fines=by_seat(COUNT),
        points=by_seat(integer()),
        bonuses=Optional(said("It is left out if nobody earned one.", by_seat(COUNT))),
    ),
    "okey101_verdict": record(
        "The judgement of some groups as an opening, and the actions that lay them.",
        points=COUNT,
        problems=PROBLEMS,
        actions=array(ref("okey101_action")),
    ),
    "okey101_effect": said(
        "What an action did beyond what its event says.", {"oneOf": list(map(ref, EFFECTS))}
    ),
    "outlook": record(
        "An estimate of a seat's chance of winning the round, and of its reward.",
        chance=CHANCE,
        points=NUMBER,
        team_chance=CHANCE,
    ),
    "reason": record(
        "A fact about a choice. The fields that its code has no use for are null.",
        code=enum(*get_args(ReasonCode)),
        tile=or_null(TILE),
        distance=or_null(COUNT),
        outs=or_null(COUNT),
        points=or_null(COUNT),
        pattern=enum(*okey.Pattern, None),
        worth=or_null(COUNT),
        needed=or_null(COUNT),
        draws=or_null(COUNT),
    ),
    "advice": record(
        "A choice, with its estimates and reasons.",
        actions=array({"anyOf": [ref("action"), ref("okey101_action")]}),
        chance=CHANCE,
        points=NUMBER,
        reasons=array(ref("reason")),
        wild=or_null(TILE),
        targets=GROUPS,
    ),
    "decision": record(
        "A choice that a player made, beside the best that they had.",
        step=COUNT,
        seat=SEAT,
        played=ref("advice"),
        best=ref("advice"),
        loss=LOSS,
        round_number=or_null(integer(1)),
        noise=LOSS,
    ),
    "review": record(
        "The choices of a game, and by seat the estimated points that they lost.",
        decisions=array(ref("decision")),
        lost=by_seat(LOSS),
    ),
}
DEFINITIONS = {
    **documents("", shown_by=or_null(SEAT)),
    **documents(
        "okey101",
        {"opening_worth": since(4, or_null(COUNT)), "twin_pairs": since(4, FLAG)},
        table=GROUPS,
        owners=array(SEAT),
        opened=ref("okey101_opened"),
        to_open=THRESHOLDS,
        taken=or_null(TILE),
        owed=or_null(TILE),
        plays=array(ref("okey101_action")),
        opening=FLAG,
        fines=by_seat(COUNT),
        bonuses=since(4, by_seat(COUNT)),
        shown_by=since(4, or_null(SEAT)),
        wilds_by=since(4, array(array(SEAT, most=2))),
        thresholds=since(4, array(THRESHOLDS, most=MOST_PLAYERS)),
    ),
    **PARTS | EFFECTS | REPLIES,
    "reply": said(
        "What to_data writes of a value that is not a document.",
        {"anyOf": list(map(ref, ["event", "okey101_event", *REPLIES]))},
    ),
}
SAVED = [name for name, it in DEFINITIONS.items() if "version" in it.get("properties", ())]
SCHEMA = {
    "$schema": "https://json-schema.org/draft/2020-12/schema",
    "title": "OkeyDocument",
    "description": "The shape of each saved document. Reading one also checks that it is "
    "consistent. The other values that a server may send are under $defs, as reply.",
    "oneOf": [
        *map(ref, SAVED),
        said(
            "It matches nothing. Generators of types follow it to the replies.",
            {"allOf": [ref("reply")], "not": {}},
        ),
    ],
    # Inside "if", these conditions stay out of generated types.
    "if": said(
        "Which house rules each version of a format has.",
        {"allOf": [it for game in GAMES.items() for it in rules_by_version(*game)]},
    ),
    "else": False,
    "$defs": DEFINITIONS,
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
