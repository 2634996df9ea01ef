"""What one seat of a classic game can see."""

from typing import TYPE_CHECKING

import attrs

from okey_rules._support._seeds import seed_text
from okey_rules.classic._actions import ACTIONS, Action, read_action
from okey_rules.classic._legality import legal_in_view
from okey_rules.classic._results import Event, RoundResult
from okey_rules.classic._scoring import game_winners, score_result
from okey_rules.classic.positions._position import moment_of, sampled_position
from okey_rules.documents._saved import SavedView
from okey_rules.engine._state import starting_at
from okey_rules.engine._view import View, after_the_indicator
from okey_rules.rules import Rules

if TYPE_CHECKING:
    from okey_rules.classic._state import GameState
    from okey_rules.documents._format import Format


@attrs.frozen(
    kw_only=True, repr=False, getstate_setstate=False, field_transformer=after_the_indicator
)
class PlayerView(View, SavedView):
    """What one seat, or a spectator, can see. `GameState.view` makes it.

    It holds nothing else, so it is safe to send to that player as JSON or as a pickle.
    """

    rules: Rules
    results: tuple[RoundResult, ...]
    last_event: Event | None
    events: tuple[Event, ...] | None
    shown_by: int | None
    """Who has shown the indicator's twin in this round."""

    _score = staticmethod(score_result)

    @property
    def winners(self) -> tuple[int, ...]:
        """The seats that won the game; empty until it is over."""
        return game_winners(self.scores, self.rules) if self.is_over else ()

    def legal_actions(self) -> tuple[Action, ...]:
        """The same as the state's on this seat's turn, and otherwise empty."""
        return tuple(legal_in_view(ACTIONS, self))

    def is_legal(self, action: Action | str) -> bool:
        """Whether this seat may make a move now. Unreadable text is a ``NotationError``."""
        return read_action(action, self.wild) in legal_in_view(ACTIONS, self)

    @staticmethod
    def _documents() -> "tuple[Format, type[GameState]]":
        from okey_rules.classic._state import documents

        return documents()

    def sample_state(self, seed: int | str | bytes) -> "GameState":
        """Deal the unseen tiles at random, into a playable state that gives this same view.

        Known and revealed tiles stay where they are. Every seat remembers what this view shows
        to be public, the record starts here, and ``seed`` also deals the later rounds.

        >>> view = GameState.new(seed=7).view(0, recall=True)
        >>> view.sample_state(1).view(0, recall=True) == view
        True
        """
        from okey_rules.classic._state import GameState

        return starting_at(GameState, moment_of(sampled_position(self, seed_text(seed))))
