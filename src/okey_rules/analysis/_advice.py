"""`outlook`, `advise`, `review` and `likely_state`, and what they ask of each game's judge."""

from __future__ import annotations

import json
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache
from importlib.resources import files
from typing import TYPE_CHECKING, Any, Protocol, overload

from okey_rules._checks import about
from okey_rules._support._seeds import seed_text
from okey_rules._support._sizes import BOX_SIZE
from okey_rules.analysis._choice import Choice
from okey_rules.analysis._estimates import SPOILS_THE_GAME, Advice, Decision, Outlook, Review
from okey_rules.analysis._network import Network
from okey_rules.classic._actions import Action
from okey_rules.classic._game import GameState, PlayerView, Record
from okey_rules.engine._actions import ENDED, out_of_turn
from okey_rules.engine._chance import Dice
from okey_rules.engine._game import SomeState, StateT, check_recall, moment_in, state_at
from okey_rules.engine._seats import same_team
from okey_rules.errors import OkeyError
from okey_rules.variants import AnyGame, game_of, game_of_view

if TYPE_CHECKING:
    from okey_rules import okey101


class Judge(Protocol):
    """Weighs one seat's view of a round that has not ended."""

    def standing(self) -> Choice:
        """The estimate for a seat that is not to move."""

    def choices(self, likely: bool) -> list[Choice]:
        """What the mover could do, the best first. ``likely`` leaves out what is seldom best."""

    def weigh(self, actions: Sequence[object]) -> Choice | None:
        """The choice that some legal actions begin with; ``None`` if they stop short of one."""

    def advice(self, choice: Choice) -> Advice:
        """With its reasons."""

    def noise(self) -> float:
        """How far apart the estimates of two equally good choices may well be."""


@cache
def _network(game: AnyGame) -> Network:
    own, weights = game.part(__package__), files(__package__) / f"weights-{game.name}.json"
    return Network(json.loads(weights.read_bytes()), own.OUTPUTS, own.CHANCES)


def judge_of(view: object) -> Judge:
    game = game_of_view(view)
    judge: Judge = game.part(__package__).JUDGE(view, _network(game))
    return judge


def _seat_of(view: PlayerView | okey101.PlayerView) -> int:
    if view.seat is None:
        error = OkeyError("bad_argument", "a spectator has no hand: pass the view of a seat")
        raise about(error, detail="spectator")
    check_recall(view)
    return view.seat


def outlook(view: PlayerView | okey101.PlayerView) -> Outlook:
    """Estimate a seat's chances of winning the round and the game, and its reward, at any moment.

    It supposes good play by all, and uses only the view, which must be made with ``recall=True``.
    Once the round has ended, the figures for it are the real ones.

    >>> chance = analysis.outlook(GameState.new(7).view(1, recall=True)).chance
    >>> 0 < chance < 1
    True
    """
    game, seat = game_of_view(view), _seat_of(view)
    if view.phase in ENDED:
        result = view.results[-1]
        winner, points = result.winner, game.round_rewards(result, view.rules)[seat]
        has_won = winner is not None and same_team(seat, winner, view.rules.partners)
        nothing = (0,) * view.rules.players
        chance = game.part(__package__).game_chance_in(view).after(nothing)
        return Outlook(
            float(winner == seat),
            points,
            float(has_won),
            float(seat in view.winners) if view.is_over else chance,
        )
    judge = judge_of(view)
    found = judge.choices(True)[0] if seat == view.current_player else judge.standing()
    team_chance = min(1.0, found.chance + found.partners_chance * view.rules.partners)
    return Outlook(found.chance, found.points, team_chance, found.game_chance)


@overload
def advise(view: PlayerView) -> tuple[Advice[Action], ...]: ...
@overload
def advise(view: okey101.PlayerView) -> tuple[Advice[okey101.Action], ...]: ...
@overload
def advise(
    view: PlayerView | okey101.PlayerView,
) -> tuple[Advice[Action | okey101.Action], ...]: ...
def advise(view: PlayerView | okey101.PlayerView) -> tuple[Advice, ...]:
    """The choices of the seat to move, each with its estimates and reasons.

    Those that are not `~Advice.ruled_out` come first, the most points first, and then the others.
    A choice is one action. In Okey 101, after the draw or the take, it is the rest of the turn:
    the best plays or none, and then a discard.

    >>> analysis.advise(GameState.new(7).view(0, recall=True))[0].actions
    (ShowIndicator(),)
    """
    game_of_view(view)
    if _seat_of(view) != view.current_player:
        raise out_of_turn(view.seat, view.current_player)
    if view.phase in ENDED:
        ended = outlook(view)
        return (
            Advice(
                view.legal_actions(), ended.chance, ended.points, (), game_chance=ended.game_chance
            ),
        )
    judge = judge_of(view)
    return tuple(map(judge.advice, judge.choices(False)))


def best_action(view: PlayerView | okey101.PlayerView, legal: tuple[object, ...]) -> Any:
    """The first action of the first advice, for a seat that is to move, without the reasons."""
    check_recall(view)
    return legal[0] if len(legal) == 1 else judge_of(view).choices(False)[0].actions[0]


@overload
def review(record: Record) -> Review[Action]: ...
@overload
def review(record: okey101.Record) -> Review[okey101.Action]: ...
def review(record: Record | okey101.Record) -> Review:
    """Judge each choice of a game by what its player could see, as `advise` would have.

    A turn has at most two decisions: the draw or the take, and then the rest. Forced ones are left
    out, and so is a turn that the record does not complete. A finish is charged only against a
    better finish in the same turn, unless it loses the game.

    >>> record = play([greedy_bot, random_bot], 7, rules=Rules(players=2, max_rounds=1)).record()
    >>> greedy, random = analysis.review(record).lost
    >>> greedy < random
    True
    """
    game_of("record_type", "a Record, such as state.record()", record)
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
            may_wait = not played.wins or played.ruled_out in SPOILS_THE_GAME
            best = next((it for it in choices if it.wins or may_wait), played)
            loss = max(0.0, best.points - played.points)
            advice, where = (judge.advice(played), judge.advice(best)), state.round_number
            noise = _noise(*advice, judge.noise())
            yield Decision(state.step, state.current_player, *advice, loss, where, noise)


def _noise(played: Advice, best: Advice, usual: float) -> float:
    """The largest loss that is no mistake. Opening when the advice was to wait is never one."""
    waits = any(it.code == "holds_opening" for it in best.reasons)
    if waits and any(it.code == "opens" for it in played.reasons):
        return max(usual, best.points - played.points)
    return usual


@overload
def likely_state(view: PlayerView, seed: int | str | bytes) -> GameState: ...
@overload
def likely_state(view: okey101.PlayerView, seed: int | str | bytes) -> okey101.GameState: ...
def likely_state(
    view: PlayerView | okey101.PlayerView, seed: int | str | bytes
) -> GameState | okey101.GameState:
    """Like ``view.sample_state``, but the other hands are as good as hands are by this turn.

    That is an estimate for greedy players. It reads nothing from what they have discarded.

    >>> view = GameState.new(7).view(0, recall=True)
    >>> analysis.likely_state(view, 1).view(0, recall=True) == view
    True
    """
    own, state = game_of_view(view).part(__package__), view.sample_state(seed)
    sampled: SomeState = state
    if view.phase not in ENDED:
        own.make_likely(moment_in(sampled), view.seat, Dice(seed_text(seed), "likely", 1))
    return state


def played_out(game: AnyGame, state: StateT, rolls: list[Callable[[], float]]) -> StateT:
    """The end of the round among greedy bots, each with its own source of numbers from 0 to 1."""
    return state_at(state, game.part(__package__).play_out(moment_in(state), rolls))
