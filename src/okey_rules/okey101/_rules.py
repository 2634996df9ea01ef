"""The house rules of Okey 101."""

from typing import Literal, get_args

import attrs

from okey_rules._support._house_rules import (
    FLAG,
    PLAYERS,
    HouseRules,
    between,
    one_of,
    with_plain_values,
)
from okey_rules._support._sizes import LARGEST_POINTS

HAND_SIZE = 21
"""What a player holds between turns until they open."""

_Swap = Literal["full_sets", "any_set", "never"]
_StockOut = Literal["hands", "wilds"]
_Taking = Literal["usable", "free"]


@attrs.frozen(
    kw_only=True, repr=False, getstate_setstate=False, field_transformer=with_plain_values
)
class Rules(HouseRules):
    """The house rules of Okey 101. `STANDARD` is ``Rules()``.

    For a house rule that is not here, use `GameState.amend` instead of a subclass.

    >>> okey101.Rules(escalating=True, lay_off_limit=2)
    Rules(escalating=True, lay_off_limit=2)
    """

    players: int = attrs.field(default=4, validator=PLAYERS)
    """2, 3 or 4. The stock is what the deal leaves."""
    rounds: int = attrs.field(default=11, validator=between(1, LARGEST_POINTS))
    """How many rounds a game has."""
    opening_points: int = attrs.field(default=101, validator=between(1, LARGEST_POINTS))
    """What an opening with melds must be worth."""
    opening_pairs: int = attrs.field(default=5, validator=between(1, LARGEST_POINTS))
    """How many pairs an opening with pairs must have."""
    escalating: bool = attrs.field(default=False, validator=FLAG)
    """Whether an opening raises the threshold of its pattern to one more than its own."""
    partners: bool = attrs.field(default=False, validator=FLAG)
    """Whether opposite seats are a team. It needs four players."""
    discard_fine: int = attrs.field(default=101, validator=between(0, LARGEST_POINTS))
    """For discarding a wild or a playable tile."""
    feeding_fine: int = attrs.field(default=0, validator=between(0, LARGEST_POINTS))
    """Whoever discards a tile that the next player opens with pays this times its number.

    It is doubled for an opening with pairs.
    """
    join_pairs: bool = attrs.field(default=True, validator=FLAG)
    """Whether a player who opened with melds may lay pairs once another has opened with them."""
    lay_off_limit: int | None = attrs.field(
        default=None, validator=attrs.validators.optional(between(1, LARGEST_POINTS))
    )
    """The most tiles that a player may lay off on one group in a turn."""
    swap: _Swap = attrs.field(default="full_sets", validator=one_of(*get_args(_Swap)))
    """Whether a wild can be swapped out of ``"full_sets"`` only, or ``"any_set"``.

    With ``"never"`` there are no swaps, in runs and pairs either.
    """
    stock_out: _StockOut = attrs.field(default="hands", validator=one_of(*get_args(_StockOut)))
    """What is scored when the stock runs out, whole ``"hands"`` or only the ``"wilds"`` held."""
    taking: _Taking = attrs.field(default="usable", validator=one_of(*get_args(_Taking)))
    """Whether a discard may be taken only if it is ``"usable"``, or is ``"free"`` to take.

    With ``"free"``, a player who has yet to make a play gives the tile back by drawing.
    """
    giving_back_fine: int = attrs.field(default=0, validator=between(0, LARGEST_POINTS))
    """For giving a taken tile back."""


STANDARD = Rules()
