"""The deal, and what each legal action does."""

from __future__ import annotations

from typing import Final

import attrs

from okey_rules._support._sizes import HAND_SIZE
from okey_rules.classic._actions import PASS, SHOW, Finish, read_action
from okey_rules.classic._moment import ClassicMoment
from okey_rules.classic._refusals import why_not
from okey_rules.classic._results import Ending, RoundResult
from okey_rules.classic._scoring import (
    Outcome,
    as_losses,
    counted_layout,
    deciding_score,
    is_last_round,
    score,
    score_result,
)
from okey_rules.engine._actions import DRAW, TAKE, Discard
from okey_rules.engine._applying import (
    add_to_scores,
    amend,
    discard,
    draw,
    end_round,
    first_deal,
    next_deal,
    next_turn,
    remember,
    take,
    waiting_amendments,
)
from okey_rules.engine._moment import Moment
from okey_rules.engine._phase import Phase
from okey_rules.engine._refusals import refusal
from okey_rules.engine._scorecards import Amendment, totals
from okey_rules.engine._seats import right_of
from okey_rules.rules import Rules, form_of
from okey_rules.solver._holding import Holding
from okey_rules.solver._layouts import win_of
from okey_rules.solver._results import Arrangement, Win
from okey_rules.solver._wins import EITHER
from okey_rules.tiles import Tile

_DRAW: Final = DRAW
_TAKE: Final = TAKE


def opening_phase(rules: Rules) -> Phase:
    return Phase.SHOW if rules.show == "before_play" else Phase.DISCARD


def first_moment(rules: Rules, seed: str) -> ClassicMoment:
    return _start_round(first_deal(rules, seed, form_of(rules).start(rules), HAND_SIZE))


def _start_round(dealt: Moment) -> ClassicMoment:
    moment = ClassicMoment(dealt, None)
    moment.phase = opening_phase(moment.rules)
    return moment


def advance(before: ClassicMoment, action: object) -> ClassicMoment:
    """The moment after an action or its text. An illegal one raises the reason."""
    if not before.lists(action):
        action = read_action(action, before.round.indicator.wild)
        if not before.lists(action):
            raise refusal(action, why_not(before, action), before.seat, before.phase)
    return make(ClassicMoment(before, before.shown_by), action)


def make(moment: ClassicMoment, action: object) -> ClassicMoment:
    """Edit a moment by a legal action, and return it. A deal returns a new one."""
    earlier, seat = moment.last_move, moment.seat
    tile: Tile | None = None
    if action is _DRAW:
        tile = draw(moment)
    elif action is _TAKE:
        tile = take(moment)
    elif isinstance(action, Discard):
        tile = action.tile
        _discard(moment, tile)
    elif isinstance(action, Finish):
        tile = action.tile
        _finish(moment, tile)
    elif action is SHOW:
        tile = moment.round.indicator.tile
        _show(moment)
    elif action is PASS:
        _pass(moment)
    else:
        moment = _start_round(next_deal(moment, HAND_SIZE))
    remember(moment, earlier, seat, action, tile)
    return moment


def _discard(moment: ClassicMoment, tile: Tile) -> None:
    discard(moment, tile)
    if moment.turn == moment.rules.turn_limit:
        _end_round(moment, "turn_limit", None, None)
    else:
        next_turn(moment)


def _finish(moment: ClassicMoment, tile: Tile) -> None:
    discard(moment, tile)
    hand = Holding(moment.hand(), moment.round.indicator, moment.rules.high_one)
    _end_round(moment, "won", win_of(hand, EITHER, moment.rules), tile)


def _show(moment: ClassicMoment) -> None:
    moment.shown_by = moment.seat
    showing = Outcome(moment.round.indicator.tile, moment.seat)
    add_to_scores(moment, score(showing, moment.rules).changes)
    if deciding_score(moment.scores, moment.rules) is not None:
        _end_round(moment, "shown", None, None)
    elif moment.phase is Phase.SHOW:
        _open_play(moment)


def _pass(moment: ClassicMoment) -> None:
    if moment.phase is Phase.DRAW:
        _end_round(moment, "stock_empty", None, None)
    elif moment.seat == moment.round.dealer:
        _open_play(moment)
    else:
        moment.seat = right_of(moment.seat, moment.round.players)


def _open_play(moment: ClassicMoment) -> None:
    moment.phase = Phase.DISCARD
    moment.seat = right_of(moment.round.dealer, moment.round.players)


def _end_round(moment: ClassicMoment, reason: Ending, win: Win | None, last: Tile | None) -> None:
    ended, rules = moment.round, moment.rules
    winner = None if win is None else moment.seat
    layouts: tuple[Arrangement | None, ...] | None = None
    if form_of(rules).counts_hands:
        hands = [Holding(hand, ended.indicator, rules.high_one) for hand in moment.hands]
        layouts = tuple(
            [None if at == winner else counted_layout(it) for at, it in enumerate(hands)]
        )
    facts = RoundResult(
        reason,
        ended.dealer,
        ended.indicator.tile,
        moment.shown_by,
        (),
        winner,
        win,
        last,
        layouts=layouts,
    )
    card = score_result(facts, rules)
    # A showing was scored when it was made.
    add_to_scores(moment, totals([it for it in card.lines if it.code != "showing"], rules.players))
    result = attrs.evolve(facts, losses=as_losses(card.changes, rules))
    is_last = is_last_round(moment.scores, ended.number, rules)
    for amendment in waiting_amendments(moment):
        add_to_scores(moment, amendment.changes)
        is_last = is_last or is_last_round(moment.scores, ended.number, rules)
    end_round(moment, result, is_last)


def amended(before: ClassicMoment, amendment: Amendment) -> ClassicMoment:
    moment = ClassicMoment(before, before.shown_by)
    amend(moment, amendment)
    if amendment.step is None and is_last_round(moment.scores, moment.round.number, moment.rules):
        moment.phase = Phase.GAME_OVER
    return moment
