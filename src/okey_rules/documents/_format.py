"""The three documents of a game: a record, a state and a view. What loads is consistent."""

from __future__ import annotations

import json
from collections import deque
from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple

import attrs

from okey_rules._support._house_rules import MOST_TIERS, Declared, HouseRules, declarations
from okey_rules._support._seeds import seed_text
from okey_rules._support._values import kept
from okey_rules.documents import _codecs as codecs
from okey_rules.documents._codecs import Codec, Codecs, Field
from okey_rules.documents._writer import text_of
from okey_rules.engine._actions import DRAW
from okey_rules.engine._game import BasePosition, SomeState, State, View, position_in
from okey_rules.engine._scorecards import Amendment
from okey_rules.errors import FormatError, IllegalActionError, PositionProblem
from okey_rules.tiles._hand import Hand

_SECRET = "It is secret until the game ends."


class GameFields(NamedTuple):
    """What one game's documents have that the other's lack."""

    prefix: str
    """What its kinds begin with."""
    rules: type[HouseRules]
    amended_since: int
    """The first version that can hold amendments."""
    action: Codec
    event: type
    result: Codec
    position: Codecs
    """The fields of its states and views, which come after the indicator."""
    view: Codecs
    """More fields of its views, which follow from the others."""


def _house_rule(declared: Declared) -> Codec:
    """Only the schema: the class of the rules checks the values."""
    codec = codecs.integer(min(declared.tier or [declared.lowest]), declared.highest)
    if declared.choices:
        codec = (
            codecs.FLAG if declared.choices == (True, False) else codecs.one_of(declared.choices)
        )
    elif declared.tier:
        codec = codecs.each(
            codecs.each(codec, len(declared.tier), len(declared.tier)), most=MOST_TIERS
        )
    codec = Codec((codecs.or_null(codec) if declared.may_be_none else codec).schema)
    return codecs.since(declared.since, codec) if declared.since > 1 else codec


class Format:
    """One game's documents.

    ``classes`` are those of its states, records, views and positions. ``audit`` lists the problems
    of a position, ``start`` makes a state of one, and ``sample`` deals one that agrees with a view.
    """

    def __init__(
        self,
        own: GameFields,
        classes: tuple[type, ...],
        audit: Callable[[Any], Iterable[PositionProblem]],
        start: Callable[[Any], Any],
        sample: Callable[[Any, str], BasePosition],
    ) -> None:
        self._own, self._audit, self._start, self._sample = own, audit, start, sample
        self.prefix, self._position = own.prefix, classes[-1]
        self.rule_codecs = {name: _house_rule(it) for name, it in declarations(own.rules).items()}
        added = codecs.AMENDED_LATER, *(self.rule_codecs | {**own.position, **own.view}).values()
        self.versions = range(1, max(it.since for it in added) + 1)
        self.rules = self.define("rules", "The house rules.", self.rule_codecs, own.rules)
        event = codecs.shape(
            self._name("event"),
            own.event,
            step=codecs.audited(1),
            seat=codecs.SEAT,
            action=own.action,
            tile=codecs.or_null(codecs.TILE),
        )
        amendments = codecs.since(
            own.amended_since, codecs.if_used(codecs.each(codecs.AMENDMENT, 1))
        )
        when = {
            "phase": codecs.PHASE,
            "current_player": codecs.or_null(codecs.SEAT),
            "dealer": codecs.SEAT,
            "round_number": codecs.audited(1),
        }
        public = {
            "turn": codecs.COUNT,
            "scores": codecs.by_seat(codecs.integer()),
            "indicator": codecs.TILE,
            **own.position,
        }
        tiles = {
            "hands": codecs.by_seat(codecs.TILES),
            "stock": codecs.TILES,
            "discards": codecs.by_seat(codecs.TILES),
        }
        past = {
            "results": codecs.each(own.result),
            "events": codecs.each(event),
            "amendments": amendments,
        }
        self._of_start = when | public | tiles | past
        self._played = {"actions": codecs.each(own.action), "amendments": amendments}
        # A state adds these to its record. Its results and events come back by replaying that.
        self._of_state = when | public | tiles | {"step": codecs.COUNT, "wild": codecs.TILE}
        self._of_view = {
            **when,
            "step": codecs.COUNT,
            **public,
            "results": past["results"],
            "stock_size": codecs.SIZE,
            "hand_sizes": codecs.by_seat(codecs.SIZE),
            "discard_tops": codecs.by_seat(codecs.or_null(codecs.TILE)),
            "discard_sizes": codecs.by_seat(codecs.SIZE),
            "last_event": codecs.or_null(event),
            "events": codecs.or_null(past["events"]),
            "discards": codecs.or_null(tiles["discards"]),
            "known": codecs.or_null(codecs.by_seat(codecs.HAND)),
            "amendments": amendments,
            # The rest are for clients in other languages, which then need no rule of their own.
            "wild": codecs.TILE,
            "offered": codecs.or_null(codecs.TILE),
            "winners": codecs.each(codecs.SEAT),
            **own.view,
        }
        self._viewer = {"seat": codecs.or_null(codecs.SEAT), "hand": codecs.or_null(codecs.HAND)}
        about = "Where a record starts. The stock has the next draw first, and a pile its top last."
        self._first = self.define("start", about, self._of_start)
        self._of_record = {
            "rules": self.rules,
            "seed": codecs.SEED,
            "start": self._first,
            **self._played,
        }
        seen = (
            self._viewer
            | {"rules": self.rules}
            | self._of_view
            | {"legal_actions": codecs.each(own.action)}
        )
        documents = {
            "state": (
                f"A record, and the position that it leads to. {_SECRET}",
                self._of_record | self._of_state,
            ),
            "record": (f"A start and the actions played from it. {_SECRET}", self._of_record),
            "view": (
                "What a seat, or if that is null a spectator, sees. Only recall fills events, "
                "discards and known.",
                seen,
            ),
        }
        self._fields: dict[str, Codecs] = {}
        for (kind, (about, fields)), cls in zip(documents.items(), classes, strict=False):
            self._fields[kind] = codecs.header(self.prefix + kind, self.versions) | fields
            self.define(kind, about, self._fields[kind], cls)

    def _name(self, name: str) -> str:
        return self.prefix.replace("/", "_") + name

    def define(self, name: str, about: str, fields: Codecs, kind: type | None = None) -> Codec:
        about = f"Okey 101. {about}" if self.prefix else about
        return codecs.named(self._name(name), codecs.an_object(about, fields), kind)

    def version_for(self, rules: HouseRules, amendments: Sequence[Amendment] = ()) -> int:
        """The lowest version that can hold a game, so that older releases can read it."""
        version = kept(rules, _version_of_rules)
        if any(it.step is not None for it in amendments):
            return max(version, codecs.AMENDED_LATER.since)
        return max(version, self._own.amended_since) if amendments else version

    def rule_fields(self, rules: HouseRules, version: int = 0) -> dict[str, object]:
        return kept(rules, _rule_fields, version or self.version_for(rules))

    def fields_of(self, value: Any) -> dict[str, object]:
        if isinstance(value, View):
            return self._view_fields(value, self.version_for(value.rules, value.amendments))
        record = value.record() if isinstance(value, State) else value  # type: ignore[attr-defined]
        start = position_in(record.start)
        version = self.version_for(start.rules, start.amendments + record.amendments)
        return {
            "kind": self.prefix + ("record" if record is value else "state"),
            "version": version,
            "rules": self.rule_fields(start.rules, version),
            "seed": start.seed,
            "start": codecs.fields_in(start, self._of_start, version),
            **codecs.fields_in(record, self._played, version),
            **codecs.fields_in(value, {} if record is value else self._of_state, version),
        }

    def _view_fields(self, view: View, version: int) -> dict[str, object]:
        return {
            "kind": self.prefix + "view",
            "version": version,
            "seat": view.seat,
            "hand": None if view.seat is None else view.hand,
            "rules": self.rule_fields(view.rules, version),
            **codecs.fields_in(view, self._of_view, version),
            "legal_actions": view.legal_actions(),
        }

    def read(self, kind: type[Any], data: object) -> Any:
        name = (
            "view" if issubclass(kind, View) else "state" if issubclass(kind, State) else "record"
        )
        fields = self._fields[name]
        fields["kind"].read(Field(data)["kind"])
        version = fields["version"].read(Field(data)["version"])
        rules = self.read_rules(Field(data)["rules"], version)
        document = Field(data, players=rules.players, version=version)
        document.only(codecs.in_version(fields, version))
        if name == "view":
            return self._read_view(kind, document, rules)
        start = self._first.read(document["start"])
        position = self._position(rules=rules, seed=codecs.SEED.read(document["seed"]), **start)
        first = self._audited(position, lambda field: f"$.start.{field}")
        record = attrs.evolve(first.record(), **codecs.read_fields(document, self._played))
        return record if name == "record" else self._replayed(record, document)

    def read_rules(self, field: Field, version: int = 0) -> HouseRules:
        """With no version, they are those of the first that has all the names given."""
        known = {it: codecs.in_version(self.rule_codecs, it).keys() for it in self.versions}
        fitting = (it for it in known if field.fields().keys() <= known[it])
        names = known[version or next(fitting, self.versions[-1])]
        field.only(names)
        for name in names:  # One at a time, to know which is at fault.
            with codecs.as_fault_of(field[name], "bad_field"):
                self._own.rules.from_data({name: field[name].value})
        with codecs.as_fault_of(field, "bad_field"):
            return self._own.rules.from_data(field.value)

    def _audited(self, position: BasePosition, path_of: Callable[[str], str]) -> Any:
        for problem in self._audit(position):
            raise FormatError(problem.code, problem.message, path_of(problem.field))
        return self._start(position)

    def _replayed(self, record: Any, document: Field) -> SomeState:
        try:
            state: SomeState = deque(record.replay(), 1)[0]
        except IllegalActionError as error:
            path = "$.amendments" if error.index is None else f"$.actions[{error.index}]"
            raise FormatError("impossible", str(error), path) from None
        must_agree(document, codecs.fields_in(state, self._of_state, document.version))
        return state

    def _read_view(self, kind: type[Any], document: Field, rules: HouseRules) -> Any:
        """A view is possible if some state gives it, so one is sampled from it and audited."""
        given = {it: self._of_view[it] for it in self._of_view if it in attrs.fields_dict(kind)}
        fields = codecs.read_fields(document, self._viewer | given)
        view = kind(rules=rules, **fields | {"hand": fields["hand"] or Hand()})
        if view.indicator.color is None:
            message = "it cannot be J, a false joker"
            raise FormatError("joker_indicator", message, document["indicator"].path)
        for at, event in enumerate(view.events or ()):
            if event.action is DRAW and event.seat != view.seat and event.tile:
                Field(str(event.tile), f"$.events[{at}].tile").must_be(None)
        sampled = self._audited(self._sample(view, seed_text(0)), lambda at: _view_path(at, view))
        possible = sampled.view(view.seat, recall=view.events is not None)
        must_agree(document, self._view_fields(possible, document.version))
        return possible


def _version_of_rules(rules: HouseRules) -> int:
    changed = (it for it in attrs.fields(type(rules)) if getattr(rules, it.name) != it.default)
    return max((declarations(type(rules))[it.name].since for it in changed), default=1)


def _rule_fields(rules: HouseRules, version: int) -> dict[str, object]:
    declared = declarations(type(rules)).items()
    return {name: getattr(rules, name) for name, it in declared if it.since <= version}


def must_agree(document: Field, derived: dict[str, object]) -> None:
    """Check the fields of a document that follow from its other fields."""
    for name, value in json.loads(text_of(derived)).items():
        document[name].must_be(value)


def _view_path(field: str, view: View) -> str:
    """Where a view keeps what a position keeps in ``field``."""
    renamed = {f"hands[{view.seat}]": "hand", "hands": "hand_sizes"}
    if view.discards is None:
        renamed["discards"] = "discard_tops"
    if not view.events:
        renamed |= {"events[0]": "last_event", "events": "last_event"}
    name, bracket, index = field.partition("[")
    return "$." + renamed.get(field, renamed.get(name, name) + bracket + index)
