import pickle
from random import Random

import numpy as np
import pyspiel
import pytest
from open_spiel.python.algorithms import ismcts, mcts
from open_spiel.python.observation import make_observation

import okey_rules.adapters.openspiel  # noqa: F401
from okey_rules import IllegalActionError, OkeyError, RulesError, Tile
from okey_rules.bots import greedy_bot
from tests.support import refused

GAMES = [
    "python_okey",
    "python_okey(players=2,show=first_turn,turn_limit=30)",
    "python_okey(partners=True,high_one=False,starting_score=1)",
]


def dealt(name, seed):
    rng, state = Random(seed), pyspiel.load_game(name).new_initial_state()
    while state.is_chance_node():
        state.apply_action(rng.choices(*zip(*state.chance_outcomes(), strict=True))[0])
    return state


def greedy_states(name, seed):
    state = dealt(name, seed)
    yield state
    while not state.is_terminal():
        view = state.game_state.view(state.current_player())
        state = state.child(greedy_bot(view, Random(seed)).id)
        yield state


@pytest.mark.parametrize("name", GAMES)
def test_openspiels_random_simulation(name):
    pyspiel.random_sim_test(pyspiel.load_game(name), num_sims=1, serialize=True, verbose=False)


def test_chance_is_explicit_and_lays_the_box_tile_by_tile():
    state = pyspiel.load_game("python_okey").new_initial_state()
    assert state.chance_outcomes() == [(id, 1 / 52) for id in range(52)]
    with refused(IllegalActionError, "bad_outcome"):
        state.clone().apply_action(Tile.J.id)
    state.apply_action(Tile.R5.id)
    odds = dict(state.chance_outcomes())
    assert (odds[Tile.R5.id], odds[Tile.J.id]) == (1 / 105, 2 / 105)

    state = dealt("python_okey", 1)
    tiles, game = [Tile.from_id(id) for id in state.history()], state.game_state
    assert (game.indicator, list(game.hands[0])) == (tiles[0], sorted(tiles[1:16]))
    assert (list(game.stock), state.current_player()) == (tiles[58:], 0)


@pytest.mark.parametrize("name", GAMES[:2])
def test_returns_come_from_the_points(name):
    *earlier, last = greedy_states(name, 2)
    lost, players = last.game_state.results[0].losses, last.num_players()
    assert any(lost)
    assert last.returns() == [sum(lost) - players * own for own in lost]
    assert not any(any(state.returns()) for state in earlier)


@pytest.mark.parametrize("turn_limit", [1, 60])
def test_the_stated_maximum_length_is_true(turn_limit):
    state = dealt(f"python_okey(turn_limit={turn_limit})", 1)
    while not state.is_terminal():
        legal = state.legal_actions()
        state.apply_action(legal[-1] if legal[0] > 105 else legal[0])
    assert state.game_state.step == 4 + 2 * turn_limit - 1 <= state.get_game().max_game_length()


def seen_by(state, player):
    return (
        state.information_state_string(player),
        state.observation_string(player),
        state.observation_tensor(player),
        state.legal_actions(player),
    )


@pytest.mark.parametrize("name", GAMES)
def test_strings_and_tensors_leak_no_hidden_tile(name):
    rng = Random(1)
    for state in list(greedy_states(name, 3))[::-7]:
        player = rng.randrange(state.num_players())
        other = state.resample_from_infostate(player, rng.random)
        assert other.game_state.hands != state.game_state.hands or state.is_terminal()
        assert other.game_state.stock != state.game_state.stock or not state.game_state.stock
        assert other.history()[106:] == state.history()[106:]
        assert seen_by(other, player) == seen_by(state, player)


def test_an_information_state_recalls_all_that_the_player_saw():
    strings = [state.information_state_string(1) for state in greedy_states(GAMES[0], 4)]
    assert len(set(strings)) == len(strings)
    assert strings[0] != dealt(GAMES[0], 5).information_state_string(1)


def test_nothing_is_seen_while_chance_deals():
    state = pyspiel.load_game("python_okey").new_initial_state()
    for id in range(20):
        state.apply_action(id)
    other = state.resample_from_infostate(0, Random(1).random)
    assert len(other.history()) == 20
    assert other.history() != state.history()
    assert seen_by(other, 0)[:3] == seen_by(state, 0)[:3]


def test_a_public_observer_sees_no_hand():
    def observer(private):
        kind = pyspiel.IIGObservationType(perfect_recall=False, private_info=private)
        return make_observation(pyspiel.load_game("python_okey"), kind)

    public, state = observer(pyspiel.PrivateInfoType.NONE), dealt(GAMES[0], 1)
    public.set_from(state, 0)
    assert "Hand" not in public.string_from(state, 0)
    assert not public.dict["observation"][0].any()
    with refused(OkeyError, "bad_argument"):
        observer(pyspiel.PrivateInfoType.ALL_PLAYERS)


def test_the_python_ismcts_bot_plays_it():
    state = dealt("python_okey(turn_limit=6)", 1)
    rng = np.random.RandomState(1)
    bot = ismcts.ISMCTSBot(
        state.get_game(), mcts.RandomRolloutEvaluator(1, rng), 2, 8, random_state=rng
    )
    while not state.is_terminal():
        state.apply_action(bot.step(state))
    assert state.game_state.turn == 6


def test_a_state_survives_pickling():
    state = list(greedy_states(GAMES[1], 1))[9]
    assert pickle.loads(pickle.dumps(state)).game_state == state.game_state


def test_a_senseless_parameter_is_a_rules_error():
    with refused(RulesError, "bad_rule", "players"):
        pyspiel.load_game("python_okey(players=5)")
    with refused(RulesError, "bad_rule", "turn_limit 2000000000"):
        pyspiel.load_game("python_okey(turn_limit=2000000000)")


def test_openspiels_playthrough_runs():
    from open_spiel.python.algorithms.generate_playthrough import playthrough

    told = playthrough("python_okey(players=2,turn_limit=3)", None, seed=1)
    assert 'PrivateObservationString(0) = "Hand: ' in told


def test_the_utilities_allow_for_doubling():
    plain, doubled = (
        pyspiel.load_game("python_okey", {"double_red_black": flag}) for flag in (False, True)
    )
    assert (plain.min_utility(), doubled.min_utility(), doubled.max_utility()) == (-9, -18, 54)


@pytest.mark.parametrize("scoring", ["gains", "leftovers"])
def test_the_other_forms_of_scoring_stay_within_their_utilities(scoring):
    game = pyspiel.load_game(f"python_okey(scoring={scoring},turn_limit=3)")
    pyspiel.random_sim_test(game, num_sims=1, serialize=False, verbose=False)
    assert game.min_utility() < 0 < game.max_utility()
