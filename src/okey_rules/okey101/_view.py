"""What one seat of a game of Okey 101 can see."""

from itertools import chain
from typing import TYPE_CHECKING

import attrs

from okey_rules._checks import about, checked
from okey_rules._support._seeds import seed_text
from okey_rules._support._sizes import MOST_PLAYERS
from okey_rules.documents._saved import SavedView
from okey_rules.engine._phase import Phase
from okey_rules.engine._seats import a_seat
from okey_rules.engine._state import starting_at
from okey_rules.engine._view import View, after_the_indicator
from okey_rules.errors import OkeyError
from okey_rules.okey101._actions import Action, Lay, LayOff, Swap
from okey_rules.okey101._legality import allows, legal_actions, places_for
from okey_rules.okey101._results import NO_BONUSES, Event, RoundResult
from okey_rules.okey101._rules import Rules, may_pair_twin
from okey_rules.okey101._scoring import (
    cost_with_no_winner,
    discard_fine,
    game_winners,
    score_result,
)
from okey_rules.okey101._turn import Turn, turn_of
from okey_rules.okey101.positions._position import moment_of, sampled_position
from okey_rules.rules import Pattern
from okey_rules.solver._results import Group
from okey_rules.tiles import Tile, read_tile
from okey_rules.tiles._hand import bag_in

if TYPE_CHECKING:
    from okey_rules.documents._format import Format
    from okey_rules.okey101._state import GameState


@attrs.frozen(
    kw_only=True, repr=False, getstate_setstate=False, field_transformer=after_the_indicator
)
class PlayerView(View, SavedView):
    """What one seat, or a spectator, can see of Okey 101. It is safe to send to that player."""

    rules: Rules
    results: tuple[RoundResult, ...]
    last_event: Event | None
    events: tuple[Event, ...] | None
    table: tuple[Group, ...]
    """The groups, in the order laid."""
    owners: tuple[int, ...]
    """Who laid each group."""
    opened: tuple[Pattern | None, ...]
    """How each seat has opened; ``None`` until its opening is complete."""
    to_open: tuple[int, int]
    """The points in melds, and the number of pairs, that this seat needs to open now.

    A spectator's are the mover's.
    """
    taken: Tile | None
    """The tile taken in this turn."""
    owed: Tile | None
    """The tile taken in this turn, while it has still to be played."""
    plays: tuple[Lay | LayOff | Swap, ...]
    """This turn's lays, lay-offs and swaps so far."""
    opening: bool
    """Whether this turn's plays began with the mover's opening."""
    fines: tuple[int, ...]
    """By seat, in this round."""
    bonuses: tuple[int, ...] = attrs.field(default=NO_BONUSES)
    """By seat, what its opening has earned in this round."""
    shown_by: int | None = None
    """Under ``twin_pairs="dealt"``, who was dealt the indicator's twin."""
    wilds_by: tuple[tuple[int, ...], ...] = ()
    """As `GameState.wilds_by`."""
    thresholds: tuple[tuple[int, int], ...] = ()
    """Each seat's `to_open_for`, if the rules can make them differ; otherwise empty."""

    _score = staticmethod(score_result)

    @property
    def winners(self) -> tuple[int, ...]:
        """The seats that won the game; empty until it is over."""
        return game_winners(self.scores, self.rules) if self.is_over else ()

    def to_open_for(self, seat: int) -> tuple[int, int]:
        """The points in melds, and the number of pairs, that a seat needs to open now."""
        return (self.thresholds or [self.to_open] * MOST_PLAYERS)[a_seat(seat, self.rules.players)]

    @property
    def opening_worth(self) -> int | None:
        """The points or pairs of the opening made in this turn, so far; otherwise ``None``."""
        return turn_in(self).opening_worth() if self.opening else None

    @property
    def twin_pairs(self) -> bool:
        """Whether this seat may pair the indicator's twin with any tile, if it holds it."""
        return may_pair_twin(self.rules, self.seat, self.shown_by)

    @property
    def seen(self) -> tuple[Tile, ...]:
        """The tiles on the table, and those in piles and other hands that this seat knows of."""
        return (*chain(*(group.tiles for group in self.table)), *super().seen)

    def legal_actions(self) -> tuple[Action, ...]:
        """The same as the state's on this seat's turn, and otherwise empty."""
        if self.seat is None or self.seat != self.current_player:
            return ()
        return legal_actions(turn_in(self), self.phase, self.offered)

    def is_legal(self, action: Action | str) -> bool:
        """Whether this seat may make a move now. Unreadable text is a ``NotationError``."""
        is_allowed = allows(turn_in(self), self.phase, self.offered, action)
        return is_allowed and self.seat is not None and self.seat == self.current_player

    def places_for(self, tile: Tile | str) -> tuple[LayOff | Swap, ...]:
        """Each lay-off and swap of a tile that fits the table as it stands.

        It does not matter who holds the tile, is to move, or has opened. `is_legal` says whether
        one of them may be made now.
        """
        return places_for(turn_in(self), read_tile(tile, self.wild))

    @property
    def hand_cost(self) -> int | None:
        """What this hand would score if the stock ran out now, fines apart.

        It is ``None`` for a spectator.
        """
        if self.seat is None:
            return None
        return cost_with_no_winner(turn_in(self), self.seat)

    def fine_for(self, tile: Tile | str) -> int:
        """What discarding a tile would cost this seat, on the table as it stands.

        A wild or a playable tile is free only if discarding it now would finish the round.
        """
        may_discard = self.phase is Phase.DISCARD and self.seat == self.current_player
        return discard_fine(turn_in(self), read_tile(tile, self.wild), may_discard)

    @staticmethod
    def _documents() -> "tuple[Format, type[GameState]]":
        from okey_rules.okey101._state import documents

        return documents()

    def sample_state(self, seed: int | str | bytes) -> "GameState":
        """Deal the unseen tiles at random, into a playable state that gives this same view.

        While another seat owes a tile that it cannot give back, or is half-way through its opening,
        a random hand might not end the turn. This then raises an ``OkeyError`` with the code
        ``mid_turn``.
        """
        from okey_rules.okey101._state import GameState

        position = sampled_position(self, seed_text(seed))
        if position.may_be_stuck and not turn_in(self).may_give_back():
            message = f"seat {self.current_player} must first play the taken tile or open"
            raise about(OkeyError("mid_turn", message), seat=self.current_player)
        return starting_at(GameState, moment_of(position))


def turn_in(view: PlayerView) -> Turn:
    """The table with the viewer's hand."""
    checked(view, PlayerView, "an okey101.PlayerView, such as state.view(seat)")
    return turn_of(view, bag_in(view.hand))
