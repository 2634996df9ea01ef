"""Importing the package again, after a tool such as coverage has emptied ``sys.modules``.

Compiled modules run once in a process, and keep the classes that they first saw. So a later
import must get those same classes, not new ones of the same names.
"""

import sys
from types import ModuleType

from okey_rules._support import _anchor

COMPILED: bool = not _anchor.__file__.endswith((".py", ".pyc"))

_MADE_AFRESH = ("adapters", "arrays", "cli", "_old_paths", "testing", "_reimport")
"""No compiled module depends on these, and some depend on libraries that are imported again."""


def keep_first_import(package: ModuleType) -> None:
    """Call this before anything else is imported."""
    if _anchor.INTERPRETER is not sys:
        # An interpreter that ends wipes the modules that it lists, though another one uses them.
        for name in (_anchor.__name__, "okey_rules._native__mypyc"):
            sys.modules.pop(name, None)
        raise ImportError(
            "the compiled okey_rules is already imported by another interpreter of this process: "
            "use processes, or install it with OKEY_RULES_NO_COMPILE=1"
        )
    for earlier in _anchor.PACKAGES:
        _restore(earlier, package)
    _anchor.PACKAGES[:] = [package]


def _restore(earlier: ModuleType, package: ModuleType) -> None:
    for name, module in list(vars(earlier).items()):
        path = f"{package.__name__}.{name}"
        if isinstance(module, ModuleType) and module.__name__ == path and name not in _MADE_AFRESH:
            sys.modules[path] = module
            setattr(package, name, module)
            _restore(module, module)
