"""The choices of classic Okey, weighed.

The network judges 14 tiles at some moment. It gives a chance for each of `OUTCOMES`, and then what
the seat's own hand and the others' will count, multiplied as under ``"leftovers"``.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, Final, final

from okey_rules._support._sizes import HAND_SIZE
from okey_rules.analysis._choice import Choice, best_of
from okey_rules.analysis._network import Network
from okey_rules.analysis._shapes import Unseen
from okey_rules.analysis.classic._inputs import KEEP_ALL, Prospect, Prospects, setting_inputs
from okey_rules.analysis.classic._stakes import OUTCOMES as OUTCOMES
from okey_rules.analysis.classic._stakes import stakes_of
from okey_rules.classic._actions import FINISHES, PASS, SHOW
from okey_rules.engine._actions import DISCARDS, DRAW, TAKE, Discard
from okey_rules.engine._estimates import Reason
from okey_rules.engine._phase import Phase
from okey_rules.engine._seats import right_of
from okey_rules.rules import form_of, multiplier_of
from okey_rules.solver._hints import unseen_tiles
from okey_rules.solver._holding import Holding
from okey_rules.solver._wins import EITHER, finishing_tiles, points_for, winning_pattern
from okey_rules.solver.laying._openings import face_bit
from okey_rules.tiles import Tile
from okey_rules.tiles._bag import bag_of
from okey_rules.tiles._hand import bag_in
from okey_rules.tiles._indicator import read_indicator

if TYPE_CHECKING:
    pass

A_COUNT: Final = 30.0
"""The network's counts are in units of this."""
_OWN_WINS: Final = 4
_ENDINGS: Final = len(OUTCOMES)


@final
class ClassicJudge:
    def __init__(self, view: Any, network: Network) -> None:
        self._view = view
        self._network = network
        self._rules = view.rules
        self._players: int = view.rules.players
        self._seat: int = view.seat
        self._hand = Holding(bag_in(view.hand), read_indicator(view.indicator), view.rules.high_one)
        self._unseen_tiles = unseen_tiles(self._hand, bag_of(list(view.seen)))
        self._unseen = Unseen(self._hand.with_bag(self._unseen_tiles))
        self._stakes: Any = stakes_of(view.rules, view.indicator)

    def standing(self) -> Choice:
        view, hand = self._view, self._hand
        if view.phase is Phase.SHOW:
            found = self._at_the_start()
        else:
            wait = (self._seat - view.current_player) % self._players
            found = self._waiting(wait, view.phase is Phase.DISCARD)
        may_show = hand.bag.count(hand.indicator.tile) > 0 and self._seat in self._yet_to_show()
        found.points += self._stakes.showings[0] if may_show else self._showing()
        return found

    def choices(self, likely: bool) -> list[Choice]:
        view, legal = self._view, self._view.legal_actions()
        if view.phase is Phase.DISCARD:
            choices = self._discards(self._hand, likely)
        elif view.phase is Phase.SHOW:
            choices = [self._at_the_start().after(PASS, 0.0)]
        else:
            choices = [self._drawing()]
            if view.offered is not None:
                taken = self._hand.with_bag(self._hand.bag.plus(view.offered))
                choices.append(best_of(self._discards(taken, likely)).after(TAKE, 0.0))
        if SHOW in legal:
            return [best_of(choices).after(SHOW, self._stakes.showings[0]), *choices]
        showing = self._showing()
        for choice in choices:
            choice.points += showing
        return choices

    def weigh(self, actions: Sequence[Any]) -> Choice | None:
        return next(it for it in self.choices(False) if it.actions[0] == actions[0])

    def _yet_to_show(self) -> list[int]:
        """The seats that will still get their chance to show the twin."""
        view, players = self._view, self._players
        order = [(view.dealer + 1 + place) % players for place in range(players)]
        if view.phase is Phase.SHOW:
            return order[order.index(view.current_player) :]
        if view.shown_by is not None or self._rules.show != "first_turn":
            return []
        return order[view.turn + (view.turn > 0 and view.phase is Phase.DISCARD) :]

    def _showing(self) -> float:
        """The reward from a showing that has been made, or that another seat may yet make."""
        showings: list[float] = self._stakes.showings
        shown_by: int | None = self._view.shown_by
        if shown_by is not None:
            return showings[(shown_by - self._seat) % self._players]
        if not self._unseen_tiles.count(self._hand.indicator.tile):
            return 0.0
        others = [it - self._seat for it in self._yet_to_show() if it != self._seat]
        rewards: list[float] = [showings[it] for it in others]
        return sum(rewards) * float(HAND_SIZE) / float(self._unseen.size)

    def _at_the_start(self) -> Choice:
        wait = (self._seat - right_of(self._view.dealer, self._players)) % self._players
        return self._waiting(wait, True) if wait else best_of(self._discards(self._hand, True))

    def _waiting(self, wait: int, has_drawn: bool) -> Choice:
        setting = setting_inputs(self._view, self._unseen, self._view.turn, wait, has_drawn)
        prospect = Prospects(self._hand, self._unseen).after(KEEP_ALL)
        ends = not wait and not self._view.stock_size
        return self._estimate(setting, self._network.start(setting), prospect, ends)

    def _drawing(self) -> Choice:
        choice = self._waiting(0, False)
        choice.actions = (DRAW if self._view.stock_size else PASS,)
        return choice

    def _discards(self, hand: Holding, likely: bool) -> list[Choice]:
        """Likely ones keep the distance lowest, unless the tiles left over are counted."""
        view, prospects = self._view, Prospects(hand, self._unseen)
        setting = setting_inputs(view, self._unseen, view.turn + 1, self._players - 1, False)
        start, ends = self._network.start(setting), view.turn + 1 == self._rules.turn_limit
        faces: dict[Tile, int] = {it: face_bit(it, hand.indicator) for it in hand.bag.tiles()}
        if likely and not form_of(self._rules).counts_hands:
            distances = {tile: prospects.distance_after(face) for tile, face in faces.items()}
            lowest = min(distances.values())
            faces = {tile: face for tile, face in faces.items() if distances[tile] == lowest}
        finishes, choices = finishing_tiles(hand), []
        for tile, face in faces.items():
            prospect = prospects.after(face)
            if tile in finishes:
                others = self._network.outputs(start, prospect.inputs)[-1] * A_COUNT
                choices.append(self._finish(hand, tile, others))
            choices.append(self._estimate(setting, start, prospect, ends))
            choices[-1].actions = (DISCARDS[tile],)
        return choices

    def _estimate(
        self, setting: list[float], start: list[float], prospect: Prospect, ends: bool
    ) -> Choice:
        """``ends`` says that the round ends here, with no winner."""
        stakes, outputs = self._stakes, self._network.outputs(start, prospect.inputs)
        own = float(prospect.count) if ends else outputs[_ENDINGS] * A_COUNT
        points: float = own * stakes.own_count + outputs[-1] * A_COUNT * stakes.other_counts
        if not ends:
            endings: list[float] = stakes.endings
            for at, reward in enumerate(endings):
                points += outputs[at] * reward
        choice = Choice((), 0.0 if ends else min(1.0, sum(outputs[:_OWN_WINS])), points)
        choice.outcome, choice.setting, choice.hand = prospect, setting, prospect.inputs
        return choice

    def _finish(self, hand: Holding, tile: Tile, others: float) -> Choice:
        pattern = winning_pattern(hand.with_bag(hand.bag.minus(tile)), EITHER, self._rules)
        assert pattern is not None
        on_wild, stakes = tile is hand.indicator.wild, self._stakes
        others = max(others, 0.0) * multiplier_of(self._rules, pattern, on_wild)[0]
        points = stakes.endings[OUTCOMES.index((True, pattern, on_wild))]
        choice = Choice((FINISHES[tile],), 1.0, points + others * stakes.other_counts)
        choice.outcome = Reason("wins", tile, points=points_for(hand, tile, EITHER, self._rules))
        return choice

    def reasons(self, choice: Choice) -> list[Reason]:
        action, prospect, wild = choice.actions[0], choice.outcome, self._hand.indicator.wild
        if action is SHOW:
            return [
                Reason("shows", points=self._rules.showing_points(indicator=self._view.indicator))
            ]
        if not isinstance(prospect, Prospect):
            return [prospect]
        reasons = [Reason("distance", distance=prospect.distance, outs=prospect.outs)]
        if form_of(self._rules).counts_hands:
            reasons.append(Reason("count", points=prospect.count))
        if isinstance(action, Discard) and action.tile is wild:
            reasons.insert(0, Reason("wild_lost", wild))
        elif prospect.wilds and action is not DRAW and action is not PASS:
            reasons.append(Reason("wild_kept", wild))
        return reasons
