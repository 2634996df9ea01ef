"""`to_data`, and the codecs of the values that are sent as replies but never read."""

from __future__ import annotations

import json
from collections.abc import Mapping
from typing import Any, get_args

from okey_rules._checks import WrongTypeError
from okey_rules._support._house_rules import HouseRules
from okey_rules.analysis._estimates import Advice, Decision, Outlook, Reason, ReasonCode, Review
from okey_rules.documents import _codecs as codecs
from okey_rules.documents._codecs import (
    COUNT,
    SEAT,
    TEXT,
    TILE,
    TILES,
    WIN,
    Codec,
    each,
    or_null,
    shape,
)
from okey_rules.documents._json import Saved
from okey_rules.documents._writer import text_of
from okey_rules.errors import OkeyError, PositionProblem
from okey_rules.solver._results import DiscardOption, HandReport, Nearest, Verdict
from okey_rules.tiles._hand import Hand
from okey_rules.variants import game_of_rules, games

_NUMBER, _LOSS = Codec({"type": "number"}), Codec({"type": "number", "minimum": 0})
_CHANCE = Codec({**_LOSS.schema, "maximum": 1})
_ACTION = Codec({"anyOf": [{"$ref": "#/$defs/action"}, {"$ref": "#/$defs/okey101_action"}]})

codecs.named(
    "refusal", codecs.an_object("An OkeyError.", {"code": TEXT, "message": TEXT}), OkeyError
)
shape("verdict", Verdict, win=or_null(WIN), problems=codecs.PROBLEMS)
_NEAREST = shape("nearest", Nearest, win=WIN, missing=TILES, spare=TILES)
_OPTION = shape(
    "discard_option",
    DiscardOption,
    tile=TILE,
    distance=COUNT,
    points=COUNT,
    improving=TILES,
    outs=COUNT,
)
shape(
    "hand_report",
    HandReport,
    **codecs.OF_A_REPORT,
    wins=codecs.FLAG,
    distance=COUNT,
    win=or_null(WIN),
    nearest=or_null(_NEAREST),
    improving=TILES,
    winning_discards=codecs.if_used(
        Codec({"type": "object", "additionalProperties": COUNT.schema})
    ),
    discards=codecs.if_used(each(_OPTION)),
    discard=or_null(TILE),
    problems=codecs.PROBLEMS,
)
shape("outlook", Outlook, chance=_CHANCE, points=_NUMBER, team_chance=_CHANCE, game_chance=_CHANCE)
_REASON = shape(
    "reason",
    Reason,
    code=codecs.one_of(get_args(ReasonCode)),
    tile=or_null(TILE),
    **dict.fromkeys(("distance", "outs", "points"), or_null(COUNT)),
    pattern=or_null(codecs.PATTERN),
    **dict.fromkeys(("worth", "needed", "draws"), or_null(COUNT)),
)
_ADVICE = shape(
    "advice",
    Advice,
    actions=each(_ACTION),
    chance=_CHANCE,
    points=_NUMBER,
    reasons=each(_REASON),
    wild=or_null(TILE),
    targets=codecs.GROUPS,
    game_chance=_CHANCE,
    ruled_out=or_null(TEXT),
    **dict.fromkeys(("taken", "then"), or_null(TILE)),
    **dict.fromkeys(("outs", "gone"), TILES),
    costs_opponents=codecs.FLAG,
)
_DECISION = shape(
    "decision",
    Decision,
    step=COUNT,
    seat=SEAT,
    played=_ADVICE,
    best=_ADVICE,
    loss=_LOSS,
    round_number=or_null(codecs.integer(1)),
    noise=_LOSS,
)
shape("review", Review, decisions=each(_DECISION), lost=codecs.by_seat(_LOSS))


def codec_of(kind: type) -> Codec | None:
    """That of a class or its nearest base. A game's codecs are made when they are first needed."""
    unloaded = games()
    while not (known := [it for it in kind.__mro__ if it in codecs.BY_CLASS]):
        if (game := next(unloaded, None)) is None:
            return None
        game.pad_type().to_json()  # The first use of its documents makes them.
    return codecs.BY_CLASS[known[0]]


def to_data(value: object) -> Any:
    """A value of either game in JSON's types, as documents and ``check --json`` spell it.

    It takes a tile, a hand, an action, an event, an effect, rules, a result of the solver or of a
    round, a scorecard, a pad's entry, an estimate, an error, and anything with ``to_dict``; and
    lists, tuples and dicts of those.

    >>> to_data(Hand("R1 J")), to_data(Discard("R1"))
    (['R1', 'J'], 'discard R1')
    """
    try:
        return _plain(value)
    except RecursionError:
        raise OkeyError("bad_argument", "the value holds itself, or is nested too deep") from None


def _plain(value: object) -> object:
    if isinstance(value, OkeyError | PositionProblem):
        return dict(value) if isinstance(value, OkeyError) else value._asdict()
    if isinstance(value, list | tuple):
        return [_plain(item) for item in value]
    if isinstance(value, Mapping):
        return {str(key): _plain(item) for key, item in value.items()}
    if isinstance(value, Saved):
        return value.to_dict()
    if isinstance(value, HouseRules):
        return json.loads(text_of(game_of_rules(value).format().rule_fields(value)))
    if value is None or isinstance(value, str | int | Hand) or codec_of(type(value)):
        return json.loads(text_of(value))
    raise WrongTypeError("a value of this library, such as a hand, an action or a result", value)
