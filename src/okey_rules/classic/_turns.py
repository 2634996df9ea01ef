"""The deal, and what each legal action does."""

from __future__ import annotations

from typing import Final

from okey_rules._sizes import HAND_SIZE
from okey_rules.classic._actions import PASS, SHOW, Finish, read_action
from okey_rules.classic._refusals import why_not
from okey_rules.classic._results import Ending, RoundResult
from okey_rules.classic._scoring import (
    after_losing,
    is_last_round,
    round_losses,
    showing_losses,
    someone_is_out,
    win_losses,
)
from okey_rules.classic._table import ClassicTable
from okey_rules.rules import Rules
from okey_rules.solver._holding import Holding
from okey_rules.solver._layouts import win_of
from okey_rules.solver._results import Win
from okey_rules.solver._wins import EITHER
from okey_rules.table._actions import DRAW, TAKE, Discard
from okey_rules.table._phase import Phase
from okey_rules.table._refusals import refusal
from okey_rules.table._seats import right_of
from okey_rules.table._table import Table
from okey_rules.table._turns import (
    discard,
    draw,
    end_round,
    first_deal,
    next_deal,
    next_turn,
    remember,
    take,
)
from okey_rules.tiles import Tile

_DRAW: Final = DRAW
_TAKE: Final = TAKE


def opening_phase(rules: Rules) -> Phase:
    return Phase.SHOW if rules.show == "before_play" else Phase.DISCARD


def first_table(rules: Rules, seed: str) -> ClassicTable:
    return _start_round(first_deal(rules, seed, rules.starting_score, HAND_SIZE))


def _start_round(dealt: Table) -> ClassicTable:
    table = ClassicTable(dealt, None)
    table.phase = opening_phase(table.rules)
    return table


def advance(before: ClassicTable, action: object) -> ClassicTable:
    """The table after an action or its text, or a refusal."""
    if not before.lists(action):
        action = read_action(action)
        if not before.lists(action):
            raise refusal(action, why_not(before, action), before.seat, before.phase)
    table = ClassicTable(before, before.shown_by)
    tile: Tile | None = None
    if action is _DRAW:
        tile = draw(table)
    elif action is _TAKE:
        tile = take(table)
    elif isinstance(action, Discard):
        tile = action.tile
        _discard(table, tile)
    elif isinstance(action, Finish):
        tile = action.tile
        _finish(table, tile)
    elif action is SHOW:
        tile = table.round.indicator.tile
        _show(table)
    elif action is PASS:
        _pass(table)
    else:
        table = _start_round(next_deal(table, HAND_SIZE))
    remember(table, before, action, tile)
    return table


def _discard(table: ClassicTable, tile: Tile) -> None:
    discard(table, tile)
    if table.turn == table.rules.turn_limit:
        _end_round(table, "turn_limit", None, None)
    else:
        next_turn(table)


def _finish(table: ClassicTable, tile: Tile) -> None:
    discard(table, tile)
    hand = Holding(table.hand(), table.round.indicator, table.rules.high_one)
    _end_round(table, "won", win_of(hand, EITHER, table.rules), tile)


def _show(table: ClassicTable) -> None:
    table.shown_by = table.seat
    losses = showing_losses(table.seat, table.round.indicator, table.rules)
    table.scores = after_losing(table.scores, losses)
    if someone_is_out(table.scores):
        _end_round(table, "shown", None, None)
    elif table.phase is Phase.SHOW:
        _open_play(table)


def _pass(table: ClassicTable) -> None:
    if table.phase is Phase.DRAW:
        _end_round(table, "stock_empty", None, None)
    elif table.seat == table.round.dealer:
        _open_play(table)
    else:
        table.seat = right_of(table.seat, table.round.players)


def _open_play(table: ClassicTable) -> None:
    table.phase = Phase.DISCARD
    table.seat = right_of(table.round.dealer, table.round.players)


def _end_round(table: ClassicTable, reason: Ending, win: Win | None, last: Tile | None) -> None:
    ended, rules = table.round, table.rules
    winner = None if win is None else table.seat
    to_win = win_losses(winner, win, last, ended.indicator, rules)
    losses = round_losses(to_win, table.shown_by, ended.indicator, rules)
    result = RoundResult(
        reason, ended.dealer, ended.indicator.tile, table.shown_by, losses, winner, win, last
    )
    table.scores = after_losing(table.scores, to_win)
    end_round(table, result, is_last_round(table.scores, ended.number, rules))
