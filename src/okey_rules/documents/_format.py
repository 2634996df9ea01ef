"""The three documents of a game: a record, a state and a view. What loads is consistent."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

import attrs

from okey_rules._checks import printable
from okey_rules._support._house_rules import HouseRules, declarations
from okey_rules._support._seeds import seed_text
from okey_rules.documents import _readers as read
from okey_rules.documents._field import Field
from okey_rules.documents._json import within_limit
from okey_rules.documents._readers import Reader, Shape
from okey_rules.documents._writer import Writer
from okey_rules.engine._actions import DRAW
from okey_rules.engine._moment import Moment
from okey_rules.engine._scorecards import Amendment, tie_to_rules
from okey_rules.engine._state import SomeState, StateT, position_in, starting_at
from okey_rules.engine._view import View
from okey_rules.engine.positions._position import BasePosition
from okey_rules.errors import FormatError, IllegalActionError, PositionProblem, RulesError
from okey_rules.tiles._hand import Hand

_RECORD_FIELDS = ("kind", "version", "rules", "seed", "start", "actions", "amendments")
_VIEW_ADDS = ("wild", "offered", "winners")
"""Written for clients in other languages, which then need no rule of their own."""


_AMENDED_LATER_FROM = 4
"""The first version, of either game, that can hold an amendment made during a round."""


class _Fields:
    """The fields of one version's documents. ``own`` are those that its game adds."""

    def __init__(
        self, own: Mapping[str, Reader], view_adds: tuple[str, ...], event: Shape, result: Shape
    ) -> None:
        first: dict[str, Reader] = {
            "phase": read.phase,
            "current_player": read.or_null(read.seat),
            "dealer": read.seat,
            "round_number": read.integer,
        }
        then: dict[str, Reader] = {
            "turn": read.integer,
            "scores": read.by_seat(read.integer),
            "indicator": read.tile,
            **own,
        }
        tiles: dict[str, Reader] = {
            "hands": read.by_seat(read.tiles),
            "stock": read.tiles,
            "discards": read.by_seat(read.tiles),
        }
        results, events = read.each(result), read.each(event)
        self.start = {**first, **then, **tiles, "results": results, "events": events}
        self.start["amendments"] = read.amendments
        # What a state adds to its record. Results and events come back by replaying the record.
        self.state = (*first, *then, *tiles, "step", "wild")
        self.view: dict[str, Reader] = {
            **first,
            "step": read.integer,
            **then,
            "results": results,
            "stock_size": read.size,
            "hand_sizes": read.by_seat(read.size),
            "discard_tops": read.by_seat(read.or_null(read.tile)),
            "discard_sizes": read.by_seat(read.size),
            "last_event": read.or_null(event),
            "events": read.or_null(events),
            "discards": read.or_null(read.by_seat(read.tiles)),
            "known": read.or_null(read.by_seat(read.hand)),
            "amendments": read.amendments,
        }
        self.viewed = (*self.view, *_VIEW_ADDS, *view_adds)


class Format:
    """One game's documents.

    Args:
        prefix: What its kinds begin with.
        rules: Its class of house rules.
        amended_from: The first version that can hold amendments.
        own: The fields that it adds to every game's, after the indicator.
        own_from_4, view_adds_from_4: More of those from version 4 on, and more `_VIEW_ADDS`.
        event, result, action: The readers of those.
        shapes: The other objects inside them.
        position, audit, moment_of: How a start is built, checked and made playable.
        sample: Deals a position that agrees with a view, from a seed.
    """

    def __init__(
        self,
        *,
        prefix: str,
        rules: type[HouseRules],
        amended_from: int,
        own: Mapping[str, Reader],
        own_from_4: Mapping[str, Reader] = {},
        view_adds_from_4: tuple[str, ...] = (),
        event: Shape,
        result: Shape,
        action: Reader,
        shapes: Iterable[Shape],
        position: type[Any],
        audit: Callable[[Any], Iterable[PositionProblem]],
        moment_of: Callable[[Any], Moment],
        sample: Callable[[Any, str], Any],
    ) -> None:
        self._sample, self._amended_from = sample, amended_from
        self.prefix, self._rules, self._action = prefix, rules, action
        self._position, self._audit, self._moment_of = position, audit, moment_of
        since = {name: declared.since for name, declared in declarations(rules).items()}
        self.versions = range(1, max(_AMENDED_LATER_FROM, *since.values()) + 1)
        self._rule_names = {
            version: tuple(name for name in since if since[name] <= version)
            for version in self.versions
        }
        self._later_rules = [
            (since[it.name], it.name, it.default)
            for it in attrs.fields(rules)
            if since[it.name] > 1
        ]
        objects = (event, result, read.group, read.amendment, *shapes)
        self.writer = Writer(
            {shape.kind: tuple(shape.readers) for shape in objects},
            {shape.kind: read.optional_names(shape.readers) for shape in objects},
        )
        first = _Fields(own, (), event, result)
        fourth = _Fields({**own, **own_from_4}, view_adds_from_4, event, result)
        self._fields = {version: fourth if version >= 4 else first for version in self.versions}

    def _version_for(self, rules: object, amendments: Sequence[Amendment] = ()) -> int:
        """The lowest that can hold a game, so that older readers can read all that they know."""
        version = self._amended_from if amendments else 1
        if any(it.step is not None for it in amendments):
            version = _AMENDED_LATER_FROM
        for added, name, default in self._later_rules:
            if added > version and getattr(rules, name) != default:
                version = added
        return version

    def write_rules(self, rules: object, version: int = 0) -> dict[str, object]:
        return self.writer.fields(rules, self._rule_names[version or self._version_for(rules)])

    def _written(self, source: object, names: tuple[str, ...]) -> dict[str, object]:
        fields = self.writer.fields(source, names)
        if not fields["amendments"]:
            del fields["amendments"]
        return fields

    def write_record(self, record: Any, state: SomeState | None = None) -> dict[str, object]:
        """With ``state``, which the record leads to, it is the document of that."""
        start = position_in(record.start)
        version = self._version_for(start.rules, start.amendments + record.amendments)
        return {
            "kind": self.prefix + ("record" if state is None else "state"),
            "version": version,
            "rules": self.write_rules(start.rules, version),
            "seed": start.seed,
            "start": self._written(start, tuple(self._fields[version].start)),
            **self._written(record, ("actions", "amendments")),
            **({} if state is None else self.writer.fields(state, self._fields[version].state)),
        }

    def write_state(self, state: Any) -> dict[str, object]:
        return self.write_record(state.record(), state)

    def check_readable(self, state: Any, kind: type[StateT]) -> None:
        if type(state.rules) is not self._rules:
            try:
                self.read_state(state.to_dict(), kind)
            except FormatError as error:
                name = printable(type(state.rules).__name__)
                cause = f"no document holds what {name} overrides, and without that: {error}"
                raise FormatError("impossible", f"it could not be read back: {cause}") from None

    def _view_fields(self, view: Any, version: int) -> dict[str, object]:
        version = version or self._version_for(view.rules, view.amendments)
        fields = {
            "kind": self.prefix + "view",
            "version": version,
            "seat": view.seat,
            "hand": None if view.seat is None else view.hand,
            "rules": self.writer.as_held(view.rules, self._rule_names[version]),
            **self.writer.as_held(view, self._fields[version].viewed),
            "legal_actions": view.legal_actions(),
        }
        if not view.amendments:
            del fields["amendments"]
        return fields

    def write_view(self, view: Any, version: int = 0) -> dict[str, object]:
        return self.writer.plain_fields(self._view_fields(view, version))

    def view_text(self, view: Any) -> str:
        return within_limit(self.writer.text(self._view_fields(view, 0)))

    def _open(self, data: object, kind: str) -> tuple[Field, int, HouseRules]:
        """Check the header. The rules tell how many seats the other fields have."""
        document = Field(data)
        version = read.version(document, self.prefix + kind, self.versions)
        for part in (document, document["start"]) if "start" in document.fields() else (document,):
            if version < self._amended_from:
                part.only(name for name in part.fields() if name != "amendments")
            elif version < _AMENDED_LATER_FROM and "amendments" in part.fields():
                part["amendments"].each(lambda it: it.only(it.fields().keys() - {"step"}))
        rules = self.read_rules(document["rules"], version)
        return Field(data, players=rules.players), version, rules

    def read_rules(self, field: Field, version: int = 0) -> HouseRules:
        """With no version, they are those of the first that has all the names given."""
        fitting = (it for it in self.versions if field.fields().keys() <= {*self._rule_names[it]})
        version = version or next(fitting, self.versions[-1])
        field.only(self._rule_names[version])
        values = {name: field[name].value for name in self._rule_names[version]}
        for name, value in values.items():  # One at a time, to know which is at fault.
            self._rules_of({name: value}, field[name])
        return self._rules_of(values, field)

    def _rules_of(self, values: dict[str, object], field: Field) -> HouseRules:
        try:
            return self._rules.from_data(values)
        except RulesError as error:
            raise FormatError("bad_field", str(error), field.path) from None

    def _audited(
        self, kind: type[StateT], position: BasePosition, path_of: Callable[[str], str]
    ) -> Any:
        for problem in self._audit(position):
            raise FormatError(problem.code, problem.message, path_of(problem.field))
        for result in position.results:
            tie_to_rules(result, position.rules)
        return starting_at(kind, self._moment_of(position))

    def _record(self, document: Field, version: int, rules: object, state: type[StateT]) -> Any:
        start, readers = document["start"], self._fields[version].start
        start.only(readers)
        fields = read.read_fields(start, readers)
        position = self._position(rules=rules, seed=read.seed(document["seed"]), **fields)
        first = self._audited(state, position, lambda field: f"{start.path}.{field}")
        since: dict[str, Reader] = {
            "actions": read.each(self._action),
            "amendments": read.amendments,
        }
        return attrs.evolve(first.record(), **read.read_fields(document, since))

    def read_record(self, data: object, state: type[StateT]) -> Any:
        document, version, rules = self._open(data, "record")
        record = self._record(document, version, rules, state)
        document.only(_RECORD_FIELDS)
        return record

    def read_state(self, data: object, kind: type[StateT]) -> StateT:
        document, version, rules = self._open(data, "state")
        try:
            state: StateT = deque(self._record(document, version, rules, kind).replay(), 1)[0]
        except IllegalActionError as error:
            path = "$.amendments" if error.index is None else f"$.actions[{error.index}]"
            raise FormatError("impossible", str(error), path) from None
        document.only((*_RECORD_FIELDS, *self._fields[version].state))
        for name, value in self.writer.fields(state, self._fields[version].state).items():
            document[name].must_be(value)
        return state

    def read_view(self, data: object, kind: type[Any], state: type[StateT]) -> Any:
        """A view is possible if some state gives it, so one is sampled from it and audited."""
        document, version, rules = self._open(data, "view")
        viewer = {"seat": read.or_null(read.seat), "hand": _own_hand}
        view = kind(rules=rules, **read.read_fields(document, viewer | self._fields[version].view))
        if view.indicator.color is None:
            message = "it cannot be J, a false joker"
            raise FormatError("joker_indicator", message, document["indicator"].path)
        for at, event in enumerate(view.events or ()):
            if event.action is DRAW and event.seat != view.seat and event.tile:
                Field(str(event.tile), f"$.events[{at}].tile").must_be(None)
        sampled = self._audited(
            state, self._sample(view, seed_text(0)), lambda at: _view_path(at, view)
        )
        possible = sampled.view(view.seat, recall=view.events is not None)
        written = self.write_view(possible, version)
        document.only(written)
        for name, value in written.items():
            document[name].must_be(value)
        return possible


def _own_hand(field: Field) -> Hand:
    return Hand() if field.value is None else read.hand(field)


def _view_path(field: str, view: View) -> str:
    """Where a view keeps what a position keeps in ``field``."""
    renamed = {f"hands[{view.seat}]": "hand", "hands": "hand_sizes"}
    if view.discards is None:
        renamed["discards"] = "discard_tops"
    if not view.events:
        renamed |= {"events[0]": "last_event", "events": "last_event"}
    name, bracket, index = field.partition("[")
    return "$." + renamed.get(field, renamed.get(name, name) + bracket + index)
