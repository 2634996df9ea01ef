"""``okey-rules arena``."""

from __future__ import annotations

import json
import multiprocessing
import os
import pickle
import pkgutil
import sys
from argparse import Namespace
from collections.abc import Iterator
from concurrent.futures import BrokenExecutor, Executor, Future, ProcessPoolExecutor
from contextlib import contextmanager
from itertools import combinations
from math import inf
from typing import Any

import attrs

from okey_rules import __version__, to_data
from okey_rules._checks import quote
from okey_rules._support._sizes import LARGEST_COUNT
from okey_rules.bots import ArenaReport, BotError
from okey_rules.bots._arena import Match, run_match
from okey_rules.bots._play import AnyBot
from okey_rules.bots._report import table_of
from okey_rules.cli._files import check_writable, write
from okey_rules.cli._terminal import (
    AddArgument,
    CommandError,
    check_number,
    clear_progress,
    leave_signals_to_the_parent,
    show_progress,
    undisturbed,
)
from okey_rules.cli._typing import number_or_text, read_rules
from okey_rules.variants import AnyGame, game_of_rules
from okey_rules.words._speaker import Speaker

BOT_NAMES = ("random", "easy", "greedy", "expert")
ANY_BOT = f"{', '.join(BOT_NAMES)} or MODULE:NAME"
_MOST_JOBS = 61 if sys.platform == "win32" else 1024
"""Windows can wait on no more processes than that."""


def find_bot(name: str, game: AnyGame, must_pickle: bool = False) -> AnyBot:
    if name in BOT_NAMES:
        own: AnyBot = getattr(game.part("okey_rules.bots"), f"{name}_bot")
        return own
    if ":" not in name:
        raise CommandError(
            "no bot is called {name}; use {names} or MODULE:NAME",
            name=quote(name),
            names=", ".join(BOT_NAMES),
        )
    if os.getcwd() not in sys.path:
        sys.path.append(os.getcwd())
    try:
        bot: AnyBot = pkgutil.resolve_name(name)
        if must_pickle:
            pickle.dumps(bot)
    except (Exception, SystemExit) as error:  # The user's module may raise anything.
        cause = f"{type(error).__name__}: {error}"
        raise CommandError("cannot load {name}: {cause}", name=quote(name), cause=cause) from None
    return bot


class _Pool(ProcessPoolExecutor):
    def submit(self, *work: Any, **options: Any) -> Future[Any]:
        with undisturbed():  # A signal must not leave the workers half started.
            future = super().submit(*work, **options)
        # Work is stopped by killing the workers. Cancelling it too would make the pool print an
        # error.
        future.cancel = lambda: False  # type: ignore[method-assign]
        return future


@contextmanager
def _workers(jobs: int) -> Iterator[Executor | None]:
    if jobs == 1:
        yield None
        return
    others = set(multiprocessing.active_children())
    pool = _Pool(jobs, initializer=leave_signals_to_the_parent)
    try:
        yield pool
    except BaseException as error:
        with undisturbed():
            for worker in set(multiprocessing.active_children()) - others:
                worker.kill()
        if isinstance(error, BrokenExecutor):
            raise CommandError("a worker process died; --jobs 1 may show why") from None
        raise
    finally:
        with undisturbed():
            pool.shutdown()


def add_arguments(add: AddArgument) -> None:
    add("bots", nargs="+", metavar="BOT", help=f"two to four of {ANY_BOT}")
    add("--games", type=int, default=100, metavar="N", help="(default: 100)")
    add("--jobs", type=int, default=1, metavar="N", help="processes (default: 1)")
    add("--names", nargs="+", metavar="NAME", help="one for each bot, after the bots")
    add("--json", action="store_true", help="print the whole report as JSON")
    add("--seed", type=number_or_text, default=0, help="decides the deals (default: 0)")
    add("--record", metavar="FILE", help="if a bot fails, save that game in this file")


def run(_: Speaker, args: Namespace) -> int:
    """Measure bots against each other. Seats rotate on the same deals."""
    check_number(args.jobs, "--jobs", 1, _MOST_JOBS)
    check_number(args.games, "--games", 1, LARGEST_COUNT)
    if args.record is not None:
        check_writable(args.record, args.force)
    rules = read_rules(args, players=len(args.bots))
    bots = [find_bot(name, game_of_rules(rules), must_pickle=args.jobs > 1) for name in args.bots]
    match = Match.checked(bots, args.games, args.seed, rules, args.names, is_timed=True)
    progress = show_progress if sys.stderr.isatty() else None
    try:
        with _workers(args.jobs) as pool:
            report, seconds = run_match(match, pool, progress)
    except BotError as error:
        if args.record is None:
            raise CommandError("{cause}; add --record FILE to save the game", cause=error) from None
        try:
            write(args.record, error.record.to_json() + "\n")
        except OSError as failure:
            raise CommandError(
                "{cause}; the game could not be saved: {failure}", cause=error, failure=failure
            ) from None
        raise CommandError(
            "{cause}; the game is saved in {path}", cause=error, path=args.record
        ) from None
    finally:
        if progress:
            clear_progress()
    if args.json:
        print(json.dumps(_as_data(args, rules, report, seconds)))
    else:
        times = (f"{name} {it * 1e3:.3g}" for name, it in zip(match.names, seconds, strict=True))
        print(table_of(_, report), flush=True)
        # Times differ from run to run, so they stay out of the standard output.
        print(_("ms a move: {times}", times=", ".join(times)), file=sys.stderr)
    return 0


def _as_data(args: Namespace, rules: object, report: ArenaReport, seconds: list[float]) -> object:
    def plain(value: attrs.AttrsInstance) -> dict[str, Any]:
        """With one deal, an interval has no ends, and JSON has no infinity."""
        return attrs.asdict(
            value, value_serializer=lambda _, __, it: None if it in (inf, -inf) else it
        )

    data = plain(report)
    for standing, time in zip(data["standings"], seconds, strict=True):
        standing["ms_a_move"] = time * 1e3
    names = dict.fromkeys(standing.name for standing in report.standings)
    differences = [
        {"first": first, "second": second, **plain(report.difference(first, second))}
        for first, second in combinations(names, 2)
    ]
    facts = {
        "version": __version__,
        "game": game_of_rules(rules).name,
        "seed": args.seed,
        "rules": to_data(rules),
    }
    return facts | data | {"differences": differences}
