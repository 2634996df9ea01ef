"""Read documents back. Whatever loads is a position that adds up."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable
from enum import StrEnum
from typing import Any, TypeVar, get_args

import attrs

from okey_rules._sizes import BOX_SIZE
from okey_rules.errors import FormatError, HandError, IllegalActionError, RulesError
from okey_rules.game._actions import BY_TEXT, Action
from okey_rules.game._audit import audit
from okey_rules.game._chance import is_seed_text, seed_text
from okey_rules.game._facts import Event, Phase, Reason, RoundResult
from okey_rules.game._json import Field
from okey_rules.game._position import Position, table_of
from okey_rules.game._record import Record
from okey_rules.game._sampling import sampled_position
from okey_rules.game._state import GameState, starting_at
from okey_rules.game._view import PlayerView
from okey_rules.game._writing import (
    FORMAT_VERSION,
    HEADER_FIELDS,
    START_FIELDS,
    state_fields,
    view_document,
)
from okey_rules.hand import Hand
from okey_rules.rules import Pattern, Rules
from okey_rules.solver._results import Group, GroupKind, Win
from okey_rules.tiles import Tile

_RECORD_FIELDS = (*HEADER_FIELDS, "rules", "seed", "start", "actions")
_REASONS: dict[str, Reason] = {reason: reason for reason in get_args(Reason)}

_T = TypeVar("_T")
_Named = TypeVar("_Named", bound=StrEnum)


def _named(kind: type[_Named], expected: str) -> Callable[[Field], _Named]:
    members = {member.value: member for member in kind}
    return lambda field: field.one_of(members, expected)


_tile = _named(Tile, "a tile such as 'R5'")
_phase = _named(Phase, "a phase such as 'draw'")
_pattern = _named(Pattern, "'melds' or 'pairs'")
_group_kind = _named(GroupKind, "'run', 'set' or 'pair'")


def _tiles(field: Field) -> tuple[Tile, ...]:
    return field.each(_tile)


def _hand(field: Field) -> Hand:
    try:
        return Hand(_tiles(field))
    except HandError as error:
        raise FormatError(error.code, str(error), field.path) from None


def _size(field: Field) -> int:
    return field.integer(0, BOX_SIZE)


def _action(field: Field) -> Action:
    return field.one_of(BY_TEXT, "an action such as 'discard R5'")


def _group(field: Field) -> Group:
    field.only(attrs.fields_dict(Group))
    return Group(_group_kind(field["kind"]), _tiles(field["tiles"]), _tiles(field["faces"]))


def _win(field: Field) -> Win:
    field.only(attrs.fields_dict(Win))
    return Win(_pattern(field["pattern"]), field["groups"].each(_group))


class _Reader:
    """Checks a document's header, then reads the parts that depend on its rules."""

    def __init__(self, document: Field, kind: str) -> None:
        if not isinstance(document["kind"].value, str) or document["kind"].value != kind:
            document["kind"].refuse(repr(kind), "wrong_kind")
        version = document["version"].integer()
        if version != FORMAT_VERSION:
            raise FormatError(
                "unknown_version",
                f"this release reads format {FORMAT_VERSION}, not {version}",
                document["version"].path,
            )
        self.rules = _rules(document["rules"])

    def seat(self, field: Field) -> int:
        return field.integer(0, self.rules.players - 1)

    def by_seat(self, field: Field, read: Callable[[Field], _T]) -> tuple[_T, ...]:
        return field.each(read, self.rules.players)

    def event(self, field: Field) -> Event:
        field.only(attrs.fields_dict(Event))
        return Event(
            step=field["step"].integer(),
            seat=self.seat(field["seat"]),
            action=_action(field["action"]),
            tile=field["tile"].or_null(_tile),
        )

    def result(self, field: Field) -> RoundResult:
        field.only(attrs.fields_dict(RoundResult))
        return RoundResult(
            reason=field["reason"].one_of(_REASONS, "a reason such as 'won'"),
            dealer=self.seat(field["dealer"]),
            indicator=_tile(field["indicator"]),
            shown_by=field["shown_by"].or_null(self.seat),
            losses=self.by_seat(field["losses"], Field.integer),
            winner=field["winner"].or_null(self.seat),
            win=field["win"].or_null(_win),
            discard=field["discard"].or_null(_tile),
        )

    def public_fields(self, field: Field) -> dict[str, Any]:
        """The fields that a position and a view share."""
        return {
            "rules": self.rules,
            "phase": _phase(field["phase"]),
            "current_player": field["current_player"].or_null(self.seat),
            "dealer": self.seat(field["dealer"]),
            "round_number": field["round_number"].integer(),
            "turn": field["turn"].integer(),
            "scores": self.by_seat(field["scores"], Field.integer),
            "indicator": _tile(field["indicator"]),
            "shown_by": field["shown_by"].or_null(self.seat),
            "results": field["results"].each(self.result),
        }


def _rules(field: Field) -> Rules:
    field.only(attrs.fields_dict(Rules))
    values: dict[str, Any] = {name: field[name].value for name in attrs.fields_dict(Rules)}
    for name, value in values.items():  # One at a time, to know which is at fault.
        _rules_of({name: value}, field[name])
    return _rules_of(values, field)


def _rules_of(values: dict[str, Any], field: Field) -> Rules:
    try:
        return Rules(**values)
    except RulesError as error:
        raise FormatError("bad_field", str(error), field.path) from None


def _seed(field: Field) -> str:
    if isinstance(field.value, str) and is_seed_text(field.value):
        return str(field.value)
    # The value is not quoted: it may be one slip away from a secret.
    raise FormatError("bad_field", "expected 'int:', 'str:' or 'bytes:' and a seed", field.path)


def _audited(position: Position, path_of: Callable[[str], str]) -> GameState:
    for problem in audit(position):
        raise FormatError(problem.code, problem.message, path_of(problem.field))
    return starting_at(table_of(position))


def _record(document: Field, kind: str) -> Record:
    read = _Reader(document, kind)
    start = document["start"]
    start.only(START_FIELDS)
    position = Position(
        **read.public_fields(start),
        seed=_seed(document["seed"]),
        hands=read.by_seat(start["hands"], _tiles),
        stock=_tiles(start["stock"]),
        discards=read.by_seat(start["discards"], _tiles),
        events=start["events"].each(read.event),
    )
    first = _audited(position, lambda field: f"{start.path}.{field}")
    return Record(first, document["actions"].each(_action))


def load_record(data: object) -> Record:
    document = Field(data)
    record = _record(document, "record")
    document.only(_RECORD_FIELDS)
    return record


def load_state(data: object) -> GameState:
    document = Field(data)
    try:
        (state,) = deque(_record(document, "state").replay(), maxlen=1)
    except IllegalActionError as error:
        raise FormatError("impossible", str(error), f"$.actions[{error.index}]") from None
    derived = state_fields(state)
    document.only((*_RECORD_FIELDS, *derived))
    for name, value in derived.items():
        document[name].must_be(value)
    return state


def load_view(data: object) -> PlayerView:
    """A view is possible if some state gives it, so one is sampled from it and audited."""
    document = Field(data)
    read = _Reader(document, "view")
    view = PlayerView(
        **read.public_fields(document),
        seat=document["seat"].or_null(read.seat),
        hand=document["hand"].or_null(_hand),
        step=document["step"].integer(),
        stock_size=_size(document["stock_size"]),
        hand_sizes=read.by_seat(document["hand_sizes"], _size),
        discard_tops=read.by_seat(document["discard_tops"], lambda top: top.or_null(_tile)),
        discard_sizes=read.by_seat(document["discard_sizes"], _size),
        last_event=document["last_event"].or_null(read.event),
        events=document["events"].or_null(lambda events: events.each(read.event)),
        discards=document["discards"].or_null(lambda piles: read.by_seat(piles, _tiles)),
        known=document["known"].or_null(lambda known: read.by_seat(known, _hand)),
    )
    state = _audited(sampled_position(view, seed_text(0)), lambda field: _view_path(field, view))
    possible = state.view(view.seat, recall=view.events is not None)
    document.must_be(view_document(possible))
    return possible


def _view_path(field: str, view: PlayerView) -> str:
    """Where a view keeps what a position keeps in ``field``."""
    renamed = {f"hands[{view.seat}]": "hand", "hands": "hand_sizes"}
    if view.discards is None:
        renamed["discards"] = "discard_tops"
    if not view.events:
        renamed |= {"events[0]": "last_event", "events": "last_event"}
    name, bracket, index = field.partition("[")
    return "$." + renamed.get(field, renamed.get(name, name) + bracket + index)
