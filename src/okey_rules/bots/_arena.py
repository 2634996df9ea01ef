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
from typing import TYPE_CHECKING, overload
from uuid import uuid4

import okey_rules
from okey_rules import STANDARD, Rules
from okey_rules._checks import WrongTypeError
from okey_rules.bots._match import WHOLE_GAME, Match, Played
from okey_rules.bots._play import Bot, check_callback
from okey_rules.bots._report import ArenaReport, BotStanding, DealResult, Estimate
from okey_rules.bots._rosters import roster_of
from okey_rules.bots._statistics import Ratio
from okey_rules.variants._finding import game_of_rules

if TYPE_CHECKING:
    from okey_rules import okey101
    from okey_rules.bots import okey101 as bots101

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
    return roster_of(game_of_rules(match.rules)).report(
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
    return roster_of(game).complete(BotStanding(name, *figures), match.rules)
