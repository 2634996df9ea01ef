"""A turn as the mover sees it, and what each play does to it."""

from __future__ import annotations

from typing import Any, Final, final

from okey_rules._support._drafts import Maker
from okey_rules._support._sizes import TOP_NUMBER
from okey_rules.okey101._actions import Lay, LayOff, Play, Swap
from okey_rules.okey101._groups import PAIR, Spread
from okey_rules.okey101._rules import Rules, has_team_thresholds, may_pair_twin
from okey_rules.rules import Pattern
from okey_rules.solver._holding import Holding
from okey_rules.solver._layouts import worth_of
from okey_rules.solver._results import Group
from okey_rules.solver.laying._openings import tiles_to_go_out
from okey_rules.solver.laying._pieces import Room
from okey_rules.tiles import Tile
from okey_rules.tiles._bag import Bag, bag_of, bit_of
from okey_rules.tiles._indicator import Indicator, read_indicator

MELDS: Final = Pattern.MELDS
PAIRS: Final = Pattern.PAIRS

_NO_LIMIT: Final = Room(TOP_NUMBER, TOP_NUMBER, TOP_NUMBER)
_LAYS: Final = Maker(Lay)
_LAY_OFFS: Final = Maker(LayOff)


def lay(group: Group) -> Lay:
    play = _LAYS.draft()
    play.group = group
    return _LAYS.done(play)


def lay_off(tile: Tile, on: int, face: Tile | None) -> LayOff:
    play = _LAY_OFFS.draft()
    play.tile, play.on, play.face = tile, on, face
    return _LAY_OFFS.done(play)


def swap(tile: Tile, on: int) -> Swap:
    return Swap(tile, on)


def pattern_of(group: Group) -> Pattern:
    return PAIRS if group.kind is PAIR else MELDS


def toward_threshold(group: Group) -> int:
    """What a group adds to an opening: a meld its points, and a pair 1."""
    return 1 if group.kind is PAIR else worth_of(group)


def is_void(opened: tuple[Pattern | None, ...]) -> bool:
    """Nobody can finish once every player has opened with pairs."""
    return all(pattern is PAIRS for pattern in opened)


def tiles_in(play: Play) -> Bag:
    return bag_of(list(play.group.tiles) if isinstance(play, Lay) else [play.tile])


@final
class Turn:
    """The mover's hand and all that is public. It is edited only while it is being built."""

    def __init__(
        self,
        rules: Rules,
        indicator: Indicator,
        seat: int,
        hand: Bag,
        table: list[Spread],
        opened: tuple[Pattern | None, ...],
        thresholds: tuple[tuple[int, int], ...],
        shown_by: int | None,
    ) -> None:
        self.rules = rules
        self.indicator = indicator
        self.seat = seat
        self.hand = hand
        self.table = table
        self.opened = opened
        self.thresholds = thresholds
        """By seat, the points and the pairs that an opening needs."""
        self.shown_by = shown_by
        self.taken: Tile | None = None
        self.owed: Tile | None = None
        self.plays: tuple[Play, ...] = ()
        self.opening = False

    def afresh(self, seat: int, hand: Bag) -> Turn:
        """The same table, with nothing taken or played yet."""
        return Turn(
            self.rules,
            self.indicator,
            seat,
            hand,
            self.table,
            self.opened,
            self.thresholds,
            self.shown_by,
        )

    def after_taking(self, tile: Tile) -> Turn:
        turn = self.afresh(self.seat, self.hand.plus(tile))
        turn.taken = turn.owed = tile
        return turn

    def may_give_back(self) -> bool:
        return self.taken is not None and not self.plays and self.rules.taking == "free"

    def pattern(self) -> Pattern | None:
        """How the mover has opened."""
        return self.opened[self.seat]

    def half_open(self) -> Pattern | None:
        """The pattern of an opening that is begun and not complete."""
        first = self.plays[0] if self.opening and self.pattern() is None else None
        return pattern_of(first.group) if isinstance(first, Lay) else None

    def threshold(self, pattern: Pattern) -> int:
        points, pairs = self.thresholds[self.seat]
        return pairs if pattern is PAIRS else points

    def opening_worth(self) -> int | None:
        pattern = (self.pattern() or self.half_open()) if self.opening else None
        return None if pattern is None else self.laid(pattern)

    def pairs_twin(self, hand: Bag) -> bool:
        """Whether a hand has the indicator's twin, and the mover may pair that with any tile."""
        is_held = hand.once & self.indicator.bit != 0
        return is_held and may_pair_twin(self.rules, self.seat, self.shown_by)

    def laid(self, pattern: Pattern) -> int:
        """The points of the melds laid in this turn, or the number of the pairs."""
        total = 0
        for play in self.plays:
            if isinstance(play, Lay) and pattern_of(play.group) is pattern:
                total += toward_threshold(play.group)
        return total

    def room_on(self, on: int) -> Room:
        """The lay-offs that are left on a group, or with `NEW` on one that is yet to be laid."""
        limit = self.rules.lay_off_limit
        if limit is None:
            return _NO_LIMIT
        made = [it for it in self.plays if isinstance(it, LayOff) and it.on == on]
        left = limit - len(made)
        if not self.rules.limit_each_end:
            return Room(left, left, left)
        faces = [it.face or self.indicator.face_of(it.tile) for it in made]
        below = 0
        while below < len(made) and self.table[on].group.faces[below] in faces:
            below += 1
        return Room(limit - below, left + below, left + limit)

    def may_lay_off(self, count: int, face: Tile | None, on: int) -> bool:
        """Whether the limit allows so many more, at the end of a group where a face would go."""
        room = self.room_on(on)
        return count <= (room.below if self.table[on].is_below(face) else room.above)

    def may_lay(self, pattern: Pattern) -> bool:
        own = self.pattern() or self.half_open()
        if own is None or own is pattern:
            return True
        joins = self.pattern() is MELDS and self.rules.join_pairs
        return joins and PAIRS in self.opened

    def holding(self, hand: Bag) -> Holding:
        return Holding(hand, self.indicator, False)

    def is_playable(self, tile: Tile) -> bool:
        """Whether it could be laid off or swapped on the table as it stands, by anyone."""
        bit = bit_of(tile)
        for spread in self.table:  # noqa: SIM110 - compiled, the loop is the faster
            if spread.wanted & bit:
                return True
        return False

    def is_void(self) -> bool:
        return is_void(self.opened)

    def owed_after(self, tiles: Bag) -> Tile | None:
        """Either copy of the taken tile settles the debt."""
        return None if self.owed is None or tiles.count(self.owed) else self.owed

    def after(self, play: Play) -> Turn:
        tiles = tiles_in(play)
        turn = self.afresh(self.seat, self.hand.without(tiles))
        turn.table = table = self.table.copy()
        turn.plays = (*self.plays, play)
        turn.taken = self.taken
        turn.owed = self.owed_after(tiles)
        turn.opening = self.opening or self.pattern() is None
        if isinstance(play, Lay):
            table.append(Spread(play.group, self.seat, self.indicator, self.rules.swap))
            pattern = pattern_of(play.group)
            if self.pattern() is None and turn.owed is None and turn.has_laid_enough(pattern):
                turn.open(pattern)
        elif isinstance(play, LayOff):
            table[play.on] = table[play.on].grown(play.tile, play.face, self.seat)
        else:
            table[play.on] = table[play.on].swapped(play.tile)
            turn.hand = turn.hand.plus(self.indicator.wild)
        return turn

    def has_laid_enough(self, pattern: Pattern) -> bool:
        """Whether an opening has reached its threshold, or has gone out."""
        return self.laid(pattern) >= self.threshold(pattern) or not tiles_to_go_out(self.hand.size)

    def open(self, pattern: Pattern) -> None:
        self.opened = (*self.opened[: self.seat], pattern, *self.opened[self.seat + 1 :])

    def wilds_by(self) -> tuple[tuple[int, ...], ...]:
        return tuple([it.wilds_by for it in self.table]) if self.rules.lost_wild_fine else ()

    def team_thresholds(self) -> tuple[tuple[int, int], ...]:
        return self.thresholds if has_team_thresholds(self.rules) else ()

    def fill_view(self, target: Any, seat: int) -> None:
        """Set the public fields on a draft of a view, with that seat's ``to_open``."""
        target.table = tuple([spread.group for spread in self.table])
        target.owners = tuple([spread.owner for spread in self.table])
        target.opened, target.to_open = self.opened, self.thresholds[seat]
        target.thresholds, target.shown_by = self.team_thresholds(), self.shown_by
        target.wilds_by = self.wilds_by()
        target.taken, target.owed = self.taken, self.owed
        target.plays, target.opening = self.plays, self.opening


def turn_of(source: Any, hand: Bag) -> Turn:
    """From the public fields of a view or a position, and the mover's hand."""
    rules, indicator = source.rules, read_indicator(source.indicator)
    groups, owners, swap = source.table, source.owners, rules.swap
    table = [Spread(groups[at], owners[at], indicator, swap) for at in range(len(groups))]
    for at, wilds_by in enumerate(source.wilds_by):
        table[at].wilds_by = wilds_by
    seat, opened = source.current_player or 0, source.opened
    thresholds = source.thresholds or (source.to_open,) * len(opened)
    turn = Turn(rules, indicator, seat, hand, table, opened, thresholds, source.shown_by)
    turn.taken, turn.owed = source.taken, source.owed
    turn.plays, turn.opening = source.plays, source.opening
    return turn
