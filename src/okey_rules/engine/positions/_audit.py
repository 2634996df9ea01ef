"""What must add up in a position of any game.

Seats are taken to exist, and each list by seat to have the right length: callers check that.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from math import inf

from okey_rules._support._sizes import BOX_SIZE, COPIES, HAND_SIZE
from okey_rules.engine._phase import ENDED, Phase
from okey_rules.engine._seats import right_of
from okey_rules.engine.positions._position import BasePosition
from okey_rules.errors import PositionProblem
from okey_rules.tiles import Tile
from okey_rules.tiles._bag import rest_of_box

Problems = Iterator[PositionProblem]


def tile_problems(position: BasePosition, more: Mapping[str, Iterable[Tile]]) -> Problems:
    """Check that all 106 tiles are there. ``more`` has other places, such as groups, by name."""
    if position.indicator is Tile.J:
        yield PositionProblem("indicator", "joker_indicator", "it cannot be J, a false joker")
    places = {
        **{f"hands[{seat}]": hand for seat, hand in enumerate(position.hands)},
        **more,
        **{f"discards[{seat}]": pile for seat, pile in enumerate(position.discards)},
        "stock": position.stock,
    }
    counts = Counter([position.indicator])
    for field, tiles in places.items():
        for tile in tiles:
            counts[tile] += 1
            if counts[tile] == COPIES + 1:
                counted = ", counting the indicator" if tile is position.indicator else ""
                yield PositionProblem(field, "third_copy", f"a third copy of {tile}{counted}")
    if missing := rest_of_box(list(counts.elements())):
        some = " ".join(missing[:HAND_SIZE]) + (" ..." if missing[HAND_SIZE:] else "")
        yield PositionProblem(
            "stock", "missing_tiles", f"{len(missing)} of the {BOX_SIZE} tiles are nowhere: {some}"
        )


def wrong_size(position: BasePosition, seat: int, size: object) -> PositionProblem:
    held = len(position.hands[seat])
    return PositionProblem(
        f"hands[{seat}]",
        "wrong_count",
        f"{held} tiles, but in the {position.phase} phase seat {seat} holds {size}",
    )


def round_problems(position: BasePosition, last_round: int | None) -> Problems:
    number = position.round_number
    if not 1 <= number <= (last_round or number):
        last = f" to {last_round}" if last_round else ""
        yield PositionProblem(
            "round_number", "out_of_range", f"{number}: rounds count from 1{last}"
        )
    elif len(position.results) >= number + (position.phase in ENDED):
        yield PositionProblem("results", "bad_history", "more results than ended rounds")
    latest = number - (position.phase not in ENDED)
    with_results = range(latest - len(position.results) + 1, latest + 1)
    now = position.events[-1].step if position.events else 0
    times = [(it.round_number, inf if it.step is None else it.step) for it in position.amendments]
    if times != sorted(times) or not all(
        at in with_results if step == inf else step <= now and (at == number or at in with_results)
        for at, step in times
    ):
        message = "each is of an ended round or of a step so far, in order"
        yield PositionProblem("amendments", "bad_history", message)


def mover_problems(position: BasePosition, is_last: bool, ends_this_round: bool) -> Problems:
    """Check who is to move.

    If the round has ended, the game says whether it ``is_last``, and whether the latest result
    ``ends_this_round`` rather than being that of another.
    """
    if position.phase not in ENDED:
        if position.current_player is None:
            yield PositionProblem("current_player", "wrong_phase", "nobody is to move")
        return
    if is_last != (position.phase is Phase.GAME_OVER):
        yield PositionProblem(
            "phase", "wrong_phase", f"{position.phase} does not fit the scores and the round"
        )
    next_dealer = None if is_last else right_of(position.dealer, position.rules.players)
    if position.current_player != next_dealer:
        yield PositionProblem("current_player", "wrong_phase", "it is not the next dealer")
    if not ends_this_round:
        yield PositionProblem("results", "bad_history", "the last is not that of this round")
