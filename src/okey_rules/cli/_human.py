"""What a person's seat in ``play --human`` does in either game.

It sees only its own view, and the other hands once a round has ended.
"""

from __future__ import annotations

import sys
from abc import ABC, abstractmethod
from collections.abc import Iterator
from random import Random
from typing import TYPE_CHECKING, Generic, NoReturn, TypeVar

import attrs

from okey_rules import Hand, NotationError, OkeyError, Pattern, Rack, Tile
from okey_rules._checks import quote
from okey_rules.analysis import advise
from okey_rules.cli._terminal import say
from okey_rules.cli._typing import as_tile, read_command, read_pattern, refuse_ambiguous_letter
from okey_rules.render import text
from okey_rules.tiles import read_tile
from okey_rules.words._coach import WHAT_A_POINT_IS
from okey_rules.words._sentences import sentence
from okey_rules.words._speaker import ENGLISH, N_, Speaker

if TYPE_CHECKING:
    from okey_rules.variants import AnyState, AnyView

SEAT = 0

ViewT = TypeVar("ViewT", bound="AnyView")
Moves = list[object]
"""Actions or their texts. Only the first may be illegal."""

_WELCOME = N_(
    "You are seat {number}. R is red, Y yellow, B blue, K black, J a false joker, * a wild.\n"
    "Type help for the rules and the commands."
)
_COMMON_HELP = N_(
    "  draw, take    d, t   draw from the stock, or take the tile on offer\n"
    "  discard R5    R5     end your turn; red 5 works too\n"
    "  sort                 sort by pairs, or by melds again\n"
    "  hint, quit    i, q   ask for a good move; leave the game"
)
_VERBS = {
    "draw": N_("draw"),
    "take": N_("take"),
    "show": N_("show"),
    "pass": N_("pass"),
    "discard": N_("a tile to discard"),
    "finish": N_("finish"),
    "lay": N_("lay"),
    "swap": N_("swap"),
}


class NoMoveError(Exception):
    """What was typed is not a move. The message is the answer to it."""


class Undo(BaseException):
    """The person wants the game back at a step. It is no error, so the driver lets it pass."""

    def __init__(self, step: int) -> None:
        self.step = step


class Human(ABC, Generic[ViewT]):
    """A bot that asks a person."""

    HELP: str
    PLAIN_VERBS: tuple[str, ...] = ("draw", "take", "deal")
    """The moves that name no tile."""
    _has_had_a_hint = False

    def __init__(self, typed: Iterator[str], speaker: Speaker) -> None:
        self._typed, self.speaker = typed, speaker
        self._pattern = Pattern.MELDS
        self._planned: Moves = []
        _ = speaker
        say(_(_WELCOME, number=SEAT))

    @abstractmethod
    def remarks(self, view: ViewT) -> Iterator[str]:
        """What to point out under the rack."""

    @abstractmethod
    def own_moves(self, view: ViewT, verb: str, rest: str) -> Moves:
        """What a command means in this game; empty if it is none of this game's."""

    def help(self, view: ViewT) -> str:
        _ = self.speaker
        return f"{_(self.HELP)}\n{_(_COMMON_HELP)}"

    def is_told(self, view: ViewT) -> bool:
        """Whether the narration of the round's end has shown the hands already."""
        return False

    def more_verbs(self, view: ViewT, legal: set[str]) -> list[str]:
        """Commands for the prompt, besides the verbs of the legal actions."""
        return []

    def __call__(self, view: ViewT, rng: Random) -> object:
        legal = view.legal_actions()
        if self._planned or len(legal) == 1:
            return self._planned.pop(0) if self._planned else legal[0]
        first, *self._planned = self.choose(view)
        return first

    def choose(self, view: ViewT) -> Moves:
        """Show the view, and ask until the answer is legal."""
        _ = self.speaker
        self._show(view)
        while True:
            try:
                moves = self._moves(view, self._ask(self._prompt(view)))
                # A state sampled from the view gives the reason, and can give away nothing.
                view.sample_state(0).apply(str(moves[0]))
            except NoMoveError as answer:
                say(str(answer))
            except OkeyError as error:
                is_exact = isinstance(error, NotationError) and _.lang == ENGLISH
                say(str(error) if is_exact else sentence(_, error))
            else:
                return moves

    def after_round(self, state: AnyState, view: ViewT) -> None:
        _ = self.speaker
        for seat, hand in enumerate(state.hands):
            if hand and seat != state.results[-1].winner and not self.is_told(view):
                held = _("{Seat} held:", seat=seat)
                say(f"  {held}\n    " + self._rack(hand, view, Pattern.MELDS, indent=4))
        while not state.is_over:
            if read_command(self._ask(_("Press Enter for the next round: "))[:100])[0] != "hint":
                return
            say(_("The round is over, so there is no move to advise."))

    def _ask(self, prompt: str) -> str:
        print(prompt, end="", flush=True)
        line = next(self._typed, None)
        if line is None:
            print()
        if line is None or read_command(line[:100]) == ("quit", ""):
            sys.exit()
        return line

    def _prompt(self, view: ViewT) -> str:
        _ = self.speaker
        verbs = dict.fromkeys(str(action).split()[0] for action in view.legal_actions())
        words = [*(_(_VERBS[verb]) for verb in verbs), *self.more_verbs(view, set(verbs))]
        return _("Your move ({moves}): ", moves=", ".join(words))

    def _rack(self, hand: Hand, view: ViewT, pattern: Pattern, indent: int) -> str:
        rack = Rack.of(hand, rows=3, width=18).sorted(view, pattern)
        return text(rack, view.indicator, lang=self.speaker.lang).replace("\n", "\n" + " " * indent)

    def _hand(self, view: ViewT) -> str:
        _ = self.speaker
        indent = len(_("Hand: {tiles}", tiles=""))
        return _("Hand: {tiles}", tiles=self._rack(view.hand, view, self._pattern, indent))

    def _show(self, view: ViewT) -> None:
        _ = self.speaker
        say(f"\n{text(attrs.evolve(view, hand=Hand()), lang=_.lang)}\n{self._hand(view)}")
        if view.offered:
            _ = _.with_wild(view.wild)
            say(_("On offer: {tile}.", tile=view.offered))
        for remark in self.remarks(view):
            say(remark)

    def _moves(self, view: ViewT, line: str) -> Moves:
        _ = self.speaker
        verb, rest = read_command(line)
        refuse_ambiguous_letter(_, rest)
        if verb == "help" or not line.strip():
            raise NoMoveError(self.help(view))
        if verb == "hint":
            hint = sentence(_.with_wild(view.wild), advise(view)[0])
            once, self._has_had_a_hint = [] if self._has_had_a_hint else [_(WHAT_A_POINT_IS)], True
            raise NoMoveError("\n".join([_("Hint: {hint}", hint=hint), *once]))
        if verb == "sort":
            other = next(pattern for pattern in Pattern if pattern is not self._pattern)
            self._pattern = read_pattern(rest) or other
            heading = _("Sorted by {pattern}.", pattern=self._pattern)
            raise NoMoveError(f"{heading}\n{self._hand(view)}")
        if moves := self.own_moves(view, verb, rest):
            return moves
        if verb in ("", "discard", "finish") and (tile := as_tile(rest, view.wild)):
            return [f"discard {tile}"]
        if verb in ("discard", "finish") or (not verb and any(map(str.isdigit, rest))):
            self._ask_for_a_tile(rest, view.wild)
        named = {"take": view.offered, "show": view.indicator}.get(verb)
        if verb in self.PLAIN_VERBS and (not rest or (named and as_tile(rest, view.wild) is named)):
            return [verb]
        raise NoMoveError(_("{typed} is not a move: type help.", typed=quote(line.strip())))

    def _ask_for_a_tile(self, typed: str, wild: Tile) -> NoReturn:
        _ = self.speaker
        if typed:
            read_tile(typed, wild)  # It says what is wrong.
        raise NoMoveError(_("Name the tile to discard, such as R5."))
