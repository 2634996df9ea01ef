"""How many of some tiles fit into melds: the one search behind wins, distances and hints.

Faces lie in the masks of `okey_rules.tiles._bag`, a lane of 16 bits a colour:

    bit of a lane   15 14  13   12 11 10  9  8  7  6  5  4  3  2  1  0
    face             .  .  (1)  13 12 11 10  9  8  7  6  5  4  3  2  1

So a run is neighbouring bits, and a set is bits 16 apart. Bit 13 is the high 1: `stretch` copies
bit 0 there to find runs, and `fold` moves it back. Wilds are not in the masks.

A *piece* is the held part of a meld, and its *length* that of the shortest meld around it: R4 R7
has length 4. Tiles are *covered* when they lie in pieces whose lengths add up to at most 14. The
places left open are for wilds and for tiles to come, so the distance from a win is 14 less the
wilds held, less the most tiles that can be covered. Three facts make that exact:

* Runs of three to five are enough, since any longer run splits into them.
* Pieces that add up to less than 14 extend to a whole hand. Spare room of three or more is a new
  run, and less lengthens a run or sets of three. Only three sets of four have no way to grow, and
  there one tile moves out to start a run.
* The box never lacks the tiles. Places that need a third copy can take the two wilds, and tiles
  that fit a hand with more such places also fit one with at most two. `tests/exhaustive` checks
  that for every hand of melds.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from okey_rules._support._sizes import SMALLEST_MELD
from okey_rules.tiles._bag import JOKER, count_bits

if TYPE_CHECKING:
    from mypy_extensions import i64

ONES: Final[i64] = 0x0001000100010001
FACES: Final[i64] = 0x1FFF1FFF1FFF1FFF
HIGH: Final = 13
RED: Final = 0xFFFF
LONGEST_RUN: Final = 5

ANY: Final[i64] = JOKER
"""Stands for no face, so every layout leaves it over: ask for it to learn if a layout exists."""

# The kinds of piece, the most tiles first. RUN_3_IN_4 is three tiles of a run of four.
RUN_5: Final = 0
RUN_4: Final = 1
SET_4: Final = 2
RUN_4_IN_5: Final = 3
RUN_3: Final = 4
SET_3: Final = 5
RUN_3_IN_4: Final = 6
RUN_3_IN_5: Final = 7
RUN_2_IN_3: Final = 8
SET_2: Final = 9
RUN_2_IN_4: Final = 10
RUN_2_IN_5: Final = 11
SINGLE: Final = 12

# A hexadecimal digit for each kind, from the right.
_TILES: Final[i64] = 0x1_2222_3333_444_5
_LENGTHS: Final[i64] = 0x3_5433_5433_544_5
_SMALL_KINDS: Final = 0xC_BA98

_ROOMS: Final = 16


def _tiles(kind: i64) -> i64:
    return (_TILES >> 4 * kind) & 15


def _length(kind: i64) -> i64:
    return (_LENGTHS >> 4 * kind) & 15


def _ceilings() -> bytes:
    """For each kind and room, what that kind and later ones could cover if tiles never ran out."""
    table = [0] * (_ROOMS * (SINGLE + 2))
    for kind in reversed(range(SINGLE + 1)):
        for room in range(_ROOMS):
            at = kind * _ROOMS + room
            table[at] = table[at + _ROOMS]
            if room >= _length(kind):
                table[at] = max(table[at], _tiles(kind) + table[at - _length(kind)])
    return bytes(table)


_CEILINGS: Final = _ceilings()


def stretch(faces: i64, high: i64) -> i64:
    """Copy each 1 above its 13. ``high`` is `ONES`, or 0 if a 1 may not follow 13."""
    return faces | ((faces & high) << HIGH)


def fold(places: i64) -> i64:
    """Move each high 1 back to the place of the 1, and drop what lies between lanes."""
    return (places & FACES) | ((places >> HIGH) & ONES)


def column(bit: i64) -> i64:
    """The four faces with the number of this one."""
    return ((bit | (bit >> 16) | (bit >> 32) | (bit >> 48)) & RED) * ONES


def next_lane(faces: i64) -> i64:
    return (faces >> 16) | ((faces & RED) << 48)


def _anchors(kind: i64, once: i64, row: i64) -> i64:
    """A bit for each piece of a kind: its lowest tile, or for a set of three the colour left out.

    ``row`` is ``once`` stretched. The masks keep a run from reaching into the next lane.
    """
    if kind == RUN_2_IN_3:
        return once & ((row >> 1) | (row >> 2))
    if kind == SET_2:
        return once & ((once >> 16) | (once >> 32) | (once >> 48))
    if kind == RUN_3:
        return once & (row >> 1) & (row >> 2)
    if kind == SET_3:
        second = next_lane(once)
        third = next_lane(second)
        return second & third & next_lane(third)
    if kind == SET_4:
        return once & (once >> 16) & (once >> 32) & (once >> 48)
    b, c, d = row >> 1, row >> 2, row >> 3
    if kind == RUN_4:
        return once & b & c & d
    if kind == RUN_3_IN_4:
        return once & d & (b | c)
    if kind == RUN_2_IN_4:
        return once & d
    ends = once & (row >> 4) & 0x03FF03FF03FF03FF
    if kind == RUN_5:
        return ends & b & c & d
    if kind == RUN_4_IN_5:
        return ends & ((b & c) | (d & (b | c)))
    if kind == RUN_3_IN_5:
        return ends & (b | c | d)
    return ends


def _kinds_in(once: i64, high: i64) -> i64:
    """The large kinds of piece that some faces have, then the small, as digits from the right.

    Laying a piece never makes another, so a search need look at no other kind.
    """
    row = stretch(once, high)
    # Spelt out, so that the C compiler keeps only one case of `_anchors` for each.
    kinds = _put_first(_SMALL_KINDS, RUN_3_IN_5, _anchors(RUN_3_IN_5, once, row))
    kinds = _put_first(kinds, RUN_3_IN_4, _anchors(RUN_3_IN_4, once, row))
    kinds = _put_first(kinds, SET_3, _anchors(SET_3, once, row))
    kinds = _put_first(kinds, RUN_3, _anchors(RUN_3, once, row))
    kinds = _put_first(kinds, RUN_4_IN_5, _anchors(RUN_4_IN_5, once, row))
    kinds = _put_first(kinds, SET_4, _anchors(SET_4, once, row))
    kinds = _put_first(kinds, RUN_4, _anchors(RUN_4, once, row))
    return _put_first(kinds, RUN_5, _anchors(RUN_5, once, row))


def _put_first(kinds: i64, kind: i64, anchors: i64) -> i64:
    """Arithmetic, not a choice: the processor cannot guess which kinds are there."""
    found: i64 = anchors != 0
    return (kinds << 4 * found) | (kind & -found)


def _piece_at(kind: i64, anchor: i64, once: i64, row: i64) -> i64:
    """The tiles of a piece. A meld takes every held tile that fits it.

    That is safe: if another meld wanted the tile, the open place just moves to that meld.
    """
    if kind == SET_3:
        return column(anchor) ^ anchor
    if kind in (SET_2, SET_4):
        return column(anchor) & once
    return fold(row & (anchor * ((1 << _length(kind)) - 1)))


def leftovers(once: i64, twice: i64, high: i64, room: i64, need: i64, wanted: i64) -> i64:
    """Those of ``wanted`` of which a copy can be left over while ``need`` tiles are covered.

    For `ANY` this is always exact. For faces it is exact unless more than ``need`` can be covered,
    and then any tile could be left over.
    """
    return _search(once, twice, high, room, need, wanted, 0, -1)


def _search(
    once: i64, twice: i64, high: i64, room: i64, need: i64, wanted: i64, kind: i64, later: i64
) -> i64:
    """Lay pieces in order of kind, then of anchor, so that no layout is tried twice.

    No layout is lost: lay its melds earliest piece first. Each one takes tiles from the others,
    which can only move them to a later kind.
    """
    wanted &= once | ANY
    if need <= 0 or not wanted:
        return wanted
    found: i64 = 0
    row = stretch(once, high)
    while kind < SINGLE:
        ceiling: i64 = _CEILINGS[kind * _ROOMS + room]
        if ceiling < need:
            return found
        starts = _anchors(kind, once, row) & later
        if starts:
            length, tiles = _length(kind), _tiles(kind)
            while starts and length <= room:
                anchor = starts & -starts
                starts ^= anchor
                piece = _piece_at(kind, anchor, once, row)
                found |= _search(
                    (once & ~piece) | twice,
                    twice & ~piece,
                    high,
                    room - length,
                    need - tiles,
                    wanted ^ found,
                    kind,
                    -anchor,
                )
                if found == wanted:
                    return found
        kind += 1
        later = -1
    # Any tile starts a meld of its own, so single tiles need no search.
    if need * SMALLEST_MELD > room:
        return found
    held = count_bits(once) + count_bits(twice)
    if held < need:
        return found
    return wanted if held > need else found | (wanted & ANY)


def most_covered(once: i64, twice: i64, high: i64, room: i64, beat: i64) -> i64:
    """The most tiles that pieces can cover, or ``beat`` if they cannot cover more than that."""
    held = count_bits(once) + count_bits(twice)
    return _most(once, twice, high, room, held, beat, _kinds_in(once, high), -1)


def _most(
    once: i64, twice: i64, high: i64, room: i64, held: i64, beat: i64, kinds: i64, later: i64
) -> i64:
    """Lays pieces as `_search` does, and raises its aim with each layout that it finds.

    ``held`` is the tiles not yet counted as covered, which bounds what is still to gain. If a
    piece took more tiles than its kind has, they stay in ``held``: they are covered all the same.
    """
    row = stretch(once, high)
    while True:
        kind = kinds & 15
        ceiling: i64 = _CEILINGS[kind * _ROOMS + room]
        ceiling = min(ceiling, held)
        if ceiling <= beat:
            return beat
        if kind == SINGLE:  # Any tile starts a meld of its own.
            return ceiling
        if kind == RUN_2_IN_3:  # Small pieces often reach the ceiling just as they come.
            beat = max(beat, min(ceiling, _twos(once, twice, high, room)))
            if beat == ceiling:
                return beat
        length, tiles = _length(kind), _tiles(kind)
        starts = _anchors(kind, once, row) & later
        while starts and length <= room:
            anchor = starts & -starts
            starts ^= anchor
            piece = _piece_at(kind, anchor, once, row)
            beat = tiles + _most(
                (once & ~piece) | twice,
                twice & ~piece,
                high,
                room - length,
                held - tiles,
                max(0, beat - tiles),
                kinds,
                -anchor,
            )
            if beat == ceiling:
                return beat
        kinds >>= 4
        later = -1


def _twos(once: i64, twice: i64, high: i64, room: i64) -> i64:
    """What small pieces cover with no search: each is the first two at hand, or else one tile.

    It counts that one tile even if none is left.
    """
    covered: i64 = 0
    while room >= SMALLEST_MELD:
        row = stretch(once, high)
        firsts = _anchors(RUN_2_IN_3, once, row) | _anchors(SET_2, once, row)
        first = firsts & -firsts
        seconds = (row & (first * 0b110)) | (once & column(first) & -(first << 1))
        piece = first | fold(seconds & -seconds)
        once, twice = (once & ~piece) | twice, twice & ~piece
        found: i64 = first != 0
        covered += 1 + found
        room -= SMALLEST_MELD
    return covered


def meldable(once: i64, high: i64, wilds: i64) -> i64:
    """The faces that lie in some meld with the help of ``wilds`` wilds.

    Three places are enough to look at: every tile of a longer meld lies in three of its places.
    """
    if wilds > 1:
        return once
    row = stretch(once, high)
    second = next_lane(once)
    third = next_lane(second)
    fourth = next_lane(third)
    if wilds:
        near = row & ((row >> 1) | (row >> 2))
        close = row & (row >> 1)
        in_runs = near | (close << 1) | ((row & (row >> 2)) << 2)
        return fold(in_runs) | (once & (second | third | fourth))
    runs = row & (row >> 1) & (row >> 2)
    in_sets = once & ((second & third) | (fourth & (second | third)))
    return fold(runs | (runs << 1) | (runs << 2)) | in_sets
