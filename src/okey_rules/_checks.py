"""What every public call uses to check an argument and to quote it in an error."""

from __future__ import annotations

import operator
import re
import reprlib
from collections.abc import Mapping
from contextlib import suppress
from itertools import islice
from typing import Any, TypeVar

from okey_rules.errors import OkeyError

_LONGEST_QUOTE = 40
_IN_NAMES = "\xa0\u200c\u200d"
"""Harmless, though not printable to Python: a fixed space, a half-space, an emoji's joiner."""
_IN_BOTH_GAMES = (
    "Entry",
    "Event",
    "GameState",
    "HandReport",
    "Pad",
    "PlayerView",
    "Record",
    "RoundResult",
    "Rules",
)

_T = TypeVar("_T")


class WrongTypeError(OkeyError, TypeError):
    """An argument of the wrong type. A handler of either base class catches it."""

    def __init__(self, expected: str, value: object) -> None:
        got = f"{_name_of(type(value))} {quote(value)}"
        super().__init__("wrong_type", f"expected {expected}, got {got}")
        self.text = quote(value)


def _name_of(kind: type) -> str:
    """Where both games have a class of this name, say whose it is."""
    if kind.__name__ in _IN_BOTH_GAMES and kind.__module__.startswith("okey_rules"):
        return f"{'Okey 101' if 'okey101' in kind.__module__ else 'classic Okey'}'s {kind.__name__}"
    return printable(kind.__name__)


def printable(text: str) -> str:
    """Escape what a terminal or a log would act on instead of showing."""
    return "".join(it if it.isprintable() or it in _IN_NAMES else ascii(it)[1:-1] for it in text)


def quote(value: object) -> str:
    """Spell a value for an error message: short, on one line and safe to print."""
    try:
        text = repr(value[: _LONGEST_QUOTE + 1]) if isinstance(value, str) else reprlib.repr(value)
    except ValueError:  # Python refuses to print an integer of thousands of digits.
        return "<too long to show>"
    return printable(text if len(text) <= _LONGEST_QUOTE else text[:_LONGEST_QUOTE] + "...")


def integer(value: Any, expected: str) -> int:
    """Read an integer of any library, NumPy's for one. ``True`` is not one."""
    if not isinstance(value, bool):
        try:
            return operator.index(value)
        except TypeError:
            pass
    raise WrongTypeError(expected, value)


def flag(value: object, name: str) -> bool:
    """Read what is true or false. An array is neither, and nor is text such as ``"no"``."""
    if not isinstance(value, str) or value.lower() in ("", "1", "true", "yes", "on"):
        with suppress(TypeError, ValueError):
            return bool(value)
    raise WrongTypeError(f"{name} to be True or False", value)


def choice(value: object, name: str, *choices: str | None) -> None:
    """Refuse anything but one of the choices."""
    if not isinstance(value, str | None) or value not in choices:
        *others, last = map(repr, choices)
        allowed = f"{', '.join(others)} or {last}"
        raise OkeyError("bad_argument", f"{name} must be {allowed}, not {quote(value)}")


def whole(value: object) -> object:
    """JSON has one kind of number, and some writers spell 20 as 20.0."""
    return int(value) if type(value) is float and value.is_integer() else value


def from_form(value: object) -> object:
    """A form sends a number as digits, and a blank for none."""
    if isinstance(value, str) and re.fullmatch(r"\s*([+-]?[0-9]{1,18}\s*)?", value):
        return int(value) if value.strip() else None
    return value


def checked(value: object, kind: type[_T], expected: str) -> _T:
    """Refuse anything but an instance of ``kind``."""
    if not isinstance(value, kind):
        raise WrongTypeError(expected, value)
    return value


def first_items(items: Any, limit: int, expected: str) -> list[Any]:
    """Read one item more than ``limit`` at most, so that an endless iterable ends.

    A set is refused, since its order differs from one process to the next.
    """
    if not isinstance(items, str | bytes | bytearray | Mapping | set | frozenset):
        try:
            iterator = iter(items)
        except TypeError:
            pass
        else:
            return list(islice(iterator, limit + 1))
    raise WrongTypeError(expected, items)


def about(cause: _T, **fields: object) -> _T:
    """Set the fields, such as ``tile`` and ``seat``, that say what an error is about."""
    vars(cause).update(fields)
    return cause
