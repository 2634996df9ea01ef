"""The game: actions, the wall, turns, scoring, views and saving. Import from `okey_rules`."""
