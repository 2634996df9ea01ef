"""The evaluator of classic Okey."""
