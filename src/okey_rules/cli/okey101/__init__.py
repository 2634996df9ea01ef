"""The parts of the command that are for Okey 101 alone."""
