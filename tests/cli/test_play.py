import re

from okey_rules import GameState
from okey_rules.bots import greedy_bot, play
from okey_rules.render import text


def test_bots_play_a_whole_game_and_each_win_and_score_is_printed(run):
    status, out, err = run("play", "--seed", 7)
    final = play([greedy_bot] * 4, 7)
    assert (status, err, out.count("Scores:")) == (0, "", len(final.results))
    for result in final.results:
        assert (text(result.win, result.indicator) if result.win else "nobody wins") in out
    scores = " ".join(map(str, final.scores))
    assert out.endswith(f"{scores}\nGame over. Won by seat {final.winners[0]}.\nSeed: 7\n")


def test_a_game_without_a_seed_tells_its_seed(run):
    first = run("play", "--rule", "max_rounds=1")
    assert first != run("play", "--rule", "max_rounds=1")
    assert first == run("play", "--rule", "max_rounds=1", "--seed", first.out.split()[-1])


def test_a_mistyped_or_illegal_move_is_asked_for_again(run):
    status, out, err = run("play", "--seed", 7, "--human", typed="shwo\ndraw\nSHOW\n")
    assert (status, err, out.count("Your move (show, pass): ")) == (0, "", 3)
    assert "'shwo' is not an action" in out
    assert "cannot draw: it is time to show" in out
    assert "Seat 0 shows B5." in out


def test_a_human_sees_only_their_own_view(run):
    out = run("play", "--seed", 7, "--human", typed="pass\ndiscard K13\ndraw\n").out
    state = GameState.new(7)
    assert re.findall(r"Hand: (.*)", out)[0] == str(state.hands[0])
    assert re.findall(r"Seat (\d) draws \w", out) == ["0"]
    assert re.search(r"Seat [123] draws\.", out)
    assert "Seed" not in out


def test_a_human_can_play_to_the_end(run):
    rules = ["--rule", "max_rounds=1", "--rule", "turn_limit=2"]
    out = run("play", "--seed", 7, "--human", *rules, typed="pass\ndiscard red 3\n").out
    assert "The turn limit is reached" in out
    assert "Game over. Won by seat 0 and seat 1 and seat 2 and seat 3." in out


def test_a_line_past_the_limit_is_refused_as_one_move(run):
    out = run("play", "--seed", 7, "--human", typed="show" + " " * 30_000 + "x\n").out
    assert (out.count("the limit is 10,000"), out.count("Seat 0 shows")) == (1, 0)
