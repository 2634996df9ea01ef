"""Whether a classic position adds up, so that play can go on from it to the end of the game."""

from __future__ import annotations

from operator import sub

from okey_rules._support._sizes import HAND_SIZE
from okey_rules.classic._moment import MEMORY
from okey_rules.classic._results import RoundResult, revealed_hands
from okey_rules.classic._scoring import deciding_score, is_last_round
from okey_rules.classic.positions._position import Position
from okey_rules.classic.positions._results import result_faults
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
from okey_rules.rules import last_round


def audit(position: Position) -> list[PositionProblem]:
    return list(_problems(position)) or list(ClassicRewind(position).problems(MEMORY))


def _problems(position: Position) -> Problems:
    rules = position.rules
    yield from tile_problems(position, {})
    yield from _hand_problems(position)
    yield from _showing_problems(position)
    yield from round_problems(position, last_round(rules))
    yield from _turn_problems(position)
    yield from mover_problems(
        position,
        any(
            is_last_round(it, position.round_number, rules)
            for it in _scores_since_the_end(position)
        ),
        any(_ends_this_round(last, position) for last in position.results[-1:]),
    )
    if position.phase not in ENDED:
        yield from _play_problems(position)
    for index, result in enumerate(position.results):
        for message in result_faults(result, rules):
            yield PositionProblem(f"results[{index}]", "bad_history", message)


def _scores_since_the_end(position: Position) -> list[tuple[int, ...]]:
    """The scores as the round left them, and after each of its amendments."""
    scores = [position.scores]
    for amendment in reversed(position.amendments):
        if amendment.round_number == position.round_number:
            scores.append(tuple(map(sub, scores[-1], amendment.changes)))
    return scores[::-1]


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
    if (score := deciding_score(position.scores, position.rules)) is not None:
        yield PositionProblem("scores", "out_of_range", f"a score of {score} has ended the game")
    if position.phase is Phase.SHOW and (position.turn or any(position.discards)):
        yield PositionProblem("phase", "wrong_phase", "showing comes before the first discard")


def _ends_this_round(result: RoundResult, position: Position) -> bool:
    same = (position.dealer, position.indicator, position.shown_by)
    if (result.dealer, result.indicator, result.shown_by) != same:
        return False
    if any(sorted(position.hands[seat]) != it for seat, it in revealed_hands(result).items()):
        return False
    if result.winner is not None:
        return position.discards[result.winner][-1:] == (result.discard,)
    if result.reason == "stock_empty":
        return not position.stock
    if result.reason == "turn_limit":
        return position.turn == position.rules.turn_limit
    return deciding_score(_scores_since_the_end(position)[0], position.rules) is not None
