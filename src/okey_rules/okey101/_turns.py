"""The deal, and what each legal action does to the table."""

from __future__ import annotations

from okey_rules._hand import hand_of
from okey_rules.okey101._actions import Lay, Play
from okey_rules.okey101._results import Ending, RoundResult
from okey_rules.okey101._rules import HAND_SIZE, Rules
from okey_rules.okey101._scoring import discard_fine, feeding_fine, finish_multiplier, round_points
from okey_rules.okey101._table import Table101
from okey_rules.okey101._turn import MELDS, PAIRS, Turn
from okey_rules.table._actions import DEAL, DRAW, TAKE, Discard
from okey_rules.table._seats import left_of
from okey_rules.table._table import Table
from okey_rules.table._turns import (
    discard,
    draw,
    end_round,
    first_deal,
    hold,
    next_deal,
    next_turn,
    remember,
    take,
)
from okey_rules.tiles import Tile


def first_table(rules: Rules, seed: str) -> Table101:
    return _start_round(first_deal(rules, seed, 0, HAND_SIZE))


def _start_round(dealt: Table) -> Table101:
    rules, players = dealt.round.rules, dealt.round.players
    marks = (rules.opening_points, rules.opening_pairs)
    now = Turn(rules, dealt.round.indicator, dealt.seat, dealt.hand(), [], (None,) * players, marks)
    return Table101(dealt, now, (0,) * players)


def advance(before: Table101, given: object) -> Table101:
    """The table after an action or its text, or a refusal."""
    action = before.judged(given)
    table = Table101(before, before.now, before.fines)
    tile: Tile | None = None
    if action is DRAW:
        tile = draw(table)
        table.now = table.now.afresh(table.seat, table.hand())
    elif action is TAKE:
        tile = take(table)
        table.now = table.now.after_taking(tile)
    elif action is DEAL:
        table = _start_round(next_deal(table, HAND_SIZE))
    elif isinstance(action, Discard):
        tile = action.tile
        _discard(table, tile)
    else:
        assert isinstance(action, Play)
        tile = None if isinstance(action, Lay) else action.tile
        _play(table, action)
    remember(table, before, action, tile)
    return table


def _fine(table: Table101, seat: int, fine: int) -> None:
    if fine:
        table.fines = (*table.fines[:seat], table.fines[seat] + fine, *table.fines[seat + 1 :])


def _play(table: Table101, play: Play) -> None:
    had_opened = table.now.pattern() is not None
    table.now = now = table.now.after(play)
    hold(table, now.hand)
    if not had_opened and now.pattern() is not None:
        _fine(table, left_of(table.seat, table.round.players), feeding_fine(now))
        if now.is_void():
            _end_round(table, "all_pairs", None)


def _discard(table: Table101, tile: Tile) -> None:
    now = table.now
    _fine(table, table.seat, discard_fine(now, tile))
    discard(table, tile)
    if not table.hand().size:
        _end_round(table, "won", tile)
    elif not table.stock_size():
        _end_round(table, "stock_empty", None)
    else:
        next_turn(table)
        table.now = now.afresh(table.seat, table.hand())
    if now.opening and now.rules.escalating:
        table.now.to_open = _raised_marks(now)


def _raised_marks(turn: Turn) -> tuple[int, int]:
    points, pairs = turn.to_open
    if turn.pattern() is PAIRS:
        return points, max(pairs, turn.laid(PAIRS) + 1)
    return max(points, turn.laid(MELDS) + 1), pairs


def _end_round(table: Table101, reason: Ending, last: Tile | None) -> None:
    now, ended = table.now, table.round
    winner = None if last is None else table.seat
    factor = 1 if last is None else finish_multiplier(now, last)
    points = round_points(
        reason, winner, factor, table.hands, now.opened, table.fines, now.indicator, now.rules
    )
    result = RoundResult(
        reason=reason,
        dealer=ended.dealer,
        indicator=ended.indicator.tile,
        winner=winner,
        discard=last,
        multiplier=factor,
        opened=now.opened,
        hands=tuple([hand_of(hand) for hand in table.hands]),
        fines=table.fines,
        points=points,
    )
    table.scores = tuple([table.scores[seat] + points[seat] for seat in range(ended.players)])
    end_round(table, result, ended.number == now.rules.rounds)
    table.now = now.afresh(table.seat, table.hand())
