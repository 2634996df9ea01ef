"""The choices of Okey 101, weighed.

The network judges a hand between turns, or just before a draw. Fines and bonuses so far, and the
end of a round, are computed instead.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import Final, final

from okey_rules._support._sizes import TOP_NUMBER
from okey_rules.analysis._choice import Choice, for_the_game, ranked, rule_out
from okey_rules.analysis._estimates import Advice
from okey_rules.analysis._faces import Loose, Unseen
from okey_rules.analysis._game_chance import UNDER_WAY, GameChance, Scores
from okey_rules.analysis._network import Network
from okey_rules.analysis.okey101._inputs import Setting
from okey_rules.analysis.okey101._sense import TurnEnd, end_of, rule_out_drawing, rule_out_endings
from okey_rules.engine._actions import DISCARDS, DRAW, TAKE, Discard, Phase
from okey_rules.engine._seats import against_the_mean, left_of
from okey_rules.okey101._actions import Lay, LayOff, Play, Swap
from okey_rules.okey101._applying import thresholds_after
from okey_rules.okey101._game import PlayerView, turn_in
from okey_rules.okey101._legality import can_end, fault, legal_plays
from okey_rules.okey101._planner import plan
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
from okey_rules.okey101._turn import MELDS, PAIRS, Turn, as_listed, lay, tiles_in
from okey_rules.solver._hints import unseen_tiles
from okey_rules.solver._packing import MOST_POINTS, best_plan
from okey_rules.solver._results import Group
from okey_rules.solver.laying._openings import face_bit, opening_of
from okey_rules.tiles import Tile
from okey_rules.tiles._bag import bag_of, tiles_of
from okey_rules.tiles._hand import bag_in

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


def game_chance_in(view: PlayerView) -> GameChance:
    """The numbers are fitted to games of experts. With fewer players, more rounds are finished."""
    rules, left = view.rules, float(view.rules.rounds - view.round_number)
    swing = 1.12 * (rules.win_points + rules.not_opened_points + 30)
    return GameChance(view, True, swing / (2 if rules.partners else rules.players), lambda _: left)


@final
class Judge101:
    def __init__(self, view: PlayerView, network: Network) -> None:
        self._view = view
        self._network = network
        self._turn = turn = turn_in(view)
        self._seat: int = view.seat or 0
        self._players = len(turn.opened)
        self._partners: bool = turn.rules.partners
        self._scoring = CHANCES + SCORINGS.index((self._partners, turn.rules.stock_out))
        hand = turn.holding(turn.hand)
        self._unseen = Unseen(hand.with_bag(unseen_tiles(hand, bag_of(list(view.seen)))))
        self._paid: Scores = tuple([fine - view.bonuses[at] for at, fine in enumerate(view.fines)])
        self._so_far = self._reward(self._paid)
        self._game = game_chance_in(view)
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
        take = self._rest_of(taken, likely, [])[0].after(TAKE, 0.0)
        rule_out_drawing(draw, take)
        return ranked([draw, take])

    def weigh(self, actions: Sequence[object]) -> Choice | None:
        turn = self._turn
        if list(actions[:2]) == [TAKE, DRAW]:
            choice = self._drawing(turn, turn.rules.giving_back_fine)
            choice.actions, choice.ruled_out = (TAKE, DRAW), "idle_take"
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
        turn, end = self._turn, end_of(choice)
        reasons = (*for_the_game(choice, self._all), *end.reasons())
        if choice.actions[0] is TAKE:
            reasons = tuple([it for it in reasons if it.code != "wild_kept"])
        targets: list[Group] = []
        if len(choice.actions) > 1 and any(isinstance(it, LayOff | Swap) for it in choice.actions):
            for action in choice.actions:
                if isinstance(action, LayOff | Swap):
                    targets.append(turn.table[action.on].group)
                turn = turn.after(action) if isinstance(action, Lay | LayOff | Swap) else turn
        first, (outs, gone) = choice.actions[0], self._unseen.split(end.helping)
        return Advice(
            choice.actions,
            choice.chance,
            choice.points,
            reasons,
            turn.indicator.wild,
            tuple(targets),
            choice.game_chance,
            choice.ruled_out,
            self._view.offered if first is TAKE else turn.taken if first is DRAW else None,
            end.discard if first is TAKE else None,
            outs,
            gone,
        )

    def _waiting(self, turn: Turn, wait: int, offered: Tile | None) -> Choice:
        has_drawn = wait > 0 and self._view.phase is Phase.DISCARD
        setting = Setting(self._view, turn, self._unseen, wait, has_drawn)
        start = self._network.start(setting.inputs)
        return self._going_on(self._estimate(setting, start, TurnEnd(turn, turn, None), offered))

    def _going_on(self, choice: Choice) -> Choice:
        """Set the game's chance of a choice after which the round goes on."""
        choice.game_chance = self._game.after(self._paid, choice.points - self._so_far, UNDER_WAY)
        return choice

    def _drawing(self, turn: Turn, fine: int) -> Choice:
        choice = self._waiting(turn, 0, None)
        choice.actions, end_of(choice).fine = (DRAW,), fine
        choice.points += self._if_paid(self._seat, fine)
        return self._going_on(choice)

    def _rest_of(self, turn: Turn, likely: bool, unlisted: list[Choice]) -> list[Choice]:
        """Each discard after the best plays, after an opening for a bonus, and after no play."""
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
                end_of(choice).holds_back = True
                choices.append(choice)
        rule_out_endings(choices, not self._view.stock_size)
        if back:
            best = ranked(choices)[0].after(TAKE, 0.0)
            rule_out_drawing(back[0], best)
            if best.ruled_out is not None:
                rule_out(best.ruled_out, choices, back)
        return ranked(back + choices)

    def _endings(self, start: Turn, turn: Turn, discards: list[Tile]) -> list[Choice]:
        """A choice for each discard after the plays that lead from ``start`` to ``turn``."""
        plays: tuple[Play, ...] = turn.plays[len(start.plays) :]
        bonus = bonus_of(turn)
        choices: list[Choice] = []
        if turn.is_void():
            choices.append(Choice((), self._so_far, TurnEnd(start, turn, None)))
        elif turn.hand.size == 1 or not self._view.stock_size:
            choices += [Choice((), self._so_far, TurnEnd(start, turn, it)) for it in discards]
        else:
            later = turn.afresh(turn.seat, turn.hand)
            later.thresholds = thresholds_after(turn)
            setting = Setting(self._view, later, self._unseen, self._players - 1, False)
            first = self._network.start(setting.inputs)
            choices += [
                self._estimate(setting, first, TurnEnd(start, turn, it), it) for it in discards
            ]
        by_plays = self._fines_from(start, turn)
        by_plays[self._seat] -= bonus
        for choice in choices:
            end, paid = end_of(choice), by_plays.copy()
            choice.actions, end.bonus = plays, bonus
            if end.discard is not None:
                choice.actions += (DISCARDS[end.discard],)
                end.fine = discard_fine(turn, end.discard, True)
            paid[self._seat] += end.fine
            choice.points += self._reward(tuple(paid)) if any(paid) else 0.0
            if end.setting is None:
                self._end_the_round(
                    choice, tuple([it + paid[at] for at, it in enumerate(self._paid)])
                )
            else:
                self._going_on(choice)
        return choices

    def _fines_from(self, start: Turn, turn: Turn) -> list[int]:
        """By seat, what some plays make the others pay."""
        fines = [0] * self._players
        if start.pattern() is None and turn.pattern():
            fines[left_of(self._seat, self._players)] = feeding_fine(turn)
        for play in turn.plays[len(start.plays) :] if turn.rules.lost_wild_fine else ():
            if isinstance(play, Swap):
                loser, fine = lost_wild_fine(start, play)
                fines[loser] += fine
            start = start.after(play)
        return fines

    def _estimate(
        self, setting: Setting, start: list[float], end: TurnEnd, offered: Tile | None
    ) -> Choice:
        turn, rules = end.turn, end.turn.rules
        hand = turn.hand if end.discard is None else turn.hand.minus(end.discard)
        end.setting, end.prospect = setting, setting.prospects.of(turn.holding(hand))
        inputs = setting.hand_inputs(end.prospect, offered)
        outputs = self._network.outputs(start, inputs)
        points = outputs[self._scoring] * A_REWARD
        points += outputs[_FEEDING + self._partners] * A_FEEDING * rules.feeding_fine
        points += outputs[_LOST_WILDS] * A_LOST_WILD * rules.lost_wild_fine
        if rules.opening_bonuses and None in turn.opened:
            points += outputs[_BONUSES] * A_REWARD
        if turn.pattern() is None:
            end.opening_chance = outputs[-1] * AN_OPENING
        choice = Choice((), self._so_far + points, end)
        choice.chance, choice.partners_chance = outputs[0], outputs[1]
        choice.setting, choice.hand = setting.inputs, inputs
        return choice

    def _end_the_round(self, choice: Choice, paid: Scores) -> None:
        """Add the game's own score, with a guess at the other hands, to the fines ``paid``."""
        end, seat, nothing = end_of(choice), self._seat, (0,) * self._players
        turn, tile, wild = end.turn, end.discard, end.turn.indicator.wild
        hand = turn.hand if tile is None else turn.hand.minus(tile)
        hidden = self._unseen.wilds + sum([bag_in(it).count(wild) for it in self._view.known or ()])

        def scored(each: list[int], fines: Scores = paid) -> Scores:
            """If each hidden tile has such a number. The highest comes with every hidden wild."""
            numbers = [size * each[at] for at, size in enumerate(self._view.hand_sizes)]
            wilds = [hidden * (it == TOP_NUMBER) for it in each]
            numbers[seat], wilds[seat] = numbers_in(hand, turn.indicator), hand.count(wild)
            how = None if hand.size else seat, tile is wild, is_from_hand(turn)
            outcome = Outcome(turn.opened, tuple(numbers), tuple(wilds), fines, nothing, *how)
            return score(outcome, turn.rules).changes

        changes = scored([_A_HIDDEN_TILE] * self._players, nothing)
        choice.points += self._reward(changes)
        choice.ends_game = self._game.ends(changes)
        choice.game_chance = self._game.at_the_end(scored, _A_HIDDEN_TILE, TOP_NUMBER)
        if hand.size:
            end.score = changes[seat]
        else:
            choice.chance, choice.wins, end.win = 1.0, True, -changes[seat]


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


def after_good_plays(turn: Turn, unseen: Unseen) -> list[Turn]:
    """After the best plays, and then after any larger opening that earns a bonus."""
    played = _after_the_best_plays(turn)
    return [_with_safer_wilds(turn, it, unseen) for it in [played, *_for_a_bonus(turn, played)]]


def _after_the_best_plays(turn: Turn) -> Turn:
    for play in plan(turn):
        turn = turn.after(play)
    return turn


def _for_a_bonus(turn: Turn, played: Turn) -> list[Turn]:
    found: list[Turn] = []
    if not turn.rules.opening_bonuses or (turn.pattern() and not turn.opening):
        return found
    begun = turn.pattern() or turn.half_open()
    for pattern in [MELDS, PAIRS] if begun is None else [begun]:
        hand, laid = turn.hand, turn
        best = opening_of(turn.holding(hand), pattern is PAIRS, turn.owed, turn.pairs_twin(hand))
        for group in best.groups if best else ():
            laid = laid if laid.is_void() else laid.after(lay(as_listed(group, turn.indicator)))
        if laid.pattern() and bonus_of(laid) > bonus_of(played):
            found.append(laid if laid.is_void() else _after_the_best_plays(laid))
    return found


def _with_safer_wilds(turn: Turn, played: Turn, unseen: Unseen) -> Turn:
    """The same tiles are played, with each wild where the fewest unseen tiles could win it."""
    wild, ahead = turn.indicator.wild, range(len(turn.plays), len(played.plays))
    ends_the_round = played.hand.size == 1 or played.is_void()
    if ends_the_round or not any(tiles_in(played.plays[at]).count(wild) for at in ahead):
        return played
    for at in ahead:
        tiles = tiles_in(played.plays[at])
        for other in legal_plays(turn) if tiles.count(wild) else []:
            own = tiles_in(other)
            if own.size == tiles.size and own.holds(tiles) and not isinstance(other, Swap):
                tried = _if_legal(turn.after(other), played.plays[at + 1 :])
                if tried is not None and _merit(tried, unseen) > _merit(played, unseen):
                    played = tried
        turn = turn.after(played.plays[at])
    return played


def _if_legal(turn: Turn, plays: Sequence[Play]) -> Turn | None:
    for play in plays:
        if fault(turn, Phase.DISCARD, None, play):
            return None
        turn = turn.after(play)
    return turn if turn.pattern() else None


def _merit(turn: Turn, unseen: Unseen) -> tuple[int, int]:
    faces = [face_bit(tile, turn.indicator) for spread in turn.table for tile in spread.swaps]
    return bonus_of(turn), -sum([unseen.copies(it) for it in faces])
