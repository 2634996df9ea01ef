"""The ``okey-rules`` command: the only part of the package that does input and output."""

from okey_rules.cli._main import main

__all__ = ["main"]
