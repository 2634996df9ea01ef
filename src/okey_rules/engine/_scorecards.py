"""A round's scores, itemised, and the players' own amendments to them."""

import re
from collections.abc import Callable, Iterable, Sized
from typing import TYPE_CHECKING, Any, ClassVar, Literal

import attrs

from okey_rules._checks import about, checked, first_items, from_form, integer, quote
from okey_rules._support._sizes import LARGEST_POINTS, MOST_PLAYERS
from okey_rules._support._values import Drawable, Extended, Value
from okey_rules.engine._actions import ENDED
from okey_rules.engine._seats import leaders, standings
from okey_rules.errors import OkeyError

LineCode = Literal[
    "win", "showing", "hand", "not_opened", "wilds_held", "fines", "amended", "bonus", "entered"
]
LONGEST_REASON = 200


@attrs.frozen
class ScoreLine(Value):
    """One reason why a seat's score changed in a round."""

    seat: int
    """Whose score it is."""
    code: LineCode
    """The reason, such as ``"win"`` or ``"hand"``."""
    points: int
    """What it adds to the score. It is never 0."""
    reason: str | None = None
    """For ``"amended"``, the text that was given to ``amend``."""


@attrs.frozen
class Scorecard(Value):
    """What a round adds to each score, and why."""

    changes: tuple[int, ...]
    """By seat."""
    lines: tuple[ScoreLine, ...]
    """In the order of the seats. A seat's lines add up to its change."""
    multiplier: int
    """What the finish multiplied the points by."""
    causes: tuple[str, ...]
    """The reasons for that, any of ``"pairs"``, ``"on_wild"`` and ``"from_hand"``."""


def card_of(
    players: int, lines: Iterable[ScoreLine], multiplier: int, causes: tuple[str, ...]
) -> Scorecard:
    kept = sorted((line for line in lines if line.points), key=lambda line: line.seat)
    return Scorecard(totals(kept, players), tuple(kept), multiplier, causes)


def totals(lines: Iterable[ScoreLine], players: int) -> tuple[int, ...]:
    changes = [0] * players
    for line in lines:
        changes[line.seat] += line.points
    return tuple(changes)


def as_changes(changes: Iterable[int | str]) -> tuple[int, ...]:
    listed = first_items(changes, MOST_PLAYERS, "changes to be a list with a number for each seat")
    numbers = []
    for seat, given in enumerate(listed):
        change = (from_form(given) or 0) if isinstance(given, str) else given
        numbers.append(integer(change, f"the change of seat {seat} to be an integer"))
        if abs(numbers[-1]) > LARGEST_POINTS:
            message = f"seat {seat}: a change is at most {LARGEST_POINTS:,}, not {quote(change)}"
            raise about(OkeyError("bad_argument", message), seat=seat, text=quote(change))
    return tuple(numbers)


def as_reason(reason: str) -> str:
    if len(checked(reason, str, "the reason to be text")) > LONGEST_REASON:
        message = f"the reason has {len(reason):,} characters; the limit is {LONGEST_REASON}"
        raise OkeyError("bad_argument", message)
    if re.search("[\ud800-\udfff]", reason):
        raise OkeyError("bad_argument", f"the reason {quote(reason)} is not valid Unicode")
    return str.__str__(reason)


def _as_round(round_number: int) -> int:
    return integer(round_number, "a round number")


def _as_step(step: int | None) -> int | None:
    return None if step is None else integer(step, "a step or None")


@attrs.frozen(repr=False, getstate_setstate=False)
class Amendment(Extended):
    """A change to the scores that the players made with ``amend``."""

    round_number: int = attrs.field(converter=_as_round)
    """The round that it belongs to."""
    changes: tuple[int, ...] = attrs.field(converter=as_changes)
    """What it added to each score."""
    reason: str = attrs.field(converter=as_reason)
    """The caller's own text."""
    step: int | None = attrs.field(default=None, converter=_as_step)
    """The game's ``step`` if it was made during its round; otherwise ``None``."""


def check_seats(amendment: Amendment, players: int) -> None:
    if len(amendment.changes) != players:
        count = "more" if len(amendment.changes) > players else len(amendment.changes)
        message = f"changes needs a number for each of {players} seats, not {count}"
        raise OkeyError("bad_argument", message)


def amended_card(card: Scorecard, amendments: Iterable[Amendment]) -> Scorecard:
    added = [
        ScoreLine(seat, "amended", points, amendment.reason)
        for amendment in amendments
        for seat, points in enumerate(amendment.changes)
    ]
    return card_of(len(card.changes), [*card.lines, *added], card.multiplier, card.causes)


def place_in(results: Sized, index: object) -> int:
    place, count = integer(index, "an index of results"), len(results)
    if not -count <= place < count:
        cause = f"there is no result {quote(place)}: {count} rounds have ended"
        raise OkeyError("bad_argument", cause)
    return place


def scorecard_in(source: Any, index: object, score: Callable[[Any, Any], Scorecard]) -> Scorecard:
    """For a state or a view: ``score`` of ``results[index]``, with that round's amendments."""
    place, count = place_in(source.results, index), len(source.results)
    latest = source.round_number - (source.phase not in ENDED)
    number = latest - (count - 1 - place % count)
    card = score(source.results[place], source.rules)
    return amended_card(card, (it for it in source.amendments if it.round_number == number))


class Standings:
    """What follows from the scores of a state, a view or a pad."""

    __slots__ = ()
    _lowest_wins: ClassVar["staticmethod[..., bool]"]

    if TYPE_CHECKING:

        @property
        def rules(self) -> Any: ...
        @property
        def scores(self) -> tuple[int, ...]: ...
        @property
        def is_over(self) -> bool: ...

    @property
    def winners(self) -> tuple[int, ...]:
        """The seats, or the team, with the best score; empty until the game is over."""
        return self._leaders() if self.is_over else ()

    @property
    def team_scores(self) -> tuple[int, int] | None:
        """Under ``partners``, what the game compares, for seats 0 and 2 and for seats 1 and 3.

        That is a team's sum where the lowest score wins, and otherwise its higher score.
        """
        if not self.rules.partners:
            return None
        first, second, *_ = standings(self.scores, True, self._lowest_wins(self.rules))
        return first, second

    def _leaders(self) -> tuple[int, ...]:
        return leaders(self.scores, self.rules.partners, self._lowest_wins(self.rules))


class BaseResult(Extended, Drawable):
    """How a round of either game ended."""

    __slots__ = ()
