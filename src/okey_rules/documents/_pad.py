"""What the score pad of every game has. It asks its game for every rule."""

from __future__ import annotations

from abc import abstractmethod
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from operator import add
from typing import TYPE_CHECKING, Any, Generic, NamedTuple, Self, TypeVar

import attrs

from okey_rules._checks import checked, first_items, integer, quote
from okey_rules._support._house_rules import HouseRules
from okey_rules.documents import _readers as read
from okey_rules.documents._field import Field
from okey_rules.documents._saved import Saved
from okey_rules.documents._writer import Writer
from okey_rules.engine._record import as_amendments
from okey_rules.engine._scorecards import Amendment, Scorecard, ScoreLine, amended_card, check_seats
from okey_rules.engine._slip import BaseEntry
from okey_rules.errors import FormatError, OkeyError

if TYPE_CHECKING:
    from okey_rules.documents._format import Format

RulesT = TypeVar("RulesT", bound=HouseRules)
EntryT = TypeVar("EntryT", bound=BaseEntry)
_VERSION = 1
_MOST_ROUNDS = 10_000
TOTALS = ("cards", "scores", "leaders", "is_over", "winners")
"""Written for clients, and checked if they are there when the document is read."""


class Scoring(NamedTuple, Generic[RulesT, EntryT]):
    """A game's own code."""

    entry: type[EntryT]
    card: Callable[[EntryT, RulesT], Scorecard]
    start: Callable[[RulesT], int]
    is_last_round: Callable[[tuple[int, ...], int, RulesT], bool]
    winners: Callable[[tuple[int, ...], RulesT], tuple[int, ...]]
    format: Callable[[], Format]


class _Totals(NamedTuple):
    cards: tuple[Scorecard, ...]
    scores: tuple[int, ...]
    is_over: bool


def as_entries(entries: Iterable[EntryT]) -> tuple[EntryT, ...]:
    listed = first_items(entries, _MOST_ROUNDS, "an iterable of entries")
    if len(listed) > _MOST_ROUNDS:
        raise OkeyError("bad_argument", f"a pad has at most {_MOST_ROUNDS:,} rounds")
    return tuple(listed)


class BasePad(Saved, Generic[RulesT, EntryT]):
    """Each game declares the fields itself. What follows from them is worked out at once."""

    __slots__ = ("_totals",)

    if TYPE_CHECKING:
        _totals: _Totals

        def __init__(
            self,
            rules: RulesT,
            entries: Iterable[EntryT] = (),
            amendments: Iterable[Amendment] = (),
        ) -> None: ...
        @property
        def rules(self) -> RulesT: ...
        @property
        def entries(self) -> tuple[EntryT, ...]: ...
        @property
        def amendments(self) -> tuple[Amendment, ...]: ...

    @staticmethod
    @abstractmethod
    def _scoring() -> Scoring[RulesT, EntryT]: ...

    def __attrs_post_init__(self) -> None:
        rules, waiting = self.rules, deque(self.amendments)
        totals = _Totals((), (self._scoring().start(rules),) * rules.players, False)
        for number, entry in enumerate(self.entries, 1):
            own = []
            while waiting and (waiting[0].round_number, waiting[0].step) == (number, None):
                own.append(waiting.popleft())
            totals = self._amended(self._with_round(totals, entry), own)
        if waiting:
            cause = "each amendment is of a round on the pad, in order, and has no step"
            raise OkeyError("bad_argument", f"{cause}: not {quote(waiting[0].round_number)}")
        object.__setattr__(self, "_totals", totals)

    def _with_round(self, totals: _Totals, entry: EntryT) -> _Totals:
        game, count = self._scoring(), len(totals.cards)
        if totals.is_over:
            cause = f"the game ends with round {count}, so there can be no round {count + 1}"
            raise OkeyError("game_over", cause)
        card = game.card(checked(entry, game.entry, "an Entry of this pad's game"), self.rules)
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
        is_last = self._scoring().is_last_round(scores, count, self.rules)
        return _Totals(totals.cards, scores, totals.is_over or is_last)

    def _extended(self, totals: _Totals, **changes: object) -> Self:
        """Like ``attrs.evolve``, but the earlier rounds are not scored again."""
        pad = object.__new__(type(self))
        fields = {name: getattr(self, name) for name in ("rules", "entries", "amendments")}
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
        return self._scoring().winners(self.scores, self.rules)

    @property
    def winners(self) -> tuple[int, ...]:
        """The seats that won the game; empty until it is over."""
        return self.leaders if self.is_over else ()

    def add(self, entry: EntryT) -> Self:
        """With one more round. It is an ``OkeyError`` once the game is over."""
        entries = as_entries((*self.entries, entry))
        return self._extended(self._with_round(self._totals, entry), entries=entries)

    def replace(self, index: int, entry: EntryT) -> Self:
        """With another entry at an index of `entries`. The round keeps its amendments.

        Like every correction, it is refused if the game would then end before its last round.
        """
        at = _place(index, len(self.entries), "round")
        entries = (*self.entries[:at], entry, *self.entries[at + 1 :])
        return type(self)(self.rules, entries, self.amendments)

    def remove(self, index: int) -> Self:
        """Without the round at an index of `entries`, and without its amendments."""
        at = _place(index, len(self.entries), "round")
        amendments = [
            attrs.evolve(it, round_number=it.round_number - (it.round_number > at))
            for it in self.amendments
            if it.round_number != at + 1
        ]
        entries = self.entries[:at] + self.entries[at + 1 :]
        return type(self)(self.rules, entries, amendments)

    def amend(self, changes: Iterable[int | str], reason: str = "") -> Self:
        """Add a change to each seat's score for the latest round, as a state's ``amend`` does.

        A change may be a form's text: digits, or a blank for 0.
        """
        if not self.entries:
            raise OkeyError("wrong_phase", "cannot amend the scores: the pad has no round yet")
        amendment = Amendment(len(self.entries), changes, reason)
        amendments = as_amendments((*self.amendments, amendment))
        return self._extended(self._amended(self._totals, [amendment]), amendments=amendments)

    def without_amendment(self, index: int) -> Self:
        """Without the one at an index of `amendments`."""
        at = _place(index, len(self.amendments), "amendment")
        amendments = self.amendments[:at] + self.amendments[at + 1 :]
        return type(self)(self.rules, self.entries, amendments)

    def to_dict(self) -> dict[str, Any]:
        """The pad, with its cards and totals, as a document of plain JSON types."""
        game = self._scoring()
        format, classes = game.format(), (game.entry, Scorecard, ScoreLine)
        names = format.writer.names | {it: tuple(attrs.fields_dict(it)) for it in classes}
        fields = Writer(names, format.writer.optional).fields(
            self, ("entries", "amendments", *TOTALS)
        )
        header = {"kind": f"{format.prefix}pad", "version": _VERSION}
        return header | {"rules": format.write_rules(self.rules)} | fields

    @classmethod
    def from_dict(cls, data: object) -> Self:
        """Read what `to_dict` wrote, or raise ``FormatError``."""
        game, document = cls._scoring(), Field(data)
        read.version(document, f"{game.format().prefix}pad", [_VERSION])
        rules: Any = game.format().read_rules(document["rules"])
        document = Field(data, players=rules.players)

        def read_entry(field: Field) -> EntryT:
            with _as_fault_of(field):
                return cls(rules, [game.entry.from_data(field.fields())]).entries[0]

        entries = document["entries"].each(read_entry)
        amendments: Any = document["amendments"].each(read.amendment)
        with _as_fault_of(document):
            pad = cls(rules, entries, amendments)
        written = pad.to_dict()
        document.only(written)
        for name in ("entries", *(it for it in TOTALS if it in document.fields())):
            document[name].must_be(written[name])
        return pad


@contextmanager
def _as_fault_of(field: Field) -> Iterator[None]:
    try:
        yield
    except FormatError:
        raise
    except OkeyError as error:
        raise FormatError("impossible", str(error), field.path) from None


def _place(index: int, count: int, noun: str) -> int:
    at = integer(index, "an index")
    if not -count <= at < count:
        raise OkeyError("bad_argument", f"no {noun} has the index {quote(at)}: the pad has {count}")
    return at % count
