"""The words of each refusal. ``_legality`` decides, and gives the code."""

from __future__ import annotations

from collections import Counter

from okey_rules._checks import quote
from okey_rules._support._sizes import PAIR_SIZE
from okey_rules.engine._actions import NOTHING_TO_TAKE, Objection, Phase, not_held, wrong_phase
from okey_rules.okey101._actions import Action, Lay, LayOff, LooseLay, LooseSwap, Swap
from okey_rules.okey101._rules import Rules, may_pair_twin
from okey_rules.okey101._turn import (
    MELDS,
    PAIRS,
    SET,
    Turn,
    pair_with_the_twin,
    pattern_of,
    toward_threshold,
)
from okey_rules.rules import Pattern
from okey_rules.solver._melds import fault_of, groups_of
from okey_rules.solver.laying._openings import opening_of
from okey_rules.tiles import Tile
from okey_rules.tiles._bag import Indicator

_CAUSES = {
    "not_opened": "only a player who has opened may lay off or swap",
    "no_melds": "a player who opened with pairs lays no melds",
    "last_tile": "the last tile must be discarded",
    "pair_cannot_grow": "a pair cannot grow",
}


def why_no_group(
    tiles: list[Tile], indicator: Indicator, rules: Rules, twin: bool
) -> tuple[str, str]:
    """A code as `check_groups` gives it, and the cause. ``twin`` is as for `read_group`."""
    has_twin = rules.twin_pairs != "never" and pair_with_the_twin(tiles, indicator)
    if has_twin and not twin:
        return "twin_not_dealt", "only the player who was dealt the twin may pair it with any tile"
    if has_twin or next(groups_of(tiles, indicator, False), None):
        return "not_a_group", "the tiles cannot stand for those faces"
    return fault_of(tiles, indicator, False, among_pairs=len(tiles) == PAIR_SIZE)


def misread(action: Lay | LooseLay | LooseSwap, turn: Turn) -> Objection:
    """Why an action has no listed form."""
    if isinstance(action, LooseSwap):
        tile, on = action.swap.tile, action.swap.on
        cause = f"{tile} cannot be swapped in as {action.face}"
        return Objection("cannot_swap", cause, tile=tile, group=on)
    tiles = action.group.tiles if isinstance(action, Lay) else [it for it, _ in action.spelled]
    twin = may_pair_twin(turn.rules, turn.seat, turn.shown_by)
    fault, cause = why_no_group(list(tiles), turn.indicator, turn.rules, twin)
    return Objection("not_a_group", cause, detail=fault)


def amount(count: int, pattern: Pattern) -> str:
    return f"{count} {'pair' if pattern is PAIRS else 'point'}{'' if count == 1 else 's'}"


def explain(code: str, turn: Turn, phase: Phase, offered: Tile | None, action: Action) -> Objection:
    if code == "wrong_phase":
        if phase is Phase.DISCARD:
            return Objection(code, "it is time to play tiles and discard")
        return wrong_phase(phase)
    if code == "nothing_to_take":
        return NOTHING_TO_TAKE
    if code == "tile_not_held":
        return _not_held(turn, action)
    if code == "take_unusable":
        return Objection(code, f"{offered} could not reach the table in this turn", tile=offered)
    if code == "cannot_open":
        if isinstance(action, Lay):
            return _short_opening(turn.after(action), pattern_of(action.group))
        assert offered is not None
        return _short_opening(turn.after_taking(offered), None)
    if code == "tile_owed":
        then = (
            " and could not be played after that" if isinstance(action, Lay | LayOff | Swap) else ""
        )
        return Objection(code, f"the taken tile, {turn.owed}, is still owed{then}", tile=turn.owed)
    if code == "opening_incomplete":
        begun = turn.half_open()
        assert begun is not None
        laid, threshold = turn.laid(begun), turn.threshold(begun)
        owed = f", and {turn.owed} is still owed" if turn.owed else ""
        cause = f"the opening is not complete: it has {amount(laid, begun)} of {threshold}{owed}"
        return Objection(code, cause, pattern=begun, worth=laid, needed=threshold)
    if code == "no_pairs":
        until = " until another has opened with pairs" if turn.rules.join_pairs else ""
        return Objection(code, f"a player who opened with melds lays no pairs{until}")
    if isinstance(action, LayOff | Swap):
        return Objection(
            code, _CAUSES.get(code) or _on_a_group(code, turn, action), group=action.on
        )
    return Objection(code, _CAUSES[code])


def _not_held(turn: Turn, action: Action) -> Objection:
    wanted = Counter(action.group.tiles if isinstance(action, Lay) else [action.tile])  # type: ignore[union-attr]
    tile = next(tile for tile, count in wanted.items() if turn.hand.count(tile) < count)
    if turn.hand.count(tile):
        return Objection("tile_not_held", f"the hand holds only one {tile}", tile=tile)
    return not_held(tile)


def _best_worth(turn: Turn, pattern: Pattern) -> int | None:
    best = opening_of(
        turn.holding(turn.hand), pattern is PAIRS, turn.owed, turn.pairs_twin(turn.hand)
    )
    return None if best is None else turn.laid(pattern) + sum(map(toward_threshold, best.groups))


def _short_opening(turn: Turn, begun: Pattern | None) -> Objection:
    """``turn`` is as it would be after the action."""
    worths = {it: _best_worth(turn, it) for it in ([MELDS, PAIRS] if begun is None else [begun])}
    reached = {pattern: worth for pattern, worth in worths.items() if worth is not None}
    if not reached:
        cause = f"the taken tile, {turn.owed}, would be in no group of the opening"
        return Objection("cannot_open", cause, tile=turn.owed)
    pattern = max(reached, key=lambda it: reached[it] / turn.threshold(it))
    worth, threshold = reached[pattern], turn.threshold(pattern)
    has = f"has {amount(worth, pattern)}" if pattern is PAIRS else f"is worth {worth}"
    opening = "the best opening with " + ("that group" if begun else str(turn.owed))
    cause = f"{opening} {has} and {threshold} {'are' if pattern is PAIRS else 'is'} needed"
    return Objection(
        "cannot_open", cause, tile=turn.owed, pattern=pattern, worth=worth, needed=threshold
    )


def _on_a_group(code: str, turn: Turn, action: LayOff | Swap) -> str:
    if code == "no_such_group":
        return f"there is no group {quote(action.on)}: the table has {len(turn.table)}, from 0"
    spread, wild = turn.table[action.on], turn.indicator.wild
    if code == "lay_off_limit":
        place = "one end of a run" if turn.rules.limit_each_end else "one group"
        return f"at most {turn.rules.lay_off_limit} may be laid off on {place} in a turn"
    if code == "ambiguous_end":
        return "say which end: " + " or ".join(f"{wild}={face}" for face in spread.room)
    if code == "does_not_fit":
        return f"{spread.group} has room for {' or '.join(spread.room) or 'no more'}"
    if turn.rules.swap == "never":
        return "these rules have no swaps"
    if wild not in spread.group.tiles:
        return f"{spread.group} has no wild"
    if spread.kind is SET and not spread.swaps:
        return "a set gives up its wild only when it has four tiles"
    return f"{spread.group} gives up its wild only for {' or '.join(spread.swaps)}"
