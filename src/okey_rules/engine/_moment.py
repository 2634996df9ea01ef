"""One moment of any game, which a ``GameState`` wraps, and what one seat sees of it."""

from __future__ import annotations

from typing import Any, Final, final

from okey_rules._checks import flag
from okey_rules.engine._history import Chain, Memory, Move, Recall
from okey_rules.engine._phase import Phase
from okey_rules.engine._scorecards import Amendment
from okey_rules.engine._seats import left_of, read_seat
from okey_rules.tiles import Tile
from okey_rules.tiles._bag import EMPTY, Bag
from okey_rules.tiles._hand import hand_of
from okey_rules.tiles._indicator import Indicator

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

    def fill_view(self, view: Any, viewer: object, recall: object, memory: Memory) -> None:
        """Set the fields that every game's view has, on a draft of one."""
        this = self.round
        seat = read_seat(viewer, this.players)
        last = self.last_move
        view.seat = seat
        view.hand = hand_of(EMPTY if seat is None else self.hands[seat])
        view.rules = this.rules
        view.phase = self.phase
        view.current_player = self.current_player()
        view.dealer = this.dealer
        view.round_number = this.number
        view.step = self.step()
        view.turn = self.turn
        view.scores = self.scores
        view.indicator = this.indicator.tile
        view.results = self.results.all()
        view.amendments = self.amendments.all()
        view.stock_size = self.stock_size()
        view.hand_sizes = tuple([hand.size for hand in self.hands])
        view.discard_tops = tuple([pile[-1] if pile else None for pile in self.piles])
        view.discard_sizes = tuple([len(pile) for pile in self.piles])
        view.last_event = None if last is None else last.seen_by(seat, memory.events)
        if recall is True or (recall is not False and flag(recall, "recall")):
            known = memory.known(last, this.players, this.indicator.wild)
            place = this.players if seat is None else seat
            recalled = this.recalls[place] = memory.seen_by(seat, last, this.recalls[place])
            view.events = recalled.events
            view.discards = tuple(self.piles)
            view.known = known.hands()
        else:
            view.events = view.discards = view.known = None
