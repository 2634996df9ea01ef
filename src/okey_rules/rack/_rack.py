"""`Rack`."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import Any, Self

import attrs

from okey_rules._checks import first_items, flag, integer, quote
from okey_rules._support._house_rules import HouseRules
from okey_rules._support._values import Drawable, member_of
from okey_rules.documents import _readers as read
from okey_rules.documents._field import Field
from okey_rules.documents._saved import Saved
from okey_rules.engine._view import View
from okey_rules.errors import FormatError, HandError, OkeyError
from okey_rules.rack._sorting import Goal, finished_groups, go_together, sorted_slots
from okey_rules.rules import STANDARD, Pattern
from okey_rules.solver._api import for_melds, holding_to_arrange
from okey_rules.tiles import Tile
from okey_rules.tiles._hand import Hand, read_tiles, refuse_k_across

_MOST_SLOTS = 1000
_KIND, _VERSION = "rack", 1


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
            """A tile of which no copy stays has surely left this very stretch."""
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

    def to_dict(self) -> dict[str, Any]:
        """The rack as a document of plain JSON types."""
        slots = [tile and str(tile) for tile in self.slots]
        return {"kind": _KIND, "version": _VERSION, "width": self.width, "slots": slots}

    @classmethod
    def from_dict(cls, data: object) -> Self:
        """Read what `to_dict` wrote, or raise ``FormatError``."""
        document = Field(data)
        read.version(document, _KIND, [_VERSION])
        document.only(("kind", "version", "width", "slots"))
        slots = document["slots"].each(read.or_null(read.tile))
        width = document["width"].integer(1, _MOST_SLOTS)
        try:
            return cls(slots, width)
        except OkeyError as error:
            raise FormatError("bad_field", str(error), document["slots"].path) from None

    def __repr__(self) -> str:
        return f"Rack({self.to_dict()['slots']}, width={self.width})"
