"""The scripts that make and measure the weights."""

import json
from importlib.resources import files

import numpy as np
import pytest

from okey_rules import Rules, okey101
from okey_rules.analysis._network import Network
from okey_rules.analysis._panel import judge_type
from okey_rules.variants._finding import game_named
from scripts.calibrate import moments_of, report
from scripts.learn import COURSES, Learner
from scripts.self_play import play_rounds


@pytest.mark.parametrize("game", COURSES)
def test_the_learner_fits_real_rounds_and_its_weights_give_its_outputs(game):
    outcomes, sizes = judge_type(game_named(game))[1], COURSES[game].sizes
    learner = Learner(sizes, outcomes, np.random.default_rng(0))
    shipped = (files("okey_rules.analysis") / f"weights-{game}.json").read_bytes()
    lessons = play_rounds(game, json.loads(shipped), 2, 0.1, "test")
    assert (lessons.settings.shape[1], lessons.hands.shape[1]) == sizes[:2]
    assert len(shipped) < 50_000

    inputs = np.hstack([lessons.settings, lessons.hands])
    last = lessons.is_last & ~lessons.is_cut
    before = abs(learner.forward(inputs)[0] - lessons.earned)[last].mean()
    learner.fit(lessons)
    said = learner.forward(inputs)[0]
    assert abs(said - lessons.earned)[last].mean() < before
    network = Network(learner.weights(), outcomes)
    outputs = network.outputs(
        network.start(lessons.settings[0].tolist()), lessons.hands[0].tolist()
    )
    assert outputs == pytest.approx(said[0], abs=0.02)


@pytest.mark.parametrize("rules", [Rules(turn_limit=12), okey101.STANDARD], ids=["classic", "101"])
def test_the_calibration_is_reported(rules, capsys):
    report([row for number in range(2) for row in moments_of(rules, "test", number)], 2)
    assert "root mean square error of points" in capsys.readouterr().out
