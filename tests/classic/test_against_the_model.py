"""Whole games, step by step, against the separate model in `tests.oracles.game`."""

from collections import Counter
from functools import partial
from random import Random

import attrs
import hypothesis
import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, rule, run_state_machine_as_test

from okey_rules import GameState, Hand, distance, testing
from tests.oracles.game import Model
from tests.oracles.hands import wild_of
from tests.support import examples, texts


def steer(model, pattern, on_a_wild, rng):
    """A move that the model allows. Random play almost never wins, so it may have an aim.

    The solver only chooses here: what is legal, and what it does, is the model's word.
    """
    moves = sorted(model.legal())
    if pattern is None or len(moves) == 1 or "show" in moves:
        return rng.choice(moves)
    hand, wild = Hand(model.hands[model.player]), wild_of(model.indicator)

    def away(tiles):
        kept = tiles - wild if on_a_wild and wild in tiles else tiles
        return distance(kept, model.indicator, rules=model.rules, pattern=pattern)

    if model.phase == "draw":
        helps = away(hand + model.piles[model.player - 1][-1]) < away(hand)
        return "take" if helps else "draw" if model.stock else "pass"
    finish = f"finish {wild}" if on_a_wild else "finish"
    if finishes := [move for move in moves if finish in (move, move.split()[0])]:
        return rng.choice(finishes)
    tiles = [tile for tile in rng.sample(list(hand), len(hand)) if tile != wild]
    return f"discard {min(tiles, key=lambda tile: away(hand - tile))}"


class Table(RuleBasedStateMachine):
    def __init__(self, rules, pattern, on_a_wild, endings):
        super().__init__()
        self.rules, self.aim, self.endings = rules, (pattern, on_a_wild), endings
        self.state = None

    @initialize(data=st.data(), seed=st.integers())
    def sit_down(self, data, seed):
        rules = data.draw(self.rules)
        self.state, self.model = GameState.new(seed, rules=rules), Model(seed, rules)
        self.rng = Random(seed)
        self.compare()

    @rule(choice=st.integers(0, 30))
    def make_any_move(self, choice):
        if moves := sorted(self.model.legal()):
            self.play(moves[choice % len(moves)])

    @rule(steps=st.integers(1, 40))
    def play_with_an_aim(self, steps):
        for _ in range(steps):
            if not self.state.is_over:
                self.play(steer(self.model, *self.aim, self.rng))

    def teardown(self):
        """Every game is played to its end."""
        while self.state and not self.state.is_over:
            self.play_with_an_aim(1)
        for result in self.state.results if self.state else ():
            on_a_wild = result.discard == wild_of(result.indicator)
            self.endings.add((result.win.pattern, on_a_wild) if result.win else result.reason)

    def play(self, move):
        self.state = self.state.apply(move, player=self.model.player)
        self.model.play(move)
        self.compare()
        if self.model.phase in ("round_over", "game_over"):
            self.perhaps_amend()

    def perhaps_amend(self):
        while self.rng.random() < 0.4:
            changes = [self.rng.randint(-6, 6) for _ in self.model.scores]
            self.state = self.state.amend(changes, "a ruling")
            self.model.amend(changes)
            self.compare()
        assert list(self.state.record().replay())[-1] == self.state
        view = self.state.view(0)
        assert type(view).from_json(view.to_json()).scorecard() == self.state.scorecard()

    def compare(self):
        state, model = self.state, self.model
        for name in ("phase", "dealer", "round_number", "turn", "indicator", "shown_by"):
            assert getattr(state, name) == getattr(model, name)
        assert (state.current_player, set(state.winners)) == (model.player, model.winners())
        assert (list(state.scores), list(state.stock)) == (model.scores, model.stock)
        assert list(map(Counter, state.hands)) == list(map(Counter, model.hands))
        assert list(map(list, state.discards)) == model.piles
        assert [(r.reason, r.winner, r.losses) for r in state.results] == model.results
        assert set(texts(state.legal_actions())) == model.legal()


@pytest.mark.long
@pytest.mark.parametrize(
    ("pattern", "on_a_wild", "fixed", "ending"),
    [
        ("melds", False, {"turn_limit": 400}, ("melds", False)),
        ("melds", True, {"turn_limit": 400}, ("melds", True)),
        ("pairs", False, {"turn_limit": 400, "players": 2, "partners": False}, ("pairs", False)),
        ("pairs", True, {"turn_limit": 400, "players": 2, "partners": False}, ("pairs", True)),
        (None, False, {"turn_limit": 400}, "stock_empty"),
        (None, False, {}, "turn_limit"),
        (None, False, {"starting_score": 1, "indicator_points": 1}, "shown"),
    ],
    ids=lambda value: str(value)[:12],
)
def test_games_agree_with_the_model_and_reach_every_ending(pattern, on_a_wild, fixed, ending):
    rules = testing.rules().map(
        lambda rules: attrs.evolve(rules, max_rounds=rules.max_rounds or 2, **fixed)
    )
    endings = set()
    # Some endings are rare, and each release of Hypothesis draws other games, so more may follow.
    for attempt in range(10):
        table = partial(Table, rules, pattern, on_a_wild, endings)
        run_state_machine_as_test(
            hypothesis.seed(attempt)(table) if attempt else table,
            settings=settings(examples(0.1), stateful_step_count=10),
        )
        if ending in endings:
            break
    assert ending in endings
