"""The phases of a round."""

from okey_rules._support._values import Name


class Phase(Name):
    """What the game is waiting for."""

    SHOW = "show"
    DRAW = "draw"
    DISCARD = "discard"
    ROUND_OVER = "round_over"
    GAME_OVER = "game_over"


ENDED = (Phase.ROUND_OVER, Phase.GAME_OVER)
