"""Judge groups as a player has laid them."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import combinations

from okey_rules._sizes import (
    COPIES,
    HAND_SIZE,
    LARGEST_SET,
    PAIR_SIZE,
    SMALLEST_MELD,
    TOP_NUMBER,
)
from okey_rules.rules import Pattern, Rules
from okey_rules.solver._results import Group, GroupKind, Problem, Verdict, Win
from okey_rules.tiles import Color, Tile, wild_for

_Shape = tuple[Tile, ...]


@cache
def _shapes(size: int, high_one: bool) -> dict[_Shape, GroupKind]:
    """The faces of every group of a size: at most a hundred."""
    if size == PAIR_SIZE:
        return {(tile, tile): GroupKind.PAIR for tile in Tile if tile is not Tile.J}
    shapes: dict[_Shape, GroupKind] = {}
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


def _faces(tiles: Sequence[Tile], wild: Tile) -> list[Tile]:
    """What the tiles other than wilds play as."""
    return [wild if tile is Tile.J else tile for tile in tiles if tile is not wild]


def is_group(group: Group, wild: Tile, rules: Rules) -> bool:
    """Whether the faces form the group's kind, and each tile may stand for its face."""
    return (
        len(group.tiles) == len(group.faces)
        and _shapes(len(group.faces), rules.high_one).get(group.faces) is group.kind
        and all(
            _faces([tile], wild) in ([], [face])
            for tile, face in zip(group.tiles, group.faces, strict=True)
        )
    )


def _as_group(tiles: list[Tile], wild: Tile, rules: Rules) -> Group | None:
    faces = _faces(tiles, wild)
    if not faces and len(tiles) == PAIR_SIZE:
        return Group(GroupKind.PAIR, (wild, wild), (wild, wild))
    distinct = set(faces)
    for shape, kind in _shapes(len(tiles), rules.high_one).items():
        if distinct.issubset(shape):
            unplaced = faces.copy()
            laid = []
            for face in shape:
                if face in unplaced:
                    unplaced.remove(face)
                    laid.append(Tile.J if face is wild else face)
                else:
                    laid.append(wild)
            if not unplaced:
                return Group(kind, tuple(laid), shape)
    return None


def _fault(tiles: list[Tile], wild: Tile, rules: Rules, among_pairs: bool) -> tuple[str, str]:
    """Why some tiles are no group: a code, and the reason."""
    faces = _faces(tiles, wild)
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
    if len(tiles) > TOP_NUMBER + rules.high_one:
        return "run_too_long", f"a run has at most {TOP_NUMBER + rules.high_one} tiles"
    if len(set(numbers)) < len(numbers):
        return "repeated_number", f"a run cannot have {max(numbers, key=numbers.count)} twice"
    # The numbers would fit if a run could go round from 13 to 1 and on.
    if any(all((n - first) % TOP_NUMBER < len(tiles) for n in numbers) for first in numbers):
        if rules.high_one:
            return "past_high_one", f"a 1 after {TOP_NUMBER} ends the run"
        return "no_high_one", f"a 1 may not follow {TOP_NUMBER} at this table"
    return "gap_in_run", "the numbers of a run must follow one another"


def _hand_problems(tiles: list[Tile], indicator: Tile) -> Iterator[Problem]:
    if len(tiles) != HAND_SIZE:
        yield Problem(None, "wrong_count", f"A win has {HAND_SIZE} tiles, not {len(tiles)}.")
    for tile, count in sorted(Counter(tiles).items()):
        if count + (tile is indicator) > COPIES:
            limit = "one is the indicator" if tile is indicator else f"the box has only {COPIES}"
            yield Problem(None, "third_copy", f"There are {count} copies of {tile}, but {limit}.")


def judge(laid: list[list[Tile]], indicator: Tile, rules: Rules) -> Verdict:
    wild = wild_for(indicator)
    problems = list(_hand_problems([tile for tiles in laid for tile in tiles], indicator))
    readings = [_as_group(tiles, wild, rules) for tiles in laid]
    groups = tuple(group for group in readings if group is not None)
    pairs = sum(group.kind is GroupKind.PAIR for group in groups)
    if 0 < pairs < len(groups):
        problems.append(Problem(None, "mixed_patterns", "Pairs cannot be mixed with sets or runs."))
    among_pairs = all(len(tiles) <= PAIR_SIZE for tiles in laid)
    for index, (tiles, group) in enumerate(zip(laid, readings, strict=True)):
        if group is None:
            code, reason = _fault(tiles, wild, rules, among_pairs)
            problems.append(Problem(index, code, f"{' '.join(tiles) or 'Empty group'}: {reason}."))
    if problems:
        return Verdict(None, tuple(problems))
    return Verdict(Win(Pattern.PAIRS if pairs else Pattern.MELDS, groups), ())
