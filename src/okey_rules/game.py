"""Pickles of release 0.1.0 name these modules. All that they took from them is public."""

import sys

import okey_rules

for _name in ("_actions", "_facts", "_record", "_state", "_view", "_wall"):
    sys.modules[f"{__name__}.{_name}"] = okey_rules
