"""The action ids of Okey 101. ``docs/training.md`` lists them."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import combinations

from okey_rules import Color, Group, GroupKind, NotationError, Tile
from okey_rules._checks import quote
from okey_rules._support._sizes import COPIES, LARGEST_SET, MOST_GROUPS, SMALLEST_MELD, TOP_NUMBER
from okey_rules.okey101 import Action, Lay, LayOff, Rules, Swap
from okey_rules.okey101._legality import PLAIN
from okey_rules.okey101._turn import pair_with_the_twin
from okey_rules.solver._layouts import twin_pair
from okey_rules.tiles._bag import read_indicator

_FACES = [tile for tile in Tile if tile is not Tile.J]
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
_FIRST_TWIN_PAIR = _FIRST_ON + MOST_GROUPS * _EACH_GROUP


def count_under(rules: Rules) -> int:
    return _FIRST_TWIN_PAIR + (0 if rules.twin_pairs == "never" else len(_FACES))


def no_id(action: Action) -> NotationError:
    return NotationError("bad_id", f"{quote(str(action))} has no id: it is never listed so")


def action_id(action: Action, shown: Tile) -> int:
    indicator, number = read_indicator(shown), None
    if isinstance(action, Lay) and action.group == pair_with_the_twin(
        [*action.group.tiles], indicator
    ):
        number = _FIRST_TWIN_PAIR + action.group.faces[0].id
    elif isinstance(action, Lay):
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
        raise no_id(action)
    return number


def action_with(number: int, shown: Tile) -> Action:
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
    if number >= _FIRST_TWIN_PAIR:
        return Lay(twin_pair(indicator.tile_for(_FACES[number - _FIRST_TWIN_PAIR]), indicator))
    on, place = divmod(number - _FIRST_ON, _EACH_GROUP)
    if place < _WILD_AS:
        return LayOff(indicator.tile_for(_FACES[place]), on)
    if place < _SWAP:
        return LayOff(wild, on, None if place == _WILD_ON_SET else _FACES[place - _WILD_AS])
    return Swap(indicator.tile_for(_FACES[place - _SWAP]), on)
