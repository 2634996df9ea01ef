"""JSON documents of any game. ``_codecs.py`` says how a saved field is declared."""
