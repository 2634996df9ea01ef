"""The choices of classic Okey, weighed.

The network judges 14 tiles at some moment; the end of a round is scored by the game instead. Named
rules then rule out the choices that make no sense beside another.
"""

from __future__ import annotations

from collections.abc import Sequence
from math import sqrt
from operator import add
from typing import Final, final

import attrs

from okey_rules._support._sizes import HAND_SIZE
from okey_rules._support._values import kept
from okey_rules.analysis._choice import (
    Choice,
    allowed,
    finish_first,
    for_the_game,
    play_for_the_game,
    ranked,
    rule_out,
)
from okey_rules.analysis._estimates import Advice, Reason
from okey_rules.analysis._faces import Unseen
from okey_rules.analysis._game_chance import UNDER_WAY, GameChance, Scores
from okey_rules.analysis._network import Network
from okey_rules.analysis.classic._inputs import (
    KEEP_ALL,
    WINNERS,
    WINS,
    Prospect,
    Prospects,
    Setting,
    Stakes,
)
from okey_rules.classic._actions import FINISHES, PASS, SHOW
from okey_rules.classic._game import PlayerView
from okey_rules.classic._scoring import Outcome, deciding_score, is_last_round, score
from okey_rules.engine._actions import DISCARDS, DRAW, TAKE, Discard, Phase
from okey_rules.engine._seats import right_of
from okey_rules.rules import (
    HIGHEST_COUNT,
    Pattern,
    Rules,
    form_of,
    last_round,
    multiplier_of,
    stakes,
)
from okey_rules.solver._hints import unseen_tiles
from okey_rules.solver._holding import Holding
from okey_rules.solver._wins import EITHER, finishing_tiles, points_for, winning_pattern
from okey_rules.solver.laying._openings import face_bit
from okey_rules.tiles import Color, Tile
from okey_rules.tiles._bag import bag_of, read_indicator
from okey_rules.tiles._hand import bag_in

OUTPUTS: Final = [
    *[f"{who} wins with {how}{' on a wild' if wild else ''}" for who, how, wild in WINS],
    "nobody wins",
    "reward from the counts",
    "reward from the counts, with a partner",
    "mean count of the other hands now",
]
CHANCES: Final = len(WINS) + 1
A_COUNT: Final = 30.0
"""The network's counts are in units of this, before the indicator's factor."""
_LEAST_COUNT: Final = 7.0
"""About what the hands of good players count on average, at the end of the longest rounds."""
_TOO_FEW_PAIRS: Final = 4
"""From this distance on, a hand has too few pairs to give up a meld for them."""
_HOPELESS: Final = 0.01
"""Below this chance, the network cannot tell one choice from another."""
_TO_THE_WILD: Final = (0.05, 0.3)
_TO_NO_WIN: Final = 0.2
"""Once a finish is put off: the chances of one on the wild, by wilds held, and of no winner."""
_A_GLIMMER: Final = 0.001
_NEARLY_NEVER: Final = 1e-9
_WAYS: Final = len(WINS) // len(WINNERS)


def _a_win(rules: Rules) -> float:
    """What a win is worth on average: one in ten is on a wild, and one in ten by pairs."""
    plain, pairs = Pattern.MELDS, Pattern.PAIRS
    worth = 8 * rules.points(plain) + rules.points(plain, True) + rules.points(pairs)
    return worth * _mean_stakes(rules) / 10.0


def _mean_stakes(rules: Rules) -> float:
    return sum([stakes(rules, Tile.of(color, 1)) for color in Color]) / float(len(Color))


def game_chance_in(view: PlayerView) -> GameChance:
    """The numbers are fitted to games of experts."""
    rules, number = view.rules, view.round_number
    form, a_win, most = form_of(rules), kept(rules, _a_win), last_round(rules)
    sides = 2 if rules.partners else rules.players

    def rounds_after(scores: Scores) -> float:
        if is_last_round(scores, number, rules):
            return 0.0
        left = 1e6 if most is None else float(most - number)
        if form.counts_hands:
            return left
        # A score moves toward the end with every round that its side loses, or under gains wins.
        is_countdown = form.scorers == "opponents"
        points = min(scores) if is_countdown else rules.starting_score - max(scores)
        share = float(sides - 1 if is_countdown else 1) / float(sides)
        return min(left, 0.7 + 0.8 * float(points) / (a_win * share))

    if form.counts_hands:
        counts = 36.0 if rules.partners else 7.5 * sqrt(rules.players)
        return GameChance(view, True, counts * kept(rules, _mean_stakes), rounds_after)
    spread, tie = (0.6, 0.11) if sides == 2 else (0.4, 0.24)
    return GameChance(view, False, spread * a_win, rounds_after, tie * a_win)


@final
class ClassicJudge:
    def __init__(self, view: PlayerView, network: Network) -> None:
        self._view = view
        self._network = network
        self._rules = view.rules
        self._players: int = view.rules.players
        self._seat: int = view.seat or 0
        self._mover: int = view.current_player or 0
        self._hand = Holding(bag_in(view.hand), read_indicator(view.indicator), view.rules.high_one)
        self._unseen_tiles = unseen_tiles(self._hand, bag_of(list(view.seen)))
        self._unseen = Unseen(self._hand.with_bag(self._unseen_tiles))
        self._stakes: Stakes = kept(view.rules, Stakes, view.indicator)
        self._counts_hands = self._stakes.factor > 0
        self._of_counts = CHANCES + int(view.rules.partners)
        self._costs_opponents = form_of(view.rules).scorers == "opponents"
        self._others: float | None = None
        self._all: list[Choice] = []
        self._game = game_chance_in(view)
        self._by_ending: list[float] = []

    def noise(self) -> float:
        return 0.05 * self._stakes.wins[0] + self._stakes.factor

    def standing(self) -> Choice:
        view, hand = self._view, self._hand
        if view.phase is Phase.SHOW:
            found = self._at_the_start()
        else:
            wait = (self._seat - self._mover) % self._players
            found = self._waiting(wait, view.phase is Phase.DISCARD)
        may_show = hand.bag.count(hand.indicator.tile) > 0 and self._seat in self._yet_to_show()
        found.points += self._stakes.showings[0] if may_show else self._showing()
        return found

    def choices(self, likely: bool) -> list[Choice]:
        if likely:
            return self._choices(True)
        self._all = self._all or self._choices(False)
        return self._all

    def _choices(self, likely: bool) -> list[Choice]:
        choices, showing = self._without_showing(likely), self._showing()
        if SHOW not in self._view.legal_actions():
            for choice in choices:
                choice.points += showing
            return choices
        changes = score(Outcome(self._view.indicator, self._seat), self._rules).changes
        shown = attrs.evolve(self._view, scores=tuple(map(add, self._view.scores, changes)))
        if deciding_score(shown.scores, self._rules) is None:
            best = ClassicJudge(shown, self._network)._without_showing(likely)[0]
            show = best.after(SHOW, self._stakes.showings[0])
            show.wins = False
        else:
            show = Choice((SHOW,), self._stakes.showings[0], None)
            show.game_chance, show.ends_game = self._game.after(changes), True
        play_for_the_game([show, *choices], self._rules.max_rounds != 1)
        if not show.game_chance and choices[0].game_chance > _A_GLIMMER:
            rule_out("risks_game", [show], [show, *choices])  # Unlike a finish, it wins no round.
        return ranked([show, *choices])

    def _without_showing(self, likely: bool) -> list[Choice]:
        view, last = self._view, self._view.last_event
        if view.phase is Phase.DISCARD:
            taken = last.tile if last is not None and last.action is TAKE else None
            return self._discards(self._hand, taken, likely)
        if view.phase is Phase.SHOW:
            return [self._at_the_start().after(PASS, 0.0)]
        return self._draw_or_take(likely)

    def weigh(self, actions: Sequence[object]) -> Choice | None:
        return next(it for it in self.choices(False) if it.actions[0] == actions[0])

    def _yet_to_show(self) -> list[int]:
        """The seats that will still get their chance to show the twin."""
        view, players = self._view, self._players
        order = [(view.dealer + 1 + place) % players for place in range(players)]
        if view.phase is Phase.SHOW:
            return order[order.index(self._mover) :]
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
        return self._waiting(wait, True) if wait else self._discards(self._hand, None, True)[0]

    def _waiting(self, wait: int, has_drawn: bool) -> Choice:
        view = self._view
        setting = Setting(view, self._unseen, view.turn, wait, has_drawn)
        prospect = Prospects(self._hand, self._unseen).after(KEEP_ALL)
        offered = view.offered if wait == self._players - 1 else None
        setting.add_offer(prospect.inputs, face_bit(offered, self._hand.indicator))
        start = self._network.start(setting.inputs)
        return self._estimate(setting, start, prospect, not wait and not view.stock_size)

    def _draw_or_take(self, likely: bool) -> list[Choice]:
        """A take must bring something, or players could hand one tile round for ever."""
        draw, offered, stock = self._waiting(0, False), self._view.offered, self._view.stock_size
        draw.actions = (DRAW if stock else PASS,)
        if offered is None:
            return [draw]
        rest = self._discards(self._hand.with_bag(self._hand.bag.plus(offered)), offered, likely)
        take, now, then = rest[0].after(TAKE, 0.0), draw.end, rest[0].end
        assert isinstance(now, Prospect)
        both, wild, gain = [draw, take], self._hand.indicator.wild, take.points - draw.points
        play_for_the_game(both, self._rules.max_rounds != 1)
        if not isinstance(then, Prospect) or take.may_wait:
            # Tiles that win already can also finish after a draw, so only a better finish counts.
            is_better = offered is wild or (take.wins and rest[0].actions[0].tile is wild)
            if now.distance > 0 or not stock or is_better:
                rule_out("passes_win", [draw], both)
            rule_out("idle_take", [take], both)
        elif rest[0].actions[0].tile is offered or not self._is_progress(now, then, gain):
            rule_out("idle_take", [take], both)
        elif self._is_plain_gain(now, then) and self._view.turn + 1 < self._rules.turn_limit:
            rule_out("passes_gain", [draw], both)
        elif take.chance < _HOPELESS and not self._counts_hands:
            rule_out("no_hope", [take], both)
        return ranked(both)

    def _is_plain_gain(self, now: Prospect, then: Prospect) -> bool:
        """A wild, or a step toward a win by melds that does not make the hand count more."""
        is_nearer = now.draws > 0 and then.by_melds < now.distance
        counts_more = self._counts_hands and then.count > now.count
        return then.wilds > now.wilds or (is_nearer and not counts_more)

    def _is_progress(self, now: Prospect, then: Prospect, gain: float) -> bool:
        """Where the estimated ``gain`` is clear, a hand may give up its pairs for melds."""
        if gain > self.noise() and now.distance < then.by_melds <= now.by_melds:
            return True
        if _TOO_FEW_PAIRS <= then.distance < now.by_melds <= then.by_melds:
            return then.wilds > now.wilds or (self._counts_hands and then.count < now.count)
        if self._counts_hands and (not now.draws or then.distance == now.distance):
            return then.count < now.count or (now.draws > 0 and then.wilds > now.wilds)
        return (then.distance, -then.wilds, -then.outs) < (now.distance, -now.wilds, -now.outs) or (
            self._counts_hands and then.count < now.count
        )

    def _discards(self, hand: Holding, taken: Tile | None, likely: bool) -> list[Choice]:
        """Likely ones keep the distance lowest, unless the tiles left over are counted."""
        view, prospects, wild = self._view, Prospects(hand, self._unseen), hand.indicator.wild
        setting = Setting(view, self._unseen, view.turn + 1, self._players - 1, False)
        start, ends = self._network.start(setting.inputs), view.turn + 1 == self._rules.turn_limit
        faces: dict[Tile, int] = {it: face_bit(it, hand.indicator) for it in hand.bag.tiles()}
        if likely and not self._counts_hands:
            distances = {tile: prospects.distance_after(face) for tile, face in faces.items()}
            lowest = min([it for tile, it in distances.items() if tile is not taken])
            faces = {tile: face for tile, face in faces.items() if distances[tile] <= lowest}
        after = {tile: prospects.after(face) for tile, face in faces.items()}
        by_nature = [
            (tile is wild, tile is taken, it.distance, -it.outs, it.by_melds, it.count, tile)
            for tile, it in after.items()
        ]
        choices: list[Choice] = []
        for tile in [it[-1] for it in sorted(by_nature)]:
            setting.add_offer(after[tile].inputs, faces[tile])
            choices.append(self._estimate(setting, start, after[tile], ends))
            choices[-1].actions = (DISCARDS[tile],)
        finishes = [self._finish(hand, tile) for tile in finishing_tiles(hand)]
        if finishes and setting.draws and self._stakes.wins[1] > self._stakes.wins[0]:
            is_plain = all(it.actions[0].tile is not wild for it in finishes)
            for choice in choices:
                choice.may_wait = is_plain and after[choice.actions[0].tile].wild_outs > 0
        play_for_the_game(finishes + choices, self._rules.max_rounds != 1)
        if not ends and allowed(choices):
            self._rule_out_discards(choices, after, taken, setting)
        finish_first(finishes + choices)
        return ranked(finishes + choices)

    def _rule_out_discards(
        self,
        choices: list[Choice],
        after: dict[Tile, Prospect],
        taken: Tile | None,
        setting: Setting,
    ) -> None:
        """The rules, in order. ``choices`` begin with the nearest hand that has the most outs."""
        wild = self._hand.indicator.wild
        lowest = min([it.distance for it in after.values()])
        by_melds = min([it.by_melds for it in after.values()])
        tame = {tile: it for tile, it in after.items() if tile is not wild}
        nearest = {tile for tile, it in tame.items() if it.distance == lowest}
        melded = {tile for tile, it in tame.items() if it.by_melds == by_melds}
        whole = nearest | melded if lowest < _TOO_FEW_PAIRS else nearest & melded or melded
        # A hand may be broken up for a lower count.
        least = min([after[it].count for it in whole], default=0) if self._counts_hands else 0
        whole |= {tile for tile, it in tame.items() if it.count < least}
        is_lost = lowest > setting.draws + 1 and not self._counts_hands
        rule_out("throws_wild", [it for it in choices if it.actions[0].tile is wild], choices)
        broken = [it for it in choices if it.actions[0].tile not in whole]
        rule_out("no_hope" if is_lost else "breaks_hand", broken, choices)
        if not self._counts_hands:  # Where it counts, a tile taken in error may be best thrown.
            rule_out("undoes_take", [it for it in choices if it.actions[0].tile is taken], choices)
        left = allowed(choices)
        if is_lost or (max([it.chance for it in left]) < _HOPELESS and not self._counts_hands):
            rule_out("no_hope", left[1:], choices)

    def _estimate(
        self, setting: Setting, start: list[float], prospect: Prospect, ends: bool
    ) -> Choice:
        """``ends`` says that the round ends here, with no winner."""
        stakes, outputs = self._stakes, self._network.outputs(start, prospect.inputs)
        if self._others is None:  # Asked once, since no choice of this seat's changes it.
            self._others = max(_LEAST_COUNT, outputs[-1] * A_COUNT)
        if ends:
            points = float(prospect.count) * stakes.own_count + self._others * stakes.other_counts
            no_winner = Outcome(self._view.indicator)
            return self._ending(Choice((), points, prospect), no_winner, prospect.count)
        choice = Choice((), outputs[self._of_counts] * A_COUNT * stakes.factor, prospect)
        for at, reward in enumerate(stakes.wins):
            choice.points += outputs[at] * reward
        choice.chance = min(1.0, sum(outputs[:_WAYS]))
        choice.game_chance = self._game_chance(outputs, choice.points, prospect)
        choice.partners_chance = sum(outputs[_WAYS : 2 * _WAYS])
        choice.setting, choice.hand, prospect.draws = setting.inputs, prospect.inputs, setting.draws
        return choice

    def _game_chance(self, odds: list[float], points: float, hand: Prospect) -> float:
        """Where hands are not counted, each way for the round to end gives its exact scores."""
        if self._counts_hands:
            return self._game.after((0,) * self._players, points, UNDER_WAY)
        for ways in () if self._by_ending else self._stakes.changes:
            chances = [self._game.after(it[-self._seat :] + it[: -self._seat]) for it in ways]
            self._by_ending.append(sum(chances) / float(len(chances)))
        # The network expects a plain finish to be made, but one that loses is put off instead.
        on_wild, no_win = self._by_ending[1], self._by_ending[-1]
        put_off = _TO_THE_WILD[hand.wilds > 0] * on_wild + _TO_NO_WIN * no_win
        chance = odds[0] * (self._by_ending[0] or put_off)
        for at in range(1, CHANCES):
            chance += odds[at] * self._by_ending[at]
        if max(self._by_ending) == min(self._by_ending) and not self._yet_to_show():
            return self._by_ending[0]
        return max(_NEARLY_NEVER, min(chance, 1.0 - _NEARLY_NEVER))

    def _ending(self, choice: Choice, outcome: Outcome, own: int) -> Choice:
        """Set the game's chance of a choice that ends the round, with the seat's ``own`` count."""

        def scored(counts: list[int]) -> Scores:
            counts[self._seat] = own
            return score(outcome._replace(counts=counts), self._rules).changes

        changes, guess = scored([0] * self._players), round(self._others or 0.0)
        choice.ends_game = self._game.ends(changes)
        if self._counts_hands:
            choice.game_chance = self._game.at_the_end(scored, guess, HIGHEST_COUNT)
        else:
            choice.game_chance = self._game.after(changes)
        return choice

    def _finish(self, hand: Holding, tile: Tile) -> Choice:
        pattern = winning_pattern(hand.with_bag(hand.bag.minus(tile)), EITHER, self._rules)
        assert pattern is not None
        on_wild, stakes = tile is hand.indicator.wild, self._stakes
        others = (self._others or 0.0) * multiplier_of(self._rules, pattern, on_wild)[0]
        points = stakes.wins[WINS.index((WINNERS[0], pattern, on_wild))]
        reason = Reason("wins", tile, points=points_for(hand, tile, EITHER, self._rules))
        choice = Choice((FINISHES[tile],), points + others * stakes.counts_if_won, reason)
        choice.chance, choice.wins = 1.0, True
        won = Outcome(self._view.indicator, None, self._seat, pattern, on_wild)
        return self._ending(choice, won, 0)

    def advice(self, choice: Choice) -> Advice:
        reasons = (*for_the_game(choice, self._all), *self._reasons(choice))
        found, is_take = choice.end, choice.actions[0] is TAKE
        helping = found.helping if isinstance(found, Prospect) and found.draws else 0
        outs, gone = self._unseen.split(helping)
        return Advice(
            choice.actions,
            choice.chance,
            choice.points,
            reasons,
            self._hand.indicator.wild,
            game_chance=choice.game_chance,
            ruled_out=choice.ruled_out,
            taken=self._view.offered if is_take else None,
            then=choice.leads_to[0].tile if is_take else None,
            outs=outs,
            gone=gone,
            costs_opponents=self._costs_opponents,
        )

    def _reasons(self, choice: Choice) -> list[Reason]:
        action, found, wild = choice.actions[0], choice.end, self._hand.indicator.wild
        if action is SHOW:
            worth = self._rules.showing_points(indicator=self._view.indicator)
            return [Reason("shows", points=worth)]
        if not isinstance(found, Prospect):
            assert isinstance(found, Reason)
            return [found]
        if choice.may_wait:
            return [Reason("passes_win", wild, outs=found.wild_outs)]
        outs = found.outs if found.draws and found.distance else None
        pattern = Pattern.PAIRS if found.distance < min(found.by_melds, _TOO_FEW_PAIRS) else None
        reasons = [Reason("distance", distance=found.distance, outs=outs, pattern=pattern)]
        if self._counts_hands:
            reasons.insert(int(found.distance < found.draws), Reason("count", points=found.count))
        if isinstance(action, Discard) and action.tile is wild:
            reasons.insert(0, Reason("wild_lost", wild))
        elif found.wilds and found.draws and isinstance(action, Discard):
            reasons.append(Reason("wild_kept", wild))
        return reasons
