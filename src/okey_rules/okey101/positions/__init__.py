"""Positions of Okey 101: choosing one, sampling one, and checking that it adds up."""
