"""The fields of Okey 101's documents. They are released, so a change needs a new version."""

from contextlib import suppress
from typing import get_args

from okey_rules.documents import _readers as read
from okey_rules.documents._field import Field
from okey_rules.documents._format import Format
from okey_rules.documents._readers import Shape
from okey_rules.errors import OkeyError
from okey_rules.okey101._actions import Action, Play, parse_action
from okey_rules.okey101._results import Ending, Event, RoundResult
from okey_rules.okey101._rules import Rules
from okey_rules.okey101.positions._audit import audit
from okey_rules.okey101.positions._position import Position, moment_of, sampled_position


def _action(field: Field) -> Action:
    with suppress(OkeyError):
        if isinstance(field.value, str) and str(action := parse_action(field.value)) == field.value:
            return action
    field.refuse("an action such as 'lay R4 J=R5 R6'")


def _play(field: Field) -> Play:
    action = _action(field)
    return action if isinstance(action, Play) else field.refuse("a lay, a lay-off or a swap")


def _flag(field: Field) -> bool:
    return field.value if isinstance(field.value, bool) else field.refuse("true or false")


def _pair(field: Field) -> object:
    return field.each(read.integer, 2)


_opened = read.by_seat(read.or_null(read.pattern))
_result = Shape(
    RoundResult,
    reason=read.one_of(get_args(Ending), "a reason such as 'won'"),
    dealer=read.seat,
    indicator=read.tile,
    winner=read.or_null(read.seat),
    discard=read.or_null(read.tile),
    multiplier=read.integer,
    opened=_opened,
    hands=read.by_seat(read.hand),
    fines=read.by_seat(read.integer),
    points=read.by_seat(read.integer),
    bonuses=read.if_used(read.by_seat(read.integer)),
)

FORMAT = Format(
    prefix="okey101/",
    rules=Rules,
    amended_from=2,
    own={
        "table": read.each(read.group),
        "owners": read.each(read.seat),
        "opened": _opened,
        "to_open": _pair,
        "taken": read.or_null(read.tile),
        "owed": read.or_null(read.tile),
        "plays": read.each(_play),
        "opening": _flag,
        "fines": read.by_seat(read.integer),
    },
    own_from_4={
        "bonuses": read.by_seat(read.integer),
        "shown_by": read.or_null(read.seat),
        "wilds_by": read.each(read.each(read.seat)),
        "thresholds": lambda field: field.each(_pair) and field.each(_pair, field.players),
    },
    view_adds_from_4=("opening_worth", "twin_pairs"),
    event=read.event_of(Event, _action),
    result=_result,
    action=_action,
    shapes=[],
    position=Position,
    audit=audit,
    moment_of=moment_of,
    sample=sampled_position,
)
