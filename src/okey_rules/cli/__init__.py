"""The ``okey-rules`` command, which does all the input and output: its arguments and its end."""

from __future__ import annotations

import argparse
import inspect
import io
import os
import re
import signal
import sys
from collections.abc import Sequence
from typing import Any, NoReturn

import attrs

from okey_rules import COMPILED, OkeyError, Rules, __version__
from okey_rules._checks import quote
from okey_rules.cli import _arena, _check, _play, _review, _score
from okey_rules.cli._terminal import (
    BAD_INPUT,
    CommandError,
    Stopped,
    complain,
    explained,
    stopping_in_good_order,
)
from okey_rules.variants import NAMES
from okey_rules.words._speaker import ENGLISH, Speaker, languages

# What a shell reports for a program ended by a signal, less its number; and by SIGPIPE.
_SIGNALLED, _PIPE_CLOSED = 128, 141
_LONGEST_COMPLAINT = 200
_FILES_TO_WRITE = ("output", "svg", "html", "record", "resume", "sheet")

_NOTATION = (
    "Tiles are a colour and a number: R is red, Y is yellow, B is blue and K is black, as in R5 or "
    "K13. J is a false joker. Write a wild as it is printed. Words work too: red 5, kırmızı 5."
)


class _MisuseError(Exception):
    """argparse's complaint, which is always in English, and the command that it is about."""


class _Once(argparse.Action):
    """Refuses an option that is given twice, where argparse would let the last one count."""

    def __call__(
        self, _: object, args: argparse.Namespace, value: object, typed: object = None
    ) -> None:
        if typed is not None and getattr(args, self.dest) is not self.default:
            raise CommandError("{option} is given twice", option=typed)
        if value == "-" and self.dest in _FILES_TO_WRITE:
            raise CommandError("{option} needs a file: the standard output is in use", option=typed)
        setattr(args, self.dest, value)


class _Parser(argparse.ArgumentParser):
    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        self.register("action", None, _Once)

    def error(self, message: str) -> NoReturn:
        raise _MisuseError(message[:_LONGEST_COMPLAINT], self.prog)


def _encoding(name: str) -> str:
    try:
        "".encode(name)
    except (LookupError, ValueError):
        raise argparse.ArgumentTypeError(f"no text encoding is called {quote(name)}") from None
    return name


_COMMANDS = {
    "check": (_check.run, _check.add_arguments, "game rule encoding force"),
    "play": (_play.run_play, _play.add_arguments, "game rule force"),
    "replay": (_play.run_replay, _play.add_record, "encoding"),
    "review": (_review.run, _review.add_arguments, "encoding force"),
    "arena": (_arena.run, _arena.add_arguments, "game rule force"),
    "score": (_score.run, _score.add_arguments, "game rule"),
}
"""For each: what runs it, whose docstring is its help; its own arguments; and the shared ones."""
_SHARED: dict[str, dict[str, Any]] = {
    "lang": {"choices": languages(), "help": f"(default: {ENGLISH})"},
    "game": {"choices": NAMES, "help": f"(default: {NAMES[0]})"},
    "rule": {
        "action": "append",
        "default": [],
        "metavar": "NAME=VALUE",
        "help": f"set a house rule; repeatable. Names: {', '.join(attrs.fields_dict(Rules))}. "
        "Okey 101 has its own, such as rounds, escalating and partners",
    },
    "encoding": {"type": _encoding, "metavar": "NAME", "help": "of the file (default: a guess)"},
    "force": {"action": "store_true", "help": "replace even a saved game or score sheet"},
}


def _parser() -> _Parser:
    parser = _Parser(
        prog="okey-rules", description="The rules of Okey and of Okey 101.", epilog=_NOTATION
    )
    build = "compiled" if COMPILED else "interpreted"
    parser.add_argument("--version", action="version", version=f"%(prog)s {__version__} ({build})")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)

    for name, (run, add_arguments, shared) in _COMMANDS.items():
        about = inspect.cleandoc(run.__doc__ or name).replace("``", "")
        summary = about.partition("\n")[0]
        command = commands.add_parser(name, help=summary, description=about, epilog=_NOTATION)
        command.set_defaults(run=run)
        add_arguments(command.add_argument)
        for option in ("lang", *shared.split()):
            command.add_argument(f"--{option}", **_SHARED[option])
    return parser


def _language(typed: Sequence[str]) -> str:
    """It is needed before the arguments are parsed, to say what is wrong with them."""
    found = re.search(r"\0--l(?:a|an|ang)?[=\0]([^\0]*)", "\0".join(["", *typed]))
    return found[1] if found and found[1] in languages() else ENGLISH


def _arguments(argv: Sequence[str]) -> argparse.Namespace:
    parser = _parser()
    # A space keeps a list such as -,14,14,3 from being read as an option.
    args, strays = parser.parse_known_args([re.sub(r"^(?=-\d*[,;])", " ", it) for it in argv])
    for stray in strays:
        if stray.startswith("-") or "tiles" not in args:
            parser.error(f"unknown argument {quote(stray)}")
        args.tiles = [*args.tiles, stray]  # Tiles may stand on both sides of an option.
    return args


def _run(_: Speaker, argv: Sequence[str]) -> int:
    try:
        args = _arguments(argv)
    except _MisuseError as error:
        cause, command = error.args
        if _.lang != ENGLISH:
            named = re.findall(r"--[\w-]+|'[^']*'|\b[A-Z]{3,}", cause.split("(choose")[0])
            cause = _("missing or invalid: {arguments}", arguments=", ".join(named))
        raise CommandError("{cause} (see {command} --help)", cause=cause, command=command) from None
    status: int = args.run(_, args)
    return status


def main(argv: Sequence[str] | None = None) -> int:
    """Run the command with these arguments, or the process's, and return its exit status."""
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:  # It was closed before the command started.
            setattr(sys, name, open(os.devnull, mode, encoding="utf-8"))  # noqa: SIM115
    for stream in (sys.stdin, sys.stdout):
        if isinstance(stream, io.TextIOWrapper) and stream.errors != "backslashreplace":
            stream.reconfigure(errors="backslashreplace")
    typed = sys.argv[1:] if argv is None else argv
    speaker = Speaker(_language(typed), short=True)
    try:
        try:
            with stopping_in_good_order():
                return _run(speaker, typed)
        finally:
            print(end="", flush=True)
    except KeyboardInterrupt:
        return _SIGNALLED + signal.SIGINT
    except Stopped as stop:
        return _SIGNALLED + stop.number
    except BrokenPipeError:
        # Python flushes the output again on its way out, so that must have somewhere to go.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return _PIPE_CLOSED
    except (OSError, OkeyError, CommandError) as error:
        complain(explained(speaker, error))
    return BAD_INPUT
