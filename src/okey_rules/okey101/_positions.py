"""A moment of Okey 101 as plain values: choosing one, and checking that play can go on from it."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain
from operator import attrgetter
from types import SimpleNamespace

import attrs

from okey_rules._checks import first_items
from okey_rules._support._sizes import COPIES, SMALLEST_MELD
from okey_rules.engine._actions import DEAL, DRAW, ENDED, TAKE, BaseEvent, Discard, Phase
from okey_rules.engine._audit import (
    Arguments,
    Problems,
    Rewind,
    mover_problems,
    round_problems,
    tile_problems,
    wrong_size,
)
from okey_rules.engine._game import BasePosition, common_moment, fields_of
from okey_rules.engine._seats import left_of
from okey_rules.errors import PositionProblem
from okey_rules.okey101._actions import NO_BONUSES, Lay, LayOff, Play, RoundResult, Swap, spelled
from okey_rules.okey101._applying import MEMORY, Moment101
from okey_rules.okey101._legality import can_end, misfit
from okey_rules.okey101._refusals import why_no_group
from okey_rules.okey101._rules import UNOPENED_SIZE, Rules, has_team_thresholds
from okey_rules.okey101._scoring import score_result
from okey_rules.okey101._turn import (
    RUN,
    Spread,
    Turn,
    as_listed,
    is_valid,
    is_void,
    read_group,
    tiles_in,
    turn_of,
)
from okey_rules.rules import Pattern
from okey_rules.solver._results import Group
from okey_rules.tiles import Tile, wild_for
from okey_rules.tiles._bag import bag_of, read_indicator
from okey_rules.tiles._hand import list_tiles


@attrs.define(kw_only=True, repr=False)
class Position(BasePosition):
    rules: Rules
    table: tuple[Group, ...]
    owners: tuple[int, ...]
    opened: tuple[Pattern | None, ...]
    to_open: tuple[int, int]
    fines: tuple[int, ...]
    bonuses: tuple[int, ...] = attrs.field(default=NO_BONUSES)
    shown_by: int | None = None
    wilds_by: tuple[tuple[int, ...], ...] = ()
    thresholds: tuple[tuple[int, int], ...] = ()
    taken: Tile | None = None
    owed: Tile | None = None
    plays: tuple[Play, ...] = ()
    opening: bool = False
    may_be_stuck: bool = False
    """The mover's hand is a guess, and the turn may need the right tiles to be ended."""

    def turn_now(self) -> Turn:
        return turn_of(self, bag_of(list(self.hands[self.current_player or 0])))


def position_of(moment: Moment101) -> Position:
    own = SimpleNamespace()
    moment.fill_own(own, None)
    return Position(**fields_of(moment, MEMORY), **vars(own))


def moment_of(position: Position) -> Moment101:
    return Moment101(common_moment(position), position.turn_now(), position.fines, position.bonuses)


def chosen_groups(read: Arguments, table: object, shown: Tile, rules: Rules) -> list[Group]:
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


def chosen_thresholds(
    read: Arguments, to_open: object, rules: Rules
) -> tuple[tuple[int, int], ...]:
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
        full = UNOPENED_SIZE + _is_mover(position, seat)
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
    """A field that belongs to a house rule may be set only when that rule is on."""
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


class Rewind101(Rewind):
    def __init__(self, position: Position) -> None:
        super().__init__(position)
        self._indicator, self._swap = read_indicator(position.indicator), position.rules.swap
        self.table = position.turn_now().table
        # What the events must agree with, until they go back past the start of this turn.
        self._plays: list[Play] | None = list(position.plays)
        self._taken = position.taken
        if position.phase is not Phase.DISCARD:
            self._plays = None

    def tile_of(self, action: object) -> Tile | None:
        return action.tile if isinstance(action, LayOff | Swap) else None

    def ended_by(self, event: BaseEvent[object]) -> bool:
        result = self.position.results[-1]
        last_action = Lay if result.reason == "all_pairs" else Discard
        return result.winner in (None, event.seat) and isinstance(event.action, last_action)

    def is_fresh_deal(self) -> bool:
        return self.phase is Phase.DISCARD and not self.table

    def undo(self, event: BaseEvent[object]) -> bool:
        plays, action = self._plays, event.action
        if plays is not None:
            if action in (DRAW, TAKE, DEAL):
                self._plays = None
                if plays or self._taken is not (event.tile if action is TAKE else None):
                    return False
            elif not plays or plays.pop() != action:
                return False
        if action is DRAW and (taken := self._taken_just_before(event)):
            return self._undo_giving_back(event, taken)
        return super().undo(event)

    def _taken_just_before(self, event: BaseEvent[object]) -> Tile | None:
        events = self.position.events
        index = event.step - events[0].step
        return events[index - 1].tile if index and events[index - 1].action is TAKE else None

    def _undo_giving_back(self, draw: BaseEvent[object], taken: Tile) -> bool:
        pile, moment = self.piles[left_of(draw.seat, self.players)], (Phase.DISCARD, draw.seat)
        if self.position.rules.taking != "free" or pile[-1:] != [taken]:
            return False
        was_held = self.take_out(draw.seat, draw.tile)
        self.hands[draw.seat][pile.pop()] += 1
        return was_held and self.step_back(moment, moment)

    def undo_own(self, event: BaseEvent[object]) -> bool:
        moment = Phase.DISCARD, event.seat
        assert isinstance(event.action, Play)
        return self.undo_play(event.action, event.seat) and self.step_back(moment, moment)

    def undo_play(self, play: Play, seat: int) -> bool:
        if isinstance(play, Lay):
            self.hands[seat].update(play.group.tiles)
            last = self.table.pop() if self.table else None
            return last is not None and (last.group, last.owner) == (play.group, seat)
        if not 0 <= play.on < len(self.table):
            return False
        after = self.table[play.on]
        for before in self._before(after, play):
            if isinstance(play, Swap):
                leads_here = before.gives_wild_for(play.tile)
                leads_here = leads_here and before.swapped(play.tile).group == after.group
            else:
                leads_here = before.grown(play.tile, play.face, seat).group == after.group
            if leads_here:
                self.table[play.on] = before
                self.hands[seat][play.tile] += 1
                return self.take_out(seat, self._indicator.wild if isinstance(play, Swap) else None)
        return False

    def _before(self, after: Spread, play: LayOff | Swap) -> list[Spread]:
        """The group without each copy of the tile, or with a wild in its place."""
        tiles, faces, groups = after.group.tiles, after.group.faces, []
        for at in (at for at, tile in enumerate(tiles) if tile is play.tile):
            if isinstance(play, Swap):
                groups.append(((*tiles[:at], self._indicator.wild, *tiles[at + 1 :]), faces))
            elif len(tiles) > SMALLEST_MELD and (
                after.kind is not RUN or at in (0, len(tiles) - 1)
            ):
                groups.append((tiles[:at] + tiles[at + 1 :], faces[:at] + faces[at + 1 :]))
        listed = (as_listed(Group(after.kind, *group), self._indicator) for group in groups)
        return [Spread(group, after.owner, self._indicator, self._swap) for group in listed]


def turn_problems(position: Position) -> Problems:
    if position.phase is not Phase.DISCARD:
        if position.taken or position.owed or position.plays or position.opening:
            yield PositionProblem("plays", "wrong_phase", "no turn is under way")
    elif not _was_played(position):
        yield PositionProblem("plays", "bad_history", "this turn does not lead to the position")
    elif not position.may_be_stuck and _is_stuck(position.turn_now()):
        yield PositionProblem("plays", "dead_end", "the mover cannot end the turn")


def _is_stuck(turn: Turn) -> bool:
    return not turn.may_give_back() and not can_end(turn)


def turn_before_plays(position: Position) -> Turn | None:
    """The turn with its plays undone; ``None`` if they cannot have led to the position."""
    now, rewind = position.turn_now(), Rewind101(position)
    if not all(rewind.undo_play(play, now.seat) for play in reversed(position.plays)):
        return None
    held = rewind.hands[now.seat]
    turn = now.afresh(now.seat, bag_of(list(held.elements())))
    turn.table, turn.taken, turn.owed = rewind.table, position.taken, position.taken
    if position.opening:
        turn.opened = tuple(None if seat == now.seat else it for seat, it in enumerate(now.opened))
    is_full = turn.pattern() is not None or held.total() == UNOPENED_SIZE + 1
    return turn if is_full and Counter([position.taken] if position.taken else []) <= held else None


def _was_played(position: Position) -> bool:
    """Undo the turn's plays, and make them again."""
    if (turn := turn_before_plays(position)) is None:
        return False
    for play in position.plays:
        if misfit(turn, play, tiles_in(play)):
            return False
        turn = turn.after(play)
    return (turn.opened, turn.owed, turn.opening) == (
        position.opened,
        position.owed,
        position.opening,
    )
