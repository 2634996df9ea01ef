"""The house rules of Okey 101."""

from collections.abc import Sequence
from typing import Literal, final

import attrs

from okey_rules._checks import checked
from okey_rules._support._house_rules import HouseRules, as_declared, rule
from okey_rules._support._sizes import LARGEST_HAND, LARGEST_POINTS, MOST_PLAYERS

UNOPENED_SIZE = LARGEST_HAND - 1
"""What a player holds between turns until they open."""

_Swap = Literal["full_sets", "any_set", "never"]
_StockOut = Literal["hands", "wilds"]
_Taking = Literal["usable", "free"]
_TwinPairs = Literal["never", "dealt", "any"]
_TRIED_TIERS = ((), ((151, 7, 101),), ((161, 8, 202), (151, 7, 101)), ((110, 3, 50), (60, 6, 7)))


@final
@attrs.frozen(kw_only=True, repr=False, getstate_setstate=False, field_transformer=as_declared)
class Rules(HouseRules):
    """The house rules of Okey 101. `STANDARD` is ``Rules()``.

    For a house rule that is not here, use `GameState.amend`.

    >>> okey101.Rules(escalating=True, lay_off_limit=2)
    Rules(escalating=True, lay_off_limit=2)
    """

    players: int = rule(4, 2, MOST_PLAYERS, tried=(4, 3, 2))
    """2, 3 or 4. The stock is what the deal leaves."""
    rounds: int = rule(11, 1, tried=range(1, 4))
    """How many rounds a game has."""
    opening_points: int = rule(101, 1, tried=(101, 51, 30, 121))
    """What an opening with melds must be worth."""
    opening_pairs: int = rule(5, 1, tried=(5, 4, 2, 6))
    """How many pairs an opening with pairs must have."""
    escalating: bool = rule(False)
    """Whether an opening raises the threshold of its pattern to one more than its own."""
    partners: bool = rule(False)
    """Whether opposite seats are a team. It needs four players."""
    discard_fine: int = rule(101, 0, tried=(101, 0, 50))
    """For discarding a wild or a playable tile."""
    feeding_fine: int = rule(0, 0, tried=(0, 10))
    """Whoever discards a tile that the next player opens with pays this times its number.

    It is doubled for an opening with pairs.
    """
    join_pairs: bool = rule(True)
    """Whether a player who opened with melds may lay pairs once another has opened with them."""
    lay_off_limit: int | None = rule(None, 1, tried=(None, 2, 1))
    """The most tiles that a player may lay off on one group in a turn."""
    swap: _Swap = rule("full_sets")
    """Whether a wild can be swapped out of ``"full_sets"`` only, or ``"any_set"``.

    With ``"never"`` there are no swaps, in runs and pairs either.
    """
    stock_out: _StockOut = rule("hands")
    """What is scored when the stock runs out, whole ``"hands"`` or only the ``"wilds"`` held."""
    taking: _Taking = rule("usable", since=3)
    """Whether a discard may be taken only if it is ``"usable"``, or is ``"free"`` to take.

    With ``"free"``, a player who has yet to make a play gives the tile back by drawing.
    """
    giving_back_fine: int = rule(0, 0, since=3, tried=(0, 101))
    """For giving a taken tile back."""
    partner_raises: bool = rule(True, since=4)
    """Whether, under `partners` and `escalating`, an opening raises its own team's threshold."""
    twin_pairs: _TwinPairs = rule("never", since=4)
    """Who may pair the indicator's twin with any tile. Whoever was ``"dealt"`` it, or ``"any"``."""
    lost_wild_fine: int = rule(0, since=4, tried=(0, 101))
    """For whoever put a wild on the table, when an opponent takes it by a swap."""
    opening_bonuses: Sequence[tuple[int, int, int]] = rule(
        (), since=4, tried=_TRIED_TIERS, tier=(1, 1, 0)
    )
    """Up to four tiers, each ``(points, pairs, bonus)``. An opening earns the best it reaches."""
    limit_each_end: bool = rule(False, since=4)
    """Whether `lay_off_limit` counts each end of a run separately."""
    win_points: int = rule(101, since=5, tried=(101, 0, 50))
    """What the winner takes off their score, before any multiplier."""
    not_opened_points: int = rule(202, since=5, tried=(202, 0, 40, 404))
    """What a player pays who has not opened, before any multiplier."""
    held_wild_points: int = rule(101, since=5, tried=(101, 0, 1, 9, 20, LARGEST_POINTS))
    """What each wild in a hand costs. It is never multiplied."""


STANDARD = Rules()


def checked_rules(rules: Rules) -> Rules:
    return checked(rules, Rules, "rules to be an okey101.Rules")


def has_team_thresholds(rules: Rules) -> bool:
    """Whether the two teams' opening thresholds can differ."""
    return not rules.partner_raises and rules.partners and rules.escalating


def may_pair_twin(rules: Rules, seat: int | None, shown_by: int | None) -> bool:
    return seat is not None and (seat == shown_by or rules.twin_pairs == "any")
