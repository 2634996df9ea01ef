"""One moment of any game, which a ``GameState`` wraps; the deal; and the moves of tiles.

The functions that move tiles edit a moment that is still being built.
"""

from __future__ import annotations

from typing import Any, Final, final

from okey_rules._checks import flag
from okey_rules._support._house_rules import HouseRules
from okey_rules.engine._actions import Phase
from okey_rules.engine._chance import Dice
from okey_rules.engine._history import Chain, Memory, Move, Recall
from okey_rules.engine._scorecards import Amendment, BaseResult
from okey_rules.engine._seats import hand_sizes, left_of, read_seat, right_of
from okey_rules.engine._wall import shuffled_box
from okey_rules.tiles import Tile
from okey_rules.tiles._bag import EMPTY, Bag, Indicator, bag_of, read_indicator
from okey_rules.tiles._hand import hand_of

_GAME_OVER: Final = Phase.GAME_OVER
_NOTHING: Final = Recall(None, ())


@final
class Round:
    """What stays the same through a round. ``stock`` includes the tiles drawn since it began."""

    def __init__(
        self,
        rules: Any,
        seed: str,
        number: int,
        dealer: int,
        indicator: Indicator,
        stock: tuple[Tile, ...],
    ) -> None:
        self.rules = rules
        self.players: int = rules.players
        self.seed = seed
        self.number = number
        self.dealer = dealer
        self.indicator = indicator
        self.stock = stock
        self.recalls = [_NOTHING] * (self.players + 1)
        """A cache of the events last recalled for each seat, and last of all for spectators."""


class Moment:
    """Where every tile is, and who is to move. It is edited only while it is being built.

    ``seat`` is the seat to move, and means nothing once the game is over.
    """

    def __init__(
        self,
        round: Round,
        phase: Phase,
        seat: int,
        hands: list[Bag],
        piles: list[tuple[Tile, ...]],
        scores: tuple[int, ...],
        results: Chain[Any],
        amendments: Chain[Amendment],
    ) -> None:
        self.round = round
        self.phase = phase
        self.seat = seat
        self.hands = hands
        self.piles = piles
        self.drawn = 0
        self.turn = 0
        self.scores = scores
        self.results = results
        self.amendments = amendments
        self.last_move: Move | None = None

    def start_from(self, other: Moment) -> None:
        """Copy the common fields. Each game's constructor calls this, then adds its own."""
        self.round = other.round
        self.phase = other.phase
        self.seat = other.seat
        self.hands = other.hands.copy()
        self.piles = other.piles.copy()
        self.drawn = other.drawn
        self.turn = other.turn
        self.scores = other.scores
        self.results = other.results
        self.amendments = other.amendments
        self.last_move = other.last_move

    def legal(self) -> tuple[Any, ...]:
        raise NotImplementedError

    def allows(self, action: object) -> bool:
        raise NotImplementedError

    def amended(self, amendment: Amendment) -> Moment:
        raise NotImplementedError

    def step(self) -> int:
        return 0 if self.last_move is None else self.last_move.step

    def current_player(self) -> int | None:
        return None if self.phase is _GAME_OVER else self.seat

    def stock_size(self) -> int:
        return len(self.round.stock) - self.drawn

    def stock(self) -> tuple[Tile, ...]:
        return self.round.stock[self.drawn :]

    def hand(self) -> Bag:
        return self.hands[self.seat]

    def offered(self) -> Tile | None:
        """The top of the previous player's pile."""
        pile = self.piles[left_of(self.seat, self.round.players)]
        return pile[-1] if pile else None

    def fill_view(self, draft: Any, viewer: object, recall: object, memory: Memory) -> None:
        """Set the fields that every game's view has, on a draft of one."""
        this = self.round
        seat = read_seat(viewer, this.players)
        last = self.last_move
        draft.seat = seat
        draft.hand = hand_of(EMPTY if seat is None else self.hands[seat])
        draft.rules = this.rules
        draft.phase = self.phase
        draft.current_player = self.current_player()
        draft.dealer = this.dealer
        draft.round_number = this.number
        draft.step = self.step()
        draft.turn = self.turn
        draft.scores = self.scores
        draft.indicator = this.indicator.tile
        draft.results = self.results.all()
        draft.amendments = self.amendments.all()
        draft.stock_size = self.stock_size()
        draft.hand_sizes = tuple([hand.size for hand in self.hands])
        draft.discard_tops = tuple([pile[-1] if pile else None for pile in self.piles])
        draft.discard_sizes = tuple([len(pile) for pile in self.piles])
        draft.last_event = None if last is None else last.seen_by(seat, memory.events)
        if recall is True or (recall is not False and flag(recall, "recall")):
            known = memory.known(last, this.players, this.indicator.wild)
            place = this.players if seat is None else seat
            recalled = this.recalls[place] = memory.seen_by(seat, last, this.recalls[place])
            draft.events = recalled.events
            draft.discards = tuple(self.piles)
            draft.known = known.hands()
        else:
            draft.events = draft.discards = draft.known = None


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


def draw(moment: Moment) -> Tile:
    moment.drawn += 1
    tile = moment.round.stock[moment.drawn - 1]
    moment.hands[moment.seat], moment.phase = moment.hand().plus(tile), _DISCARD_PHASE
    return tile


def take(moment: Moment) -> Tile:
    previous = left_of(moment.seat, moment.round.players)
    pile = moment.piles[previous]
    moment.piles[previous] = pile[:-1]
    moment.hands[moment.seat], moment.phase = moment.hand().plus(pile[-1]), _DISCARD_PHASE
    return pile[-1]


def give_back(moment: Moment, tile: Tile) -> None:
    previous = left_of(moment.seat, moment.round.players)
    moment.hands[moment.seat] = moment.hand().minus(tile)
    moment.piles[previous] += (tile,)


def discard(moment: Moment, tile: Tile) -> None:
    moment.hands[moment.seat] = moment.hand().minus(tile)
    moment.piles[moment.seat] += (tile,)
    moment.turn += 1


def next_turn(moment: Moment) -> None:
    moment.phase = _DRAW_PHASE
    moment.seat = right_of(moment.seat, moment.round.players)


def end_round(moment: Moment, result: BaseResult, is_last: bool) -> None:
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
