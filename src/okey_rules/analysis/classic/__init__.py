"""What the coach and the bots ask of classic Okey. Its network's first outputs are chances."""

from collections.abc import Callable

from okey_rules.analysis._advice import Judge
from okey_rules.analysis.classic._greedy import make_likely, play_out
from okey_rules.analysis.classic._judge import CHANCES, OUTPUTS, ClassicJudge, game_chance_in

__all__ = ["CHANCES", "JUDGE", "OUTPUTS", "game_chance_in", "make_likely", "play_out"]

JUDGE: Callable[..., Judge] = ClassicJudge
