"""Let bots play a game or try out choices, and what the bots of both games begin with."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from functools import partial, reduce
from math import inf
from random import Random
from typing import TYPE_CHECKING, Any, Literal, Protocol, TypeAlias, TypeVar, overload

import okey_rules
from okey_rules import (
    STANDARD,
    Action,
    DrawStock,
    GameState,
    IllegalActionError,
    OkeyError,
    Phase,
    PlayerView,
    Record,
    Rules,
    Tile,
)
from okey_rules._checks import (
    WrongTypeError,
    about,
    checked,
    choice,
    first_items,
    integer,
    printable,
    quote,
)
from okey_rules._support._seeds import derived_seed, plain_seed, seed_text
from okey_rules.analysis._advice import likely_state, played_out
from okey_rules.bots._report import REWARD_PARTS, Estimate, Ratio
from okey_rules.engine._game import read_actions
from okey_rules.variants import game_of_rules, game_of_state, game_of_view

if TYPE_CHECKING:
    from okey_rules import okey101
    from okey_rules.variants import AnyRules, AnyState, AnyView


Bot: TypeAlias = Callable[[PlayerView, Random], Action | str]

# As text, so that Okey 101 is loaded only by whoever reads the types.
Bot101: TypeAlias = (
    "Callable[[okey_rules.okey101.PlayerView, Random], okey_rules.okey101.Action | str]"
)
_Watch: TypeAlias = (
    "Callable[[GameState], object] | Callable[[okey_rules.okey101.GameState], object] | None"
)
AnyChoice: TypeAlias = (
    "Action | okey_rules.okey101.Action | str | Iterable[Action | okey_rules.okey101.Action | str]"
)
_MOST_IDLE_ROUNDS = 1000
_MOST_WORLDS = 1_000_000


class BotError(OkeyError):
    """A bot raised an exception or made an illegal move.

    Attributes:
        bot: The bot's name.
        seed: The game's seed. `play` with it and the bots in the same seats fails the same way.
        record: The game up to the state in which the bot failed.
    """

    seat: int
    """Where it sat."""

    def __init__(
        self,
        code: str,
        fault: str,
        bot: str,
        seat: int,
        seed: int | str | bytes,
        record: Record | okey101.Record,
    ) -> None:
        where = f"in seat {seat}, with seed {quote(seed)}, after {len(record.actions)} actions"
        super().__init__(code, f"{bot} {where}, {fault}")
        self.bot = bot
        self.text = f"{bot}, {fault}"
        self.seat = seat
        self.seed = seed
        self.record = record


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


def name_of(bot: object) -> str:
    while isinstance(bot, partial) and not hasattr(bot, "__name__"):
        bot = bot.func
    return printable(str(getattr(bot, "__name__", type(bot).__name__)))


def seated(bots: object, rules: AnyRules) -> tuple[AnyBot, ...]:
    listed = first_items(bots, rules.players, "a list of bots")
    if len(listed) != rules.players:
        count = "more" if len(listed) > rules.players else len(listed)
        raise OkeyError("bad_argument", f"the rules seat {rules.players} bots, not {count}")
    for bot in listed:
        if not callable(bot):
            raise WrongTypeError("a bot: a callable of a view and a random.Random", bot)
    return tuple(listed)


def check_callback(callback: object, name: str) -> None:
    if callback is not None and not callable(callback):
        raise WrongTypeError(f"{name} to be callable", callback)


def _move(
    state: AnyState, seat: int, bot: AnyBot, rng: Random, seed: int | str | bytes
) -> AnyState:
    view = state.view(seat, recall=True)
    try:
        action = bot(view, rng)
    except (Exception, SystemExit) as error:
        fault = f"raised {type(error).__name__}: {printable(str(error)[:200])}"
        raise BotError("bot_raised", fault, name_of(bot), seat, seed, state.record()) from error
    try:
        return state.apply(action)
    except OkeyError as error:
        fault = f"made an illegal move: {error}"
        raise BotError("bot_illegal", fault, name_of(bot), seat, seed, state.record()) from error


@overload
def play(
    bots: Iterable[Bot],
    seed: int | str | bytes,
    *,
    rules: Rules = ...,
    watch: Callable[[GameState], object] | None = ...,
) -> GameState: ...
@overload
def play(
    bots: Iterable[Bot101],
    seed: int | str | bytes,
    *,
    rules: okey101.Rules,
    watch: Callable[[okey101.GameState], object] | None = ...,
) -> okey101.GameState: ...
def play(
    bots: Iterable[Bot] | Iterable[Bot101],
    seed: int | str | bytes,
    *,
    rules: Rules | okey_rules.okey101.Rules = STANDARD,
    watch: _Watch = None,
) -> GameState | okey_rules.okey101.GameState:
    """Play a whole game with a bot in each seat, and return the final state.

    The type of ``rules`` says which game.
    The same bots and seed give the same game. ``watch`` is called with every state as it is
    reached, the first included. A failing bot raises `BotError`, and 1,000 rounds in a row with no
    point lost raise `~okey_rules.OkeyError`.

    >>> play([greedy_bot] * 4, seed=7, rules=Rules(max_rounds=1)).is_over
    True
    """
    start = game_of_rules(rules).new_state(seed, rules)
    return drive(start, seated(bots, rules), seed, watch=watch)


@overload
def play_from(
    state: GameState,
    bots: Iterable[Bot],
    seed: int | str | bytes,
    until: Literal["game", "round"] = ...,
    *,
    watch: Callable[[GameState], object] | None = ...,
) -> GameState: ...
@overload
def play_from(
    state: okey101.GameState,
    bots: Iterable[Bot101],
    seed: int | str | bytes,
    until: Literal["game", "round"] = ...,
    *,
    watch: Callable[[okey101.GameState], object] | None = ...,
) -> okey101.GameState: ...
def play_from(
    state: GameState | okey_rules.okey101.GameState,
    bots: Iterable[Bot] | Iterable[Bot101],
    seed: int | str | bytes,
    until: str = "game",
    *,
    watch: _Watch = None,
) -> GameState | okey_rules.okey101.GameState:
    """Let bots go on from a state to the end of the game, or of the round, and return that state.

    A state that is already there comes back as it is. ``seed`` decides the bots' own choices, and
    the state the deals. The rest is as for `play`.

    >>> play_from(GameState.new(7).apply("pass"), [greedy_bot] * 4, seed=1, until="round").phase
    Phase.ROUND_OVER
    """
    game_of_state(state)
    players = seated(bots, state.rules)
    seed_text(seed)
    choice(until, "until", "game", "round")
    return drive(state, players, seed, until, watch)


def drive(
    state: AnyState,
    players: Sequence[AnyBot],
    seed: int | str | bytes,
    until: str = "game",
    watch: Callable[..., object] | None = None,
) -> AnyState:
    """`play_from` for a state, players and a seed that need no checking."""
    check_callback(watch, "watch")
    rules, game = state.rules, game_of_state(state)
    can_stall, greedy = game.can_stall(rules), game.part(__package__).greedy_bot
    # With nobody to watch them, greedy bots need no views or states between the ends of rounds.
    is_quick = watch is None and all(bot is greedy for bot in players)
    rngs = [Random(derived_seed(seed, f"seat/{seat}")) for seat in range(rules.players)]
    scores, last_loss = state.scores, state.round_number - 1
    while True:
        if watch is not None:
            watch(state)
        seat = state.current_player
        if seat is None or (until == "round" and state.phase is Phase.ROUND_OVER):
            return state
        if state.scores != scores or not can_stall:
            scores, last_loss = state.scores, state.round_number
        if state.phase is Phase.ROUND_OVER and state.round_number - last_loss >= _MOST_IDLE_ROUNDS:
            raise OkeyError(
                "no_progress",
                f"no point was lost in {_MOST_IDLE_ROUNDS:,} rounds in a row, with seed "
                f"{quote(seed)}: these bots would play for ever",
            )
        if is_quick and state.phase is not Phase.ROUND_OVER:
            state = played_out(game, state, [rng.random for rng in rngs])
        else:
            state = _move(state, seat, players[seat], rngs[seat], seed)


def rollout(
    view: PlayerView | okey_rules.okey101.PlayerView,
    choices: Iterable[AnyChoice],
    worlds: int = 200,
    seed: int | str | bytes = 0,
) -> tuple[Estimate, ...]:
    """Estimate the mover's reward from the round after each choice, by playing it out.

    A choice is an action or a sequence of them. Each is played in the same ``worlds`` states of
    `~okey_rules.analysis.likely_state`, and greedy bots go on in every seat. So two choices differ
    more surely than their intervals suggest.

    >>> view = GameState.new(7).view(0, recall=True)
    >>> show, keep_quiet = rollout(view, ["show", "pass"], worlds=5)
    >>> round(show.value - keep_quiet.value, 6)
    3.0
    """
    game, seed, worlds = (
        game_of_view(view),
        plain_seed(seed),
        integer(worlds, "worlds to be a count"),
    )
    own_actions(view, game.view_type)
    if not 1 <= worlds <= _MOST_WORLDS:
        raise OkeyError(
            "bad_argument", f"worlds must be from 1 to {_MOST_WORLDS:,}, not {quote(worlds)}"
        )
    lines = [
        read_actions(
            it if isinstance(it, Iterable) and not isinstance(it, str) else [it], lambda it: it
        )
        for it in read_actions(choices, lambda it: it)
    ]
    totals = [Ratio() for _ in lines]
    for world in range(worlds if lines else 0):
        own_seed = derived_seed(seed, f"world/{world}")
        start: Any = likely_state(view, own_seed)
        for line, total in zip(lines, totals, strict=True):
            state = reduce(lambda state, action: state.apply(action), line, start)
            ended = played_out(game, state, [Random(own_seed).random] * view.rules.players)
            total.add(round(ended.rewards()[view.seat or 0] * REWARD_PARTS), REWARD_PARTS)
    return tuple(Estimate(*it.mean(-inf)) for it in totals)


AnyBot: TypeAlias = Callable[[Any, Random], Any]
