"""The groups on the table, a turn as the mover sees it, and what each play does to both."""

from __future__ import annotations

from collections import Counter
from typing import TYPE_CHECKING, Any, Final, final

from okey_rules._support._drafts import Maker
from okey_rules._support._sizes import LARGEST_SET, PAIR_SIZE, TOP_NUMBER
from okey_rules.okey101._actions import Lay, LayOff, Play, Spelled
from okey_rules.okey101._rules import Rules, has_team_thresholds, may_pair_twin
from okey_rules.rules import Pattern
from okey_rules.solver._holding import Holding
from okey_rules.solver._kernel import FACES, column
from okey_rules.solver._layouts import new_group, twin_pair, worth_of
from okey_rules.solver._melds import groups_of, is_group, run_as_laid
from okey_rules.solver._results import Group, GroupKind
from okey_rules.solver.laying._openings import face_bit, meld_of, tiles_to_go_out
from okey_rules.solver.laying._pieces import Room
from okey_rules.tiles import Tile
from okey_rules.tiles._bag import (
    WILD,
    Bag,
    Indicator,
    bag_of,
    bit_of,
    count_bits,
    number_of,
    read_indicator,
    tile_with,
    tiles_of,
)

if TYPE_CHECKING:
    from mypy_extensions import i64


RUN: Final = GroupKind.RUN
SET: Final = GroupKind.SET
PAIR: Final = GroupKind.PAIR


def _colors_of(face: Tile) -> list[Tile]:
    first = number_of(face) - 1
    return [tile_with(first + color * TOP_NUMBER) for color in range(LARGEST_SET)]


def _set_of(tiles: tuple[Tile, ...], face: Tile, indicator: Indicator) -> Group:
    """Wilds are written as the first missing colours."""
    wilds = tiles.count(indicator.wild)
    laid: list[Tile] = []
    faces: list[Tile] = []
    for color in _colors_of(face):
        tile = indicator.tile_for(color)
        if _has(tiles, tile) or wilds:
            if not _has(tiles, tile):
                tile, wilds = indicator.wild, wilds - 1
            laid.append(tile)
            faces.append(color)
    return new_group(SET, tuple(laid), tuple(faces))


def _has(tiles: tuple[Tile, ...], tile: Tile) -> bool:
    for each in tiles:  # noqa: SIM110 - compiled, the loop is far faster than "in"
        if each is tile:
            return True
    return False


def as_listed(group: Group, indicator: Indicator) -> Group:
    """The one form of a valid group that the library writes."""
    tiles, wild = group.tiles, indicator.wild
    if group.kind is SET:
        return _set_of(tiles, group.faces[0], indicator)
    if group.kind is PAIR and tiles[0] is indicator.tile and tiles[1] is not wild:
        return twin_pair(tiles[1], indicator)
    if group.kind is PAIR and tiles[0] is wild:
        return new_group(PAIR, (tiles[1], wild), (wild, wild) if tiles[1] is wild else group.faces)
    return group


def pair_with_the_twin(tiles: list[Tile], indicator: Indicator) -> Group | None:
    """The pair that two tiles make only if the indicator's twin may stand for any tile."""
    others = [it for it in tiles if it is not indicator.tile]
    is_one = len(tiles) == PAIR_SIZE and len(others) == 1 and others[0] is not indicator.wild
    return twin_pair(others[0], indicator) if is_one else None


def is_valid(group: Group, indicator: Indicator, twin: bool) -> bool:
    """``twin`` says whether the indicator's twin may pair with any tile."""
    pair = pair_with_the_twin(list(group.tiles), indicator) if twin else None
    if pair is None:
        return is_group(group, indicator, False)
    return group.kind is PAIR and group.faces == pair.faces


def read_group(spelled: Spelled, indicator: Indicator, twin: bool) -> Group | None:
    """Read typed tiles as the run that their order makes, or else as the group worth most.

    A reading counts only if it agrees with every face that was typed.
    """
    tiles = [tile for tile, _ in spelled]
    given = Counter([(tile, face) for tile, face in spelled if face is not None])
    readings = sorted(groups_of(tiles, indicator, False), key=worth_of, reverse=True)
    as_laid = run_as_laid(tiles, indicator, False)
    if twin and (pair := pair_with_the_twin(tiles, indicator)):
        readings.append(pair)
    for group in readings if as_laid is None else [as_laid, *readings]:
        if given <= Counter(zip(group.tiles, group.faces, strict=True)):
            return as_listed(group, indicator)
    return None


@final
class Spread:
    """A group on the table, and what can be played on it.

    ``room`` has the faces that could be added, ``takes`` the tiles that play as those, and
    ``swaps`` the tiles that can take the place of one of its wilds. ``wilds_by`` has the seats that
    placed those: the earliest first in a set, and otherwise from the left. ``wanted`` is the mask
    of ``takes`` and ``swaps``.
    """

    def __init__(self, group: Group, owner: int, indicator: Indicator, swap: str) -> None:
        self.group = group
        self.owner = owner
        self.kind = kind = group.kind
        self._indicator = indicator
        self._swap = swap
        meld = meld_of(group, indicator)
        places, holes = meld.faces, meld.holes
        self.wilds_by = (owner,) * group.tiles.count(indicator.wild) if holes else ()
        room: i64 = (places << 1 | places >> 1) & FACES & ~places if kind is RUN else 0
        if kind is SET:
            missing = column(places & -places) & ~(places ^ holes)  # A wild has no fixed colour.
            is_full = count_bits(places) == LARGEST_SET
            room = 0 if is_full else missing
            holes = missing if holes and (is_full or swap == "any_set") else 0
        self._places = places
        self._room = room
        self._holes: i64 = 0 if swap == "never" else holes
        self.wanted = indicator.trade(room | self._holes)

    @property
    def room(self) -> tuple[Tile, ...]:
        return tiles_of(self._room, 0)

    @property
    def takes(self) -> list[Tile]:
        return [self._indicator.tile_for(face) for face in self.room]

    @property
    def swaps(self) -> list[Tile]:
        return [self._indicator.tile_for(face) for face in tiles_of(self._holes, 0)]

    def is_taker_of(self, tile: Tile) -> bool:
        return face_bit(tile, self._indicator) & self._room != 0

    def gives_wild_for(self, tile: Tile) -> bool:
        return face_bit(tile, self._indicator) & self._holes != 0

    def lay_offs_to(self, tile: Tile, hand: Holding) -> int:
        """How many lay-offs from a hand put a tile on it, its own included; 0 if none do."""
        face, run = face_bit(tile, self._indicator), self._places
        if face == WILD or self.kind is not RUN:
            return 1 if face & self._room or (face == WILD and self._room) else 0
        first = run & -run
        gap = first - 2 * face if face < first else face - (run + first)
        # A gap that leaves the faces has crossed into another colour.
        if face & run or gap & ~FACES or count_bits(gap & ~hand.once) > hand.wilds:
            return 0
        return count_bits(gap) + 1

    def _with(
        self, tiles: tuple[Tile, ...], faces: tuple[Tile, ...], wilds_by: tuple[int, ...]
    ) -> Spread:
        group = as_listed(new_group(self.kind, tiles, faces), self._indicator)
        spread = Spread(group, self.owner, self._indicator, self._swap)
        spread.wilds_by = wilds_by
        return spread

    def is_below(self, face: Tile | None) -> bool:
        """Whether a tile with this face would go at the low end of a run."""
        return face is not None and number_of(face) < number_of(self.group.faces[0])

    def grown(self, tile: Tile, face: Tile | None, seat: int) -> Spread:
        """The group with a tile laid off. For a wild on a run, ``face`` says at which end."""
        tiles, faces = self.group.tiles, self.group.faces
        face = face or self._indicator.face_of(tile) or faces[0]
        placed: tuple[int, ...] = (seat,) if tile is self._indicator.wild else ()
        if self.is_below(face):
            return self._with((tile, *tiles), (face, *faces), placed + self.wilds_by)
        return self._with((*tiles, tile), (*faces, face), self.wilds_by + placed)

    def _place_of_wild_for(self, tile: Tile) -> int:
        if self.kind is RUN:
            return self.group.faces.index(self._indicator.face_of(tile))
        return self.group.tiles.index(self._indicator.wild)

    def wild_for(self, tile: Tile) -> int:
        """The index in ``wilds_by`` of the wild that a swap takes."""
        return self.group.tiles[: self._place_of_wild_for(tile)].count(self._indicator.wild)

    def swapped(self, tile: Tile) -> Spread:
        tiles, wilds_by = list(self.group.tiles), list(self.wilds_by)
        tiles[self._place_of_wild_for(tile)] = tile
        del wilds_by[self.wild_for(tile)]
        return self._with(tuple(tiles), self.group.faces, tuple(wilds_by))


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
