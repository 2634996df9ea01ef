"""mypyc's options for a class, with no need of its package when the library runs.

``@mypyc_attr(acyclic=True)`` keeps a compiled class from the garbage collector, which makes it
cheaper to make and to free. It is for classes that nothing which they hold can lead back to.
"""

from typing import TYPE_CHECKING

__all__ = ["mypyc_attr"]

if TYPE_CHECKING:
    from mypy_extensions import mypyc_attr
else:

    def mypyc_attr(**options: object) -> object:
        return lambda cls: cls
