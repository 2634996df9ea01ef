"""The rules of Okey, the Turkish tile game: an immutable game state and an exact hand solver.

The public names are those listed in ``__all__`` here and in `okey_rules.bots`, `okey_rules.render`,
`okey_rules.testing` and the modules of ``okey_rules.adapters``. Everything else may change.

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

from okey_rules import _bag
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
from okey_rules.game._actions import (
    ACTION_COUNT,
    Action,
    Deal,
    Discard,
    DrawStock,
    Finish,
    Pass,
    ShowIndicator,
    TakeDiscard,
    action_from_id,
    parse_action,
)
from okey_rules.game._facts import Event, Phase, RoundResult
from okey_rules.game._record import Record
from okey_rules.game._state import GameState
from okey_rules.game._view import PlayerView
from okey_rules.game._wall import Wall, build_wall
from okey_rules.hand import Hand
from okey_rules.rules import STANDARD, Pattern, Rules
from okey_rules.solver._api import (
    arrange,
    check_groups,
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
    Nearest,
    Problem,
    Verdict,
    Win,
)
from okey_rules.tiles import Color, Tile, wild_for

__all__ = [
    "ACTION_COUNT",
    "COMPILED",
    "STANDARD",
    "Action",
    "Arrangement",
    "Color",
    "Deal",
    "Discard",
    "DiscardOption",
    "DrawStock",
    "Event",
    "Finish",
    "FormatError",
    "GameState",
    "Group",
    "GroupKind",
    "Hand",
    "HandError",
    "IllegalActionError",
    "Nearest",
    "NotationError",
    "OkeyError",
    "Pass",
    "Pattern",
    "Phase",
    "PlayerView",
    "PositionError",
    "PositionProblem",
    "Problem",
    "Record",
    "RoundResult",
    "Rules",
    "RulesError",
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
    "distance",
    "improving",
    "is_winning",
    "nearest",
    "parse_action",
    "rank_discards",
    "solve",
    "waits",
    "wild_for",
    "winning_discards",
]

__version__ = "0.1.0"

COMPILED: bool = not _bag.__file__.endswith((".py", ".pyc"))
