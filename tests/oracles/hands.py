"""Hands by trying every meld. Tiles and faces are strings such as ``"R5"``."""

from collections import Counter
from functools import lru_cache
from itertools import combinations, product

COLORS = "RYBK"
FACES = [f"{color}{number}" for color in COLORS for number in range(1, 14)]
TILES = [*FACES, "J"]


def wild_of(indicator):
    return f"{indicator[0]}{int(indicator[1:]) % 13 + 1}"


def _every_meld(high_one):
    row = list(range(1, 14)) + ([1] if high_one else [])
    runs = [
        tuple(f"{color}{number}" for number in row[start:end])
        for color in COLORS
        for start in range(len(row))
        for end in range(start + 3, len(row) + 1)
    ]
    sets = [
        tuple(f"{color}{number}" for color in colors)
        for number in range(1, 14)
        for size in (3, 4)
        for colors in combinations(COLORS, size)
    ]
    return runs + sets


MELDS = {high_one: _every_meld(high_one) for high_one in (True, False)}
_MELDS_WITH = {
    (face, high_one): [(meld, frozenset(meld)) for meld in MELDS[high_one] if face in meld]
    for face in FACES
    for high_one in MELDS
}


def split(tiles, indicator):
    """What the tiles other than wilds play as, and the number of wilds."""
    wild = wild_of(indicator)
    tiles = [str(tile) for tile in tiles]
    faces = sorted(wild if tile == "J" else tile for tile in tiles if tile != wild)
    return tuple(faces), tiles.count(wild)


def _ways_to_meld_the_first(faces, wilds, high_one):
    """Each meld that holds the first face, with each choice of places for wilds."""
    held = frozenset(faces)
    for meld, members in _MELDS_WITH[faces[0], high_one]:
        if len(members - held) > wilds:
            continue
        for used in range(min(wilds, len(meld)) + 1):
            for real in combinations(meld, len(meld) - used):
                if faces[0] in real and all(real.count(face) <= faces.count(face) for face in real):
                    rest = list(faces)
                    for face in real:
                        rest.remove(face)
                    yield meld, tuple(rest), wilds - used


@lru_cache(maxsize=100_000)
def _all_in_melds(faces, wilds, high_one):
    if not faces:
        return wilds not in (1, 2)
    ways = _ways_to_meld_the_first(faces, wilds, high_one)
    return any(_all_in_melds(rest, left, high_one) for _, rest, left in ways)


def winning_patterns(tiles, indicator, high_one=True):
    faces, wilds = split(tiles, indicator)
    assert len(faces) + wilds == 14
    singles = sum(count % 2 for count in Counter(faces).values())
    verdicts = {"pairs": singles <= wilds, "melds": _all_in_melds(faces, wilds, high_one)}
    return {pattern for pattern, wins in verdicts.items() if wins}


def misreadings(tiles, indicator, high_one):
    """The changes of one rule under which 14 or 15 tiles win, if they do not as they are."""
    tiles, wild = list(map(str, tiles)), wild_of(indicator)
    hands = [tiles] if len(tiles) == 14 else [without(tiles, tile) for tile in set(tiles)]
    if any(winning_patterns(it, indicator, high_one) for it in hands):
        return set()
    changes = {
        "false_joker_not_wild": lambda hand: winning_patterns(
            [wild if tile == "J" else tile for tile in hand], indicator, high_one
        ),
        "past_high_one": lambda hand: _wins_by_wrapping(*split(hand, indicator), high_one),
        "no_high_one": lambda hand: winning_patterns(hand, indicator, True),
    }
    return {code for code, wins in changes.items() if any(map(wins, hands))}


def _wins_by_wrapping(faces, wilds, high_one):
    """Try every run that holds 13, 1 and 2 in that order, with the wilds in any places."""
    for color, first, size in product(COLORS, range(2, 14), range(3, 15)):
        run = [f"{color}{(first - 1 + at) % 13 + 1}" for at in range(size)]
        if first + size - 1 < 15 or len(set(run) - set(faces)) > wilds:
            continue
        for used in range(wilds + 1):
            for real in combinations(run, size - used):
                rest = Counter(faces) - Counter(real)
                is_held = rest.total() == len(faces) - len(real)
                if is_held and _all_in_melds(
                    tuple(sorted(rest.elements())), wilds - used, high_one
                ):
                    return True
    return False


def without(tiles, tile):
    rest = [str(held) for held in tiles]
    rest.remove(tile)
    return rest


def stakes(indicator, rules):
    if rules.scoring == "leftovers":
        factors = rules.red_factor, rules.yellow_factor, rules.blue_factor, rules.black_factor
        return factors[COLORS.index(indicator[0])]
    return 2 if rules.double_red_black and indicator[0] in "RK" else 1


def finishes(tiles, indicator, rules):
    """Each winning discard from 15 tiles, with its points."""
    worth = {"melds": rules.meld_points, "pairs": rules.pair_points}
    if rules.scoring == "leftovers":
        worth = {"melds": rules.bonus, "pairs": 2 * rules.bonus}
    found = {}
    for tile in sorted(set(map(str, tiles)), key=TILES.index):
        if patterns := winning_patterns(without(tiles, tile), indicator, rules.high_one):
            factor = rules.wild_multiplier if tile == wild_of(indicator) else 1
            found[tile] = (
                factor * stakes(indicator, rules) * max(worth[pattern] for pattern in patterns)
            )
    return found


@lru_cache(maxsize=300_000)
def most_kept(faces, places, high_one):
    """The most of the faces that melds of exactly this many places can hold."""
    if places in (1, 2):
        return -100
    if not faces or not places:
        return 0
    best = most_kept(faces[1:], places, high_one)
    for meld, _ in _MELDS_WITH[faces[0], high_one]:
        if len(meld) <= places:
            rest = list(faces)
            for face in meld:
                if face in rest:
                    rest.remove(face)
            kept = len(faces) - len(rest)
            best = max(best, kept + most_kept(tuple(rest), places - len(meld), high_one))
    return best


def distance(tiles, indicator, high_one=True, pattern=None):
    """The distance if the box never ran out, so never more than the true one."""
    faces, wilds = split(tiles, indicator)
    kept = []
    if pattern != "melds":
        kept.append(sum(sorted(Counter(faces).values(), reverse=True)[:7]))
    if pattern != "pairs":
        kept.append(most_kept(faces, 14, high_one))
    return max(0, 14 - wilds - max(kept))


def in_box(tiles, indicator):
    gone = Counter(map(str, [*tiles, indicator]))
    return [tile for tile in TILES if gone[tile] < 2]


def worth_of(meld, goal):
    return len(meld) if goal == "tiles" else sum(int(face[1:]) for face in meld)


@lru_cache(maxsize=300_000)
def _best_worth(faces, wilds, high_one, goal):
    if not faces:
        return 0
    with_first = [
        worth_of(meld, goal) + _best_worth(rest, left, high_one, goal)
        for meld, rest, left in _ways_to_meld_the_first(faces, wilds, high_one)
    ]
    return max([_best_worth(faces[1:], wilds, high_one, goal), *with_first])


def best_arrangement(tiles, indicator, high_one, goal):
    return _best_worth(*split(tiles, indicator), high_one, goal)


@lru_cache(maxsize=300_000)
def _least_left(faces, wilds, high_one, wild_number):
    if not faces:
        return wilds * wild_number
    ways = _ways_to_meld_the_first(faces, wilds, high_one)
    melded = [_least_left(rest, left, high_one, wild_number) for _, rest, left in ways]
    return min([int(faces[0][1:]) + _least_left(faces[1:], wilds, high_one, wild_number), *melded])


@lru_cache(maxsize=300_000)
def _least_unpaired(faces, wilds, wild_number):
    if not faces:
        return wilds % 2 * wild_number
    first, rest = faces[0], faces[1:]
    ways = [int(first[1:]) + _least_unpaired(rest, wilds, wild_number)]
    if wilds:
        ways.append(_least_unpaired(rest, wilds - 1, wild_number))
    if first in rest:
        ways.append(_least_unpaired(tuple(without(rest, first)), wilds, wild_number))
    return min(ways)


def least_left(tiles, indicator, high_one, pattern):
    """The least sum of the numbers that melds, or pairs, leave over."""
    faces, wilds = split(tiles, indicator)
    number = int(wild_of(indicator)[1:])
    if pattern == "pairs":
        return _least_unpaired(faces, wilds, number)
    return _least_left(faces, wilds, high_one, number)


def count(tiles, indicator, high_one):
    melds, pairs = (least_left(tiles, indicator, high_one, it) for it in ("melds", "pairs"))
    return min(melds, 2 * pairs)


def is_group(tiles, indicator, high_one=True):
    faces, wilds = split(tiles, indicator)
    if len(tiles) == 2:
        return wilds > 0 or faces[0] == faces[1]
    return any(
        len(meld) == len(tiles) and Counter(faces) <= Counter(meld) for meld in MELDS[high_one]
    )


def check_group(group, indicator, high_one=True):
    """Assert that a group's faces are what its kind says, and that its tiles may stand for them."""
    faces = tuple(map(str, group.faces))
    if group.kind == "pair":
        assert faces == (faces[0], faces[0])
        assert faces[0] in FACES
    else:
        assert faces in MELDS[high_one]
        assert group.kind == ("run" if faces[0][0] == faces[1][0] else "set")
    for tile, face in zip(group.tiles, faces, strict=True):
        assert split([tile], indicator) in (((), 1), ((face,), 0))


def check_win(win, tiles, indicator, high_one=True):
    """Assert that a layout is a win made of exactly these tiles."""
    laid = [str(tile) for group in win.groups for tile in group.tiles]
    assert sorted(laid) == sorted(map(str, tiles))
    assert len(laid) == 14
    for group in win.groups:
        check_group(group, indicator, high_one)
        assert (group.kind == "pair") == (win.pattern == "pairs")
