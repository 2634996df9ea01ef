"""The deal, and the moves of tiles that every game has. Each changes a table that is being made."""

from __future__ import annotations

from typing import Final

from okey_rules._bag import EMPTY, Bag, bag_of
from okey_rules._house_rules import HouseRules
from okey_rules._indicator import read_indicator
from okey_rules.table._chance import Dice
from okey_rules.table._history import Move, Results
from okey_rules.table._phase import Phase
from okey_rules.table._seats import hand_sizes, left_of, right_of
from okey_rules.table._table import Round, Table
from okey_rules.table._wall import shuffled_box
from okey_rules.tiles import Tile

_DRAW: Final = Phase.DRAW
_DISCARD: Final = Phase.DISCARD


def first_deal(rules: HouseRules, seed: str, score: int, size: int) -> Table:
    """Everyone gets ``size`` tiles, and the opener one more to discard."""
    dealer = Dice(seed, "dealer", 1).below(rules.players)
    return _deal(rules, seed, 1, dealer, (score,) * rules.players, Results(None, ()), size)


def next_deal(table: Table, size: int) -> Table:
    ended = table.round
    return _deal(
        ended.rules, ended.seed, ended.number + 1, table.seat, table.scores, table.results, size
    )


def _deal(
    rules: HouseRules,
    seed: str,
    number: int,
    dealer: int,
    scores: tuple[int, ...],
    results: Results,
    size: int,
) -> Table:
    players = rules.players
    indicator, tiles = shuffled_box(seed, number)
    seat = opener = right_of(dealer, players)
    sizes = hand_sizes(opener, players, size)
    hands = [EMPTY] * players
    for _ in range(players):
        hands[seat] = bag_of(tiles[: sizes[seat]])
        del tiles[: sizes[seat]]
        seat = right_of(seat, players)
    this = Round(rules, seed, number, dealer, read_indicator(indicator), tuple(tiles))
    return Table(this, _DISCARD, opener, hands, [() for _ in sizes], 0, scores, results, None)


def hold(table: Table, hand: Bag) -> None:
    table.hands = table.hands.copy()
    table.hands[table.seat] = hand


def _pile_up(table: Table, seat: int, pile: tuple[Tile, ...]) -> None:
    table.piles = table.piles.copy()
    table.piles[seat] = pile


def _gain(table: Table, tile: Tile) -> Tile:
    hold(table, table.hand().plus(tile))
    table.phase = _DISCARD
    return tile


def draw(table: Table) -> Tile:
    table.drawn += 1
    return _gain(table, table.round.stock[table.drawn - 1])


def take(table: Table) -> Tile:
    previous = left_of(table.seat, table.round.players)
    pile = table.piles[previous]
    _pile_up(table, previous, pile[:-1])
    return _gain(table, pile[-1])


def discard(table: Table, tile: Tile) -> None:
    hold(table, table.hand().minus(tile))
    _pile_up(table, table.seat, (*table.piles[table.seat], tile))
    table.turn += 1


def next_turn(table: Table) -> None:
    table.phase = _DRAW
    table.seat = right_of(table.seat, table.round.players)


def end_round(table: Table, result: object, is_last: bool) -> None:
    table.results = Results(table.results, (result,))
    table.phase = Phase.GAME_OVER if is_last else Phase.ROUND_OVER
    table.seat = right_of(table.round.dealer, table.round.players)


def remember(table: Table, before: Table, action: object, tile: Tile | None) -> None:
    table.last_move = Move(before.last_move, before.step() + 1, before.seat, action, tile)
