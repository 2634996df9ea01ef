"""The deal, and the moves of tiles that every game has. Each edits the moment being built."""

from __future__ import annotations

from typing import Final

from okey_rules._support._house_rules import HouseRules
from okey_rules.engine._chance import Dice
from okey_rules.engine._history import Chain, Move
from okey_rules.engine._moment import Moment, Round
from okey_rules.engine._phase import Phase
from okey_rules.engine._scorecards import Amendment, BaseResult, tie_to_rules
from okey_rules.engine._seats import hand_sizes, left_of, right_of
from okey_rules.engine._wall import shuffled_box
from okey_rules.tiles import Tile
from okey_rules.tiles._bag import EMPTY, Bag, bag_of
from okey_rules.tiles._indicator import read_indicator

_DRAW_PHASE: Final = Phase.DRAW
_DISCARD_PHASE: Final = Phase.DISCARD


def first_deal(rules: HouseRules, seed: str, score: int, size: int) -> Moment:
    """Everyone gets ``size`` tiles, and the opener one more to discard."""
    dealer = Dice(seed, "dealer", 1).below(rules.players)
    return _deal(rules, seed, 1, dealer, (score,) * rules.players, size)


def next_deal(moment: Moment, size: int) -> Moment:
    ended = moment.round
    dealt = _deal(ended.rules, ended.seed, ended.number + 1, moment.seat, moment.scores, size)
    dealt.results, dealt.amendments = moment.results, moment.amendments
    return dealt


def _deal(
    rules: HouseRules, seed: str, number: int, dealer: int, scores: tuple[int, ...], size: int
) -> Moment:
    players = rules.players
    indicator, tiles = shuffled_box(seed, number)
    seat = opener = right_of(dealer, players)
    sizes = hand_sizes(opener, players, size)
    hands = [EMPTY] * players
    for _ in range(players):
        hands[seat] = bag_of(tiles[: sizes[seat]])
        del tiles[: sizes[seat]]
        seat = right_of(seat, players)
    this = Round(rules, seed, number, dealer, read_indicator(indicator), tuple(tiles))
    piles: list[tuple[Tile, ...]] = [() for _ in sizes]
    return Moment(
        this, _DISCARD_PHASE, opener, hands, piles, scores, Chain(None, ()), Chain(None, ())
    )


def hold(moment: Moment, hand: Bag) -> None:
    moment.hands[moment.seat] = hand


def _gain(moment: Moment, tile: Tile) -> Tile:
    hold(moment, moment.hand().plus(tile))
    moment.phase = _DISCARD_PHASE
    return tile


def draw(moment: Moment) -> Tile:
    moment.drawn += 1
    return _gain(moment, moment.round.stock[moment.drawn - 1])


def take(moment: Moment) -> Tile:
    previous = left_of(moment.seat, moment.round.players)
    pile = moment.piles[previous]
    moment.piles[previous] = pile[:-1]
    return _gain(moment, pile[-1])


def give_back(moment: Moment, tile: Tile) -> None:
    previous = left_of(moment.seat, moment.round.players)
    hold(moment, moment.hand().minus(tile))
    moment.piles[previous] += (tile,)


def discard(moment: Moment, tile: Tile) -> None:
    hold(moment, moment.hand().minus(tile))
    moment.piles[moment.seat] += (tile,)
    moment.turn += 1


def next_turn(moment: Moment) -> None:
    moment.phase = _DRAW_PHASE
    moment.seat = right_of(moment.seat, moment.round.players)


def end_round(moment: Moment, result: BaseResult, is_last: bool) -> None:
    tie_to_rules(result, moment.round.rules)
    moment.results = Chain(moment.results, (result,))
    moment.phase = Phase.GAME_OVER if is_last else Phase.ROUND_OVER
    moment.seat = right_of(moment.round.dealer, moment.round.players)


def add_to_scores(moment: Moment, changes: tuple[int, ...]) -> None:
    moment.scores = tuple([moment.scores[seat] + changes[seat] for seat in range(len(changes))])


def amend(moment: Moment, amendment: Amendment) -> None:
    if amendment.step is None:
        add_to_scores(moment, amendment.changes)
    moment.amendments = Chain(moment.amendments, (amendment,))


def waiting_amendments(moment: Moment) -> list[Amendment]:
    """As a round ends, those that were made during it, oldest first."""
    waiting: list[Amendment] = []
    for amendment in moment.amendments.backward():
        if amendment.round_number != moment.round.number:
            break
        waiting.append(amendment)
    return waiting[::-1]


def remember(
    moment: Moment, earlier: Move | None, seat: int, action: object, tile: Tile | None
) -> None:
    moment.last_move = Move(earlier, 1 if earlier is None else earlier.step + 1, seat, action, tile)
