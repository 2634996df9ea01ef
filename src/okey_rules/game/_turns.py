"""The deal, and what each legal action does."""

from __future__ import annotations

from typing import Final

from okey_rules._bag import Bag, bag_of
from okey_rules.game._actions import DEAL, DRAW, PASS, SHOW, TAKE, Action, Discard, Finish
from okey_rules.game._chance import Dice
from okey_rules.game._facts import Phase, Reason, RoundResult
from okey_rules.game._history import Move, Results
from okey_rules.game._scoring import (
    after_losing,
    is_last_round,
    round_losses,
    showing_losses,
    someone_is_out,
    win_losses,
)
from okey_rules.game._seats import hand_sizes, left_of, right_of
from okey_rules.game._table import Round, Table
from okey_rules.game._wall import shuffled_box
from okey_rules.rules import Rules
from okey_rules.solver._layouts import win_of
from okey_rules.solver._reading import Reading, read_indicator
from okey_rules.solver._results import Win
from okey_rules.solver._wins import EITHER
from okey_rules.tiles import Tile

_DRAW_PHASE: Final = Phase.DRAW
_DISCARD_PHASE: Final = Phase.DISCARD


def opening_phase(rules: Rules) -> Phase:
    return Phase.SHOW if rules.show == "before_play" else Phase.DISCARD


def first_table(rules: Rules, seed: str) -> Table:
    dealer = Dice(seed, "dealer", 1).below(rules.players)
    return _deal(rules, seed, 1, dealer, (rules.starting_score,) * rules.players, Results(None, ()))


def _deal(
    rules: Rules, seed: str, number: int, dealer: int, scores: tuple[int, ...], results: Results
) -> Table:
    indicator, tiles = shuffled_box(seed, number)
    opener = right_of(dealer, rules)
    sizes = hand_sizes(opener, rules)
    hands: dict[int, Bag] = {}
    seat = opener
    while seat not in hands:
        hands[seat] = bag_of(tiles[: sizes[seat]])
        del tiles[: sizes[seat]]
        seat = right_of(seat, rules)
    return Table(
        Round(rules, seed, number, dealer, read_indicator(indicator), tuple(tiles)),
        opening_phase(rules),
        opener,
        hands=[hands[seat] for seat in range(rules.players)],
        piles=[() for _ in sizes],
        drawn=0,
        turn=0,
        shown_by=None,
        scores=scores,
        results=results,
        last_move=None,
    )


def advance(before: Table, action: Action) -> Table:
    """The table after one of its legal actions."""
    table = before.copy()
    tile: Tile | None = None
    if isinstance(action, Discard):
        tile = action.tile
        _discard(table, tile)
        _next_turn(table)
    elif action is DRAW:
        tile = table.round.stock[table.drawn]
        table.drawn += 1
        _gain(table, tile)
    elif action is TAKE:
        tile = _take(table)
    elif isinstance(action, Finish):
        tile = action.tile
        _discard(table, tile)
        hand = Reading(table.hands[table.seat], table.round.indicator, table.round.rules)
        _end_round(table, "won", win_of(hand, EITHER), tile)
    elif action is SHOW:
        tile = table.round.indicator.tile
        _show(table)
    elif action is PASS:
        _pass(table)
    else:
        assert action is DEAL
        ended = table.round
        table = _deal(
            ended.rules, ended.seed, ended.number + 1, table.seat, table.scores, table.results
        )
    table.last_move = Move(before.last_move, before.step() + 1, before.seat, action, tile)
    return table


def _hold(table: Table, hand: Bag) -> None:
    table.hands = table.hands.copy()
    table.hands[table.seat] = hand


def _pile_up(table: Table, seat: int, pile: tuple[Tile, ...]) -> None:
    table.piles = table.piles.copy()
    table.piles[seat] = pile


def _gain(table: Table, tile: Tile) -> None:
    _hold(table, table.hands[table.seat].plus(tile))
    table.phase = _DISCARD_PHASE


def _take(table: Table) -> Tile:
    previous = left_of(table.seat, table.round.rules)
    pile = table.piles[previous]
    _pile_up(table, previous, pile[:-1])
    _gain(table, pile[-1])
    return pile[-1]


def _discard(table: Table, tile: Tile) -> None:
    _hold(table, table.hands[table.seat].minus(tile))
    _pile_up(table, table.seat, (*table.piles[table.seat], tile))
    table.turn += 1


def _next_turn(table: Table) -> None:
    rules = table.round.rules
    if table.turn == rules.turn_limit:
        _end_round(table, "turn_limit", None, None)
    else:
        table.phase = _DRAW_PHASE
        table.seat = right_of(table.seat, rules)


def _show(table: Table) -> None:
    table.shown_by = table.seat
    table.scores = after_losing(table.scores, showing_losses(table.seat, table.round.rules))
    if someone_is_out(table.scores):
        _end_round(table, "shown", None, None)
    elif table.phase is Phase.SHOW:
        _open_play(table)


def _pass(table: Table) -> None:
    if table.phase is _DRAW_PHASE:
        _end_round(table, "stock_empty", None, None)
    elif table.seat == table.round.dealer:
        _open_play(table)
    else:
        table.seat = right_of(table.seat, table.round.rules)


def _open_play(table: Table) -> None:
    table.phase = _DISCARD_PHASE
    table.seat = right_of(table.round.dealer, table.round.rules)


def _end_round(table: Table, reason: Reason, win: Win | None, discard: Tile | None) -> None:
    ended = table.round
    rules, indicator = ended.rules, ended.indicator.tile
    winner = None if win is None else table.seat
    to_win = win_losses(winner, win, discard, indicator, rules)
    losses = round_losses(to_win, table.shown_by, rules)
    result = RoundResult(
        reason, ended.dealer, indicator, table.shown_by, losses, winner, win, discard
    )
    table.results = Results(table.results, (result,))
    table.scores = after_losing(table.scores, to_win)
    is_last = is_last_round(table.scores, ended.number, rules)
    table.phase = Phase.GAME_OVER if is_last else Phase.ROUND_OVER
    table.seat = right_of(ended.dealer, rules)
