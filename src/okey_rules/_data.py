"""Values in JSON's types."""

from __future__ import annotations

from typing import Any

from okey_rules.classic.format._fields import FORMAT
from okey_rules.documents._writer import Writer
from okey_rules.solver._results import DiscardOption, Nearest

_WRITER = Writer(
    {
        **FORMAT.writer.names,
        Nearest: ("win", "missing", "spare"),
        DiscardOption: ("tile", "distance", "points", "improving", "outs"),
    }
)


def to_data(value: object) -> Any:
    """A value in JSON's types, as documents and ``check --json`` spell it.

    >>> to_data(Hand("R1 J")), to_data(Discard("R1"))
    (['R1', 'J'], 'discard R1')
    """
    return _WRITER.plain(value)
