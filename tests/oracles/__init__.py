"""Slow, plain restatements of the rules. They work on text and import nothing from the library."""
