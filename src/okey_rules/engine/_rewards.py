"""Two ways to turn the points against each seat into rewards that sum to zero."""

from __future__ import annotations


def shared_out(losses: tuple[int, ...]) -> list[float]:
    """Each seat gets minus what it lost, and the seats that lost nothing share the total."""
    gain = sum(losses) / losses.count(0)
    return [float(-loss) if loss else gain for loss in losses]


def against_the_mean(losses: tuple[int, ...], partners: bool) -> list[float]:
    """The mean loss of all the seats, less a seat's own or the mean of its team's."""
    own: list[float] = list(losses)
    if partners:
        own = [(loss + losses[seat - 2]) / 2 for seat, loss in enumerate(losses)]
    return [sum(own) / len(own) - loss for loss in own]
