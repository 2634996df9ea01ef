"""Turn an action as it was typed into the form that ``legal_actions`` lists."""

from __future__ import annotations

from okey_rules.okey101._actions import Action, Lay, LayOff, Loose, LooseLay, LooseSwap
from okey_rules.okey101._groups import RUN, as_listed, is_valid, read_group
from okey_rules.okey101._rules import may_pair_twin
from okey_rules.okey101._turn import Turn, lay, lay_off


def listed_form(action: Loose, turn: Turn) -> Action | None:
    """``None`` for tiles that are no group, and for a swap with a face that its tile lacks."""
    indicator, twin = turn.indicator, may_pair_twin(turn.rules, turn.seat, turn.shown_by)
    if isinstance(action, LooseSwap):
        return action.swap if indicator.face_of(action.swap.tile) is action.face else None
    if isinstance(action, LooseLay):
        group = read_group(action.spelled, indicator, twin)
        return None if group is None else lay(group)
    if isinstance(action, Lay):
        group = action.group
        return lay(as_listed(group, indicator)) if is_valid(group, indicator, twin) else None
    if not isinstance(action, LayOff) or not 0 <= action.on < len(turn.table):
        return action
    spread, tile, face = turn.table[action.on], action.tile, action.face
    if tile is not indicator.wild:
        face = None if face is indicator.face_of(tile) else face
    elif spread.kind is not RUN:
        face = None if face in spread.room else face
    elif face is None and len(spread.room) == 1:
        face = spread.room[0]
    return lay_off(tile, action.on, face)
