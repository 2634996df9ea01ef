"""Hands and views as NumPy arrays. It needs the ``numpy`` extra."""

from okey_rules._support._extras import needs_extra
from okey_rules._support._publishing import publish

with needs_extra("numpy"):
    from okey_rules.arrays._encoding import (
        Shapes,
        action_from_id,
        action_id,
        action_mask,
        compact,
        observation,
        shapes,
    )
    from okey_rules.arrays._solving import distance, is_winning

__all__ = [
    "Shapes",
    "action_from_id",
    "action_id",
    "action_mask",
    "compact",
    "distance",
    "is_winning",
    "observation",
    "shapes",
]

publish(globals())
