"""The evaluator of Okey 101."""
