"""Stand-ins for the modules that pickles of earlier releases name, and that have since moved."""

import sys
from collections.abc import Callable
from functools import partial
from importlib import import_module
from types import ModuleType

_MOVED_TO = {
    "okey_rules": """hand _hand _notation game game._actions game._facts game._record game._saved
        game._state game._view game._wall classic._state classic._view rack._rack table
        table._record table._state engine._record engine._state engine._view documents._pad
        documents._saved""",
    "okey_rules.okey101": "okey101._state okey101._view",
    "okey_rules.bots": "bots._expert bots._simple",
    "okey_rules.arrays._encoding": "arrays._policy",
}
"""For each module of today, the former ones whose names it has."""
_BASES = "BasePad BaseRecord Saved SavedRecord SavedState SavedView State View"


class _AnyBase:
    """A pickle of a method, such as ``GameState.apply``, names the base class that had it."""

    def __getattr__(self, method: str) -> Callable[..., object]:
        return partial(_call, method)


def _call(method: str, value: object, /, *given: object, **named: object) -> object:
    return getattr(value, method)(*given, **named)


class _Moved(ModuleType):
    home: str

    def __getattr__(self, name: str) -> object:
        if name.startswith("__"):  # Tools ask every module for these, and that must import nothing.
            raise AttributeError(name)
        return _AnyBase() if name in _BASES.split() else getattr(import_module(self.home), name)


def add_stand_ins(home: str) -> None:
    """Register the old names of a module as it loads. Unpickling imports a package first."""
    for path in _MOVED_TO[home].split():
        sys.modules[f"okey_rules.{path}"] = moved = _Moved(f"okey_rules.{path}")
        moved.home = home
