"""Seeds, and the random numbers that they give.

This is part of the saved formats, specified in ``docs/formats.md``: a seed deals the same for ever.
"""

from __future__ import annotations

from hashlib import sha256
from typing import Final, final

from okey_rules._checks import integer, quote
from okey_rules.errors import OkeyError
from okey_rules.tiles import Tile

_LONGEST_SEED: Final = 10_000
_MOST_SEED_BITS: Final = 2048
"""Every Python prints an integer of this size, whatever its limit on digits is set to."""
_BYTE_VALUES: Final = 256


def seed_text(seed: object) -> str:
    """A seed as text tagged with its type, so that ``1``, ``"1"`` and ``b"1"`` differ."""
    if isinstance(seed, str | bytes):
        if len(seed) > _LONGEST_SEED:
            raise OkeyError(
                "bad_seed", f"the seed is {len(seed):,} long; the limit is {_LONGEST_SEED:,}"
            )
        if isinstance(seed, bytes):
            return f"bytes:{seed.hex()}"
        try:
            return "str:" + seed.encode().decode()
        except UnicodeEncodeError:
            raise OkeyError("bad_seed", f"the seed {quote(seed)} is not valid Unicode") from None
    number = integer(seed, "a seed: an int, str or bytes")
    if number.bit_length() > _MOST_SEED_BITS:
        raise OkeyError(
            "bad_seed",
            f"the seed has {number.bit_length():,} bits; the limit is {_MOST_SEED_BITS:,}",
        )
    return f"int:{number}"


def is_seed_text(text: str) -> bool:
    """Whether `seed_text` writes exactly this for some seed."""
    tag, _, body = text.partition(":")
    try:
        seed = int(body) if tag == "int" else bytes.fromhex(body) if tag == "bytes" else body
        return seed_text(seed) == text
    except ValueError:
        return False


@final
class Dice:
    """Unbiased numbers from SHA-256. Each purpose and round has a stream of its own."""

    def __init__(self, seed: str, purpose: str, round_number: int) -> None:
        self._before = f"okey-rules/{purpose}/{round_number}/"
        self._after = f"/{seed}"
        self._blocks = 0
        self._block = b""
        self._used = 0

    def _byte(self) -> int:
        if self._used == len(self._block):
            self._block = sha256(f"{self._before}{self._blocks}{self._after}".encode()).digest()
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
