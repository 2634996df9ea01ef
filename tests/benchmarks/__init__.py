"""Speed as a ratio to peers. Run it with ``python -m tests.benchmarks``."""
