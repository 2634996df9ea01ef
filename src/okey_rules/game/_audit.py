"""Whether a position adds up, so that play can go on from it to the end of the game.

Seats are taken to exist, and each list by seat to have the right length: callers check that.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator

from okey_rules._sizes import BOX_SIZE, COPIES, HAND_SIZE, PAIRS_TO_WIN
from okey_rules.errors import PositionProblem
from okey_rules.game._actions import DEAL, DRAW, SHOW, TAKE, Discard, Finish
from okey_rules.game._facts import Event, Phase, RoundResult
from okey_rules.game._history import known_tiles, link_moves, moves_of_round
from okey_rules.game._position import Position
from okey_rules.game._scoring import is_last_round, round_losses, someone_is_out, win_losses
from okey_rules.game._seats import hand_sizes, right_of
from okey_rules.game._wall import BOX
from okey_rules.rules import Pattern, Rules
from okey_rules.solver._declared import is_group
from okey_rules.solver._results import GroupKind
from okey_rules.tiles import Tile, wild_for

_Problems = Iterator[PositionProblem]


def audit(position: Position) -> _Problems:
    over = position.phase in (Phase.ROUND_OVER, Phase.GAME_OVER)
    yield from _tile_problems(position)
    yield from _hand_problems(position)
    yield from _showing_problems(position)
    yield from _count_problems(position, over)
    yield from _ending_problems(position) if over else _play_problems(position)
    for index, result in enumerate(position.results):
        for message in _result_faults(result, position.rules):
            yield PositionProblem(f"results[{index}]", "bad_history", message)
    yield from _event_problems(position)


def _tile_problems(position: Position) -> _Problems:
    if position.indicator is Tile.J:
        yield PositionProblem("indicator", "joker_indicator", "it cannot be J, a false joker")
    places = {
        **{f"hands[{seat}]": hand for seat, hand in enumerate(position.hands)},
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
    missing = list((Counter(BOX) - counts).elements())
    if missing:
        some = " ".join(missing[:HAND_SIZE]) + (" ..." if missing[HAND_SIZE:] else "")
        yield PositionProblem(
            "stock", "missing_tiles", f"{len(missing)} of the {BOX_SIZE} tiles are nowhere: {some}"
        )


def _hand_problems(position: Position) -> _Problems:
    opener = right_of(position.dealer, position.rules)
    ended_by_showing = position.phase is Phase.GAME_OVER and any(
        result.reason == "shown" for result in position.results[-1:]
    )
    discarder = None
    if position.phase is Phase.DISCARD:
        discarder = position.current_player
    elif position.phase is Phase.SHOW or (ended_by_showing and position.hands[opener][HAND_SIZE:]):
        discarder = opener
    for seat, size in enumerate(hand_sizes(discarder, position.rules)):
        if len(position.hands[seat]) != size:
            yield PositionProblem(
                f"hands[{seat}]",
                "wrong_count",
                f"{len(position.hands[seat])} tiles, but in the {position.phase} phase "
                f"seat {seat} holds {size}",
            )


def _showing_problems(position: Position) -> _Problems:
    if position.shown_by is not None:
        if position.rules.show == "never":
            yield PositionProblem("shown_by", "bad_showing", "these rules have no showing")
        if position.indicator in position.stock:
            yield PositionProblem(
                "shown_by", "bad_showing", f"the twin, {position.indicator}, is still in the stock"
            )
    if position.phase is Phase.SHOW and (
        position.rules.show != "before_play" or position.shown_by is not None
    ):
        yield PositionProblem("phase", "bad_showing", "nobody is left to be asked to show")


def _count_problems(position: Position, over: bool) -> _Problems:
    rules = position.rules
    if position.round_number < 1 or position.round_number > (
        rules.max_rounds or position.round_number
    ):
        last = f" to {rules.max_rounds}" if rules.max_rounds else ""
        yield PositionProblem(
            "round_number", "out_of_range", f"{position.round_number}: rounds count from 1{last}"
        )
    elif len(position.results) >= position.round_number + over:
        yield PositionProblem("results", "bad_history", "more results than ended rounds")
    if not 0 <= position.turn < rules.turn_limit + over:
        yield PositionProblem(
            "turn",
            "out_of_range",
            f"{position.turn}: turns count from 0, and the round ends at {rules.turn_limit}",
        )


def _play_problems(position: Position) -> _Problems:
    if position.current_player is None:
        yield PositionProblem("current_player", "wrong_phase", "nobody is to move")
    if someone_is_out(position.scores):
        yield PositionProblem(
            "scores", "out_of_range", f"a score of {min(position.scores)} has ended the game"
        )
    if position.phase is Phase.SHOW and (position.turn or any(position.discards)):
        yield PositionProblem("phase", "wrong_phase", "showing comes before the first discard")


def _ending_problems(position: Position) -> _Problems:
    rules = position.rules
    is_last = is_last_round(position.scores, position.round_number, rules)
    if is_last != (position.phase is Phase.GAME_OVER):
        yield PositionProblem(
            "phase", "wrong_phase", f"{position.phase} does not fit the scores and the round"
        )
    if position.current_player != (None if is_last else right_of(position.dealer, rules)):
        yield PositionProblem("current_player", "wrong_phase", "it is not the next dealer")
    if not position.results or not _ends_this_round(position.results[-1], position):
        yield PositionProblem("results", "bad_history", "the last is not that of this round")


def _ends_this_round(result: RoundResult, position: Position) -> bool:
    same = (position.dealer, position.indicator, position.shown_by)
    if (result.dealer, result.indicator, result.shown_by) != same:
        return False
    if result.winner is not None:
        on_top = position.discards[result.winner][-1:] == (result.discard,)
        return on_top and sorted(position.hands[result.winner]) == revealed_tiles(result)
    if result.reason == "stock_empty":
        return not position.stock
    if result.reason == "turn_limit":
        return position.turn == position.rules.turn_limit
    return someone_is_out(position.scores)


def revealed_tiles(result: RoundResult) -> list[Tile]:
    groups = result.win.groups if result.win else ()
    return sorted(tile for group in groups for tile in group.tiles)


def _result_faults(result: RoundResult, rules: Rules) -> Iterator[str]:
    parts = (result.winner, result.win, result.discard)
    if any((part is None) == (result.reason == "won") for part in parts):
        yield "a winner, a win and a discard go with the reason 'won', and only with it"
    elif result.indicator is Tile.J:
        yield "the indicator cannot be J, a false joker"
    elif result.reason == "shown" and result.shown_by is None:
        yield "the round ended by showing, but nobody showed"
    elif not _is_valid_win(result, rules):
        yield "the groups are not a win"
    elif result.losses != round_losses(
        win_losses(*parts, result.indicator, rules), result.shown_by, rules
    ):
        yield f"the losses {result.losses} do not follow from the win and the showing"


def _is_valid_win(result: RoundResult, rules: Rules) -> bool:
    if result.win is None:
        return True
    tiles, groups = revealed_tiles(result), result.win.groups
    pairs = sum(group.kind is GroupKind.PAIR for group in groups)
    return (
        len(tiles) == HAND_SIZE
        and max(Counter([*tiles, result.discard, result.indicator]).values()) <= COPIES
        and pairs == (PAIRS_TO_WIN if result.win.pattern is Pattern.PAIRS else 0)
        and all(is_group(group, wild_for(result.indicator), rules) for group in groups)
    )


def _event_problems(position: Position) -> _Problems:
    events = position.events
    for index, event in enumerate(events):
        in_order = event.step == events[0].step + index > 0 and not (index and event.action is DEAL)
        if not in_order or not _has_its_tile(event, position.indicator):
            yield PositionProblem(
                f"events[{index}]", "bad_history", f"{event.action} has the wrong step or tile"
            )
    known = known_tiles(moves_of_round(link_moves(events)), position.rules.players)
    for seat, (bag, hand) in enumerate(zip(known, position.hands, strict=True)):
        if bag.size != len(bag.tiles()) or Counter(bag.tiles()) - Counter(hand):
            yield PositionProblem(
                "events", "bad_history", f"seat {seat} does not hold what it took or showed"
            )


def _has_its_tile(event: Event, indicator: Tile) -> bool:
    if isinstance(event.action, Discard | Finish):
        return event.tile is event.action.tile
    if event.action is SHOW:
        return event.tile is indicator
    return event.action is DRAW or (event.tile is not None) == (event.action is TAKE)
