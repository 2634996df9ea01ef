"""One moment of a classic game, the deal, and what each action does or why it is refused."""

from __future__ import annotations

from typing import Final, TypeVar, final

import attrs

from okey_rules._support._drafts import Maker
from okey_rules._support._sizes import HAND_SIZE
from okey_rules.classic._actions import (
    ACTIONS,
    PASS,
    SHOW,
    Action,
    Ending,
    Event,
    Finish,
    RoundResult,
    read_action,
)
from okey_rules.classic._legality import is_time_to_show, legal_among
from okey_rules.classic._scoring import (
    Outcome,
    as_losses,
    counted_layout,
    deciding_score,
    is_last_round,
    score,
    score_result,
)
from okey_rules.engine._actions import (
    DRAW,
    NOTHING_TO_TAKE,
    TAKE,
    WAITING_FOR,
    Discard,
    Objection,
    Phase,
    TileAction,
    not_held,
    refusal,
    wrong_phase,
)
from okey_rules.engine._history import Memory, Move, forget
from okey_rules.engine._moment import (
    Moment,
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
from okey_rules.engine._scorecards import Amendment, totals
from okey_rules.engine._seats import right_of
from okey_rules.rules import Rules, form_of
from okey_rules.solver._holding import Holding
from okey_rules.solver._layouts import win_of
from okey_rules.solver._results import Arrangement, Win
from okey_rules.solver._wins import EITHER
from okey_rules.tiles import Tile
from okey_rules.tiles._bag import Bag

_ACTIONS: Final = ACTIONS  # Compiled, a `Final` of this module needs no look-up.
_T = TypeVar("_T")


def _learn(known: Bag, move: Move, wild: Tile) -> Bag:
    """What a seat is known to hold after its move. A twin that it shows stays in its hand."""
    tile = move.tile
    if move.action is not SHOW or tile is None:
        return forget(known, tile)
    return known if known.count(tile) else known.plus(tile)


MEMORY: Final = Memory(Event, _learn)


@final
class ClassicMoment(Moment):
    def __init__(self, common: Moment, shown_by: int | None) -> None:
        self.start_from(common)
        self.rules: Rules = common.round.rules
        self.shown_by = shown_by
        self._legal: tuple[Action, ...] | None = None

    def time_to_show(self) -> bool:
        last_action = None if self.last_move is None else self.last_move.action
        dealer = self.round.dealer
        return is_time_to_show(
            self.rules, self.phase, self.seat, dealer, self.turn, self.shown_by, last_action
        )

    def legal_among(self, by_id: tuple[_T, ...]) -> list[_T]:
        return legal_among(
            by_id,
            self.rules,
            self.phase,
            self.hand(),
            self.round.indicator,
            self.time_to_show(),
            self.stock_size() > 0,
            self.offered() is not None,
        )

    def legal(self) -> tuple[Action, ...]:
        legal = self._legal
        if legal is None:
            legal = self._legal = tuple(self.legal_among(_ACTIONS))
        return legal

    def lists(self, action: object) -> bool:
        """Whether this very object is one of the legal actions."""
        for legal in self.legal():  # noqa: SIM110 - compiled, the loop is the faster
            if legal is action:
                return True
        return False

    def allows(self, action: object) -> bool:
        return self.lists(read_action(action, self.round.indicator.wild))

    def amended(self, amendment: Amendment) -> ClassicMoment:
        moment = ClassicMoment(self, self.shown_by)
        amend(moment, amendment)
        if amendment.step is None and is_last_round(moment.scores, self.round.number, self.rules):
            moment.phase = Phase.GAME_OVER
        return moment

    def view(self, views: Maker[_T], seat: object, recall: object) -> _T:
        view = views.draft()
        self.fill_view(view, seat, recall, MEMORY)
        view.shown_by = self.shown_by
        return views.done(view)


def why_not(moment: ClassicMoment, action: object) -> Objection:
    """This only explains a refusal: ``_legality`` decides."""
    phase = moment.phase
    if phase is Phase.DISCARD and isinstance(action, TileAction):
        if moment.hand().count(action.tile):
            return Objection(
                "not_winning", "the tiles that stay are neither all in melds nor seven pairs"
            )
        return not_held(action.tile)
    if action is SHOW and phase is not Phase.GAME_OVER:
        if moment.time_to_show():
            return not_held(moment.round.indicator.tile)
        return Objection("wrong_phase", f"the twin cannot be shown now; {WAITING_FOR[phase]}")
    if phase is Phase.DRAW:
        if action is DRAW:
            return Objection("stock_empty", "the stock is empty; take the discard or pass")
        if action is TAKE:
            return NOTHING_TO_TAKE
        if action is PASS:
            return Objection("stock_not_empty", "the stock still has tiles")
    return wrong_phase(phase)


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
        discard(moment, tile)
        _end_turn(moment)
    elif isinstance(action, Finish):
        tile = action.tile
        discard(moment, tile)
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


def _end_turn(moment: ClassicMoment) -> None:
    if moment.turn == moment.rules.turn_limit:
        _end_round(moment, "turn_limit", None, None)
    else:
        next_turn(moment)


def _finish(moment: ClassicMoment, tile: Tile) -> None:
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
