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
