"""The planes of a view of Okey 101, and its action ids. ``docs/training.md`` lists them."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from itertools import combinations

from okey_rules import Color, Group, GroupKind, NotationError, Pattern, Tile
from okey_rules._checks import quote
from okey_rules._support._sizes import (
    BOX_SIZE,
    COPIES,
    LARGEST_HAND,
    LARGEST_SET,
    MOST_PLAYERS,
    SMALLEST_MELD,
    TOP_NUMBER,
)
from okey_rules.arrays import _rows
from okey_rules.arrays._compact101 import MOST_GROUPS
from okey_rules.arrays._rows import (
    ROUND,
    SCORES,
    SHOWN_BY,
    TURN,
    seats_from_viewer,
)
from okey_rules.okey101 import (
    Action,
    Lay,
    LayOff,
    PlayerView,
    Swap,
)
from okey_rules.okey101._legality import PLAIN
from okey_rules.tiles._indicator import read_indicator

_FACES = [tile for tile in Tile if tile is not Tile.J]
SCALE = 404
"""Points, thresholds and fines are divided by this, then clamped to the range 0 to 1."""

_Shape = tuple[GroupKind, tuple[Tile, ...], tuple[int, ...]]
"""A group under any indicator: its kind, its faces, and the places of its wilds."""


def _shapes() -> Iterator[_Shape]:
    for color in Color:
        for first in range(1, TOP_NUMBER + 1):
            for last in range(first + SMALLEST_MELD - 1, TOP_NUMBER + 1):
                faces = tuple(Tile.of(color, number) for number in range(first, last + 1))
                for wilds in range(COPIES + 1):
                    for places in combinations(range(len(faces)), wilds):
                        yield GroupKind.RUN, faces, places
    for number in range(1, TOP_NUMBER + 1):
        column = [Tile.of(color, number) for color in Color]
        for size in (SMALLEST_MELD, LARGEST_SET):
            for wilds in range(COPIES + 1):
                for plain in combinations(column, size - wilds):
                    filled = [face for face in column if face not in plain][:wilds]
                    faces = tuple(sorted([*plain, *filled]))
                    yield GroupKind.SET, faces, tuple(map(faces.index, filled))
    for face in _FACES:
        yield GroupKind.PAIR, (face, face), ()
        yield GroupKind.PAIR, (face, face), (1,)
    yield _TWO_WILDS


_TWO_WILDS: _Shape = GroupKind.PAIR, (), (0, 1)
_PLAIN_IDS = {action: number for number, action in enumerate(PLAIN)}
_SHAPES = list(_shapes())
_LAY_IDS = {shape: number for number, shape in enumerate(_SHAPES, len(PLAIN))}
_FIRST_ON = len(PLAIN) + len(_SHAPES)
_WILD_AS, _WILD_ON_SET = len(_FACES), 2 * len(_FACES)
_SWAP = _WILD_ON_SET + 1
_EACH_GROUP = _SWAP + len(_FACES)
ACTIONS = _FIRST_ON + MOST_GROUPS * _EACH_GROUP


def action_id(action: Action, shown: Tile) -> int:
    indicator, number = read_indicator(shown), None
    if isinstance(action, Lay):
        group = action.group
        wilds = tuple(at for at, tile in enumerate(group.tiles) if tile is indicator.wild)
        is_two_wilds = len(wilds) == len(group.tiles)
        number = _LAY_IDS.get(_TWO_WILDS if is_two_wilds else (group.kind, group.faces, wilds))
    elif not isinstance(action, LayOff | Swap):
        number = _PLAIN_IDS[action]
    elif 0 <= action.on < MOST_GROUPS:
        face, first = indicator.face_of(action.tile), _FIRST_ON + action.on * _EACH_GROUP
        if face is not None:
            number = first + face.id + (_SWAP if isinstance(action, Swap) else 0)
        elif isinstance(action, LayOff) and action.face is not Tile.J:
            number = first + (_WILD_AS + action.face.id if action.face else _WILD_ON_SET)
    if number is None:
        raise NotationError("bad_id", f"{quote(str(action))} has no id: it is never listed so")
    return number


def action_with(number: int, shown: Tile) -> Action:
    if not 0 <= number < ACTIONS:
        raise NotationError("bad_id", f"{quote(number)}: action ids run from 0 to {ACTIONS - 1}")
    if number < len(PLAIN):
        return PLAIN[number]
    indicator = read_indicator(shown)
    wild = indicator.wild
    if number < _FIRST_ON:
        kind, faces, wilds = _SHAPES[number - len(PLAIN)]
        faces = faces or (wild, wild)
        tiles = tuple(
            wild if at in wilds else indicator.tile_for(it) for at, it in enumerate(faces)
        )
        return Lay(Group(kind, tiles, faces))
    on, place = divmod(number - _FIRST_ON, _EACH_GROUP)
    if place < _WILD_AS:
        return LayOff(indicator.tile_for(_FACES[place]), on)
    if place < _SWAP:
        return LayOff(wild, on, None if place == _WILD_ON_SET else _FACES[place - _WILD_AS])
    return Swap(indicator.tile_for(_FACES[place - _SWAP]), on)


def legal_ids(view: PlayerView) -> list[int]:
    return sorted(action_id(action, view.indicator) for action in view.legal_actions())


WITH_MELDS = SHOWN_BY
WITH_PAIRS, FINES, HAND_SIZES, OWNERS, LAID_OFF = range(
    _rows.PLANES, _rows.PLANES + 5 * MOST_PLAYERS, MOST_PLAYERS
)
TAKEN, OWED, OPENING, POINTS_NEEDED, PAIRS_NEEDED, POINTS_LAID, PAIRS_LAID, GROUPS = range(
    LAID_OFF + 1, LAID_OFF + 9
)
PLANES = GROUPS + MOST_GROUPS


def _laid(view: PlayerView) -> tuple[int, int]:
    """The points of this turn's melds, and the number of its pairs."""
    groups = [play.group for play in view.plays if isinstance(play, Lay)]
    melds = [group for group in groups if group.kind is not GroupKind.PAIR]
    return sum(face.number or 0 for it in melds for face in it.faces), len(groups) - len(melds)


def _laid_off(view: PlayerView) -> Counter[int]:
    return Counter(play.on for play in view.plays if isinstance(play, LayOff))


def planes(view: PlayerView) -> bytearray:
    out, seats, rounds = (
        _rows.common_planes(view, PLANES),
        seats_from_viewer(view),
        view.rules.rounds,
    )

    def fill(plane: int, share: float) -> None:
        out.fill(plane, min(max(0.0, share), 1.0))

    for place, seat in enumerate(seats):
        fill(SCORES + place, 0.5 + view.scores[seat] / (2 * SCALE * rounds))
        fill(WITH_MELDS + place, float(view.opened[seat] is Pattern.MELDS))
        fill(WITH_PAIRS + place, float(view.opened[seat] is Pattern.PAIRS))
        fill(FINES + place, view.fines[seat] / SCALE)
        fill(HAND_SIZES + place, view.hand_sizes[seat] / LARGEST_HAND)
    fill(TURN, view.turn / BOX_SIZE)
    fill(ROUND, view.round_number / rounds)
    out.mark(TAKEN, view.taken)
    out.mark(OWED, view.owed)
    fill(OPENING, float(view.opening))
    for plane, (points, pairs) in ((POINTS_NEEDED, view.to_open), (POINTS_LAID, _laid(view))):
        fill(plane, points / SCALE)
        fill(plane + 1, 2 * pairs / LARGEST_HAND)
    for on, count in _laid_off(view).items():
        out.put(LAID_OFF, on, count / TOP_NUMBER)
    wild = view.wild
    for on, (group, owner) in enumerate(zip(view.table, view.owners, strict=True)):
        out.put(OWNERS + seats.index(owner), on, 1.0)
        for tile, face in zip(group.tiles, group.faces, strict=True):
            out.put(GROUPS + on, face.id, 0.5 if tile is wild else 1.0)
        out.put(GROUPS + on, Tile.J.id, group.tiles.count(wild) / COPIES)
    return out.numbers
