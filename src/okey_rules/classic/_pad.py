"""`score_round` and `Pad`: the scores of classic Okey that was played at a real table."""

from collections.abc import Iterable
from functools import cache

import attrs

from okey_rules._support._sizes import HAND_SIZE
from okey_rules._support._values import member_of
from okey_rules.classic._game import documents
from okey_rules.classic._scoring import (
    Outcome,
    count_of,
    counted_layout,
    is_last_round,
    lowest_wins,
    pays_for_hand,
    score,
)
from okey_rules.documents._codecs import FLAG, PATTERN, SEAT, TILE, or_null, shape
from okey_rules.documents._pads import (
    BARE_TOTALS,
    HELD,
    BaseEntry,
    BasePad,
    EntryChecker,
    PadDocuments,
    Scoring,
    as_entries,
    as_held,
    as_indicator,
    as_names,
    as_on_wild,
    as_seat,
    as_totals,
    as_winner,
    at_seat,
    impossible,
    knowing_the_indicator,
)
from okey_rules.engine._game import as_amendments
from okey_rules.engine._scorecards import Amendment, Scorecard
from okey_rules.engine._seats import read_seat
from okey_rules.errors import HandError
from okey_rules.rules import STANDARD, Pattern, Rules, checked_rules, form_of
from okey_rules.solver._api import distance, solve
from okey_rules.solver._holding import read
from okey_rules.tiles import Color, Tile
from okey_rules.tiles._hand import Hand


def _as_pattern(pattern: Pattern | str) -> Pattern:
    return member_of(Pattern, pattern)


def _as_shown_by(shown_by: int | None) -> int | None:
    return as_seat(shown_by, "shown_by")


@attrs.frozen(repr=False, getstate_setstate=False, field_transformer=knowing_the_indicator)
class Entry(BaseEntry):
    """One round of a `Pad`. It has the arguments of `score_round` but ``rules``, or `totals`."""

    indicator: Tile | None = attrs.field(default=None, converter=as_indicator)
    """The round's indicator. It is needed only if its colour counts, or tiles are to be read."""
    winner: int | None = attrs.field(default=None, converter=as_winner, kw_only=True)
    """The seat that finished, or ``None`` if nobody did."""
    pattern: Pattern = attrs.field(default=Pattern.MELDS, converter=_as_pattern, kw_only=True)
    """What the winner's tiles were laid out in.

    If `held` has those tiles, and they are both melds and pairs, they score as the one worth more.
    """
    on_wild: bool = attrs.field(default=False, converter=as_on_wild, kw_only=True)
    """Whether the winner's last discard was a wild."""
    shown_by: int | None = attrs.field(default=None, converter=_as_shown_by, kw_only=True)
    """The seat that showed the indicator's twin, if any."""
    held: tuple[Hand | int | None, ...] | None = attrs.field(
        default=None, converter=as_held, kw_only=True
    )
    """By seat, its 14 tiles or their count, already doubled for pairs.

    Only ``"leftovers"`` scores them. An entry that is not scored may be ``None``.
    """
    totals: tuple[int, ...] | None = attrs.field(default=None, converter=as_totals, kw_only=True)
    """What the round adds to each score, as on a paper sheet. It goes with no other fact."""


def score_round(
    indicator: Tile | str | None = None,
    *,
    winner: int | None = None,
    pattern: Pattern | str = "melds",
    on_wild: bool = False,
    shown_by: int | None = None,
    held: Iterable[Iterable[Tile | str] | int | None] | None = None,
    rules: Rules = STANDARD,
) -> Scorecard:
    """Score one round of classic Okey, as the game itself would. `Entry` explains the arguments.

    >>> score_round(winner=2).changes
    (-2, -2, 0, -2)
    >>> leftovers = Rules(scoring="leftovers")
    >>> score_round("K5", winner=2, held=[17, 4, None, 30], rules=leftovers).changes
    (85, 20, -50, 150)
    """
    entry = Entry(
        indicator, winner=winner, pattern=pattern, on_wild=on_wild, shown_by=shown_by, held=held
    )
    return _card(entry, checked_rules(rules))


def _card(entry: Entry, rules: Rules) -> Scorecard:
    checker, pattern = EntryChecker(entry.indicator, rules.players), entry.pattern
    winner, shown_by = (read_seat(it, rules.players) for it in (entry.winner, entry.shown_by))
    if winner is None and (entry.on_wild or pattern is Pattern.PAIRS):
        impossible(
            "on_wild and pattern say how the winner finished, but there is no winner", "no_winner"
        )
    if shown_by is not None and rules.show == "never":
        with at_seat(shown_by):
            impossible("it cannot have shown, since these rules have no showing", "no_showing")
    checker.count_wilds(entry.on_wild)
    counts = []
    for seat, given in enumerate(checker.each(entry.held, "held")):
        with at_seat(seat):
            checker.check_held(given, HAND_SIZE)
            is_scored = pays_for_hand(seat, winner, rules)
            if given is None and is_scored:
                impossible(
                    "its hand is scored, so held needs its tiles or their count", "hand_needed"
                )
            counts.append(_count(given, checker, rules) if is_scored or entry.indicator else 0)
            if seat == winner:
                pattern = _scored_pattern(given, pattern, checker, rules)
    possible = [entry.indicator] if entry.indicator else [Tile.of(color, 1) for color in Color]
    cards = {
        score(Outcome(it, shown_by, winner, pattern, entry.on_wild, counts), rules)
        for it in possible
    }
    if len(cards) > 1:
        checker.indicator("its colour multiplies the points")
    return cards.pop()


def _count(given: Hand | int | None, checker: EntryChecker, rules: Rules) -> int:
    if not isinstance(given, Hand):
        return given or 0
    hand = read(given, checker.indicator().tile, rules, HAND_SIZE, HAND_SIZE)
    return count_of(counted_layout(hand), hand.indicator)


def _scored_pattern(
    given: Hand | int | None, pattern: Pattern, checker: EntryChecker, rules: Rules
) -> Pattern:
    """Tiles that are both melds and pairs score as the game scores them."""
    if not isinstance(given, Hand):
        if given:
            impossible(
                f"it is the winner, so it has nothing left over, not {given}", "winner_holds"
            )
        return pattern
    indicator = checker.indicator().tile
    win = solve(given, indicator, rules=rules)
    if win is None or distance(given, indicator, rules=rules, pattern=pattern):
        raise HandError("not_winning", f"it is the winner, but its tiles are not all {pattern}")
    return win.pattern


def _as_entries(entries: Iterable[Entry]) -> tuple[Entry, ...]:
    return as_entries(entries)


@cache
def _documents() -> PadDocuments:
    entry = shape(
        "entry",
        Entry,
        indicator=or_null(TILE),
        winner=or_null(SEAT),
        pattern=PATTERN,
        on_wild=FLAG,
        shown_by=or_null(SEAT),
        held=HELD,
        totals=BARE_TOTALS,
    )
    return PadDocuments(Pad, documents(), entry)


@attrs.frozen(getstate_setstate=False)
class Pad(BasePad[Rules, Entry]):
    """The score sheet of a whole game at a real table. Each change gives a new one.

    >>> pad = Pad().add(Entry(winner=2)).add(Entry(winner=0, pattern="pairs", shown_by=1))
    >>> pad.scores, pad.leaders, pad.is_over
    ((17, 14, 15, 13), (0,), False)
    """

    rules: Rules = attrs.field(default=STANDARD, converter=checked_rules)
    """The house rules."""
    entries: tuple[Entry, ...] = attrs.field(default=(), converter=_as_entries)
    """One for each round."""
    amendments: tuple[Amendment, ...] = attrs.field(default=(), converter=as_amendments)
    """What `amend` has added, by round and then oldest first."""
    names: tuple[str, ...] | None = attrs.field(default=None, converter=as_names, kw_only=True)
    """The players, by seat. None is empty or all digits, and no two differ only in case."""

    _scoring = Scoring(Entry, _card, lambda it: form_of(it).start(it), is_last_round)
    _lowest_wins = staticmethod(lowest_wins)
    _documents = staticmethod(_documents)
