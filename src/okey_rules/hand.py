"""A hand: a multiset of tiles."""

from okey_rules._hand import Hand

__all__ = ["Hand"]
