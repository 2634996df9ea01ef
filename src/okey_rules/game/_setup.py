"""Turn the arguments of `GameState.from_position` into a position, or list their problems."""

from __future__ import annotations

from collections.abc import Iterable

from okey_rules._checks import first_items, integer, quote
from okey_rules._sizes import FULL_HAND_SIZE, LARGEST_COUNT
from okey_rules.errors import PositionError, PositionProblem
from okey_rules.game._audit import audit
from okey_rules.game._facts import Phase
from okey_rules.game._filling import Place, fill
from okey_rules.game._position import Position
from okey_rules.game._seats import hand_sizes, right_of
from okey_rules.game._turns import opening_phase
from okey_rules.hand import _read_tiles
from okey_rules.rules import Rules
from okey_rules.tiles import Tile


class _Arguments:
    """Reads arguments. It notes a bad one and goes on with a stand-in, to find the others too."""

    def __init__(self, rules: Rules) -> None:
        self._players = rules.players
        self.problems: list[PositionProblem] = []

    def note(self, field: str, code: str, message: str) -> None:
        self.problems.append(PositionProblem(field, code, message))

    def number(self, field: str, value: object) -> int:
        number = integer(value, f"{field} to be an integer")
        if abs(number) <= LARGEST_COUNT:
            return number
        self.note(field, "out_of_range", f"{quote(number)} is beyond {LARGEST_COUNT:,}")
        return 1

    def seat(self, field: str, value: object) -> int:
        seat = integer(value, f"{field} to be a seat")
        if 0 <= seat < self._players:
            return seat
        self.note(field, "no_such_seat", f"{quote(seat)}: seats run from 0 to {self._players - 1}")
        return 0

    def by_seat(self, field: str, items: object, default: object) -> list[object]:
        if items is None:
            return [default] * self._players
        listed = first_items(items, self._players, f"{field} to be a list with an entry a seat")
        if len(listed) != self._players:
            count = "more" if len(listed) > self._players else len(listed)
            self.note(field, "wrong_count", f"{self._players} players, but {count} entries")
        return [*listed, *[default] * self._players][: self._players]


def chosen_position(
    *,
    indicator: Tile | str,
    hands: Iterable[object] | None,
    stock: object,
    discards: Iterable[object] | None,
    dealer: int,
    to_move: int | None,
    scores: Iterable[int] | None,
    round_number: int,
    turn: int,
    shown_by: int | None,
    rules: Rules,
    seed: str,
) -> Position:
    read = _Arguments(rules)
    indicator = Tile.parse(indicator)
    dealer = read.seat("dealer", dealer)
    shown_by = None if shown_by is None else read.seat("shown_by", shown_by)
    turn = read.number("turn", turn)
    given = [
        None if hand is None else _read_tiles(hand) for hand in read.by_seat("hands", hands, None)
    ]
    piles = [
        _read_tiles(() if pile is None else pile)
        for pile in read.by_seat("discards", discards, None)
    ]

    discarder: int | None
    if to_move is None:
        mover = discarder = right_of(dealer, rules)
        phase = opening_phase(rules) if shown_by is None else Phase.DISCARD
    else:
        mover = read.seat("to_move", to_move)
        full = len(given[mover] or ()) >= FULL_HAND_SIZE
        phase, discarder = (Phase.DISCARD, mover) if full else (Phase.DRAW, None)

    held = [hand or [] for hand in given]
    sizes = hand_sizes(discarder, rules)
    chosen_stock = _read_tiles(() if stock is None else stock)
    unused = fill(
        [Place(hand, sizes[seat] if given[seat] is None else 0) for seat, hand in enumerate(held)],
        [Place(pile, 0) for pile in piles],
        chosen_stock,
        indicator,
        shown_by,
        seed,
    )

    position = Position(
        rules=rules,
        seed=seed,
        phase=phase,
        current_player=mover,
        dealer=dealer,
        round_number=read.number("round_number", round_number),
        turn=turn,
        scores=tuple(
            read.number("scores", score)
            for score in read.by_seat("scores", scores, rules.starting_score)
        ),
        indicator=indicator,
        shown_by=shown_by,
        hands=tuple(map(tuple, held)),
        stock=tuple(unused if stock is None else chosen_stock),
        discards=tuple(map(tuple, piles)),
    )
    if to_move is None:
        if turn or any(piles):
            read.note("to_move", "wrong_phase", "it is needed once there are discards or turns")
        if shown_by is not None and indicator not in held[shown_by]:
            read.note("shown_by", "bad_showing", f"seat {shown_by} holds no {indicator}")
    # A problem with the phase only repeats one above: the phase is no argument here.
    problems = [*read.problems, *(found for found in audit(position) if found.field != "phase")]
    if problems:
        raise PositionError(problems)
    return position
