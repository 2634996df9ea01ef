"""A row of Okey 101 beyond the common fields, and a table of it for stepping many at once."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final, final

from okey_rules._support._sizes import LARGEST_HAND, MOST_GROUPS, MOST_PLAYERS, TOP_NUMBER
from okey_rules.arrays._row import COMMON, Layout, Row, write_moment
from okey_rules.arrays._stepping import AllTables, Table
from okey_rules.arrays.okey101._ids import action_id, action_with
from okey_rules.engine._actions import DEAL, Phase
from okey_rules.engine._moment import Moment
from okey_rules.okey101._actions import LayOff
from okey_rules.okey101._applying import MEMORY, Moment101, first_moment, make
from okey_rules.okey101._legality import PLAIN, legal_but_plays, legal_plays
from okey_rules.okey101._planner import has_plan, plan
from okey_rules.okey101._turn import MELDS, PAIRS, Spread, Turn
from okey_rules.tiles._bag import EMPTY, Bag

if TYPE_CHECKING:
    from mypy_extensions import i64


_MOST_LAID: Final = 2 * MOST_GROUPS

LAYOUT: Final = Layout(COMMON)
FINES: Final = LAYOUT.numbers(MOST_PLAYERS)
POINTS_NEEDED: Final = LAYOUT.numbers(1)
PAIRS_NEEDED: Final = LAYOUT.numbers(1)
POINTS_LAID: Final = LAYOUT.numbers(1)
PAIRS_LAID: Final = LAYOUT.numbers(1)
OPENED: Final = LAYOUT.add(MOST_PLAYERS, range(3))
"""0 for not yet, 1 for melds and 2 for pairs."""
HAND_SIZES: Final = LAYOUT.add(MOST_PLAYERS, range(LARGEST_HAND + 1))
TAKEN: Final = LAYOUT.tiles(1)
OWED: Final = LAYOUT.tiles(1)
OPENING: Final = LAYOUT.add(1, range(2))
OWNERS: Final = LAYOUT.seats(MOST_GROUPS)
LAID_OFF: Final = LAYOUT.add(MOST_GROUPS, range(TOP_NUMBER))
# These three have an entry for each tile on the table.
LAID_GROUPS: Final = LAYOUT.add(_MOST_LAID, range(MOST_GROUPS), True)
LAID_TILES: Final = LAYOUT.tiles(_MOST_LAID)
LAID_FACES: Final = LAYOUT.tiles(_MOST_LAID)


@final
class TurnWriter:
    """Keep one for each row, so that its groups are written only when they change."""

    def __init__(self, row: Row) -> None:
        self._row = row
        self._table: list[Spread] | None = None
        self._owners: list[int] = []
        self._has_lay_offs = False

    def write(
        self, turn: Turn, to_open: tuple[int, int], fines: tuple[int, ...], sizes: list[int]
    ) -> None:
        row = self._row
        for place in range(row.players):
            seat = row.seat_at(place)
            opened = turn.opened[seat]
            row.number(FINES, place, fines[seat])
            row.byte(OPENED, place, 1 if opened is MELDS else 2 if opened is PAIRS else 0)
            row.byte(HAND_SIZES, place, sizes[seat])
        row.number(POINTS_NEEDED, 0, to_open[0])
        row.number(PAIRS_NEEDED, 0, to_open[1])
        row.number(POINTS_LAID, 0, turn.laid(MELDS))
        row.number(PAIRS_LAID, 0, turn.laid(PAIRS))
        row.tile(TAKEN, 0, turn.taken)
        row.tile(OWED, 0, turn.owed)
        row.byte(OPENING, 0, turn.opening)
        if turn.table is not self._table:
            self._write_groups(turn.table)
        for on, owner in enumerate(self._owners):
            row.seat(OWNERS, on, owner)
        if turn.plays or self._has_lay_offs:
            places = [play.on for play in turn.plays if isinstance(play, LayOff)]
            self._has_lay_offs = bool(places)
            row.clear(LAID_OFF)
            for on in places:
                row.byte(LAID_OFF, on, places.count(on))

    def _write_groups(self, table: list[Spread]) -> None:
        row, entry = self._row, 0
        self._table, self._owners = table, [spread.owner for spread in table]
        for field in [OWNERS, LAID_GROUPS, LAID_TILES, LAID_FACES]:
            row.clear(field)
        for on, spread in enumerate(table):
            tiles, faces = spread.group.tiles, spread.group.faces
            for at in range(len(tiles)):
                row.byte(LAID_GROUPS, entry + at, on)
                row.tile(LAID_TILES, entry + at, tiles[at])
                row.tile(LAID_FACES, entry + at, faces[at])
            entry += len(tiles)


_DISCARD_PHASE: Final = Phase.DISCARD
_PLAIN: Final = PLAIN
PLAIN_IDS: Final = tuple(range(len(PLAIN)))
AUTO: Final = PLAIN.index(DEAL)
"""With ``plays="auto"``, the id of all the best plays. No table needs it for a deal."""


class Table101(Table):
    def __init__(self, seated: AllTables, number: i64) -> None:
        super().__init__(seated, number, MEMORY)
        self._turns = TurnWriter(self.row)

    def now(self) -> Moment101:
        moment = self.moment
        assert isinstance(moment, Moment101)
        return moment

    def dealt(self, seed: str) -> Moment:
        return first_moment(self.rules, seed)

    def shown_at_the_deal(self, seat: int) -> Bag:
        turn = self.now().current_turn
        return EMPTY.plus(turn.indicator.tile) if seat == turn.shown_by else EMPTY

    def make(self, action: object) -> None:
        make(self.now(), action)

    def legal_ids(self) -> list[int]:
        moment = self.now()
        ids = legal_but_plays(PLAIN_IDS, moment.current_turn, moment.phase, moment.offered())
        if moment.phase is _DISCARD_PHASE:
            ids += self.ids_of_plays()
        return ids

    def ids_of_plays(self) -> list[int]:
        turn = self.now().current_turn
        return sorted([action_id(play, turn.indicator.tile) for play in legal_plays(turn)])

    def move(self, number: int) -> None:
        shown = self.moment.round.indicator.tile
        self.play(_PLAIN[number] if number < AUTO else action_with(number, shown))

    def write_row(self) -> None:
        moment = self.now()
        write_moment(self.row, moment, None)
        sizes: list[int] = [hand.size for hand in moment.hands]
        turn = moment.current_turn
        self._turns.write(turn, turn.thresholds[moment.seat], moment.fines, sizes)


@final
class AutoTable101(Table101):
    def ids_of_plays(self) -> list[int]:
        turn = self.now().current_turn
        # Any plays of this turn were the best ones, so there are no more to make.
        return [AUTO] if not turn.plays and has_plan(turn) else []

    def move(self, number: int) -> None:
        if number < AUTO:
            self.play(_PLAIN[number])
        else:
            for play in plan(self.now().current_turn):
                self.play(play)
