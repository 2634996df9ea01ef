"""What the first import leaves for later ones. Compiled, this module runs once in a process."""

import sys
from types import ModuleType

INTERPRETER: ModuleType = sys
PACKAGES: list[ModuleType] = []
