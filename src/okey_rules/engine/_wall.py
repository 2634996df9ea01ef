"""The wall that a round is dealt from."""

import attrs

from okey_rules._checks import integer, quote
from okey_rules._support._seeds import seed_text
from okey_rules._support._sizes import COPIES, LARGEST_COUNT, STACK_HEIGHT
from okey_rules._support._values import Value
from okey_rules.engine._chance import Dice
from okey_rules.errors import OkeyError
from okey_rules.tiles import Tile

BOX = tuple(tile for tile in Tile for _ in range(COPIES))
"""All the tiles in tile order, so the false jokers are last."""


@attrs.frozen
class Wall(Value):
    """The shuffled tiles of one round."""

    stacks: tuple[tuple[Tile, ...], ...]
    """21 stacks of five. They are dealt in this order, and what is left is the stock."""
    indicator: Tile
    """The tile left over, never a false joker."""


def shuffled_box(seed: str, round_number: int) -> tuple[Tile, list[Tile]]:
    """The indicator of a round, and the other tiles in the order of dealing."""
    dice = Dice(seed, "wall", round_number)
    tiles = list(BOX)
    indicator = tiles.pop(dice.below(len(BOX) - COPIES))
    dice.shuffle(tiles)
    return indicator, tiles


def build_wall(seed: int | str | bytes, round_number: int = 1) -> Wall:
    """The wall that `GameState.new` deals a round from. It is the same for ever.

    >>> wall = build_wall(7)
    >>> len(wall.stacks), wall.indicator == GameState.new(seed=7).indicator
    (21, True)
    """
    round_number = integer(round_number, "a round number")
    if not 1 <= round_number <= LARGEST_COUNT:
        raise OkeyError(
            "bad_argument",
            f"round_number must be from 1 to {LARGEST_COUNT:,}, not {quote(round_number)}",
        )
    indicator, tiles = shuffled_box(seed_text(seed), round_number)
    starts = range(0, len(tiles), STACK_HEIGHT)
    return Wall(tuple(tuple(tiles[at : at + STACK_HEIGHT]) for at in starts), indicator)
