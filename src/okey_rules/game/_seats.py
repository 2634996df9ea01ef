"""Who sits where."""

from __future__ import annotations

from okey_rules._sizes import FULL_HAND_SIZE, HAND_SIZE
from okey_rules.rules import Rules


def right_of(seat: int, rules: Rules) -> int:
    """Who plays next. The seat on the dealer's right opens, and deals the next round."""
    return (seat + 1) % rules.players


def left_of(seat: int, rules: Rules) -> int:
    return (seat - 1) % rules.players


def same_team(seat: int, other: int, rules: Rules) -> bool:
    return seat == other or (rules.partners and right_of(seat, rules) == left_of(other, rules))


def hand_sizes(discarder: int | None, rules: Rules) -> list[int]:
    """How many tiles each seat holds when one seat, or none, is the next to discard."""
    return [FULL_HAND_SIZE if seat == discarder else HAND_SIZE for seat in range(rules.players)]
