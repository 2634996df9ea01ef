"""Whether a classic position adds up, so that play can go on from it to the end of the game."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator

from okey_rules._support._sizes import COPIES, HAND_SIZE, PAIRS_TO_WIN
from okey_rules.classic._moment import MEMORY
from okey_rules.classic._results import RoundResult, revealed_tiles
from okey_rules.classic._scoring import is_last_round, round_losses, someone_is_out, win_losses
from okey_rules.classic.positions._position import Position
from okey_rules.classic.positions._rewind import ClassicRewind
from okey_rules.engine._phase import ENDED, Phase
from okey_rules.engine._seats import hand_sizes, right_of
from okey_rules.engine.positions._audit import (
    Problems,
    mover_problems,
    round_problems,
    tile_problems,
    wrong_size,
)
from okey_rules.errors import PositionProblem
from okey_rules.rules import Pattern, Rules
from okey_rules.solver._melds import is_group
from okey_rules.solver._results import GroupKind
from okey_rules.tiles import Tile
from okey_rules.tiles._indicator import read_indicator


def audit(position: Position) -> list[PositionProblem]:
    return list(_problems(position)) or list(ClassicRewind(position).problems(MEMORY))


def _problems(position: Position) -> Problems:
    rules = position.rules
    yield from tile_problems(position, {})
    yield from _hand_problems(position)
    yield from _showing_problems(position)
    yield from round_problems(position, rules.max_rounds)
    yield from _turn_problems(position)
    yield from mover_problems(
        position,
        is_last_round(position.scores, position.round_number, rules),
        any(_ends_this_round(last, position) for last in position.results[-1:]),
    )
    if position.phase not in ENDED:
        yield from _play_problems(position)
    for index, result in enumerate(position.results):
        for message in _result_faults(result, rules):
            yield PositionProblem(f"results[{index}]", "bad_history", message)


def start_problems(position: Position) -> Problems:
    """What more must hold of a round that is about to start."""
    if position.turn or any(position.discards):
        message = "it is needed once there are discards or turns"
        yield PositionProblem("to_move", "wrong_phase", message)
    seat = position.shown_by
    if seat is not None and position.indicator not in position.hands[seat]:
        message = f"seat {seat} holds no {position.indicator}"
        yield PositionProblem("shown_by", "bad_showing", message)


def _hand_problems(position: Position) -> Problems:
    opener = right_of(position.dealer, position.rules.players)
    ended_by_showing = position.phase is Phase.GAME_OVER and any(
        result.reason == "shown" for result in position.results[-1:]
    )
    discarder = None
    if position.phase is Phase.DISCARD:
        discarder = position.current_player
    elif position.phase is Phase.SHOW or (ended_by_showing and position.hands[opener][HAND_SIZE:]):
        discarder = opener
    for seat, size in enumerate(hand_sizes(discarder, position.rules.players, HAND_SIZE)):
        if len(position.hands[seat]) != size:
            yield wrong_size(position, seat, size)


def _showing_problems(position: Position) -> Problems:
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


def _turn_problems(position: Position) -> Problems:
    rules = position.rules
    if not 0 <= position.turn < rules.turn_limit + (position.phase in ENDED):
        yield PositionProblem(
            "turn",
            "out_of_range",
            f"{position.turn}: turns count from 0, and the round ends at {rules.turn_limit}",
        )


def _play_problems(position: Position) -> Problems:
    if someone_is_out(position.scores):
        yield PositionProblem(
            "scores", "out_of_range", f"a score of {min(position.scores)} has ended the game"
        )
    if position.phase is Phase.SHOW and (position.turn or any(position.discards)):
        yield PositionProblem("phase", "wrong_phase", "showing comes before the first discard")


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
    else:
        indicator = read_indicator(result.indicator)
        to_win = win_losses(*parts, indicator, rules)
        if result.losses != round_losses(to_win, result.shown_by, indicator, rules):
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
        and all(
            is_group(group, read_indicator(result.indicator), rules.high_one) for group in groups
        )
    )
