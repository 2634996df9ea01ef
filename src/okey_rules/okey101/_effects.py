"""What an action did beyond what its event says: things for a client to animate and announce."""

from collections.abc import Iterator
from operator import attrgetter
from typing import ClassVar, Literal, TypeAlias

import attrs

from okey_rules._checks import checked
from okey_rules._support._values import Extended, Value
from okey_rules.engine._actions import DEAL, ENDED, Deal, Discard, DrawStock
from okey_rules.engine._history import Chain, Move
from okey_rules.engine._moment import Moment, Round
from okey_rules.errors import OkeyError
from okey_rules.okey101._actions import Action, Event, Lay, LayOff, Play, Swap, read_action
from okey_rules.okey101._applying import Moment101, make
from okey_rules.okey101._game import VIEWS, GameState, PlayerView, turn_in
from okey_rules.okey101._legality import fault
from okey_rules.okey101._turn import tiles_in, turn_of
from okey_rules.rules import Pattern
from okey_rules.solver._results import Group
from okey_rules.tiles import Tile
from okey_rules.tiles._bag import Bag, bag_of, read_indicator
from okey_rules.tiles._hand import bag_in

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


_FOLLOWING = attrgetter(
    *("phase", "current_player", "dealer", "round_number", "turn", "indicator", "last_event"),
    *("hand", "hand_sizes", "stock_size", "discard_tops", "discard_sizes", "table", "owners"),
    *("opened", "to_open", "taken", "owed", "plays", "opening", "fines"),
    *("bonuses", "shown_by", "wilds_by", "thresholds"),
)
"""The fields of a view that follow from the view before it and the event."""
_BY_THE_WHOLE_HAND = ("cannot_open", "take_unusable", "tile_owed")
"""The refusals that depend on tiles which another seat does not see."""


def states_agree(before: object, event: Event, after: object) -> bool:
    """Two states also show their hidden tiles. Their views must agree already."""
    if not isinstance(before, GameState) or not isinstance(after, GameState):
        return True
    made = before.apply(event.action) if before.is_legal(event.action) else None
    return made is not None and (made.hands, made.stock) == (after.hands, after.stock)


def views_agree(before: PlayerView, event: Event, after: PlayerView) -> bool:
    same = before.rules, before.current_player, before.results
    if same != (after.rules, event.seat, after.results[: len(before.results)]):
        return False
    moment = _stand_in(before, event, after)
    code = fault(
        moment.current_turn, before.phase, before.offered, action := read_action(event.action)
    )
    if code and (before.seat == event.seat or code not in _BY_THE_WHOLE_HAND):
        return False
    if action is DEAL:
        return (after.round_number, after.dealer) == (before.round_number + 1, event.seat)
    made = make(moment, action).view(VIEWS, before.seat, False)
    return (
        _FOLLOWING(made) == _FOLLOWING(after)
        and (after.phase in ENDED or after.scores == before.scores)
        and (None in (before.discards, after.discards) or tuple(moment.piles) == after.discards)
    )


def _stand_in(view: PlayerView, event: Event, after: PlayerView) -> Moment101:
    """The moment of a view. Hidden hands have their sizes, and only the tiles that they play."""
    action, indicator = event.action, read_indicator(view.indicator)
    spent = [action.tile] if isinstance(action, Discard) else []
    shown = tiles_in(action) if isinstance(action, Play) else bag_of(spent)
    hands = [Bag(shown.once, shown.twice, size) for size in view.hand_sizes]
    if view.seat is not None:
        hands[view.seat] = bag_in(view.hand)
    tops = zip(view.discard_tops, after.discard_tops, view.discard_sizes, strict=True)
    piles = [(under or top,) * (size - 1) + (top,) if top else () for top, under, size in tops]
    stock = (event.tile or Tile.J,) * max(1, view.stock_size)
    this = Round(view.rules, "", view.round_number, view.dealer, indicator, stock)
    past = Chain(None, view.results), Chain(None, view.amendments)
    moment = Moment(
        this, view.phase, event.seat, hands, list(view.discards or piles), view.scores, *past
    )
    moment.turn, moment.drawn = view.turn, len(stock) - view.stock_size
    moment.last_move = Move(None, view.step, event.seat, None, None)
    return Moment101(moment, turn_of(view, hands[event.seat]), view.fines, view.bonuses)
