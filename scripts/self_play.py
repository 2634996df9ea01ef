"""Rounds in which a network plays every seat, as lessons for the next network.

Many rounds are begun by weak bots, and the network sometimes tries a bad move. So it meets the
hands that weak players have, and learns what those are worth with good play from there on.
"""

import gc
from random import Random
from typing import NamedTuple

import attrs
import numpy as np

from okey_rules import Pattern, Rules, okey101
from okey_rules.analysis._network import Network
from okey_rules.analysis.classic._inputs import WINS, winner_among
from okey_rules.analysis.classic._judge import A_COUNT
from okey_rules.analysis.okey101 import _judge as judge101
from okey_rules.classic._scoring import count_of, counted_layout
from okey_rules.engine._seats import against_the_mean
from okey_rules.okey101._scoring import outcome_of, score
from okey_rules.solver._holding import read
from okey_rules.variants import game_named

ONLOOKING = (0.08, 0.4)
"""How often, before an action, another seat is asked for its standing: learning, and settling."""
THOROUGH = 0.12
"""The share of the rounds in which every choice is weighed, and not only the likely ones."""
WEAK_START = 0.3
"""The share of the rounds that random, easy and greedy bots begin."""


class Classic:
    longest_start = 110

    def rules(self, rng):
        return Rules(
            players=rng.choice((4, 4, 4, 4, 3, 2)),
            max_rounds=1,
            show="never",
            scoring="leftovers" if rng.random() < 0.35 else "countdown",
            turn_limit=rng.choice([400] * 15 + [rng.randint(5, 60)]),
        )

    def earned(self, before, after):
        """What an action adds to each seat's targets before the round ends."""
        return 0

    def present(self, state, seat):
        """The target of the last output, which is known at once."""
        others = [hand for at, hand in enumerate(state.hands) if at != seat and len(hand) == 14]
        return np.mean([self._count(hand, state) for hand in others] or np.nan) / A_COUNT

    def targets(self, state):
        """By seat, what the network's outputs should have been."""
        result, players = state.results[-1], state.rules.players
        winner, how = (
            result.winner,
            (result.win and result.win.pattern, result.discard is state.wild),
        )
        multiplier = (1 + (how[0] is Pattern.PAIRS)) * (1 + how[1]) / A_COUNT
        counts = [multiplier * self._count(hand, state) for hand in state.hands]
        alone = in_teams = against_the_mean(counts, False)
        if players == 4:
            paid = [0 if winner in (at, at ^ 2) else it for at, it in enumerate(counts)]
            in_teams = against_the_mean(paid, True)
        for seat in range(players):
            won = winner is not None and (winner_among((winner - seat) % players, players), *how)
            yield [*(it == won for it in WINS), not won, alone[seat], in_teams[seat], 0]

    def _count(self, hand, state):
        tiles = read(hand, state.indicator, state.rules, 0, 14)
        return count_of(counted_layout(tiles), tiles.indicator)


class Okey101:
    longest_start = 50

    def rules(self, rng):
        players, is_app = rng.choice((4,) * 12 + (3, 3, 2)), rng.random() < 0.35

        def often():
            return rng.random() < (0.6 if is_app else 0.05)

        tiers = rng.choice([[(151, 7, 101)], [(151, 7, 101), (161, 8, 202)], [(121, 6, 50)]])
        return okey101.Rules(
            players=players,
            rounds=1,
            opening_points=rng.choice([101] * 30 + [51, 81, 121]),
            partners=players == 4 and often(),
            escalating=often(),
            feeding_fine=10 if often() else 1,  # A fine of 1 only keeps count.
            stock_out="wilds" if rng.random() < 0.1 else "hands",
            lay_off_limit=2 if often() else None,
            partner_raises=not often(),
            twin_pairs=rng.choice(["dealt", "any"]) if often() else "never",
            lost_wild_fine=101 if often() else 1,
            opening_bonuses=tiers if often() else (),
            limit_each_end=often(),
        )

    def _rewards(self, points, partners):
        return np.array(against_the_mean([*map(float, points)], partners and len(points) == 4))

    def earned(self, before, after):
        if (before.fines, before.bonuses) == (after.fines, after.bonuses):
            return 0
        rules, fines = after.rules, np.subtract(after.fines, before.fines)
        action, earned = after.record().actions[-1], dict.fromkeys(judge101.OUTPUTS, 0 * fines)
        if isinstance(action, okey101.Lay):
            fed = fines / rules.feeding_fine / judge101.A_FEEDING
            earned["reward from feeding"] = self._rewards(fed, False)
            earned["reward from feeding, with a partner"] = self._rewards(fed, True)
        elif isinstance(action, okey101.Swap):
            lost = fines / rules.lost_wild_fine / judge101.A_LOST_WILD
            earned["reward from lost wilds"] = self._rewards(lost, rules.partners)
        bonuses = np.subtract(before.bonuses, after.bonuses) / judge101.A_REWARD
        earned["reward from bonuses"] = self._rewards(bonuses, rules.partners)
        return np.transpose(list(earned.values()))

    def present(self, state, seat):
        return np.nan

    def targets(self, state):
        result, players, columns = state.results[-1], state.rules.players, []
        zeros = (0,) * players
        outcome = outcome_of(result, "from_hand" in state.scorecard().causes)
        for partners, stock_out in judge101.SCORINGS:
            partners = partners and players == 4
            rules = attrs.evolve(state.rules, partners=partners, stock_out=stock_out)
            card = score(outcome._replace(fines=zeros, bonuses=zeros), rules)
            columns.append(self._rewards(card.changes, partners) / judge101.A_REWARD)
        own = np.array([seat == result.winner for seat in range(players)])
        opposite = np.roll(own, 2) & (players == 4)
        opens = [bool(it) / judge101.AN_OPENING for it in result.opened]
        return np.transpose([own, opposite, ~(own | opposite), *columns, *[zeros] * 4, opens])


TEACHERS = {"classic": Classic(), "101": Okey101()}


class Lessons(NamedTuple):
    """A row for each moment that was judged. A seat's moments of one round are in order."""

    inputs: np.ndarray
    earned: np.ndarray
    """What was added to the targets between this moment and the seat's next, or the end."""
    present: np.ndarray
    """In classic Okey, the target of the last output; NaN if it was not looked up."""
    is_last: np.ndarray
    is_cut: np.ndarray
    """The seat's next choice was a trial, so what followed says nothing of this moment."""


def _trial(judge, rng):
    """Any choice; or the best of a random kind, such as a take; or one of the best three."""
    choices, kinds = judge.choices(False), {}
    for choice in choices:
        kinds.setdefault(type(choice.actions[0]), []).append(choice)
    listed = list(kinds.values())
    if rng.random() < 0.3:
        return rng.choice(choices)
    return rng.choice(listed)[0] if len(listed) > 1 else rng.choice(listed[0][:3])


def _start(game, teacher, weak_start, rng):
    state = game.new_state(rng.getrandbits(64), teacher.rules(rng))
    own = game.part("okey_rules.bots")
    bots = rng.choices(
        (own.random_bot, own.easy_bot, own.greedy_bot), (1, 2, 2), k=state.rules.players
    )
    for _ in range(rng.randrange(teacher.longest_start) if rng.random() < weak_start else 0):
        later = state.apply(bots[state.current_player](state.view(state.current_player), rng))
        state = state if later.is_over else later
    return state


def _play_round(name, network, trials, rng):
    game, teacher = game_named(name), TEACHERS[name]
    judge_of, state = (
        game.part("okey_rules.analysis").JUDGE,
        _start(game, teacher, trials and WEAK_START, rng),
    )
    seats, likely = range(state.rules.players), rng.random() > THOROUGH
    moments = [[] for _ in seats]

    def note(seat, choice):
        if choice.hand is not None:
            present = teacher.present(state, seat) if rng.random() < 0.1 else np.nan
            inputs = choice.setting.values + choice.hand.values
            moments[seat].append([inputs, 0, present, False, False])

    def earn(amounts):
        for own, amount in zip(moments, amounts, strict=True):
            if own:
                own[-1][1] = own[-1][1] + np.asarray(amount, float)

    def look_on(mover):
        for seat in seats:
            if seat != mover and rng.random() < ONLOOKING[not trials]:
                note(seat, judge_of(state.view(seat, recall=True), network).standing())

    while (mover := state.current_player) is not None:
        judge = judge_of(state.view(mover, recall=True), network)
        choice = judge.choices(likely)[0]
        if rng.random() < trials and (tried := _trial(judge, rng)).actions != choice.actions:
            choice = tried
            if moments[mover]:
                moments[mover][-1][-1] = True
        for action in choice.actions:
            look_on(mover)
            before, state = state, state.apply(action)
            if np.ndim(amounts := teacher.earned(before, state)):
                earn(amounts)
        note(mover, choice)
    earn(list(teacher.targets(state)))
    for own in filter(None, moments):
        own[-1][-2] = True
        yield from ((it[0], it[1] + np.zeros(len(own[-1][1])), *it[2:]) for it in own)


def play_rounds(name, weights, rounds, trials, seed):
    """``trials`` is how often a seat tries something other than its best choice.

    With none, no weak bot begins a round either.
    """
    own = game_named(name).part("okey_rules.analysis")
    network, rng = Network(weights, own.OUTPUTS, own.CHANCES), Random(seed)
    gc.disable()  # It would walk the growing list of rows again and again.
    rows = [row for _ in range(rounds) for row in _play_round(name, network, trials, rng)]
    gc.enable()
    kinds = (np.float16, np.float32, np.float32, bool, bool)
    return Lessons(*map(np.array, zip(*rows, strict=True), kinds))
