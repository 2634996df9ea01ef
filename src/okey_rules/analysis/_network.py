"""A small neural network, in plain floats. ``scripts/learn.py`` makes its weights."""

from __future__ import annotations

from collections.abc import Iterable
from math import exp, sqrt
from typing import Final, final

SCALE: Final = 1000
"""Weights are stored as whole thousandths."""


_BLOCK: Final = 8


@final
class _Block:
    """One input's weights for eight units. Compiled, attributes are much faster than a list."""

    def __init__(self, weights: list[float]) -> None:
        self.a, self.b, self.c, self.d = weights[0], weights[1], weights[2], weights[3]
        self.e, self.f, self.g, self.h = weights[4], weights[5], weights[6], weights[7]


@final
class Layer:
    """``rows`` has the weights of each unit. Idle units are added to fill the last block."""

    def __init__(self, rows: list[list[int]]) -> None:
        rows = rows + [[0] * len(rows[0])] * (-len(rows) % _BLOCK)
        self._blocks = [
            [_Block(_scaled(column)) for column in zip(*rows[at : at + _BLOCK], strict=True)]
            for at in range(0, len(rows), _BLOCK)
        ]

    def added_to(self, totals: list[float], inputs: list[float]) -> list[float]:
        sums: list[float] = []
        for blocks in self._blocks:
            a = b = c = d = e = f = g = h = 0.0
            for weights, x in zip(blocks, inputs):  # noqa: B905 - `strict` would not be compiled
                if x:
                    a, b = a + x * weights.a, b + x * weights.b
                    c, d = c + x * weights.c, d + x * weights.d
                    e, f = e + x * weights.e, f + x * weights.f
                    g, h = g + x * weights.g, h + x * weights.h
            sums.extend([a, b, c, d, e, f, g, h])
        return [total + more for total, more in zip(totals, sums)]  # noqa: B905


def _scaled(weights: Iterable[int]) -> list[float]:
    return [weight / SCALE for weight in weights]


@final
class Network:
    """Two hidden layers. The first ``outcomes`` of its outputs are chances that add up to 1.

    Its inputs come in two parts. The *setting* is the same for all the discards of a turn, so
    its share of the first layer is computed once, by `start`. The other part describes the hand.
    """

    def __init__(self, weights: dict[str, list[list[int]]], outcomes: int) -> None:
        self._setting = Layer(weights["setting"])
        self._hand = Layer(weights["hand"])
        self._middle = Layer(weights["middle"])
        self._last = Layer(weights["last"])
        self._biases = [_scaled(row) for row in weights["biases"]]
        self._outcomes = outcomes

    def start(self, setting: list[float]) -> list[float]:
        return self._setting.added_to(self._biases[0], setting)

    def outputs(self, start: list[float], hand: list[float]) -> list[float]:
        first = _activated(self._hand.added_to(start, hand))
        second = _activated(self._middle.added_to(self._biases[1], first))
        outputs = self._last.added_to(self._biases[2], second)
        highest = max(outputs[: self._outcomes])
        odds = [exp(it - highest) for it in outputs[: self._outcomes]]
        total = sum(odds)
        return [it / total for it in odds] + outputs[self._outcomes :]


def _activated(sums: list[float]) -> list[float]:
    """A smooth ramp: near 0 for sums below 0, and near the sum itself above."""
    return [(it + sqrt(it * it + 1.0)) * 0.5 for it in sums]
