"""A player's own order of tiles."""
