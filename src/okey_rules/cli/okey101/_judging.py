"""What ``check --game 101`` says of one hand."""

from __future__ import annotations

from typing import ClassVar

from okey_rules import Arrangement, Hand, Pattern, Tile, okey101, to_data, wild_for
from okey_rules._support._sizes import LARGEST_HAND
from okey_rules.cli._terminal import LOSES, WINS
from okey_rules.render import svg, text
from okey_rules.solver._holding import wrong_count
from okey_rules.tiles._hand import read_hand
from okey_rules.words._speaker import N_, Speaker


def _going_out(hand: Hand, indicator: Tile, rules: okey101.Rules) -> Arrangement | None:
    """Melds that leave just one tile. They open even if they are below the threshold."""
    if len(hand) < LARGEST_HAND:
        return None
    hands = [hand, *[None] * (rules.players - 1)]
    state = okey101.GameState.from_position(
        indicator=indicator, hands=hands, to_move=0, rules=rules
    )
    for play in okey101.best_plays(state.view(0)):
        state = state.apply(play)
    if len(state.hands[0]) > 1:
        return None
    points = sum(face.number or 0 for group in state.table for face in group.faces)
    return Arrangement(state.table, state.hands[0], points)


class Openings:
    """The best opening by melds and by pairs, each of which keeps a tile to discard."""

    columns: ClassVar[tuple[str, ...]] = ("opens", "pattern", "points", "pairs")
    summary: ClassVar[str] = N_("{rows}: {good} opening, {poor} not opening, {bad} bad")

    def __init__(self, tiles: Hand | str, indicator: str, rules: okey101.Rules) -> None:
        self._rules = rules
        self.indicator = Tile.parse(indicator)
        twin = rules.twin_pairs != "never"  # Under "dealt", the hand is taken to be as dealt.
        self.hand = read_hand(tiles, wild_for(indicator), self.indicator if twin else None)
        if not 0 < len(self.hand) <= LARGEST_HAND:
            raise wrong_count(len(self.hand), 1, LARGEST_HAND)
        self.best = {
            pattern: okey101.best_opening(self.hand, self.indicator, pattern=pattern, twin=twin)
            for pattern in Pattern
        }
        self.pairs = len(self.best[Pattern.PAIRS].groups)
        self.opens = {
            Pattern.MELDS: self.points >= rules.opening_points,
            Pattern.PAIRS: self.pairs >= rules.opening_pairs,
        }
        self.goes_out = (
            None if any(self.opens.values()) else _going_out(self.hand, self.indicator, rules)
        )
        if self.goes_out:
            self.best[Pattern.MELDS], self.opens[Pattern.MELDS] = self.goes_out, True
        self.pattern = next((pattern for pattern in Pattern if self.opens[pattern]), None)
        self.status = WINS if self.pattern else LOSES

    @property
    def points(self) -> int:
        return self.best[Pattern.MELDS].points

    @classmethod
    def cells(cls, hand: Hand, indicator: str, rules: okey101.Rules) -> tuple[int, list[str]]:
        found = cls(hand, indicator, rules)
        opens = "true" if found.pattern else "false"
        return found.status, [opens, found.pattern or "", str(found.points), str(found.pairs), ""]

    def as_json(self) -> dict[str, object]:
        return {
            "indicator": self.indicator,
            "wild": wild_for(self.indicator),
            "tiles": to_data(self.hand),
            "opens": self.pattern is not None,
            "to_open": [self._rules.opening_points, self._rules.opening_pairs],
            **{it: {"opens": self.opens[it], **to_data(self.best[it])} for it in Pattern},
        }

    def headline(self, _: Speaker) -> str:
        points, pairs = _.points(self.points), _.amount(self.pairs, Pattern.PAIRS)
        if self.goes_out:
            return _("Opens with melds, by going out: {points}", points=points)
        if self.pattern is None:
            return _("Does not open: {points}, {pairs}", points=points, pairs=pairs)
        if all(self.opens.values()):
            return _(
                "Opens with melds ({points}) or with pairs ({pairs})", points=points, pairs=pairs
            )
        worth = points if self.pattern is Pattern.MELDS else pairs
        return _("Opens with {pattern} ({worth})", pattern=self.pattern, worth=worth)

    def details(self, _: Speaker) -> list[str]:
        melds, pairs = (
            text(best, self.indicator, lang=_.lang) if best.groups else _("none")
            for best in self.best.values()
        )
        points, count = _.points(self._rules.opening_points), self._rules.opening_pairs
        return [
            _(
                "Melds, {worth} of {needed}: {layout}",
                worth=self.points,
                needed=points,
                layout=melds,
            ),
            _("Pairs, {worth} of {needed}: {layout}", worth=self.pairs, needed=count, layout=pairs),
        ]

    def picture(self, _: Speaker) -> str:
        best = self.best[self.pattern or Pattern.MELDS]
        return svg(best, self.indicator, title=self.headline(_), lang=_.lang)
