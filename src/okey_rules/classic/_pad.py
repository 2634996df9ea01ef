"""`score_round`: the score of a round that was played at a real table."""

from collections.abc import Iterable

from okey_rules._checks import flag
from okey_rules._support._sizes import HAND_SIZE
from okey_rules._support._values import member_of
from okey_rules.classic._scoring import Outcome, count_of, counted_layout, pays_for_hand, score
from okey_rules.engine._scorecards import Scorecard
from okey_rules.engine._slip import Slip, at_seat, impossible
from okey_rules.errors import HandError
from okey_rules.rules import STANDARD, Pattern, Rules, checked_rules
from okey_rules.solver._api import distance, solve
from okey_rules.solver._holding import read
from okey_rules.tiles import Tile
from okey_rules.tiles._hand import Hand


def score_round(
    indicator: Tile | str,
    *,
    winner: int | None = None,
    pattern: Pattern | str = "melds",
    on_wild: bool = False,
    shown_by: int | None = None,
    held: Iterable[Iterable[Tile | str] | int | None] | None = None,
    rules: Rules = STANDARD,
) -> Scorecard:
    """Score one round of classic Okey, as the game itself would.

    Args:
        indicator: The round's indicator.
        winner: The seat that finished, or ``None`` if nobody did.
        pattern: What the winner's tiles were laid out in. If ``held`` has those tiles, and they
            are both melds and pairs, they score as the one that is worth more.
        on_wild: Whether the winner's last discard was a wild.
        shown_by: The seat that showed the indicator's twin, if any.
        held: By seat, its 14 tiles or their count, already doubled for pairs. Only
            ``"leftovers"`` scores them. An entry that is not scored may be ``None``.
        rules: The house rules.

    >>> score_round("K5", winner=2).changes
    (-2, -2, 0, -2)
    >>> leftovers = Rules(scoring="leftovers")
    >>> score_round("K5", winner=2, held=[17, 4, None, 30], rules=leftovers).changes
    (85, 20, -50, 150)
    """
    slip = Slip(indicator, checked_rules(rules).players)
    winner, shown_by = slip.seat(winner, "winner"), slip.seat(shown_by, "shown_by")
    pattern, on_wild = member_of(Pattern, pattern), flag(on_wild, "on_wild")
    if winner is None and (on_wild or pattern is Pattern.PAIRS):
        impossible(
            "on_wild and pattern say how the winner finished, but there is no winner", "no_winner"
        )
    if shown_by is not None and rules.show == "never":
        with at_seat(shown_by):
            impossible("it cannot have shown, since these rules have no showing", "no_showing")
    slip.count_in([slip.indicator.wild] * on_wild)
    counts = []
    for seat, entry in enumerate(slip.by_seat(held, "held")):
        with at_seat(seat):
            given = slip.held(entry, HAND_SIZE)
            if given is None and pays_for_hand(seat, winner, rules):
                impossible(
                    "its hand is scored, so held needs its tiles or their count", "hand_needed"
                )
            counts.append(_count(given, slip, rules))
            if seat == winner:
                pattern = _scored_pattern(given, pattern, slip, rules)
    return score(Outcome(slip.indicator.tile, shown_by, winner, pattern, on_wild, counts), rules)


def _count(given: Hand | int | None, slip: Slip, rules: Rules) -> int:
    if not isinstance(given, Hand):
        return given or 0
    hand = read(given, slip.indicator.tile, rules, HAND_SIZE, HAND_SIZE)
    return count_of(counted_layout(hand), slip.indicator)


def _scored_pattern(
    given: Hand | int | None, pattern: Pattern, slip: Slip, rules: Rules
) -> Pattern:
    """Tiles that are both melds and pairs score as the game scores them."""
    if not isinstance(given, Hand):
        if given:
            impossible(
                f"it is the winner, so it has nothing left over, not {given}", "winner_holds"
            )
        return pattern
    win = solve(given, slip.indicator.tile, rules=rules)
    if win is None or distance(given, slip.indicator.tile, rules=rules, pattern=pattern):
        raise HandError("not_winning", f"it is the winner, but its tiles are not all {pattern}")
    return win.pattern
