"""The rules of Okey, the Turkish tile game: an immutable game state and an exact hand solver."""

from okey_rules import _bag
from okey_rules.errors import *
from okey_rules.hand import Hand
from okey_rules.rules import STANDARD, Pattern, Rules
from okey_rules.solver._api import *
from okey_rules.solver._results import *
from okey_rules.tiles import Color, Tile, wild_for

__version__ = "0.1.0"
COMPILED = not _bag.__file__.endswith((".py", ".pyc"))
