"""Whether an action leads from one view or state to another, found by making it."""

from operator import attrgetter

from okey_rules.engine._actions import DEAL, Discard
from okey_rules.engine._history import Chain, Move
from okey_rules.engine._moment import Moment, Round
from okey_rules.engine._phase import ENDED
from okey_rules.okey101._actions import Play, read_action
from okey_rules.okey101._applying import make
from okey_rules.okey101._legality import fault
from okey_rules.okey101._moment import Moment101
from okey_rules.okey101._results import Event
from okey_rules.okey101._state import VIEWS, GameState
from okey_rules.okey101._turn import tiles_in, turn_of
from okey_rules.okey101._view import PlayerView
from okey_rules.tiles import Tile
from okey_rules.tiles._bag import Bag, bag_of
from okey_rules.tiles._hand import bag_in
from okey_rules.tiles._indicator import read_indicator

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
