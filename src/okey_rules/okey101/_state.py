"""The state of a game of Okey 101."""

from __future__ import annotations

from collections.abc import Iterable
from functools import cache
from typing import TYPE_CHECKING

from okey_rules._checks import checked
from okey_rules._support._drafts import Maker
from okey_rules._support._seeds import seed_text
from okey_rules.documents._saved import SavedState
from okey_rules.engine._phase import Phase
from okey_rules.engine._seats import a_seat
from okey_rules.engine._state import State, starting_at
from okey_rules.okey101._actions import Action, Lay, LayOff, Swap
from okey_rules.okey101._applying import advance, amended, first_moment
from okey_rules.okey101._moment import Moment101
from okey_rules.okey101._results import RoundResult
from okey_rules.okey101._rules import STANDARD, Rules
from okey_rules.okey101._scoring import game_winners, score_result
from okey_rules.okey101._view import PlayerView
from okey_rules.okey101.positions._position import moment_of, position_of
from okey_rules.rules import Pattern
from okey_rules.solver._results import Group
from okey_rules.tiles import Tile

if TYPE_CHECKING:
    from okey_rules.documents._format import Format
    from okey_rules.okey101._record import Record

VIEWS = Maker(PlayerView)


@cache
def documents() -> tuple[Format, type[GameState]]:
    from okey_rules.okey101._format import FORMAT

    return FORMAT, GameState


class GameState(State[Rules, Action, RoundResult, Moment101], SavedState):
    """A whole game of Okey 101 at one moment. Make one with `new` or `from_position`.

    It is secret until the game ends, as a classic state is. `apply` also takes looser text than
    `parse_action`: in ``lay R4 K10 R6`` the order says what a wild stands for.
    """

    __slots__ = ()
    _legal = staticmethod(Moment101.legal)
    _allows = staticmethod(Moment101.allows)
    _advance = staticmethod(advance)
    _position = staticmethod(position_of)
    _amended = staticmethod(amended)
    _score = staticmethod(score_result)
    _documents = staticmethod(documents)

    @classmethod
    def new(cls, seed: int | str | bytes, *, rules: Rules = STANDARD) -> GameState:
        """Start a game. The seed gives the same first dealer and walls as in classic Okey."""
        rules = checked(rules, Rules, "rules to be an okey101.Rules")
        return starting_at(GameState, first_moment(rules, seed_text(seed)))

    @classmethod
    def from_position(
        cls,
        *,
        indicator: Tile | str,
        hands: Iterable[Iterable[Tile | str] | None] | None = None,
        stock: Iterable[Tile | str] | None = None,
        discards: Iterable[Iterable[Tile | str]] | None = None,
        table: Iterable[Group | Iterable[Tile | str]] = (),
        owners: Iterable[int] = (),
        opened: Iterable[Pattern | str | None] | None = None,
        fines: Iterable[int] | None = None,
        to_open: Iterable[int] | Iterable[Iterable[int]] | None = None,
        dealer: int = 0,
        to_move: int | None = None,
        phase: Phase | str | None = None,
        scores: Iterable[int] | None = None,
        round_number: int = 1,
        turn: int = 0,
        rules: Rules = STANDARD,
        seed: int | str | bytes = 0,
        shown_by: int | None = None,
        bonuses: Iterable[int] | None = None,
    ) -> GameState:
        """Build the start of a turn or the moment after a draw, or raise ``PositionError``.

        ``phase`` is ``"draw"`` or ``"discard"``. Without it, ``to_move`` draws unless it holds 22
        tiles; without both, the opener discards. Seats in ``opened`` opened on earlier turns, and
        hold at least one tile. A hand or the stock left as ``None`` is dealt from the seed. A group
        may be text with no ``=``, as for `apply`, and its owner placed its wilds. ``to_open`` is
        one pair of thresholds, or a pair for each seat.

        >>> state = okey101.GameState.from_position(
        ...     indicator="K9", hands=["R7 B2", None, None, None], table=["R4 K10 R6"], owners=[0],
        ...     opened=["melds", None, None, None], to_move=0, phase="discard",
        ... )
        >>> print(*state.apply("lay R7 on 0").table)
        R4 K10=R5 R6 R7
        """
        from okey_rules.okey101.positions._chosen import ChosenTable, chosen_position

        position = chosen_position(
            checked(rules, Rules, "rules to be an okey101.Rules"),
            seed_text(seed),
            indicator,
            tiles=(hands, discards, stock),
            laid=ChosenTable(table, owners, opened, fines, to_open, shown_by, bonuses),
            moment=(dealer, to_move, phase),
            counts=(scores, round_number, turn),
        )
        return starting_at(GameState, moment_of(position))

    @property
    def table(self) -> tuple[Group, ...]:
        """The groups, in the order laid."""
        return tuple(spread.group for spread in self._moment.current_turn.table)

    @property
    def owners(self) -> tuple[int, ...]:
        """Who laid each group."""
        return tuple(spread.owner for spread in self._moment.current_turn.table)

    @property
    def opened(self) -> tuple[Pattern | None, ...]:
        """How each seat has opened; ``None`` until its opening is complete."""
        return self._moment.current_turn.opened

    @property
    def to_open(self) -> tuple[int, int]:
        """The points in melds, and the number of pairs, that the mover needs to open now."""
        return self._moment.current_turn.thresholds[self.current_player or 0]

    def to_open_for(self, seat: int) -> tuple[int, int]:
        """The same as `to_open`, for any seat."""
        return self._moment.current_turn.thresholds[a_seat(seat, self.rules.players)]

    @property
    def thresholds(self) -> tuple[tuple[int, int], ...]:
        """Each seat's `to_open_for`, if the rules can make them differ; otherwise empty."""
        return self._moment.current_turn.team_thresholds()

    @property
    def opening_worth(self) -> int | None:
        """The points or pairs of the opening made in this turn, so far; otherwise ``None``."""
        return self._moment.current_turn.opening_worth()

    @property
    def bonuses(self) -> tuple[int, ...]:
        """By seat, what its opening has earned in this round. They reach `scores` when it ends."""
        return self._moment.bonuses

    @property
    def shown_by(self) -> int | None:
        """Under ``twin_pairs="dealt"``, who was dealt the indicator's twin."""
        return self._moment.current_turn.shown_by

    @property
    def wilds_by(self) -> tuple[tuple[int, ...], ...]:
        """For each group, the seats that placed its wilds. It is empty with no ``lost_wild_fine``.

        In a set the earliest is first, and in any other group they run from the left.
        """
        return self._moment.current_turn.wilds_by()

    @property
    def taken(self) -> Tile | None:
        """The tile taken in this turn."""
        return self._moment.current_turn.taken

    @property
    def owed(self) -> Tile | None:
        """The tile taken in this turn, while it has still to be played."""
        return self._moment.current_turn.owed

    @property
    def plays(self) -> tuple[Lay | LayOff | Swap, ...]:
        """This turn's lays, lay-offs and swaps so far."""
        return self._moment.current_turn.plays

    @property
    def opening(self) -> bool:
        """Whether this turn's plays began with the mover's opening."""
        return self._moment.current_turn.opening

    @property
    def fines(self) -> tuple[int, ...]:
        """By seat, in this round. They reach `scores` when it ends."""
        return self._moment.fines

    @property
    def winners(self) -> tuple[int, ...]:
        """The seats, or the team, with the lowest total; empty until the game is over."""
        return game_winners(self.scores, self.rules) if self.is_over else ()

    def view(self, seat: int | None, *, recall: bool = False) -> PlayerView:
        """What a seat can see, or with ``None`` a spectator; with ``recall``, also its memory."""
        return self._moment.view(VIEWS, seat, recall)

    def record(self) -> Record:
        """The game so far, with each action as it is listed. It is as secret as the state."""
        from okey_rules.okey101._record import Record

        return Record(
            starting_at(GameState, self._start), self._actions(), amendments=self._amendments()
        )
