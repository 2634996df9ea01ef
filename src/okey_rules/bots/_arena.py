"""Many games between the same bots, on any executor."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import Executor, Future
from contextlib import closing, suppress
from itertools import starmap
from math import inf
from typing import TYPE_CHECKING, Any, NamedTuple, overload
from uuid import uuid4

from okey_rules import STANDARD, OkeyError, Rules
from okey_rules._checks import WrongTypeError, integer, quote
from okey_rules._support._seeds import derived_seed, seed_text
from okey_rules.bots._play import Bot, check_callback, drive, name_of, seated
from okey_rules.bots._report import ArenaReport, BotStanding, Estimate
from okey_rules.bots._rosters import AnyBot, roster_of
from okey_rules.bots._statistics import Ratio
from okey_rules.variants._finding import game_of_rules

if TYPE_CHECKING:
    from okey_rules import okey101
    from okey_rules.bots import okey101 as bots101
    from okey_rules.variants._protocol import AnyRules

_WHOLE_GAME = 12
"""A won game counts as 12 parts, so that one to four winners can share it without fractions."""
_MOST_DEALS_A_BATCH = 4
_MOST_BATCHES_OUT = 1024
"""Bounds the memory, and so also the number of workers that can be kept busy."""


class _Deal(NamedTuple):
    """The totals of the games on one deal. The lists are by bot."""

    games: int
    rounds: int
    rounds_won: list[int]
    games_won: list[int]
    points_lost: list[int]


def _seatings(bots: tuple[AnyBot, ...]) -> int:
    """How many rotations differ. With ``[a, b, a, b]``, the third is the first again."""

    def is_repeated_after(turns: int) -> bool:
        with suppress(ValueError):  # Bots that hold arrays cannot be compared.
            return bots[turns:] + bots[:turns] == bots
        return False

    return next(turns for turns in range(1, len(bots) + 1) if is_repeated_after(turns))


class _Match(NamedTuple):
    """What a worker needs, besides the numbers of the deals to play."""

    bots: tuple[AnyBot, ...]
    games: int
    seatings: int
    seed: int | str | bytes
    rules: AnyRules

    def play(self, deals: range) -> list[_Deal]:
        return [self._play_deal(deal) for deal in deals]

    def _play_deal(self, deal: int) -> _Deal:
        rules, players, game = self.rules, len(self.bots), game_of_rules(self.rules)
        turns = min(self.seatings, self.games - deal * self.seatings)
        seed = derived_seed(self.seed, f"deal/{deal}")
        rounds, rounds_won, games_won, points_lost = 0, *([0] * players for _ in range(3))
        for turn in range(turns):
            order = [(seat - turn) % players for seat in range(players)]
            final = drive(game.new_state(seed, rules), [self.bots[bot] for bot in order], seed)
            winners = game.winners(final.scores, rules)
            cards = [game.scorecard(result, rules) for result in final.results]
            rounds += len(cards)
            for seat, bot in enumerate(order):
                rounds_won[bot] += sum(result.winner == seat for result in final.results)
                games_won[bot] += _WHOLE_GAME // len(winners) * (seat in winners)
                change = sum(card.changes[seat] for card in cards)
                points_lost[bot] += game.points_against(change, rules)
        return _Deal(turns, rounds, rounds_won, games_won, points_lost)


def _for_one_run(work: Callable[[range], list[_Deal]], run: str, deals: range) -> list[_Deal]:
    """Dask shares tasks whose arguments are equal, so one run could cancel another's."""
    return work(deals)


def _in_order(
    work: Callable[[range], list[_Deal]], batches: Iterator[range], executor: Executor | None
) -> Generator[list[_Deal], None, None]:
    """Results come in the order of the batches, so the first failure is always the same one."""
    if executor is None:
        yield from map(work, batches)
        return
    out: deque[Future[list[_Deal]]] = deque()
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
) -> bots101.ArenaReport: ...
def arena(
    bots: Any,
    games: int,
    seed: int | str | bytes = 0,
    *,
    rules: Any = STANDARD,
    executor: Executor | None = None,
    progress: Callable[[int, int], object] | None = None,
) -> ArenaReport:
    """Play ``games`` games and report how each bot did. The type of ``rules`` says which game.

    Each deal is played once for each rotation of the seats that differs from the others, so
    ``games`` is best a multiple of the number of players.
    The report is the same with any ``executor`` and with none, as long as
    the bots keep no state between games. ``progress`` is called with the games done and the games
    in all. A failing bot raises `BotError`.

    >>> report = arena([greedy_bot, random_bot], games=2, rules=Rules(players=2, max_rounds=1))
    >>> report.games, [standing.name for standing in report.standings]
    (2, ['greedy_bot', 'random_bot'])
    """
    seed_text(seed)  # A bad one is refused before any work is sent out.
    game = game_of_rules(rules)
    players = seated(bots, rules)
    games = integer(games, "a number of games")
    if games < 1:
        raise OkeyError("bad_argument", f"games must be at least 1, not {quote(games)}")
    if executor is not None and not hasattr(executor, "submit"):
        raise WrongTypeError("a concurrent.futures.Executor", executor)
    check_callback(progress, "progress")

    match = _Match(players, games, _seatings(players), seed, rules)
    deals = -(-games // match.seatings)
    # Small runs get small batches, so that every worker has something to do.
    size = min(_MOST_DEALS_A_BATCH, 1 + deals // 64)
    batches = (range(first, min(first + size, deals)) for first in range(0, deals, size))

    tallies = [(Ratio(), Ratio(), Ratio()) for _ in players]
    done = rounds = decided = 0
    with closing(_in_order(match.play, batches, executor)) as results:
        for batch in results:
            for deal in batch:
                done += deal.games
                rounds += deal.rounds
                decided += sum(deal.rounds_won)
                for bot, (round_share, game_share, lost) in enumerate(tallies):
                    round_share.add(deal.rounds_won[bot], sum(deal.rounds_won))
                    game_share.add(deal.games_won[bot], deal.games * _WHOLE_GAME)
                    lost.add(deal.points_lost[bot], deal.games)
            if progress is not None:
                progress(done, games)

    roster, lowest = roster_of(game), -inf if game.can_gain(rules) else 0.0
    standings = []
    for player, (round_share, game_share, lost) in zip(players, tallies, strict=True):
        figures = starmap(Estimate, (round_share.share(), game_share.share(), lost.mean(lowest)))
        standings.append(roster.complete(BotStanding(name_of(player), *figures), rules))
    return roster.report(done, rounds, decided, tuple(standings))
