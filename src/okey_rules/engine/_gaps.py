"""Deal the tiles that a chosen position or a view leaves open."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from typing import Any, Final, final

from okey_rules.engine._actions import BaseEvent
from okey_rules.engine._chance import Dice
from okey_rules.engine._game import View
from okey_rules.engine._history import Memory, link_moves
from okey_rules.tiles import Tile
from okey_rules.tiles._bag import rest_of_box


@final
class Place:
    """A hand or a pile: the tiles known to be there, and how many it should have."""

    def __init__(self, tiles: list[Tile], size: int) -> None:
        self.tiles = tiles
        self.size = size

    def room(self) -> int:
        return max(0, self.size - len(self.tiles))


@final
class Gaps:
    """Partly known hands and piles, and the unused tiles, shuffled, to fill them with."""

    def __init__(
        self, hands: list[Place], piles: list[Place], elsewhere: Iterable[Tile], seed: str
    ) -> None:
        self.hands = hands
        self.piles = piles
        used = list(elsewhere)
        for place in hands + piles:
            used += place.tiles
        self._unused = rest_of_box(used)
        self._dice = Dice(seed, "fill", 1)
        self._dice.shuffle(self._unused)

    def put_near(self, tile: Tile, seat: int) -> None:
        """Put an unused tile in a seat's hand or pile, or else the next to the right with room."""
        if tile in self._unused:
            seats = list(zip(self.hands, self.piles, strict=True))
            for hand, pile in seats[seat:] + seats[:seat]:
                if gaps := [hand] * hand.room() + [pile] * pile.room():
                    gaps[self._dice.below(len(gaps))].tiles.insert(0, tile)
                    self._unused.remove(tile)
                    return

    def put_among(self, tile: Tile, most: list[int]) -> None:
        """Put an unused tile in the stock, or in one of at most so many places of each hand."""
        stock = max(0, len(self._unused) - sum([it.room() for it in self.hands + self.piles]))
        gaps = [it for at, it in enumerate(self.hands) for _ in range(min(most[at], it.room()))]
        if tile in self._unused and (stock or gaps):
            self._unused.remove(tile)
            place = self._dice.below(stock + len(gaps))
            if place < stock:
                self._unused.insert(len(self._unused) - place, tile)
            else:
                gaps[place - stock].tiles.insert(0, tile)

    def fill(self) -> dict[str, Any]:
        """Fields of a position: unused tiles go under those of each place, or in the stock."""
        unused, used = self._unused, 0
        for place in self.hands + self.piles:
            if room := place.room():
                place.tiles = unused[used : used + room] + place.tiles
                used += room
        return {
            "hands": tuple([tuple(hand.tiles) for hand in self.hands]),
            "discards": tuple([tuple(pile.tiles) for pile in self.piles]),
            "stock": tuple(unused[used:]),
        }


def _remembered(view: View) -> tuple[BaseEvent[object], ...]:
    return view.events or ((view.last_event,) if view.last_event else ())


def gaps_in_view(
    view: View,
    memory: Memory,
    revealed: dict[int, list[Tile]],
    on_table: list[Tile],
    seed: str,
) -> Gaps:
    """``revealed`` has more tiles that seats hold, such as those that the end of a round shows."""
    last = link_moves(_remembered(view))
    known = memory.known(last, len(view.hand_sizes), view.wild)
    hands = [list(bag.tiles()) for bag in known.bags]
    for seat, tiles in revealed.items():
        hands[seat] = list((Counter(tiles) | Counter(hands[seat])).elements())
    if view.seat is not None:
        hands[view.seat] = list(view.hand)
    if view.discards is None:
        piles = [[top] if top else [] for top in view.discard_tops]
    else:
        piles = [list(pile) for pile in view.discards]
    return Gaps(
        _places(hands, view.hand_sizes),
        _places(piles, view.discard_sizes),
        [view.indicator, *on_table],
        seed,
    )


def _places(tiles: list[list[Tile]], sizes: tuple[int, ...]) -> list[Place]:
    return [Place(tiles[seat], sizes[seat]) for seat in range(len(sizes))]


def sampled_fields(view: View, gaps: Gaps, seed: str) -> dict[str, Any]:
    """The fields that every game's position has."""
    fields = gaps.fill()
    for name in _PUBLIC:
        fields[name] = getattr(view, name)
    fields["seed"], fields["events"] = seed, _remembered(view)
    return fields


_PUBLIC: Final = (
    "rules",
    "phase",
    "current_player",
    "dealer",
    "round_number",
    "turn",
    "scores",
    "indicator",
    "results",
    "amendments",
)
