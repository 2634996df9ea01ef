"""Okey 101, where groups are laid on the table and the lowest score wins.

The rules of play are in ``_legality``, ``_turn``, ``_applying`` and ``_scoring``.

>>> state = okey101.GameState.new(seed=7)
>>> len(state.hands[state.current_player]), state.to_open
(22, (101, 5))

Attributes:
    STANDARD: The default `Rules`.
    Action: The union of the seven actions. A ``match`` on it can be checked for exhaustiveness.
    Effect: The union of `Placed`, `WildWon`, `GaveBack`, `Opened`, `Fined` and `MarksRaised`.
"""

from okey_rules._support._publishing import publish
from okey_rules.engine._actions import Deal, Discard, DrawStock, TakeDiscard
from okey_rules.okey101._actions import Action, Lay, LayOff, Swap, parse_action
from okey_rules.okey101._api import OpeningVerdict, best_opening, best_plays, check_opening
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
from okey_rules.okey101._pad import Entry, Pad, score_round
from okey_rules.okey101._record import Record
from okey_rules.okey101._results import Event, RoundResult
from okey_rules.okey101._rules import STANDARD, Rules
from okey_rules.okey101._state import GameState
from okey_rules.okey101._view import PlayerView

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
    "Lay",
    "LayOff",
    "MarksRaised",
    "Opened",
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
    "check_opening",
    "effects",
    "parse_action",
    "score_round",
]

publish(__name__)
