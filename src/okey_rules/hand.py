"""A hand: a multiset of tiles."""

from okey_rules.tiles._hand import Hand

__all__ = ["Hand"]
