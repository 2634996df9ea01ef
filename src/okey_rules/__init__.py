"""The rules of Okey, the Turkish tile game: an immutable game state and an exact hand solver.

This is classic Okey; the other game is `okey_rules.okey101`. The public names are those listed in
``__all__`` here and there, and in `okey_rules.analysis`, `okey_rules.arrays`, `okey_rules.bots`,
`okey_rules.bots.okey101`, `okey_rules.render`, `okey_rules.testing` and the modules of
``okey_rules.adapters``. Everything else may change.

>>> is_winning("R1 R2 R3 Y7 B7 K7 B12 B13 B1 K2 K3 K4 K5 K6", indicator="Y1")
True
>>> GameState.new(seed=7).legal_actions()
(ShowIndicator(), Pass())

Attributes:
    STANDARD: The `Rules` of classic Okey.
    Action: The union of the seven actions. A ``match`` on it can be checked for exhaustiveness.
    ACTION_COUNT: The number of action ids, 111.
    COMPILED: Whether the hot modules run compiled. If not, the same source runs interpreted.
"""

import sys
from importlib import import_module
from typing import TYPE_CHECKING

from okey_rules._support._reimport import COMPILED, keep_first_import

keep_first_import(sys.modules[__name__])

from okey_rules._old_paths import add_stand_ins
from okey_rules._support._packages import publish
from okey_rules.classic._actions import (
    ACTION_COUNT,
    Action,
    Event,
    Finish,
    Pass,
    RoundResult,
    ShowIndicator,
    action_from_id,
    parse_action,
)
from okey_rules.classic._game import GameState, PlayerView, Record
from okey_rules.engine._actions import Deal, Discard, DrawStock, Phase, TakeDiscard
from okey_rules.engine._scorecards import Amendment, Scorecard, ScoreLine
from okey_rules.engine._wall import Wall, build_wall
from okey_rules.errors import (
    FormatError,
    HandError,
    IllegalActionError,
    NotationError,
    OkeyError,
    PositionError,
    PositionProblem,
    RulesError,
)
from okey_rules.rules import STANDARD, Pattern, Rules
from okey_rules.solver._api import (
    arrange,
    check_groups,
    check_hand,
    distance,
    improving,
    is_winning,
    nearest,
    rank_discards,
    solve,
    waits,
    winning_discards,
)
from okey_rules.solver._results import (
    Arrangement,
    DiscardOption,
    Group,
    GroupKind,
    HandReport,
    Nearest,
    Problem,
    Verdict,
    Win,
)
from okey_rules.tiles import Color, Tile, indicator_for, wild_for
from okey_rules.tiles._hand import Hand

if TYPE_CHECKING:
    from okey_rules import okey101 as okey101
    from okey_rules.classic._pad import Entry, Pad, score_round
    from okey_rules.interop import to_data
    from okey_rules.rack import Rack
    from okey_rules.tiles._notation import Notation
    from okey_rules.words._sentences import describe

__all__ = [
    "ACTION_COUNT",
    "COMPILED",
    "STANDARD",
    "Action",
    "Amendment",
    "Arrangement",
    "Color",
    "Deal",
    "Discard",
    "DiscardOption",
    "DrawStock",
    "Entry",
    "Event",
    "Finish",
    "FormatError",
    "GameState",
    "Group",
    "GroupKind",
    "Hand",
    "HandError",
    "HandReport",
    "IllegalActionError",
    "Nearest",
    "Notation",
    "NotationError",
    "OkeyError",
    "Pad",
    "Pass",
    "Pattern",
    "Phase",
    "PlayerView",
    "PositionError",
    "PositionProblem",
    "Problem",
    "Rack",
    "Record",
    "RoundResult",
    "Rules",
    "RulesError",
    "ScoreLine",
    "Scorecard",
    "ShowIndicator",
    "TakeDiscard",
    "Tile",
    "Verdict",
    "Wall",
    "Win",
    "action_from_id",
    "arrange",
    "build_wall",
    "check_groups",
    "check_hand",
    "describe",
    "distance",
    "improving",
    "indicator_for",
    "is_winning",
    "nearest",
    "parse_action",
    "rank_discards",
    "score_round",
    "solve",
    "to_data",
    "waits",
    "wild_for",
    "winning_discards",
]

__version__ = "0.5.0"

_ON_FIRST_USE = {
    "Entry": "okey_rules.classic._pad",
    "Pad": "okey_rules.classic._pad",
    "Notation": "okey_rules.tiles._notation",
    "Rack": "okey_rules.rack",
    "describe": "okey_rules.words._sentences",
    "score_round": "okey_rules.classic._pad",
    "to_data": "okey_rules.interop",
}

publish(__name__)
add_stand_ins(__name__)

# A type checker that saw these would let every misspelt name pass.
if not TYPE_CHECKING:  # pragma: no branch

    def __getattr__(name: str) -> object:
        if name == "okey101":
            return import_module("okey_rules.okey101")
        if name not in _ON_FIRST_USE:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        module = import_module(_ON_FIRST_USE[name])
        # All the names of that module, since a pickle of one may name another.
        globals().update(
            {it: vars(module)[it] for it in _ON_FIRST_USE if _ON_FIRST_USE[it] == module.__name__}
        )
        publish(__name__)
        return globals()[name]

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})
