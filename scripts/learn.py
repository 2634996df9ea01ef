"""Learn a game's weights from nothing: ``python -m scripts.learn classic`` or ``101``.

Each generation plays rounds against itself. The network is then fitted to those and the earlier
rounds by temporal differences: what it says of a moment should agree with what it says of the
seat's later moments, and in the end with how the round was scored.

Those rounds have weak players and bad moves, so the network comes to expect weak opponents. It is
settled last on rounds of good play alone, without changing its weights for the hand.

``--last N`` goes on from the weights in the source, with only the last N generations and the
settling.
"""

import argparse
import json
import os
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import pairwise
from pathlib import Path
from time import perf_counter
from typing import NamedTuple

os.environ["OPENBLAS_NUM_THREADS"] = "1"  # The sums are then added in the same order everywhere.

import numpy as np

from okey_rules.analysis._network import SCALE, Network
from okey_rules.variants import game_named
from scripts.self_play import Lessons, play_rounds


class Course(NamedTuple):
    hidden: tuple[int, int]
    """The sizes of the two hidden layers."""
    generations: list[tuple[int, float]]
    """The rounds that each plays, and how often it tries a choice that it does not think best."""
    settling_rounds: int
    settles_setting: bool
    """Without this, it only shifts the outputs and refits the chances, which leaves the play."""


COURSES = {
    "classic": Course(
        (48, 24),
        [(300, 0.2), (1000, 0.1), (3000, 0.05), (8000, 0.04), (16000, 0.02), (30000, 0.005)],
        settling_rounds=16_000,
        settles_setting=True,
    ),
    "101": Course(
        (64, 24),
        [
            (600, 0.4),
            (1500, 0.2),
            (4000, 0.15),
            (8000, 0.1),
            (16000, 0.08),
            (20000, 0.06),
            (26000, 0.03),
        ],
        settling_rounds=8000,
        settles_setting=False,
    ),
}
REMEMBERED = 3_500_000
"""How many of the latest moments are learned from."""
LOOK_AHEAD = 0.6
"""The weight of each later moment in a target, relative to the one before it."""
PASSES, BATCH, RATE, DECAY = 4, 512, 3e-3, 0.02
ROUNDS_A_JOB = 100
PARTS = ("setting", "hand")


def names_of(game):
    """Those of the network's inputs and outputs."""
    own, view = (
        game.part("okey_rules.analysis"),
        game.new_state(0, game.rules_type()).view(0, recall=True),
    )
    blank = {"setting": {"": [0]}, "hand": {"": [0]}, "outputs": {it: [0] for it in own.OUTPUTS}}
    network = Network(
        blank | {"middle": [[0]], "biases": [[0], [0], [0] * 99]}, own.OUTPUTS, own.CHANCES
    )
    network.unchecked.clear()
    choice = own.JUDGE(view, network).standing()
    return {
        "setting": choice.setting.names(),
        "hand": choice.hand.names(),
        "outputs": own.OUTPUTS,
    }


class Learner:
    """`Network` in NumPy, with its gradients and the Adam optimiser."""

    def __init__(self, name, rng):
        self.names, self.outcomes = (
            names_of(game_named(name)),
            game_named(name).part("okey_rules.analysis").CHANCES,
        )
        self.rng, self.values = rng, []
        width = sum(len(self.names[part]) for part in PARTS)
        for inputs, units in pairwise([width, *COURSES[name].hidden, len(self.names["outputs"])]):
            weights = rng.normal(0, inputs**-0.5, (inputs, units))
            self.values += [weights.astype(np.float32), np.zeros(units, np.float32)]
        self.means, self.squares = ([np.zeros_like(it) for it in self.values] for _ in range(2))
        self.rates, self.look_ahead = [1] * len(self.values), LOOK_AHEAD

    def go_on_from(self, weights):
        first = [row for part in PARTS for row in weights[part].values()]
        layers = (
            first,
            np.transpose(weights["middle"]),
            np.transpose([*weights["outputs"].values()]),
        )
        pairs = zip(layers, weights["biases"], strict=True)
        self.values = [np.float32(it) / SCALE for pair in pairs for it in pair]
        self.rates = [0.25] * len(self.values)

    def settle(self, weights, setting):
        """Fit the biases to results, and the setting's weights or else those of the chances."""
        self.go_on_from(weights)
        is_setting = np.arange(len(self.values[0]))[:, None] < len(weights["setting"])
        share, chances = 0.2 * setting, np.arange(len(weights["outputs"])) < self.outcomes
        self.rates = [share * is_setting, share, 0, share, chances * (not setting), 0.2]
        self.look_ahead = 1

    def weights(self):
        whole = [np.rint(it * SCALE).astype(int) for it in self.values]
        rows = iter(whole[0].tolist())
        return {
            **{part: {name: next(rows) for name in self.names[part]} for part in PARTS},
            "middle": whole[2].T.tolist(),
            "outputs": dict(zip(self.names["outputs"], whole[4].T.tolist(), strict=True)),
            "biases": [it.tolist() for it in whole[1::2]],
        }

    def forward(self, inputs):
        """The outputs; and each layer's inputs, and the slopes of the hidden layers."""
        layers, slopes = [inputs.astype(np.float32)], []
        for weights, bias in (self.values[:2], self.values[2:4]):
            sums = layers[-1] @ weights + bias
            root = np.sqrt(sums * sums + 1)
            layers.append((sums + root) / 2)
            slopes.append(layers[-1] / root)
        outputs = layers[-1] @ self.values[4] + self.values[5]
        odds = outputs[:, : self.outcomes]
        odds[:] = np.exp(odds - odds.max(1, keepdims=True))
        odds /= odds.sum(1, keepdims=True)
        return outputs, layers, slopes

    def targets(self, inputs, lessons):
        parts = np.array_split(inputs, 1 + len(inputs) // 8192)
        said = np.concatenate([self.forward(part)[0] for part in parts])
        targets = np.where(lessons.is_cut[:, None], said, lessons.earned)
        ends = np.flatnonzero(lessons.is_last | lessons.is_cut)
        goes_on, later = np.append(~(lessons.is_last | lessons.is_cut), False), self.look_ahead
        while len(ends := ends[goes_on[ends - 1]] - 1):  # Step back through all the seats at once.
            targets[ends] += (1 - later) * said[ends + 1] + later * targets[ends + 1]
        if not np.isnan(lessons.present).all():
            targets[:, -1] = lessons.present
        return targets

    def step(self, inputs, targets, rate):
        outputs, layers, slopes = self.forward(inputs)
        # For chances, this is the slope of the cross-entropy; for the rest, of the squared error.
        error = np.nan_to_num(outputs - targets) / len(inputs)
        error[:, : self.outcomes] *= 4
        gradients = []
        for at in (2, 1, 0):
            gradients[:0] = layers[at].T @ error, error.sum(0)
            if at:
                error = error @ self.values[2 * at].T * slopes[at - 1]
        for value, mean, square, gradient, share in zip(
            self.values, self.means, self.squares, gradients, self.rates, strict=True
        ):
            mean += 0.1 * (gradient - mean)
            square += 0.005 * (gradient * gradient - square)
            value -= rate * share * (mean / (np.sqrt(square) + 1e-6) + DECAY * value)

    def fit(self, lessons):
        inputs = lessons.inputs
        usable = np.flatnonzero(~lessons.is_cut)
        passes = max(PASSES, min(20, 2_000_000 // len(usable)))
        for done in range(passes):
            targets = self.targets(inputs, lessons)
            batches = np.array_split(self.rng.permutation(usable), 1 + len(usable) // BATCH)
            for at, batch in enumerate(batches):
                left = 1 - (done + at / len(batches)) / passes
                self.step(inputs[batch], targets[batch], RATE * left)


def _played(pool, name, weights, rounds, trials, seed):
    play = partial(play_rounds, name, weights, ROUNDS_A_JOB, trials)
    return list(pool.map(play, [f"{seed} {job}" for job in range(rounds // ROUNDS_A_JOB)]))


def _joined(parts):
    return Lessons(*map(np.concatenate, zip(*parts, strict=True)))


def learned(pool, name, seed, last):
    start, kept, learner = perf_counter(), [], Learner(name, np.random.default_rng(seed))
    generations = list(enumerate(COURSES[name].generations))
    if last is not None:
        learner.go_on_from(json.loads(shipped(name).read_bytes()))
        generations = generations[len(generations) - last :]
    for generation, (rounds, trials) in generations:
        new = _played(pool, name, learner.weights(), rounds, trials, f"learn {seed} {generation}")
        # The first generations play so badly that they are soon forgotten.
        kept = [*kept[-rounds * 2 // ROUNDS_A_JOB :], *new]
        while sum(len(it.inputs) for it in kept) > REMEMBERED:
            del kept[0]
        learner.fit(lessons := _joined(kept))
        seconds = perf_counter() - start
        print(f"{generation}: {len(lessons.inputs):,} moments at {seconds:.0f} s", flush=True)
    return learner.weights()


def settled(pool, name, weights, seed):
    learner, course = Learner(name, np.random.default_rng(seed)), COURSES[name]
    learner.settle(weights, course.settles_setting)
    learner.fit(_joined(_played(pool, name, weights, course.settling_rounds, 0, f"settle {seed}")))
    return learner.weights()


def learn(name, seed, last, path):
    with ProcessPoolExecutor() as pool:
        weights = settled(pool, name, learned(pool, name, seed, last), seed)
    Path(path).write_text(json.dumps(weights, separators=(",", ":")) + "\n", encoding="ascii")


def shipped(name):
    return Path(__file__).parent.parent / f"src/okey_rules/analysis/weights-{name}.json"


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("game", choices=COURSES)
    parser.add_argument("--seed", type=int, default=1, help="(default: %(default)s)")
    parser.add_argument("--last", type=int, choices=range(4), help="go on from the shipped weights")
    parser.add_argument("--output", help="(default: the file in the source)")
    given = parser.parse_args()
    learn(given.game, given.seed, given.last, given.output or shipped(given.game))
