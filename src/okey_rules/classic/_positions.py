"""A classic moment as plain values: choosing one, and checking that play can go on from it."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from itertools import chain
from operator import sub

import attrs

from okey_rules._support._sizes import COPIES, HAND_SIZE, PAIRS_TO_WIN
from okey_rules.classic._actions import (
    PASS,
    SHOW,
    Finish,
    Pass,
    RoundResult,
    ShowIndicator,
    revealed_hands,
)
from okey_rules.classic._applying import MEMORY, ClassicMoment, opening_phase
from okey_rules.classic._legality import is_time_to_show
from okey_rules.classic._scoring import (
    as_losses,
    count_of,
    counted_layout,
    deciding_score,
    is_last_round,
    score_result,
)
from okey_rules.engine._actions import ENDED, BaseEvent, Discard, Phase
from okey_rules.engine._audit import (
    Problems,
    Rewind,
    mover_problems,
    round_problems,
    tile_problems,
    wrong_size,
)
from okey_rules.engine._game import BasePosition, common_moment, fields_of
from okey_rules.engine._gaps import Gaps
from okey_rules.engine._seats import hand_sizes, right_of
from okey_rules.errors import PositionProblem
from okey_rules.rules import Pattern, Rules, form_of, last_round
from okey_rules.solver._holding import Holding
from okey_rules.solver._layouts import worth_of
from okey_rules.solver._melds import is_group
from okey_rules.solver._results import Group, GroupKind
from okey_rules.tiles import Tile
from okey_rules.tiles._bag import bag_of, read_indicator


@attrs.define(kw_only=True, repr=False)
class Position(BasePosition):
    rules: Rules
    shown_by: int | None


def position_of(moment: ClassicMoment) -> Position:
    return Position(**fields_of(moment, MEMORY), shown_by=moment.shown_by)


def moment_of(position: Position) -> ClassicMoment:
    return ClassicMoment(common_moment(position), position.shown_by)


def place_the_twin(gaps: Gaps, indicator: Tile, shown_by: int | None) -> None:
    """A twin that was shown is not in the stock: it stays with its seat, or has been passed on."""
    if shown_by is not None:
        gaps.put_near(indicator, shown_by)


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


def result_faults(result: RoundResult, rules: Rules) -> Iterator[str]:
    parts = (result.winner, result.win, result.discard)
    if any((part is None) == (result.reason == "won") for part in parts):
        yield "a winner, a win and a discard go with the reason 'won', and only with it"
    elif result.indicator is Tile.J:
        yield "the indicator cannot be J, a false joker"
    elif result.reason == "shown" and result.shown_by is None:
        yield "the round ended by showing, but nobody showed"
    elif not _is_valid_win(result, rules):
        yield "the groups are not a win"
    elif not _has_its_layouts(result, rules):
        yield "the layouts are not those that these rules count"
    elif result.losses != as_losses(score_result(result, rules).changes, rules):
        yield f"the losses {result.losses} do not follow from the win and the showing"


def _can_exist(hands: list[list[Tile]], result: RoundResult) -> bool:
    copies = Counter([*chain(*hands), result.discard, result.indicator])
    return all(len(hand) == HAND_SIZE for hand in hands) and max(copies.values()) <= COPIES


def _pairs_among(groups: tuple[Group, ...], result: RoundResult, rules: Rules) -> int | None:
    """How many of the groups are pairs; ``None`` if one of them is no group."""
    if all(is_group(it, read_indicator(result.indicator), rules.high_one) for it in groups):
        return sum(group.kind is GroupKind.PAIR for group in groups)
    return None


def _is_valid_win(result: RoundResult, rules: Rules) -> bool:
    if result.win is None or result.winner is None:
        return True
    pairs = PAIRS_TO_WIN if result.win.pattern is Pattern.PAIRS else 0
    hand = revealed_hands(result)[result.winner]
    return _can_exist([hand], result) and _pairs_among(result.win.groups, result, rules) == pairs


def _has_its_layouts(result: RoundResult, rules: Rules) -> bool:
    """Any layout with the lowest count will do, since another release may find another."""
    if result.layouts is None or not form_of(rules).counts_hands:
        return result.layouts is None and not form_of(rules).counts_hands
    hands, indicator = revealed_hands(result), read_indicator(result.indicator)
    if not _can_exist(list(hands.values()), result):
        return False
    for seat, layout in enumerate(result.layouts):
        if (layout is None) != (seat == result.winner):
            return False
        if layout is not None:
            best = counted_layout(Holding(bag_of(hands[seat]), indicator, rules.high_one))
            if (
                _pairs_among(layout.groups, result, rules) not in (0, len(layout.groups))
                or layout.points != sum(map(worth_of, layout.groups))
                or count_of(layout, indicator) != count_of(best, indicator)
            ):
                return False
    return True


_LAST_ACTIONS: dict[str, type] = {
    "won": Finish,
    "turn_limit": Discard,
    "stock_empty": Pass,
    "shown": ShowIndicator,
}


class ClassicRewind(Rewind):
    def __init__(self, position: Position) -> None:
        super().__init__(position)
        self._rules, self._shown_by = position.rules, position.shown_by

    def tile_of(self, action: object) -> Tile | None:
        return self.position.indicator if action is SHOW else None

    def ended_by(self, event: BaseEvent[object]) -> bool:
        result = self.position.results[-1]
        by_the_winner = result.winner in (None, event.seat)
        return by_the_winner and isinstance(event.action, _LAST_ACTIONS[result.reason])

    def is_fresh_deal(self) -> bool:
        return self.phase is opening_phase(self._rules) and self._shown_by is None

    def undo(self, event: BaseEvent[object]) -> bool:
        goes_on_after_a_win = isinstance(event.action, Finish) and self.phase not in ENDED
        return not goes_on_after_a_win and super().undo(event)

    def undo_own(self, event: BaseEvent[object]) -> bool:
        seat = event.seat
        if event.action is PASS and self.phase in ENDED:
            return self.step_back((self.phase, seat), (Phase.DRAW, seat))
        if event.action is SHOW:
            if self._shown_by != seat or not self.hands[seat][self.position.indicator]:
                return False
            self._shown_by = None
            if self._rules.show == "first_turn":
                return self._undo_late_showing(seat)
        asks_on = event.action is PASS and seat != self.position.dealer
        after = (Phase.SHOW, right_of(seat, self.players)) if asks_on else None
        is_poll = opening_phase(self._rules) is Phase.SHOW and self._shown_by is None
        return (
            is_poll
            and not self.turn
            and not any(self.piles)
            and self.step_back(after or (Phase.DISCARD, self.opener), (Phase.SHOW, seat))
        )

    def _undo_late_showing(self, seat: int) -> bool:
        moment = (Phase.DISCARD if seat == self.opener else Phase.DRAW), seat
        dealer = self.position.dealer
        in_time = is_time_to_show(self._rules, *moment, dealer, self.turn, None, None)
        return in_time and self.step_back(moment, moment)
