"""The fields of classic documents. They are released, so a change needs a new version."""

from typing import get_args

from okey_rules.classic._actions import ACTIONS
from okey_rules.classic._results import Ending, Event, RoundResult
from okey_rules.classic.positions._audit import audit
from okey_rules.classic.positions._position import Position, moment_of, sampled_position
from okey_rules.documents import _readers as read
from okey_rules.documents._format import Format
from okey_rules.documents._readers import Shape
from okey_rules.rules import Rules
from okey_rules.solver._results import Arrangement, Win

_action = read.one_of(ACTIONS, "an action such as 'discard R5'")
_win = Shape(Win, pattern=read.pattern, groups=read.each(read.group))
_layout = Shape(Arrangement, groups=read.each(read.group), leftover=read.hand, points=read.integer)
_result = Shape(
    RoundResult,
    reason=read.one_of(get_args(Ending), "a reason such as 'won'"),
    dealer=read.seat,
    indicator=read.tile,
    shown_by=read.or_null(read.seat),
    losses=read.by_seat(read.integer),
    winner=read.or_null(read.seat),
    win=read.or_null(_win),
    discard=read.or_null(read.tile),
    layouts=read.if_used(read.by_seat(read.or_null(_layout))),
)

FORMAT = Format(
    prefix="",
    rules=Rules,
    amended_from=3,
    own={"shown_by": read.or_null(read.seat)},
    event=read.event_of(Event, _action),
    result=_result,
    action=_action,
    shapes=[_win, _layout],
    position=Position,
    audit=audit,
    moment_of=moment_of,
    sample=sampled_position,
)
