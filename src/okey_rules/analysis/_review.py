"""`review`."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Any, overload

from okey_rules import Action, Record
from okey_rules._checks import WrongTypeError
from okey_rules._support._sizes import BOX_SIZE
from okey_rules.analysis._panel import judge_of
from okey_rules.engine._estimates import Advice, Decision, Review
from okey_rules.engine._phase import ENDED
from okey_rules.variants._finding import find_game

if TYPE_CHECKING:
    from okey_rules import okey101


@overload
def review(record: Record) -> Review[Action]: ...
@overload
def review(record: okey101.Record) -> Review[okey101.Action]: ...
def review(record: Record | okey101.Record) -> Review:
    """Judge each choice of a game by what its player could see, as `advise` would have.

    A turn has at most two decisions: the draw or the take, and then the rest. Forced ones are left
    out, and so is a turn that the record does not complete. A finish is charged only against a
    better finish in the same turn.

    >>> record = play([greedy_bot, random_bot], 7, rules=Rules(players=2, max_rounds=1)).record()
    >>> greedy, random = analysis.review(record).lost
    >>> greedy < random
    True
    """
    if find_game(record, lambda game: game.record_type) is None:
        raise WrongTypeError("a Record, such as state.record()", record)
    return summed_up(decisions_in(record), record.start.rules.players)


def summed_up(decisions: Iterable[Decision], players: int) -> Review:
    listed = tuple(decisions)
    lost = [sum((it.loss for it in listed if it.seat == seat), 0.0) for seat in range(players)]
    return Review(listed, tuple(lost))


def decisions_in(record: Record | okey101.Record) -> Iterator[Decision]:
    for _ in record.replay():  # A judge trusts the actions that it is shown to be legal.
        pass
    states: Iterator[Any] = record.replay()
    judged = 0
    for index, state in enumerate(states):
        if index < judged or index == len(record.actions) or state.phase in ENDED:
            continue
        judge = judge_of(state.view(state.current_player, recall=True))
        played = judge.weigh(record.actions[index : index + BOX_SIZE])
        if played is None:
            return
        judged, choices = index + len(played.actions), judge.choices(False)
        if [choice.actions for choice in choices] != [played.actions]:
            best = next((it for it in choices if it.wins or not played.wins), played)
            loss = max(0.0, best.points - played.points)
            advice, where = (judge.advice(played), judge.advice(best)), state.round_number
            noise = _noise(*advice, judge.noise())
            yield Decision(state.step, state.current_player, *advice, loss, where, noise)


def _noise(played: Advice, best: Advice, usual: float) -> float:
    """A loss is less sure if no reason accounts for it. Not waiting to open is never a fault."""
    waits = any(it.code == "holds_opening" for it in best.reasons)
    if waits and any(it.code == "opens" for it in played.reasons):
        return max(usual, best.points - played.points)
    return 2 * usual if played.reasons == best.reasons else usual
