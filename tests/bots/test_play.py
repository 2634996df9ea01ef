import pickle
from itertools import repeat

import pytest

from okey_rules import GameState, OkeyError, Rules
from okey_rules.bots import BotError, greedy_bot, play, play_from, random_bot
from tests.support import refused

SHORT = Rules(max_rounds=1)


def test_four_greedy_bots_play_a_game_to_its_end():
    final = play([greedy_bot] * 4, seed=7)
    assert final.is_over
    assert min(final.scores) <= 0
    assert final.record().start == GameState.new(7)


def test_a_bot_gets_its_own_view_with_recall_and_may_answer_in_text():
    views = []

    def watcher(view, rng):
        views.append(view)
        return str(greedy_bot(view, rng))

    final = play([greedy_bot, watcher, greedy_bot, greedy_bot], b"seed", rules=SHORT)
    turns = [state for state in final.record().replay() if state.current_player == 1]
    assert views == [state.view(1, recall=True) for state in turns]


def test_each_seat_has_random_numbers_of_its_own():
    def firsts(seed):
        rolls = {}

        def roller(view, rng):
            rolls.setdefault(view.seat, rng.random())
            return view.legal_actions()[-1]

        play([roller] * 4, seed, rules=Rules(max_rounds=1, turn_limit=4))
        return rolls.values()

    assert len({roll for seed in (1, -1, "1", b"1") for roll in firsts(seed)}) == 16


def crashing(view, rng):
    return greedy_bot(view, rng) if view.turn < 5 else 1 / 0


def cheating(view, rng):
    return greedy_bot(view, rng) if view.turn < 5 else "deal"


@pytest.mark.parametrize(
    ("bot", "code", "fault"),
    [
        (crashing, "bot_raised", "raised ZeroDivisionError: division by zero"),
        (cheating, "bot_illegal", "made an illegal move: cannot deal"),
    ],
)
def test_a_failing_bot_is_named_with_the_seed_and_a_record(bot, code, fault):
    with refused(BotError, code, fault) as caught:
        play([greedy_bot, greedy_bot, bot, greedy_bot], 7)
    error = pickle.loads(pickle.dumps(caught.value))
    assert (error.bot, error.seat, error.seed) == (bot.__name__, 2, 7)
    assert str(error).startswith(f"{bot.__name__} in seat 2, with seed 7")
    *_, last = error.record.replay()
    assert (last.current_player, 5 <= last.turn < 9) == (2, True)


def test_bots_that_never_win_are_stopped_after_a_thousand_idle_rounds():
    rounds = set()

    def idle(view, rng):
        rounds.add(view.round_number)
        return view.legal_actions()[0]

    with refused(OkeyError, "no_progress", "1,000 rounds in a row"):
        play([idle] * 2, 1, rules=Rules(players=2, turn_limit=1, show="never"))
    assert max(rounds) == 1000


def test_a_lost_point_starts_the_count_of_idle_rounds_again():
    rules = Rules(players=2, turn_limit=1, starting_score=10**6, max_rounds=1002)
    assert play([random_bot] * 2, 1, rules=rules).round_number == 1002


def test_there_is_one_callable_bot_for_each_seat():
    with refused(OkeyError, "bad_argument", "the rules seat 4 bots, not 3"):
        play([greedy_bot] * 3, 1)
    with refused(OkeyError, "bad_argument", "the rules seat 4 bots, not more"):
        play(repeat(greedy_bot), 1)
    with refused(TypeError, "wrong_type", "'greedy'"):
        play(["greedy"] * 4, 1)


def test_bots_go_on_from_any_state_to_the_end_of_the_round_or_the_game():
    bots, start = [greedy_bot] * 4, GameState.new(7)
    ended = play_from(start.apply("pass"), bots, 1, until="round")
    assert (ended.phase, len(ended.results), ended.record().start) == ("round_over", 1, start)
    assert play_from(ended, bots, 1, until="round") is ended
    assert play_from(ended, bots, 1).is_over
    assert play_from(start, bots, 7) == play(bots, 7)
    with refused(OkeyError, "bad_argument", "until must be 'game' or 'round', not 'turn'"):
        play_from(start, bots, 1, until="turn")
