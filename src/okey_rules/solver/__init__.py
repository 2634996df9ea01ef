"""The exact hand solver. It knows nothing of turns. Import its names from `okey_rules`."""
