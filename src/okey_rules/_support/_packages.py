"""What a public package does as it is imported: it names its extra, and publishes its names."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager


def publish(name: str) -> None:
    """Make a package's functions and classes name it as their module.

    `typing` then looks there for the names in a class's annotations, so those must not be text.
    """
    package = vars(sys.modules[name])
    for public in package["__all__"]:
        value = package.get(public, ...)
        is_its_name = getattr(value, "__name__", None) == public
        if is_its_name and public not in getattr(sys.modules[value.__module__], "__all__", ()):
            value.__module__ = name


@contextmanager
def needs_extra(extra: str) -> Iterator[None]:
    """Make a failed import say which extra to install."""
    try:
        yield
    except ModuleNotFoundError as error:
        raise ModuleNotFoundError(
            f"{error}: install okey-rules with its '{extra}' extra, okey-rules[{extra}]. "
            f"In a checkout: pip install '.[{extra}]'",
            name=error.name,
        ) from error
