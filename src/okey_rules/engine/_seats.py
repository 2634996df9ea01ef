"""Who sits where, and how the points against each seat become rewards that sum to zero."""

from __future__ import annotations

from collections.abc import Sequence

from okey_rules._checks import about, integer, quote
from okey_rules.errors import OkeyError


def right_of(seat: int, players: int) -> int:
    """Who plays next. The seat on the dealer's right opens, and deals the next round."""
    return (seat + 1) % players


def left_of(seat: int, players: int) -> int:
    return (seat - 1) % players


def same_team(seat: int, other: int, partners: bool) -> bool:
    """Partners sit opposite each other at a table of four."""
    return seat == other or (partners and abs(seat - other) == 2)


def hand_sizes(discarder: int | None, players: int, size: int) -> list[int]:
    """How many tiles each seat holds when one seat, or none, is the next to discard."""
    return [size + 1 if seat == discarder else size for seat in range(players)]


def no_such_seat(seat: int, players: int) -> str:
    return f"{quote(seat)}: seats run from 0 to {players - 1}"


def read_seat(value: object, players: int) -> int | None:
    """A viewer: a seat, or ``None`` for a spectator."""
    return None if value is None else a_seat(value, players, "a seat, or None for a spectator")


def a_seat(value: object, players: int, expected: str = "a seat") -> int:
    seat: int = value if type(value) is int else integer(value, expected)
    if not 0 <= seat < players:
        raise about(
            OkeyError("no_such_seat", no_such_seat(seat, players)), seat=seat, text=quote(seat)
        )
    return seat


def standings(scores: Sequence[int], partners: bool, lowest_wins: bool) -> list[int]:
    """What the game compares, by seat: a team has its sum if the lowest wins, or else its best."""
    if not partners:
        return list(scores)
    pairs = [(score, scores[seat - 2]) for seat, score in enumerate(scores)]
    return [sum(it) if lowest_wins else max(it) for it in pairs]


def leaders(scores: Sequence[int], partners: bool, lowest_wins: bool) -> tuple[int, ...]:
    compared = standings(scores, partners, lowest_wins)
    best = min(compared) if lowest_wins else max(compared)
    return tuple([seat for seat, it in enumerate(compared) if it == best])


def shared_out(losses: tuple[int, ...]) -> list[float]:
    """Each seat gets minus what it lost, and the seats that lost nothing share the total."""
    gain = sum(losses) / losses.count(0)
    return [float(-loss) if loss else gain for loss in losses]


def against_the_mean(losses: Sequence[float], partners: bool) -> list[float]:
    """The mean loss of all the seats, less a seat's own or the mean of its team's."""
    own: list[float] = list(losses)
    if partners:
        own = [(loss + losses[seat - 2]) / 2 for seat, loss in enumerate(losses)]
    return [sum(own) / len(own) - loss for loss in own]
