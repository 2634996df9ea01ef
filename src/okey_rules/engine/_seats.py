"""Who sits where."""

from __future__ import annotations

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


def lowest_totals(scores: tuple[int, ...], partners: bool) -> tuple[int, ...]:
    """The seats, or the team, with the lowest sum."""
    seats = range(len(scores))
    sums = [sum([scores[it] for it in seats if same_team(it, seat, partners)]) for seat in seats]
    return tuple([seat for seat in seats if sums[seat] == min(sums)])
