from collections import Counter
from functools import partial
from itertools import cycle, islice, permutations
from random import Random

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

import okey_rules as okey
from okey_rules import Hand, Rules, Tile, arrange, testing, wild_for
from tests.benchmarks.inputs import dense_hands, random_hands, winning_hands
from tests.oracles import hands as oracle
from tests.oracles.hands import check_group, least_left
from tests.support import cases, cases_up_to, examples

rules = st.just(Rules()) | testing.rules()
patterns = st.sampled_from([None, "melds", "pairs"])


@given(cases(14), rules)
def test_wins_and_their_layouts(case, rules):
    expected = oracle.winning_patterns(*case, rules.high_one)
    win = okey.solve(*case, rules=rules)
    assert okey.is_winning(*case, rules=rules) is (win is not None) is bool(expected)
    if win:
        oracle.check_win(win, *case, rules.high_one)
        assert rules.points(win.pattern) == max(map(rules.points, expected))


@given(st.data(), rules, patterns)
def test_every_built_win_wins(data, rules, pattern):
    case = data.draw(testing.winning_hands(rules=rules, pattern=pattern))
    assert oracle.winning_patterns(*case, rules.high_one) >= {pattern} - {None}
    assert okey.distance(*case, rules=rules, pattern=pattern) == 0
    oracle.check_win(okey.solve(*case, rules=rules), *case, rules.high_one)


@given(cases(15), rules)
def test_winning_discards(case, rules):
    found = okey.winning_discards(*case, rules=rules)
    assert list(found.items()) == list(oracle.finishes(*case, rules).items())


@given(cases(14) | cases(15) | cases_up_to(15), rules, patterns)
def test_no_win_is_nearer_than_the_distance_and_one_from_the_box_is_that_near(case, rules, pattern):
    hand, indicator = case
    distance = okey.distance(*case, rules=rules, pattern=pattern)
    assert distance == oracle.distance(*case, rules.high_one, pattern)

    hint = okey.nearest(*case, rules=rules, pattern=pattern)
    assert len(hint.missing) == distance
    assert max(Counter([*hand, *hint.missing, indicator]).values()) <= 2
    assert Counter(hint.spare) <= Counter(hand)
    target = Counter(hand) - Counter(hint.spare) + Counter(hint.missing)
    oracle.check_win(hint.win, list(target.elements()), indicator, rules.high_one)
    assert pattern in (None, hint.win.pattern)


def lowering(distance, hand, indicator):
    now = distance(hand, indicator)
    return tuple(t for t in oracle.in_box(hand, indicator) if distance(hand + t, indicator) < now)


@examples(0.1)
@given(cases(14), rules)
def test_improving_tiles(case, rules):
    expected = lowering(lambda *case: oracle.distance(*case, rules.high_one), *case)
    assert okey.improving(*case, rules=rules) == expected


@given(cases(14), rules, patterns)
def test_improving_tiles_are_those_that_lower_the_distance(case, rules, pattern):
    expected = lowering(lambda *case: okey.distance(*case, rules=rules, pattern=pattern), *case)
    assert okey.improving(*case, rules=rules, pattern=pattern) == expected


@examples(0.2)
@given(cases(14), rules, patterns)
def test_waits(case, rules, pattern):
    hand, indicator = case
    wanted = {pattern} if pattern else {"melds", "pairs"}
    expected = tuple(
        tile
        for tile in oracle.in_box(*case)
        if any(
            wanted & oracle.winning_patterns(hand + tile - discard, indicator, rules.high_one)
            for discard in hand + tile
        )
    )
    assert okey.waits(*case, rules=rules, pattern=pattern) == expected


def check_ranking(hand, indicator, seen=(), **options):
    rules, pattern = options.get("rules", Rules()), options.get("pattern")
    gone = Counter([*hand, indicator, *seen])
    expected = []
    for tile in set(hand):
        kept = hand - tile
        helps = okey.improving(kept, indicator, **options)
        wins = oracle.winning_patterns(kept, indicator, rules.high_one)
        is_wild = tile == oracle.wild_of(indicator)
        points = max(
            (rules.points(won, is_wild) for won in wins if pattern in (None, won)), default=0
        )
        points *= oracle.stakes(indicator, rules)
        away, outs = okey.distance(kept, indicator, **options), sum(2 - gone[t] for t in helps)
        option = okey.DiscardOption(tile, away, points, helps, outs)
        expected.append(((away, -points, -outs, is_wild, tile.id), option))
    ranked = okey.rank_discards(hand, indicator, seen=seen, **options)
    assert list(ranked) == [option for _, option in sorted(expected)]


@given(cases(15), rules, patterns, st.randoms(use_true_random=False))
def test_ranking_equals_the_plain_loop(case, rules, pattern, rng):
    unseen = Counter(oracle.TILES * 2) - Counter([*case[0], case[1]])
    seen = Random(rng.random()).sample(list(unseen.elements()), rng.choice([0, 10, 60]))
    check_ranking(*case, tuple(seen), rules=rules, pattern=pattern)


def nearly_won(rng, size):
    """Built wins with a few tiles changed."""
    for hand, indicator in winning_hands(rng):
        tiles = rng.sample(list(hand), rng.randint(11, 13))
        while len(tiles) < size:
            tiles.append(rng.choice(oracle.in_box(tiles, indicator)))
        yield Hand(tiles), indicator


def in_bulk(hands, size, count):
    """More hands than Hypothesis has time for, under each kind of option in turn."""
    options = [{}, {"pattern": "melds"}, {"rules": Rules(high_one=False)}, {"pattern": "pairs"}, {}]
    return zip(islice(hands(Random(1), size), count), cycle(options))


kinds_of_hand = pytest.mark.parametrize("hands", [random_hands, dense_hands, nearly_won])


@kinds_of_hand
@pytest.mark.long
def test_improving_tiles_in_bulk(hands):
    for case, options in in_bulk(hands, 14, 100):
        expected = lowering(partial(okey.distance, **options), *case)
        assert okey.improving(*case, **options) == expected


@kinds_of_hand
@pytest.mark.long
def test_ranking_in_bulk(hands):
    for case, options in in_bulk(hands, 15, 25):
        check_ranking(*case, **options)


@pytest.mark.parametrize("goal", ["tiles", "points"])
@pytest.mark.parametrize("hands", [random_hands, dense_hands])
def test_small_arrangements_in_bulk(hands, goal):
    for size in range(2, 12):
        for case, options in in_bulk(hands, size, 15):
            check_arrangement(*case, options.get("rules", Rules()), goal)


@given(cases_up_to(16) | cases(14), rules, st.sampled_from(["tiles", "points"]))
def test_arrangements(case, rules, goal):
    check_arrangement(*case, rules, goal)


@examples(0.1)
@given(cases(22), st.sampled_from(["tiles", "points"]))
def test_the_largest_arrangements(case, goal):
    check_arrangement(*case, Rules(), goal)


def check_arrangement(hand, indicator, rules, goal):
    best = okey.arrange(hand, indicator, rules=rules, goal=goal)
    laid = [tile for group in best.groups for tile in group.tiles]
    faces = [face for group in best.groups for face in group.faces]
    assert Hand([*laid, *best.leftover]) == hand
    assert len(best.leftover) == len(hand) - len(laid)
    assert best.points == oracle.worth_of(faces, "points")
    assert oracle.worth_of(faces, goal) == oracle.best_arrangement(
        hand, indicator, rules.high_one, goal
    )
    for group in best.groups:
        oracle.check_group(group, indicator, rules.high_one)
        assert group.kind != "pair"
    firsts = [group.faces[0] for group in best.groups]
    assert firsts == sorted(firsts)
    for first, second in permutations(best.groups, 2):
        assert first.faces + second.faces not in oracle.MELDS[rules.high_one], "runs are joined"


@given(cases_up_to(16), st.booleans(), st.sampled_from(["melds", "pairs"]))
@example((Hand("R2 Y2 B2 K2 K10"), Tile.K9), True, "melds")
@example((Hand("R2 R2 R3 R4 Y2 B2 K2 K10"), Tile.K9), True, "melds")
@example((Hand("R2 R2 K10"), Tile.K9), True, "pairs")
@example((Hand("R2 R2 B12 K10 K10"), Tile.K9), True, "pairs")
def test_the_least_left_over(case, high_one, pattern):
    hand, indicator = case
    best = arrange(*case, rules=Rules(high_one=high_one), goal="leftover", pattern=pattern)
    left = sum(tile.number or wild_for(indicator).number for tile in best.leftover)
    assert left == least_left(hand, indicator, high_one, pattern)
    assert Hand([*best.leftover, *(tile for it in best.groups for tile in it.tiles)]) == hand
    for group in best.groups:
        check_group(group, indicator, high_one)
