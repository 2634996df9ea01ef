"""The state of a game."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

import attrs

from okey_rules._checks import integer, quote
from okey_rules.errors import OkeyError
from okey_rules.game._actions import Action, read_action
from okey_rules.game._chance import seed_text
from okey_rules.game._facts import Phase, RoundResult
from okey_rules.game._history import actions_after
from okey_rules.game._position import position_of, table_of
from okey_rules.game._refusals import out_of_turn, refusal
from okey_rules.game._saved import Saved
from okey_rules.game._scoring import game_winners
from okey_rules.game._setup import chosen_position
from okey_rules.game._table import Table
from okey_rules.game._turns import advance, first_table
from okey_rules.game._view import PlayerView, view_of
from okey_rules.hand import Hand, _hand_of
from okey_rules.rules import STANDARD, Rules, _checked_rules
from okey_rules.tiles import Tile

if TYPE_CHECKING:
    from okey_rules.game._record import Record

_UNCHECKED: Any = ...
_GAME_OVER = Phase.GAME_OVER


@attrs.frozen(init=False, repr=False, eq=False, getstate_setstate=False)
class GameState(Saved):
    """A whole game at one moment, hidden tiles included. Make one with `new` or `from_position`.

    It is secret until the game ends, since its seed gives every later deal: show players a `view`.
    States are equal when they have the same rules, seed, start and actions.

    >>> state = GameState.new(seed=7)
    >>> state.apply("pass").step, state.step
    (1, 0)
    """

    _start: Table
    _table: Table

    def __init__(self) -> None:
        raise TypeError("make a GameState with GameState.new, from_position or from_json")

    @classmethod
    def new(cls, seed: int | str | bytes, *, rules: Rules = STANDARD) -> GameState:
        """Start a game. The seed decides the first dealer and every deal."""
        return starting_at(first_table(_checked_rules(rules), seed_text(seed)))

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
            rules=_checked_rules(rules),
            seed=seed_text(seed),
        )
        return starting_at(table_of(position))

    @property
    def rules(self) -> Rules:
        """The house rules."""
        return self._table.round.rules

    @property
    def phase(self) -> Phase:
        """What the game is waiting for."""
        return self._table.phase

    @property
    def current_player(self) -> int | None:
        """The seat to move; the next dealer when the round is over, ``None`` when the game is."""
        return self._table.current_player()

    @property
    def dealer(self) -> int:
        """Who dealt this round. The next seat opens it."""
        return self._table.round.dealer

    @property
    def round_number(self) -> int:
        """From 1."""
        return self._table.round.number

    @property
    def step(self) -> int:
        """The actions applied in this game."""
        return self._table.step()

    @property
    def turn(self) -> int:
        """The discards made in this round."""
        return self._table.turn

    @property
    def scores(self) -> tuple[int, ...]:
        """By seat."""
        return self._table.scores

    @property
    def indicator(self) -> Tile:
        """The tile that lies face up."""
        return self._table.round.indicator.tile

    @property
    def wild(self) -> Tile:
        """The tile that is wild in this round."""
        return self._table.round.indicator.wild

    @property
    def shown_by(self) -> int | None:
        """Who has shown the indicator's twin in this round."""
        return self._table.shown_by

    @property
    def hands(self) -> tuple[Hand, ...]:
        """By seat."""
        return tuple(map(_hand_of, self._table.hands))

    @property
    def stock(self) -> tuple[Tile, ...]:
        """The tiles left to draw, the next first."""
        return self._table.stock()

    @property
    def discards(self) -> tuple[tuple[Tile, ...], ...]:
        """Each seat's pile, top last."""
        return tuple(self._table.piles)

    @property
    def results(self) -> tuple[RoundResult, ...]:
        """One for each ended round."""
        return self._table.results.all()

    @property
    def is_over(self) -> bool:
        """Whether the game has ended."""
        return self._table.phase is _GAME_OVER

    @property
    def winners(self) -> tuple[int, ...]:
        """The seats with the highest score, and their partners; empty until the game is over."""
        return game_winners(self.scores, self.rules) if self.is_over else ()

    def legal_actions(self) -> tuple[Action, ...]:
        """What the seat to move may do, in id order. It is empty only when the game is over."""
        return self._table.legal()

    def is_legal(self, action: Action | str, *, player: int = _UNCHECKED) -> bool:
        """Whether `apply` would accept this. Unreadable text is still a `NotationError`."""
        return self._may_move(player) and self._table.allows(read_action(action))

    def apply(self, action: Action | str, *, player: int = _UNCHECKED) -> GameState:
        """The state after an action or its text, or `IllegalActionError` with the reason.

        A server passes the sender's seat as ``player``, which is checked before all else.
        ``player=None`` is a `TypeError`, so that a failed look-up of the sender never passes.
        """
        table = self._table
        if player is not _UNCHECKED and not self._may_move(player):
            raise out_of_turn(table, player)
        if isinstance(action, str) or not table.allows(action):
            action = read_action(action)
            if not table.allows(action):
                raise refusal(table, action)
        return _state(self._start, advance(table, action))

    def _may_move(self, player: int) -> bool:
        return player is _UNCHECKED or integer(player, "player to be a seat") == self.current_player

    def view(self, seat: int | None, *, recall: bool = False) -> PlayerView:
        """What a seat can see, or with ``None`` a spectator.

        ``recall`` adds what an attentive player remembers of this round.
        """
        if seat is not None:
            seat = integer(seat, "a seat, or None for a spectator")
            if not 0 <= seat < self.rules.players:
                raise OkeyError(
                    "no_such_seat", f"{quote(seat)}: seats run from 0 to {self.rules.players - 1}"
                )
        return view_of(self._table, seat, recall)

    def record(self) -> Record:
        """The game so far: its start and its actions. It is as secret as the state."""
        from okey_rules.game._record import Record

        return Record(starting_at(self._start), self._actions())

    def _actions(self) -> tuple[Action, ...]:
        return actions_after(self._start.step(), self._table.last_move)

    def to_dict(self) -> dict[str, Any]:
        """The state, with its seed and its record, as a document of plain JSON types."""
        from okey_rules.game._writing import state_document

        return state_document(self)

    @classmethod
    def from_dict(cls, data: object) -> GameState:
        """Read what `to_dict` wrote, or raise `FormatError`. Its record is replayed to check it."""
        from okey_rules.game._loading import load_state

        return load_state(data)

    def _outline(self) -> tuple[object, ...]:
        return self.step, self.phase, self.indicator, self.hands, self.discards, self.scores

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, GameState):
            return NotImplemented
        return self is other or (
            self._outline() == other._outline()
            and position_of(self._start) == position_of(other._start)
            and self._actions() == other._actions()
        )

    def __hash__(self) -> int:
        return hash(self._outline())

    def __repr__(self) -> str:
        return (
            f"<GameState round_number={self.round_number} step={self.step} phase={self.phase} "
            f"current_player={self.current_player} scores={self.scores}>"
        )


_set_start = vars(GameState)["_start"].__set__
_set_table = vars(GameState)["_table"].__set__


def _state(start: Table, table: Table) -> GameState:
    state = object.__new__(GameState)
    _set_start(state, start)
    _set_table(state, table)
    return state


def starting_at(table: Table) -> GameState:
    """A state whose record starts here."""
    return _state(table, table)
