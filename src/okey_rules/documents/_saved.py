"""What states, views and records have in common: each is saved as a document.

Most programs never save, so what reads and writes documents is imported on first use.
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from typing import Any, Self

from okey_rules._values import Value


class Saved(Value, ABC):
    __slots__ = ()

    @abstractmethod
    def to_dict(self) -> dict[str, Any]: ...

    @classmethod
    @abstractmethod
    def from_dict(cls, data: object) -> Self: ...

    def to_json(self) -> str:
        """`to_dict` as JSON text, in ASCII on one line."""
        from okey_rules.documents._json import write_json

        return write_json(self.to_dict())

    @classmethod
    def from_json(cls, text: str | bytes) -> Self:
        """Read what `to_json` wrote, or raise ``FormatError`` with the path of the fault."""
        from okey_rules.documents._json import read_json

        return cls.from_dict(read_json(text))

    def __reduce__(self) -> tuple[object, ...]:
        # A pickle is the document: it holds no more, is flat, and opens in later releases.
        return type(self).from_dict, (self.to_dict(),)
