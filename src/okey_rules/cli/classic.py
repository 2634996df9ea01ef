"""The parts of the command that are for classic Okey alone."""

from __future__ import annotations

from collections.abc import Iterator

from okey_rules import Finish, Hand, PlayerView, Rules, Tile, check_hand, distance, solve
from okey_rules._support._sizes import FULL_HAND_SIZE, HAND_SIZE
from okey_rules.cli._human import Human, Moves
from okey_rules.cli._typing import as_tile
from okey_rules.render import text
from okey_rules.words._sentences import sentence
from okey_rules.words._speaker import N_, Speaker

_FORMS = {
    "gains": N_("At this table the winner, or whoever shows, gains the points instead."),
    "leftovers": N_(
        "At this table you pay for tiles left out of melds, and the lowest score wins."
    ),
}


def _finishes(view: PlayerView) -> tuple[Tile, ...]:
    return tuple(it.tile for it in view.legal_actions() if isinstance(it, Finish))


class Seat(Human[PlayerView]):
    HELP = N_(
        "Be the first to hold 14 tiles in melds, or seven pairs. A meld is a run (R4 R5 R6)\n"
        "or a set (R7 Y7 K7), and a wild stands for any tile. The highest score wins.\n"
        "  show, pass    s, p   show the indicator's twin, for a point from each of the others\n"
        "  finish R5     f      discard a tile and win"
    )
    PLAIN_VERBS = (*Human.PLAIN_VERBS, "show", "pass")

    def help(self, view: PlayerView) -> str:
        _ = self.speaker
        form = _FORMS.get(view.rules.scoring)
        return super().help(view) + (f"\n{_(form)}" if form else "")

    def is_told(self, view: PlayerView) -> bool:
        return view.results[-1].layouts is not None

    def remarks(self, view: PlayerView) -> Iterator[str]:
        _ = self.speaker.with_wild(view.wild)
        if finishes := _finishes(view):
            yield _("You can finish with: {tiles}.", tiles=finishes)

    def own_moves(self, view: PlayerView, verb: str, rest: str) -> Moves:
        tile, finishes = as_tile(rest, view.wild), _finishes(view)
        if tile and (verb == "finish" or (not verb and tile in finishes)):
            return [Finish(tile)]
        if verb == "finish" and not rest and finishes:
            return [Finish(view.wild if view.wild in finishes else finishes[0])]
        return []


def ending(_: Speaker, view: PlayerView) -> list[str]:
    result = view.results[-1]
    told = [sentence(_, result)]
    if result.win:
        told = [f"{told[0].removesuffix('.')}: {text(result.win, result.indicator, lang=_.lang)}"]
    for seat, layout in enumerate(result.layouts or ()):
        if layout is not None:
            tiles = text(layout, result.indicator, lang=_.lang)
            told.append(f"{_('{Seat} held:', seat=seat)} {tiles}")
    return told


def with_effects(_: Speaker, before: PlayerView, view: PlayerView, told: list[str]) -> list[str]:
    return told


COLUMNS = ("wins", "pattern", "distance")
SUMMARY = N_("{rows}: {good} winning, {poor} not winning, {bad} bad")


def cells(hand: Hand, indicator: Tile, rules: Rules) -> list[str]:
    """A sheet needs little of a report, so 14 tiles get only that part, which is much quicker."""
    if len(hand) == HAND_SIZE:
        away = distance(hand, indicator, rules=rules)
        win = None if away else solve(hand, indicator, rules=rules)
    elif len(hand) == FULL_HAND_SIZE and (away := distance(hand, indicator, rules=rules)):
        win = None
    else:
        win, away = check_hand(hand, indicator, rules=rules).win, 0
    return ["true", win.pattern, "0"] if win else ["false", "", str(away)]
