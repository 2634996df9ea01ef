"""Checks too long for CI, which runs a slice. Run them all with ``python -m tests.exhaustive``."""
