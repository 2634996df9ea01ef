import tracemalloc

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from okey_rules import GameState, Hand, HandError, OkeyError, Rules, Tile, arrays, testing
from okey_rules.adapters.pettingzoo import env
from tests.oracles import hands as oracle
from tests.support import JUNK, MELDS, PAIRS, any_state, cases, examples, refused

IDS = np.array([[tile.id for tile in Hand(tiles)] for tiles in (MELDS, JUNK, PAIRS)])


def as_arrays(listed):
    return [[tile.id for tile in hand] for hand, _ in listed], [it.id for _, it in listed]


@examples(0.5)
@given(st.lists(cases(14), min_size=1, max_size=4), st.booleans())
def test_wins_agree_with_the_oracle(listed, high_one):
    wins = arrays.is_winning(*as_arrays(listed), Rules(high_one=high_one))
    assert wins.dtype == bool
    assert wins.tolist() == [bool(oracle.winning_patterns(*case, high_one)) for case in listed]


@given(
    st.integers(0, 15),
    st.sampled_from([None, "melds", "pairs"]),
    testing.rules(),
    st.data(),
)
def test_distances_are_those_of_each_hand(size, pattern, rules, data):
    from okey_rules import distance

    listed = data.draw(st.lists(cases(size), min_size=1, max_size=4))
    expected = [distance(*case, rules=rules, pattern=pattern) for case in listed]
    assert arrays.distance(*as_arrays(listed), rules, pattern).tolist() == expected


@pytest.mark.parametrize(
    "ids",
    [
        IDS.tolist(),
        *(IDS.astype(kind) for kind in ("u1", "i1", ">i4", "u8", object)),
        np.asfortranarray(IDS),
        np.repeat(IDS, 2, axis=1)[:, ::-2],
        pd.DataFrame(IDS),
        pd.DataFrame(IDS).astype("Int64").values,
        np.ma.array(IDS),
    ],
)
@pytest.mark.parametrize("indicator", ["siyah 9", Tile.K9, 47, [47] * 3, pd.Series([47] * 3)])
def test_any_array_of_integers_is_taken(ids, indicator):
    assert arrays.is_winning(ids, indicator).tolist() == [True, False, True]


def test_no_rows_give_no_answers():
    assert arrays.is_winning([], "K9").shape == arrays.distance(IDS[:0], []).shape == (0,)


@pytest.mark.parametrize(
    ("tiles", "indicator", "code", "cause"),
    [
        ([53], 47, "bad_row", "53: tile ids run from 0 to 52"),
        ([-1], 47, "bad_row", "-1: tile ids"),
        ([256], 47, "bad_row", "256: tile ids"),
        ([52] * 3, 47, "third_copy", "3 copies of J"),
        ([47] * 2, 47, "third_copy", "2 copies of K9, but one of the two is the indicator"),
        ([], 52, "joker_indicator", "the indicator cannot be J"),
        ([], 303, "bad_row", "303: tile ids"),
    ],
)
@pytest.mark.parametrize("next_id", [0, 99])
def test_the_first_bad_row_is_named(tiles, indicator, code, cause, next_id):
    ids, indicators = np.tile(IDS, (1000, 1)), np.full(3000, 47)
    ids[2500, : len(tiles)], indicators[2500], ids[2501, 0] = tiles, indicator, next_id
    for call in (arrays.is_winning, arrays.distance):
        with refused(HandError, code, f"row 2500: {cause}"):
            call(ids, indicators)


def test_what_is_no_table_of_ids_is_refused():
    gap = IDS.astype(float)
    gap[1, 2] = np.nan
    for ids, code, cause in [
        (IDS[0], "wrong_count", "got the shape (14,)"),
        (IDS[:, 1:], "wrong_count", "a row of 14 ids"),
        ([[1] * 14, [1] * 13], "wrong_count", "row 1: 13 ids, but row 0 has 14"),
        (gap, "bad_row", "row 1: one of the ids is missing"),
        (pd.DataFrame(gap).astype("Int64").astype(object).values, "bad_row", "row 1: expected"),
        (np.ma.masked_equal(IDS, 4), "bad_row", "row 1: one of the ids is masked"),
        (IDS / 1, "wrong_type", "expected ids to be integers"),
        (IDS > 1, "wrong_type", "expected ids to be integers"),
    ]:
        with refused(OkeyError, code, cause):
            arrays.is_winning(ids, "K9")
    with refused(HandError, "wrong_count", "expected one indicator or 3"):
        arrays.distance(IDS, [47, 47])


def test_memory_grows_only_with_the_answers():
    ids = np.broadcast_to(IDS[1], (100_000, 14))
    tracemalloc.start()
    try:
        arrays.is_winning(ids, "K9")
        assert tracemalloc.get_traced_memory()[1] < len(ids) + 800_000 < ids.size * ids.itemsize
    finally:
        tracemalloc.stop()


def test_observations_and_masks_are_the_adapters():
    table = env()
    table.reset(seed=7)
    view, out = table.game_state.view(0, recall=True), np.ones((2, 39, 53), np.float32)
    assert arrays.observation(view, out=out[1]).base is out
    made = {"observation": out[1], "action_mask": arrays.action_mask(view)}
    np.testing.assert_equal(made, table.observe("player_0"))


@examples(0.3)
@given(any_state, st.sampled_from([0, 1, None]), st.booleans())
def test_the_compact_row_is_as_the_manual_says(state, seat, recall):
    view, players = state.view(seat, recall=recall), state.rules.players
    row, planes = arrays.compact(view), arrays.observation(view)
    seats = [((seat or 0) + place) % players for place in range(players)]
    assert (row.dtype, row.shape) == (np.uint8, arrays.shapes().compact)
    np.testing.assert_equal(row[:477].reshape(9, 53) / 2, planes[[0, *range(7, 15)]])
    tiles = [view.indicator, view.wild, *(view.discard_tops[other] for other in seats)]
    assert row[477:483].tolist() == [*(it.id if it else 255 for it in tiles), 255, 255][:6]
    holders = [view.current_player, view.dealer, view.shown_by]
    assert row[483:486].tolist() == [255 if it is None else seats.index(it) for it in holders]
    phase = ["show", "draw", "discard", "round_over", "game_over"].index(view.phase)
    assert row[486:490].tolist() == [phase, view.stock_size, players, recall]
    scores = [*(view.scores[other] for other in seats), 0, 0][:4]
    assert row[490:].view("<i2").tolist() == [*scores, view.turn, view.round_number]


def test_a_state_or_a_wrong_out_is_refused():
    state = GameState.new(7)
    for call in (arrays.observation, arrays.action_mask, arrays.compact):
        with refused(TypeError, "wrong_type", "a PlayerView"):
            call(state)
    with refused(OkeyError, "bad_argument", "uint8 array of shape (502,), not float64"):
        arrays.compact(state.view(0), out=np.zeros(502))
