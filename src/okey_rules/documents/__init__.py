"""JSON documents of any game: their text, their envelope and the readers of their fields."""
