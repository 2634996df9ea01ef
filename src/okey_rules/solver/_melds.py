"""What a meld and a pair are, and the judgement of groups as a player has laid them."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import combinations

from okey_rules._support._sizes import (
    COPIES,
    HAND_SIZE,
    LARGEST_SET,
    PAIR_SIZE,
    SMALLEST_MELD,
    TOP_NUMBER,
)
from okey_rules.rules import Pattern
from okey_rules.solver._results import Group, GroupKind, Problem, Verdict, Win
from okey_rules.tiles import Color, Tile
from okey_rules.tiles._bag import Indicator


@cache
def _shapes(size: int, high_one: bool) -> dict[tuple[Tile, ...], GroupKind]:
    """The faces of every group of a size, at most a hundred. Of two runs the higher is first."""
    if size == PAIR_SIZE:
        return {(tile, tile): GroupKind.PAIR for tile in Tile if tile is not Tile.J}
    shapes: dict[tuple[Tile, ...], GroupKind] = {}
    if size >= SMALLEST_MELD:
        numbers = range(1, TOP_NUMBER + 1)
        row = [*numbers, 1] if high_one else [*numbers]
        for color in Color:
            for start in reversed(range(len(row) - size + 1)):
                shapes[tuple(Tile.of(color, n) for n in row[start : start + size])] = GroupKind.RUN
        for number in numbers:
            for colors in combinations(Color, size):
                shapes[tuple(Tile.of(color, number) for color in colors)] = GroupKind.SET
    return shapes


def kind_of(faces: tuple[Tile, ...], high_one: bool) -> GroupKind | None:
    """What faces in order make: a run ascends, and a set is in colour order."""
    return _shapes(len(faces), high_one).get(faces) if len(faces) <= TOP_NUMBER + 1 else None


def plain_faces(tiles: Sequence[Tile], indicator: Indicator) -> list[Tile]:
    """What the tiles other than wilds play as."""
    return [face for face in map(indicator.face_of, tiles) if face is not None]


def _stand_for(tiles: Sequence[Tile], faces: Sequence[Tile], indicator: Indicator) -> bool:
    return len(tiles) == len(faces) and all(
        indicator.face_of(tile) in (None, face) for tile, face in zip(tiles, faces, strict=True)
    )


def is_group(group: Group, indicator: Indicator, high_one: bool) -> bool:
    """Whether the faces form the group's kind, and each tile may stand for its face."""
    return kind_of(group.faces, high_one) is group.kind and _stand_for(
        group.tiles, group.faces, indicator
    )


def groups_of(tiles: Sequence[Tile], indicator: Indicator, high_one: bool) -> Iterator[Group]:
    """Every group that some tiles make, in whatever order they lie."""
    wild = indicator.wild
    faces = plain_faces(tiles, indicator)
    if not faces and len(tiles) == PAIR_SIZE:
        yield Group(GroupKind.PAIR, (wild, wild), (wild, wild))
        return
    distinct = set(faces)
    for shape, kind in _shapes(len(tiles), high_one).items():
        if distinct.issubset(shape):
            unplaced = faces.copy()
            laid = []
            for face in shape:
                if face in unplaced:
                    unplaced.remove(face)
                    laid.append(indicator.tile_for(face))
                else:
                    laid.append(wild)
            if not unplaced:
                yield Group(kind, tuple(laid), shape)


def run_as_laid(tiles: Sequence[Tile], indicator: Indicator, high_one: bool) -> Group | None:
    """The run that the order of the tiles makes, read upward or else downward."""
    distinct = set(plain_faces(tiles, indicator))
    for order in (tuple(tiles), tuple(reversed(tiles))):
        for shape, kind in _shapes(len(tiles), high_one).items():
            is_candidate = kind is GroupKind.RUN and distinct.issubset(shape)
            if is_candidate and _stand_for(order, shape, indicator):
                return Group(kind, order, shape)
    return None


def _as_group(tiles: list[Tile], indicator: Indicator, high_one: bool) -> Group | None:
    # The order matters only for what a wild stands for.
    as_laid = run_as_laid(tiles, indicator, high_one) if indicator.wild in tiles else None
    return as_laid or next(groups_of(tiles, indicator, high_one), None)


def fault_of(
    tiles: list[Tile], indicator: Indicator, high_one: bool, among_pairs: bool
) -> tuple[str, str]:
    """Why some tiles are no group: a code, and the reason."""
    faces = plain_faces(tiles, indicator)
    if len(tiles) <= PAIR_SIZE:
        if among_pairs and len(tiles) == PAIR_SIZE:
            return "not_a_pair", "a pair is two tiles of one number and one colour"
        return "too_short", f"a set or a run needs at least {SMALLEST_MELD} tiles"
    numbers = [face.number or 0 for face in faces]
    if len(faces) > 1 and len(set(numbers)) == 1:
        twice = [face for face in faces if faces.count(face) > 1]
        if twice:
            return "repeated_color", f"a set cannot have {twice[0].color} twice"
        return "set_too_long", f"a set has at most {LARGEST_SET} tiles"
    if len({face.color for face in faces}) > 1:
        return "not_a_meld", "a set has one number and a run has one colour"
    if len(tiles) > TOP_NUMBER + high_one:
        return "run_too_long", f"a run has at most {TOP_NUMBER + high_one} tiles"
    if len(set(numbers)) < len(numbers):
        return "repeated_number", f"a run cannot have {max(numbers, key=numbers.count)} twice"
    # The numbers would fit if a run could go round from 13 to 1 and on.
    if any(all((n - first) % TOP_NUMBER < len(tiles) for n in numbers) for first in numbers):
        return high_one_fault(high_one)
    return "gap_in_run", "the numbers of a run must follow one another"


def high_one_fault(high_one: bool) -> tuple[str, str]:
    if high_one:
        return "past_high_one", f"a 1 after {TOP_NUMBER} ends the run"
    return "no_high_one", f"a 1 may not follow {TOP_NUMBER} at this table"


def _hand_problems(tiles: list[Tile], indicator: Tile) -> Iterator[Problem]:
    if len(tiles) != HAND_SIZE:
        message = f"A win has {HAND_SIZE} tiles, not {len(tiles)}."
        yield Problem(None, "wrong_count", message, worth=len(tiles), needed=HAND_SIZE)
    for tile, count in sorted(Counter(tiles).items()):
        if count + (tile is indicator) > COPIES:
            limit = "one is the indicator" if tile is indicator else f"the box has only {COPIES}"
            message = f"There are {count} copies of {tile}, but {limit}."
            yield Problem(None, "third_copy", message, tiles=(tile,))


def group_problem(index: int | None, tiles: list[Tile], code: str, reason: str) -> Problem:
    message = f"{' '.join(tiles) or 'Empty group'}: {reason}."
    return Problem(index, code, message, tiles=tuple(tiles))


def judge(laid: list[list[Tile]], indicator: Indicator, high_one: bool) -> Verdict:
    problems = list(_hand_problems([tile for tiles in laid for tile in tiles], indicator.tile))
    readings = [_as_group(tiles, indicator, high_one) for tiles in laid]
    groups = tuple(group for group in readings if group is not None)
    pairs = sum(group.kind is GroupKind.PAIR for group in groups)
    if 0 < pairs < len(groups):
        problems.append(Problem(None, "mixed_patterns", "Pairs cannot be mixed with sets or runs."))
    among_pairs = all(len(tiles) <= PAIR_SIZE for tiles in laid)
    for index, (tiles, group) in enumerate(zip(laid, readings, strict=True)):
        if group is None:
            fault = fault_of(tiles, indicator, high_one, among_pairs)
            problems.append(group_problem(index, tiles, *fault))
    if problems:
        return Verdict(None, tuple(problems))
    return Verdict(Win(Pattern.PAIRS if pairs else Pattern.MELDS, groups), ())
