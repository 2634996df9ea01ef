from hypothesis import assume, given
from hypothesis import strategies as st

import okey_rules as okey
from okey_rules import Color, Hand, Tile, testing
from tests.oracles.hands import in_box
from tests.support import cases, examples


@examples(0.5)
@given(cases(15), st.permutations(list(Color)), testing.rules())
def test_permuting_the_colours_changes_no_answer(case, colors, rules):
    swap = dict(zip(Color, colors, strict=True))

    def answers(paint):
        full, indicator = Hand(map(paint, case[0])), paint(case[1])
        hand = full - paint(next(iter(case[0])))
        back = {paint(tile): tile for tile in Tile}.get
        return (
            okey.is_winning(hand, indicator, rules=rules),
            okey.distance(full, indicator, rules=rules),
            set(map(back, okey.improving(hand, indicator, rules=rules))),
            set(map(back, okey.waits(hand, indicator, rules=rules))),
            set(map(back, okey.winning_discards(full, indicator, rules=rules))),
            {
                back(o.tile): (o.distance, o.outs)
                for o in okey.rank_discards(full, indicator, rules=rules)
            },
            len(okey.arrange(full, indicator, rules=rules).leftover),
            okey.arrange(full, indicator, rules=rules, goal="points").points,
        )

    assert answers(lambda tile: tile) == answers(
        lambda tile: Tile.of(swap[tile.color], tile.number) if tile.color else tile
    )


@given(cases(14))
def test_a_tile_swapped_for_a_wild_never_raises_the_distance(case):
    hand, indicator = case
    wild = okey.wild_for(indicator)
    assume(hand.count(wild) < 2)
    for tile in hand:
        assert okey.distance(hand - tile + wild, indicator) <= okey.distance(*case)


@given(cases(14), st.data())
def test_one_exchange_moves_the_distance_by_at_most_one(case, data):
    hand, indicator = case
    gained = data.draw(st.sampled_from(in_box(*case)))
    for tile in hand:
        assert abs(okey.distance(hand + gained - tile, indicator) - okey.distance(*case)) <= 1


@given(cases(14), testing.rules())
def test_distance_zero_is_winning(case, rules):
    assert (okey.distance(*case, rules=rules) == 0) == okey.is_winning(*case, rules=rules)
