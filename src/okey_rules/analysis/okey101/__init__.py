"""The coach's judge of Okey 101, and the outputs of its network. The first are chances."""

from collections.abc import Callable

from okey_rules.analysis._advice import Judge
from okey_rules.analysis.okey101._judge import CHANCES, OUTPUTS, Judge101

__all__ = ["CHANCES", "JUDGE", "OUTPUTS"]

JUDGE: Callable[..., Judge] = Judge101
