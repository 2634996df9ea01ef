"""What the house rules of every game have, and `rule`, which declares one."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import TYPE_CHECKING, ClassVar, NamedTuple, Self, TypeVar, get_args

import attrs

from okey_rules._checks import WrongTypeError, about, first_items, integer, quote, whole
from okey_rules._support._sizes import LARGEST_POINTS, MOST_PLAYERS
from okey_rules._support._values import Value
from okey_rules.errors import RulesError

_T = TypeVar("_T")
MOST_TIERS = 4


class Declared(NamedTuple):
    """What a house rule can be. Its checks, its formats, the schema and the strategies ask this."""

    lowest: int
    highest: int
    since: int
    """The first version of its game's format that has it."""
    tried: Sequence[object]
    """The values that the strategies draw, where a range among them is any number in it."""
    tier: tuple[int, ...]
    """If it is a list of tiers, the lowest value of each number of a tier."""
    choices: tuple[object, ...] = ()
    """All its values, unless it is a number."""
    may_be_none: bool = False


def rule(
    default: _T,
    lowest: int = 0,
    highest: int = LARGEST_POINTS,
    *,
    since: int = 1,
    tried: Sequence[object] = (),
    tier: tuple[int, ...] = (),
) -> _T:
    """Declare a house rule. Its annotation gives the choices of one that is not a number."""
    declared = Declared(lowest, highest, since, tried, tier)
    return attrs.field(default=default, metadata={rule: declared})


def declarations(kind: type[HouseRules]) -> dict[str, Declared]:
    return {field.name: field.metadata[rule] for field in attrs.fields(kind)}


class HouseRules(Value):
    __slots__ = ()

    if TYPE_CHECKING:
        __attrs_attrs__: ClassVar[tuple[attrs.Attribute[object], ...]]

        @property
        def players(self) -> int: ...
        @property
        def partners(self) -> bool: ...

    def __init_subclass__(cls) -> None:
        if HouseRules not in cls.__bases__:
            cause = "no saved game could hold what it overrides. Use amend for a rule of your own"
            raise TypeError(f"Rules cannot be subclassed: {cause}")

    @classmethod
    def from_data(cls, data: object) -> Self:
        """Read what `~okey_rules.to_data` wrote. A rule that is left out has its default."""
        if not isinstance(data, Mapping):
            raise WrongTypeError("rules as a dict", data)
        names = attrs.fields_dict(cls)
        for name in data:
            if name not in names:
                known = ", ".join(names)
                raise RulesError("bad_rule", f"no rule is called {quote(name)}; use {known}")
        return cls(**{name: _each(whole, value) for name, value in data.items()})

    def __attrs_post_init__(self) -> None:
        if self.partners and self.players != MOST_PLAYERS:
            message = f"partners needs {MOST_PLAYERS} players, not {self.players}"
            raise about(RulesError("rules_conflict", message), text=repr(self))

    def __repr__(self) -> str:
        changed = _fields(self, filter=lambda field, value: value != field.default)
        return f"Rules({', '.join(f'{name}={value!r}' for name, value in changed.items())})"

    def __reduce__(self) -> tuple[object, ...]:
        # By name, so that a pickle still opens after a rule is added.
        return partial(type(self), **_fields(self)), ()


_fields = partial(attrs.asdict, recurse=False)


def _each(read: Callable[[object], object], value: object, depth: int = 2) -> object:
    """Read a value, or the numbers of its tiers, whose lists become tuples."""
    if depth and (isinstance(value, list | tuple) or getattr(value, "ndim", 0)):
        return tuple(_each(read, it, depth - 1) for it in first_items(value, MOST_TIERS, "tiers"))
    return read(value)


def _plain(value: object) -> object:
    """Turn NumPy's scalars into Python's, and leave anything else for the validator to judge."""
    if isinstance(value, str):
        return str.__str__(value)
    if getattr(value, "shape", None) == () and hasattr(value, "item"):
        return value.item()
    try:
        return integer(value, "")
    except WrongTypeError:
        return value


def _check(_: object, field: attrs.Attribute[object], value: object) -> None:
    lowest, highest, _, _, tier, choices, may_be_none = field.metadata[rule]

    def is_number(number: object, lowest: int) -> bool:
        return type(number) is int and lowest <= number <= highest

    def is_tier(row: object) -> bool:
        return isinstance(row, tuple) and len(row) == len(tier) and all(map(is_number, row, tier))

    if tier:
        fits = isinstance(value, tuple) and len(value) <= MOST_TIERS and all(map(is_tier, value))
        each = f"each a list of whole numbers from {list(tier)} to {highest:,}"
        allowed = f"up to {MOST_TIERS} tiers in a list, {each}"
    elif choices:
        fits = any(type(value) is type(choice) and value == choice for choice in choices)
        allowed = " or ".join(map(repr, choices))
    else:
        fits = is_number(value, lowest) or (may_be_none and value is None)
        allowed = f"a whole number from {lowest} to {highest:,}"
    if not fits:
        error = RulesError("bad_rule", f"{field.name} must be {allowed}, not {quote(value)}")
        raise about(error, text=f"{field.name}={quote(value)}")


def as_declared(_: type, fields: list[attrs.Attribute[object]]) -> list[attrs.Attribute[object]]:
    """The ``field_transformer`` of a class of rules, which adds what the annotations say."""
    return list(map(_completed, fields))


def _completed(field: attrs.Attribute[object]) -> attrs.Attribute[object]:
    def convert(value: object) -> object:
        return _each(_plain, value)

    convert.__annotations__["value"] = field.type  # attrs shows this in the class's signature.
    parts = (True, False) if field.type is bool else get_args(field.type)
    choices = tuple(part for part in parts if isinstance(part, str | bool))
    declared = field.metadata[rule]._replace(choices=choices, may_be_none=field.default is None)
    return field.evolve(converter=convert, validator=_check, metadata={rule: declared})
