"""One call that says whether a hand wins, and which rule it breaks."""

import pickle
from collections import Counter
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

import okey_rules as okey
from okey_rules import Hand, HandError, NotationError, Rules, Tile, check_hand, describe, okey101
from okey_rules.render import svg, text
from tests.oracles import hands as oracle
from tests.support import cases, refused

WRAPS = "R1 R2 R3 Y7 B7 K7 B13 B1 B2 K2 K3 okey K5 K6"
JOKER = "R1 R2 R3 Y7 B7 K7 B11 B12 B13 K2 K3 J K5 K6"
HIGH_ONE = "R1 R2 R3 Y7 B7 K7 B12 B13 B1 K2 K3 K4 K5 K6"
STRICT = Rules(high_one=False)


def misread(rng):
    """A hand of runs that may wrap, sets or pairs, with wilds and false jokers in any place."""
    while True:
        indicator, faces = rng.choice(oracle.FACES), []
        if rng.random() < 0.1:
            faces = 2 * rng.sample(oracle.FACES, 7)
        while left := 14 - len(faces):
            size = rng.choice([it for it in (3, 3, 4, 5, 7, left) if left - it not in (1, 2)])
            size, first = min(size, left), rng.choice([11, 12, 13, *range(1, 14), *range(1, 9)])
            if size <= 4 and rng.random() < 0.3:
                faces += [f"{color}{first}" for color in rng.sample("RYBK", size)]
            else:
                color = rng.choice("RYBK")
                faces += [f"{color}{(first - 1 + at) % 13 + 1}" for at in range(size)]
        wild = oracle.wild_of(indicator)
        tiles = ["J" if face == wild else face for face in faces]
        for at in rng.sample(range(14), rng.choice([0, 0, 1, 2, 3, 4])):
            tiles[at] = rng.choice([wild, "J"])
        tiles += rng.sample(oracle.TILES, rng.randrange(2))
        if max(Counter([*tiles, indicator]).values()) <= 2:
            return tiles, indicator, rng.random() < 0.5


def codes_agree(tiles, indicator, high_one):
    report = check_hand(tiles, indicator, rules=Rules(high_one=high_one))
    codes = sorted(problem.code for problem in report.problems)
    assert codes == sorted(oracle.misreadings(tiles, indicator, high_one)), (tiles, indicator)
    for problem in report.problems:
        assert problem.tiles
        assert not Counter(problem.tiles) - Counter(tiles)
    return codes


@given(st.randoms(use_true_random=True))
def test_the_problems_are_those_that_brute_force_finds(rng):
    codes_agree(*misread(rng))


def test_each_problem_is_found_often_in_hands_that_are_built_to_have_it():
    rng = Random(1)
    found = Counter(code for _ in range(600) for code in codes_agree(*misread(rng)))
    assert len(found) == 3
    assert min(found.values()) >= 15


@given(cases(14) | cases(15))
def test_the_verdict_is_the_oracles(case):
    hand, indicator = case
    report = check_hand(hand, indicator)
    kept = hand - report.discard if len(hand) == 15 else hand
    assert report.distance == oracle.distance(hand, indicator) == oracle.distance(kept, indicator)
    assert bool(report) == report.wins == bool(oracle.winning_patterns(kept, indicator))
    assert (report.win is None, report.nearest is None) == (not report, report.wins)
    finishes = oracle.finishes(hand, indicator, okey.STANDARD) if len(hand) == 15 else None
    assert report.winning_discards == finishes
    assert pickle.loads(pickle.dumps(report)) == report


@pytest.mark.parametrize(
    ("tiles", "rules", "english", "turkish"),
    [
        (WRAPS, Rules(), "Blue 13, blue 1, blue 2: A 1 after 13", "Mavi 13, mavi 1, mavi 2"),
        (JOKER, Rules(), "plays only as yellow 2", "yalnızca sarı 2 sayılır"),
        (HIGH_ONE, STRICT, "Blue 12, blue 13, blue 1: A 1 may not", "Mavi 12, mavi 13, mavi 1"),
        (WRAPS, STRICT, "Blue 13, blue 1, blue 2: A 1 may not", "Mavi 13"),
        (HIGH_ONE.replace("B12 B13 B1", "B13 Y2 B2"), Rules(), "13, the wild, blue 2", "13, okey"),
        (f"{WRAPS} R9", Rules(), "No discard wins. Blue 13", "Hangi taş"),
        (f"{HIGH_ONE} R9", Rules(), "Discarding red 9 wins. A win with melds", "Kırmızı 9"),
        (HIGH_ONE.replace("K4", "R9"), Rules(), "Missing: black 4", "siyah 4"),
        (HIGH_ONE.replace("K4", "Y9 R9"), Rules(), "leaves you 1 tile from", "1 taş"),
    ],
)
def test_a_report_in_words(tiles, rules, english, turkish):
    report = check_hand(tiles, "Y1", rules=rules)
    assert english in describe(report)
    assert turkish in describe(report, "tr")


def test_a_report_draws_itself_with_its_cause():
    report = check_hand(WRAPS, "Y1")
    assert report._repr_svg_() == svg(report)
    assert ">B13 B1 B2: A 1 after 13 ends the run.<" in svg(report)
    assert text(report).startswith("Does not win: 1 tile away. B13 B1 B2: ")
    assert ">Wins with melds after discarding R9<" in svg(check_hand(f"{HIGH_ONE} R9", "Y1"))


@pytest.mark.parametrize("call", [check_hand, okey101.check_hand], ids=["classic", "101"])
def test_bad_input_is_an_error_and_never_a_losing_hand(call):
    for tiles, kind, code in [
        ("", HandError, "wrong_count"),
        (HIGH_ONE.replace("R1 R2", "Y1 Y1"), HandError, "third_copy"),
        (HIGH_ONE.replace("R2", "joker"), NotationError, "ambiguous_tile"),
        (HIGH_ONE.replace("R2", "R2*"), NotationError, "wrong_wild"),
    ]:
        with refused(kind, code):
            call(tiles, "Y1")
    with refused(TypeError, "wrong_type", "Rules"):
        call(HIGH_ONE, "Y1", rules=okey101.STANDARD if call is check_hand else okey.STANDARD)


def test_a_report_of_okey_101():
    report = okey101.check_hand("R11 R12 R13 Y11 Y12 Y13 B9 B11 okey K2 K2", "K9")
    assert (bool(report), report.to_open, report.wild) == (True, (101, 5), Tile.K10)
    assert (report.melds.points, report.melds.leftover) == (102, Hand("K2 K2"))
    assert (report.melds.opens, report.pairs.opens) == (True, False)
    assert describe(report) == "Opens with melds (102 points)."
    assert "Opens with melds" in report._repr_svg_()
    assert not okey101.check_hand(report.tiles, "K9", rules=okey101.Rules(opening_points=103))


def test_melds_that_leave_only_the_discard_open_below_the_threshold():
    low = " ".join(f"{color}{n}" for color in "RRYYBBK" for n in (1, 2, 3))
    report = okey101.check_hand(f"{low} K13", "K9")
    assert (report.melds.opens, report.melds.points, report.pairs.opens) == (True, 42, True)
    assert not okey101.check_hand(f"{low[3:]} K12 Y9", "K9").melds.opens


@pytest.mark.parametrize(
    ("tiles", "told"),
    [
        ("R1 R1 R3 R3 Y5 Y5 B7 B7 K2 K2 K13", "Opens with pairs (5 pairs)."),
        (
            "R11 R12 R13 " * 2 + "Y11 Y12 Y13 " * 2 + "K1",
            "Opens with melds (144 points) or with pairs (6 pairs).",
        ),
        ("R1 R2 R3 K13", "Does not open: 6 points, 0 pairs."),
        (
            " ".join(f"{it}1 {it}2 {it}3" for it in "RRYYBBK") + " K13",
            "Opens with melds, by going out: 42 points.",
        ),
    ],
    ids=range(4),
)
def test_a_report_of_okey_101_in_words(tiles, told):
    assert describe(okey101.check_hand(tiles, "K9")) == told
