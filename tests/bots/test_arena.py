import pickle
from concurrent.futures import Executor, Future, ProcessPoolExecutor, ThreadPoolExecutor
from functools import partial
from multiprocessing import get_context
from random import Random
from statistics import fmean

import pytest
from dask.base import tokenize
from distributed import Client, LocalCluster
from scipy import stats

from okey_rules import OkeyError, Rules
from okey_rules.bots import BotError, arena, greedy_bot, play, random_bot
from okey_rules.bots._report import Ratio
from tests.bots.test_play import cheating, crashing
from tests.support import refused

RULES = Rules(max_rounds=2)
BOTS = [greedy_bot, random_bot, greedy_bot, greedy_bot]
INSTANT = Rules(players=2, max_rounds=1, turn_limit=1)


@pytest.fixture(scope="module")
def report():
    return arena(BOTS, games=10, seed=7, rules=RULES)


@pytest.fixture(scope="module", params=["threads", "1 process", "2 processes", "dask"])
def executor(request):
    if request.param == "dask":
        options = {"host": "127.0.0.1", "dashboard_address": None, "threads_per_worker": 1}
        with LocalCluster(n_workers=2, **options) as cluster, Client(cluster) as client:
            yield client.get_executor()
    elif request.param == "threads":
        with ThreadPoolExecutor(3) as pool:
            yield pool
    else:
        with ProcessPoolExecutor(int(request.param[0]), get_context("spawn")) as pool:
            yield pool


def test_the_report_is_the_same_for_any_executor(report, executor):
    assert arena(BOTS, games=10, seed=7, rules=RULES, executor=executor) == report


@pytest.mark.parametrize("bot", [crashing, cheating])
def test_a_failing_bot_comes_back_with_a_seed_and_a_record_that_reproduce_it(bot, executor):
    bots = [greedy_bot, bot, greedy_bot, greedy_bot]
    with pytest.raises(BotError, match=bot.__name__) as there:
        arena(bots, games=8, rules=RULES, executor=executor)
    with pytest.raises(BotError) as here:
        play(bots, there.value.seed, rules=RULES)
    assert vars(there.value) == vars(here.value)


def test_the_shares_add_up(report):
    assert (report.games, report.rounds) == (10, 20)
    assert [bot.name for bot in report.standings] == [bot.__name__ for bot in BOTS]
    assert sum(bot.round_share.value for bot in report.standings) == pytest.approx(1)
    assert sum(bot.game_share.value for bot in report.standings) == pytest.approx(1)
    weak = report.standings[1]
    assert weak.round_share.low == weak.round_share.value == 0 < weak.round_share.high
    assert weak.points_lost.value == max(bot.points_lost.value for bot in report.standings)


def test_the_figures_are_those_of_the_games_played():
    seen = []

    def watched(view, rng):
        """It is asked to deal or to move in every round, so it sees how the earlier ones ended."""
        if not seen or view.step <= seen[-1][-1].step:
            seen.append([])
        seen[-1].append(view)
        return greedy_bot(view, rng)

    seen_by_all = [watched, *[lambda view, rng: watched(view, rng)] * 3]
    report = arena(seen_by_all, games=8, seed=1, rules=Rules(max_rounds=1))
    deals = [game[0] for game in seen]
    assert deals == [deals[0]] * 4 + [deals[4]] * 4 != [deals[0]] * 8, "on the same deals"

    # The last move of a round needs no hidden tile, so any sample gives its end.
    finals = [game[-1].sample_state(0).apply(greedy_bot(game[-1], Random(0))) for game in seen]
    seated = list(zip([0, 1, 2, 3] * 2, finals, strict=True))
    won = [r.winner == seat for seat, final in seated for r in final.results if r.win]
    first = report.standings[0]
    assert (report.decided_rounds, first.round_share.value) == (len(won), fmean(won))
    assert first.game_share.value == pytest.approx(
        fmean((seat in final.winners) / len(final.winners) for seat, final in seated)
    )
    assert first.points_lost.value == fmean(20 - final.scores[seat] for seat, final in seated)


def test_another_seed_gives_other_games(report):
    assert arena(BOTS, games=10, seed=8, rules=RULES) != report


class Counting(Executor):
    def __init__(self):
        self.sent = []

    def submit(self, *task):
        self.sent.append(task)
        future = Future()
        future.set_result(task[0](*task[1:]))
        return future


def test_an_endless_run_reports_progress_without_first_sending_all_its_work():
    def progress(done, games):
        raise KeyboardInterrupt(done, games)

    with pytest.raises(KeyboardInterrupt) as stopped:
        arena([random_bot] * 2, 10**12, rules=INSTANT, executor=Counting(), progress=progress)
    done, games = stopped.value.args
    assert 0 < done < games == 10**12


def test_progress_rises_to_the_number_of_games():
    told = []
    arena([random_bot] * 2, 301, rules=INSTANT, progress=lambda *both: told.append(both))
    assert (told, told[-1]) == (sorted(set(told)), (301, 301))


def test_dask_can_tell_the_tasks_of_two_runs_apart():
    executor = Counting()
    for _ in range(2):
        arena([random_bot] * 2, 4, rules=INSTANT, executor=executor)
    assert len({tokenize(*task) for task in executor.sent}) == len(executor.sent) > 1


def test_the_report_prints_as_a_table(report):
    heading, *rows, total = str(report).splitlines()
    assert heading.split("  ")[0] == "bot"
    assert rows[1].startswith("random_bot   0.0% (0.0% to ")
    assert total.startswith("games: 10; rounds: 20; decided: ")


def test_one_deal_gives_no_interval():
    standing = arena(BOTS, games=4, rules=RULES).standings[0]
    assert (standing.round_share.low, standing.round_share.high) == (0, 1)
    assert standing.points_lost.high == float("inf")


@pytest.mark.parametrize("deals", [2, 4, 6, 7, 30, 1000])
def test_the_interval_of_a_mean_is_students(deals):
    rng, ratio = Random(deals), Ratio()
    sample = [rng.randrange(1000, 1100) for _ in range(deals)]
    for value in sample:
        ratio.add(value, 1)
    low, high = stats.ttest_1samp(sample, 0).confidence_interval()
    value, ours_low, ours_high = ratio.mean()
    assert (value, ours_high - ours_low) == pytest.approx((fmean(sample), high - low), rel=1e-3)


def test_intervals_cover_the_truth_95_times_in_100_when_games_share_their_luck():
    rng, covered = Random(1), 0
    for _ in range(1000):
        ratio = Ratio()
        for _ in range(40):
            luck, rounds = rng.choice([0.05, 0.55]), rng.randint(10, 30)
            ratio.add(sum(rng.random() < luck for _ in range(rounds)), rounds)
        _, low, high = ratio.share()
        covered += low <= 0.3 <= high
    assert 930 <= covered <= 970


def test_bad_arguments():
    with refused(OkeyError, "bad_argument", "games must be at least 1, not 0"):
        arena(BOTS, games=0)
    for arguments in ({"executor": 4}, {"progress": True}, {"seed": None}, {"rules": None}):
        with refused(TypeError, "wrong_type"):
            arena(BOTS, games=1, **arguments)


@pytest.mark.parametrize(("seats", "deals"), [("abab", 4), ("aaaa", 8), ("abba", 2)])
def test_a_seating_of_the_same_bots_is_played_once_for_each_deal(seats, deals):
    hands = []

    def watching(view, rng):
        if view.step == 0:
            hands.append(view.hand)
        return random_bot(view, rng)

    named = {"a": watching, "b": lambda view, rng: watching(view, rng)}
    report = arena([named[it] for it in seats], 8, rules=Rules(max_rounds=1, turn_limit=1))
    assert (report.games, len(hands), len(set(hands))) == (8, 8, deals)


def test_the_deals_add_up_to_the_report(report):
    assert [deal.games for deal in report.deals] == [4, 4, 2]
    for bot, standing in enumerate(report.standings):
        won = sum(deal.rounds_won[bot] for deal in report.deals)
        assert standing.round_share.value == won / report.decided_rounds
        assert standing.points_lost.value == sum(it.points_lost[bot] for it in report.deals) / 10
    for deal in report.deals:
        assert (sum(deal.games_won), sum(deal.rewards)) == pytest.approx((deal.games, 0))
    assert pickle.loads(pickle.dumps(report)).deals == report.deals


def test_a_difference_is_students_interval_on_the_paired_deals():
    names, rules = ["new", "old", "new", "old"], Rules(max_rounds=1, turn_limit=40)
    report = arena([greedy_bot, random_bot] * 2, 24, rules=rules, names=names)
    gaps = [(sum(it.rewards[::2]) - sum(it.rewards[1::2])) / 2 / it.rounds for it in report.deals]
    interval = stats.ttest_1samp(gaps, 0).confidence_interval()
    found = report.difference("new", "old")
    assert (found.value, found.low, found.high) == pytest.approx((fmean(gaps), *interval), rel=1e-3)
    assert report.difference("old", "new").value == -found.value < 0
    with refused(OkeyError, "bad_argument", "no bot is called 'greedy_bot'; use new, old"):
        report.difference("greedy_bot", "old")


def test_partners_get_a_row_for_each_team(report):
    teamed = arena(BOTS, 4, rules=Rules(partners=True, max_rounds=1), names=[*"abcd"])
    first, second = teamed.teams
    assert (first.name, second.name, report.teams) == ("a + c", "b + d", ())
    assert first.game_share.value + second.game_share.value == 1
    assert first.points_lost.value == 2 * teamed.standings[0].points_lost.value
    assert "\nb + d " in str(teamed)


def test_a_partial_is_named_after_its_function_and_names_are_checked():
    bots = [partial(partial(greedy_bot)), random_bot]
    assert arena(bots, 1, rules=INSTANT).standings[0].name == "greedy_bot"
    with refused(OkeyError, "bad_argument", "2 bots, but 1 names"):
        arena(bots, 1, rules=INSTANT, names=["one"])
    assert "\x1b" not in str(arena(bots, 1, rules=INSTANT, names=["\x1b[2J", "b"]))


@pytest.mark.parametrize("compares", [True, RuntimeError("a tensor has no truth")])
def test_bots_are_the_same_only_if_they_are_one_object(compares):
    class Policy:
        def __eq__(self, other):
            if compares is True:
                return True
            raise compares

        def __call__(self, view, rng):
            return greedy_bot(view, rng)

    one, rules = Policy(), Rules(players=2, max_rounds=1, turn_limit=2)
    assert [it.games for it in arena([one, Policy()], 2, rules=rules).deals] == [2]
    assert [it.games for it in arena([one, one], 2, rules=rules).deals] == [1, 1]


def test_different_bots_of_one_name_are_not_pooled():
    one, other = partial(random_bot), partial(random_bot)
    report = arena([one, other, one, greedy_bot], 1, rules=Rules(max_rounds=1, turn_limit=4))
    names = ["random_bot #1", "random_bot #2", "random_bot #1", "greedy_bot"]
    assert [it.name for it in report.standings] == names
