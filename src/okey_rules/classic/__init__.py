"""Classic Okey. Import its names from `okey_rules`.

The rules of play are in ``_legality``, ``_applying`` and ``_scoring``.
"""
