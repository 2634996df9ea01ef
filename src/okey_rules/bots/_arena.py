"""Many games between the same bots, on any executor."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from concurrent.futures import Executor, Future
from contextlib import closing
from itertools import starmap
from math import inf
from operator import add
from random import Random
from time import perf_counter
from typing import TYPE_CHECKING, NamedTuple, overload
from uuid import uuid4

import okey_rules
from okey_rules import STANDARD, OkeyError, Rules
from okey_rules._checks import WrongTypeError, checked, first_items, integer, printable, quote
from okey_rules._support._seeds import derived_seed, seed_text
from okey_rules.bots._play import AnyBot, Bot, check_callback, drive, name_of, seated
from okey_rules.bots._report import (
    REWARD_PARTS,
    ArenaReport,
    BotStanding,
    DealResult,
    Estimate,
    Ratio,
)
from okey_rules.variants import game_of_rules

if TYPE_CHECKING:
    from okey_rules import okey101
    from okey_rules.bots import okey101 as bots101
    from okey_rules.variants import AnyRules


WHOLE_GAME = 12
"""A won game counts as 12 parts, so that one to four winners can share it without fractions."""


class Played(NamedTuple):
    deal: DealResult
    seconds: list[float]
    moves: list[int]
    """These two are by bot, and 0 unless the match is timed."""


class _Player:
    """A bot under its name in the match, with a stopwatch."""

    def __init__(self, bot: AnyBot, name: str, is_timed: bool) -> None:
        self._bot, self.__name__, self._is_timed = bot, name, is_timed
        self.seconds, self.moves = 0.0, 0

    def __call__(self, view: object, rng: Random) -> object:
        if not self._is_timed:
            return self._bot(view, rng)
        start = perf_counter()
        action = self._bot(view, rng)
        self.seconds += perf_counter() - start
        self.moves += 1
        return action


class Match(NamedTuple):
    bots: tuple[AnyBot, ...]
    names: tuple[str, ...]
    games: int
    seatings: int
    seed: int | str | bytes
    rules: AnyRules
    is_timed: bool
    """Only the command line reads the clock."""

    @classmethod
    def checked(
        cls,
        bots: object,
        games: int,
        seed: int | str | bytes,
        rules: AnyRules,
        names: object,
        is_timed: bool = False,
    ) -> Match:
        seed_text(seed)
        game_of_rules(rules)
        players, games = seated(bots, rules), integer(games, "a number of games")
        if games < 1:
            raise OkeyError("bad_argument", f"games must be at least 1, not {quote(games)}")
        named = _names(players, names)
        return cls(players, named, games, _seatings(players), seed, rules, is_timed)

    def play(self, deals: range) -> list[Played]:
        return [self._play_deal(deal) for deal in deals]

    def _play_deal(self, deal: int) -> Played:
        rules, count, game = self.rules, len(self.bots), game_of_rules(self.rules)
        players = [_Player(*it, self.is_timed) for it in zip(self.bots, self.names, strict=True)]
        turns = min(self.seatings, self.games - deal * self.seatings)
        seed = derived_seed(self.seed, f"deal/{deal}")
        rounds, rounds_won, games_won, lost, rewards = 0, *([0] * count for _ in range(4))
        for turn in range(turns):
            order = [(seat - turn) % count for seat in range(count)]
            final = drive(game.new_state(seed, rules), [players[bot] for bot in order], seed)
            winners = final.winners
            rounds += len(final.results)
            for seat in winners:
                games_won[order[seat]] += WHOLE_GAME // len(winners)
            for result in final.results:
                losses = game.as_losses(game.scorecard(result, rules).changes, rules)
                for seat, reward in enumerate(game.round_rewards(result, rules)):
                    rounds_won[order[seat]] += result.winner == seat
                    lost[order[seat]] += losses[seat]
                    rewards[order[seat]] += round(reward * REWARD_PARTS)
        totals = DealResult(
            turns,
            rounds,
            tuple(rounds_won),
            tuple(it / WHOLE_GAME for it in games_won),
            tuple(lost),
            tuple(it / REWARD_PARTS for it in rewards),
        )
        return Played(totals, [it.seconds for it in players], [it.moves for it in players])


def _names(bots: tuple[AnyBot, ...], names: object) -> tuple[str, ...]:
    if names is None:
        return tuple(_own_name(bot, bots) for bot in bots)
    listed = first_items(names, len(bots), "names to be a list with a name for each bot")
    if len(listed) != len(bots):
        count = "more" if len(listed) > len(bots) else len(listed)
        raise OkeyError("bad_argument", f"there are {len(bots)} bots, but {count} names")
    return tuple(printable(checked(name, str, "a name to be text")) for name in listed)


def _own_name(bot: AnyBot, bots: tuple[AnyBot, ...]) -> str:
    """Bots of one name are pooled, so different objects that share one are numbered."""
    name = name_of(bot)
    namesakes = list(dict.fromkeys(id(it) for it in bots if name_of(it) == name))
    return f"{name} #{namesakes.index(id(bot)) + 1}" if namesakes[1:] else name


def _seatings(bots: tuple[AnyBot, ...]) -> int:
    """How many rotations differ. With ``[a, b, a, b]``, the third is the first again."""

    same = list(map(id, bots))  # Bots that compare equal may still play differently.
    return next(turns for turns in range(1, len(bots) + 1) if same[turns:] + same[:turns] == same)


_MOST_DEALS_A_BATCH = 4
_MOST_BATCHES_OUT = 1024
"""Bounds the memory, and so also the number of workers that can be kept busy."""


def _for_one_run(work: Callable[[range], list[Played]], run: str, deals: range) -> list[Played]:
    """Dask shares tasks whose arguments are equal, so one run could cancel another's."""
    return work(deals)


def _in_order(
    work: Callable[[range], list[Played]], batches: Iterator[range], executor: Executor | None
) -> Generator[list[Played], None, None]:
    """Results come in the order of the batches, so the first failure is always the same one."""
    if executor is None:
        yield from map(work, batches)
        return
    out: deque[Future[list[Played]]] = deque()
    run = uuid4().hex
    try:
        for batch in batches:
            out.append(executor.submit(_for_one_run, work, run, batch))
            if len(out) == _MOST_BATCHES_OUT:
                yield out.popleft().result()
        while out:
            yield out.popleft().result()
    finally:
        for future in out:
            future.cancel()


@overload
def arena(
    bots: Iterable[Bot],
    games: int,
    seed: int | str | bytes = ...,
    *,
    rules: Rules = ...,
    executor: Executor | None = ...,
    progress: Callable[[int, int], object] | None = ...,
    names: Iterable[str] | None = ...,
) -> ArenaReport: ...
@overload
def arena(
    bots: Iterable[bots101.Bot],
    games: int,
    seed: int | str | bytes = ...,
    *,
    rules: okey101.Rules,
    executor: Executor | None = ...,
    progress: Callable[[int, int], object] | None = ...,
    names: Iterable[str] | None = ...,
) -> bots101.ArenaReport: ...
def arena(
    bots: Iterable[Bot]
    | Iterable[Callable[[okey_rules.okey101.PlayerView, Random], okey_rules.okey101.Action | str]],
    games: int,
    seed: int | str | bytes = 0,
    *,
    rules: Rules | okey_rules.okey101.Rules = STANDARD,
    executor: Executor | None = None,
    progress: Callable[[int, int], object] | None = None,
    names: Iterable[str] | None = None,
) -> ArenaReport:
    """Play ``games`` games and report how each bot did. The type of ``rules`` says which game.

    Each deal is played once for each rotation of the seats that differs from the others, so
    ``games`` is best a multiple of the number of players.

    The report is the same with any ``executor`` and with none, as long as the bots keep no state
    between games. ``progress`` is called with the games done and the games in all. ``names`` has
    a name for each bot, to use in the report. A failing bot raises `BotError`.

    >>> report = arena([greedy_bot, random_bot], games=2, rules=Rules(players=2, max_rounds=1))
    >>> report.games, [standing.name for standing in report.standings]
    (2, ['greedy_bot', 'random_bot'])
    """
    return run_match(Match.checked(bots, games, seed, rules, names), executor, progress)[0]


def run_match(
    match: Match, executor: Executor | None, progress: Callable[[int, int], object] | None
) -> tuple[ArenaReport, list[float]]:
    """Also each bot's seconds a move, which differ from run to run and so are in no report."""
    if executor is not None and not hasattr(executor, "submit"):
        raise WrongTypeError("a concurrent.futures.Executor", executor)
    check_callback(progress, "progress")
    count = -(-match.games // match.seatings)
    # Small runs get small batches, so that every worker has something to do.
    size = min(_MOST_DEALS_A_BATCH, 1 + count // 64)
    batches = (range(first, min(first + size, count)) for first in range(0, count, size))
    deals, done = [], 0
    seconds, moves = [0.0] * len(match.bots), [0] * len(match.bots)
    with closing(_in_order(match.play, batches, executor)) as results:
        for batch in results:
            for played in batch:
                deals.append(played.deal)
                done += played.deal.games
                seconds = list(map(add, seconds, played.seconds))
                moves = list(map(add, moves, played.moves))
            if progress is not None:
                progress(done, match.games)
    return _report(match, deals), [it / max(1, n) for it, n in zip(seconds, moves, strict=True)]


def _report(match: Match, deals: list[DealResult]) -> ArenaReport:
    teams = [(0, 2), (1, 3)] if match.rules.partners else []
    report: type[ArenaReport] = game_of_rules(match.rules).part(__package__).ArenaReport
    return report(
        sum(deal.games for deal in deals),
        sum(deal.rounds for deal in deals),
        sum(sum(deal.rounds_won) for deal in deals),
        tuple(_standing(match, deals, [bot]) for bot in range(len(match.bots))),
        teams=tuple(_standing(match, deals, team) for team in teams),
        deals=tuple(deals),
    )


def _standing(match: Match, deals: list[DealResult], bots: Sequence[int]) -> BotStanding:
    """Of one bot, or of a team together."""
    rounds, games, lost, game = Ratio(), Ratio(), Ratio(), game_of_rules(match.rules)
    for deal in deals:
        rounds.add(sum(deal.rounds_won[bot] for bot in bots), sum(deal.rounds_won))
        won = round(sum(deal.games_won[bot] for bot in bots) * WHOLE_GAME)
        games.add(won, deal.games * WHOLE_GAME)
        lost.add(sum(deal.points_lost[bot] for bot in bots), deal.games)
    lowest = -inf if game.can_gain(match.rules) else 0.0
    figures = starmap(Estimate, (rounds.share(), games.share(), lost.mean(lowest)))
    name = " + ".join(match.names[bot] for bot in bots)
    standing: BotStanding = game.part(__package__).standing(match.rules, name, *figures)
    return standing
