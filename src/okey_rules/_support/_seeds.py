"""Seeds. Their text is part of the saved formats, and is specified in ``docs/formats.md``."""

from __future__ import annotations

import operator
from collections.abc import Callable
from functools import cache
from typing import TYPE_CHECKING

from okey_rules._checks import integer, quote
from okey_rules.errors import OkeyError

if TYPE_CHECKING:
    from _hashlib import HASH

_LONGEST_SEED = 10_000
_MOST_SEED_BITS = 2048
"""Every Python prints an integer of this size, whatever its limit on digits is set to."""


def seed_text(seed: object) -> str:
    """A seed as text tagged with its type, so that ``1``, ``"1"`` and ``b"1"`` differ."""
    if isinstance(seed, (str, bytes)):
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


def plain_seed(seed: object) -> int | str | bytes:
    """Check a seed, and make an ``int`` of another library's integer."""
    seed_text(seed)
    return seed if isinstance(seed, str | bytes) else integer(seed, "a seed")


def is_seed_text(text: str) -> bool:
    """Whether `seed_text` writes exactly this for some seed."""
    tag, _, body = text.partition(":")
    try:
        seed = int(body) if tag == "int" else bytes.fromhex(body) if tag == "bytes" else body
        return seed_text(seed) == text
    except ValueError:
        return False


@cache
def load_sha256() -> Callable[[bytes], HASH]:
    """``hashlib`` is slow to import, and checking a hand never needs it."""
    from hashlib import sha256

    return sha256


def derived_seed(seed: int | str | bytes, purpose: str) -> int:
    """A number that follows from a seed, and from which the seed cannot be worked out."""
    if isinstance(seed, str):
        body = b"s" + seed.encode()
    else:
        body = b"b" + seed if isinstance(seed, bytes) else b"i%d" % operator.index(seed)
    digest = load_sha256()(f"okey-rules-bots/{purpose}/".encode() + body).digest()
    return int.from_bytes(digest[:8])
