"""The command's arguments, and how it ends."""

from __future__ import annotations

import argparse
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
from okey_rules.bots._rosters import BOT_NAMES
from okey_rules.cli import _arena, _checking, _play, _review, _score
from okey_rules.cli._house_rules import number_or_text
from okey_rules.cli._signals import Stopped, stopping_in_good_order
from okey_rules.cli._terminal import BAD_INPUT, CommandError, complain, explained
from okey_rules.variants._finding import CLASSIC, NAMES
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


def _parser() -> _Parser:
    parser = _Parser(
        prog="okey-rules", description="The rules of Okey and of Okey 101.", epilog=_NOTATION
    )
    build = "compiled" if COMPILED else "interpreted"
    parser.add_argument("--version", action="version", version=f"%(prog)s {__version__} ({build})")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)

    def command(name: str, summary: str, more: str) -> _Parser:
        description = f"{summary.capitalize()}. {more}"
        return commands.add_parser(name, help=summary, description=description, epilog=_NOTATION)

    check = command(
        "check",
        "say whether 14 or 15 tiles win, and what would help",
        "With --game 101, say whether up to 22 tiles open. Exits 0 if they do, 1 if not and 2 for "
        "bad input; for a file, with the highest of these.",
    )
    check.set_defaults(run=_checking.run)
    check.add_argument("tiles", nargs="*", metavar="TILES", help="quoted or not")
    check.add_argument(
        "--indicator",
        metavar="TILE",
        help="the tile that lies face up; in a file, for hands that have none",
    )
    check.add_argument(
        "--file", help="check a hand a line, as INDICATOR | TILES; - reads the input"
    )
    check.add_argument(
        "--csv", metavar="FILE", help="check a sheet with a hand a row, and print it with verdicts"
    )
    check.add_argument(
        "--output",
        metavar="FILE",
        help="with --csv, save the checked sheet in this file, ready for a spreadsheet",
    )
    check.add_argument("--json", action="store_true", help="print JSON, one line for each hand")
    check.add_argument("--svg", metavar="FILE", help="also draw the hand in this file")

    bots = f"{', '.join(BOT_NAMES)} or MODULE:NAME"
    play = command(
        "play", "watch a game of bots, or play against them", "Prints each win and the scores."
    )
    play.set_defaults(run=_play.run_play)
    play.add_argument("--seed", type=number_or_text, help="decides the game (default: at random)")
    play.add_argument("--human", action="store_true", help="take seat 0 yourself")
    play.add_argument(
        "--against", default="greedy", metavar="BOT", help=f"{bots} (default: %(default)s)"
    )
    play.add_argument("--record", metavar="FILE", help="save the game's record in this file")

    play.add_argument("--resume", metavar="FILE", help="go on with this record, and save it there")

    replay = command("replay", "check and narrate a saved record", "Exits 2 if it is not valid.")
    replay.set_defaults(run=_play.run_replay)
    replay.add_argument("file", metavar="FILE", help="from play --record; - reads the input")

    review = command(
        "review",
        "find each seat's costliest choices in a saved record",
        "It says what was better, and why. All its figures are estimates.",
    )
    review.set_defaults(run=_review.run)
    _review.add_arguments(review)
    arena = command("arena", "measure bots against each other", "Seats rotate on the same deals.")
    arena.set_defaults(run=_arena.run)
    arena.add_argument(
        "bots",
        nargs="+",
        metavar="BOT",
        help=f"two to four of {bots}",
    )
    arena.add_argument("--games", type=int, default=100, metavar="N", help="(default: 100)")
    arena.add_argument("--jobs", type=int, default=1, metavar="N", help="processes (default: 1)")
    arena.add_argument(
        "--names", nargs="+", metavar="NAME", help="one for each bot, after the bots"
    )
    arena.add_argument("--json", action="store_true", help="print the whole report as JSON")
    arena.add_argument(
        "--seed", type=number_or_text, default=0, help="decides the deals (default: 0)"
    )
    arena.add_argument(
        "--record",
        metavar="FILE",
        help="if a bot fails, save that game in this file",
    )

    for reading in (check, replay, review):
        reading.add_argument(
            "--encoding",
            type=_encoding,
            metavar="NAME",
            help="the encoding of the file to read, such as utf-8 or cp857 (default: a guess)",
        )
    score = command(
        "score",
        "score a round that was played at a real table, or keep a whole game's sheet",
        "Seats count from 0. A list has an entry for each seat, with - for none.",
    )
    score.set_defaults(run=_score.run)
    _score.add_arguments(score)

    for each in commands.choices.values():
        each.add_argument("--lang", choices=languages(), help=f"(default: {ENGLISH})")
    for writing in (check, play, review, arena):
        writing.add_argument(
            "--force", action="store_true", help="replace even a saved game or score sheet"
        )
    for with_rules in (check, play, arena, score):
        with_rules.add_argument("--game", choices=NAMES, help=f"(default: {CLASSIC.name})")
        with_rules.add_argument(
            "--rule",
            action="append",
            default=[],
            metavar="NAME=VALUE",
            help=f"set a house rule; repeatable. Names: {', '.join(attrs.fields_dict(Rules))}. "
            "Okey 101 has its own, such as rounds, escalating and partners",
        )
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
