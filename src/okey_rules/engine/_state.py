"""What the state of every game has."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, Generic, Self, TypeAlias, TypeVar

import attrs

from okey_rules._checks import about, flag, integer
from okey_rules._support._values import Value
from okey_rules.engine._history import actions_after
from okey_rules.engine._moment import Moment
from okey_rules.engine._phase import ENDED, Phase
from okey_rules.engine._refusals import out_of_turn
from okey_rules.engine._scorecards import Amendment, Scorecard, check_seats, scorecard_in
from okey_rules.engine.positions._position import BasePosition
from okey_rules.errors import IllegalActionError
from okey_rules.tiles import Tile
from okey_rules.tiles._hand import Hand, hand_of

RulesT = TypeVar("RulesT")
ActionT = TypeVar("ActionT")
ResultT = TypeVar("ResultT")
MomentT = TypeVar("MomentT", bound=Moment)
StateT = TypeVar("StateT", bound="SomeState")

_UNCHECKED: Any = ...
_GAME_OVER = Phase.GAME_OVER


@attrs.frozen(init=False, repr=False, eq=False, getstate_setstate=False)
class State(Value, Generic[RulesT, ActionT, ResultT, MomentT]):
    _start: MomentT
    _moment: MomentT

    if TYPE_CHECKING:  # Each game's `GameState` sets these hooks to its own functions.

        @staticmethod
        def _legal(moment: MomentT, /) -> tuple[ActionT, ...]: ...
        @staticmethod
        def _allows(moment: MomentT, action: object, /) -> bool: ...
        @staticmethod
        def _advance(moment: MomentT, action: object, /) -> MomentT: ...
        @staticmethod
        def _position(moment: MomentT, /) -> BasePosition: ...
        @staticmethod
        def _amended(moment: MomentT, amendment: Amendment, /) -> MomentT: ...
        @staticmethod
        def _score(result: ResultT, rules: RulesT, /) -> Scorecard: ...

    def __init__(self) -> None:
        raise TypeError("make a GameState with GameState.new, from_position or from_json")

    @property
    def rules(self) -> RulesT:
        """The house rules."""
        rules: RulesT = self._moment.round.rules
        return rules

    @property
    def phase(self) -> Phase:
        """What the game is waiting for."""
        return self._moment.phase

    @property
    def current_player(self) -> int | None:
        """The seat to move; the next dealer when the round is over, ``None`` when the game is."""
        return self._moment.current_player()

    @property
    def dealer(self) -> int:
        """Who dealt this round. The next seat opens it."""
        return self._moment.round.dealer

    @property
    def round_number(self) -> int:
        """From 1."""
        return self._moment.round.number

    @property
    def step(self) -> int:
        """The actions applied in this game."""
        return self._moment.step()

    @property
    def turn(self) -> int:
        """The discards made in this round."""
        return self._moment.turn

    @property
    def scores(self) -> tuple[int, ...]:
        """By seat."""
        return self._moment.scores

    @property
    def indicator(self) -> Tile:
        """The tile that lies face up."""
        return self._moment.round.indicator.tile

    @property
    def wild(self) -> Tile:
        """The tile that is wild in this round."""
        return self._moment.round.indicator.wild

    @property
    def hands(self) -> tuple[Hand, ...]:
        """By seat."""
        return tuple(map(hand_of, self._moment.hands))

    @property
    def stock(self) -> tuple[Tile, ...]:
        """The tiles left to draw, the next first."""
        return self._moment.stock()

    @property
    def discards(self) -> tuple[tuple[Tile, ...], ...]:
        """Each seat's pile, top last."""
        return tuple(self._moment.piles)

    @property
    def results(self) -> tuple[ResultT, ...]:
        """One for each ended round."""
        return self._moment.results.all()

    @property
    def amendments(self) -> tuple[Amendment, ...]:
        """What `amend` has added in this game, oldest first."""
        return self._moment.amendments.all()

    @property
    def is_over(self) -> bool:
        """Whether the game has ended."""
        return self._moment.phase is _GAME_OVER

    def legal_actions(self) -> tuple[ActionT, ...]:
        """What the seat to move may do, in a fixed order. It is empty only if the game is over."""
        return self._legal(self._moment)

    def is_legal(self, action: ActionT | str, *, player: int = _UNCHECKED) -> bool:
        """Whether `apply` would accept this. Unreadable text is still a ``NotationError``."""
        return self._may_move(player) and self._allows(self._moment, action)

    def apply(self, action: ActionT | str, *, player: int = _UNCHECKED) -> Self:
        """The state after an action or its text, or ``IllegalActionError`` with the reason.

        A server passes the sender's seat as ``player``, which is checked before all else.
        ``player=None`` is a `TypeError`, so that a failed look-up of the sender never passes.
        """
        if player is not _UNCHECKED and not self._may_move(player):
            raise out_of_turn(player, self.current_player)
        state = _new(type(self))
        _set_moment(state, self._advance(self._moment, action))
        _set_start(state, self._start)
        return state

    def amend(self, changes: Iterable[int], reason: str = "", *, later: bool = False) -> Self:
        """Add a change to each seat's score, for the round that has just ended.

        This is the way to a house rule that the library lacks. It may end a game that ends by its
        scores, but never reopens one. It is not an action, so `step` stays the same. ``reason`` is
        up to 200 characters.

        With ``later`` it is also legal during a round. It is then listed in `amendments` at once,
        and reaches the scores as if it were made just after that round ended.

        >>> state = play_from(GameState.new(7), [greedy_bot] * 4, 7, until="round")
        >>> state.scores, state.amend([0, -4, 0, 0], "false finish").scores
        ((18, 17, 19, 17), (18, 13, 19, 17))
        """
        later, step = flag(later, "later"), None if self.phase in ENDED else self.step
        amendment = Amendment(self.round_number, changes, reason, step)
        check_seats(amendment, len(self.scores))
        if step is not None and not later:
            message = "cannot amend the scores: the round has not ended, so pass later=True"
            raise about(IllegalActionError("wrong_phase", message), phase=self.phase)
        state = _new(type(self))
        _set_moment(state, self._amended(self._moment, amendment))
        _set_start(state, self._start)
        return state

    def scorecard(self, index: int = -1) -> Scorecard:
        """Why each seat got what it got in ``results[index]``, with that round's amendments."""
        return scorecard_in(self, index, self._score)

    def _may_move(self, player: int) -> bool:
        return player is _UNCHECKED or integer(player, "player to be a seat") == self.current_player

    def _actions(self) -> tuple[ActionT, ...]:
        return actions_after(self._start.step(), self._moment.last_move)

    def _amendments(self) -> tuple[Amendment, ...]:
        """Those that were made since the start of its record."""
        return self.amendments[len(self._start.amendments.all()) :]

    def _outline(self) -> tuple[object, ...]:
        return self.step, self.phase, self.indicator, self.hands, self.discards, self.scores

    def __eq__(self, other: object) -> bool:
        if type(other) is not type(self):
            return NotImplemented
        return self is other or (
            self._outline() == other._outline()
            and self._position(self._start) == self._position(other._start)
            and self._actions() == other._actions()
            and self.amendments == other.amendments
        )

    def __hash__(self) -> int:
        return hash(self._outline())

    def __repr__(self) -> str:
        return (
            f"<GameState round_number={self.round_number} step={self.step} phase={self.phase} "
            f"current_player={self.current_player} scores={self.scores}>"
        )


SomeState: TypeAlias = State[Any, Any, Any, Any]
_new = object.__new__
_set_start = vars(State)["_start"].__set__
_set_moment = vars(State)["_moment"].__set__


def starting_at(kind: type[StateT], moment: Moment) -> StateT:
    """A state whose record starts here."""
    state = _new(kind)
    _set_start(state, moment)
    _set_moment(state, moment)
    return state


def moment_in(state: State[RulesT, ActionT, ResultT, MomentT]) -> MomentT:
    return state._moment


def as_start(state: StateT) -> StateT:
    return starting_at(type(state), state._moment)


def position_in(state: SomeState) -> BasePosition:
    return state._position(state._moment)
