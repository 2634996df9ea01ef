"""``okey-rules arena``."""

from __future__ import annotations

import multiprocessing
import os
import pickle
import pkgutil
import sys
from argparse import Namespace
from collections.abc import Iterator
from concurrent.futures import BrokenExecutor, Executor, Future, ProcessPoolExecutor
from contextlib import contextmanager
from typing import Any

from okey_rules._checks import quote
from okey_rules.bots import BotError, arena
from okey_rules.bots._rosters import BOT_NAMES, AnyBot, roster_of
from okey_rules.cli._files import write
from okey_rules.cli._house_rules import read_rules
from okey_rules.cli._signals import leave_signals_to_the_parent, undisturbed
from okey_rules.cli._terminal import CommandError, clear_progress, show_progress
from okey_rules.variants._finding import AnyGame, game_named

_MOST_JOBS = 61 if sys.platform == "win32" else 1024
"""Windows can wait on no more processes than that."""


def find_bot(name: str, game: AnyGame, must_pickle: bool = False) -> AnyBot:
    if name in BOT_NAMES:
        return roster_of(game).players[BOT_NAMES.index(name)]
    if ":" not in name:
        raise CommandError(
            f"no bot is called {quote(name)}; use {', '.join(BOT_NAMES)} or MODULE:NAME"
        )
    if os.getcwd() not in sys.path:
        sys.path.append(os.getcwd())
    try:
        bot: AnyBot = pkgutil.resolve_name(name)
        if must_pickle:
            pickle.dumps(bot)
    except (Exception, SystemExit) as error:  # The user's module may raise anything.
        raise CommandError(f"cannot load {quote(name)}: {type(error).__name__}: {error}") from None
    return bot


class _Pool(ProcessPoolExecutor):
    def submit(self, *work: Any, **options: Any) -> Future[Any]:
        with (
            undisturbed()
        ):  # This starts the workers, and a signal must not leave them half started.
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


def _show_progress(done: int, games: int) -> None:
    show_progress(f"{done:,} of {games:,} games")


def run(args: Namespace) -> int:
    if not 1 <= args.jobs <= _MOST_JOBS:
        raise CommandError(f"--jobs must be from 1 to {_MOST_JOBS}, not {quote(args.jobs)}")
    rules = read_rules(args, players=len(args.bots))
    bots = [find_bot(name, game_named(args.game), must_pickle=args.jobs > 1) for name in args.bots]
    progress = _show_progress if sys.stderr.isatty() else None
    try:
        with _workers(args.jobs) as pool:
            report = arena(
                bots, args.games, args.seed, rules=rules, executor=pool, progress=progress
            )
    except BotError as error:
        if args.record is None:
            raise CommandError(f"{error}; add --record FILE to save the game") from None
        try:
            write(args.record, error.record.to_json() + "\n")
        except OSError as failure:
            raise CommandError(f"{error}; the game could not be saved: {failure}") from None
        raise CommandError(f"{error}; the game is saved in {args.record}") from None
    finally:
        if progress:
            clear_progress()
    print(report)
    return 0
