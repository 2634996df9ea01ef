"""Rewards, the same for both frameworks."""

from __future__ import annotations


def rewards(before: tuple[int, ...], after: tuple[int, ...]) -> list[float]:
    """The points that one action cost some seats, shared among the others: they sum to zero."""
    losses = [old - new for old, new in zip(before, after, strict=True)]
    gain = sum(losses) / losses.count(0)
    return [float(-loss) if loss else gain for loss in losses]


def rewards_101(before: tuple[int, ...], after: tuple[int, ...], partners: bool) -> list[float]:
    """The table's mean points less a seat's own, or less the mean of its team's."""
    points: list[float] = [new - old for old, new in zip(before, after, strict=True)]
    if partners:
        points = [(own + points[seat - 2]) / 2 for seat, own in enumerate(points)]
    return [sum(points) / len(points) - own for own in points]
