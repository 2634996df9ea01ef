"""What states, views, records and racks have in common: each is saved as a document.

Most programs never save, so what reads and writes documents is imported on first use.
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from typing import TYPE_CHECKING, Any, Self

from okey_rules._support._values import Value

if TYPE_CHECKING:
    from okey_rules.documents._format import Format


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


class _OfAGame(Saved):
    __slots__ = ()

    @staticmethod
    @abstractmethod
    def _documents() -> tuple[Format, Any]:
        """The game's format, and its class of states."""


class SavedState(_OfAGame):
    __slots__ = ()

    def to_dict(self) -> dict[str, Any]:
        """The state, with its seed and its record, as a document of plain JSON types."""
        return self._documents()[0].write_state(self)

    def to_json(self) -> str:
        """`to_dict` as JSON text, in ASCII on one line.

        A document holds no subclass of ``Rules``. If one has changed the scores, the state could
        not be read back, so this raises ``FormatError``.
        """
        format, state = self._documents()
        format.check_readable(self, state)
        return super().to_json()

    @classmethod
    def from_dict(cls, data: object) -> Self:
        """Read what `to_dict` wrote, or raise ``FormatError``. Its record is replayed."""
        format, state = cls._documents()
        value: Self = format.read_state(data, state)
        return value


class SavedRecord(_OfAGame):
    __slots__ = ()

    def to_dict(self) -> dict[str, Any]:
        """The record, with its seed, as a document of plain JSON types."""
        return self._documents()[0].write_record(self)

    @classmethod
    def from_dict(cls, data: object) -> Self:
        """Read what `to_dict` wrote, or raise ``FormatError``."""
        format, state = cls._documents()
        value: Self = format.read_record(data, state)
        return value


class SavedView(_OfAGame):
    __slots__ = ()

    def to_dict(self) -> dict[str, Any]:
        """The view as a document of plain JSON types."""
        return self._documents()[0].write_view(self)

    def to_json(self) -> str:
        """`to_dict` as JSON text, in ASCII on one line."""
        if type(self).to_dict is not _VIEW_TO_DICT:  # A program has overridden it.
            return super().to_json()
        return self._documents()[0].view_text(self)

    @classmethod
    def from_dict(cls, data: object) -> Self:
        """Read what `to_dict` wrote, or raise ``FormatError``."""
        format, state = cls._documents()
        value: Self = format.read_view(data, cls, state)
        return value


_VIEW_TO_DICT = SavedView.to_dict
