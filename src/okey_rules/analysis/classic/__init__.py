"""The coach's judge of classic Okey, and the outputs of its network. The first are chances."""

from collections.abc import Callable

from okey_rules.analysis._advice import Judge
from okey_rules.analysis.classic._judge import CHANCES, OUTPUTS, ClassicJudge

__all__ = ["CHANCES", "JUDGE", "OUTPUTS"]

JUDGE: Callable[..., Judge] = ClassicJudge
