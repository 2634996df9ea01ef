"""Classic Okey. Import its names from `okey_rules`.

``_legality`` says what is legal, a win included; ``_applying`` makes the moves; ``_scoring`` scores
a round. ``_game`` has the public classes, and ``_format`` their saved fields.
"""
