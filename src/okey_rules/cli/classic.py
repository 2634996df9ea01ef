"""The parts of the command that are for classic Okey alone."""

from __future__ import annotations

from collections.abc import Iterator
from typing import ClassVar

from okey_rules import (
    Finish,
    Hand,
    PlayerView,
    Rules,
    Tile,
    arrange,
    distance,
    improving,
    nearest,
    rank_discards,
    solve,
    to_data,
    wild_for,
    winning_discards,
)
from okey_rules._support._sizes import FULL_HAND_SIZE, HAND_SIZE
from okey_rules.cli._human import Human, Moves
from okey_rules.cli._parts import Parts
from okey_rules.cli._terminal import LOSES, WINS
from okey_rules.cli._typing import as_tile
from okey_rules.render import svg, text
from okey_rules.solver._holding import wrong_count
from okey_rules.tiles._hand import read_hand
from okey_rules.words._sentences import sentence
from okey_rules.words._speaker import N_, Speaker, lined_up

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


_DISCARDS_SHOWN = 5
_LOSING = [(LOSES, ["false", "", str(away), ""]) for away in range(HAND_SIZE + 1)]


def _check_size(hand: Hand) -> int:
    size = len(hand)
    if size not in (HAND_SIZE, FULL_HAND_SIZE):
        raise wrong_count(size, HAND_SIZE, FULL_HAND_SIZE)
    return size


class Analysis:
    """What the solver says of 14 or 15 tiles."""

    columns: ClassVar[tuple[str, ...]] = ("wins", "pattern", "distance")
    summary: ClassVar[str] = N_("{rows}: {good} winning, {poor} not winning, {bad} bad")

    @staticmethod
    def cells(hand: Hand, indicator: str, rules: Rules) -> tuple[int, list[str]]:
        """The status, and what a sheet gets under `columns` and ``error``."""
        size = _check_size(hand)
        if away := distance(hand, indicator, rules=rules):
            return _LOSING[away]
        if size == FULL_HAND_SIZE:
            points = winning_discards(hand, indicator, rules=rules)
            hand -= max(points, key=points.__getitem__)
        win = solve(hand, indicator, rules=rules)
        assert win is not None
        return WINS, ["true", win.pattern, "0", ""]

    def __init__(self, tiles: str, indicator: str, rules: Rules) -> None:
        self._rules = rules
        self.indicator = Tile.parse(indicator)
        self.hand = kept = read_hand(tiles, wild_for(indicator))
        full = _check_size(kept) == FULL_HAND_SIZE
        self.options = rank_discards(self.hand, indicator, rules=rules) if full else ()
        self.finishes = winning_discards(self.hand, indicator, rules=rules) if full else {}
        if full:
            kept -= self.options[0].tile
        self.nearest = nearest(kept, indicator, rules=rules)
        self.improving = improving(kept, indicator, rules=rules)
        self.distance = len(self.nearest.missing)
        self.status = LOSES if self.distance else WINS

    def as_json(self) -> dict[str, object]:
        fields = {
            "indicator": self.indicator,
            "wild": wild_for(self.indicator),
            "tiles": self.hand,
            "wins": not self.distance,
            "distance": self.distance,
            "win": None if self.distance else self.nearest.win,
            "nearest": self.nearest if self.distance else None,
            "improving": self.improving,
        }
        data = {name: to_data(value) for name, value in fields.items()}
        if self.options:
            data |= {"winning_discards": self.finishes, "discards": to_data(self.options)}
        return data

    def headline(self, _: Speaker) -> str:
        away, win = _.tiles(self.distance), self.nearest.win
        if self.finishes:
            each = (f"{_.name(tile)} ({_.points(it)})" for tile, it in self.finishes.items())
            return _("Wins by discarding {tiles}", tiles=", ".join(each))
        if self.distance and self.options:
            return _("No discard wins: {away} away", away=away)
        if self.distance:
            return _("Does not win: {away} away", away=away)
        layout = text(win, self.indicator, lang=_.lang)
        return _("Wins with {pattern}: {layout}", pattern=win.pattern, layout=layout)

    def details(self, _: Speaker) -> list[str]:
        layout = text(self.nearest.win, self.indicator, lang=_.lang)
        discard = self.options[0].tile if self.options else None
        if not self.distance:
            return (
                [_("Layout after {tile}: {layout}", tile=discard, layout=layout)] if discard else []
            )
        words = N_("Nearest win after {tile}: {layout}") if discard else N_("Nearest win: {layout}")
        found = [
            _(words, tile=discard, layout=layout),
            _("Missing: {tiles}", tiles=self.nearest.missing),
            _("Spare: {tiles}", tiles=self.nearest.spare),
        ]
        if not self.options:
            return [*found, _("Tiles that help: {tiles}", tiles=self.improving)]
        rows = [
            [
                _.name(it.tile),
                _(
                    "{distance} away, {outs}: {tiles}",
                    distance=it.distance,
                    outs=_.ngettext("{count} out", "{count} outs", it.outs),
                    tiles=it.improving,
                ),
            ]
            for it in self.options[:_DISCARDS_SHOWN]
        ]
        return [*found, _("Best discards:"), *(f"  {it}" for it in lined_up(rows, "<<", " "))]

    def picture(self, _: Speaker) -> str:
        if self.distance:
            best = arrange(self.hand, self.indicator, rules=self._rules)
            return svg(best, self.indicator, title=self.headline(_), lang=_.lang)
        win, discard = self.nearest.win, self.options[0].tile if self.options else None
        words = (
            N_("Wins with {pattern} after discarding {tile}")
            if discard
            else N_("Wins with {pattern}")
        )
        return svg(
            win, self.indicator, title=_(words, pattern=win.pattern, tile=discard), lang=_.lang
        )


PARTS = Parts(Analysis, Seat, lambda _, before, view, told: told, ending)
