"""Hands and views as NumPy arrays. It needs the ``numpy`` extra."""

from okey_rules._extras import needs_extra
from okey_rules._values import publish

with needs_extra("numpy"):
    from okey_rules.arrays._hands import distance, is_winning
    from okey_rules.arrays._views import (
        Shapes,
        action_from_id,
        action_id,
        action_mask,
        compact,
        observation,
        shapes,
    )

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
