"""`score_round` and `Pad`: the scores of Okey 101 that was played at a real table."""

from collections.abc import Iterable
from functools import cache

import attrs

from okey_rules._checks import about, flag
from okey_rules._support._sizes import (
    COPIES,
    LARGEST_COUNT,
    MOST_PLAYERS,
    PAIR_SIZE,
    SMALLEST_MELD,
    TOP_NUMBER,
)
from okey_rules._support._values import member_of
from okey_rules.documents import _codecs as codecs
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
    as_numbers,
    as_on_wild,
    as_totals,
    as_winner,
    at_seat,
    by_seat,
    check_range,
    impossible,
    knowing_the_indicator,
)
from okey_rules.engine._game import as_amendments
from okey_rules.engine._scorecards import Amendment, Scorecard
from okey_rules.engine._seats import read_seat
from okey_rules.errors import HandError
from okey_rules.okey101._game import documents
from okey_rules.okey101._rules import STANDARD, UNOPENED_SIZE, Rules, checked_rules
from okey_rules.okey101._scoring import (
    FIRST_SCORE,
    Outcome,
    bonus_for,
    is_alone,
    is_last_round,
    lowest_wins,
    numbers_in,
    score,
    what_is_scored,
)
from okey_rules.okey101._turn import MELDS, PAIRS, is_void
from okey_rules.rules import Pattern
from okey_rules.tiles import Tile
from okey_rules.tiles._hand import Hand, bag_in


def _as_opened(opened: Iterable[Pattern | str | None]) -> tuple[Pattern | None, ...]:
    return by_seat(opened, "opened", lambda pattern: member_of(Pattern, pattern))


def _as_wilds(wilds: Iterable[int | None] | None) -> tuple[int | None, ...] | None:
    return as_numbers(wilds, "wilds")


def _as_fines(fines: Iterable[int | None] | None) -> tuple[int | None, ...] | None:
    return as_numbers(fines, "fines")


def _as_worths(worths: Iterable[int | None] | None) -> tuple[int | None, ...] | None:
    return as_numbers(worths, "worths")


def _as_from_hand(from_hand: bool) -> bool:
    return flag(from_hand, "from_hand")


@attrs.frozen(repr=False, getstate_setstate=False, field_transformer=knowing_the_indicator)
class Entry(BaseEntry):
    """One round of a `Pad`. It has the arguments of `score_round` but ``rules``, or `totals`."""

    indicator: Tile | None = attrs.field(default=None, converter=as_indicator)
    """The round's indicator. It is needed only to read tiles that are scored."""
    opened: tuple[Pattern | None, ...] = attrs.field(default=(), converter=_as_opened, kw_only=True)
    """By seat, ``"melds"``, ``"pairs"``, or ``None`` if it has not opened."""
    held: tuple[Hand | int | None, ...] | None = attrs.field(
        default=None, converter=as_held, kw_only=True
    )
    """By seat, the tiles left in its hand, or the sum of their numbers without the wilds.

    An entry that is not scored may be ``None``.
    """
    wilds: tuple[int | None, ...] | None = attrs.field(
        default=None, converter=_as_wilds, kw_only=True
    )
    """By seat, how many wilds it holds, where `held` is not its tiles."""
    winner: int | None = attrs.field(default=None, converter=as_winner, kw_only=True)
    """The seat that finished, or ``None`` if nobody did."""
    on_wild: bool = attrs.field(default=False, converter=as_on_wild, kw_only=True)
    """Whether the winner's last discard was a wild."""
    from_hand: bool = attrs.field(default=False, converter=_as_from_hand, kw_only=True)
    """Whether the winner opened and finished in one turn, before anyone else opened.

    No such finish is by pairs in this game, but some tables allow that, so it is scored.
    """
    fines: tuple[int | None, ...] | None = attrs.field(
        default=None, converter=_as_fines, kw_only=True
    )
    """By seat, the sum of its fines in the round."""
    worths: tuple[int | None, ...] | None = attrs.field(
        default=None, converter=_as_worths, kw_only=True
    )
    """By seat, the points or pairs of its opening, for ``opening_bonuses``. ``None`` earns none."""
    totals: tuple[int, ...] | None = attrs.field(default=None, converter=as_totals, kw_only=True)
    """What the round adds to each score, as on a paper sheet. It goes with no other fact."""

    def __attrs_post_init__(self) -> None:
        super().__attrs_post_init__()
        if self.totals is None and not self.opened:
            impossible("an entry needs opened, or else totals", "seats_needed")


def score_round(
    indicator: Tile | str | None = None,
    *,
    opened: Iterable[Pattern | str | None],
    held: Iterable[Iterable[Tile | str] | int | None] | None = None,
    wilds: Iterable[int | None] | None = None,
    winner: int | None = None,
    on_wild: bool = False,
    from_hand: bool = False,
    fines: Iterable[int | None] | None = None,
    rules: Rules = STANDARD,
    worths: Iterable[int | None] | None = None,
) -> Scorecard:
    """Score one round of Okey 101, as the game itself would. `Entry` explains the arguments.

    >>> opened, held = ["melds", None, "pairs", "melds"], ["R5 B9", None, 14, None]
    >>> okey101.score_round("K5", opened=opened, held=held, winner=3).changes
    (14, 202, 28, -101)
    """
    opened = [None] * checked_rules(rules).players if opened is None else opened
    entry = Entry(
        indicator,
        opened=opened,
        held=held,
        wilds=wilds,
        winner=winner,
        on_wild=on_wild,
        from_hand=from_hand,
        fines=fines,
        worths=worths,
    )
    return _card(entry, checked_rules(rules))


def _card(entry: Entry, rules: Rules) -> Scorecard:
    checker, winner = (
        EntryChecker(entry.indicator, rules.players),
        read_seat(entry.winner, rules.players),
    )
    opened = checker.each(entry.opened, "opened")
    if winner is not None:
        with at_seat(winner):
            _check_finish(opened, winner, entry.from_hand)
    elif entry.on_wild or entry.from_hand:
        impossible(
            "on_wild and from_hand say how the winner finished, but there is no winner", "no_winner"
        )
    checker.count_wilds(entry.on_wild)
    columns = (checker.each(getattr(entry, it), it) for it in ("held", "wilds", "fines", "worths"))
    rows = []
    for seat, (how, held, wilds, fine, worth) in enumerate(zip(opened, *columns, strict=True)):
        with at_seat(seat):
            scored = what_is_scored(seat, winner, opened, rules)
            _check_size(checker, held, how, is_void(opened))
            if seat == winner and (held or wilds):
                impossible("it is the winner, so it holds nothing", "winner_holds")
            is_read = entry.indicator or scored == "wilds" or (how and scored == "hand")
            numbers, wilds = _hand(checker, held if is_read else None, wilds)
            if how and scored == "hand":
                _check_is_held(numbers, wilds)
            check_range(LARGEST_COUNT, fine, "fines", "bad_fine")
            highest = {
                None: 0,
                MELDS: UNOPENED_SIZE * TOP_NUMBER,
                PAIRS: UNOPENED_SIZE // PAIR_SIZE,
            }[how]
            check_range(highest, worth, f"the worth of {how or 'no opening'}", "bad_worth")
            rows.append((numbers or 0, wilds, fine or 0, bonus_for(how, worth, rules)))
    sums, wilds_held, fines, bonuses = zip(*rows, strict=True)
    finish = winner, entry.on_wild, entry.from_hand
    return score(Outcome(opened, sums, wilds_held, fines, bonuses, *finish), rules)


def _check_finish(opened: tuple[Pattern | None, ...], winner: int, from_hand: bool) -> None:
    if opened[winner] is None:
        impossible("it cannot be the winner, since it has not opened", "winner_not_opened")
    if is_void(opened):
        impossible(
            "it cannot be the winner: once all have opened with pairs, the round is void", "void"
        )
    if from_hand and not is_alone(opened):
        impossible("it cannot have finished from hand, since another seat has opened", "not_alone")


def _check_is_held(numbers: int | None, wilds: int) -> None:
    if numbers is None:
        impossible("its hand is scored, so held needs its tiles or their sum", "hand_needed")
    if not numbers and not wilds:
        impossible("it holds nothing, but is not the winner", "holds_nothing")


def _check_size(
    checker: EntryChecker, held: Hand | int | None, opened: Pattern | None, is_void: bool
) -> None:
    # An opening has at least one group. A void round ends before its last player discards.
    most = UNOPENED_SIZE - {None: 0, MELDS: SMALLEST_MELD, PAIRS: PAIR_SIZE}[opened] + is_void
    checker.check_held(held, most)
    if isinstance(held, Hand) and (len(held) > most or (opened is None and 0 < len(held) < most)):
        cause = "it has opened: expected at most" if opened else "it has not opened: expected"
        error = HandError("wrong_count", f"{cause} {most} tiles, got {len(held)}")
        raise about(error, detail="opened_holds" if opened else "unopened_holds")


def _hand(
    checker: EntryChecker, held: Hand | int | None, said: int | None
) -> tuple[int | None, int]:
    """The sum of a seat's numbers, if it is given, and how many wilds it holds."""
    check_range(COPIES, said, "wilds", "bad_wilds")
    if not isinstance(held, Hand):
        checker.count_wilds(said or 0)
        return held, said or 0
    among_them = held.count(checker.indicator().wild)
    if said and said != among_them:
        impossible(f"wilds says {said}, but its tiles have {among_them}", "bad_wilds")
    return numbers_in(bag_in(held), checker.indicator()), among_them


def _as_entries(entries: Iterable[Entry]) -> tuple[Entry, ...]:
    return as_entries(entries)


@cache
def _documents() -> PadDocuments:
    numbers = codecs.or_null(codecs.by_seat(codecs.or_null(codecs.COUNT)))
    entry = codecs.shape(
        "okey101_entry",
        Entry,
        indicator=codecs.or_null(codecs.TILE),
        opened=codecs.each(codecs.or_null(codecs.PATTERN), most=MOST_PLAYERS),
        held=HELD,
        wilds=numbers,
        winner=codecs.or_null(codecs.SEAT),
        on_wild=codecs.FLAG,
        from_hand=codecs.FLAG,
        fines=numbers,
        worths=numbers,
        totals=BARE_TOTALS,
    )
    return PadDocuments(Pad, documents(), entry)


@attrs.frozen(getstate_setstate=False)
class Pad(BasePad[Rules, Entry]):
    """The score sheet of a whole game of Okey 101 at a real table. Each change gives a new one.

    >>> entry = okey101.Entry(opened=["melds", None, None, "melds"], held=[14, 0, 0, 0], winner=3)
    >>> okey101.Pad().add(entry).scores
    (14, 202, 202, -101)
    """

    rules: Rules = attrs.field(default=STANDARD, converter=checked_rules)
    """The house rules."""
    entries: tuple[Entry, ...] = attrs.field(default=(), converter=_as_entries)
    """One for each round."""
    amendments: tuple[Amendment, ...] = attrs.field(default=(), converter=as_amendments)
    """What `amend` has added, by round and then oldest first."""
    names: tuple[str, ...] | None = attrs.field(default=None, converter=as_names, kw_only=True)
    """The players, by seat. None is empty or all digits, and no two differ only in case."""

    _scoring = Scoring(
        Entry,
        _card,
        lambda rules: FIRST_SCORE,
        lambda _, number, rules: is_last_round(number, rules),
    )
    _lowest_wins = staticmethod(lowest_wins)
    _documents = staticmethod(_documents)
