"""What the coach and the bots ask of Okey 101. Its network's first outputs are chances."""

from collections.abc import Callable

from okey_rules.analysis._advice import Judge
from okey_rules.analysis.okey101._greedy import make_likely, play_out
from okey_rules.analysis.okey101._judge import CHANCES, OUTPUTS, Judge101, game_chance_in

__all__ = ["CHANCES", "JUDGE", "OUTPUTS", "game_chance_in", "make_likely", "play_out"]

JUDGE: Callable[..., Judge] = Judge101
