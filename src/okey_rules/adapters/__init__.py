"""Okey for PettingZoo and for OpenSpiel. Each module needs the extra of its name."""
