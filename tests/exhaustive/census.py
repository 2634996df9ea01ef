"""Every hand of sets and runs, made from the oracle's melds.

A hand is an integer with a hexadecimal digit for each face: how many copies it has. Hands are
made in slices by their lowest face, so that no more than one slice is in memory.
"""

from collections import Counter
from random import Random

import okey_rules as okey
from tests.oracles import hands as oracle

FACES = [okey.Tile(face) for face in oracle.FACES]
_ONES = int("1" * len(FACES), 16)


def meld_hands(lowest, high_one):
    """The distinct sums of melds with 14 places and this lowest face, with any number of copies."""
    melds = []
    for meld in oracle.MELDS[high_one]:
        ids = [oracle.FACES.index(face) for face in meld]
        if min(ids) >= lowest:
            melds.append((min(ids), len(ids), sum(16**id for id in ids)))
    melds.sort()
    hands = set()

    def extend(hand, places, first):
        for index in range(first, len(melds)):
            low, size, meld = melds[index]
            if not hand and low > lowest:
                return
            if size == places:
                hands.add(hand + meld)
            elif size <= places - 3:
                extend(hand + meld, places - size, index)

    extend(0, 14, 0)
    return hands


def faces_of(hand):
    faces = []
    while hand:
        id = (hand.bit_length() - 1) // 4
        faces.append(FACES[id])
        hand -= 1 << 4 * id
    return faces


def as_printed(faces, indicator):
    wild = oracle.wild_of(indicator)
    return ["J" if face == wild else face for face in faces]


def check_slice(lowest, high_one):
    """Check the solver on a slice. Returns its hands that can exist, and its short-box cases."""
    rules = okey.Rules(high_one=high_one)
    wilds = {face: oracle.wild_of(face) for face in FACES}
    possible = short = 0
    for code in meld_hands(lowest, high_one):
        faces = faces_of(code)
        # Adding 5 to a digit of 3 or more sets its top bit.
        if (code + 5 * _ONES) & 8 * _ONES:
            short += _check_short_box(faces, rules)
            continue
        possible += 1
        held = set(faces)
        indicator = next(face for face in FACES if face not in held and wilds[face] not in held)
        hand = okey.Hand(faces)
        assert okey.is_winning(hand, indicator, rules=rules), hand
        assert okey.distance(hand, indicator, rules=rules, pattern="melds") == 0, hand
    return possible, short


def _check_short_box(faces, rules):
    """Where melds lack more tiles than two wilds make up, what they can hold fits a real win.

    That is why the solver may measure distances as if the box never ran out.
    """
    wanted = Counter(faces)
    lacking = sum(max(0, count - 2) for count in wanted.values())
    indicators = [face for face in FACES if lacking + (wanted[face] >= 2) > 2]
    for indicator in indicators:
        held = [face for face in wanted for _ in range(min(wanted[face], 2 - (face is indicator)))]
        held = as_printed(held, indicator)
        hint = okey.nearest(held, indicator, rules=rules, pattern="melds")
        whole = [*held, *hint.missing]
        assert max(Counter([*whole, indicator]).values()) <= 2
        oracle.check_win(hint.win, whole, indicator, rules.high_one)
    return len(indicators)


def check_sample(lowest, high_one, share):
    """Change a seeded share of a slice: the solver accepts just what the oracle does.

    Returns how many changed hands won and how many lost.
    """
    rng = Random(f"{lowest} {high_one}")
    rules = okey.Rules(high_one=high_one)
    hands = sorted(meld_hands(lowest, high_one))
    verdicts = Counter()
    for code in rng.sample(hands, int(len(hands) * share)):
        indicator = rng.choice(FACES)
        tiles = as_printed(faces_of(code), indicator)
        if max(Counter([*tiles, indicator]).values()) > 2:
            continue
        rng.shuffle(tiles)
        wild = oracle.wild_of(indicator)
        for wilds in range(3):
            substituted = tiles[wilds:] + [wild] * wilds
            assert okey.is_winning(substituted, indicator, rules=rules), (substituted, indicator)
            changed = substituted[1:]
            changed.append(rng.choice(oracle.in_box(changed, indicator)))
            wins = okey.is_winning(changed, indicator, rules=rules)
            assert wins == bool(oracle.winning_patterns(changed, indicator, high_one)), changed
            verdicts[wins] += 1
    return verdicts[True], verdicts[False]
