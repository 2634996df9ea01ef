"""Positions of any game: choosing one, sampling one, and checking that it adds up."""
