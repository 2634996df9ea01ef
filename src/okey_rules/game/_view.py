"""What one seat can see."""

from __future__ import annotations

from itertools import chain
from typing import TYPE_CHECKING, Any

import attrs

from okey_rules._values import Drawable
from okey_rules.game._actions import Action
from okey_rules.game._chance import seed_text
from okey_rules.game._facts import Event, Phase, RoundResult
from okey_rules.game._history import known_tiles, moves_of_round
from okey_rules.game._legality import is_time_to_show, legal_actions
from okey_rules.game._position import table_of
from okey_rules.game._sampling import sampled_position
from okey_rules.game._saved import Saved
from okey_rules.game._scoring import game_winners
from okey_rules.game._seats import left_of
from okey_rules.game._table import Table
from okey_rules.hand import Hand, _hand_of
from okey_rules.rules import Rules
from okey_rules.solver._reading import read_indicator
from okey_rules.tiles import Tile, wild_for

if TYPE_CHECKING:
    from okey_rules.game._state import GameState


@attrs.frozen(kw_only=True, getstate_setstate=False)
class PlayerView(Saved, Drawable):
    """What one seat, or a spectator, can see. `GameState.view` makes it.

    It holds nothing else, so it is safe to send to that player as JSON or as a pickle.
    """

    seat: int | None
    """Whose view it is; ``None`` for a spectator."""
    hand: Hand | None
    """That seat's tiles; ``None`` for a spectator."""
    rules: Rules
    """The house rules."""
    phase: Phase
    """What the game is waiting for."""
    current_player: int | None
    """The seat to move; ``None`` when the game is over."""
    dealer: int
    """Who dealt this round."""
    round_number: int
    """From 1."""
    step: int
    """The actions applied in this game."""
    turn: int
    """The discards made in this round."""
    scores: tuple[int, ...]
    """By seat."""
    indicator: Tile
    """The tile that lies face up."""
    shown_by: int | None
    """Who has shown the indicator's twin in this round."""
    results: tuple[RoundResult, ...]
    """One for each ended round."""
    stock_size: int
    """The tiles left to draw."""
    hand_sizes: tuple[int, ...]
    """By seat."""
    discard_tops: tuple[Tile | None, ...]
    """The top of each seat's pile; ``None`` if it is empty."""
    discard_sizes: tuple[int, ...]
    """The height of each seat's pile."""
    last_event: Event | None
    """The latest action, if there has been one."""
    events: tuple[Event, ...] | None
    """With recall, this round's actions, from its `Deal` if it had one."""
    discards: tuple[tuple[Tile, ...], ...] | None
    """With recall, each seat's whole pile, top last."""
    known: tuple[Hand, ...] | None
    """With recall, the tiles that each seat took or showed and must still hold."""

    @property
    def wild(self) -> Tile:
        """The tile that is wild in this round."""
        return wild_for(self.indicator)

    @property
    def is_over(self) -> bool:
        """Whether the game has ended."""
        return self.phase is Phase.GAME_OVER

    @property
    def winners(self) -> tuple[int, ...]:
        """The seats that won the game; empty until it is over."""
        return game_winners(self.scores, self.rules) if self.is_over else ()

    @property
    def offered(self) -> Tile | None:
        """The tile that `TakeDiscard` would take now; ``None`` outside the draw phase."""
        if self.phase is not Phase.DRAW or self.current_player is None:
            return None
        return self.discard_tops[left_of(self.current_player, self.rules)]

    @property
    def seen(self) -> tuple[Tile, ...]:
        """The tiles in the piles and in other hands that this seat knows of, for `rank_discards`.

        Without recall they are the tops of the piles.
        """
        if self.discards is None or self.known is None:
            return tuple(tile for tile in self.discard_tops if tile is not None)
        others = [hand for seat, hand in enumerate(self.known) if seat != self.seat]
        return tuple(chain(*self.discards, *others))

    def legal_actions(self) -> tuple[Action, ...]:
        """The same as the state's on this seat's turn, and otherwise empty."""
        if self.hand is None or self.seat is None or self.seat != self.current_player:
            return ()
        last_action = self.last_event.action if self.last_event else None
        return legal_actions(
            self.rules,
            self.phase,
            self.hand._bag,
            read_indicator(self.indicator),
            is_time_to_show(
                self.rules,
                self.phase,
                self.seat,
                self.dealer,
                self.turn,
                self.shown_by,
                last_action,
            ),
            self.stock_size > 0,
            self.offered is not None,
        )

    def sample_state(self, seed: int | str | bytes) -> GameState:
        """Deal the unseen tiles at random, into a playable state that gives this same view.

        Known and revealed tiles stay where they are. Every seat remembers what this view shows
        to be public, the record starts here, and ``seed`` also deals the later rounds.

        >>> view = GameState.new(seed=7).view(0, recall=True)
        >>> view.sample_state(1).view(0, recall=True) == view
        True
        """
        from okey_rules.game._state import starting_at

        return starting_at(table_of(sampled_position(self, seed_text(seed))))

    def to_dict(self) -> dict[str, Any]:
        """The view as a document of plain JSON types."""
        from okey_rules.game._writing import view_document

        return view_document(self)

    @classmethod
    def from_dict(cls, data: object) -> PlayerView:
        """Read what `to_dict` wrote, or raise `FormatError`."""
        from okey_rules.game._loading import load_view

        return load_view(data)


def view_of(table: Table, seat: int | None, recall: bool) -> PlayerView:
    events = discards = known = None
    if recall:
        moves = moves_of_round(table.last_move)
        events = tuple([move.seen_by(seat) for move in moves])
        discards = tuple(table.piles)
        known = tuple(map(_hand_of, known_tiles(moves, len(table.hands))))
    return PlayerView(
        seat=seat,
        hand=None if seat is None else _hand_of(table.hands[seat]),
        rules=table.round.rules,
        phase=table.phase,
        current_player=table.current_player(),
        dealer=table.round.dealer,
        round_number=table.round.number,
        step=table.step(),
        turn=table.turn,
        scores=table.scores,
        indicator=table.round.indicator.tile,
        shown_by=table.shown_by,
        results=table.results.all(),
        stock_size=table.stock_size(),
        hand_sizes=tuple([hand.size for hand in table.hands]),
        discard_tops=tuple([pile[-1] if pile else None for pile in table.piles]),
        discard_sizes=tuple(map(len, table.piles)),
        last_event=table.last_move.seen_by(seat) if table.last_move else None,
        events=events,
        discards=discards,
        known=known,
    )
