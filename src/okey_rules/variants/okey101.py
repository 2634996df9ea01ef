"""Okey 101 as a `Game`, and the codecs of its replies, which are sent but never saved."""

from typing import Any, get_args

import attrs

from okey_rules import okey101
from okey_rules.documents import _codecs as codecs
from okey_rules.documents._codecs import COUNT, SEAT, Codec, each, or_null, shape
from okey_rules.engine._seats import against_the_mean
from okey_rules.okey101._effects import FineReason
from okey_rules.okey101._format import ACTION, THRESHOLD
from okey_rules.okey101._game import documents
from okey_rules.okey101._scoring import round_rewards, score_result
from okey_rules.variants import Game

GAME: Game[okey101.Rules, okey101.RoundResult] = Game(
    name="101",
    rules_type=okey101.Rules,
    result_type=okey101.RoundResult,
    state_type=okey101.GameState,
    view_type=okey101.PlayerView,
    record_type=okey101.Record,
    action_type=okey101.Action,
    pad_type=okey101.Pad,
    entry_type=okey101.Entry,
    report_type=okey101.HandReport,
    check_hand=okey101.check_hand,
    format=documents,
    parse_action=okey101.parse_action,
    one_round=lambda rules: attrs.evolve(rules, rounds=1),
    can_stall=lambda rules: False,
    can_gain=lambda rules: True,
    scorecard=score_result,
    as_losses=lambda changes, rules: changes,
    rewards=lambda changes, rules: against_the_mean(changes, rules.partners),
    round_rewards=round_rewards,
    finish=lambda it: (None if it.winner is None else it.opened[it.winner], it.multiplier),
)


def _effect(name: str, kind: Any, **fields: Codec) -> Codec:
    return shape(f"okey101_{name}", kind, kind=Codec({"const": kind.kind}), **fields)


_EFFECTS = [
    _effect("placed", okey101.Placed, seat=SEAT, group=COUNT, at=or_null(COUNT)),
    _effect("wild_won", okey101.WildWon, seat=SEAT, group=COUNT, owner=SEAT),
    _effect("gave_back", okey101.GaveBack, seat=SEAT, tile=codecs.TILE),
    _effect("has_opened", okey101.Opened, seat=SEAT, pattern=codecs.PATTERN, worth=COUNT),
    _effect(
        "fined",
        okey101.Fined,
        seat=SEAT,
        points=codecs.integer(1),
        reason=codecs.one_of(get_args(FineReason)),
    ),
    _effect(
        "marks_raised", okey101.MarksRaised, to_open=THRESHOLD, seats=or_null(each(SEAT, 2, 2))
    ),
]
codecs.named("okey101_effect", Codec({"oneOf": [it.schema for it in _EFFECTS]}))
shape(
    "okey101_verdict",
    okey101.OpeningVerdict,
    points=COUNT,
    problems=codecs.PROBLEMS,
    actions=each(ACTION),
)


_OPENING = shape(
    "okey101_opening",
    okey101.Opening,
    opens=codecs.FLAG,
    groups=codecs.GROUPS,
    leftover=codecs.TILES,
    points=COUNT,
)
shape(
    "okey101_hand_report",
    okey101.HandReport,
    **codecs.OF_A_REPORT,
    opens=codecs.FLAG,
    to_open=THRESHOLD,
    melds=_OPENING,
    pairs=_OPENING,
)
