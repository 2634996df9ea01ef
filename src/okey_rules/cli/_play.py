"""``okey-rules play`` and ``okey-rules replay``."""

from __future__ import annotations

import secrets
import sys
from argparse import Namespace
from collections.abc import Iterator
from functools import partial
from random import Random

from okey_rules import Action, Discard, GameState, OkeyError, PlayerView, Record, parse_action
from okey_rules._checks import printable
from okey_rules._sizes import LONGEST_JSON, LONGEST_TEXT
from okey_rules.bots import Bot, BotError, greedy_bot, play
from okey_rules.cli._files import check_writable, lines, opened, write
from okey_rules.cli._house_rules import read_rules
from okey_rules.cli._narration import narrate
from okey_rules.cli._signals import undisturbed
from okey_rules.cli._terminal import count, say
from okey_rules.render import text

_HUMAN_SEAT = 0


def _human(typed: Iterator[str], view: PlayerView, rng: Random) -> Action:
    legal = view.legal_actions()
    moves = dict.fromkeys(
        "discard TILE" if isinstance(move, Discard) else str(move) for move in legal
    )
    say(text(view))
    while True:
        print(f"Your move ({', '.join(moves)}): ", end="", flush=True)
        line = next(typed, None)
        if line is None:
            print()
            sys.exit()
        try:
            action = parse_action(line)
            # A state sampled from the view gives the reason, and can give away nothing.
            view.sample_state(0).apply(action)
        except OkeyError as error:
            say(str(error))
        else:
            return action


def run_play(args: Namespace) -> int:
    rules = read_rules(args.rule)
    seed = secrets.randbits(63) if args.seed is None else args.seed
    if args.record is not None:
        check_writable(args.record)  # Better to fail now than after a whole game.
    bots: list[Bot] = [greedy_bot] * rules.players
    seat = _HUMAN_SEAT if args.human else None
    if seat is not None:
        bots[seat] = partial(_human, lines(sys.stdin, LONGEST_TEXT))
        say(f"You are seat {seat}. R is red, Y yellow, B blue, K black, J a false joker, * a wild.")
    latest: list[GameState] = []

    def watch(state: GameState) -> None:
        latest[:] = [state]
        narrate(state.view(seat), first=not state.step, every_move=args.human)

    try:
        play(bots, seed, rules=rules, watch=watch)
    except BotError as error:
        # The human is no bot at fault when the terminal fails or the input ends.
        raise error.__cause__ or error from None
    finally:
        if args.record is not None and latest:
            _save(args.record, latest[0], seed)
    _tell_seed(seed)
    return 0


def _tell_seed(seed: object) -> None:
    print(f"Seed: {printable(str(seed))}")


def _save(path: str, state: GameState, seed: object) -> None:
    try:
        with undisturbed():
            write(path, state.record().to_json() + "\n")
    except OSError:
        _tell_seed(seed)  # It is all that is left of the game.
        raise


def run_replay(args: Namespace) -> int:
    with opened(args.file) as file:
        record = Record.from_json(file.read(LONGEST_JSON + 1))
    for state in record.replay():
        narrate(state.view(None), first=state is record.start, every_move=True)
    unfinished = "" if state.is_over else " The game is not over."
    say(f"The record is valid: {count(len(record.actions), 'action')}.{unfinished}")
    return 0
