"""The random numbers that a seed gives.

This is part of the saved formats, specified in ``docs/formats.md``: a seed deals the same for ever.
"""

from __future__ import annotations

from typing import Final, final

from okey_rules._support._seeds import load_sha256
from okey_rules.tiles import Tile

_BYTE_VALUES: Final = 256


@final
class Dice:
    """Unbiased numbers from SHA-256. Each purpose and round has a stream of its own."""

    def __init__(self, seed: str, purpose: str, round_number: int) -> None:
        self._before = f"okey-rules/{purpose}/{round_number}/"
        self._after = f"/{seed}"
        self._sha256 = load_sha256()
        self._blocks = 0
        self._block = b""
        self._used = 0

    def _byte(self) -> int:
        if self._used == len(self._block):
            text = f"{self._before}{self._blocks}{self._after}"
            self._block = self._sha256(text.encode()).digest()
            self._blocks += 1
            self._used = 0
        self._used += 1
        return self._block[self._used - 1]

    def below(self, bound: int) -> int:
        # The top few bytes would favour low numbers, so they are thrown away.
        fair = _BYTE_VALUES - _BYTE_VALUES % bound
        byte = self._byte()
        while byte >= fair:
            byte = self._byte()
        return byte % bound

    def shuffle(self, tiles: list[Tile]) -> None:
        for last in range(len(tiles) - 1, 0, -1):
            other = self.below(last + 1)
            tiles[last], tiles[other] = tiles[other], tiles[last]
