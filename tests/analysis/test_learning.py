"""The scripts that make and measure the weights."""

import json
import re
from importlib.resources import files

import numpy as np
import pytest

from okey_rules import COMPILED, Rules, okey101
from okey_rules.analysis._network import Network
from okey_rules.variants import game_named
from scripts import audit, game_chance, worlds
from scripts.calibrate import moments_of, report
from scripts.learn import COURSES, Learner
from scripts.self_play import play_rounds


@pytest.mark.parametrize("game", COURSES)
def test_the_learner_fits_real_rounds_and_its_weights_give_its_outputs(game):
    learner = Learner(game, np.random.default_rng(0))
    shipped = (files("okey_rules.analysis") / f"weights-{game}.json").read_bytes()
    lessons = play_rounds(game, json.loads(shipped), 2, 0.1, "test")
    assert len(shipped) < 50_000

    last = lessons.is_last & ~lessons.is_cut
    before = abs(learner.forward(lessons.inputs)[0] - lessons.earned)[last, :-1].mean()
    learner.fit(lessons)
    assert abs(learner.forward(lessons.inputs)[0] - lessons.earned)[last, :-1].mean() < before
    own = game_named(game).part("okey_rules.analysis")
    network, view = (
        Network(learner.weights(), own.OUTPUTS, own.CHANCES),
        game_named(game).state_type.new(7).view(0, recall=True),
    )
    choice = own.JUDGE(view, network).standing()
    said = learner.forward(np.array([choice.setting.values + choice.hand.values]))[0][0]
    assert network.outputs(network.start(choice.setting), choice.hand) == pytest.approx(
        said, abs=0.03
    )


@pytest.mark.parametrize(
    ("setting", "moved"), [(True, ["setting", "biases"]), (False, ["outputs", "biases"])]
)
def test_settling_leaves_the_weights_of_the_hand(setting, moved):
    shipped = json.loads((files("okey_rules.analysis") / "weights-classic.json").read_bytes())
    learner = Learner("classic", np.random.default_rng(0))
    learner.settle(shipped, setting)
    assert learner.weights() == shipped
    learner.fit(play_rounds("classic", shipped, 2, 0, "test"))
    assert [it for it in shipped if learner.weights()[it] != shipped[it]] == moved


@pytest.mark.parametrize("rules", [Rules(turn_limit=12), okey101.STANDARD], ids=["classic", "101"])
def test_the_calibration_is_reported(rules, capsys):
    report([row for number in range(2) for row in moments_of(rules, "test", number)], 2)
    assert "error of points by the table" in capsys.readouterr().out


@pytest.mark.release
@pytest.mark.skipif(not COMPILED, reason="takes many minutes interpreted")
@pytest.mark.parametrize(
    "rules",
    [Rules(), Rules(players=2), Rules(scoring="leftovers"), okey101.STANDARD],
    ids=["classic", "two players", "leftovers", "101"],
)
def test_the_shipped_weights_are_calibrated(rules):
    found = report([row for number in range(500) for row in moments_of(rules, "test", number)], 500)
    assert abs(found["chance less wins"]) < 0.025
    assert abs(found["points less rewards"]) < 0.06 * found["error of points"]
    assert 0.85 < found["slope"] < 1.15
    assert found["error of points"] < found["error of points by the table"]


def test_the_other_measures_are_reported(capsys):
    short = Rules(max_rounds=1, turn_limit=12)
    game_chance.report(game_chance.moments_of(short, "test", 1), 4)
    audit.report(audit.gains_in(short, "test", 2, 3))
    assert re.search(r"best factor.*\nrule .*\n\w+ +\d+ +[+-]\d", capsys.readouterr().out)
    assert worlds.figures(short, "test", 2, [8])[8, "likely_state"][0] == 2


@pytest.mark.release
@pytest.mark.skipif(not COMPILED, reason="takes many minutes interpreted")
def test_likely_states_are_as_good_as_the_real_ones():
    found = worlds.figures(Rules(), "test", 2000, [8, 24, 40])
    for turn in (8, 24, 40):
        (_, won, away), (_, said, likely) = found[turn, "real"], found[turn, "likely_state"]
        assert (abs(won - said) < 0.04, abs(away - likely) < 0.4) == (True, True)
