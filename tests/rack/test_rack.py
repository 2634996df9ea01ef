"""Under K9, K10 is wild."""

import json
import pickle
from collections import Counter
from functools import partial

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from okey_rules import (
    FormatError,
    Hand,
    HandError,
    OkeyError,
    Rack,
    Rules,
    arrange,
    check_groups,
    is_winning,
    okey101,
    testing,
)
from tests.oracles.hands import wild_of
from tests.oracles.okey101 import groups_in
from tests.support import JUNK, MELDS, PAIRS, cases, cases_up_to, examples, refused

PATTERNS = st.sampled_from(["melds", "pairs"])


def rack(*rows):
    return Rack(
        [None if it == "." else it for row in rows for it in row.split()], len(rows[0].split())
    )


def lying(rack):
    return " | ".join(map(" ".join, rack.groups()))


def test_a_new_rack_keeps_the_order_given():
    assert Rack.of("J R2 R1", width=2) == rack("J R2", "R1 .")
    assert (Rack.of(Hand(JUNK)).rows, len(Rack.of(JUNK).slots)) == (2, 30)


def test_groups_end_at_gaps_and_at_the_end_of_a_row():
    assert lying(rack("R1 . R2 R3", "R4 . . J")) == "R1 | R2 R3 | R4 | J"


@pytest.mark.parametrize(
    ("before", "source", "target", "after"),
    [
        (["R1 R2 . ."], 0, 3, [". R2 . R1"]),
        (["R1 R2 R3 ."], 0, 1, ["R2 R1 R3 ."]),
        (["R1 R2 R3 ."], 1, 1, ["R1 R2 R3 ."]),
        (["R1 R2 R3 . J"], 4, 1, ["R1 J R2 R3 ."]),
        ([". R1 R2 R3", "J . . ."], 4, 3, ["R1 R2 R3 J", ". . . ."]),
        (["R1 R2 R3", ". . J"], 5, 1, ["R1 J R2", "R3 . ."]),
    ],
)
def test_neighbours_make_room(before, source, target, after):
    assert rack(*before).move(source, target) == rack(*after)


def test_after_a_turn_what_stays_keeps_its_slot_and_the_new_tile_stands_apart():
    before = rack("R1 R2 R3 . R2 . Y5", ". . . . . . J")
    assert before.sync("R1 R2 R3 Y5 J K1") == rack("R1 R2 R3 . . . Y5", ". . . . K1 . J")
    assert rack("R1 R2 .").sync("R1 R2 J") == rack("R1 R2 J")


@given(cases_up_to(22), st.integers(1, 3), st.integers(0, 8), st.data())
def test_no_tile_is_ever_lost_or_doubled(case, rows, more, data):
    hand, indicator = case
    now = Rack.of(hand, rows, -(-22 // rows) + more)
    for step in data.draw(st.lists(st.sampled_from(["move", "sync", "sort"]), max_size=6)):
        before = now
        if step == "move" and hand:
            source = data.draw(st.sampled_from([at for at, it in enumerate(now.slots) if it]))
            target = data.draw(st.integers(0, len(now.slots) - 1))
            now = now.move(source, target)
            assert now.slots[target] is before.slots[source]
        elif step == "sync":
            hand, indicator = data.draw(cases_up_to(22))
            now = now.sync(hand)
            stayed = [
                new for old, new in zip(before.slots, now.slots, strict=True) if new and old is new
            ]
            assert Counter(stayed) == Counter(before.hand) & Counter(hand)
        elif step == "sort":
            rules = data.draw(st.sampled_from([Rules(), Rules(high_one=False), okey101.STANDARD]))
            now = now.sorted(indicator, data.draw(PATTERNS), rules=rules)
        assert Counter(filter(None, now.slots)) == Counter(hand)
        assert (now.rows, now.width) == (before.rows, before.width)
        assert (
            Rack.from_json(now.to_json())
            == pickle.loads(pickle.dumps(now))
            == eval(repr(now))
            == now
        )


@pytest.mark.parametrize(
    ("hand", "options", "groups"),
    [
        ("R9 K9 Y3 Y2 B1 B2 B3 K13 R5", {}, "B1 B2 B3 | Y2 Y3 | R9 K9 | R5 K13"),
        ("R13 R1 Y4 Y6 B8", {}, "R13 R1 | Y4 Y6 | B8"),
        ("R13 R1 Y4 Y6 B8", {"rules": Rules(high_one=False)}, "Y4 Y6 | R1 R13 B8"),
        ("J K11 R1", {}, "J K11 | R1"),
        ("R1 R1 R2 R3 Y5 K10", {"pattern": "pairs"}, "R1 R1 | Y5 K10 | R2 R3"),
        (f"{MELDS} R4", {}, "R2 R3 R4 | Y2 Y3 Y4 Y5 Y6 | Y7 B7 K7 | B12 B13 B1 | R1"),
        ("R5 K10 K10", {}, "R5 K10 K10"),
    ],
)
def test_sorting_puts_groups_first_then_pieces_then_the_rest(hand, options, groups):
    found = Rack.of(hand, rows=1, width=30).sorted("K9", **options).groups()
    assert list(map(Hand, found)) == list(map(Hand, groups.split("|")))


def test_finished_groups_keep_their_gaps_where_not_all_fit():
    tight = Rack.of("R1 R2 R3 Y5 Y6 Y7 B1 B2 K5 K6 R13", rows=1, width=13).sorted("K9")
    assert lying(tight) == "R1 R2 R3 | Y5 Y6 Y7 | B1 B2 K5 K6 R13"


def test_a_run_longer_than_a_row_is_cut_into_runs():
    run = [f"R{number}" for number in (*range(1, 14), 1)]
    assert check_groups(Rack.of(run, width=11).sorted("K9").groups(), "K9")


@given(testing.winning_hands(), PATTERNS, st.booleans(), st.integers(12, 15))
def test_a_hand_that_wins_passes_as_it_lies(case, pattern, high_one, width):
    (hand, indicator), rules = case, Rules(high_one=high_one)
    groups = Rack.of(hand, width=width).sorted(indicator, pattern, rules=rules).groups()
    assert bool(check_groups(groups, indicator, rules=rules)) == is_winning(*case, rules=rules)


def check_opens(hand, indicator, pattern, mark=101):
    rules = okey101.Rules(players=2, opening_points=mark)
    state = okey101.GameState.from_position(
        indicator=indicator, hands=[hand, None], to_move=0, rules=rules
    )
    wild, sizes = wild_of(indicator), [2] if pattern == "pairs" else range(3, 14)
    finished = [
        group
        for group in Rack.of(hand).sorted(indicator, pattern, rules=rules).groups()
        if len(group) in sizes
        and any(
            len(it.tiles) == len(group) for it in groups_in(tuple(sorted(map(str, group))), wild)
        )
    ]
    can_open = any(
        isinstance(it, okey101.Lay) and len(it.group.tiles) in sizes for it in state.legal_actions()
    )
    assert bool(okey101.check_opening(state.view(0), finished)) == can_open
    return can_open


@examples(0.5)
@given(cases(22), PATTERNS)
def test_a_hand_that_can_open_passes_on_its_finished_groups(case, pattern):
    best = okey101.best_opening(*case).points
    check_opens(*case, pattern, mark=max(1, best))


@pytest.mark.parametrize(
    ("hand", "pattern"),
    [
        (f"{PAIRS} R2 R2 Y4 Y4 B6 B6 K8 K8", "pairs"),
        ("R1 R2 R3 Y1 Y2 Y3 B1 B2 B3 K1 K2 K3 R4 Y4 B4 R5 Y5 B5 R6 Y6 B6 K6", "melds"),
        ("R1 R2 R3 Y1 Y2 Y3 B1 B2 B3 K1 K2 K3 R1 R2 R3 Y1 Y2 K10 B1 B2 K10 K13", "melds"),
    ],
)
def test_a_full_hand_keeps_a_tile_to_discard_and_may_go_out_below_the_mark(hand, pattern):
    assert check_opens(Hand(hand), "K9", pattern)


@pytest.mark.parametrize(
    ("call", "kind", "code", "message"),
    [
        (lambda: Rack.of(JUNK, width=6), HandError, "too_many_tiles", "14 tiles do not fit"),
        (lambda: rack(". .").sync("R1 R2 R3"), HandError, "too_many_tiles", "of 2 slots"),
        (lambda: Rack.of("R1 R1 R1"), HandError, "third_copy", "R1"),
        (lambda: Rack.of("", rows=-1, width=-1), OkeyError, "bad_argument", "-1 rows"),
        (lambda: Rack.of("", width=10**9), OkeyError, "bad_argument", "1 to 1,000 slots"),
        (lambda: Rack([None] * 3, 2), OkeyError, "bad_argument", "whole rows of 2"),
        (lambda: rack("R1 .").move(1, 0), OkeyError, "bad_argument", "slot 1 has no tile"),
        (lambda: rack("R1 .").move(0, -1), OkeyError, "bad_argument", "0 to 1, not -1"),
        (lambda: rack("R1 .").move("0", 1), TypeError, "wrong_type", "slot"),
        (lambda: rack("R1 .").sorted("K9", "runs"), OkeyError, "unknown_name", "runs"),
        (lambda: arrange("R1", "K9", pattern=None), OkeyError, "unknown_name", "None"),
    ],
)
def test_bad_input_is_refused(call, kind, code, message):
    with refused(kind, code, message):
        call()


@pytest.mark.parametrize(
    ("change", "code", "path"),
    [
        ({"kind": "view"}, "wrong_kind", "$.kind"),
        ({"version": 2}, "unknown_version", "$.version"),
        ({"rows": 1}, "unknown_field", "$"),
        ({"width": 0}, "bad_field", "$.width"),
        ({"slots": ["R1", "r1"]}, "bad_field", "$.slots[1]"),
        ({"slots": ["R1", None, None]}, "bad_field", "$.slots"),
        ({"slots": ["R1"] * 4}, "bad_field", "$.slots"),
    ],
)
def test_a_damaged_document_is_refused_with_its_path(change, code, path):
    with refused(FormatError, code, f"{path}:"):
        Rack.from_json(json.dumps(rack("R1 .").to_dict() | change))


def test_the_repr_of_a_rack_pastes_back():
    rack = Rack(["R1", None, "J", None], width=2)
    assert eval(repr(rack)) == rack


@pytest.mark.parametrize(
    ("before", "hand", "after"),
    [
        ("R5 R6 R7 R8 - R8 Y8 B8", "R8 Y8 B8", "- - - - - R8 Y8 B8"),
        ("R5 R6 R7 R8 - R8 Y8 B8", "R5 R6 R7 R8", "R5 R6 R7 R8 - - - -"),
        ("R5 Y5 B5 - R6 Y6 B6 - R5 R6", "R5 R6", "- - - - - - - - R5 R6"),
        ("R5 R6 R7 - R5 Y5 - R6 Y6 - R7 Y7", "R5 R6 R7", "R5 R6 R7 - - - - - - - - -"),
    ],
)
def test_stretches_that_have_left_whole_go_first(before, hand, after):
    old, new = ([None if it == "-" else it for it in row.split()] for row in (before, after))
    assert Rack(old, len(old)).sync(hand) == Rack(new, len(new))


def test_of_two_copies_the_one_that_fits_its_neighbours_least_goes():
    rack = Rack(["Y1", "R5", "K9", None, "R4", "R5", "R6"], 7)
    assert rack.sync(rack.hand - "R5").slots == ("Y1", None, "K9", None, "R4", "R5", "R6")


def test_one_particular_copy_is_removed_and_a_tile_is_inserted_where_it_is_dropped():
    rack = Rack(["R5", "R6", "R5", None], 4)
    assert rack.remove(2).slots == ("R5", "R6", None, None)
    assert rack.insert(0, "R4").slots == ("R4", "R5", "R6", "R5")
    with refused(OkeyError, "bad_argument", "slot 3 has no tile to remove"):
        rack.remove(3)
    with refused(OkeyError, "third_copy"):
        rack.insert(3, "R5")
    with refused(OkeyError, "too_many_tiles"):
        rack.insert(0, "R4").insert(0, "R3")


def test_more_tiles_than_a_classic_hand_need_their_rules():
    tiles = "R12 R13 R1 Y1 Y4 Y7 Y10 B2 B5 B8 B11 K3 K6 K9 K12 R5"
    for call in (Rack.of(tiles).sorted, partial(arrange, tiles)):
        with refused(OkeyError, "bad_argument", "pass rules="):
            call("B12")
    assert arrange(tiles, "B12", rules=okey101.STANDARD).groups == ()


def test_a_view_gives_the_indicator_the_rules_and_the_twin():
    rules = okey101.Rules(twin_pairs="dealt")
    state = okey101.GameState.new(12, rules=rules)
    for view in map(state.view, range(4)):
        rack, twin = Rack.of(view.hand), view.seat == state.shown_by
        assert rack.sorted(view, "pairs") == rack.sorted(
            view.indicator, "pairs", rules=rules, twin=twin
        )
    with refused(OkeyError, "bad_argument", "its own rules"):
        rack.sorted(view, rules=Rules())


@given(cases(22))
@example((Hand("R1 R2 R3 Y4 Y5 Y6 R12 Y12 B12 K1 K2 K3 B6 B7 B8 B9 R7 R9 Y1 Y10 K6 K13"), "B3"))
def test_no_meld_is_cut_at_the_end_of_a_row(case):
    hand, indicator = case
    roomy, tight = (
        Rack.of(hand, 2, it).sorted(indicator, rules=okey101.STANDARD) for it in (40, 13)
    )
    rows = "|".join(f" {' '.join(map(str, tight.slots[at : at + 13]))} " for at in (0, 13))
    melds = [
        it for it in roomy.groups() if groups_in(tuple(sorted(map(str, it))), wild_of(indicator))
    ]
    if max(map(len, melds), default=0) <= 5:
        assert [it for it in melds if len(it) > 2 and f" {' '.join(it)} " not in rows] == []
