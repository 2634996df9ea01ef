"""Hands, views and whole tables as NumPy arrays. It needs the ``numpy`` extra."""

from okey_rules._support._packages import needs_extra, publish

with needs_extra("numpy"):
    from okey_rules.arrays._encoding import (
        Shapes,
        action_from_id,
        action_id,
        action_mask,
        as_bot,
        compact,
        expand,
        legal_ids,
        observation,
        shapes,
    )
    from okey_rules.arrays._solving import distance, is_winning
    from okey_rules.arrays._tables import Batch, Tables

__all__ = [
    "Batch",
    "Shapes",
    "Tables",
    "action_from_id",
    "action_id",
    "action_mask",
    "as_bot",
    "compact",
    "distance",
    "expand",
    "is_winning",
    "legal_ids",
    "observation",
    "shapes",
]

publish(__name__)
