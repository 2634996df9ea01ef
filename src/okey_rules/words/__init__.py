"""Sentences for players. The English is in the source, and each other language is a catalogue."""
