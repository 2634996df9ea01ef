"""What the coach returns."""

from typing import TYPE_CHECKING, Any, Generic, Literal

import attrs

from okey_rules._support._values import Extended, Value
from okey_rules.rules import Pattern
from okey_rules.solver._results import Group
from okey_rules.tiles import Tile

if TYPE_CHECKING:
    from typing_extensions import TypeVar

    _ActionT = TypeVar("_ActionT", covariant=True, default=Any)
else:
    from typing import TypeVar

    _ActionT = TypeVar("_ActionT", covariant=True)
ReasonCode = Literal[
    "wins",
    "shows",
    "distance",
    "count",
    "opens",
    "holds_opening",
    "short_of_opening",
    "tiles_left",
    "voids",
    "fine",
    "feeds",
    "wild_kept",
    "wild_lost",
    "passes_win",
    "safe",
    "bonus",
    "avoids_fine",
    "saves_game",
]
SPOILS_THE_GAME = ("loses_game", "passes_game")
"""The rules whose breach is a mistake whatever it costs in points."""


@attrs.frozen(repr=False, getstate_setstate=False)
class Outlook(Extended):
    """An estimate of how a round will go for one seat, if everyone plays well."""

    chance: float
    """That this seat wins the round, from 0 to 1."""
    points: float
    """The reward that it can expect from the whole round. Higher is better in both games."""
    team_chance: float = attrs.Factory(lambda outlook: outlook.chance, takes_self=True)
    """That this seat or its partner wins the round. Without partners it is `chance`."""
    game_chance: float = attrs.Factory(lambda outlook: outlook.team_chance, takes_self=True)
    """That this seat is among the game's winners; exactly 0 or 1 only if that is settled.

    An estimate that was pickled before release 0.5.0 has the round's chance here.
    """


@attrs.frozen(repr=False, getstate_setstate=False)
class Reason(Extended):
    """A fact about a choice. The fields that its ``code`` has no use for are ``None``."""

    code: ReasonCode
    """What kind of fact it is, such as ``"distance"`` or ``"fine"``."""
    tile: Tile | None = None
    """The discard that it is about."""
    distance: int | None = None
    """How many tiles the hand lacks to win, or in Okey 101 has yet to get rid of."""
    outs: int | None = None
    """How many unseen tiles would help."""
    points: int | None = None
    """What a win or a showing is worth, or what a fine or the hand costs."""
    pattern: Pattern | None = None
    """Whether an opening is of melds or of pairs, or that a distance is by pairs."""
    worth: int | None = None
    """What that opening has, in points or pairs."""
    needed: int | None = None
    """What it must reach."""
    draws: int | None = None
    """How many more draws a seat that holds plays back can count on."""


@attrs.frozen(repr=False, getstate_setstate=False)
class Advice(Extended, Generic[_ActionT]):
    """One choice, and the estimated `Outlook` after it."""

    actions: tuple[_ActionT, ...]
    """One action; or in Okey 101, after the draw, the rest of the turn."""
    chance: float
    """That the seat then wins the round."""
    points: float
    """The reward that it can then expect from the whole round."""
    reasons: tuple[Reason, ...]
    """Facts about the choice, the weightiest first."""
    wild: Tile | None = attrs.field(default=None, repr=False)
    """The round's wild, so that words can call it so."""
    targets: tuple[Group, ...] = attrs.field(default=(), repr=False)
    """For each lay-off and swap among the actions, its group as it then stands."""
    game_chance: float = attrs.Factory(lambda advice: advice.chance, takes_self=True)
    """As in `Outlook`, after this choice."""
    ruled_out: str | None = None
    """The code of the rule that keeps this choice from coming first, if one does."""
    taken: Tile | None = attrs.field(default=None, repr=False)
    """The tile that it takes, or gives back."""
    then: Tile | None = attrs.field(default=None, repr=False)
    """After a take, the discard that would be advised."""
    outs: tuple[Tile, ...] = attrs.field(default=(), repr=False)
    """The unseen tiles that its reasons count as outs, each once."""
    gone: tuple[Tile, ...] = attrs.field(default=(), repr=False)
    """The tiles that would be outs too, if they had not all been seen."""
    costs_opponents: bool = attrs.field(default=False, repr=False)
    """Whether a win or a showing is worth what each opponent loses, as in the countdown."""


@attrs.frozen(repr=False, getstate_setstate=False)
class Decision(Extended, Generic[_ActionT]):
    """A choice that a player made, beside the best that they had."""

    step: int
    """That of the state in which it was made."""
    seat: int
    """Who made it."""
    played: Advice[_ActionT]
    """What they did."""
    best: Advice[_ActionT]
    """What ``advise`` puts first; or, for a finish that spoils no game, the best finish."""
    loss: float
    """The estimated points that it cost. It is never below 0."""
    round_number: int | None = None
    """That of the state in which it was made. A decision of release 0.3.0 has none."""
    noise: float = attrs.field(default=0.0, repr=False)
    """A loss no larger than this cannot be told from the error of the estimates."""


@attrs.frozen
class Review(Value, Generic[_ActionT]):
    """The choices of a game."""

    decisions: tuple[Decision[_ActionT], ...]
    """In the order made, without those that were forced."""
    lost: tuple[float, ...]
    """By seat, the sum of the losses."""
