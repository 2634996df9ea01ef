"""Public paths for what is defined in private modules, so that pickles outlive a move."""

from __future__ import annotations

import sys
from types import ModuleType
from typing import Any, Self


class _PublicPath(str):
    """A class's ``__module__``: its public package, with a way back to the file that defines it.

    Pickle writes this text. ``inspect`` and ``typing`` instead use it as a key of ``sys.modules``,
    to find the class's source and globals, so as a key it stands for the defining module.
    """

    defined_in: str

    def __new__(cls, public: str, defined_in: str) -> Self:
        path = super().__new__(cls, public)
        path.defined_in = defined_in
        return path

    def __hash__(self) -> int:
        return hash(self.defined_in)

    def __eq__(self, other: object) -> bool:
        return other in (str(self), self.defined_in)

    def __reduce__(self) -> tuple[object, ...]:
        return str, (str(self),)


def publish(package: dict[str, Any]) -> None:
    """Make a package's functions and classes name it as their module."""
    for name in package["__all__"]:
        value: Any = package.get(name)
        if getattr(value, "__name__", None) != name or "._" not in value.__module__:
            continue
        if isinstance(value, type):
            first_line = vars(value).get("__firstlineno__")  # Python 3.13 drops it below.
            value.__module__ = _PublicPath(package["__name__"], value.__module__)
            value.__firstlineno__ = first_line  # type: ignore[attr-defined]
        else:
            value.__module__ = package["__name__"]


def keep_old_paths(package: ModuleType) -> None:
    """A pickle of a method, such as ``GameState.apply``, names the module that had it in 0.2.0."""
    engine = {f"table.{it}": sys.modules[f"okey_rules.engine.{it}"] for it in ("_record", "_state")}
    for path, module in {
        **dict.fromkeys(("_hand", "_notation", "table"), package),
        **engine,
    }.items():
        sys.modules[f"okey_rules.{path}"] = module
