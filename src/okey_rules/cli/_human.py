"""A person's seat in ``play --human``. It sees its own view, and the other hands after a round."""

from __future__ import annotations

import sys
from collections.abc import Iterator
from random import Random
from typing import Any

import attrs

from okey_rules import (
    Discard,
    Finish,
    Hand,
    NotationError,
    OkeyError,
    Pattern,
    Phase,
    Rack,
    Tile,
    distance,
)
from okey_rules._checks import quote
from okey_rules.cli._terminal import say
from okey_rules.cli._typing import (
    as_tile,
    names_the_wild,
    read_command,
    read_pattern,
    tile_and_group,
)
from okey_rules.render import text
from okey_rules.variants._finding import CLASSIC, Game
from okey_rules.words._sentences import sentence
from okey_rules.words._speaker import ENGLISH, N_, Speaker

SEAT = 0

_WELCOME = N_(
    "You are seat {seat}. R is red, Y yellow, B blue, K black, J a false joker, * a wild.\n"
    "Type help for the rules and the commands."
)
_CLASSIC_HELP = N_(
    "Be the first to hold 14 tiles in melds, or seven pairs. A meld is a run (R4 R5 R6)\n"
    "or a set (R7 Y7 K7), and a wild stands for any tile. The highest score wins.\n"
    "  show, pass    s, p   show the indicator's twin, for a point from each of the others\n"
    "  finish R5     f      discard a tile and win"
)
_101_HELP = N_(
    "Lay your tiles on the table, first as an opening: enough points in melds, or enough\n"
    "pairs. A meld is a run (R4 R5 R6) or a set (R7 Y7 K7), and a wild stands for any tile.\n"
    "A pair is two of the same tile. A tile that you take must be played at once. You are\n"
    "fined for discarding a wild, or a tile that fits the table. The lowest score wins.\n"
    "  open          o      lay your best opening; also open pairs\n"
    "  auto          a      make the best plays of this turn\n"
    "  lay R4 R5 R6  l      lay a group\n"
    "  lay R7 on 2   l R7   add a tile to group 2\n"
    "  swap R5 on 2  w R5   put a tile in a wild's place, and take the wild"
)
_COMMON_HELP = N_(
    "  draw, take    d, t   draw from the stock, or take the tile on offer\n"
    "  discard R5    R5     end your turn; red 5 works too\n"
    "  sort                 sort by pairs, or by melds again\n"
    "  hint, quit    i, q   ask for a good move; leave the game"
)
_IN_HAND = N_("You have {points} in melds, or {pairs}.")
_WITH_THE_TILE = N_("With {tile} in a group, you have {points} in melds, or {pairs}.")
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


class _NoMoveError(Exception):
    """What was typed is no move. This has what to say to it."""


class Human:
    """A bot that asks."""

    def __init__(self, typed: Iterator[str], game: Game, speaker: Speaker) -> None:
        self._typed, self._game, self._speaker = typed, game, speaker
        self._pattern = Pattern.MELDS
        self._planned: list[object] = []
        _ = speaker
        say(_(_WELCOME, seat=SEAT))

    def __call__(self, view: Any, rng: Random) -> Any:
        _, legal = self._speaker, view.legal_actions()
        if self._planned or len(legal) == 1:
            return self._planned.pop(0) if self._planned else legal[0]
        self._show(view)
        while True:
            try:
                first, *self._planned = self._moves(view, self._ask(self._prompt(view)))
                # A state sampled from the view gives the reason, and can give away nothing.
                view.sample_state(0).apply(first)
            except _NoMoveError as answer:
                say(str(answer))
            except OkeyError as error:
                is_exact = isinstance(error, NotationError) and _.lang == ENGLISH
                say(str(error) if is_exact else sentence(_, error))
            else:
                return first

    def after_round(self, state: Any) -> None:
        _ = self._speaker
        for seat, hand in enumerate(state.hands):
            if hand and seat != state.results[-1].winner:
                held = _("Seat {seat} held:", seat=seat)
                say(f"  {held}\n    " + self._rack(hand, state, Pattern.MELDS, indent=4))
        if not state.is_over:
            self._ask(_("Press Enter for the next round: "))

    def _ask(self, prompt: str) -> str:
        print(prompt, end="", flush=True)
        line = next(self._typed, None)
        if line is None:
            print()
        if line is None or read_command(line[:100]) == ("quit", ""):
            sys.exit()
        return line

    def _prompt(self, view: Any) -> str:
        _ = self._speaker
        verbs = dict.fromkeys(str(action).split()[0] for action in view.legal_actions())
        words = [_(_VERBS[verb]) for verb in verbs]
        if verbs.keys() & {"lay", "swap"}:
            words += [_("auto")] if view.opened[SEAT] else [_("open"), _("auto")]
        return _("Your move ({moves}): ", moves=", ".join(words))

    def _rack(self, hand: Hand, table: Any, pattern: Pattern, indent: int) -> str:
        rack, indicator = Rack.of(hand, rows=3, width=18), table.indicator
        if self._game is CLASSIC:
            rack = rack.sorted(indicator, pattern, table.rules.high_one)
        else:
            rack = rack.sorted(indicator, pattern, high_one=False, goal="points")
        return text(rack, indicator).replace("\n", "\n" + " " * indent)

    def _hand(self, view: Any) -> str:
        _ = self._speaker
        indent = len(_("Hand: {tiles}", tiles=""))
        return _("Hand: {tiles}", tiles=self._rack(view.hand, view, self._pattern, indent))

    def _show(self, view: Any) -> None:
        _ = self._speaker
        say(f"\n{text(attrs.evolve(view, hand=None), lang=_.lang)}\n{self._hand(view)}")
        if view.offered:
            say(_("On offer: {tile}.", tile=view.offered))
        if finishes := self._finishes(view):
            say(_("You can finish with: {tiles}.", tiles=finishes))
        if self._game is CLASSIC:
            return
        if not view.opened[SEAT] and not view.plays:
            melds, pairs = (self._best_opening(view, pattern) for pattern in Pattern)
            points = _.points(melds.points if melds else 0)
            count = _.amount(len(pairs.groups) if pairs else 0, Pattern.PAIRS)
            has = _WITH_THE_TILE if view.owed else _IN_HAND
            say(_(has, tile=view.owed, points=points, pairs=count))
        fined = tuple(tile for tile in dict.fromkeys(view.hand) if view.fine_for(tile))
        if fined and view.phase is Phase.DISCARD:
            say(_("Fined if discarded: {tiles}.", tiles=fined))

    def _finishes(self, view: Any) -> tuple[Tile, ...]:
        return tuple(it.tile for it in view.legal_actions() if isinstance(it, Finish))

    def _best_opening(self, view: Any, pattern: Pattern) -> Any:
        best_opening = self._game.load().best_opening
        return best_opening(view.hand, view.indicator, pattern=pattern, using=view.owed)

    def _moves(self, view: Any, line: str) -> list[Any]:
        """The actions that a line asks for, or their texts. Only the first may be illegal."""
        _, is_classic = self._speaker, self._game is CLASSIC
        verb, rest = read_command(line)
        if verb in ("", "discard", "finish") and names_the_wild(rest):
            rest = view.wild
        if verb == "help" or not line.strip():
            raise _NoMoveError(
                f"{_(_CLASSIC_HELP if is_classic else _101_HELP)}\n{_(_COMMON_HELP)}"
            )
        if verb == "hint":
            raise _NoMoveError(self._hint(view))
        if verb == "sort":
            other = next(pattern for pattern in Pattern if pattern is not self._pattern)
            self._pattern = read_pattern(rest) or other
            heading = _("Sorted by {pattern}.", pattern=self._pattern)
            raise _NoMoveError(f"{heading}\n{self._hand(view)}")
        if verb in ("", "discard", "finish") and (tile := as_tile(rest)):
            wins = verb == "finish" or (not verb and tile in self._finishes(view))
            return [Finish(tile) if wins and is_classic else Discard(tile)]
        if verb == "finish" and not rest and (finishes := self._finishes(view)):
            return [Finish(view.wild if view.wild in finishes else finishes[0])]
        if verb in ("discard", "finish") or (
            not verb and any(map(str.isdigit, rest)) and is_classic
        ):
            if rest:
                Tile.parse(rest)  # It says what is wrong.
            raise _NoMoveError(_("Name the tile to discard, such as R5."))
        if not is_classic and (plays := self._plays(view, verb, rest)):
            return plays
        named = {"take": view.offered, "show": view.indicator}.get(verb)
        is_plain = verb in ("draw", "take", "deal") or (is_classic and verb in ("show", "pass"))
        if is_plain and (not rest or (named and as_tile(rest) is named)):
            return [verb]
        raise _NoMoveError(_("{typed} is not a move: type help.", typed=quote(line.strip())))

    def _plays(self, view: Any, verb: str, rest: str) -> list[Any]:
        _ = self._speaker
        if verb == "open":
            return self._opening(view, read_pattern(rest))
        if verb == "auto":
            if plays := list(self._game.load().best_plays(view)):
                return plays
            raise _NoMoveError(_("There is nothing to play: discard a tile."))
        is_play = verb in ("lay", "swap") if verb else any(map(str.isdigit, rest))
        if not (is_play and rest):
            return []
        verb = verb or "lay"
        if placed := tile_and_group(rest):
            return [f"{verb} {placed[0]} on {placed[1]}"]
        if tile := as_tile(rest):
            if tile not in view.hand or not view.opened[SEAT]:
                return [f"{verb} {tile} on 0"]  # Its refusal says why.
            fits = [
                action
                for action in view.legal_actions()
                if str(action).startswith(verb) and getattr(action, "tile", None) is tile
            ]
            if len(fits) == 1:
                return fits
            choices = ", ".join(map(str, fits))
            raise _NoMoveError(
                _("Say which: {choices}.", choices=choices)
                if fits
                else _("{tile} cannot be played that way now.", tile=tile)
            )
        return [f"{verb} {rest}"]

    def _opening(self, view: Any, wanted: Pattern | None) -> list[Any]:
        _, okey101 = self._speaker, self._game.load()
        plays = list(okey101.best_plays(view))  # Before the draw, its refusal says why.
        verdicts = []
        for pattern in [wanted] if wanted else Pattern:
            best = self._best_opening(view, pattern)
            verdicts.append(okey101.check_opening(view, best.groups if best else ()))
            if verdicts[-1].actions:
                return list(verdicts[-1].actions)
        # Melds that go out below the mark need not be those that are worth most.
        if plays and not wanted and not view.opened[SEAT]:
            return plays
        problem = verdicts[0].problems[0]
        # No groups at all are judged as melds.
        if wanted and problem.pattern not in (None, wanted):
            raise _NoMoveError(_("You could not open that way."))
        raise _NoMoveError(sentence(_, problem))

    def _hint(self, view: Any) -> str:
        _, bots = self._speaker, self._game.load_bots()
        # The expert of Okey 101 may put off its opening, which would puzzle a beginner.
        action = None if self._game is CLASSIC else bots.greedy_bot(view, Random(0))
        if action is None or isinstance(action, Discard):
            action = bots.expert_bot(view, Random(0))
        hint = sentence(_, action)
        if self._game is CLASSIC and (
            away := distance(view.hand, view.indicator, rules=view.rules)
        ):
            hint += " " + _("You are {away} from a win.", away=_.tiles(away))
        return _("Hint: {hint}", hint=hint)
