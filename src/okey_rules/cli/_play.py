"""``okey-rules play`` and ``okey-rules replay``."""

from __future__ import annotations

import secrets
import sys
from argparse import Namespace
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from typing import TYPE_CHECKING, Any, Protocol

from okey_rules import Phase, ShowIndicator
from okey_rules._checks import printable
from okey_rules._support._sizes import LONGEST_TEXT
from okey_rules.bots import BotError
from okey_rules.bots._play import drive, seated
from okey_rules.cli._arena import ANY_BOT, find_bot
from okey_rules.cli._files import check_writable, lines, saved_document, write
from okey_rules.cli._human import SEAT, Human, Undo
from okey_rules.cli._terminal import AddArgument, refuse_together, say, undisturbed
from okey_rules.cli._typing import number_or_text, read_rules
from okey_rules.variants import AnyGame, game_of_document, game_of_rules, game_of_state
from okey_rules.words._play import of_card, of_teams
from okey_rules.words._sentences import sentence
from okey_rules.words._speaker import Speaker

if TYPE_CHECKING:
    from okey_rules.variants import AnyRecord, AnyState, AnyView


_MOST_TO_UNDO = 100
"""How many states are kept for ``undo``. No turn has so many plays."""


class GamePlay(Protocol):
    """What the module of each game has for these commands."""

    Seat: Callable[[Iterator[str], Speaker], Human[Any]]

    def with_effects(self, _: Speaker, before: Any, view: Any, told: list[str]) -> list[str]:
        """Given the views before and after an action, and any sentence for it, all that is told."""

    def ending(self, _: Speaker, view: Any) -> list[str]:
        """Given the view at the end of a round, how it ended."""


def add_arguments(add: AddArgument) -> None:
    add("--seed", type=number_or_text, help="decides the game (default: at random)")
    add("--human", action="store_true", help="take seat 0 yourself")
    add("--against", default="greedy", metavar="BOT", help=f"{ANY_BOT} (default: greedy)")
    add("--record", metavar="FILE", help="save the game's record in this file")
    add("--resume", metavar="FILE", help="go on with this record, and save it there")


def add_record(add: AddArgument) -> None:
    add("file", metavar="FILE", help="from play --record; - reads the input")


def _start(args: Namespace, seed: int | str) -> AnyState:
    refuse_together(args, "resume", "seed", "game", "rule")
    if args.resume is not None:
        states: Iterable[AnyState] = read_record(args.resume, None).replay()
        return deque(states, 1)[0]
    rules = read_rules(args)
    return game_of_rules(rules).new_state(seed, rules)


def run_play(_: Speaker, args: Namespace) -> int:
    """Watch a game of bots, or play against them."""
    seed = secrets.randbits(63) if args.seed is None else args.seed
    state, path = _start(args, seed), args.record or args.resume
    if path is not None:  # Better to fail now than after a whole game.
        check_writable(path, args.force or path == args.resume)
    rules, game = state.rules, game_of_state(state)
    bots = [find_bot(args.against, game)] * rules.players
    own: GamePlay = game.part(__package__)
    human = own.Seat(lines(sys.stdin, LONGEST_TEXT), _) if args.human else None
    if human:
        bots[SEAT] = human
    narrator = Narrator(game, _, every_move=args.human)
    latest: deque[AnyState] = deque(maxlen=_MOST_TO_UNDO)

    def watch(state: AnyState) -> None:
        latest.append(state)
        narrator.tell(state.view(SEAT if human else None))
        if human and state.phase in (Phase.ROUND_OVER, Phase.GAME_OVER):
            human.after_round(state, state.view(SEAT))

    try:
        while not (latest and state.is_over):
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
        if path is not None and latest:
            try:
                with undisturbed():
                    write(path, latest[-1].record().to_json() + "\n")
            except OSError:
                _tell_seed(_, args, seed)  # The save failed, so the seed is all that is left.
                raise
    _tell_seed(_, args, seed)
    return 0


def _tell_seed(_: Speaker, args: Namespace, seed: object) -> None:
    if args.resume is None:
        print(_("Seed: {seed}", seed=printable(str(seed))))


def read_record(path: str, encoding: str | None) -> AnyRecord:
    with saved_document(path, encoding) as document:
        return game_of_document(document).record_type.from_dict(document)


def run_replay(_: Speaker, args: Namespace) -> int:
    """Check and narrate a saved record. Exits 2 if it is not valid."""
    record = read_record(args.file, args.encoding)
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


class Narrator:
    """Without ``every_move``, it tells only what bears on the score."""

    def __init__(self, game: AnyGame, speaker: Speaker, every_move: bool) -> None:
        self._own: GamePlay = game.part(__package__)
        self._speaker, self._every_move = speaker, every_move
        self._before: AnyView | None = None

    def tell(self, view: AnyView) -> None:
        """Tell what led from the last view to this one."""
        _, event = self._speaker, view.last_event
        before, self._before = self._before, view
        starred, own = _.with_wild(view.wild), self._own
        lines: list[str] = []
        if before is None or view.round_number != before.round_number:
            say(
                _(
                    "Round {round}: {seat} deals. Indicator {indicator}, wild {wild}.",
                    round=view.round_number,
                    seat=view.dealer,
                    indicator=view.indicator,
                    wild=view.wild,
                )
            )
            if view.shown_by is not None:
                lines.append(_("{Seat} shows {tile}.", seat=view.shown_by, tile=view.indicator))
        elif view.step < before.step:
            lines.append(_("Undone."))
        elif event is not None:
            if self._every_move or isinstance(event.action, ShowIndicator):
                lines.append(sentence(starred, event))
            lines = own.with_effects(starred, before, view, lines)
        if view.phase in (Phase.ROUND_OVER, Phase.GAME_OVER):
            lines += own.ending(starred, view)
            lines += [f"  {line}" for line in of_card(_, view.scorecard())]
            lines += [_("Scores: {scores}", scores=view.scores), *of_teams(_, view)]
        for line in lines:
            say(f"  {line}")
        if view.is_over:
            say(_("Game over. Won by {seats}.", seats=_.seats(view.winners)))
