import copy
import pickle
from random import Random

import numpy as np
import pytest
from pettingzoo.test import api_test, render_test, seed_test

from okey_rules import Finish, GameState, IllegalActionError, NotationError, OkeyError, Rules, Tile
from okey_rules.adapters.pettingzoo import env
from okey_rules.bots import greedy_bot
from okey_rules.render import text
from tests.support import MELDS, position, refused

HOUSE = Rules(players=3, show="first_turn", max_rounds=3)


def greedy_steps(table):
    """Play an episode, and yield each agent with what `last` gave it before its step."""
    for agent in table.agent_iter():
        last = table.last()
        yield agent, last
        view = table.game_state.view(int(agent[-1]))
        table.step(None if last[2] else greedy_bot(view, Random(0)).id)


# These warnings are advice for environments whose observation is one array.
@pytest.mark.filterwarnings("ignore:Observation (space|is not)")
@pytest.mark.parametrize("episode", ["round", "game"])
@pytest.mark.parametrize("rules", [Rules(starting_score=3), HOUSE], ids=["classic", "house"])
def test_pettingzoos_own_tests(rules, episode):
    api_test(env(rules=rules, episode=episode), num_cycles=300)
    seed_test(lambda: env(rules=rules, episode=episode), num_cycles=100)


def test_pettingzoos_render_test():
    render_test(env)


def test_the_mask_is_the_legal_actions_and_all_zeros_out_of_turn():
    table = env()
    table.reset(seed=3)
    for agent, _ in greedy_steps(table):
        for other in table.agents:
            mask = table.observe(other)["action_mask"]
            legal = table.game_state.legal_actions() if other == agent else ()
            assert (mask.dtype, mask.shape) == (np.int8, (111,))
            assert list(np.flatnonzero(mask)) == [action.id for action in legal]


@pytest.mark.parametrize(("episode", "rounds"), [("round", 1), ("game", 3)])
def test_rewards_are_the_points_lost_shared_among_the_others(episode, rounds):
    table = env(rules=HOUSE, episode=episode)
    table.reset(seed=7)
    totals = dict.fromkeys(table.agents, 0)
    for agent, (_, reward, *_) in greedy_steps(table):
        totals[agent] += reward
    final = table.game_state
    lost = [20 - score for score in final.scores]
    # A seat gains what both others lose to it, and each loss hits two seats of the three.
    expected = [sum(lost) - 3 * own for own in lost]
    assert (len(final.results), list(totals.values())) == (rounds, expected)
    assert any(expected)


def test_the_planes_are_those_in_the_manual():
    table = env(episode="game")
    table.reset(seed=7)
    for agent, (observation, *_) in greedy_steps(table):
        seat = int(agent[-1])
        view = table.game_state.view(seat, recall=True)
        if view.step % 9:
            continue
        seats = [(seat + place) % 4 for place in range(4)]

        def halves(tiles):
            return [list(tiles).count(tile) / 2 for tile in Tile]

        rows = [halves(view.hand), halves([view.indicator] * 2), halves([view.wild] * 2)]
        rows += [halves([view.discard_tops[other]] * 2) for other in seats]
        rows += [halves(places[other]) for places in (view.discards, view.known) for other in seats]
        flat = [max(0, view.scores[other]) / 20 for other in seats]
        flat += [o == of for of in (view.current_player, view.dealer, view.shown_by) for o in seats]
        flat += [view.phase == name for name in ["show", "draw", "discard", "round_over"]]
        flat += [view.is_over, view.stock_size / 106, view.turn / 400, 0]
        np.testing.assert_allclose(
            observation["observation"], rows + [[x] * 53 for x in flat], 1e-6
        )


def test_an_observation_leaks_no_hidden_tile():
    table, other = env(), env()
    table.reset(seed=1)
    for agent, (observation, *_) in greedy_steps(table):
        if table.game_state.is_over:
            break
        sample = table.game_state.view(int(agent[-1]), recall=True).sample_state(1)
        other.reset(options={"state": sample})
        np.testing.assert_equal(other.observe(agent), observation)


def test_a_seed_deals_its_game_and_decides_the_episodes_after_it():
    def deals(seed):
        table = env(episode="game")
        table.reset(seed=seed)
        yield table.game_state
        table.reset()
        yield table.game_state

    first, second = deals(7)
    assert [first, second] == list(deals(np.int64(7)))
    assert first == GameState.new(7) != second
    assert list(deals(None)) != list(deals(None))


def test_rendering_is_the_movers_view(capsys):
    for mode in ("ansi", "human"):
        table = env(render_mode=mode)
        table.reset(seed=7)
        shown = table.render() if mode == "ansi" else capsys.readouterr().out.rstrip()
        assert shown == text(GameState.new(7).view(0))


def test_misuse_is_refused_and_changes_nothing():
    for arguments in ({"episode": "hand"}, {"render_mode": "rgb_array"}):
        with refused(OkeyError, "bad_argument"):
            env(**arguments)
    table = env()
    for early in (table.last, lambda: table.step(109), lambda: list(table.agent_iter())):
        with refused(OkeyError, "not_reset"):
            early()
    table.reset(seed=7)
    with refused(IllegalActionError, "wrong_phase"):
        table.step(106)
    with refused(NotationError, "bad_id"):
        table.step(111)
    for ask in (table.observe, table.action_space, table.observation_space):
        with refused(OkeyError, "no_such_seat"):
            ask("player_4")
    assert table.game_state.step == 0
    list(greedy_steps(table))
    with refused(OkeyError, "not_reset"):
        table.step(None)


@pytest.mark.parametrize("episodes", [0, 1])
def test_copies_of_an_unseeded_environment_deal_different_games(episodes):
    table = env()
    for _ in range(episodes):
        table.reset()
    copies = [pickle.loads(pickle.dumps(table)), copy.deepcopy(table), copy.deepcopy(table), table]
    for each in copies:
        each.reset()
    assert len({each.game_state.stock for each in copies}) == 4


@pytest.mark.parametrize("flags", ["truncations", "terminations"])
@pytest.mark.parametrize("cut", [["player_1"], ["player_0", "player_1", "player_2", "player_3"]])
def test_a_dead_step_follows_flags_that_a_wrapper_sets(flags, cut):
    table = env()
    table.reset(seed=7)
    getattr(table, flags).update(dict.fromkeys(cut, True))
    for _ in table.agent_iter(20):
        observation, _, terminated, truncated, _ = table.last()
        table.step(None if terminated or truncated else observation["action_mask"].argmax())
    assert (table.agents, table.game_state.step) == ([], 2 if len(cut) == 1 else 0)


def test_rendering_with_no_mode_warns():
    table = env()
    table.reset(seed=7)
    with pytest.warns(UserWarning, match="render_mode"):
        assert table.render() is None


@pytest.mark.parametrize(("episode", "phase"), [("round", "round_over"), ("game", "game_over")])
def test_an_episode_can_start_from_a_state(episode, phase):
    table, start = env(episode=episode), GameState.new(7).apply("show").apply("discard R3")
    table.reset(options={"state": start})
    assert (table.game_state, table.agent_selection) == (start, "player_1")
    list(greedy_steps(table))
    assert table.game_state.phase == phase
    over = GameState.new(7, rules=Rules(starting_score=1)).apply("show")
    for state in (over, GameState.new(7, rules=HOUSE)):
        with refused(OkeyError, "bad_argument", "the state"):
            table.reset(options={"state": state})


@pytest.mark.parametrize("scoring", ["gains", "leftovers"])
@pytest.mark.parametrize("partners", [False, True])
def test_the_other_forms_reward_the_mean_loss_less_ones_own(scoring, partners):
    rules = Rules(scoring=scoring, partners=partners)
    table = env(rules=rules)
    table.reset(options={"state": position(f"{MELDS} K1", to_move=0, rules=rules)})
    table.step(Finish("K1").id)
    losses = table.game_state.results[0].losses
    own = [(losses[seat] + losses[seat - 2 * partners]) / 2 for seat in range(4)]
    assert list(table.rewards.values()) == [sum(losses) / 4 - loss for loss in own]
    level = 0.5 + losses[0] / 4000 if scoring == "leftovers" else 2 / 20
    assert table.observe("player_0")["observation"][15, 0] == pytest.approx(level)
