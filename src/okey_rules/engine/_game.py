"""What the position, the state, the view and the record of every game have."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from itertools import chain
from typing import TYPE_CHECKING, Any, ClassVar, Generic, Self, TypeAlias, TypeVar

import attrs

from okey_rules._checks import about, checked, first_items, flag, integer, quote
from okey_rules._support._house_rules import HouseRules
from okey_rules._support._values import Drawable, Value
from okey_rules.engine._actions import ENDED, BaseEvent, Phase, out_of_turn
from okey_rules.engine._history import Chain, Memory, actions_after, link_moves
from okey_rules.engine._moment import Moment, Round
from okey_rules.engine._scorecards import (
    Amendment,
    BaseResult,
    Scorecard,
    Standings,
    check_seats,
    place_in,
    scorecard_in,
)
from okey_rules.engine._seats import left_of
from okey_rules.errors import IllegalActionError, OkeyError
from okey_rules.tiles import Tile
from okey_rules.tiles._bag import bag_of, read_indicator
from okey_rules.tiles._hand import Hand, hand_of

RulesT = TypeVar("RulesT")
ActionT = TypeVar("ActionT")
ResultT = TypeVar("ResultT")
MomentT = TypeVar("MomentT", bound=Moment)
StateT = TypeVar("StateT", bound="SomeState")

UNCHECKED: Any = ...
_GAME_OVER = Phase.GAME_OVER


@attrs.define(kw_only=True, init=False, repr=False, eq=False)
class BasePosition:
    """A moment as plain values: the form in which it is set up, checked, compared and saved.

    The fields mean what they do on a state. They may not add up until they are audited.
    """

    rules: Any
    seed: str
    phase: Phase
    current_player: int | None
    dealer: int
    round_number: int
    turn: int
    scores: tuple[int, ...]
    indicator: Tile
    hands: tuple[tuple[Tile, ...], ...]
    stock: tuple[Tile, ...]
    discards: tuple[tuple[Tile, ...], ...]
    results: tuple[Any, ...] = ()
    amendments: tuple[Amendment, ...] = ()
    events: tuple[BaseEvent[object], ...] = ()
    """This round's, as far as they are remembered. The last gives the step."""


def fields_of(moment: Moment, memory: Memory) -> dict[str, Any]:
    return {
        "rules": moment.round.rules,
        "seed": moment.round.seed,
        "phase": moment.phase,
        "current_player": moment.current_player(),
        "dealer": moment.round.dealer,
        "round_number": moment.round.number,
        "turn": moment.turn,
        "scores": moment.scores,
        "indicator": moment.round.indicator.tile,
        "hands": tuple(hand.tiles() for hand in moment.hands),
        "stock": moment.stock(),
        "discards": tuple(moment.piles),
        "results": moment.results.all(),
        "amendments": moment.amendments.all(),
        "events": memory.in_full(moment.last_move),
    }


def common_moment(position: BasePosition) -> Moment:
    moment = Moment(
        Round(
            position.rules,
            position.seed,
            position.round_number,
            position.dealer,
            read_indicator(position.indicator),
            position.stock,
        ),
        position.phase,
        position.current_player or 0,
        [bag_of(list(hand)) for hand in position.hands],
        list(position.discards),
        position.scores,
        Chain(None, position.results),
        Chain(None, position.amendments),
    )
    moment.turn, moment.last_move = position.turn, link_moves(position.events)
    return moment


@attrs.frozen(init=False, repr=False, eq=False, getstate_setstate=False)
class State(Value, Standings, Generic[RulesT, ActionT, ResultT, MomentT]):
    _start: MomentT
    _moment: MomentT

    # Each game's `GameState` sets these to its own functions.
    _position: ClassVar["staticmethod[..., BasePosition]"]
    _rewards: ClassVar["staticmethod[..., list[float]]"]
    _score: ClassVar["staticmethod[..., Scorecard]"]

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
        return self._moment.legal()

    def is_legal(self, action: ActionT | str, *, player: int = UNCHECKED) -> bool:
        """Whether `apply` would accept this. Unreadable text is still a ``NotationError``."""
        return self._may_move(player) and self._moment.allows(action)

    def apply(self, action: ActionT | str, *, player: int = UNCHECKED) -> Self:
        raise NotImplementedError

    def _at(self, moment: Moment) -> Self:
        """The same game at a later moment."""
        state = _new(type(self))
        _set_moment(state, moment)
        _set_start(state, self._start)
        return state

    def _check_turn(self, player: int) -> None:
        if not self._may_move(player):
            raise out_of_turn(player, self.current_player)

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
        return self._at(self._moment.amended(amendment))

    def scorecard(self, index: int = -1) -> Scorecard:
        """Why each seat got what it got in ``results[index]``, with that round's amendments."""
        return scorecard_in(self, index, self._score)

    def rewards(self, index: int = -1) -> tuple[float, ...]:
        """By seat, what ``results[index]`` was worth. They sum to zero, and ignore amendments.

        >>> play_from(GameState.new(7), [greedy_bot] * 4, 7, until="round").rewards()
        (1.0, -3.0, 5.0, -3.0)
        """
        return tuple(self._rewards(self.results[place_in(self.results, index)], self.rules))

    def _may_move(self, player: int) -> bool:
        return player is UNCHECKED or integer(player, "player to be a seat") == self.current_player

    def _past(self) -> tuple[Self, tuple[ActionT, ...], tuple[Amendment, ...]]:
        """The fields of its record: the start, and the actions and amendments since."""
        actions = actions_after(self._start.step(), self._moment.last_move)
        amendments = self.amendments[len(self._start.amendments.all()) :]
        return starting_at(type(self), self._start), actions, amendments

    def _outline(self) -> tuple[object, ...]:
        return self.step, self.phase, self.indicator, self.hands, self.discards, self.scores

    def __eq__(self, other: object) -> bool:
        if type(other) is not type(self):
            return NotImplemented
        return self is other or (
            self._outline() == other._outline()
            and self._position(self._start) == self._position(other._start)
            and self._past()[1:] == other._past()[1:]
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


def state_at(state: StateT, moment: Moment) -> StateT:
    return state._at(moment)


def as_start(state: StateT) -> StateT:
    return starting_at(type(state), state._moment)


def position_in(state: SomeState) -> BasePosition:
    return state._position(state._moment)


_DRAW_PHASE = Phase.DRAW


@attrs.frozen(kw_only=True, init=False, repr=False, eq=False, getstate_setstate=False)
class View(Drawable, Standings):
    """Each game's view names its own rules, results and events again, with their types."""

    seat: int | None
    """Whose view it is; ``None`` for a spectator."""
    hand: Hand
    """That seat's tiles. A spectator's is empty."""
    rules: HouseRules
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
    results: tuple[BaseResult, ...]
    """One for each ended round."""
    stock_size: int
    """The tiles left to draw."""
    hand_sizes: tuple[int, ...]
    """By seat."""
    discard_tops: tuple[Tile | None, ...]
    """The top of each seat's pile; ``None`` if it is empty."""
    discard_sizes: tuple[int, ...]
    """The height of each seat's pile."""
    last_event: BaseEvent[object] | None
    """The latest action, if there has been one."""
    events: tuple[BaseEvent[object], ...] | None
    """With recall, this round's actions, from its deal if it had one."""
    discards: tuple[tuple[Tile, ...], ...] | None
    """With recall, each seat's whole pile, top last."""
    known: tuple[Hand, ...] | None
    """With recall, the tiles that each seat was seen to gain and must still hold."""
    amendments: tuple[Amendment, ...] = ()
    """What ``amend`` has added in this game, oldest first."""

    _score: ClassVar["staticmethod[..., Scorecard]"]

    def legal_actions(self) -> tuple[object, ...]:
        raise NotImplementedError

    @property
    def wild(self) -> Tile:
        """The tile that is wild in this round."""
        return read_indicator(self.indicator).wild

    @property
    def is_over(self) -> bool:
        """Whether the game has ended."""
        return self.phase is Phase.GAME_OVER

    @property
    def offered(self) -> Tile | None:
        """The tile that ``take`` would take now; ``None`` outside the draw phase."""
        if self.phase is not _DRAW_PHASE or self.current_player is None:
            return None
        return self.discard_tops[left_of(self.current_player, self.rules.players)]

    @property
    def seen(self) -> tuple[Tile, ...]:
        """The tiles in the piles and in other hands that this seat knows of.

        Without recall they are the tops of the piles.
        """
        if self.discards is None or self.known is None:
            return tuple(tile for tile in self.discard_tops if tile is not None)
        others = [hand for seat, hand in enumerate(self.known) if seat != self.seat]
        return tuple(chain(*self.discards, *others))

    def scorecard(self, index: int = -1) -> Scorecard:
        """Why each seat got what it got in ``results[index]``, with that round's amendments."""
        return scorecard_in(self, index, self._score)


def check_recall(view: View) -> None:
    """Without recall a player's own discards would count as unseen, and every estimate be off."""
    if view.events is None:
        message = "this needs a view with recall: pass recall=True to state.view"
        raise OkeyError("bad_argument", message)


_MOST_STREAMED = 1_000_000


def read_actions(
    actions: Iterable[object], read: Callable[[object], ActionT]
) -> tuple[ActionT, ...]:
    limit = len(actions) if isinstance(actions, list | tuple) else _MOST_STREAMED
    listed = first_items(actions, limit, "an iterable of actions")
    if len(listed) > limit:
        raise OkeyError("bad_argument", f"more than {limit:,} actions must come as a list")
    return tuple(map(read, listed))


def as_amendments(amendments: Iterable[Amendment]) -> tuple[Amendment, ...]:
    listed = first_items(amendments, _MOST_STREAMED, "an iterable of amendments")
    if len(listed) > _MOST_STREAMED:
        raise OkeyError("bad_argument", f"there are at most {_MOST_STREAMED:,} amendments")
    return tuple(checked(it, Amendment, "an Amendment") for it in listed)


class BaseRecord(Value, Generic[StateT]):
    __slots__ = ()

    if TYPE_CHECKING:

        @property
        def start(self) -> StateT: ...
        @property
        def actions(self) -> tuple[object, ...]: ...
        @property
        def amendments(self) -> tuple[Amendment, ...]: ...

    def replay(self) -> Iterator[StateT]:
        """Yield every state, first to last. Each has the amendments of its step made.

        At a bad action it raises ``IllegalActionError``, whose ``index`` is that action's place.
        """
        waiting = deque(self.amendments)

        def amended(state: StateT) -> StateT:
            now = state.round_number, None if state.phase in ENDED else state.step
            while waiting and (waiting[0].round_number, waiting[0].step) == now:
                amendment = waiting.popleft()
                state = state.amend(amendment.changes, amendment.reason, later=True)
            return state

        state = amended(self.start)
        yield state
        for index, action in enumerate(self.actions):
            try:
                state = state.apply(action)
            except IllegalActionError as error:
                error.args, error.index = (f"action {index}: {error}",), index
                raise
            state = amended(state)
            yield state
        if waiting:
            what = "end" if waiting[0].step is None else f"have step {quote(waiting[0].step)}"
            cause = f"round {waiting[0].round_number} does not {what} at that point of the record"
            raise IllegalActionError("wrong_phase", f"cannot amend the scores: {cause}")

    def __repr__(self) -> str:
        return f"<Record of {len(self.actions)} actions from {self.start!r}>"
