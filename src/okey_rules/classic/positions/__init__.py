"""Classic positions: choosing one, sampling one, and checking that it adds up."""
