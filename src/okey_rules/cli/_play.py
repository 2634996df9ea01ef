"""``okey-rules play`` and ``okey-rules replay``."""

from __future__ import annotations

import secrets
import sys
from argparse import Namespace
from pathlib import Path
from random import Random

from okey_rules import Action, Discard, GameState, OkeyError, PlayerView, Record, parse_action
from okey_rules._checks import printable
from okey_rules.bots import Bot, BotError, greedy_bot
from okey_rules.bots._play import states
from okey_rules.cli._files import mended, opened, write_record
from okey_rules.cli._house_rules import read_rules
from okey_rules.cli._narration import narrate
from okey_rules.cli._terminal import count, say
from okey_rules.game._json import LONGEST_JSON
from okey_rules.render import text

_HUMAN_SEAT = 0


def _human(view: PlayerView, rng: Random) -> Action:
    legal = view.legal_actions()
    moves = dict.fromkeys(
        "discard TILE" if isinstance(move, Discard) else str(move) for move in legal
    )
    say(text(view))
    while True:
        print(f"Your move ({', '.join(moves)}): ", end="", flush=True)
        line = sys.stdin.readline()
        if not line:
            print()
            sys.exit()
        try:
            action = parse_action(line.strip())
            # A state sampled from the view gives the reason, and can give away nothing.
            view.sample_state(0).apply(action)
        except OkeyError as error:
            say(str(error))
        else:
            return action


def run_play(args: Namespace) -> int:
    rules = read_rules(args.rule)
    seed = secrets.randbits(63) if args.seed is None else args.seed
    state = GameState.new(seed, rules=rules)
    if args.record is not None:
        Path(args.record).open("a").close()  # Better to fail now than after a whole game.
    bots: list[Bot] = [greedy_bot] * rules.players
    seat = _HUMAN_SEAT if args.human else None
    if seat is not None:
        bots[seat] = _human
        say(f"You are seat {seat}. R is red, Y yellow, B blue, K black, J a false joker, * a wild.")
    try:
        for state in states(bots, seed, rules):
            narrate(state.view(seat), first=not state.step, every_move=args.human)
    except BotError as error:
        # The human is no bot at fault when the terminal fails or the input ends.
        raise error.__cause__ or error from None
    finally:
        if args.record is not None:
            write_record(args.record, state.record())
    print(f"Seed: {printable(str(seed))}")
    return 0


def run_replay(args: Namespace) -> int:
    with opened(args.file) as file:
        record = Record.from_json(mended(file.read(LONGEST_JSON + 1)))
    for state in record.replay():
        narrate(state.view(None), first=state is record.start, every_move=True)
    unfinished = "" if state.is_over else " The game is not over."
    say(f"The record is valid: {count(len(record.actions), 'action')}.{unfinished}")
    return 0
