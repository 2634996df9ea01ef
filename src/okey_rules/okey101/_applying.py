"""The deal, and what each legal action does."""

from __future__ import annotations

import attrs

from okey_rules.engine._actions import DEAL, DRAW, TAKE, Discard
from okey_rules.engine._applying import (
    add_to_scores,
    amend,
    discard,
    draw,
    end_round,
    first_deal,
    give_back,
    hold,
    next_deal,
    next_turn,
    remember,
    take,
)
from okey_rules.engine._moment import Moment
from okey_rules.engine._scorecards import Amendment
from okey_rules.engine._seats import left_of
from okey_rules.okey101._actions import Lay, Play
from okey_rules.okey101._moment import Moment101
from okey_rules.okey101._results import Ending, RoundResult
from okey_rules.okey101._rules import HAND_SIZE, Rules
from okey_rules.okey101._scoring import discard_fine, feeding_fine, is_from_hand, outcome_of, score
from okey_rules.okey101._turn import MELDS, PAIRS, Turn
from okey_rules.tiles import Tile
from okey_rules.tiles._hand import hand_of


def first_moment(rules: Rules, seed: str) -> Moment101:
    return _start_round(first_deal(rules, seed, 0, HAND_SIZE))


def _start_round(dealt: Moment) -> Moment101:
    rules, players = dealt.round.rules, dealt.round.players
    thresholds = (rules.opening_points, rules.opening_pairs)
    turn = Turn(
        rules, dealt.round.indicator, dealt.seat, dealt.hand(), [], (None,) * players, thresholds
    )
    return Moment101(dealt, turn, (0,) * players)


def advance(before: Moment101, given: object) -> Moment101:
    """The moment after an action or its text. An illegal one raises the reason."""
    return make(Moment101(before, before.current_turn, before.fines), before.judged(given))


def make(moment: Moment101, action: object) -> Moment101:
    """Edit a moment by a legal action as it is listed, and return it. A deal returns a new one."""
    earlier, seat = moment.last_move, moment.seat
    tile: Tile | None = None
    if action is DRAW:
        if moment.current_turn.taken is not None:
            _give_back(moment, moment.current_turn.taken)
        tile = draw(moment)
        moment.current_turn = moment.current_turn.afresh(moment.seat, moment.hand())
    elif action is TAKE:
        tile = take(moment)
        moment.current_turn = moment.current_turn.after_taking(tile)
    elif action is DEAL:
        moment = _start_round(next_deal(moment, HAND_SIZE))
    elif isinstance(action, Discard):
        tile = action.tile
        _discard(moment, tile)
    else:
        assert isinstance(action, Play)
        tile = None if isinstance(action, Lay) else action.tile
        _play(moment, action)
    remember(moment, earlier, seat, action, tile)
    return moment


def _fine(moment: Moment101, seat: int, fine: int) -> None:
    if fine:
        moment.fines = (*moment.fines[:seat], moment.fines[seat] + fine, *moment.fines[seat + 1 :])


def _give_back(moment: Moment101, tile: Tile) -> None:
    give_back(moment, tile)
    _fine(moment, moment.seat, moment.current_turn.rules.giving_back_fine)


def _play(moment: Moment101, play: Play) -> None:
    had_opened = moment.current_turn.pattern() is not None
    moment.current_turn = turn = moment.current_turn.after(play)
    hold(moment, turn.hand)
    if not had_opened and turn.pattern() is not None:
        _fine(moment, left_of(moment.seat, moment.round.players), feeding_fine(turn))
        if turn.is_void():
            _end_round(moment, "all_pairs", None)


def _discard(moment: Moment101, tile: Tile) -> None:
    turn = moment.current_turn
    _fine(moment, moment.seat, discard_fine(turn, tile, True))
    discard(moment, tile)
    if not moment.hand().size:
        _end_round(moment, "won", tile)
    elif not moment.stock_size():
        _end_round(moment, "stock_empty", None)
    else:
        next_turn(moment)
        moment.current_turn = turn.afresh(moment.seat, moment.hand())
    moment.current_turn.to_open = thresholds_after(turn)


def thresholds_after(turn: Turn) -> tuple[int, int]:
    """What an opening needs once this turn has ended."""
    if not (turn.opening and turn.rules.escalating):
        return turn.to_open
    points, pairs = turn.to_open
    if turn.pattern() is PAIRS:
        return points, max(pairs, turn.laid(PAIRS) + 1)
    return max(points, turn.laid(MELDS) + 1), pairs


def _end_round(moment: Moment101, reason: Ending, last: Tile | None) -> None:
    turn, ended = moment.current_turn, moment.round
    winner = None if last is None else moment.seat
    facts = RoundResult(
        reason=reason,
        dealer=ended.dealer,
        indicator=ended.indicator.tile,
        winner=winner,
        discard=last,
        multiplier=1,
        opened=turn.opened,
        hands=tuple([hand_of(hand) for hand in moment.hands]),
        fines=moment.fines,
        points=(),
    )
    card = score(outcome_of(facts, is_from_hand(turn)), turn.rules)
    result = attrs.evolve(facts, multiplier=card.multiplier, points=card.changes)
    add_to_scores(moment, card.changes)
    end_round(moment, result, ended.number == turn.rules.rounds)
    moment.current_turn = turn.afresh(moment.seat, moment.hand())


def amended(before: Moment101, amendment: Amendment) -> Moment101:
    moment = Moment101(before, before.current_turn, before.fines)
    amend(moment, amendment)
    return moment
