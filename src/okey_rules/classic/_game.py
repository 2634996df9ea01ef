"""The view, the state and the record of a classic game."""

from collections.abc import Iterable
from functools import cache
from typing import TYPE_CHECKING

import attrs

from okey_rules._checks import checked
from okey_rules._support._drafts import Maker
from okey_rules._support._seeds import seed_text
from okey_rules._support._sizes import FULL_HAND_SIZE, HAND_SIZE
from okey_rules.classic._actions import (
    ACTIONS,
    Action,
    Event,
    RoundResult,
    read_action,
    revealed_hands,
)
from okey_rules.classic._applying import MEMORY, ClassicMoment, advance, first_moment, opening_phase
from okey_rules.classic._legality import legal_in_view
from okey_rules.classic._positions import (
    Position,
    audit,
    moment_of,
    place_the_twin,
    position_of,
    start_problems,
)
from okey_rules.classic._scoring import lowest_wins, round_rewards, score_result
from okey_rules.documents._json import Saved
from okey_rules.engine._actions import ENDED, Phase
from okey_rules.engine._audit import Arguments, ChosenTiles, chosen_indicator
from okey_rules.engine._game import (
    UNCHECKED,
    BaseRecord,
    State,
    View,
    as_amendments,
    as_start,
    read_actions,
    starting_at,
)
from okey_rules.engine._gaps import gaps_in_view, sampled_fields
from okey_rules.engine._scorecards import Amendment
from okey_rules.engine._seats import hand_sizes, right_of
from okey_rules.rules import STANDARD, Rules, checked_rules, form_of
from okey_rules.tiles import Tile

if TYPE_CHECKING:
    from okey_rules.documents._format import Format


@cache
def documents() -> "Format":
    from okey_rules.classic._format import FIELDS
    from okey_rules.documents._format import Format

    classes = GameState, Record, PlayerView, Position
    return Format(FIELDS, classes, audit, _starting_at, sampled_position)


def _starting_at(position: Position) -> "GameState":
    return starting_at(GameState, moment_of(position))


@attrs.frozen(kw_only=True, getstate_setstate=False)
class PlayerView(View, Saved):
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
    _lowest_wins = staticmethod(lowest_wins)
    _documents = staticmethod(documents)

    def legal_actions(self) -> tuple[Action, ...]:
        """The same as the state's on this seat's turn, and otherwise empty."""
        return tuple(legal_in_view(ACTIONS, self, self.shown_by))

    def is_legal(self, action: Action | str) -> bool:
        """Whether this seat may make a move now. Unreadable text is a ``NotationError``."""
        return read_action(action, self.wild) in legal_in_view(ACTIONS, self, self.shown_by)

    def sample_state(self, seed: int | str | bytes) -> "GameState":
        """Deal the unseen tiles at random, into a playable state that gives this same view.

        Known and revealed tiles stay where they are. Every seat remembers what this view shows
        to be public, the record starts here, and ``seed`` also deals the later rounds.

        >>> view = GameState.new(seed=7).view(0, recall=True)
        >>> view.sample_state(1).view(0, recall=True) == view
        True
        """
        return _starting_at(sampled_position(self, seed_text(seed)))


_VIEWS = Maker(PlayerView)


class GameState(State[Rules, Action, RoundResult, ClassicMoment], Saved):
    """A whole game at one moment, hidden tiles included. Make one with `new` or `from_position`.

    It is secret until the game ends, since its seed gives every later deal: show players a `view`.
    States are equal when they have the same rules, seed, start and actions.

    >>> state = GameState.new(seed=7)
    >>> state.apply("pass").step, state.step
    (1, 0)
    """

    __slots__ = ()
    _position = staticmethod(position_of)
    _rewards = staticmethod(round_rewards)
    _score = staticmethod(score_result)
    _lowest_wins = staticmethod(lowest_wins)
    _documents = staticmethod(documents)

    @classmethod
    def new(cls, seed: int | str | bytes, *, rules: Rules = STANDARD) -> "GameState":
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
    ) -> "GameState":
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
        rules, text = checked_rules(rules), seed_text(seed)
        read = Arguments(rules.players)
        indicator = chosen_indicator(indicator)
        dealer = read.seat("dealer", dealer)
        shown_by = None if shown_by is None else read.seat("shown_by", shown_by)
        turn = read.number("turn", turn)
        tiles = ChosenTiles(read, indicator, hands, discards, stock)

        discarder: int | None
        if to_move is None:
            mover = discarder = right_of(dealer, rules.players)
            phase = opening_phase(rules) if shown_by is None else Phase.DISCARD
        else:
            mover = read.seat("to_move", to_move)
            full = len(tiles.hands[mover] or ()) >= FULL_HAND_SIZE
            phase, discarder = (Phase.DISCARD, mover) if full else (Phase.DRAW, None)

        gaps = tiles.gaps(hand_sizes(discarder, rules.players, HAND_SIZE), [indicator], text)
        place_the_twin(gaps, indicator, shown_by)
        position = Position(
            rules=rules,
            seed=text,
            phase=phase,
            current_player=mover,
            dealer=dealer,
            round_number=read.number("round_number", round_number),
            turn=turn,
            scores=read.numbers("scores", scores, form_of(rules).start(rules)),
            indicator=indicator,
            shown_by=shown_by,
            **tiles.fields(gaps),
        )
        problems = [*(start_problems(position) if to_move is None else ()), *audit(position)]
        # A problem with the phase only repeats another: the phase is no argument here.
        read.refuse(problem for problem in problems if problem.field != "phase")
        return _starting_at(position)

    @property
    def shown_by(self) -> int | None:
        """Who has shown the indicator's twin in this round."""
        return self._moment.shown_by

    def apply(self, action: Action | str, *, player: int = UNCHECKED) -> "GameState":
        """The state after an action or its text, or ``IllegalActionError`` with the reason.

        A server passes the sender's seat as ``player``, which is checked before all else.
        ``player=None`` is a `TypeError`, so that a failed look-up of the sender never passes.
        """
        if player is not UNCHECKED:
            self._check_turn(player)
        return self._at(advance(self._moment, action))

    def view(self, seat: int | None, *, recall: bool = False) -> PlayerView:
        """What a seat can see, or with ``None`` a spectator.

        ``recall`` adds what an attentive player remembers of this round.
        """
        return self._moment.view(_VIEWS, seat, recall)

    def record(self) -> "Record":
        """The game so far: its start and its actions. It is as secret as the state."""
        return Record(*self._past())


def _as_start(state: GameState) -> "GameState":
    return as_start(checked(state, GameState, "a record's start to be a GameState"))


def _as_actions(actions: Iterable[Action | str]) -> tuple[Action, ...]:
    return read_actions(actions, read_action)


@attrs.frozen(repr=False, getstate_setstate=False)
class Record(BaseRecord[GameState], Saved):
    """A start and the actions played from it. Only `replay` checks that they are legal.

    >>> state = GameState.new(seed=7).apply("pass").apply("pass")
    >>> state.record().actions
    (Pass(), Pass())
    >>> list(state.record().replay())[-1] == state
    True
    """

    start: GameState = attrs.field(converter=_as_start)
    """The first state."""
    actions: tuple[Action, ...] = attrs.field(converter=_as_actions)
    """In the order played."""
    amendments: tuple[Amendment, ...] = attrs.field(default=(), converter=as_amendments)
    """Those that were made since the start, oldest first."""

    _documents = staticmethod(documents)


def sampled_position(view: PlayerView, seed: str) -> Position:
    shown_by = view.shown_by
    revealed = revealed_hands(view.results[-1]) if view.phase in ENDED and view.results else {}
    gaps = gaps_in_view(view, MEMORY, revealed, [], seed)
    place_the_twin(gaps, view.indicator, shown_by)
    return Position(**sampled_fields(view, gaps, seed), shown_by=shown_by)
