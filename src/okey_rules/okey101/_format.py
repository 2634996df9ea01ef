"""The saved fields that are Okey 101's own.

A new one needs ``since(N, ...)``, and `Format.version_for` must say which games need version N.
"""

from contextlib import suppress
from typing import get_args

from okey_rules._support._sizes import COPIES, MOST_PLAYERS
from okey_rules.documents import _codecs as codecs
from okey_rules.documents._codecs import (
    A_TILE,
    COUNT,
    SEAT,
    TILE,
    Field,
    by_seat,
    each,
    or_null,
    since,
)
from okey_rules.documents._format import GameFields
from okey_rules.errors import OkeyError
from okey_rules.okey101._actions import (
    Action,
    Ending,
    Event,
    Lay,
    LayOff,
    Play,
    RoundResult,
    Swap,
    parse_action,
)
from okey_rules.okey101._rules import Rules


def _action(field: Field) -> Action:
    with suppress(OkeyError):
        if isinstance(field.value, str) and str(action := parse_action(field.value)) == field.value:
            return action
    field.refuse("an action such as 'lay R4 J=R5 R6'")


def _play(field: Field) -> Play:
    action = _action(field)
    return action if isinstance(action, Play) else field.refuse("a lay, a lay-off or a swap")


def _thresholds(field: Field) -> object:
    return field.each(THRESHOLD.read) and field.each(THRESHOLD.read, field.players)


_WITH_FACE = f"{A_TILE}(={A_TILE})?"
_PLAYS = {
    Lay: f"lay( {_WITH_FACE}){{2,13}}",
    LayOff: f"lay {_WITH_FACE} on [0-9]+",
    Swap: f"swap {A_TILE} on [0-9]+",
}
ACTION = codecs.actions("okey101_action", {**codecs.COMMON_ACTIONS, **_PLAYS}, _action)
OPENED = codecs.named("okey101_opened", by_seat(or_null(codecs.PATTERN)))
THRESHOLD = each(codecs.audited(1), 2, 2)

FIELDS = GameFields(
    prefix="okey101/",
    rules=Rules,
    amended_since=2,
    action=ACTION,
    event=Event,
    result=codecs.shape(
        "okey101_result",
        RoundResult,
        reason=codecs.one_of(get_args(Ending)),
        dealer=SEAT,
        indicator=TILE,
        winner=or_null(SEAT),
        discard=or_null(TILE),
        multiplier=codecs.audited(1),
        opened=OPENED,
        hands=by_seat(codecs.HAND),
        fines=by_seat(COUNT),
        points=by_seat(codecs.integer()),
        bonuses=since(4, codecs.if_used(by_seat(COUNT))),
    ),
    position={
        "table": codecs.GROUPS,
        "owners": each(SEAT),
        "opened": OPENED,
        "to_open": THRESHOLD,
        "taken": or_null(TILE),
        "owed": or_null(TILE),
        "plays": each(ACTION._replace(read=_play)),
        "opening": codecs.FLAG,
        "fines": by_seat(COUNT),
        "bonuses": since(4, by_seat(COUNT)),
        "shown_by": since(4, or_null(SEAT)),
        "wilds_by": since(4, each(each(SEAT, most=COPIES))),
        "thresholds": since(4, each(THRESHOLD, most=MOST_PLAYERS)._replace(read=_thresholds)),
    },
    view={"opening_worth": since(4, or_null(COUNT)), "twin_pairs": since(4, codecs.FLAG)},
)
