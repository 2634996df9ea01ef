"""Positions of Okey 101. The indicator is K9, so K10 is wild and J plays as a black 10."""

from collections import Counter

from okey_rules import IllegalActionError, okey101
from tests.oracles.hands import COLORS, TILES
from tests.oracles.okey101 import groups_with
from tests.support import after, refused, texts

WILD = "K10"

# Openings, as the groups to lay.
WORTH_101 = ("R11 R12 R13", "Y11 Y12 Y13", "B2 B3 B4", "K2 K3 K4 K5 K6")
WORTH_100 = ("R11 R12 R13", "Y11 Y12 Y13", "B1 B2 B3 B4", "K5 K6 K7")
FIVE_PAIRS = ("R3 R3", "Y5 Y5", "B7 B7", "K12 K12", "R9 R9")
ALL_21 = (*WORTH_101, "R4 R5 R6", "Y4 Y5 Y6 Y7")


def tiles_of(*groups):
    return " ".join(word.split("=")[0] for group in groups for word in group.split())


def lays(*groups):
    return [f"lay {group}" for group in groups]


def position(
    hand, *table, opened="melds", others=None, offered=None, stock=10, rules=None, **arguments
):
    """Seat 0 has drawn and holds ``hand``, or is to draw and may take ``offered``.

    ``others`` gives seats their (pattern, hand). A given hand that has not opened is filled with
    tiles that make no group without a wild. Every opened seat owns a group: one that nothing fits
    is added after ``table`` if need be. ``stock`` is its size or its tiles.
    """
    rules = okey101.Rules(**rules or {})
    seats = dict.fromkeys(range(rules.players), (None, "")) | {0: (opened, hand)} | (others or {})
    patterns = [pattern for pattern, _ in seats.values()]
    hands = [tiles.split() for _, tiles in seats.values()]
    named = tiles_of(*table, "K9", offered or "", stock if isinstance(stock, str) else "").split()
    box = Counter(TILES * 2)
    box.subtract([*named, *(tile for tiles in hands for tile in tiles)])
    assert min(box.values()) >= 0, "a tile is used three times"

    def take(tiles):
        box.subtract(tiles)
        return list(tiles)

    table, owners = list(table), []
    for group in table:
        pattern = "pairs" if len(group.split()) == 2 else "melds"
        owners.append(max(seat for seat in seats if patterns[seat] == pattern))
    for seat in seats:
        if patterns[seat] and seat not in owners:
            sets = [[f"{color}{number}" for color in COLORS] for number in range(1, 10)]
            spare = sets if patterns[seat] == "melds" else [[tile, tile] for tile in TILES]
            table.append(" ".join(take(next(g for g in spare if Counter(g) <= box))))
            owners.append(seat)
    phase = arguments.pop("phase", "draw" if offered else "discard")
    for seat in sorted(seats, key=lambda seat: not hands[seat]):
        size = 0 if patterns[seat] else 22 if (seat, phase) == (0, "discard") else 21
        near = [offered] if offered and seat == 0 else []
        for tile in sorted(box.elements(), key=lambda tile: (tile == WILD, int(tile[1:] or 10))):
            with_it = tuple(other for other in (*hands[seat], *near, tile) if other != WILD)
            idle = (seat and not seats[seat][1]) or not groups_with(tile, with_it, WILD)
            if len(hands[seat]) < size and idle and tile != WILD:
                hands[seat] += take([tile])
    rest = sorted(box.elements(), key=lambda tile: tile == WILD)
    stock = stock.split() if isinstance(stock, str) else [rest.pop(0) for _ in rest[:stock]]
    discards = [[] for _ in seats]
    discards[0], discards[-1] = rest, [offered] if offered else []
    return okey101.GameState.from_position(
        indicator="K9",
        hands=[" ".join(tiles) for tiles in hands],
        stock=" ".join(stock),
        discards=[" ".join(pile) for pile in discards],
        table=table,
        owners=owners,
        opened=patterns,
        to_move=0,
        phase=phase,
        rules=rules,
        **arguments,
    )


def unopened(groups, more="", *table, **arguments):
    """Seat 0 has not opened, and holds these groups and ``more``. Seat 2 laid the table."""
    if table:
        arguments.setdefault("others", {2: ("melds", "B13")})
    return position(tiles_of(*groups, more), *table, opened=None, **arguments)


def opening(groups, more="", *table, **arguments):
    """The same, once the groups are laid."""
    return after(unopened(groups, more, *table, **arguments), *lays(*groups))


def legal(state):
    return set(texts(state.legal_actions()))


def plays(state):
    return {text for text in legal(state) if text.startswith(("lay", "swap"))}


def assert_refused(state, action, code, message=""):
    assert action not in legal(state)
    assert not state.is_legal(action)
    with refused(IllegalActionError, code, message):
        state.apply(action)
