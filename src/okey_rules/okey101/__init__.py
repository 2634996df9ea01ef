"""Okey 101, where groups are laid on the table and the lowest score wins.

``_legality`` says what is legal; ``_turn`` and ``_applying`` make the moves and end a round;
``_scoring`` has the fines and the score. ``_game`` has the public classes, and ``_format`` their
saved fields.

>>> state = okey101.GameState.new(seed=7)
>>> len(state.hands[state.current_player]), state.to_open
(22, (101, 5))

Attributes:
    STANDARD: The default `Rules`.
    Action: The union of the seven actions. A ``match`` on it can be checked for exhaustiveness.
    Effect: The union of `Placed`, `WildWon`, `GaveBack`, `Opened`, `Fined` and `MarksRaised`.
"""

from okey_rules._old_paths import add_stand_ins
from okey_rules._support._packages import publish
from okey_rules.engine._actions import Deal, Discard, DrawStock, TakeDiscard
from okey_rules.okey101._actions import Action, Event, Lay, LayOff, RoundResult, Swap, parse_action
from okey_rules.okey101._api import (
    HandReport,
    Opening,
    OpeningVerdict,
    best_opening,
    best_plays,
    check_hand,
    check_opening,
)
from okey_rules.okey101._effects import (
    Effect,
    Fined,
    GaveBack,
    MarksRaised,
    Opened,
    Placed,
    WildWon,
    effects,
)
from okey_rules.okey101._game import GameState, PlayerView, Record
from okey_rules.okey101._pad import Entry, Pad, score_round
from okey_rules.okey101._rules import STANDARD, Rules

__all__ = [
    "STANDARD",
    "Action",
    "Deal",
    "Discard",
    "DrawStock",
    "Effect",
    "Entry",
    "Event",
    "Fined",
    "GameState",
    "GaveBack",
    "HandReport",
    "Lay",
    "LayOff",
    "MarksRaised",
    "Opened",
    "Opening",
    "OpeningVerdict",
    "Pad",
    "Placed",
    "PlayerView",
    "Record",
    "RoundResult",
    "Rules",
    "Swap",
    "TakeDiscard",
    "WildWon",
    "best_opening",
    "best_plays",
    "check_hand",
    "check_opening",
    "effects",
    "parse_action",
    "score_round",
]

publish(__name__)
add_stand_ins(__name__)
