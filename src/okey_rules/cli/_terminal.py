"""Writing to the terminal, refusing input, and ending in good order on a signal."""

from __future__ import annotations

import errno
import os
import re
import signal
import sys
import threading
from argparse import Namespace
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

from okey_rules import Color, OkeyError, Tile
from okey_rules._checks import printable, quote
from okey_rules.words._causes import of_error
from okey_rules.words._speaker import ENGLISH, N_, Speaker

AddArgument = Callable[..., object]
WINS, LOSES, BAD_INPUT = 0, 1, 2
"""The exit statuses."""

# Black is the terminal's own ink in bold, which shows on a dark background too.
_INKS = {
    Color.RED: "1;31",
    Color.YELLOW: "1;33",
    Color.BLUE: "1;34",
    Color.BLACK: "1",
    None: "1;32",
}
_TILE = re.compile(r"\b(([RYBK]|kır|sar|mav|siy)(1[0-3]|[1-9])|J)\b")
_FAILURES = {
    errno.ENOENT: N_("No such file or directory"),
    errno.EACCES: N_("Permission denied"),
    errno.EISDIR: N_("Is a directory"),
    errno.ENOSPC: N_("No space left on device"),
}


class CommandError(Exception):
    """Bad input that is not the library's to refuse: a message to translate, and its fields."""

    def __init__(self, message: str, **fields: object) -> None:
        self.message, self.fields = message, fields


def explained(_: Speaker, error: object) -> str:
    """An error in the user's language. The library's own messages are its most exact English."""
    if isinstance(error, CommandError):
        return _(error.message, **{name: explained(_, it) for name, it in error.fields.items()})
    if isinstance(error, OSError) and error.errno:
        cause = _(_FAILURES[error.errno]) if error.errno in _FAILURES else os.strerror(error.errno)
        return cause if error.filename is None else f"{error.filename}: {cause}"
    if isinstance(error, OkeyError) and _.lang != ENGLISH:
        return of_error(_, error)
    return str(error)


def say(text: str) -> None:
    """Print, with tiles in their colours on a terminal."""
    if sys.stdout.isatty() and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb":
        text = _TILE.sub(
            lambda tile: f"\x1b[{_INKS[Tile.parse(tile[0]).color]}m{tile[0]}\x1b[0m", text
        )
    print(text, flush=True)


def complain(message: object) -> None:
    print(f"okey-rules: {printable(str(message))}", file=sys.stderr, flush=True)


def check_number(number: int, option: str, lowest: int, highest: int) -> None:
    if not lowest <= number <= highest:
        limits = {"lowest": lowest, "highest": highest, "typed": quote(number)}
        raise CommandError(
            "{option} must be from {lowest} to {highest}, not {typed}", option=option, **limits
        )


def refuse_together(args: Namespace, first: str, *others: str) -> None:
    """Refuse any of some options that is given beside another."""
    for other in others:
        if is_given(args, first) and is_given(args, other):
            raise CommandError(
                "{first} does not go with {other}", first=option(first), other=option(other)
            )


def refuse_without(args: Namespace, needed: Sequence[str], *names: str) -> None:
    """Refuse any of some options that is given with none of those that it needs."""
    for name in names:
        if is_given(args, name) and not any(is_given(args, it) for it in needed):
            other = " / ".join(map(option, needed))
            raise CommandError("{option} needs {other}", option=option(name), other=other)


def is_given(args: Namespace, name: str) -> bool:
    value = getattr(args, name)
    return value is not None and value is not False and value != []


def option(name: str) -> str:
    return "TILES" if name == "tiles" else "--" + name.replace("_", "-")


def show_progress(done: int, of: int | None = None) -> None:
    print(f"\r{done:,}" + (f" / {of:,}" if of else ""), end="", file=sys.stderr, flush=True)


def clear_progress() -> None:
    print("\r\x1b[K", end="", file=sys.stderr, flush=True)


_ENDINGS = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name)]
_ALL = [signal.SIGINT, *_ENDINGS]


class Stopped(BaseException):
    """Like `KeyboardInterrupt`, for the other signals that ask a program to end."""

    def __init__(self, number: int) -> None:
        self.number = number


def _stop(number: int, _: object) -> None:
    raise Stopped(number)


@contextmanager
def stopping_in_good_order() -> Iterator[None]:
    """A signal that is ignored, as under nohup, or that has a handler, stays as it is."""
    is_main = threading.current_thread() is threading.main_thread()
    heeded = [each for each in _ENDINGS if is_main and signal.getsignal(each) == signal.SIG_DFL]
    for number in heeded:
        signal.signal(number, _stop)
    try:
        yield
    finally:
        for number in heeded:
            signal.signal(number, signal.SIG_DFL)


@contextmanager
def undisturbed() -> Iterator[None]:
    """Signals wait until the block ends. Processes started in it begin with them held back."""
    if sys.platform == "win32":
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, _ALL)
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def leave_signals_to_the_parent() -> None:
    """For a worker: Ctrl-C reaches it too, but it is its parent that ends it."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    for number in _ENDINGS:
        if signal.getsignal(number) is _stop:
            signal.signal(number, signal.SIG_DFL)
    if sys.platform != "win32":
        signal.pthread_sigmask(signal.SIG_UNBLOCK, _ALL)
