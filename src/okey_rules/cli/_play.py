"""``okey-rules play`` and ``okey-rules replay``."""

from __future__ import annotations

import secrets
import sys
from argparse import Namespace
from collections import deque
from typing import TYPE_CHECKING

from okey_rules import Phase
from okey_rules._checks import printable
from okey_rules._support._sizes import LONGEST_JSON, LONGEST_TEXT
from okey_rules.bots import BotError
from okey_rules.bots._play import drive, seated
from okey_rules.cli._arena import find_bot
from okey_rules.cli._files import check_writable, lines, opened, write
from okey_rules.cli._house_rules import read_rules
from okey_rules.cli._human import SEAT, Undo
from okey_rules.cli._narration import Narrator
from okey_rules.cli._parts import parts_of
from okey_rules.cli._signals import undisturbed
from okey_rules.cli._terminal import say
from okey_rules.documents._json import read_json
from okey_rules.variants._finding import game_named, game_of_document, game_of_state
from okey_rules.words._speaker import Speaker

if TYPE_CHECKING:
    from okey_rules.variants._protocol import AnyRecord, AnyState


_MOST_TO_UNDO = 100
"""How many states are kept for ``undo``. No turn has so many plays."""


def run_play(args: Namespace) -> int:
    rules, game, speaker = read_rules(args), game_named(args.game), Speaker(args.lang, short=True)
    seed = secrets.randbits(63) if args.seed is None else args.seed
    if args.record is not None:
        check_writable(args.record)  # Better to fail now than after a whole game.
    parts = parts_of(game)
    bots = [find_bot(args.against, game)] * rules.players
    human = parts.seat(lines(sys.stdin, LONGEST_TEXT), speaker) if args.human else None
    if human:
        bots[SEAT] = human
    narrator = Narrator(game, speaker, every_move=args.human)
    latest: deque[AnyState] = deque(maxlen=_MOST_TO_UNDO)

    def watch(state: AnyState) -> None:
        latest.append(state)
        narrator.tell(state.view(SEAT if human else None))
        if human and state.phase in (Phase.ROUND_OVER, Phase.GAME_OVER):
            human.after_round(state, state.view(SEAT))

    try:
        state = game.new_state(seed, rules)
        while not state.is_over:
            try:
                state = drive(state, seated(bots, rules), seed, watch=watch)
            except Undo as undo:
                while (state := latest.pop()).step > undo.step:
                    pass
    except BotError as error:
        if not human or error.seat != SEAT:
            raise
        # The human is no bot at fault when the terminal fails or the input ends.
        raise error.__cause__ or error from None
    finally:
        if args.record is not None and latest:
            _save(args.record, latest[-1], seed)
    _tell_seed(seed)
    return 0


def _tell_seed(seed: object) -> None:
    print(f"Seed: {printable(str(seed))}")


def _save(path: str, state: AnyState, seed: object) -> None:
    try:
        with undisturbed():
            write(path, state.record().to_json() + "\n")
    except OSError:
        _tell_seed(seed)  # It is all that is left of the game.
        raise


def read_record(args: Namespace) -> AnyRecord:
    with opened(args.file, args.encoding) as file:
        document = read_json(file.read(LONGEST_JSON + 1))
    return game_of_document(document).record_type.from_dict(document)


def run_replay(args: Namespace) -> int:
    _, record = Speaker(args.lang, short=True), read_record(args)
    narrator = Narrator(game_of_state(record.start), _, every_move=True)
    for state in record.replay():
        narrator.tell(state.view(None))
    valid = _.ngettext(
        "The record is valid: {count} action.",
        "The record is valid: {count} actions.",
        len(record.actions),
    )
    say(valid if state.is_over else f"{valid} {_('The game is not over.')}")
    return 0
