"""Turn the arguments of `GameState.from_position` into a position, or list their problems."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple

from okey_rules._checks import first_items
from okey_rules._support._values import member_of
from okey_rules.engine._phase import Phase
from okey_rules.engine._seats import hand_sizes, right_of
from okey_rules.engine.positions._arguments import Arguments, ChosenTiles, chosen_indicator
from okey_rules.okey101._actions import Lay, spelled
from okey_rules.okey101._groups import as_listed, is_valid, read_group
from okey_rules.okey101._refusals import why_no_group
from okey_rules.okey101._rules import HAND_SIZE, Rules, has_team_thresholds
from okey_rules.okey101.positions._audit import audit
from okey_rules.okey101.positions._position import Position
from okey_rules.rules import Pattern
from okey_rules.solver._results import Group
from okey_rules.tiles import Tile, wild_for
from okey_rules.tiles._hand import list_tiles
from okey_rules.tiles._indicator import read_indicator


class ChosenTable(NamedTuple):
    table: object
    owners: object
    opened: object
    fines: object
    to_open: object
    shown_by: object
    bonuses: object


def _groups(read: Arguments, table: object, shown: Tile, rules: Rules) -> list[Group]:
    if shown is Tile.J:  # No group can be read, and the audit says why.
        return []
    indicator, twin, groups = read_indicator(shown), rules.twin_pairs != "never", []
    for index, given in enumerate(list_tiles(table, "table to be a list of groups")):
        tiles = spelled(given, indicator.wild)
        if isinstance(given, Group) and is_valid(exact := Lay(given).group, indicator, twin):
            groups.append(as_listed(exact, indicator))
        elif not isinstance(given, Group) and (group := read_group(tiles, indicator, twin)):
            groups.append(group)
        else:
            plain = [tile for tile, _ in tiles]
            cause = why_no_group(plain, indicator, rules, twin)[1]
            read.note(f"table[{index}]", "not_a_group", f"{' '.join(plain)}: {cause}")
    return groups


def _thresholds(read: Arguments, to_open: object, rules: Rules) -> tuple[tuple[int, int], ...]:
    standard = rules.opening_points, rules.opening_pairs

    def pair_of(given: object) -> tuple[int, int]:
        numbers = first_items(given, len(standard), "to_open to be two numbers")
        if len(numbers) != len(standard):
            read.note("to_open", "wrong_count", "it is two numbers: points, and pairs")
            return standard
        return read.number("to_open", numbers[0]), read.number("to_open", numbers[1])

    given = standard if to_open is None else first_items(to_open, 4, "to_open to be two numbers")
    if given and isinstance(given[0], Iterable):
        return tuple(map(pair_of, read.by_seat("to_open", given, standard)))
    return (pair_of(given),) * rules.players


def chosen_position(
    rules: Rules,
    seed: str,
    shown: Tile | str,
    *,
    tiles: tuple[object, object, object],
    laid: ChosenTable,
    moment: tuple[int, int | None, object],
    counts: tuple[object, int, int],
) -> Position:
    (dealer, to_move, phase), (scores, round_number, turn) = moment, counts
    read, indicator = Arguments(rules.players), chosen_indicator(shown)
    chosen, dealer = ChosenTiles(read, indicator, *tiles), read.seat("dealer", dealer)
    mover = right_of(dealer, rules.players) if to_move is None else read.seat("to_move", to_move)
    if phase is None:
        has_drawn = to_move is None or len(chosen.hands[mover] or ()) > HAND_SIZE
        phase = Phase.DISCARD if has_drawn else Phase.DRAW
    elif (phase := member_of(Phase, phase)) not in (Phase.DRAW, Phase.DISCARD):
        read.note("phase", "wrong_phase", f"it is 'draw' or 'discard', not '{phase}'")
        phase = Phase.DRAW

    given = list_tiles(laid.table, "table to be a list of groups")
    table = _groups(read, given, indicator, rules)
    owners = [read.seat("owners", it) for it in list_tiles(laid.owners, "owners to be seats")]
    if len(owners) == len(given):  # A group that is refused needs no second problem.
        owners = owners[: len(table)]
    opened = [
        None if it is None else member_of(Pattern, it)
        for it in read.by_seat("opened", laid.opened, None)
    ]
    sizes = hand_sizes(None, rules.players, HAND_SIZE)
    for group, owner in zip(table, owners, strict=False):
        sizes[owner] = max(1, sizes[owner] - len(group.tiles) * bool(opened[owner]))
    sizes[mover] += phase is Phase.DISCARD
    on_table = [tile for group in table for tile in group.tiles]

    gaps = chosen.gaps(sizes, [indicator, *on_table], seed)
    shown_by = None if laid.shown_by is None else read.seat("shown_by", laid.shown_by)
    if shown_by is not None and chosen.hands[shown_by] is None:
        gaps.put_near(indicator, shown_by)
    wild = indicator.color and wild_for(indicator)
    wilds_by = [(it,) * group.tiles.count(wild) for group, it in zip(table, owners, strict=False)]
    thresholds = _thresholds(read, laid.to_open, rules)
    position = Position(
        rules=rules,
        seed=seed,
        phase=phase,
        current_player=mover,
        dealer=dealer,
        round_number=read.number("round_number", round_number),
        turn=read.number("turn", turn),
        scores=read.numbers("scores", scores, 0),
        indicator=indicator,
        table=tuple(table),
        owners=tuple(owners),
        opened=tuple(opened),
        to_open=thresholds[mover],
        thresholds=thresholds if has_team_thresholds(rules) or len({*thresholds}) > 1 else (),
        shown_by=shown_by,
        wilds_by=tuple(wilds_by) if rules.lost_wild_fine else (),
        bonuses=read.numbers("bonuses", laid.bonuses, 0),
        fines=read.numbers("fines", laid.fines, 0),
        **chosen.fields(gaps),
    )
    read.refuse(audit(position))
    return position
