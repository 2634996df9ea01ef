"""Writing to the terminal."""

from __future__ import annotations

import os
import re
import sys

from okey_rules._checks import printable

WINS, LOSES, BAD_INPUT = 0, 1, 2
"""The exit statuses."""

# Black is the terminal's own ink in bold, which shows on a dark background too.
_INKS = {"R": "1;31", "Y": "1;33", "B": "1;34", "K": "1", "J": "1;32"}
_TILE = re.compile(r"\b([RYBK]\d\d?|J)\b")


class CommandError(Exception):
    """Bad input that is not the library's to refuse."""


def say(text: str) -> None:
    """Print, with tiles in their colours on a terminal."""
    if sys.stdout.isatty() and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb":
        text = _TILE.sub(lambda tile: f"\x1b[{_INKS[tile[0][0]]}m{tile[0]}\x1b[0m", text)
    print(text, flush=True)


def complain(message: object) -> None:
    print(f"okey-rules: {printable(str(message))}", file=sys.stderr, flush=True)


def count(number: int, noun: str) -> str:
    return f"{number} {noun}" + ("" if number == 1 else "s")


def show_progress(text: str) -> None:
    print(f"\r{text}", end="", file=sys.stderr, flush=True)


def clear_progress() -> None:
    show_progress("\x1b[K")
