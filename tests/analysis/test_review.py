"""Under K9, K10 is wild."""

from collections import Counter

import attrs
import numpy as np
import pytest

from okey_rules import GameState, IllegalActionError, Record, Rules, bots, describe, okey101
from okey_rules.analysis import advise, review
from okey_rules.bots import okey101 as bots101
from tests.okey101.moments import POOR, RICH, opened, unopened
from tests.support import MELDS, after, position, refused, texts

GAMES = {"classic": (bots, Rules(max_rounds=1)), "101": (bots101, okey101.Rules(rounds=1))}


def four_bots(game, seed):
    home, rules = GAMES[game]
    players = [home.random_bot, home.easy_bot, home.greedy_bot, home.expert_bot]
    return bots.play(players, seed, rules=rules).record()


@pytest.mark.parametrize("game", GAMES)
def test_each_decision_is_judged_from_its_own_state(game):
    record = four_bots(game, 7)
    found, states = review(record), list(record.replay())
    for it in found.decisions:
        state = states[it.step]
        first = advise(state.view(it.seat, recall=True))[0]
        assert it.best == first or it.played.chance == 1
        assert it.played != first or "Better: " not in describe(it)
        assert it.round_number == 1
        assert it.played.actions == record.actions[it.step : it.step + len(it.played.actions)]
        assert it.loss == max(0, it.best.points - it.played.points)
        assert len(state.legal_actions()) > 1 or game == "101"
    turns = Counter(states[it.step].turn for it in found.decisions if states[it.step].turn)
    assert max(turns.values()) == 2
    for seat, lost in enumerate(found.lost):
        assert lost == pytest.approx(sum(it.loss for it in found.decisions if it.seat == seat))


@pytest.mark.long
@pytest.mark.parametrize("game", GAMES)
def test_it_ranks_the_plain_bots_as_the_arena_does(game):
    """The expert is left out, since its moves may be the reviewer's own."""
    home, rules = GAMES[game]
    players, rules = (
        [home.random_bot, home.easy_bot, home.greedy_bot],
        attrs.evolve(rules, players=3),
    )
    report = bots.arena(players, 300, "test", rules=rules)
    rewards = np.sum([deal.rewards for deal in report.deals], axis=0)
    records = (bots.play(players, f"test {seed}", rules=rules).record() for seed in range(20))
    losses = np.sum([review(record).lost for record in records], axis=0)
    assert list(np.argsort(losses)) == list(np.argsort(-rewards))


def test_it_flags_a_wild_thrown_away():
    classic = position(f"{MELDS[:-6]} K10 K5 R9", to_move=0)
    for state, least in ((classic, 1), (opened("K10 R1 Y9 B5", table=[]), 50)):
        (decision,) = review(state.apply("discard K10").record()).decisions
        assert (decision.played.reasons[0].code, decision.loss > least) == ("wild_lost", True)


def test_in_101_a_line_that_is_not_listed_is_judged_and_an_unfinished_one_is_not():
    begun = opened("R3 R7 Y1 B9", table=["R4 R5 R6"]).apply("lay R3 on 0")
    assert review(begun.record()).decisions == ()
    (decision,) = review(begun.apply("discard R7").record()).decisions
    assert (texts(decision.played.actions), decision.loss > 60) == (
        ["lay R3 on 0", "discard R7"],
        True,
    )


def test_a_take_and_its_giving_back_are_one_decision():
    rules = okey101.Rules(taking="free", giving_back_fine=100)
    state = after(unopened(POOR, rules=rules), "take", "draw", "discard Y1")
    first, second = review(state.record()).decisions
    assert (texts(first.played.actions), first.loss) == (["take", "draw"], pytest.approx(75))
    assert second.step == 2


def test_a_round_made_void_is_judged():
    state = unopened(RICH, opened=[None, "pairs", "pairs", "pairs"]).apply("draw")
    void = after(state, *(f"lay {tile} {tile}" for tile in ["R1", "Y3", "B5", "K7", "K2"]))
    assert review(void.record()).decisions[-1].played.reasons[0].code == "voids"


def test_only_a_valid_record_is_reviewed():
    with refused(TypeError, "wrong_type", "a Record"):
        review(GameState.new(7))
    with refused(IllegalActionError, "wrong_phase", "action 1"):
        review(Record(GameState.new(7), ["pass", "draw"]))
    assert review(GameState.new(7).record()).lost == (0, 0, 0, 0)


@pytest.mark.long
@pytest.mark.parametrize("game", GAMES)
def test_worse_play_has_more_mistakes_and_each_says_what_differs(game):
    home, rules = GAMES[game]
    mistakes = Counter()
    for seed in range(4):
        record = bots.play([home.random_bot, home.greedy_bot] * 2, seed, rules=rules).record()
        for it in review(record).decisions:
            if "Better: " in describe(it):
                mistakes[it.seat % 2] += 1
                assert it.played.reasons != it.best.reasons or it.played.ruled_out
    assert mistakes[0] > 2 * mistakes[1]
