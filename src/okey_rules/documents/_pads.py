"""What the score pad of every game has: reading a round's entry, the totals, and its document."""

from __future__ import annotations

from bisect import bisect
from collections import Counter, deque
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from operator import add, attrgetter
from typing import TYPE_CHECKING, Any, ClassVar, Generic, NamedTuple, NoReturn, Self, TypeVar
from unicodedata import normalize

import attrs

from okey_rules._checks import (
    WrongTypeError,
    about,
    checked,
    first_items,
    flag,
    from_form,
    integer,
    quote,
    whole,
)
from okey_rules._support._house_rules import HouseRules
from okey_rules._support._sizes import COPIES, LONGEST_NAME, MOST_PLAYERS, TOP_NUMBER
from okey_rules._support._values import Extended
from okey_rules.documents import _codecs as codecs
from okey_rules.documents._codecs import Codec, Field
from okey_rules.documents._format import Format, must_agree
from okey_rules.documents._json import Saved
from okey_rules.engine._game import as_amendments
from okey_rules.engine._scorecards import (
    Amendment,
    Scorecard,
    ScoreLine,
    Standings,
    amended_card,
    as_changes,
    card_of,
    check_seats,
)
from okey_rules.errors import HandError, OkeyError
from okey_rules.tiles import Color, Tile, wild_for
from okey_rules.tiles._bag import Indicator, read_indicator
from okey_rules.tiles._hand import Hand, read_hand, refuse_k_across

_T = TypeVar("_T")


@contextmanager
def at_seat(seat: int) -> Iterator[None]:
    """Say in any error whose entry it is about."""
    try:
        yield
    except OkeyError as error:
        error.args = (f"seat {seat}: {error}",)
        about(error, seat=seat)
        raise


def impossible(cause: str, fault: str) -> NoReturn:
    """``fault`` chooses the sentence that `describe` gives."""
    raise about(OkeyError("bad_argument", cause), detail=fault)


def as_indicator(indicator: Tile | str | None) -> Tile | None:
    return None if from_form(indicator) is None else read_indicator(indicator).tile


def as_seat(seat: object, name: str) -> int | None:
    seat = from_form(seat)
    return None if seat is None else integer(seat, f"{name} to be a seat or None")


def as_winner(winner: int | None) -> int | None:
    return as_seat(winner, "winner")


def as_on_wild(on_wild: bool) -> bool:
    return flag(on_wild, "on_wild")


def by_seat(items: object, name: str, read: Callable[[object], _T]) -> tuple[_T | None, ...]:
    found = []
    expected = f"{name} to be a list with an entry a seat"
    for seat, item in enumerate(map(from_form, first_items(items, MOST_PLAYERS, expected))):
        with at_seat(seat):
            found.append(None if item is None else read(item))
    return tuple(found)


def as_numbers(items: object, name: str) -> tuple[int | None, ...] | None:
    if items is None:
        return None
    return by_seat(items, name, lambda item: integer(item, f"{name} to be an integer"))


def as_held(
    held: Iterable[Iterable[Tile | str] | int | None] | None, entry: Any = None
) -> tuple[Hand | int | None, ...] | None:
    wild, typed = entry.indicator and wild_for(entry.indicator), []

    def read(item: object) -> Hand | int:
        typed.append(item)
        expected = "held, if it is no tiles, to be an integer"
        return read_hand(item, wild) if isinstance(item, Iterable) else integer(item, expected)

    hands = None if held is None else by_seat(held, "held", read)
    refuse_k_across(typed)
    return hands


def knowing_the_indicator(_: type, fields: list[Any]) -> list[Any]:
    """Give `as_held` the entry being built. It is done here, since mypy rejects ``takes_self``."""
    converter = attrs.Converter(as_held, takes_self=True)
    return [it.evolve(converter=converter) if it.converter is as_held else it for it in fields]


def as_totals(totals: Iterable[int | str] | None) -> tuple[int, ...] | None:
    return None if totals is None else as_changes(totals)


class BaseEntry(Extended):
    __slots__ = ()

    if TYPE_CHECKING:

        @property
        def totals(self) -> tuple[int, ...] | None: ...

    def __attrs_post_init__(self) -> None:
        facts = self.__getstate__()
        if facts.pop("totals", None) is not None and facts:
            impossible(
                f"totals goes with no other fact, but has {', '.join(facts)}", "totals_alone"
            )

    @classmethod
    def from_data(cls, data: object) -> Self:
        """Read what `~okey_rules.to_data` wrote, or the texts of a form. Blanks are left out."""
        if not isinstance(data, Mapping):
            raise WrongTypeError("an entry as a dict", data)
        fields, given = attrs.fields_dict(cls), {}
        for name, value in data.items():
            if name not in fields:
                cause = f"an entry has no {quote(name)}; use {', '.join(fields)}"
                raise OkeyError("bad_argument", cause)
            is_off = fields[name].default is False and str(value).lower() in (
                "0",
                "false",
                "no",
                "off",
            )
            if from_form(value) is not None and not is_off:
                given[name] = list(map(whole, value)) if isinstance(value, list) else whole(value)
        return cls(**given)


def highest_sum(tiles: int) -> int:
    """Of the numbers of so many tiles."""
    return sum(TOP_NUMBER - at // (COPIES * len(Color)) for at in range(tiles))


def check_range(highest: int, number: int | None, name: str, fault: str) -> None:
    if number is not None and not 0 <= number <= highest:
        impossible(f"{name} must be from 0 to {highest:,}, not {quote(number)}", fault)


class EntryChecker:
    """An entry beside its table. It counts the tiles that are named, to refuse a third copy."""

    def __init__(self, indicator: Tile | None, players: int) -> None:
        self._indicator = None if indicator is None else read_indicator(indicator)
        self._players = players
        self._named: Counter[Tile | None] = Counter([indicator] if indicator else [])

    def indicator(self, why: str = "the tiles held are scored") -> Indicator:
        if self._indicator is None:
            impossible(f"the indicator is needed, since {why}", "indicator_needed")
        return self._indicator

    def each(self, items: tuple[_T | None, ...] | None, name: str) -> tuple[_T | None, ...]:
        if items is not None and len(items) != self._players:
            count = "more" if len(items) > self._players else len(items)
            message = f"{name} needs an entry for each of {self._players} seats, not {count}"
            raise about(HandError("wrong_count", message), detail="seats_needed")
        return items or (None,) * self._players

    def count_wilds(self, count: int) -> None:
        self._count_in([self._indicator.wild if self._indicator else None] * count)

    def _count_in(self, tiles: Iterable[Tile | None]) -> None:
        for tile in tiles:
            self._named[tile] += 1
            if self._named[tile] > COPIES:
                where = "the indicator, the hands and the last discard"
                cause = f"a third copy of {tile or 'the wild'}, counting {where}"
                raise about(HandError("third_copy", cause), tile=tile)

    def check_held(self, held: Hand | int | None, most_tiles: int) -> None:
        if isinstance(held, Hand):
            self._count_in(held)
        else:
            check_range(highest_sum(most_tiles), held, "held, if it is no tiles,", "bad_sum")


RulesT = TypeVar("RulesT", bound=HouseRules)
EntryT = TypeVar("EntryT", bound=BaseEntry)
_MOST_ROUNDS = 10_000
_RULES_OF_FORMAT_1 = 4
"""The latest format of a game whose house rules a pad of format 1 can hold."""
TOTALS = {
    "cards": codecs.each(codecs.SCORECARD),
    "scores": codecs.by_seat(codecs.integer()),
    "leaders": codecs.each(codecs.SEAT),
    "is_over": codecs.FLAG,
    "winners": codecs.each(codecs.SEAT),
}
"""Written for clients, and checked if they are there when the document is read."""
BARE_TOTALS = codecs.since(2, codecs.if_used(TOTALS["scores"], lambda it: it is not None))
HELD = codecs.or_null(codecs.by_seat(codecs.or_null(codecs.any_of(codecs.TILES, codecs.COUNT))))


class Scoring(NamedTuple, Generic[RulesT, EntryT]):
    """The class of entries and the scoring functions that each game gives its pad."""

    entry: type[EntryT]
    card: Callable[[EntryT, RulesT], Scorecard]
    start: Callable[[RulesT], int]
    is_last_round: Callable[[tuple[int, ...], int, RulesT], bool]


class _Totals(NamedTuple):
    cards: tuple[Scorecard, ...]
    scores: tuple[int, ...]
    is_over: bool


def _check_goes_on(totals: _Totals) -> None:
    if totals.is_over:
        count = len(totals.cards)
        cause = f"the game ends with round {count}, so there can be no round {count + 1}"
        raise about(OkeyError("game_over", cause), detail="last_round", text=str(count))


def as_entries(entries: Iterable[EntryT]) -> tuple[EntryT, ...]:
    listed = first_items(entries, _MOST_ROUNDS, "an iterable of entries")
    if len(listed) > _MOST_ROUNDS:
        raise OkeyError("bad_argument", f"a pad has at most {_MOST_ROUNDS:,} rounds")
    return tuple(listed)


def name_key(name: str) -> str:
    """The same in any letter case. In Turkish, I and İ are the capitals of different letters."""
    return normalize("NFKC", name).casefold().replace("i\u0307", "i").replace("ı", "i").strip()


def as_names(names: Iterable[str] | None) -> tuple[str, ...] | None:
    if names is None:
        return None
    listed = first_items(names, MOST_PLAYERS, "names to be a list with a name for each seat")
    keys = [name_key(checked(it, str, "a name to be text")[: LONGEST_NAME + 1]) for it in listed]
    for name, key in zip(listed, keys, strict=True):
        faults = {
            "is empty": not any(map(str.isprintable, key)),
            "cannot be told from another in every letter case": keys.count(key) > 1,
            "is all digits, like a seat's number": key.isdigit(),
            f"is longer than {LONGEST_NAME} characters": len(name) > LONGEST_NAME,
            "is not valid Unicode": any("\ud800" <= it <= "\udfff" for it in key),
        }
        for fault in filter(faults.get, faults):
            error = OkeyError("bad_argument", f"the name {quote(name)} {fault}")
            raise about(error, detail="bad_name", text=quote(name))
    return tuple(map(str.__str__, listed))


class BasePad(Saved, Standings, Generic[RulesT, EntryT]):
    """Each game declares the fields itself. What follows from them is worked out at once."""

    __slots__ = ("_totals",)
    _scoring: ClassVar[Scoring[Any, Any]]

    if TYPE_CHECKING:
        _totals: _Totals

        def __init__(
            self,
            rules: RulesT,
            entries: Iterable[EntryT] = (),
            amendments: Iterable[Amendment] = (),
            *,
            names: Iterable[str] | None = None,
        ) -> None: ...
        @property
        def names(self) -> tuple[str, ...] | None: ...
        @property
        def rules(self) -> RulesT: ...
        @property
        def entries(self) -> tuple[EntryT, ...]: ...
        @property
        def amendments(self) -> tuple[Amendment, ...]: ...

    def __attrs_post_init__(self) -> None:
        rules, waiting = self.rules, deque(self.amendments)
        EntryChecker(None, rules.players).each(self.names, "names")
        totals = _Totals((), (self._scoring.start(rules),) * rules.players, False)
        for number, entry in enumerate(self.entries, 1):
            own = []
            while waiting and (waiting[0].round_number, waiting[0].step) == (number, None):
                own.append(waiting.popleft())
            totals = self._amended(self._with_round(totals, entry), own)
        for it in waiting:
            check_seats(it, rules.players)
            if (it.round_number, it.step) != (len(self.entries) + 1, None):
                cause = (
                    "each amendment is of a round on the pad or the next, in order, with no step"
                )
                raise OkeyError("bad_argument", f"{cause}: not {quote(it.round_number)}")
        object.__setattr__(self, "_totals", totals)

    def _with_round(self, totals: _Totals, entry: EntryT) -> _Totals:
        _check_goes_on(totals)
        game, players = self._scoring, self.rules.players
        if checked(entry, game.entry, "an Entry of this pad's game").totals is None:
            card = game.card(entry, self.rules)
        else:
            entered = enumerate(EntryChecker(None, players).each(entry.totals or (), "totals"))
            card = card_of(
                players, [ScoreLine(at, "entered", it or 0) for at, it in entered], 1, ()
            )
        return self._scored(totals._replace(cards=(*totals.cards, card)), card.changes)

    def _amended(self, totals: _Totals, amendments: list[Amendment]) -> _Totals:
        """With some amendments to the last round."""
        for amendment in amendments:
            check_seats(amendment, self.rules.players)
            totals = self._scored(totals, amendment.changes)
        card = amended_card(totals.cards[-1], amendments)
        return totals._replace(cards=(*totals.cards[:-1], card))

    def _scored(self, totals: _Totals, changes: tuple[int, ...]) -> _Totals:
        scores, count = tuple(map(add, totals.scores, changes)), len(totals.cards)
        is_last = self._scoring.is_last_round(scores, count, self.rules)
        return _Totals(totals.cards, scores, totals.is_over or is_last)

    def _extended(self, totals: _Totals, **changes: object) -> Self:
        """Like ``attrs.evolve``, but the earlier rounds are not scored again."""
        pad = object.__new__(type(self))
        fields = {name: getattr(self, name) for name in ("rules", "entries", "amendments", "names")}
        for name, value in (fields | changes | {"_totals": totals}).items():
            object.__setattr__(pad, name, value)
        return pad

    @property
    def cards(self) -> tuple[Scorecard, ...]:
        """One for each round, with its amendments."""
        return self._totals.cards

    @property
    def scores(self) -> tuple[int, ...]:
        """The totals, by seat."""
        return self._totals.scores

    @property
    def is_over(self) -> bool:
        """Whether the game has ended."""
        return self._totals.is_over

    @property
    def leaders(self) -> tuple[int, ...]:
        """The seats that would win if the game ended now."""
        return self._leaders()

    def add(self, entry: EntryT) -> Self:
        """With one more round. It is an ``OkeyError`` once the game is over."""
        entries = as_entries((*self.entries, entry))
        totals = self._amended(self._with_round(self._totals, entry), waiting_in(self))
        return self._extended(totals, entries=entries)

    def replace(self, index: int, entry: EntryT) -> Self:
        """With another entry at an index of `entries`. The round keeps its amendments.

        Like every correction, it is refused if the game would then end before its last round.
        """
        at = _place(index, len(self.entries), "round")
        entries = (*self.entries[:at], entry, *self.entries[at + 1 :])
        return type(self)(self.rules, entries, self.amendments, names=self.names)

    def remove(self, index: int) -> Self:
        """Without the round at an index of `entries`, and without its amendments."""
        at = _place(index, len(self.entries), "round")
        amendments = [
            attrs.evolve(it, round_number=it.round_number - (it.round_number > at))
            for it in self.amendments
            if it.round_number != at + 1
        ]
        entries = self.entries[:at] + self.entries[at + 1 :]
        return type(self)(self.rules, entries, amendments, names=self.names)

    def amend(self, changes: Iterable[int | str], reason: str = "", *, later: bool = False) -> Self:
        """Add a change to each seat's score for the latest round, as a state's ``amend`` does.

        With ``later`` it is for the round being played, and counts once that round is added.
        A change may be a form's text: digits, or a blank for 0.
        """
        later, totals = flag(later, "later"), self._totals
        amendment = Amendment(len(self.entries) + later, changes, reason)
        check_seats(amendment, self.rules.players)
        if later:
            _check_goes_on(totals)
        elif self.entries:
            totals = self._amended(totals, [amendment])
        else:
            cause = "the pad has no round yet, so pass later=True"
            raise OkeyError("wrong_phase", f"cannot amend the scores: {cause}")
        return self._extended(totals, amendments=in_order((*self.amendments, amendment)))

    def without_amendment(self, index: int) -> Self:
        """Without the one at an index of `amendments`."""
        at = _place(index, len(self.amendments), "amendment")
        amendments = self.amendments[:at] + self.amendments[at + 1 :]
        return type(self)(self.rules, self.entries, amendments, names=self.names)


def in_order(amendments: Iterable[Amendment]) -> tuple[Amendment, ...]:
    return as_amendments(sorted(amendments, key=attrgetter("round_number")))


def waiting_in(pad: BasePad[Any, Any]) -> list[Amendment]:
    """The amendments of the round being played."""
    at = bisect(pad.amendments, len(pad.entries), key=attrgetter("round_number"))
    return list(pad.amendments[at:])


class PadDocuments:
    """The document of one game's pads. ``entry`` gives only the schema of its entries."""

    def __init__(self, kind: type[BasePad[Any, Any]], game: Format, entry: Codec) -> None:
        self._game, self._header = game, codecs.header(f"{game.prefix}pad", [1, 2])
        self._fields = {
            "names": codecs.since(2, codecs.if_used(codecs.by_seat(codecs.TEXT))),
            "entries": codecs.each(entry),
            "amendments": codecs.each(codecs.AMENDMENT),
            **TOTALS,
        }
        about = "The score sheet of a game. Its cards and totals follow from the rest."
        game.define("pad", about, {**self._header, "rules": game.rules, **self._fields}, kind)

    def fields_of(self, pad: BasePad[Any, Any]) -> dict[str, object]:
        rules, version = self._game.rule_fields(pad.rules), self._version_for(pad)
        header = {"kind": f"{self._game.prefix}pad", "version": version, "rules": rules}
        return header | codecs.fields_in(pad, self._fields, version)

    def _version_for(self, pad: BasePad[Any, Any]) -> int:
        """The lowest that can hold it."""
        has_new_rules = self._game.version_for(pad.rules) > _RULES_OF_FORMAT_1
        has_totals = any(it.totals is not None for it in pad.entries)
        return 2 if has_new_rules or has_totals or pad.names or waiting_in(pad) else 1

    def read(self, kind: type[BasePad[Any, Any]], data: object) -> BasePad[Any, Any]:
        version = codecs.read_fields(Field(data), self._header)["version"]
        rules = self._game.read_rules(Field(data)["rules"])
        document = Field(data, players=rules.players, version=version)

        def read_entry(field: Field) -> object:
            with codecs.as_fault_of(field, "impossible"):
                return kind(rules, [kind._scoring.entry.from_data(field.fields())]).entries[0]

        entries = document["entries"].each(read_entry)
        with codecs.as_fault_of(document, "impossible"):
            given = {it: self._fields[it] for it in ("names", "amendments")}
            pad = kind(rules, entries, **codecs.read_fields(document, given))
        written = self.fields_of(pad)
        document.only(written)
        if version < self._version_for(pad):
            document["version"].refuse("format 2, for what this pad holds", "impossible")
        derived = ["entries", *(it for it in TOTALS if it in document.fields())]
        must_agree(document, {name: written[name] for name in derived})
        return pad


def _place(index: int, count: int, noun: str) -> int:
    at = integer(index, "an index")
    if not -count <= at < count:
        raise OkeyError("bad_argument", f"no {noun} has the index {quote(at)}: the pad has {count}")
    return at % count
