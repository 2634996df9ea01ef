"""Everything on the table at one moment: what a `GameState` wraps."""

from __future__ import annotations

from typing import final

from okey_rules._bag import Bag
from okey_rules.game._actions import Action
from okey_rules.game._facts import Phase
from okey_rules.game._history import Move, Results
from okey_rules.game._legality import is_time_to_show, legal_actions
from okey_rules.game._seats import left_of
from okey_rules.rules import Rules
from okey_rules.solver._reading import Indicator
from okey_rules.tiles import Tile


@final
class Round:
    """What stays the same through a round. ``stock`` includes the tiles drawn since it began."""

    def __init__(
        self,
        rules: Rules,
        seed: str,
        number: int,
        dealer: int,
        indicator: Indicator,
        stock: tuple[Tile, ...],
    ) -> None:
        self.rules = rules
        self.seed = seed
        self.number = number
        self.dealer = dealer
        self.indicator = indicator
        self.stock = stock


@final
class Table:
    """A moment of a game. Only the code that makes a table changes it, before anyone sees it.

    The lists are shared between tables, so they are replaced and never changed in place.
    ``seat`` is the seat to move, and means nothing once the game is over.
    """

    def __init__(
        self,
        round: Round,
        phase: Phase,
        seat: int,
        hands: list[Bag],
        piles: list[tuple[Tile, ...]],
        drawn: int,
        turn: int,
        shown_by: int | None,
        scores: tuple[int, ...],
        results: Results,
        last_move: Move | None,
    ) -> None:
        self.round = round
        self.phase = phase
        self.seat = seat
        self.hands = hands
        self.piles = piles
        self.drawn = drawn
        self.turn = turn
        self.shown_by = shown_by
        self.scores = scores
        self.results = results
        self.last_move = last_move
        self._legal: tuple[Action, ...] | None = None

    def copy(self) -> Table:
        return Table(
            self.round,
            self.phase,
            self.seat,
            self.hands,
            self.piles,
            self.drawn,
            self.turn,
            self.shown_by,
            self.scores,
            self.results,
            self.last_move,
        )

    def step(self) -> int:
        return 0 if self.last_move is None else self.last_move.step

    def current_player(self) -> int | None:
        return None if self.phase is Phase.GAME_OVER else self.seat

    def stock_size(self) -> int:
        return len(self.round.stock) - self.drawn

    def stock(self) -> tuple[Tile, ...]:
        return self.round.stock[self.drawn :]

    def time_to_show(self) -> bool:
        last_action = None if self.last_move is None else self.last_move.action
        rules, dealer = self.round.rules, self.round.dealer
        return is_time_to_show(
            rules, self.phase, self.seat, dealer, self.turn, self.shown_by, last_action
        )

    def legal(self) -> tuple[Action, ...]:
        legal = self._legal
        if legal is None:
            rules = self.round.rules
            legal = self._legal = legal_actions(
                rules,
                self.phase,
                self.hands[self.seat],
                self.round.indicator,
                self.time_to_show(),
                self.stock_size() > 0,
                len(self.piles[left_of(self.seat, rules)]) > 0,
            )
        return legal

    def allows(self, action: object) -> bool:
        """Whether this very object is one of the legal actions."""
        for legal in self.legal():  # noqa: SIM110 - compiled, the loop is the faster
            if legal is action:
                return True
        return False
