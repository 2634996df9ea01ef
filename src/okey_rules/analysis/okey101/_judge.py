"""The choices of Okey 101, weighed.

The network judges a hand between turns, or just before a draw. Fines and bonuses so far, and the
end of a round, are computed instead.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, Final, final

from okey_rules.analysis._choice import Choice, best_of, finish_first, ranked
from okey_rules.analysis._faces import Loose, Unseen
from okey_rules.analysis._network import Network
from okey_rules.analysis.okey101._inputs import Setting
from okey_rules.analysis.okey101._laying import after_good_plays
from okey_rules.analysis.okey101._sense import (
    put_opening_first,
    put_sense_first,
    rank_last_discards,
    sequel_of,
    throws_points_away,
)
from okey_rules.analysis.okey101._sequel import Sequel
from okey_rules.engine._actions import DISCARDS, DRAW, TAKE, Discard
from okey_rules.engine._estimates import Advice
from okey_rules.engine._phase import Phase
from okey_rules.engine._rewards import against_the_mean
from okey_rules.engine._seats import left_of
from okey_rules.okey101._actions import Lay, LayOff, Play, Swap
from okey_rules.okey101._applying import thresholds_after
from okey_rules.okey101._dead_ends import can_end
from okey_rules.okey101._scoring import (
    Outcome,
    bonus_of,
    discard_fine,
    feeding_fine,
    is_from_hand,
    lost_wild_fine,
    numbers_in,
    score,
)
from okey_rules.okey101._turn import PAIRS, Turn
from okey_rules.okey101._view import turn_in
from okey_rules.solver._hints import unseen_tiles
from okey_rules.solver._packing import MOST_POINTS, best_plan
from okey_rules.solver._results import Group
from okey_rules.tiles import Tile
from okey_rules.tiles._bag import bag_of, tiles_of

SCORINGS: Final = [(False, "hands"), (False, "wilds"), (True, "hands"), (True, "wilds")]
"""The values of ``partners`` and ``stock_out``."""
CHANCES: Final = 3
OUTPUTS: Final = [
    *["the seat wins", "the seat opposite wins", "neither wins"],
    *[f"reward from {scored}{', with a partner' if two else ''}" for two, scored in SCORINGS],
    *["reward from feeding", "reward from feeding, with a partner"],
    *["reward from lost wilds", "reward from bonuses", "the seat opens"],
]
_FEEDING: Final = OUTPUTS.index("reward from feeding")
_LOST_WILDS: Final = OUTPUTS.index("reward from lost wilds")
_BONUSES: Final = OUTPUTS.index("reward from bonuses")
# The units of the outputs. Those from fines are for a fine of 1.
A_REWARD: Final = 50.0
A_FEEDING: Final = 5.0
A_LOST_WILD: Final = 0.5
AN_OPENING: Final = 0.5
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
        self._scoring = CHANCES + SCORINGS.index((self._partners, turn.rules.stock_out))
        hand = turn.holding(turn.hand)
        self._unseen = Unseen(hand.with_bag(unseen_tiles(hand, bag_of(list(view.seen)))))
        self._so_far = self._reward(view.fines) - self._reward(view.bonuses)
        self._all: list[Choice] = []

    def noise(self) -> float:
        return 10.0

    def _reward(self, points: tuple[int, ...]) -> float:
        return against_the_mean(points, self._partners)[self._seat]

    def _if_paid(self, payer: int, points: int) -> float:
        if not points:
            return 0.0
        return self._reward(tuple([points * (seat == payer) for seat in range(self._players)]))

    def standing(self) -> Choice:
        view, wait = self._view, (self._seat - self._turn.seat) % self._players
        offered = view.offered if wait == self._players - 1 else None
        return self._waiting(self._turn.afresh(self._seat, self._turn.hand), wait, offered)

    def choices(self, likely: bool) -> list[Choice]:
        if likely:
            return self._choices(True)
        self._all = self._all or self._choices(False)
        return self._all

    def _choices(self, likely: bool) -> list[Choice]:
        turn, offered = self._turn, self._view.offered
        if self._view.phase is Phase.DISCARD:
            return self._rest_of(turn, likely, [])
        draw = self._drawing(turn, 0)
        taken = None if offered is None else turn.after_taking(offered)
        if taken is None or not (taken.may_give_back() or can_end(taken)):
            return [draw]
        rest = self._rest_of(taken, likely, [])[0]
        take, sequel = rest.after(TAKE, 0.0), sequel_of(rest)
        if take.wins:
            draw.yield_to(take)
        elif rest.actions[0] is DRAW or sequel.discard is offered or throws_points_away(sequel):
            take.yield_to(draw)
        else:
            put_opening_first(draw, take)
        return ranked([draw, take])

    def weigh(self, actions: Sequence[object]) -> Choice | None:
        turn = self._turn
        if list(actions[:2]) == [TAKE, DRAW]:
            choice = self._drawing(turn, turn.rules.giving_back_fine)
            choice.actions = (TAKE, DRAW)
            choice.yield_to(self.choices(False)[0])
            return choice
        for choice in self.choices(False):
            if choice.actions == tuple(actions[: len(choice.actions)]):
                return choice
        for action in actions:
            if isinstance(action, Lay | LayOff | Swap):
                turn = turn.after(action)
            if isinstance(action, Discard) or turn.is_void():
                played = self._endings(
                    self._turn, turn, [action.tile] if isinstance(action, Discard) else []
                )
                self._rest_of(self._turn, False, played)
                return played[0]
        return None

    def advice(self, choice: Choice) -> Advice:
        turn, reasons = self._turn, tuple(sequel_of(choice).reasons())
        if choice.actions[0] is TAKE:
            reasons = tuple([it for it in reasons if it.code != "wild_kept"])
        targets: list[Group] = []
        if len(choice.actions) > 1 and any(isinstance(it, LayOff | Swap) for it in choice.actions):
            for action in choice.actions:
                if isinstance(action, LayOff | Swap):
                    targets.append(turn.table[action.on].group)
                turn = turn.after(action) if isinstance(action, Lay | LayOff | Swap) else turn
        wild = turn.indicator.wild
        return Advice(choice.actions, choice.chance, choice.points, reasons, wild, tuple(targets))

    def _waiting(self, turn: Turn, wait: int, offered: Tile | None) -> Choice:
        has_drawn = wait > 0 and self._view.phase is Phase.DISCARD
        setting = Setting(self._view, turn, self._unseen, wait, has_drawn)
        start = self._network.start(setting.inputs)
        return self._estimate(setting, start, Sequel(turn, turn, None), offered)

    def _drawing(self, turn: Turn, fine: int) -> Choice:
        choice = self._waiting(turn, 0, None)
        choice.actions, sequel_of(choice).fine = (DRAW,), fine
        choice.points += self._if_paid(self._seat, fine)
        return choice

    def _rest_of(self, turn: Turn, likely: bool, unlisted: list[Choice]) -> list[Choice]:
        """Each discard after the best plays, after an opening for a bonus, and after no play.

        A tile that was taken is given back only if it cannot be played without a loss.
        """
        back: list[Choice] = []
        if turn.taken is not None and turn.may_give_back():
            without = turn.afresh(turn.seat, turn.hand.minus(turn.taken))
            back.append(self._drawing(without, turn.rules.giving_back_fine))
            if not can_end(turn):
                return back
        played = after_good_plays(turn, self._unseen)
        choices = unlisted.copy()
        for ending in played:
            choices += self._endings(turn, ending, _discards_from(ending, likely))
        if turn.owed is None and turn.half_open() is None and played[0] is not turn:
            for choice in self._endings(turn, turn, _discards_from(turn, likely)):
                sequel_of(choice).holds_back = True
                choices.append(choice)
        if self._view.stock_size:
            put_sense_first(choices)
        else:
            rank_last_discards(choices)
        finish_first(choices)
        best = best_of(choices)
        if back and not throws_points_away(sequel_of(best)):
            back[0].yield_to(best)
        return ranked(back + choices)

    def _endings(self, start: Turn, turn: Turn, discards: list[Tile]) -> list[Choice]:
        """A choice for each discard after the plays that lead from ``start`` to ``turn``."""
        plays: tuple[Play, ...] = turn.plays[len(start.plays) :]
        bonus = bonus_of(turn)
        choices: list[Choice] = []
        if turn.is_void():
            choices.append(Choice((), self._so_far, Sequel(start, turn, None)))
        elif turn.hand.size == 1 or not self._view.stock_size:
            choices += [self._ending(Sequel(start, turn, tile)) for tile in discards]
        else:
            later = turn.afresh(turn.seat, turn.hand)
            later.thresholds = thresholds_after(turn)
            setting = Setting(self._view, later, self._unseen, self._players - 1, False)
            first = self._network.start(setting.inputs)
            choices += [
                self._estimate(setting, first, Sequel(start, turn, it), it) for it in discards
            ]
        by_plays = self._from_fines(start, turn) - self._if_paid(self._seat, bonus)
        for choice in choices:
            sequel = sequel_of(choice)
            choice.actions, sequel.bonus = plays, bonus
            if sequel.discard is not None:
                choice.actions += (DISCARDS[sequel.discard],)
                sequel.fine = discard_fine(turn, sequel.discard, True)
            choice.points += by_plays + self._if_paid(self._seat, sequel.fine)
        return choices

    def _from_fines(self, start: Turn, turn: Turn) -> float:
        """The reward from what some plays make the others pay."""
        feeding = feeding_fine(turn) if start.pattern() is None and turn.pattern() else 0
        reward = self._if_paid(left_of(self._seat, self._players), feeding)
        for play in turn.plays[len(start.plays) :] if turn.rules.lost_wild_fine else ():
            if isinstance(play, Swap):
                reward += self._if_paid(*lost_wild_fine(start, play))
            start = start.after(play)
        return reward

    def _estimate(
        self, setting: Setting, start: list[float], sequel: Sequel, offered: Tile | None
    ) -> Choice:
        turn, rules = sequel.turn, sequel.turn.rules
        hand = turn.hand if sequel.discard is None else turn.hand.minus(sequel.discard)
        sequel.setting, sequel.prospect = setting, setting.prospects.of(turn.holding(hand))
        inputs = setting.hand_inputs(sequel.prospect, offered)
        outputs = self._network.outputs(start, inputs)
        points = outputs[self._scoring] * A_REWARD
        points += outputs[_FEEDING + self._partners] * A_FEEDING * rules.feeding_fine
        points += outputs[_LOST_WILDS] * A_LOST_WILD * rules.lost_wild_fine
        if rules.opening_bonuses and None in turn.opened:
            points += outputs[_BONUSES] * A_REWARD
        if turn.pattern() is None:
            sequel.opening_chance = outputs[-1] * AN_OPENING
        choice = Choice((), self._so_far + points, sequel)
        choice.chance, choice.partners_chance = outputs[0], outputs[1]
        choice.setting, choice.hand = setting.inputs, inputs
        return choice

    def _ending(self, sequel: Sequel) -> Choice:
        """The game's own score, with a guess at the other hands."""
        turn, tile, seat, nothing = sequel.turn, sequel.discard, self._seat, (0,) * self._players
        assert tile is not None
        hand, wild = turn.hand.minus(tile), turn.indicator.wild
        numbers = [size * _A_HIDDEN_TILE for size in self._view.hand_sizes]
        wilds = list(nothing)
        numbers[seat], wilds[seat] = numbers_in(hand, turn.indicator), hand.count(wild)
        how = None if hand.size else seat, tile is wild, is_from_hand(turn)
        outcome = Outcome(turn.opened, tuple(numbers), tuple(wilds), nothing, nothing, *how)
        changes = score(outcome, turn.rules).changes
        choice = Choice((), self._so_far + self._reward(changes), sequel)
        if hand.size:
            sequel.score = changes[seat]
        else:
            choice.chance, choice.wins, sequel.win = 1.0, True, -changes[seat]
        return choice


def _discards_from(turn: Turn, likely: bool) -> list[Tile]:
    """Likely ones break no meld and are not fined, if there is a choice of those."""
    if likely:
        hand = turn.holding(turn.hand)
        left = Loose(hand.once, hand.twice, 0)
        if turn.pattern() is not PAIRS:
            left.lay(best_plan(hand.once, hand.twice, hand.wilds, 0, MOST_POINTS))
        tiles = [
            it for it in tiles_of(turn.indicator.trade(left.once), 0) if not turn.is_playable(it)
        ]
        if len(tiles) > 1:
            return tiles
    return list(dict.fromkeys(turn.hand.tiles()))
