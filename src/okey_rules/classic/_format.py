"""The saved fields that are classic Okey's own.

A new one needs ``since(N, ...)``, and `Format.version_for` must say which games need version N.
"""

from typing import get_args

from okey_rules.classic._actions import (
    ACTIONS,
    Ending,
    Event,
    Finish,
    Pass,
    RoundResult,
    ShowIndicator,
)
from okey_rules.documents._codecs import (
    A_TILE,
    COMMON_ACTIONS,
    LAYOUT,
    SEAT,
    TILE,
    WIN,
    actions,
    by_seat,
    if_used,
    integer,
    one_of,
    or_null,
    shape,
    since,
)
from okey_rules.documents._format import GameFields
from okey_rules.rules import Rules

_FORMS = {**COMMON_ACTIONS, Finish: f"finish {A_TILE}", ShowIndicator: "show", Pass: "pass"}

FIELDS = GameFields(
    prefix="",
    rules=Rules,
    amended_since=3,
    action=actions("action", _FORMS, one_of(ACTIONS, "an action such as 'discard R5'").read),
    event=Event,
    result=shape(
        "result",
        RoundResult,
        reason=one_of(get_args(Ending)),
        dealer=SEAT,
        indicator=TILE,
        shown_by=or_null(SEAT),
        losses=by_seat(integer()),
        winner=or_null(SEAT),
        win=or_null(WIN),
        discard=or_null(TILE),
        layouts=since(3, if_used(by_seat(or_null(LAYOUT)))),
    ),
    position={"shown_by": or_null(SEAT)},
    view={},
)
