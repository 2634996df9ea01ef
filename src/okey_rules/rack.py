"""`Rack`, a player's own order of tiles, and how it is sorted."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import combinations, groupby
from typing import ClassVar, Literal, Self

import attrs

from okey_rules._checks import first_items, flag, integer, quote
from okey_rules._support._house_rules import HouseRules
from okey_rules._support._sizes import (
    FULL_HAND_SIZE,
    HAND_SIZE,
    LARGEST_HAND,
    PAIR_SIZE,
    SMALLEST_MELD,
    TOP_NUMBER,
)
from okey_rules._support._values import Drawable, member_of
from okey_rules.documents import _codecs as codecs
from okey_rules.documents._codecs import Field
from okey_rules.documents._json import Saved
from okey_rules.engine._game import View
from okey_rules.errors import HandError, OkeyError
from okey_rules.rules import STANDARD, Pattern, Rules
from okey_rules.solver._api import arrange, distance, for_melds, holding_to_arrange, rank_discards
from okey_rules.solver._holding import read
from okey_rules.solver._layouts import worth_of
from okey_rules.solver._results import Group, GroupKind
from okey_rules.solver.laying._openings import best_layout, tiles_to_go_out
from okey_rules.tiles import Tile
from okey_rules.tiles._bag import Indicator, read_indicator
from okey_rules.tiles._hand import Hand, read_tiles, refuse_k_across

_MOST_SLOTS = 1000


def _as_slots(slots: Iterable[Tile | str | None]) -> tuple[Tile | None, ...]:
    listed = first_items(slots, _MOST_SLOTS, "slots: an iterable of tiles and None")
    tiles = tuple(None if tile is None else Tile.parse(tile) for tile in listed)
    refuse_k_across(listed)
    return tiles


def _as_width(width: int) -> int:
    return integer(width, "a width")


def _check_shape(rows: int, width: int) -> None:
    if min(rows, width) < 1 or rows * width > _MOST_SLOTS:
        shape = f"{quote(rows)} rows of {quote(width)}"
        raise OkeyError("bad_argument", f"a rack has 1 to {_MOST_SLOTS:,} slots, not {shape}")


def _check_room(tiles: int, slots: int) -> None:
    if tiles > slots:
        raise HandError("too_many_tiles", f"{tiles} tiles do not fit a rack of {slots} slots")


@attrs.frozen(repr=False, getstate_setstate=False)
class Rack(Drawable, Saved):
    """A player's own order of tiles, on rows with gaps. It is immutable; make one with `of`.

    >>> rack = Rack.of("R1 Y2 R3 K9 R2 Y3 B5").sorted("K4")
    >>> [" ".join(group) for group in rack.groups()]
    ['R1 R2 R3', 'Y2 Y3', 'B5 K9']
    """

    slots: tuple[Tile | None, ...] = attrs.field(converter=_as_slots)
    """Row after row, with ``None`` for a gap."""
    width: int = attrs.field(default=15, converter=_as_width)
    """The slots of one row."""

    _documents = staticmethod(lambda: _RackDocuments())

    def __attrs_post_init__(self) -> None:
        _check_shape(1, len(self.slots))
        if self.width < 1 or len(self.slots) % self.width:
            shape = f"{len(self.slots)} slots are not whole rows of {quote(self.width)}"
            raise OkeyError("bad_argument", shape)
        self.hand  # noqa: B018 - it refuses a third copy

    @classmethod
    def of(cls, hand: Iterable[Tile | str], rows: int = 2, width: int = 15) -> Self:
        """A rack with these tiles side by side, in the order given."""
        tiles, rows, width = read_tiles(hand), integer(rows, "a number of rows"), _as_width(width)
        _check_shape(rows, width)
        _check_room(len(tiles), rows * width)
        return cls([*tiles, *[None] * (rows * width - len(tiles))], width)

    @property
    def rows(self) -> int:
        """How many rows it has."""
        return len(self.slots) // self.width

    @property
    def hand(self) -> Hand:
        """Its tiles."""
        return Hand(filter(None, self.slots))

    def groups(self) -> tuple[tuple[Tile, ...], ...]:
        """The stretches between gaps and row ends, for `check_groups` and ``check_opening``."""
        return tuple(
            tuple(filter(None, self.slots[it.start : it.stop])) for it in self._stretches()
        )

    def _stretches(self) -> list[range]:
        runs = groupby(range(len(self.slots)), lambda at: (at // self.width, bool(self.slots[at])))
        filled = [list(places) for (_, has_tile), places in runs if has_tile]
        return [range(places[0], places[-1] + 1) for places in filled]

    def _slot(self, slot: int) -> int:
        slot, last = integer(slot, "a slot's number"), len(self.slots) - 1
        if not 0 <= slot <= last:
            raise OkeyError("bad_argument", f"slots run from 0 to {last}, not {quote(slot)}")
        return slot

    def move(self, source: int, target: int) -> Self:
        """Move a tile. Those in its way shift toward the nearest gap, in that row if it has one.

        >>> Rack.of("R1 R2 R3", rows=1, width=4).move(2, 0).slots
        (Tile.R3, Tile.R1, Tile.R2, None)
        """
        source, target = self._slot(source), self._slot(target)
        return self._without(source, "move")._with(target, self.slots[source], source)

    def remove(self, slot: int) -> Self:
        """Take out the very tile that lies in a slot, which leaves a gap."""
        return self._without(self._slot(slot), "remove")

    def insert(self, slot: int, tile: Tile | str) -> Self:
        """Put a new tile in a slot. Those in its way shift as in `move`."""
        slot, tile = self._slot(slot), Tile.parse(tile)
        _check_room(len(self.hand) + 1, len(self.slots))
        return self._with(slot, tile, None)

    def _without(self, slot: int, verb: str) -> Self:
        if self.slots[slot] is None:
            raise OkeyError("bad_argument", f"slot {slot} has no tile to {verb}")
        return type(self)((*self.slots[:slot], None, *self.slots[slot + 1 :]), self.width)

    def _with(self, target: int, tile: Tile | None, source: int | None) -> Self:
        slots = list(self.slots)
        gap = min(
            (at for at, other in enumerate(slots) if other is None),
            key=lambda at: (
                at // self.width != target // self.width,
                abs(at - target),
                at != source,
            ),
        )
        del slots[gap]
        slots.insert(target, tile)
        return type(self)(slots, self.width)

    def sync(self, hand: Iterable[Tile | str]) -> Self:
        """The rack of another hand: what stays keeps its slot, and what has left leaves a gap.

        Stretches whose tiles have all left go first. Otherwise, of two copies the one that fits
        its neighbours least leaves. A new tile takes the last slot that touches no other tile, or
        else the last that is free.
        """
        old, new, slots = Counter(self.hand), Counter(Hand(hand)), list(self.slots)
        _check_room(new.total(), len(slots))
        for at in self._leaving(old - new, new):
            slots[at] = None

        def is_apart(at: int) -> bool:
            row = at - at % self.width
            return not any(slots[max(row, at - 1) : min(row + self.width, at + 2)])

        for tile in sorted((new - old).elements(), reverse=True):
            free = (at for at, other in enumerate(slots) if other is None)
            slots[max(free, key=lambda at: (is_apart(at), at))] = tile
        return type(self)(slots, self.width)

    def _leaving(self, gone: Counter[Tile], kept: Counter[Tile]) -> Iterator[int]:
        """The slots of the tiles that are gone."""
        stretches = dict(zip(self._stretches(), map(Counter, self.groups()), strict=True))

        def certainty(it: range) -> tuple[bool, int, int]:
            """A stretch with a tile that is no longer held at all is the likeliest to have gone."""
            return any(tile not in kept for tile in stretches[it]), len(it), it.start

        for stretch in sorted(stretches, key=certainty, reverse=True):
            if stretches[stretch] <= gone:
                gone = gone - stretches.pop(stretch)
                yield from stretch
        places = [
            (self._fit(at, it, kept), len(it), -it.start, at) for it in stretches for at in it
        ]
        for *_, at in sorted(places):
            if (tile := self.slots[at]) and gone[tile]:
                gone[tile] -= 1
                yield at

    def _fit(self, at: int, stretch: range, kept: Counter[Tile]) -> int:
        """How many of the tiles within two slots stay, and could lie so in a group with this."""
        near = ((self.slots[it], abs(it - at)) for it in stretch if 0 < abs(it - at) <= 2)
        tile = self.slots[at]
        return sum(go_together(tile, it, apart) for it, apart in near if tile and it and kept[it])

    def sorted(
        self,
        indicator: View | Tile | str,
        pattern: Pattern | str = "melds",
        *,
        rules: HouseRules | None = None,
        twin: bool = False,
    ) -> Self:
        """Sort up to 22 tiles: finished groups, then pieces of melds, then the rest.

        A piece is two tiles that lack a third. If there is no room for every gap, finished groups
        keep theirs. A winning hand is laid out as a win, even if that takes the other ``pattern``.
        Under the rules of Okey 101, 22 tiles lie as their best opening.

        Pass the player's view, which has all that sorting needs. Or else pass the indicator, with
        ``rules`` and ``twin`` as for `arrange` and ``best_opening``.
        """
        if isinstance(indicator, View):
            if rules not in (None, indicator.rules) or flag(twin, "twin"):
                raise OkeyError("bad_argument", "a view has its own rules and twin: pass neither")
            rules, twin = indicator.rules, getattr(indicator, "twin_pairs", False)
            indicator = indicator.indicator
        twin = flag(twin, "twin") or getattr(rules, "twin_pairs", None) == "any"
        shown = holding_to_arrange(self.hand, indicator, rules, twin).indicator.tile
        melding, pattern = for_melds(rules or STANDARD), member_of(Pattern, pattern)
        goal: Goal = "tiles" if melding is (rules or STANDARD) else "points"
        groups = finished_groups(self.hand, shown, pattern, melding, goal, twin)
        slots = sorted_slots(self.hand, groups, shown, pattern, melding, self.rows, self.width)
        return type(self)(slots, self.width)

    def __repr__(self) -> str:
        return f"Rack({self.to_dict()['slots']}, width={self.width})"


Goal = Literal["tiles", "points"]
Stretch = tuple[Tile, ...]


def finished_groups(
    hand: Hand, indicator: Tile, pattern: Pattern, rules: Rules, goal: Goal, twin: bool
) -> tuple[Group, ...]:
    """The groups that win or open if any do, and otherwise the best of ``pattern``."""

    def best(tiles: Hand, pattern: Pattern = pattern, goal: Goal = goal) -> tuple[Group, ...]:
        return arrange(tiles, indicator, rules=rules, goal=goal, pattern=pattern).groups

    groups = best(hand)
    if twin and pattern is Pattern.PAIRS and indicator in hand:
        tiles = read(hand, indicator, rules, 0, LARGEST_HAND)
        found = best_layout(tiles, tiles.bag, True, None, True)
        assert found is not None
        return found.groups[: (LARGEST_HAND - 1) // PAIR_SIZE]
    if len(hand) == HAND_SIZE or (len(hand) == FULL_HAND_SIZE and goal == "tiles"):
        for each in (pattern, *(Pattern if goal == "tiles" else ())):
            if not distance(hand, indicator, rules=rules, pattern=each):
                if len(hand) == FULL_HAND_SIZE:
                    hand -= rank_discards(hand, indicator, rules=rules, pattern=each)[0].tile
                return best(hand, each, "tiles")
    if len(hand) < LARGEST_HAND:
        return groups
    # A full hand of Okey 101 must keep a tile to discard. Melds that leave only that one open
    # whatever they are worth, so they are preferred.
    if pattern is Pattern.PAIRS:
        return best(hand, goal="tiles")[: (len(hand) - 1) // PAIR_SIZE]
    if _size(best(hand, goal="tiles")) < tiles_to_go_out(len(hand)):
        return groups
    choices = [best(hand - tile, goal=each) for tile in hand for each in (goal, "tiles")]
    return max(choices, key=lambda it: (_size(it), sum(map(worth_of, it))))


def _size(groups: tuple[Group, ...]) -> int:
    return sum(len(group.tiles) for group in groups)


def _stretches(group: Group, wild: Tile, width: int) -> Iterator[Stretch]:
    """A group in an order that reads back as the same. A run longer than a row is cut in two."""
    tiles = group.tiles
    if group.kind is GroupKind.SET and len(tiles) - tiles.count(wild) == 1:
        # This order may be read as a run, but one that is worth the same.
        tiles = (wild, next(tile for tile in tiles if tile is not wild), wild)
    while len(tiles) > width >= SMALLEST_MELD and len(tiles) >= 2 * SMALLEST_MELD:
        cut = min(width, len(tiles) - SMALLEST_MELD)
        yield tiles[:cut]
        tiles = tiles[cut:]
    yield tiles


def _nearness(one: Tile, other: Tile, high_one: bool) -> int:
    """How readily a third tile makes a meld of two faces in this order; 0 if none does."""
    first, second = one.number or 0, other.number or 0
    if one.color is not other.color:
        return 2 if first == second and one < other else 0
    if high_one and second == 1:
        second += TOP_NUMBER
    return {1: 3, 2: 1}.get(second - first, 0)


def go_together(one: Tile, other: Tile, apart: int) -> bool:
    """Whether two tiles could lie so many slots apart in a group, with neither being wild."""
    if one.color is not other.color:
        return one.number == other.number
    steps = abs((one.number or 0) - (other.number or 0))
    return apart in (steps, TOP_NUMBER - steps) or (one is other and apart == 1)


def pieces_of(tiles: list[Tile], indicator: Indicator, high_one: bool) -> list[Stretch]:
    """Take out of ``tiles`` each two that a third would make a meld, the most promising first."""
    faces = {tile: face for tile in tiles if (face := indicator.face_of(tile))}
    twos = [two for one, other in combinations(faces, 2) for two in ((one, other), (other, one))]
    nearness = {two: _nearness(faces[two[0]], faces[two[1]], high_one) for two in twos}
    pieces: list[Stretch] = []
    for two in sorted(filter(nearness.get, twos), key=nearness.__getitem__, reverse=True):
        while two[0] in tiles and two[1] in tiles:
            pieces.append(two)
            tiles.remove(two[0])
            tiles.remove(two[1])
    return pieces


def _places_for(sizes: list[int], rows: int, width: int, loose: int) -> list[tuple[int, int]]:
    """For each group, its row and the gap after it; or nothing, if they cannot all lie whole.

    The last groups give up their gaps, one by one, until the loose tiles fit too.
    """
    for gapless in range(len(sizes) + 1):
        gaps = [1] * (len(sizes) - gapless) + [0] * gapless
        if row_of := _rows_for(sizes, gaps, rows, width, loose):
            return list(zip(row_of, gaps, strict=True))
    return []


def _rows_for(
    sizes: list[int], gaps: list[int], rows: int, width: int, loose: int
) -> list[int] | None:
    tried: set[tuple[int, ...]] = set()

    def place(done: int, used: list[int]) -> list[int] | None:
        if done == len(sizes):
            return [] if sum(max(0, width - it) for it in used) >= loose else None
        if (key := (done, *sorted(used))) in tried:
            return None
        tried.add(key)
        for row in range(min(rows, done + 1)):
            if used[row] + sizes[done] <= width:
                more = [*used[:row], used[row] + sizes[done] + gaps[done], *used[row + 1 :]]
                if (rest := place(done + 1, more)) is not None:
                    return [row, *rest]
        return None

    return place(0, [0] * rows)


def _spread(
    slots: list[Tile | None], free: list[int], stretches: list[Stretch], width: int
) -> None:
    """Put stretches in the free slots, with a gap between them while there are slots to spare."""
    spare = len(free) - sum(map(len, stretches))
    for stretch in filter(None, stretches):
        in_row = sum(slot // width == free[0] // width for slot in free)
        if in_row < len(stretch) <= width and in_row <= spare:
            free, spare = free[in_row:], spare - in_row
        for slot, tile in zip(free, stretch, strict=False):
            slots[slot] = tile
        free = free[len(stretch) :]
        if spare and free[0] % width and slots[free[0] - 1]:
            free, spare = free[1:], spare - 1


def sorted_slots(
    hand: Hand,
    groups: tuple[Group, ...],
    shown: Tile,
    pattern: Pattern,
    rules: Rules,
    rows: int,
    width: int,
) -> list[Tile | None]:
    indicator = read_indicator(shown)
    finished = [it for group in groups for it in _stretches(group, indicator.wild, width)]
    rest = list(hand)
    for tile in (tile for stretch in finished for tile in stretch):
        rest.remove(tile)
    rest.sort(key=lambda tile: indicator.face_of(tile) or Tile.J)
    pieces = pieces_of(rest, indicator, rules.high_one) if pattern is Pattern.MELDS else []
    loose = [*pieces, tuple(rest)]
    while (
        not (places := _places_for(list(map(len, finished)), rows, width, sum(map(len, loose))))
        and finished
    ):
        # The groups cannot all lie whole, so one of them joins the loose tiles.
        longest = max(finished, key=len)
        loose.insert(0, longest if len(longest) > width else finished[-1])
        finished.remove(loose[0])

    slots: list[Tile | None] = [None] * (rows * width)
    used = [0] * rows
    for stretch, (row, gap) in zip(finished, places, strict=True):
        start = row * width + used[row]
        slots[start : start + len(stretch)] = stretch
        used[row] += len(stretch) + gap
    free = [row * width + at for row in range(rows) for at in range(used[row], width)]
    later = [slot for slot in free if slot // width >= max(places, default=(0, 0))[0]]
    _spread(slots, later if len(later) >= sum(map(len, loose)) else free, loose, width)
    return slots


class _RackDocuments:
    _FIELDS: ClassVar = {
        **codecs.header("rack", [1]),
        "width": codecs.integer(1, _MOST_SLOTS),
        "slots": codecs.each(codecs.or_null(codecs.TILE), 1, _MOST_SLOTS),
    }
    codecs.named(
        "rack",
        codecs.an_object(
            "A player's own order of tiles: row after row, with null for a gap.", _FIELDS
        ),
        Rack,
    )

    def fields_of(self, rack: Rack) -> dict[str, object]:
        return {"kind": "rack", "version": 1, "width": rack.width, "slots": rack.slots}

    def read(self, kind: type[Rack], data: object) -> Rack:
        fields = codecs.read_fields(Field(data), self._FIELDS)
        Field(data).only(fields)
        with codecs.as_fault_of(Field(data)["slots"], "bad_field"):
            return kind(fields["slots"], fields["width"])
