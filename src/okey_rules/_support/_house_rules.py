"""What the house rules of every game have: checked fields, a short ``repr``, and the players."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from functools import partial
from typing import TYPE_CHECKING, Any, Self

import attrs

from okey_rules._checks import WrongTypeError, integer, quote, whole
from okey_rules._support._sizes import MOST_PLAYERS
from okey_rules._support._values import Value
from okey_rules.errors import RulesError


class HouseRules(Value):
    __slots__ = ()

    if TYPE_CHECKING:

        @property
        def players(self) -> int: ...
        @property
        def partners(self) -> bool: ...

    @classmethod
    def from_data(cls, data: object) -> Self:
        """Read what `~okey_rules.to_data` wrote. A rule that is left out has its default."""
        if not isinstance(data, Mapping):
            raise WrongTypeError("rules as a dict", data)
        names = _fields(cls())
        for name in data:
            if name not in names:
                known = ", ".join(names)
                raise RulesError("bad_rule", f"no rule is called {quote(name)}; use {known}")
        return cls(**{name: whole(value) for name, value in data.items()})

    def __attrs_post_init__(self) -> None:
        if self.partners and self.players != MOST_PLAYERS:
            raise RulesError(
                "rules_conflict", f"partners needs {MOST_PLAYERS} players, not {self.players}"
            )

    def __repr__(self) -> str:
        changed = _fields(self, filter=lambda field, value: value != field.default)
        return f"Rules({', '.join(f'{name}={value!r}' for name, value in changed.items())})"

    def __reduce__(self) -> tuple[object, ...]:
        # By name, so that a pickle still opens after a rule is added.
        return partial(type(self), **_fields(self)), ()


_fields: Any = partial(attrs.asdict, recurse=False)


def _plain(value: Any) -> Any:
    """Turn NumPy's scalars into Python's, and leave anything else for the validator to judge."""
    if isinstance(value, str):
        return str.__str__(value)
    if getattr(value, "shape", None) == () and hasattr(value, "item"):
        return value.item()
    try:
        return integer(value, "")
    except WrongTypeError:
        return value


def _bad_rule(name: str, allowed: str, value: object) -> RulesError:
    return RulesError("bad_rule", f"{name} must be {allowed}, not {quote(value)}")


def between(lowest: int, highest: int) -> Any:
    def check(_: object, field: attrs.Attribute[Any], value: object) -> None:
        if type(value) is not int or not lowest <= value <= highest:
            raise _bad_rule(field.name, f"a whole number from {lowest} to {highest:,}", value)

    return check


def one_of(*choices: object) -> Any:
    def check(_: object, field: attrs.Attribute[Any], value: object) -> None:
        if not any(type(value) is type(choice) and value == choice for choice in choices):
            raise _bad_rule(field.name, " or ".join(map(repr, choices)), value)

    return check


def with_plain_values(_: type, fields: list[Any]) -> list[Any]:
    """The ``field_transformer`` of a class of rules: it converts each value with `_plain`."""
    return [field.evolve(converter=_converter_of(field.type)) for field in fields]


def _converter_of(kind: object) -> Callable[[Any], Any]:
    def convert(value: Any) -> Any:
        return _plain(value)

    convert.__annotations__["value"] = kind  # attrs shows this type in the class's signature.
    return convert


FLAG = one_of(True, False)
PLAYERS = between(2, MOST_PLAYERS)
