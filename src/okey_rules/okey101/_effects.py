"""What an action did beyond what its event says: things for a client to animate and announce."""

from collections.abc import Iterator
from typing import ClassVar, Literal, TypeAlias

import attrs

from okey_rules._checks import checked
from okey_rules._support._values import Extended, Value
from okey_rules.engine._actions import Deal, Discard, DrawStock
from okey_rules.errors import OkeyError
from okey_rules.okey101._actions import Action, Lay, LayOff, Swap
from okey_rules.okey101._results import Event
from okey_rules.okey101._state import GameState
from okey_rules.okey101._succession import states_agree, views_agree
from okey_rules.okey101._view import PlayerView, turn_in
from okey_rules.rules import Pattern
from okey_rules.solver._results import Group
from okey_rules.tiles import Tile

FineReason = Literal["wild", "playable", "feeding", "giving_back", "lost_wild"]


@attrs.frozen
class Placed(Value):
    """A play put tiles on the table."""

    kind: ClassVar[str] = "placed"

    seat: int
    """Who played."""
    group: int
    """The group's index in the table."""
    at: int | None
    """The tile's index in that group afterwards, or ``None`` if the group is new."""


@attrs.frozen
class WildWon(Value):
    """A swap took a wild from the table."""

    kind: ClassVar[str] = "wild_won"

    seat: int
    """Who holds the wild now."""
    group: int
    """The index of the group that it left."""
    owner: int
    """Who laid that group."""


@attrs.frozen
class GaveBack(Value):
    """A draw returned a taken tile to its pile."""

    kind: ClassVar[str] = "gave_back"

    seat: int
    """Who had taken it."""
    tile: Tile
    """The tile."""


@attrs.frozen
class Opened(Value):
    """An opening became complete."""

    kind: ClassVar[str] = "opened"

    seat: int
    """Who opened."""
    pattern: Pattern
    """With melds or with pairs."""
    worth: int
    """The points of its melds, or the number of its pairs, so far."""


@attrs.frozen
class Fined(Value):
    """A seat was fined."""

    kind: ClassVar[str] = "fined"

    seat: int
    """Who pays."""
    points: int
    """How much. It is never 0."""
    reason: FineReason
    """``"wild"`` or ``"playable"`` for such a discard, ``"feeding"`` or ``"giving_back"``.

    It is ``"lost_wild"`` if an opponent took, by a swap, a wild that this seat had put there.
    """


@attrs.frozen(repr=False, getstate_setstate=False)
class MarksRaised(Extended):
    """An opening threshold rose, under the house rule ``escalating``."""

    kind: ClassVar[str] = "marks_raised"

    to_open: tuple[int, int]
    """The points in melds, and the number of pairs, that their openings need now."""
    seats: tuple[int, ...] | None = None
    """The two whose threshold rose, or ``None`` if it rose for everyone."""


Effect: TypeAlias = Placed | WildWon | GaveBack | Opened | Fined | MarksRaised


def effects(before: GameState | PlayerView, after: GameState | PlayerView) -> tuple[Effect, ...]:
    """What the action between two states, or two views of one seat, did beyond its event.

    They come in the order of the union `Effect`. All are public, so every seat may be sent them.

    >>> before = okey101.GameState.from_position(
    ...     indicator="K9", hands=["R5 B2", None, None, None], table=["R4 K10 R6"], owners=[0],
    ...     opened=["melds", None, None, None], to_move=0, phase="discard",
    ... )
    >>> okey101.effects(before, before.apply("swap R5 on 0"))
    (Placed(seat=0, group=0, at=1), WildWon(seat=0, group=0, owner=0))
    """
    first, second = _as_view(before), _as_view(after)
    event = second.last_event
    if first.seat != second.seat:
        cause = f"they are the views of seats {first.seat} and {second.seat}"
    elif event is None or second.step != first.step + 1:
        cause = f"they are at steps {first.step} and {second.step}"
    elif not (views_agree(first, event, second) and states_agree(before, event, after)):
        cause = f"{event.action} by seat {event.seat} does not lead from the first to the second"
    else:
        return () if isinstance(event.action, Deal) else tuple(_effects(first, second, event))
    raise OkeyError("bad_argument", f"before and after must be one action apart, but {cause}")


def _as_view(value: object) -> PlayerView:
    if isinstance(value, GameState):
        return value.view(None)
    return checked(value, PlayerView, "an okey101.GameState or an okey101.PlayerView")


def _effects(before: PlayerView, after: PlayerView, event: Event) -> Iterator[Effect]:
    seat, action = event.seat, event.action
    if isinstance(action, LayOff | Swap):
        on = action.on
        yield Placed(seat, on, _place(action.tile, before.table[on], after.table[on], after.wild))
        if isinstance(action, Swap):
            yield WildWon(seat, on, after.owners[on])
    elif isinstance(action, Lay):
        yield Placed(seat, len(before.table), None)
        if (pattern := after.opened[seat]) and not before.opened[seat]:
            turn = turn_in(before)  # If this lay ended the round, `after` has forgotten the plays.
            turn.plays = (*turn.plays, action)
            yield Opened(seat, pattern, turn.laid(pattern))
    elif isinstance(action, DrawStock) and before.taken:
        yield GaveBack(seat, before.taken)
    for payer, (old, new) in enumerate(zip(before.fines, after.fines, strict=True)):
        if new != old:
            yield Fined(payer, new - old, _reason(action, after.wild))
    seats = range(after.rules.players)
    if raised := tuple(it for it in seats if after.to_open_for(it) != before.to_open_for(it)):
        yield MarksRaised(after.to_open_for(raised[0]), raised if after.thresholds else None)


def _place(tile: Tile, before: Group, after: Group, wild: Tile) -> int:
    """A group may hold two wilds, and a pair two copies: the later copy is the new one."""
    if tile is wild:
        return next((at for at, face in enumerate(after.faces) if face not in before.faces), 0)
    return max((at for at, other in enumerate(after.tiles) if other is tile), default=0)


def _reason(action: Action, wild: Tile) -> FineReason:
    if isinstance(action, Discard):
        return "wild" if action.tile is wild else "playable"
    if isinstance(action, Swap):
        return "lost_wild"
    return "giving_back" if isinstance(action, DrawStock) else "feeding"
