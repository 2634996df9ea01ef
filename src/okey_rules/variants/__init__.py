"""One protocol for both games, and how the game of a value is found."""
