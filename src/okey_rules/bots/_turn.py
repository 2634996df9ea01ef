"""What the bots of both games begin with."""

from __future__ import annotations

from collections.abc import Sequence
from random import Random
from typing import TYPE_CHECKING, Protocol, TypeVar

from okey_rules import DrawStock, IllegalActionError, Tile
from okey_rules._checks import WrongTypeError, about, checked

if TYPE_CHECKING:
    from okey_rules.variants import AnyView

_T = TypeVar("_T")
_ActionT = TypeVar("_ActionT", covariant=True)


def roll(rng: Random) -> float:
    """Of the methods of ``Random``, only this one is promised to stay the same between versions."""
    if not hasattr(rng, "random"):
        raise WrongTypeError("rng to be a random.Random", rng)
    return rng.random()


def pick(choices: Sequence[_T], rng: Random) -> _T:
    return choices[int(roll(rng) * len(choices))]


class _Listing(Protocol[_ActionT]):
    @property
    def seat(self) -> int | None: ...
    def legal_actions(self) -> tuple[_ActionT, ...]: ...


def own_actions(view: _Listing[_ActionT], kind: type[object]) -> tuple[_ActionT, ...]:
    """The legal actions of a seat that is to move."""
    if not isinstance(view, kind):
        expected = f"a PlayerView of {kind.__module__}, such as state.view(seat, recall=True)"
        checked(view, kind, expected)
    legal = view.legal_actions()
    if not legal:
        who = "a spectator" if view.seat is None else f"seat {view.seat}"
        error = IllegalActionError("not_your_turn", f"{who} has no move to make")
        raise about(error, seat=view.seat)
    return legal


def drawn_tile(view: AnyView) -> Tile | None:
    """What the seat drew in this turn, if it remembers and still holds it."""
    for event in reversed(view.events or (view.last_event,)):
        if event is None or event.seat != view.seat:
            break
        if isinstance(event.action, DrawStock) and event.tile and event.tile in view.hand:
            return event.tile
    return None
