"""`Tables`."""

import threading
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, Generic, Literal, NamedTuple, overload

import numpy as np
from numpy.typing import ArrayLike, NDArray

from okey_rules import STANDARD, IllegalActionError, NotationError, OkeyError, Rules
from okey_rules._checks import WrongTypeError, choice, flag, integer, quote
from okey_rules._support._seeds import plain_seed
from okey_rules._support._sizes import MOST_PLAYERS
from okey_rules.arrays._encoding import encoder_under
from okey_rules.arrays._expanding import Rows
from okey_rules.arrays._row import KNOWN, TILES
from okey_rules.arrays._stepping import PLACES, AllTables, Steps
from okey_rules.engine._game import moment_in
from okey_rules.engine._history import actions_after
from okey_rules.variants import GameStateT, game_of_rules

if TYPE_CHECKING:
    from okey_rules import GameState, okey101

_Seed = int | str | bytes

_MOST_TABLES = 100_000
_ROWS_AT_ONCE = 4096
"""Bounds the working memory of expanding them."""


class Batch(NamedTuple):
    """What `Tables` shows after a step. Each array is new, and has a row for each table."""

    observation: NDArray[Any]
    """The mover's `observation`, or their `compact` row, with recall."""
    legal_action_mask: NDArray[np.bool_]
    """True at each legal id."""
    current_player: NDArray[np.int32]
    """The seat to move."""
    rewards: NDArray[np.float32]
    """By seat, what this step's moves earned."""
    terminated: NDArray[np.bool_]
    """Whether a round ended. If so, only the rewards are of that round; the rest is of the next."""


class Tables(Generic[GameStateT]):
    """Many tables of either game, stepped in one call. An episode is a game's first round.

    Args:
        count: How many tables.
        seed: With a table's number and how many deals it has had, it decides the next deal.
        rules: The house rules. Their type says which game.
        observe: ``"planes"`` or ``"compact"``.
        skip_forced: Whether a move is made at once if it is the only one.
        plays: In Okey 101, ``"each"`` has an id for each play. ``"auto"`` has 56 ids: the
            discards, the draw, the take, and 55 for all of `~okey_rules.okey101.best_plays`.

    >>> tables = arrays.Tables(64, seed=7)
    >>> batch = tables.reset()
    >>> tables.step(batch.legal_action_mask.argmax(axis=1)).observation.shape
    (64, 39, 53)
    """

    @overload
    def __init__(
        self: "Tables[GameState]",
        count: int,
        seed: _Seed = ...,
        rules: Rules = ...,
        observe: Literal["planes", "compact"] = ...,
        skip_forced: bool = ...,
        plays: Literal["each", "auto"] = ...,
    ) -> None: ...
    @overload
    def __init__(
        self: "Tables[okey101.GameState]",
        count: int,
        seed: _Seed = ...,
        rules: "okey101.Rules" = ...,
        observe: Literal["planes", "compact"] = ...,
        skip_forced: bool = ...,
        plays: Literal["each", "auto"] = ...,
    ) -> None: ...
    def __init__(
        self,
        count: int,
        seed: int | str | bytes = 0,
        rules: "Rules | okey101.Rules" = STANDARD,
        observe: Literal["planes", "compact"] = "planes",
        skip_forced: bool = False,
        plays: Literal["each", "auto"] = "each",
    ) -> None:
        self._game, self._count = game_of_rules(rules), integer(count, "a number of tables")
        if not 1 <= self._count <= _MOST_TABLES:
            cause = f"there can be 1 to {_MOST_TABLES:,} tables, not {quote(count)}"
            raise OkeyError("bad_argument", cause)
        seed = plain_seed(seed)
        choice(observe, "observe", "planes", "compact")
        self._encoder = encoder_under(rules, plays)
        self._seed, self._rules, self._observe, self._plays = seed, rules, observe, plays
        self._skips = flag(skip_forced, "skip_forced")
        self._seated: AllTables | None = None
        self._lock, self._is_sound = threading.RLock(), False
        self._numbers = np.arange(self._count)
        self._legal = np.zeros(0, np.intp)
        """The places of the legal ids in the flattened mask, ascending."""

    def __len__(self) -> int:
        return self._count

    def reset(self) -> Batch:
        """Give every table its next deal. The first call gives each its first."""
        with self._lock:
            had = [-1] * self._count if self._seated is None else self._seated.deals
            return self._step(self._seat([deals + 1 for deals in had]), None)

    def step(self, ids: ArrayLike) -> Batch:
        """Make one move at each table. A table whose round ends is dealt again in the same step.

        An id that is not legal raises an error that names the table, and then no table has moved.
        If a step is interrupted, as by Ctrl-C, later ones raise an error until `reset` is called.
        """
        with self._lock:
            return self._step(self._started(), self._checked(ids))

    def _step(self, seated: AllTables, ids: list[int] | None) -> Batch:
        self._seated, self._is_sound = seated, False
        batch = self._show(seated, seated.step(ids))
        self._is_sound = True
        return batch

    def state(self, number: int) -> GameStateT:
        """The ``GameState`` of a table, made by replaying its round from the deal."""
        number = integer(number, "a table's number")
        if not 0 <= number < self._count:
            cause = f"tables run from 0 to {self._count - 1}, not {quote(number)}"
            raise OkeyError("bad_argument", cause)
        with self._lock:
            seated = self._started()
            state: GameStateT = self._replayed(
                seated.seed_of(number), seated.tables[number].actions
            )
        return state

    def _replayed(self, seed: int, actions: Iterable[object]) -> Any:
        state = self._game.new_state(seed, self._rules)
        for action in actions:
            state = state.apply(str(action))
        return state

    def _seat(self, deals: list[int]) -> AllTables:
        kind, row_size = self._encoder.table, self._encoder.layout.size()
        return AllTables(kind, row_size, self._rules, self._seed, deals, self._skips)

    def _started(self) -> AllTables:
        if self._seated is None or not self._is_sound:
            cause = "a step was interrupted" if self._seated else "no table has been dealt yet"
            raise OkeyError("not_reset", f"{cause}: call reset() first")
        return self._seated

    def _checked(self, given: ArrayLike) -> list[int]:
        try:
            ids = np.asarray(given)
        except ValueError:
            raise WrongTypeError("ids to be an array of integers", given) from None
        if ids.shape != (self._count,):
            cause = f"expected an id for each of {self._count} tables, got the shape {ids.shape}"
            raise OkeyError("bad_argument", cause)
        if ids.dtype.kind not in "iu":
            raise WrongTypeError("ids to be integers", ids.dtype)
        width = self._encoder.ids
        if (is_bad := (ids < 0) | (ids >= width)).any():
            number = int(is_bad.argmax())
            cause = f"{ids[number]}: action ids run from 0 to {width - 1}"
            raise NotationError("bad_id", f"table {number}: {cause}")
        wanted = ids.astype(np.intp) + self._numbers * width
        found = self._legal.take(self._legal.searchsorted(wanted), mode="clip")
        if (is_bad := found != wanted).any():
            number = int(is_bad.argmax())
            raise self._refusal(number, int(ids[number]))
        listed: list[int] = ids.tolist()
        return listed

    def _refusal(self, number: int, id: int) -> OkeyError:
        """The game's own error, which says why."""
        seated = self._started()
        state = self._replayed(seated.seed_of(number), seated.tables[number].actions)
        error: OkeyError = IllegalActionError("does_not_fit", f"{id} is not the id of that play")
        try:
            state.apply(self._encoder.action_with(id, state.view(state.current_player)))
        except OkeyError as refusal:
            error = refusal
        error.args = (f"table {number}: {error}",)
        return error

    def _show(self, seated: AllTables, steps: Steps) -> Batch:
        movers = np.array(steps.movers, np.int32)
        rows = self._rows(seated, movers)
        observation: NDArray[Any]
        if self._observe == "compact":
            observation = rows.copy()
        else:
            observation = np.empty((self._count, *self._encoder.shape), np.float32)
            size = _ROWS_AT_ONCE * rows.shape[1]
            for part, first in enumerate(range(0, self._count, _ROWS_AT_ONCE)):
                some = slice(first, first + _ROWS_AT_ONCE)
                exact = {at % size: it for at, it in seated.exact.items() if at // size == part}
                self._encoder.expand(observation[some], rows[some], exact)
        mask = np.zeros((self._count, self._encoder.ids), np.bool_)
        self._legal = np.repeat(self._numbers * mask.shape[1], steps.legal_counts)
        self._legal += np.fromiter(steps.legal, np.intp, len(steps.legal))
        mask.put(self._legal, True)
        rewards = np.zeros((self._count, self._rules.players), np.float32)
        for number, changes in steps.changes:
            rewards[number] += self._game.rewards(changes, self._rules)
        terminated = np.zeros(self._count, np.bool_)
        terminated[steps.ended] = True
        return Batch(observation, mask, movers, rewards, terminated)

    def _rows(self, seated: AllTables, movers: NDArray[np.int32]) -> Rows:
        """Add the counts: each mover's hand, and the piles and known tiles from that seat on."""
        players, seats = self._rules.players, np.arange(MOST_PLAYERS)
        seats = np.where(seats < players, (seats[:, None] + seats) % players, seats)
        by_mover = np.hstack([seats[:, :1], seats + MOST_PLAYERS, seats + 2 * MOST_PLAYERS])
        places = by_mover.take(movers, axis=0) + PLACES * self._numbers[:, None]
        counts = np.frombuffer(seated.counts, np.uint8).reshape(-1, TILES)
        rows = np.frombuffer(seated.rows, np.uint8).reshape(self._count, -1)
        rows[:, : KNOWN.end] = counts.take(places, axis=0).reshape(self._count, KNOWN.end)
        return rows

    def __getstate__(self) -> dict[str, Any]:
        """The arguments, and for each table its number of deals and the actions since the last."""
        arguments = self._count, self._seed, self._rules, self._observe, self._skips, self._plays
        if self._seated is None:
            return {"arguments": arguments}
        with self._lock:
            actions = [list(map(str, table.actions)) for table in self._started().tables]
            return {"arguments": arguments, "deals": self._seated.deals.copy(), "actions": actions}

    def __setstate__(self, saved: dict[str, Any]) -> None:
        vars(self).update(vars(Tables(*saved["arguments"])))
        if "deals" in saved:
            seated = self._seat(saved["deals"])
            for number, table in enumerate(seated.tables):
                checked = moment_in(
                    self._replayed(seated.seed_of(number), saved["actions"][number])
                )
                for action in actions_after(0, checked.last_move):
                    table.play(action)
            self._step(seated, None)
