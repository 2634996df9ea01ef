"""One moment of a game of Okey 101, the deal, and what each legal action does."""

from __future__ import annotations

from typing import Any, Final, TypeVar, final

from okey_rules._support._drafts import Maker
from okey_rules.engine._actions import DEAL, DRAW, TAKE, Discard, Phase, refusal, wrong_phase
from okey_rules.engine._history import Memory, Move, forget
from okey_rules.engine._moment import (
    Moment,
    add_to_scores,
    amend,
    discard,
    draw,
    end_round,
    first_deal,
    give_back,
    next_deal,
    next_turn,
    remember,
    take,
    waiting_amendments,
)
from okey_rules.engine._scorecards import Amendment
from okey_rules.engine._seats import left_of, same_team
from okey_rules.errors import IllegalActionError
from okey_rules.okey101._actions import (
    Action,
    Ending,
    Event,
    Lay,
    LayOff,
    LooseLay,
    LooseSwap,
    Play,
    RoundResult,
    Swap,
    read_loosely,
)
from okey_rules.okey101._legality import allows, fault, legal_actions, listed_form
from okey_rules.okey101._refusals import explain, misread
from okey_rules.okey101._rules import UNOPENED_SIZE, Rules, has_team_thresholds
from okey_rules.okey101._scoring import (
    FIRST_SCORE,
    Outcome,
    bonus_of,
    discard_fine,
    feeding_fine,
    held_in,
    is_from_hand,
    is_last_round,
    lost_wild_fine,
    score,
)
from okey_rules.okey101._turn import PAIRS, Turn
from okey_rules.tiles import Tile
from okey_rules.tiles._bag import EMPTY, Bag
from okey_rules.tiles._hand import bag_in, hand_of

_T = TypeVar("_T")


def _known_after(known: Bag, action: object, wild: Tile) -> Bag:
    if isinstance(action, Lay):
        for tile in action.group.tiles:
            known = forget(known, tile)
    elif isinstance(action, (Discard, LayOff, Swap)):
        known = forget(known, action.tile)
    return known.plus(wild) if isinstance(action, Swap) else known


def _learn(known: Bag, move: Move, wild: Tile) -> Bag:
    return _known_after(known, move.action, wild)


def gained_in_turn(taken: Tile | None, plays: tuple[object, ...], wild: Tile) -> list[Tile]:
    """The tiles that everyone has seen the mover gain in this turn, and not yet play."""
    known = EMPTY if taken is None else EMPTY.plus(taken)
    for play in plays:
        known = _known_after(known, play, wild)
    return list(known.tiles())


MEMORY: Final = Memory(Event, _learn)


@final
class Moment101(Moment):
    """``current_turn`` has the groups on the table, and how far the turn has come."""

    def __init__(
        self, common: Moment, current_turn: Turn, fines: tuple[int, ...], bonuses: tuple[int, ...]
    ) -> None:
        self.start_from(common)
        self.current_turn = current_turn
        self.fines = fines
        self.bonuses = bonuses
        self._legal: tuple[Action, ...] | None = None

    def legal(self) -> tuple[Action, ...]:
        legal = self._legal
        if legal is None:
            legal = self._legal = legal_actions(self.current_turn, self.phase, self.offered())
        return legal

    def allows(self, action: object) -> bool:
        return allows(self.current_turn, self.phase, self.offered(), action)

    def amended(self, amendment: Amendment) -> Moment101:
        moment = copy_of(self)
        amend(moment, amendment)
        return moment

    def judged(self, action: object) -> Action:
        """The action as ``legal_actions`` would list it. An illegal one raises the reason."""
        for legal in self._legal or ():  # They were judged when they were listed.
            if legal is action:
                return legal
        read = read_loosely(action, self.round.indicator.wild)
        listed = listed_form(read, self.current_turn)
        if listed is None:
            raise self._unlisted(read)
        if code := fault(self.current_turn, self.phase, self.offered(), listed):
            reason = explain(code, self.current_turn, self.phase, self.offered(), listed)
            raise refusal(listed, reason, self.seat, self.phase)
        return listed

    def _unlisted(self, action: object) -> IllegalActionError:
        assert isinstance(action, Lay | LooseLay | LooseSwap)
        is_time = self.phase is Phase.DISCARD
        reason = misread(action, self.current_turn) if is_time else wrong_phase(self.phase)
        return refusal(str(action), reason, self.seat, self.phase)

    def fill_own(self, target: Any, seat: int | None) -> None:
        """Set the fields that only this game has, on a draft of a view or of a position."""
        self.current_turn.fill_view(target, (self.current_player() or 0) if seat is None else seat)
        target.fines, target.bonuses = self.fines, self.bonuses

    def view(self, views: Maker[_T], seat: object, recall: object) -> _T:
        view = views.draft()
        self.fill_view(view, seat, recall, MEMORY)
        self.fill_own(view, view.seat)
        shown_by, twin = self.current_turn.shown_by, self.round.indicator.tile
        if shown_by is not None and view.known is not None and self.hands[shown_by].count(twin):
            known = list(view.known)
            known[shown_by] = hand_of(forget(bag_in(known[shown_by]), twin).plus(twin))
            view.known = tuple(known)
        return views.done(view)


def first_moment(rules: Rules, seed: str) -> Moment101:
    return _start_round(first_deal(rules, seed, FIRST_SCORE, UNOPENED_SIZE))


def _start_round(dealt: Moment) -> Moment101:
    rules, players = dealt.round.rules, dealt.round.players
    thresholds, indicator = (
        ((rules.opening_points, rules.opening_pairs),) * players,
        dealt.round.indicator,
    )
    shown_by: int | None = None
    if rules.twin_pairs == "dealt":
        shown_by = next(
            (it for it in range(players) if dealt.hands[it].count(indicator.tile)), None
        )
    turn = Turn(
        rules, indicator, dealt.seat, dealt.hand(), [], (None,) * players, thresholds, shown_by
    )
    return Moment101(dealt, turn, (0,) * players, (0,) * players)


def copy_of(before: Moment101) -> Moment101:
    return Moment101(before, before.current_turn, before.fines, before.bonuses)


def advance(before: Moment101, given: object) -> Moment101:
    """The moment after an action or its text. An illegal one raises the reason."""
    return make(copy_of(before), before.judged(given))


def make(moment: Moment101, action: object) -> Moment101:
    """Edit a moment by a legal action as it is listed, and return it. A deal returns a new one."""
    earlier, seat = moment.last_move, moment.seat
    tile: Tile | None = None
    if action is DRAW:
        if moment.current_turn.taken is not None:
            give_back(moment, moment.current_turn.taken)
            _fine(moment, seat, moment.current_turn.rules.giving_back_fine)
        tile = draw(moment)
        moment.current_turn = moment.current_turn.afresh(moment.seat, moment.hand())
    elif action is TAKE:
        tile = take(moment)
        moment.current_turn = moment.current_turn.after_taking(tile)
    elif action is DEAL:
        moment = _start_round(next_deal(moment, UNOPENED_SIZE))
    elif isinstance(action, Discard):
        tile = action.tile
        discard(moment, tile)
        _end_turn(moment, tile)
    else:
        assert isinstance(action, Play)
        tile = None if isinstance(action, Lay) else action.tile
        _play(moment, action)
    remember(moment, earlier, seat, action, tile)
    return moment


def _added(points: tuple[int, ...], seat: int, more: int) -> tuple[int, ...]:
    return (*points[:seat], points[seat] + more, *points[seat + 1 :]) if more else points


def _fine(moment: Moment101, seat: int, fine: int) -> None:
    moment.fines = _added(moment.fines, seat, fine)


def _earn_bonus(moment: Moment101, turn: Turn) -> None:
    moment.bonuses = _added(moment.bonuses, turn.seat, bonus_of(turn))


def _play(moment: Moment101, play: Play) -> None:
    if isinstance(play, Swap):
        _fine(moment, *lost_wild_fine(moment.current_turn, play))
    had_opened = moment.current_turn.pattern() is not None
    moment.current_turn = turn = moment.current_turn.after(play)
    moment.hands[moment.seat] = turn.hand
    if not had_opened and turn.pattern() is not None:
        _fine(moment, left_of(moment.seat, moment.round.players), feeding_fine(turn))
        if turn.is_void():
            _earn_bonus(moment, turn)
            _end_round(moment, "all_pairs", None)


def _end_turn(moment: Moment101, tile: Tile) -> None:
    turn = moment.current_turn
    _fine(moment, moment.seat, discard_fine(turn, tile, True))
    if turn.opening:
        _earn_bonus(moment, turn)
    if not moment.hand().size:
        _end_round(moment, "won", tile)
    elif not moment.stock_size():
        _end_round(moment, "stock_empty", None)
    else:
        next_turn(moment)
        moment.current_turn = turn.afresh(moment.seat, moment.hand())
    moment.current_turn.thresholds = thresholds_after(turn)


def thresholds_after(turn: Turn) -> tuple[tuple[int, int], ...]:
    """What each seat's opening needs once this turn has ended."""
    worth = turn.opening_worth()
    if worth is None or not turn.rules.escalating:
        return turn.thresholds
    raised = list(turn.thresholds)
    for seat, (points, pairs) in enumerate(turn.thresholds):
        if not (has_team_thresholds(turn.rules) and same_team(seat, turn.seat, True)):
            in_pairs = turn.pattern() is PAIRS
            raised[seat] = (
                (points, max(pairs, worth + 1)) if in_pairs else (max(points, worth + 1), pairs)
            )
    return tuple(raised)


def _end_round(moment: Moment101, reason: Ending, last: Tile | None) -> None:
    turn, ended = moment.current_turn, moment.round
    winner = None if last is None else moment.seat
    by_seat = turn.opened, *held_in(moment.hands, ended.indicator), moment.fines, moment.bonuses
    how = winner, last is ended.indicator.wild, is_from_hand(turn)
    card = score(Outcome(*by_seat, *how), turn.rules)
    result = RoundResult(
        reason=reason,
        dealer=ended.dealer,
        indicator=ended.indicator.tile,
        winner=winner,
        discard=last,
        multiplier=card.multiplier,
        opened=turn.opened,
        hands=tuple([hand_of(hand) for hand in moment.hands]),
        fines=moment.fines,
        points=card.changes,
        bonuses=moment.bonuses,
    )
    add_to_scores(moment, card.changes)
    end_round(moment, result, is_last_round(ended.number, turn.rules))
    for amendment in waiting_amendments(moment):
        add_to_scores(moment, amendment.changes)
    moment.current_turn = turn.afresh(moment.seat, moment.hand())
