"""Public paths for what is defined in private modules, so that pickles outlive a move."""

import sys
from types import ModuleType


def publish(name: str) -> None:
    """Make a package's functions and classes name it as their module.

    `typing` then looks there for the names in a class's annotations, so those must not be text.
    """
    package = vars(sys.modules[name])
    for public in package["__all__"]:
        value = package.get(public, ...)
        if getattr(value, "__name__", None) == public and "._" in value.__module__:
            value.__module__ = name


def keep_old_paths(package: ModuleType) -> None:
    """A pickle of a method, such as ``GameState.apply``, names the module that had it in 0.2.0."""
    engine = {f"table.{it}": sys.modules[f"okey_rules.engine.{it}"] for it in ("_record", "_state")}
    for path, module in {
        **dict.fromkeys(("_hand", "_notation", "table"), package),
        **engine,
    }.items():
        sys.modules[f"okey_rules.{path}"] = module
