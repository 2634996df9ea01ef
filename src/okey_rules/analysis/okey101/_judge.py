"""The choices of Okey 101, weighed.

The network judges a hand between turns, or just before a draw. Its outputs are the chances that
the seat wins and that it does not; its reward from the hands under each of `SCORINGS`; and its
reward from feeding fines to come, alone and with a partner. Fines so far are added exactly.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, Final, final

from okey_rules.analysis._choice import Choice, best_of
from okey_rules.analysis._network import Network
from okey_rules.analysis._shapes import Loose, Unseen
from okey_rules.analysis.okey101._inputs import Setting
from okey_rules.analysis.okey101._reasons import Line, reasons_for
from okey_rules.engine._actions import DISCARDS, DRAW, TAKE, Discard
from okey_rules.engine._estimates import Reason
from okey_rules.engine._phase import Phase
from okey_rules.engine._rewards import against_the_mean
from okey_rules.engine._seats import left_of
from okey_rules.okey101._actions import Play
from okey_rules.okey101._applying import thresholds_after
from okey_rules.okey101._dead_ends import can_end
from okey_rules.okey101._planner import plan
from okey_rules.okey101._scoring import Outcome, discard_fine, feeding_fine, is_from_hand, score
from okey_rules.okey101._turn import PAIRS, Turn
from okey_rules.okey101._view import turn_in
from okey_rules.solver._hints import unseen_tiles
from okey_rules.solver._packing import MOST_POINTS, best_plan
from okey_rules.tiles import Tile
from okey_rules.tiles._bag import bag_of, tiles_of

OUTCOMES: Final = 2
SCORINGS: Final = [(False, "hands"), (False, "wilds"), (True, "hands"), (True, "wilds")]
"""The values of ``partners`` and ``stock_out``."""
A_REWARD: Final = 50.0
A_FEEDING: Final = 5.0
"""The network's rewards are in these units; those from feeding, for a ``feeding_fine`` of 1."""

_A_HIDDEN_TILE: Final = 6
"""About the mean number of the tiles that a player who has opened is left with."""


@final
class Judge101:
    def __init__(self, view: Any, network: Network) -> None:
        self._view = view
        self._network = network
        self._turn = turn = turn_in(view)
        self._seat: int = view.seat
        self._players = len(turn.opened)
        self._partners: bool = turn.rules.partners
        self._scoring = OUTCOMES + SCORINGS.index((self._partners, turn.rules.stock_out))
        hand = turn.holding(turn.hand)
        self._unseen = Unseen(hand.with_bag(unseen_tiles(hand, bag_of(list(view.seen)))))
        self._fines = against_the_mean(view.fines, self._partners)[self._seat]

    def _cost_of_fine(self, payer: int, fine: int) -> float:
        if not fine:
            return 0.0
        fines = tuple([fine if seat == payer else 0 for seat in range(self._players)])
        return against_the_mean(fines, self._partners)[self._seat]

    def standing(self) -> Choice:
        view, wait = self._view, (self._seat - self._turn.seat) % self._players
        offered = view.offered if wait == self._players - 1 else None
        return self._waiting(self._turn.afresh(self._seat, self._turn.hand), wait, offered)

    def choices(self, likely: bool) -> list[Choice]:
        turn, offered = self._turn, self._view.offered
        if self._view.phase is Phase.DISCARD:
            return self._rest_of(turn, likely)
        choices = [self._drawing(turn, 0)]
        if offered is not None:
            taken = turn.after_taking(offered)
            if taken.may_give_back() or can_end(taken):
                choices.append(best_of(self._rest_of(taken, likely)).after(TAKE, 0.0))
        return choices

    def weigh(self, actions: Sequence[Any]) -> Choice | None:
        turn, first = self._turn, actions[0]
        if first == TAKE and tuple(actions[:2]) == (TAKE, DRAW):
            choice = self._drawing(turn, turn.rules.giving_back_fine)
            choice.actions = (TAKE, DRAW)
            return choice
        if first == TAKE or first == DRAW:  # noqa: SIM109
            return next(it for it in self.choices(False) if it.actions[0] == first)
        for action in actions:
            if isinstance(action, Discard):
                return self._endings(self._turn, turn, [action.tile])[0]
            turn = turn.after(action)
            if turn.is_void():
                return self._endings(self._turn, turn, [])[0]
        return None

    def reasons(self, choice: Choice) -> list[Reason]:
        return reasons_for(choice.outcome, self._view.stock_size)

    def _waiting(self, turn: Turn, wait: int, offered: Tile | None) -> Choice:
        has_drawn = wait > 0 and self._view.phase is Phase.DISCARD
        setting = Setting(self._view, turn, self._unseen, wait, has_drawn)
        line = Line(turn, turn, None)
        return self._estimate(setting, self._network.start(setting.inputs), line, offered)

    def _drawing(self, turn: Turn, fine: int) -> Choice:
        choice = self._waiting(turn, 0, None)
        choice.actions, choice.outcome.fine = (DRAW,), fine
        choice.points += self._cost_of_fine(self._seat, fine)
        return choice

    def _rest_of(self, turn: Turn, likely: bool) -> list[Choice]:
        """Giving the taken tile back; and each discard after the best plays, and after none."""
        choices: list[Choice] = []
        if turn.taken is not None and turn.may_give_back():
            without = turn.afresh(turn.seat, turn.hand.minus(turn.taken))
            choices.append(self._drawing(without, turn.rules.giving_back_fine))
            if not can_end(turn):
                return choices
        played = turn
        for play in plan(turn):
            played = played.after(play)
        may_stop = turn.owed is None and turn.half_open() is None and played is not turn
        for ending in [played, turn] if may_stop else [played]:
            tiles = list(dict.fromkeys(ending.hand.tiles()))
            choices += self._endings(turn, ending, (likely and _spare_tiles(ending)) or tiles)
        return choices

    def _endings(self, start: Turn, turn: Turn, discards: list[Tile]) -> list[Choice]:
        """A choice for each discard after the plays that lead from ``start`` to ``turn``."""
        plays: tuple[Play, ...] = turn.plays[len(start.plays) :]
        feeding = feeding_fine(turn) if start.pattern() is None and turn.pattern() else 0
        from_feeding = self._cost_of_fine(left_of(self._seat, self._players), feeding)
        if turn.is_void():
            choices = [Choice(plays, 0.0, self._fines)]
            choices[0].outcome = Line(start, turn, None)
        elif turn.hand.size == 1:
            choices = [self._finish(Line(start, turn, discards[0]), plays)]
        else:
            later = turn.afresh(turn.seat, turn.hand)
            later.thresholds = thresholds_after(turn)
            setting = Setting(self._view, later, self._unseen, self._players - 1, False)
            first, choices = self._network.start(setting.inputs), []
            for tile in discards:
                line = Line(start, turn, tile)
                line.fine = discard_fine(turn, tile, True)
                choice = self._estimate(setting, first, line, tile)
                choice.actions = (*plays, DISCARDS[tile])
                choice.points += self._cost_of_fine(self._seat, line.fine)
                choice.chance = choice.chance if self._view.stock_size else 0.0
                choices.append(choice)
        for choice in choices:
            choice.points += from_feeding
        return choices

    def _estimate(
        self, setting: Setting, start: list[float], line: Line, offered: Tile | None
    ) -> Choice:
        turn = line.turn
        hand = turn.hand if line.discard is None else turn.hand.minus(line.discard)
        line.setting, line.prospect = setting, setting.prospects.of(turn.holding(hand))
        inputs = setting.hand_inputs(line.prospect, offered)
        outputs = self._network.outputs(start, inputs)
        feeding: float = outputs[OUTCOMES + len(SCORINGS) + self._partners] * A_FEEDING
        points = outputs[self._scoring] * A_REWARD + feeding * turn.rules.feeding_fine
        choice = Choice((), outputs[0], self._fines + points)
        choice.outcome, choice.setting, choice.hand = line, setting.inputs, inputs
        return choice

    def _finish(self, line: Line, plays: tuple[Play, ...]) -> Choice:
        turn, nothing = line.turn, (0,) * self._players
        assert line.discard is not None
        numbers = tuple([size * _A_HIDDEN_TILE for size in self._view.hand_sizes])
        how = line.discard is turn.indicator.wild, is_from_hand(turn)
        card = score(
            Outcome(turn.opened, numbers, nothing, nothing, nothing, self._seat, *how), turn.rules
        )
        reward = against_the_mean(card.changes, self._partners)[self._seat]
        choice = Choice((*plays, DISCARDS[line.discard]), 1.0, self._fines + reward)
        choice.outcome, line.win = line, -card.changes[self._seat]
        return choice


def _spare_tiles(turn: Turn) -> list[Tile]:
    """The discards that break no meld and are not fined, if there is a choice of them."""
    hand = turn.holding(turn.hand)
    left = Loose(hand.once, hand.twice, 0)
    if turn.pattern() is not PAIRS:
        left.lay(best_plan(hand.once, hand.twice, hand.wilds, 0, MOST_POINTS))
    tiles = [it for it in tiles_of(turn.indicator.trade(left.once), 0) if not turn.is_playable(it)]
    return tiles if len(tiles) > 1 else []
