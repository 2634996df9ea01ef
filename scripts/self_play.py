"""Rounds in which a network plays every seat, as lessons for the next network."""

import gc
from random import Random
from typing import NamedTuple

import attrs
import numpy as np

from okey_rules import Pattern, Rules, arrange, okey101
from okey_rules.analysis._choice import best_of
from okey_rules.analysis._network import Network
from okey_rules.analysis._panel import judge_type
from okey_rules.analysis.classic._judge import A_COUNT
from okey_rules.analysis.classic._stakes import OUTCOMES
from okey_rules.analysis.okey101._judge import A_FEEDING, A_REWARD, SCORINGS
from okey_rules.engine._rewards import against_the_mean
from okey_rules.variants._finding import game_named

ONLOOKING = 0.06
"""How often a seat that is not to move is asked for its standing."""
THOROUGH = 0.12
"""The share of the rounds in which every choice is weighed, and not only the likely ones."""
FORGETFUL = 0.08
"""The share of the seats that play without recall."""


class Classic:
    players = (4,) * 14 + (3, 2)

    def rules(self, rng):
        scoring = "leftovers" if rng.random() < 0.15 else "countdown"
        return Rules(players=rng.choice(self.players), max_rounds=1, show="never", scoring=scoring)

    def earned(self, before, after):
        """What an action adds to each seat's targets before the round ends."""
        return 0

    def targets(self, state):
        """By seat, what the network's outputs should have been."""
        result, wild = state.results[-1], state.wild
        pattern, on_wild = result.win and result.win.pattern, result.discard is wild
        multiplier = (1 + (pattern is Pattern.PAIRS)) * (1 + on_wild) / A_COUNT
        counts = [
            multiplier * (seat != result.winner) * self._count(hand, state)
            for seat, hand in enumerate(state.hands)
        ]
        return [
            [
                *(it == (pattern and (seat == result.winner, pattern, on_wild)) for it in OUTCOMES),
                count,
                (sum(counts) - count) / (len(counts) - 1),
            ]
            for seat, count in enumerate(counts)
        ]

    def _count(self, hand, state):
        left = arrange(hand, state.indicator, goal="leftover").leftover
        return sum(tile.number or state.wild.number for tile in left)


class Okey101:
    players = (4,) * 30 + (3, 3, 2)

    def rules(self, rng):
        players = rng.choice(self.players)
        return okey101.Rules(
            players=players,
            rounds=1,
            opening_points=rng.choice([101] * 30 + [51, 81, 121]),
            partners=players == 4 and rng.random() < 0.14,
            escalating=rng.random() < 0.16,
            feeding_fine=10 if rng.random() < 0.12 else 1,  # A fine of 1 only keeps count.
            stock_out="wilds" if rng.random() < 0.14 else "hands",
        )

    def _rewards(self, points, partners):
        return against_the_mean(tuple(points), partners and len(points) == 4)

    def earned(self, before, after):
        if before.fines == after.fines or before.turn != after.turn:
            return 0
        fed = np.subtract(after.fines, before.fines) / after.rules.feeding_fine / A_FEEDING
        earned = np.zeros((len(fed), 2 + len(SCORINGS) + 3))
        earned[:, -3:-1] = np.transpose([self._rewards(fed, it) for it in (False, True)])
        return earned

    def targets(self, state):
        result, columns = state.results[-1], []
        facts = {"opened": result.opened, "held": result.hands, "winner": result.winner}
        facts |= {cause: True for cause in state.scorecard().causes if cause != "pairs"}
        for partners, stock_out in SCORINGS:
            partners = partners and state.rules.players == 4
            rules = attrs.evolve(state.rules, partners=partners, stock_out=stock_out)
            card = okey101.score_round(result.indicator, **facts, rules=rules)
            columns.append(np.divide(self._rewards(card.changes, partners), A_REWARD))
        wins = [seat == result.winner for seat in range(state.rules.players)]
        # Whether the seat opens is never asked, but learning it helps with the rest.
        opens, zeros = [2 * bool(it) for it in result.opened], [0] * len(wins)
        return np.transpose([wins, np.logical_not(wins), *columns, zeros, zeros, opens])


TEACHERS = {"classic": Classic(), "101": Okey101()}


class Lessons(NamedTuple):
    """A row for each moment that was judged. A seat's moments of one round are in order."""

    settings: np.ndarray
    hands: np.ndarray
    earned: np.ndarray
    """What was added to the targets between this moment and the seat's next, or the end."""
    is_last: np.ndarray
    is_cut: np.ndarray
    """The seat's next choice was a trial, so what followed says nothing of this moment."""


def _trial(choices, rng):
    """The best choice of a random kind, such as a take or a lay; or else one of the best three."""
    kinds = {}
    for choice in sorted(choices, key=lambda choice: -choice.points):
        kinds.setdefault(type(choice.actions[0]), []).append(choice)
    listed = list(kinds.values())
    return rng.choice(listed)[0] if len(listed) > 1 else rng.choice(listed[0][:3])


def _play_round(name, network, trials, rng):
    game, teacher = game_named(name), TEACHERS[name]
    judge = judge_type(game)[0]
    state = game.new_state(rng.getrandbits(64), teacher.rules(rng))
    seats = range(state.rules.players)
    recall, moments = [rng.random() > FORGETFUL for _ in seats], [[] for _ in seats]

    likely = rng.random() > THOROUGH

    def note(seat, choice):
        moments[seat].append([choice.setting, choice.hand, 0, False, False])

    def earn(amounts):
        for own, amount in zip(moments, amounts, strict=True):
            if own:
                own[-1][2] = own[-1][2] + np.asarray(amount, float)

    while (mover := state.current_player) is not None:
        for seat in seats:
            if seat != mover and rng.random() < ONLOOKING:
                note(seat, judge(state.view(seat, recall=recall[seat]), network).standing())
        choices = judge(state.view(mover, recall=recall[mover]), network).choices(likely)
        choice = best_of(choices)
        if rng.random() < trials and (tried := _trial(choices, rng)) is not choice:
            choice = tried
            if moments[mover]:
                moments[mover][-1][4] = True
        if choice.hand and len(choice.actions) == 1:
            note(mover, choice)
        before, state = state, state.apply(choice.actions[0])
        if np.ndim(amounts := teacher.earned(before, state)):
            earn(amounts)
    earn(teacher.targets(state))
    for own in filter(None, moments):
        own[-1][3] = True
        width = len(own[-1][2])
        yield from ((*it[:2], it[2] + np.zeros(width), *it[3:]) for it in own)


def play_rounds(name, weights, rounds, trials, seed):
    """``trials`` is how often a seat tries something other than its best choice."""
    network, rng = Network(weights, judge_type(game_named(name))[1]), Random(seed)
    gc.disable()  # It would walk the growing list of rows again and again.
    rows = [row for _ in range(rounds) for row in _play_round(name, network, trials, rng)]
    kinds = (np.float16, np.float16, np.float32, bool, bool)
    return Lessons(*map(np.array, zip(*rows, strict=True), kinds))
