"""The sizes that no house rule changes."""

from typing import Final

TOP_NUMBER: Final = 13
COPIES: Final = 2
BOX_SIZE: Final = 106
STACK_HEIGHT: Final = 5
MOST_PLAYERS: Final = 4

HAND_SIZE: Final = 14
"""What a player holds between turns, and reveals to win."""
FULL_HAND_SIZE: Final = HAND_SIZE + 1
"""What a player holds before discarding."""

LARGEST_HAND: Final = 22
"""The same in Okey 101, before the player has opened."""

PAIR_SIZE: Final = 2
PAIRS_TO_WIN: Final = HAND_SIZE // PAIR_SIZE
SMALLEST_MELD: Final = 3
LARGEST_SET: Final = 4

LONGEST_TEXT: Final = 10_000
LONGEST_JSON: Final = 16_000_000

# These keep every score below 2**53, where JavaScript still reads a JSON number exactly.
LARGEST_COUNT: Final = 10**15
LARGEST_POINTS: Final = 10**6


MOST_GROUPS: Final = BOX_SIZE // 2 - 1
"""On a table of Okey 101: every tile but the indicator, laid in pairs."""


LONGEST_NAME: Final = 200
"""Of a player."""
