"""`as_bot`."""

from __future__ import annotations

from collections.abc import Callable
from random import Random
from typing import Any, Literal, SupportsIndex, overload

import attrs
import numpy as np
from numpy.typing import NDArray

import okey_rules
from okey_rules import Action, Phase, PlayerView
from okey_rules._checks import WrongTypeError, choice, flag, integer
from okey_rules.arrays._encoding import compact, encoder_for
from okey_rules.bots._play import name_of
from okey_rules.engine._refusals import out_of_turn
from okey_rules.engine._view import check_recall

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
