"""`score_round`: the score of a round of Okey 101 that was played at a real table."""

from collections.abc import Iterable

from okey_rules._checks import about, checked, flag
from okey_rules._support._sizes import COPIES, LARGEST_COUNT, PAIR_SIZE, SMALLEST_MELD
from okey_rules._support._values import member_of
from okey_rules.engine._scorecards import Scorecard
from okey_rules.engine._slip import Slip, at_seat, impossible, number_up_to
from okey_rules.errors import HandError
from okey_rules.okey101._rules import HAND_SIZE, STANDARD, Rules
from okey_rules.okey101._scoring import Outcome, is_alone, numbers_in, score, what_is_scored
from okey_rules.okey101._turn import MELDS, PAIRS, is_void
from okey_rules.rules import Pattern
from okey_rules.tiles import Tile
from okey_rules.tiles._hand import Hand, bag_in


def score_round(
    indicator: Tile | str,
    *,
    opened: Iterable[Pattern | str | None],
    held: Iterable[Iterable[Tile | str] | int | None] | None = None,
    wilds: Iterable[int | None] | None = None,
    winner: int | None = None,
    on_wild: bool = False,
    from_hand: bool = False,
    fines: Iterable[int | None] | None = None,
    rules: Rules = STANDARD,
) -> Scorecard:
    """Score one round of Okey 101, as the game itself would.

    Args:
        indicator: The round's indicator.
        opened: By seat, ``"melds"``, ``"pairs"``, or ``None`` if it has not opened.
        held: By seat, the tiles left in its hand, or the sum of their numbers without the wilds.
            An entry that is not scored may be ``None``.
        wilds: By seat, how many wilds it holds, where ``held`` is not its tiles.
        winner: The seat that finished, or ``None`` if nobody did.
        on_wild: Whether the winner's last discard was a wild.
        from_hand: Whether the winner opened and finished in one turn, before anyone else opened.
            No such finish is by pairs in this game, but some tables allow it, so it is scored.
        fines: By seat, the sum of its fines in the round.
        rules: The house rules.

    >>> opened, held = ["melds", None, "pairs", "melds"], ["R5 B9", None, 14, None]
    >>> okey101.score_round("K5", opened=opened, held=held, winner=3).changes
    (14, 202, 28, -101)
    """
    slip = Slip(indicator, checked(rules, Rules, "rules to be an okey101.Rules").players)
    winner, patterns = slip.seat(winner, "winner"), _patterns(slip, opened)
    on_wild, from_hand = flag(on_wild, "on_wild"), flag(from_hand, "from_hand")
    if winner is not None:
        with at_seat(winner):
            _check_finish(patterns, winner, from_hand)
    elif on_wild or from_hand:
        impossible(
            "on_wild and from_hand say how the winner finished, but there is no winner", "no_winner"
        )
    slip.count_in([slip.indicator.wild] * on_wild)
    columns = slip.by_seat(held, "held"), slip.by_seat(wilds, "wilds"), slip.by_seat(fines, "fines")
    rows = []
    for seat, (entry, said, fine) in enumerate(zip(*columns, strict=True)):
        with at_seat(seat):
            numbers, count = _hand(slip, entry, said, patterns[seat], is_void(patterns))
            if seat == winner and (numbers or count):
                impossible("it is the winner, so it holds nothing", "winner_holds")
            if patterns[seat] and what_is_scored(seat, winner, patterns, rules) == "hand":
                _check_is_held(numbers, count)
            fine = 0 if fine is None else number_up_to(LARGEST_COUNT, fine, "fines", "bad_fine")
            rows.append((numbers or 0, count, fine))
    sums, wilds_held, fined = zip(*rows, strict=True)
    return score(
        Outcome(patterns, sums, wilds_held, fined, (0,) * len(sums), winner, on_wild, from_hand),
        rules,
    )


def _patterns(slip: Slip, opened: object) -> tuple[Pattern | None, ...]:
    patterns = []
    for seat, pattern in enumerate(slip.by_seat(opened, "opened")):
        with at_seat(seat):
            patterns.append(None if pattern is None else member_of(Pattern, pattern))
    return tuple(patterns)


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


def _hand(
    slip: Slip, entry: object, said: object, opened: Pattern | None, is_void: bool
) -> tuple[int | None, int]:
    """The sum of a seat's numbers, if it is given, and how many wilds it holds."""
    # An opening has at least one group. A void round ends before its last player discards.
    most = HAND_SIZE - {None: 0, MELDS: SMALLEST_MELD, PAIRS: PAIR_SIZE}[opened] + is_void
    given = slip.held(entry, most)
    wilds = 0 if said is None else number_up_to(COPIES, said, "wilds", "bad_wilds")
    if not isinstance(given, Hand):
        slip.count_in([slip.indicator.wild] * wilds)
        return given, wilds
    if len(given) > most or (opened is None and 0 < len(given) < most):
        cause = "it has opened: expected at most" if opened else "it has not opened: expected"
        error = HandError("wrong_count", f"{cause} {most} tiles, got {len(given)}")
        raise about(error, _fault="opened_holds" if opened else "unopened_holds")
    among_them = given.count(slip.indicator.wild)
    if wilds not in (0, among_them):
        impossible(f"wilds says {wilds}, but its tiles have {among_them}", "bad_wilds")
    return numbers_in(bag_in(given), slip.indicator), among_them
