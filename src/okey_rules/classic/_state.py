"""The state of a classic game."""

from __future__ import annotations

from collections.abc import Iterable
from functools import cache
from typing import TYPE_CHECKING

from okey_rules._support._drafts import Maker
from okey_rules._support._seeds import seed_text
from okey_rules.classic._actions import Action
from okey_rules.classic._applying import advance, amended, first_moment
from okey_rules.classic._moment import ClassicMoment
from okey_rules.classic._results import RoundResult
from okey_rules.classic._scoring import game_winners, score_result
from okey_rules.classic._view import PlayerView
from okey_rules.classic.positions._position import moment_of, position_of
from okey_rules.documents._saved import SavedState
from okey_rules.engine._state import State, starting_at
from okey_rules.rules import STANDARD, Rules, checked_rules
from okey_rules.tiles import Tile

if TYPE_CHECKING:
    from okey_rules.classic._record import Record
    from okey_rules.documents._format import Format

_VIEWS = Maker(PlayerView)


@cache
def documents() -> tuple[Format, type[GameState]]:
    from okey_rules.classic._format import FORMAT

    return FORMAT, GameState


class GameState(State[Rules, Action, RoundResult, ClassicMoment], SavedState):
    """A whole game at one moment, hidden tiles included. Make one with `new` or `from_position`.

    It is secret until the game ends, since its seed gives every later deal: show players a `view`.
    States are equal when they have the same rules, seed, start and actions.

    >>> state = GameState.new(seed=7)
    >>> state.apply("pass").step, state.step
    (1, 0)
    """

    __slots__ = ()
    _legal = staticmethod(ClassicMoment.legal)
    _allows = staticmethod(ClassicMoment.allows)
    _advance = staticmethod(advance)
    _position = staticmethod(position_of)
    _amended = staticmethod(amended)
    _score = staticmethod(score_result)
    _documents = staticmethod(documents)

    @classmethod
    def new(cls, seed: int | str | bytes, *, rules: Rules = STANDARD) -> GameState:
        """Start a game. The seed decides the first dealer and every deal."""
        rules = checked_rules(rules)
        return starting_at(GameState, first_moment(rules, seed_text(seed)))

    @classmethod
    def from_position(
        cls,
        *,
        indicator: Tile | str,
        hands: Iterable[Iterable[Tile | str] | None] | None = None,
        stock: Iterable[Tile | str] | None = None,
        discards: Iterable[Iterable[Tile | str]] | None = None,
        dealer: int = 0,
        to_move: int | None = None,
        scores: Iterable[int] | None = None,
        round_number: int = 1,
        turn: int = 0,
        shown_by: int | None = None,
        rules: Rules = STANDARD,
        seed: int | str | bytes = 0,
    ) -> GameState:
        """Build a chosen position, or raise `PositionError` with all its problems.

        A hand or the stock left as ``None`` is filled from the unused tiles by the seed. Without
        ``to_move`` the round is about to start. With it, that seat draws if it holds 14 tiles
        and discards if it holds 15; a ``None`` hand gets 14. ``scores`` are as they stand now,
        after any showing. The position has no past, so recall starts with it.

        >>> mine = "R1 R2 R3 Y7 B7 K7 B12 B13 B1 K2 K3 K4 K5 K6 Y2"
        >>> state = GameState.from_position(
        ...     indicator="Y1", hands=[mine, None, None, None], to_move=0
        ... )
        >>> state.apply("finish Y2").scores
        (20, 16, 16, 16)
        """
        from okey_rules.classic.positions._chosen import chosen_position

        position = chosen_position(
            indicator=indicator,
            hands=hands,
            stock=stock,
            discards=discards,
            dealer=dealer,
            to_move=to_move,
            scores=scores,
            round_number=round_number,
            turn=turn,
            shown_by=shown_by,
            rules=checked_rules(rules),
            seed=seed_text(seed),
        )
        return starting_at(GameState, moment_of(position))

    @property
    def shown_by(self) -> int | None:
        """Who has shown the indicator's twin in this round."""
        return self._moment.shown_by

    @property
    def winners(self) -> tuple[int, ...]:
        """The seats with the best score, and their partners; empty until the game is over."""
        return game_winners(self.scores, self.rules) if self.is_over else ()

    def view(self, seat: int | None, *, recall: bool = False) -> PlayerView:
        """What a seat can see, or with ``None`` a spectator.

        ``recall`` adds what an attentive player remembers of this round.
        """
        return self._moment.view(_VIEWS, seat, recall)

    def record(self) -> Record:
        """The game so far: its start and its actions. It is as secret as the state."""
        from okey_rules.classic._record import Record

        return Record(
            starting_at(GameState, self._start), self._actions(), amendments=self._amendments()
        )
