"""Judge groups as a player has laid them."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator

from okey_rules._support._sizes import (
    COPIES,
    HAND_SIZE,
    LARGEST_SET,
    PAIR_SIZE,
    SMALLEST_MELD,
    TOP_NUMBER,
)
from okey_rules.rules import Pattern
from okey_rules.solver._melds import groups_of, plain_faces, run_as_laid
from okey_rules.solver._results import Group, GroupKind, Problem, Verdict, Win
from okey_rules.tiles import Tile
from okey_rules.tiles._indicator import Indicator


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
        if high_one:
            return "past_high_one", f"a 1 after {TOP_NUMBER} ends the run"
        return "no_high_one", f"a 1 may not follow {TOP_NUMBER} at this table"
    return "gap_in_run", "the numbers of a run must follow one another"


def _hand_problems(tiles: list[Tile], indicator: Tile) -> Iterator[Problem]:
    if len(tiles) != HAND_SIZE:
        message = f"A win has {HAND_SIZE} tiles, not {len(tiles)}."
        yield Problem(None, "wrong_count", message, worth=len(tiles), needed=HAND_SIZE)
    for tile, count in sorted(Counter(tiles).items()):
        if count + (tile is indicator) > COPIES:
            limit = "one is the indicator" if tile is indicator else f"the box has only {COPIES}"
            message = f"There are {count} copies of {tile}, but {limit}."
            yield Problem(None, "third_copy", message, tiles=(tile,))


def group_problem(index: int, tiles: list[Tile], code: str, reason: str) -> Problem:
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
