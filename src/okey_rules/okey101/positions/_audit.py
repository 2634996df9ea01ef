"""Whether a position of Okey 101 adds up, so that play can go on from it to the end of the game."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from itertools import chain
from operator import attrgetter

from okey_rules._support._sizes import COPIES
from okey_rules.engine._phase import ENDED, Phase
from okey_rules.engine.positions._audit import (
    Problems,
    mover_problems,
    round_problems,
    tile_problems,
    wrong_size,
)
from okey_rules.errors import PositionProblem
from okey_rules.okey101._groups import as_listed, is_valid
from okey_rules.okey101._moment import MEMORY
from okey_rules.okey101._results import RoundResult
from okey_rules.okey101._rules import HAND_SIZE, Rules, has_team_thresholds
from okey_rules.okey101._scoring import score_result
from okey_rules.okey101._turn import is_void
from okey_rules.okey101.positions._position import Position
from okey_rules.okey101.positions._rewind import Rewind101, turn_problems
from okey_rules.tiles import Tile, wild_for
from okey_rules.tiles._indicator import read_indicator


def audit(position: Position) -> list[PositionProblem]:
    """The turn and the events can be followed only on a table that adds up."""
    return (
        list(_problems(position))
        or list(turn_problems(position))
        or list(Rewind101(position).problems(MEMORY))
    )


def _problems(position: Position) -> Problems:
    groups = {f"table[{index}]": group.tiles for index, group in enumerate(position.table)}
    yield from tile_problems(position, groups)
    yield from _hand_problems(position)
    yield from _table_problems(position)
    yield from round_problems(position, position.rules.rounds)
    yield from _number_problems(position)
    yield from _house_rule_problems(position)
    yield from mover_problems(
        position,
        position.round_number == position.rules.rounds,
        any(_ends_this_round(last, position) for last in position.results[-1:]),
    )
    if position.phase is Phase.SHOW:
        yield PositionProblem("phase", "wrong_phase", "Okey 101 has no showing")
    if position.phase is Phase.DRAW and not position.stock:
        yield PositionProblem("stock", "wrong_phase", "an empty stock has ended the round")
    if position.phase not in ENDED and is_void(position.opened):
        yield PositionProblem("opened", "wrong_phase", "a round in which all have pairs is void")
    for index, result in enumerate(position.results):
        for message in _result_faults(result, position.rules):
            yield PositionProblem(f"results[{index}]", "bad_history", message)


def _is_mover(position: Position, seat: int) -> bool:
    return position.phase is Phase.DISCARD and seat == position.current_player


def _hand_problems(position: Position) -> Problems:
    is_over = position.phase in ENDED
    for seat, hand in enumerate(position.hands):
        full = HAND_SIZE + _is_mover(position, seat)
        if position.opened[seat] or (position.opening and _is_mover(position, seat)):
            if not (0 if is_over else 1) <= len(hand) <= full:
                yield wrong_size(position, seat, f"1 to {full}")
        elif len(hand) != full:
            yield wrong_size(position, seat, full)


def _table_problems(position: Position) -> Problems:
    table, owners = position.table, position.owners
    if len(owners) != len(table):
        message = f"{len(table)} groups, but {len(owners)} owners"
        yield PositionProblem("owners", "wrong_count", message)
    for index, owner in enumerate(owners):
        is_being_laid = _is_mover(position, owner) and index >= len(table) - len(position.plays)
        if not position.opened[owner] and not is_being_laid:
            message = f"seat {owner} has laid a group, but has not opened"
            yield PositionProblem(f"owners[{index}]", "not_opened", message)
    if position.indicator is not Tile.J:
        indicator = read_indicator(position.indicator)
        twin = position.rules.twin_pairs != "never"
        for index, group in enumerate(table):
            if not is_valid(group, indicator, twin) or as_listed(group, indicator) != group:
                message = f"{' '.join(group.tiles)} is not a {group.kind} as the library writes it"
                yield PositionProblem(f"table[{index}]", "not_a_group", message)


def _number_problems(position: Position) -> Problems:
    numbers = {"turn": [position.turn], "fines": position.fines, "bonuses": position.bonuses}
    numbers["to_open"] = list(chain(*{*position.thresholds, position.to_open}))
    for field, values in numbers.items():
        lowest = 1 if field == "to_open" else 0
        for value in values:
            if value < lowest:  # Play may go on past the highest that can be chosen.
                message = f"{value}: it is at least {lowest}"
                yield PositionProblem(field, "out_of_range", message)


def _house_rule_problems(position: Position) -> Problems:
    """What only some house rules have must go with those rules."""
    rules, thresholds = position.rules, position.thresholds
    if position.shown_by is not None and rules.twin_pairs != "dealt":
        yield PositionProblem("shown_by", "bad_showing", "it goes with twin_pairs='dealt'")
    if any(position.bonuses) and not rules.opening_bonuses:
        yield PositionProblem("bonuses", "out_of_range", "these rules have no opening_bonuses")
    if thresholds != (thresholds[:2] * 2 if has_team_thresholds(rules) else ()):
        yield PositionProblem("to_open", "out_of_range", "it differs where the rules make it equal")
    elif (
        has_team_thresholds(rules)
        and position.to_open not in thresholds[position.current_player or 0 :][:1]
    ):
        yield PositionProblem("to_open", "out_of_range", "it is not the mover's, of the thresholds")
    wild = position.indicator.color and wild_for(position.indicator)
    wilds = [it.tiles.count(wild) for it in position.table] if rules.lost_wild_fine else []
    if len(position.owners) == len(position.table) and list(map(len, position.wilds_by)) != wilds:
        yield PositionProblem("wilds_by", "wrong_count", "under a fine it has a seat for each wild")


def _ends_this_round(result: RoundResult, position: Position) -> bool:
    same = attrgetter("dealer", "indicator", "opened", "fines", "bonuses")
    if same(result) != same(position):
        return False
    if list(map(Counter, result.hands)) != list(map(Counter, position.hands)):
        return False
    if result.winner is not None:
        return position.discards[result.winner][-1:] == (result.discard,)
    return result.reason == "all_pairs" or not position.stock


def _result_faults(result: RoundResult, rules: Rules) -> Iterator[str]:
    winner, hands = result.winner, result.hands
    finished = [seat for seat, hand in enumerate(hands) if not hand]
    held = Counter([result.indicator, *(tile for hand in hands for tile in hand)])
    if any((part is None) == (result.reason == "won") for part in (winner, result.discard)):
        yield "a winner and a discard go with the reason 'won', and only with it"
    elif result.indicator is Tile.J or max(held.values()) > COPIES:
        yield "the indicator and the hands cannot exist together"
    elif finished != [seat for seat, it in enumerate(result.opened) if seat == winner and it]:
        yield "the winner, and only the winner, has opened and holds no tile"
    elif (result.reason == "all_pairs") != is_void(result.opened):
        yield "a round is void if all have opened with pairs, and only then"
    elif result.multiplier != (card := score_result(result, rules)).multiplier:
        yield f"the multiplier {result.multiplier} does not follow from the finish"
    elif any(result.bonuses) and not rules.opening_bonuses:
        yield "these rules have no opening_bonuses"
    elif min(*result.fines, *result.bonuses) < 0 or result.points != card.changes:
        yield f"the points {result.points} do not follow from the hands and the fines"
