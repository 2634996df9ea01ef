"""Importing what only an extra installs."""

from collections.abc import Iterator
from contextlib import contextmanager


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
