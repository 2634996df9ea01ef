"""A view as numbers, for a network. ``docs/training.md`` lists the planes and the bytes."""

from __future__ import annotations

from collections.abc import Callable
from random import Random
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, SupportsIndex, overload

import attrs
import numpy as np
from numpy.typing import ArrayLike, NDArray

import okey_rules
from okey_rules import STANDARD, Action, OkeyError, Phase, PlayerView, Rules
from okey_rules._checks import WrongTypeError, checked, choice, flag, integer
from okey_rules._old_paths import add_stand_ins
from okey_rules._support._house_rules import HouseRules
from okey_rules._support._values import kept
from okey_rules.arrays import _row as common
from okey_rules.arrays._expanding import Encoder, check_copies, check_range, checked_bytes
from okey_rules.arrays._solving import as_array
from okey_rules.bots._play import name_of
from okey_rules.engine._actions import out_of_turn
from okey_rules.engine._game import check_recall
from okey_rules.variants import game_of_rules, game_of_view

if TYPE_CHECKING:
    from okey_rules import okey101


Plays = Literal["each", "auto"]


def encoder_under(rules: Any, plays: str = "each") -> Encoder[Any]:
    if type(plays) is not str or not isinstance(rules, HouseRules):
        choice(plays, "plays", "each", "auto")
        game_of_rules(rules)
    return kept(rules, _encoder, plays)


def _encoder(rules: HouseRules, plays: str) -> Encoder[Any]:
    choice(plays, "plays", "each", "auto")
    encoder: Encoder[Any] = game_of_rules(rules).part(__package__).encoder(rules, plays)
    return encoder


def encoder_for(view: PlayerView | okey101.PlayerView, plays: str = "each") -> Encoder[Any]:
    if type(view) is not PlayerView:
        game_of_view(view)
    return encoder_under(view.rules, plays)


class Shapes(NamedTuple):
    """The shape of what each function of that name returns."""

    observation: tuple[int, int]
    """Planes, and a column for each tile id."""
    action_mask: tuple[int]
    """One entry for each action id."""
    compact: tuple[int]
    """Bytes."""


def shapes(rules: Rules | okey101.Rules = STANDARD, *, plays: Plays = "each") -> Shapes:
    """The shapes under these rules, to make room for many views. ``plays`` is as for `Tables`.

    >>> arrays.shapes()
    Shapes(observation=(39, 53), action_mask=(111,), compact=(502,))
    """
    encoder = encoder_under(rules, plays)
    return Shapes(encoder.shape, (encoder.ids,), (encoder.layout.size(),))


def action_id(
    action: Action | okey101.Action, view: PlayerView | okey101.PlayerView, *, plays: Plays = "each"
) -> int:
    """An action's place in `action_mask`. In Okey 101 that depends on the view's indicator."""
    if not isinstance(action, game_of_view(view).action_type):
        raise WrongTypeError("an action of the view's game", action)
    return encoder_for(view, plays).id_of(action, view)


@overload
def action_from_id(id: SupportsIndex, view: PlayerView, *, plays: Plays = ...) -> Action: ...
@overload
def action_from_id(
    id: SupportsIndex, view: okey101.PlayerView, *, plays: Plays = ...
) -> okey101.Action: ...
def action_from_id(
    id: SupportsIndex, view: PlayerView | okey101.PlayerView, *, plays: Plays = "each"
) -> Action | okey101.Action:
    """The action at a place in `action_mask`, whether or not it is legal.

    With ``plays="auto"``, id 55 gives the first of the best plays, or between rounds the deal.
    """
    return encoder_for(view, plays).action_with(integer(id, "an action's id"), view)


def _delivered(made: NDArray[Any], out: object) -> NDArray[Any]:
    if out is None:
        return made
    array = checked(out, np.ndarray, "out to be a NumPy array")
    if array.shape != made.shape or array.dtype != made.dtype or not array.flags.writeable:
        raise OkeyError(
            "bad_argument",
            f"out must be a writable {made.dtype} array of shape {made.shape}, "
            f"not {array.dtype} of shape {array.shape}",
        )
    array[...] = made
    return array


def observation(
    view: PlayerView | okey101.PlayerView, out: NDArray[np.float32] | None = None
) -> NDArray[np.float32]:
    """Planes of numbers from 0 to 1, as the adapters give them. They are written to any ``out``.

    Without recall, the planes of whole piles and of known tiles are zero.
    """
    return _delivered(encoder_for(view).observation(view), out)


def action_mask(
    view: PlayerView | okey101.PlayerView, *, plays: Plays = "each"
) -> NDArray[np.int8]:
    """1 at the id of each legal action. It is all zeros unless the viewer is to move."""
    encoder = encoder_for(view, plays)
    flags = bytearray(encoder.ids)
    for number in encoder.legal_ids(view):
        flags[number] = 1
    return np.frombuffer(flags, np.int8)


def legal_ids(view: PlayerView | okey101.PlayerView, *, plays: Plays = "each") -> NDArray[np.intp]:
    """The places of the ones in `action_mask`, ascending, without making the mask.

    >>> arrays.legal_ids(GameState.new(7).view(0)).tolist()
    [108, 109]
    """
    return np.array(encoder_for(view, plays).legal_ids(view), np.intp)


def compact(
    view: PlayerView | okey101.PlayerView, out: NDArray[np.uint8] | None = None
) -> NDArray[np.uint8]:
    """What `observation` tells, as one short row of bytes. It is written to any ``out``."""
    return _delivered(np.frombuffer(encoder_for(view).row_of(view).cells, np.uint8), out)


def expand(rows: ArrayLike, rules: Rules | okey101.Rules = STANDARD) -> NDArray[np.float32]:
    """The `observation` of each `compact` row, in a game under these rules.

    The last axis of ``rows`` holds the bytes. The planes are exact while the scores, the turn and
    the round fit a row's ``int16``.

    >>> view = GameState.new(7).view(0, recall=True)
    >>> bool((arrays.expand(arrays.compact(view)) == arrays.observation(view)).all())
    True
    """
    encoder, array = encoder_under(rules), as_array(rows, "bytes")
    size = encoder.layout.size()
    if array.shape[-1:] != (size,):
        cause = f"these rules have rows of {size} bytes, not the shape {array.shape}"
        raise OkeyError("bad_argument", cause)
    if array.size and array.dtype.kind not in "iu":
        raise WrongTypeError("bytes to be integers", array.dtype)
    flat = checked_bytes(array.reshape(-1, size), encoder.layout)
    check_range(flat, common.PLAYERS, "number of players", rules.players, rules.players)
    check_range(flat, common.TURN, "turn", 0, encoder.last_turn)
    check_range(flat, common.ROUND, "round", 1, encoder.last_round)
    check_copies(flat, encoder.tiles_apart)
    planes = np.empty((len(flat), *encoder.shape), np.float32)
    encoder.expand(planes, flat, {})
    return planes.reshape(*array.shape[:-1], *encoder.shape)


Policy = Callable[[NDArray[Any], NDArray[np.bool_], Random], SupportsIndex]


@attrs.frozen
class _PolicyBot:
    """Pickles name this class."""

    policy: Policy
    observe: str
    plays: str
    skip_forced: bool

    @property
    def __name__(self) -> str:
        return name_of(self.policy)

    @overload
    def __call__(self, view: PlayerView, rng: Random) -> Action: ...
    @overload
    def __call__(
        self, view: okey_rules.okey101.PlayerView, rng: Random
    ) -> okey_rules.okey101.Action: ...
    def __call__(self, view: PlayerView | okey_rules.okey101.PlayerView, rng: Random) -> object:
        encoder = encoder_for(view, self.plays)
        if view.seat is None or view.seat != view.current_player:
            raise out_of_turn(view.seat, view.current_player)
        check_recall(view)
        if (action := encoder.planned(view)) is not None:
            return action
        legal = encoder.legal_ids(view)
        if view.phase is Phase.ROUND_OVER or (self.skip_forced and len(legal) == 1):
            return encoder.action_with(legal[0], view)
        mask = np.zeros(encoder.ids, np.bool_)
        mask[legal] = True
        seen = encoder.observation(view) if self.observe == "planes" else compact(view)
        number = integer(self.policy(seen, mask, rng), "the policy to return an action's id")
        return encoder.action_with(number, view)


def as_bot(
    policy: Policy,
    observe: Literal["planes", "compact"] = "planes",
    plays: Literal["each", "auto"] = "each",
    skip_forced: bool = False,
) -> _PolicyBot:
    """Make a bot of a policy that was trained on `Tables` with these options.

    ``policy(observation, mask, rng)`` gets one table's row of a `Batch` and a ``random.Random``,
    and returns an id. It is asked only where `Tables` would ask, so the bot deals by itself. The
    bot pickles if the policy does.

    >>> first = arrays.as_bot(lambda observation, mask, rng: mask.argmax())
    >>> play([first, greedy_bot], seed=7, rules=Rules(players=2, max_rounds=1)).is_over
    True
    """
    if not callable(policy):
        raise WrongTypeError("a policy: a callable of an observation, a mask and a Random", policy)
    choice(observe, "observe", "planes", "compact")
    choice(plays, "plays", "each", "auto")
    return _PolicyBot(policy, observe, plays, flag(skip_forced, "skip_forced"))


add_stand_ins(__name__)
