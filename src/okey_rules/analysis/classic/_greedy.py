"""Greedy play on the solver's own masks: the greedy bot's moves, play-outs and likely hands."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Final

from okey_rules._support._sizes import HAND_SIZE
from okey_rules.classic._actions import FINISHES, PASS, SHOW, Action, Finish
from okey_rules.classic._applying import MEMORY, ClassicMoment, make
from okey_rules.engine._actions import DISCARDS, DRAW, ENDED, TAKE, Discard
from okey_rules.engine._chance import Dice
from okey_rules.rules import Rules
from okey_rules.solver._holding import Holding
from okey_rules.solver._kernel import leftovers, most_covered
from okey_rules.solver._wins import EITHER, distance_of, pair_distance_after, winning_points
from okey_rules.tiles import Tile
from okey_rules.tiles._bag import WILD, Bag, bag_of, tiles_of

if TYPE_CHECKING:
    from mypy_extensions import i64


def nearest_discards(hand: Holding, among: i64) -> tuple[Tile, ...]:
    """Of 15 tiles, those ``among`` some whose discard leaves the lowest distance."""
    faces = hand.indicator.trade(among)
    most = most_covered(hand.once, hand.twice, hand.high, HAND_SIZE, 0)
    spare = leftovers(hand.once, hand.twice, hand.high, HAND_SIZE, most, faces) & ~WILD
    lowest: i64 = HAND_SIZE
    best: i64 = 0
    while faces:
        face = faces & -faces
        faces ^= face
        by_melds = max(0, HAND_SIZE - hand.wilds - most + int(not face & spare))
        away = min(by_melds, pair_distance_after(hand, face))
        if away <= lowest:
            lowest, best = away, face if away < lowest else best | face
    return tiles_of(hand.indicator.trade(best), 0)


def greedy_move(
    legal: tuple[Action, ...],
    hand: Holding,
    offered: Tile | None,
    rules: Rules,
    roll: Callable[[], float],
) -> Action:
    """``roll`` gives a number from 0 to 1, to choose among equal discards."""
    last = legal[-1]
    if any(it is SHOW for it in legal):
        return SHOW
    if isinstance(last, Finish):
        points = winning_points(hand, rules)
        return FINISHES[max(points, key=points.__getitem__)]
    if isinstance(last, Discard):
        tiles = nearest_discards(hand, hand.bag.once)
        return DISCARDS[tiles[int(roll() * len(tiles))]]
    if len(legal) == 1 or offered is None:
        return last
    if distance_of(hand.with_bag(hand.bag.plus(offered)), EITHER) < distance_of(hand, EITHER):
        return TAKE
    return PASS if last is PASS else DRAW


def _holding(moment: ClassicMoment, bag: Bag) -> Holding:
    return Holding(bag, moment.round.indicator, moment.rules.high_one)


def play_out(moment: ClassicMoment, rolls: list[Callable[[], float]]) -> ClassicMoment:
    """The end of a round in which every seat is greedy."""
    while moment.phase not in ENDED:
        hand, roll = _holding(moment, moment.hand()), rolls[moment.seat]
        action = greedy_move(moment.legal(), hand, moment.offered(), moment.rules, roll)
        moment = make(ClassicMoment(moment, moment.shown_by), action)
    return moment


_TRIES_A_TURN: Final = 1.6
"""So many make the hands as good as greedy players' are, as ``scripts/worlds.py`` shows."""
_MOST_TURNS: Final = 100


def make_likely(moment: ClassicMoment, viewer: int | None, dice: Dice) -> None:
    """Improve the hidden hands of a moment that has just been sampled, in place.

    For each turn that it has had, a seat tries some hidden tiles, from the stock or another hand.
    It keeps one as the greedy bot would, and its discard goes where that tile was. No hand gives up
    a tile that it needs or is known to hold, and none comes to win, or it would have finished.
    """
    this, hands, players = moment.round, moment.hands, moment.round.players
    known = MEMORY.known(moment.last_move, players, this.indicator.wild).bags
    twin = [this.indicator.tile] if moment.shown_by is not None else []
    seats = [it for it in range(players) if it != viewer]
    free = [[it for it in hands[at].without(known[at]).tiles() if it not in twin] for at in seats]
    # A tile that the mover has just drawn is as good as any other, so it is set aside.
    mover, drawn = moment.seat, None
    if mover in seats and hands[mover].size > HAND_SIZE and (own := free[seats.index(mover)]):
        drawn = own.pop(dice.below(len(own)))
        hands[mover] = hands[mover].minus(drawn)
    places = [*free, list(this.stock)]
    for attempt in range(int(_TRIES_A_TURN * min(moment.turn, _MOST_TURNS) * len(seats) / players)):
        _try_a_tile(moment, seats, places, attempt % len(seats), dice)
    if drawn is not None:
        hands[mover] = hands[mover].plus(drawn)
    dice.shuffle(places[-1])
    this.stock = tuple(places[-1])


def _try_a_tile(
    moment: ClassicMoment, seats: list[int], places: list[list[Tile]], own: int, dice: Dice
) -> None:
    """``places`` has the tiles that may move: those of each of ``seats``, and then the stock."""
    hands, sizes = moment.hands, [len(it) * (at != own) for at, it in enumerate(places)]
    if not sum(sizes) or hands[seats[own]].size > HAND_SIZE:
        return
    source, at = 0, dice.below(sum(sizes))
    while at >= sizes[source]:
        source, at = source + 1, at - sizes[source]
    tile = places[source][at]
    richer = hands[seats[own]].plus(tile)
    options = nearest_discards(_holding(moment, richer), bag_of([tile, *places[own]]).once)
    discard = options[dice.below(len(options))]
    if discard is tile or not distance_of(_holding(moment, richer.minus(discard)), EITHER):
        return
    if source < len(seats):
        other = hands[seats[source]]
        traded = other.minus(tile).plus(discard)
        away = distance_of(_holding(moment, traded), EITHER)
        if not 0 < away <= distance_of(_holding(moment, other), EITHER):
            return
        hands[seats[source]] = traded
    hands[seats[own]], places[source][at] = richer.minus(discard), discard
    places[own][places[own].index(discard)] = tile
