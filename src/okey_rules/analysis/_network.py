"""A small neural network, in plain floats. ``scripts/learn.py`` makes its weights."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from math import exp, sqrt
from typing import TYPE_CHECKING, Any, Final, final

if TYPE_CHECKING:
    from mypy_extensions import i64

SCALE: Final = 1000
"""Weights are stored as whole thousandths."""


_BLOCK: Final = 8


@final
class Inputs:
    """What a network is told, each number under a name. Weights fit only the names they have."""

    def __init__(self) -> None:
        self.values: list[float] = []
        self._names: list[str] = []
        self.weight = 1.0
        """Multiplies what is added next, so that 0 blanks what does not apply."""

    def number(self, name: str, value: float) -> None:
        self._names.append(name)
        self.values.append(value * self.weight)

    def flag(self, name: str, value: bool) -> None:
        self.number(name, 1.0 if value else 0.0)

    def flags(self, name: str, value: i64, first: i64, last: i64, on: float = 1.0) -> None:
        """An input for each value from ``first`` to ``last``: ``on`` for this one, or else 0."""
        for each in range(first, last + 1):
            self.number(name, on if each == value else 0.0)

    def level(self, name: str, value: i64, top: i64, at_top: float = 1.0) -> None:
        """It rises from 0, until the value reaches ``top``."""
        self.number(name, at_top * float(max(0, min(value, top))) / float(top))

    def names(self) -> list[str]:
        """Those that `flags` added are numbered."""
        names = self._names
        return [
            f"{name} #{names[:at].count(name)}" if names.count(name) > 1 else name
            for at, name in enumerate(names)
        ]


@final
class _Block:
    """One input's weights for eight units. Compiled, attributes are much faster than a list."""

    def __init__(self, weights: list[float]) -> None:
        self.a, self.b, self.c, self.d = weights[0], weights[1], weights[2], weights[3]
        self.e, self.f, self.g, self.h = weights[4], weights[5], weights[6], weights[7]


@final
class Layer:
    """``rows`` has the weights of each unit. Idle units are added to fill the last block."""

    def __init__(self, rows: list[Sequence[int]]) -> None:
        rows = [*rows, *[[0] * len(rows[0])] * (-len(rows) % _BLOCK)]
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
    """Two hidden layers. The first ``chances`` of its outputs add up to 1.

    Its inputs come in two parts. The *setting* is the same for all the discards of a turn, so
    its share of the first layer is computed once, by `start`. The other part describes the hand.
    """

    def __init__(self, weights: dict[str, Any], outputs: list[str], chances: int) -> None:
        self._setting = Layer(list(zip(*weights["setting"].values(), strict=True)))
        self._hand = Layer(list(zip(*weights["hand"].values(), strict=True)))
        self._middle = Layer(weights["middle"])
        self._last = Layer(list(weights["outputs"].values()))
        self._biases = [_scaled(row) for row in weights["biases"]]
        self._outcomes = chances
        self.unchecked = {part: list(weights[part]) for part in ("setting", "hand", "outputs")}
        self._check("outputs", outputs)

    def _check(self, part: str, names: list[str]) -> None:
        if self.unchecked.get(part, names) != names:
            differing = sorted({*names} ^ {*self.unchecked[part]}) or "their order"
            raise RuntimeError(f"the weights do not fit the {part}, so learn again: {differing}")
        self.unchecked.pop(part, None)

    def start(self, setting: Inputs) -> list[float]:
        if self.unchecked:
            self._check("setting", setting.names())
        return self._setting.added_to(self._biases[0], setting.values)

    def outputs(self, start: list[float], hand: Inputs) -> list[float]:
        if self.unchecked:
            self._check("hand", hand.names())
        first = _activated(self._hand.added_to(start, hand.values))
        second = _activated(self._middle.added_to(self._biases[1], first))
        outputs = self._last.added_to(self._biases[2], second)
        highest = max(outputs[: self._outcomes])
        odds = [exp(it - highest) for it in outputs[: self._outcomes]]
        total = sum(odds)
        return [it / total for it in odds] + outputs[self._outcomes :]


def _activated(sums: list[float]) -> list[float]:
    """A smooth ramp: near 0 for sums below 0, and near the sum itself above."""
    return [(it + sqrt(it * it + 1.0)) * 0.5 for it in sums]
