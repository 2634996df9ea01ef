"""Learn a game's weights from nothing: ``python -m scripts.learn classic`` or ``101``.

Each generation plays rounds against itself. The network is then fitted to those and the earlier
rounds by temporal differences: what it says of a moment should agree with what it says of the
seat's later moments, and in the end with how the round was scored.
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

from okey_rules.analysis._network import SCALE
from okey_rules.analysis._panel import judge_type
from okey_rules.variants._finding import game_named
from scripts.self_play import Lessons, play_rounds


class Course(NamedTuple):
    sizes: tuple[int, ...]
    """Of the setting, the hand, the two hidden layers and the outputs."""
    generations: list[tuple[int, float]]
    """The rounds that each plays, and how often it tries a choice that it does not think best."""
    remembered: int
    """How many of the latest moments are learned from."""


COURSES = {
    "classic": Course(
        (23, 29, 32, 16, 11),
        [(200, 0.2), (500, 0.1), (1000, 0.05), (2500, 0.04), (5000, 0.02), (7000, 0.02)],
        3_500_000,
    ),
    "101": Course(
        (50, 45, 64, 24, 9),
        [(600, 0.4), (1500, 0.2), (3000, 0.15), (5000, 0.1), *[(10000, 0.08)] * 2, (16000, 0.04)],
        3_500_000,
    ),
}
LOOK_AHEAD = 0.6
"""The weight of each later moment in a target, relative to the one before it."""
PASSES, BATCH, RATE, DECAY = 4, 512, 3e-3, 0.02
ROUNDS_A_JOB = 100


class Learner:
    """`Network` in NumPy, with its gradients and the Adam optimiser."""

    def __init__(self, sizes, outcomes, rng):
        self.split, self.outcomes, self.rng = sizes[0], outcomes, rng
        widths = [sizes[0] + sizes[1], *sizes[2:]]
        self.values = []
        for inputs, units in pairwise(widths):
            weights = rng.normal(0, inputs**-0.5, (inputs, units))
            self.values += [weights.astype(np.float32), np.zeros(units, np.float32)]
        self.means, self.squares = ([np.zeros_like(it) for it in self.values] for _ in range(2))

    def weights(self):
        first, middle, last = (np.rint(it.T * SCALE).astype(int) for it in self.values[::2])
        layers = {"setting": first[:, : self.split], "hand": first[:, self.split :]}
        layers |= {"middle": middle, "last": last}
        biases = [np.rint(it * SCALE).astype(int).tolist() for it in self.values[1::2]]
        return {name: rows.tolist() for name, rows in layers.items()} | {"biases": biases}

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
        goes_on = np.append(~(lessons.is_last | lessons.is_cut), False)
        while len(ends := ends[goes_on[ends - 1]] - 1):  # Step back through all the seats at once.
            targets[ends] += (1 - LOOK_AHEAD) * said[ends + 1] + LOOK_AHEAD * targets[ends + 1]
        return targets

    def step(self, inputs, targets, rate):
        outputs, layers, slopes = self.forward(inputs)
        # For chances, this is the slope of the cross-entropy; for the rest, of the squared error.
        error = (outputs - targets) / len(inputs)
        error[:, : self.outcomes] *= 4
        gradients = []
        for at in (2, 1, 0):
            gradients[:0] = layers[at].T @ error, error.sum(0)
            if at:
                error = error @ self.values[2 * at].T * slopes[at - 1]
        for value, mean, square, gradient in zip(
            self.values, self.means, self.squares, gradients, strict=True
        ):
            mean += 0.1 * (gradient - mean)
            square += 0.005 * (gradient * gradient - square)
            value -= rate * (mean / (np.sqrt(square) + 1e-6) + DECAY * value)

    def fit(self, lessons):
        inputs = np.hstack([lessons.settings, lessons.hands])
        usable = np.flatnonzero(~lessons.is_cut)
        passes = max(PASSES, min(20, 2_000_000 // len(usable)))
        for done in range(passes):
            targets = self.targets(inputs, lessons)
            batches = np.array_split(self.rng.permutation(usable), 1 + len(usable) // BATCH)
            for at, batch in enumerate(batches):
                left = 1 - (done + at / len(batches)) / passes
                self.step(inputs[batch], targets[batch], RATE * left)


def learn(name, seed, path):
    course, start = COURSES[name], perf_counter()
    learner = Learner(course.sizes, judge_type(game_named(name))[1], np.random.default_rng(seed))
    kept = []
    with ProcessPoolExecutor() as pool:
        for generation, (rounds, trials) in enumerate(course.generations):
            play = partial(play_rounds, name, learner.weights(), ROUNDS_A_JOB, trials)
            seeds = [f"learn {seed} {generation} {job}" for job in range(rounds // ROUNDS_A_JOB)]
            # The first generations play so badly that they are soon forgotten.
            kept = [*kept[-rounds * 2 // ROUNDS_A_JOB :], *pool.map(play, seeds)]
            while sum(len(it.hands) for it in kept) > course.remembered:
                del kept[0]
            lessons = Lessons(*map(np.concatenate, zip(*kept, strict=True)))
            played = perf_counter() - start
            learner.fit(lessons)
            print(f"{generation}: {len(lessons.hands):,} moments at {played:.0f} s", flush=True)
    text = json.dumps(learner.weights(), separators=(",", ":"))
    Path(path).write_text(text + "\n", encoding="ascii")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("game", choices=COURSES)
    parser.add_argument("--seed", type=int, default=1, help="(default: %(default)s)")
    parser.add_argument("--output", help="(default: the file in the source)")
    arguments = parser.parse_args()
    default = f"src/okey_rules/analysis/weights-{arguments.game}.json"
    learn(arguments.game, arguments.seed, arguments.output or default)
