"""Rewards, the same for both frameworks."""

from __future__ import annotations


def rewards(before: tuple[int, ...], after: tuple[int, ...]) -> list[float]:
    """The points that one action cost some seats, shared among the others: they sum to zero."""
    losses = [old - new for old, new in zip(before, after, strict=True)]
    gain = sum(losses) / losses.count(0)
    return [float(-loss) if loss else gain for loss in losses]
