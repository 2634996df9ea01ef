"""The parts of the command that are for classic Okey alone."""
