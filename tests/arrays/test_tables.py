import copy
import pickle
import zlib
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from operator import sub

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from okey_rules import (
    GameState,
    HandError,
    IllegalActionError,
    NotationError,
    OkeyError,
    Rules,
    arrays,
    okey101,
    testing,
)
from okey_rules.arrays import Tables
from tests.okey101 import moments
from tests.support import any_state, examples, refused

ENDED = ("round_over", "game_over")
AUTO = 55


def view_of(state):
    return state.view(state.current_player, recall=True)


def ids_of(state, plays):
    view = view_of(state)
    ids = np.flatnonzero(arrays.action_mask(view)).tolist()
    if plays == "each":
        return ids
    has_plays = state.phase == "discard" and okey101.best_plays(view)
    return [it for it in ids if it < AUTO] + [AUTO] * bool(has_plays)


def rewards_of(before, after):
    """As the manual defines them."""
    rules, changes = after.rules, np.array(list(map(sub, after.scores, before.scores)), float)
    scoring = getattr(rules, "scoring", "leftovers")
    if scoring == "countdown":
        return np.where(changes, changes, -changes.sum() / np.count_nonzero(changes == 0))
    losses = -changes if scoring == "gains" else changes
    own = (losses + np.roll(losses, 2)) / 2 if rules.partners else losses
    return losses.mean() - own


def moved(state, id, plays):
    """The state after an id, and the rewards."""
    view, after = view_of(state), state
    is_auto = (plays, id) == ("auto", AUTO)
    for action in okey101.best_plays(view) if is_auto else [arrays.action_from_id(id, view)]:
        after = after.apply(action)
    return after, rewards_of(state, after)


def keen_ids(batch, rng):
    """Random legal ids, the highest more often: those are plays, takes and wins."""
    legal = [np.flatnonzero(row) for row in batch.legal_action_mask]
    return [ids[-1] if rng.random() < 0.4 else rng.choice(ids) for ids in legal]


def check_against_states(rules, seed, observe, skips, plays, steps):
    tables, rng = Tables(3, seed, rules, observe, skips, plays), np.random.default_rng(seed)
    encode = arrays.observation if observe == "planes" else arrays.compact
    batch, endings = tables.reset(), 0
    states = [tables.state(number) for number in range(3)]
    for _ in range(steps):
        ids = keen_ids(batch, rng)
        batch = tables.step(ids)
        for number, id in enumerate(ids):
            state, rewards = moved(states[number], id, plays)
            while skips and state.phase not in ENDED and len(only := ids_of(state, plays)) == 1:
                state, more = moved(state, only[0], plays)
                rewards += more
            assert batch.terminated[number] == (state.phase in ENDED)
            assert batch.rewards[number] == pytest.approx(rewards)
            if state.phase in ENDED:
                endings += 1
                state = tables.state(number)
                start = state.record().start
                assert (start.step, start.round_number, start.rules) == (0, 1, rules)
                assert start.hands != states[number].record().start.hands
            states[number] = state
            assert (tables.state(number), batch.current_player[number]) == (
                state,
                state.current_player,
            )
            assert np.array_equal(batch.observation[number], encode(view_of(state)))
            assert np.flatnonzero(batch.legal_action_mask[number]).tolist() == ids_of(state, plays)
    return endings


OPTIONS = st.integers(0, 2**32), st.sampled_from(["planes", "compact"]), st.booleans()


@examples(0.3)
@given(testing.rules(), *OPTIONS)
def test_each_classic_table_is_a_game_state(rules, seed, observe, skips):
    check_against_states(rules, seed, observe, skips, "each", 80)


@examples(0.3)
@given(testing.okey101_rules(), *OPTIONS, st.sampled_from(["each", "auto"]))
def test_each_table_of_101_is_a_game_state(rules, seed, observe, skips, plays):
    check_against_states(rules, seed, observe, skips, plays, 60)


@pytest.mark.parametrize(
    ("rules", "plays"),
    [
        (Rules(turn_limit=5, starting_score=10**6), "each"),
        (Rules(turn_limit=5, scoring="leftovers", bonus=10**5), "each"),
        (okey101.Rules(taking="free", giving_back_fine=10**5), "auto"),
    ],
    ids=["countdown", "leftovers", "101"],
)
def test_rounds_end_and_are_dealt_again_even_with_scores_too_large_for_a_row(rules, plays):
    assert check_against_states(rules, 7, "planes", True, plays, 60) >= 3


def test_a_deal_depends_on_the_seed_the_table_and_its_count_of_deals_alone():
    def starts(tables):
        return [tables.state(number).record().start for number in range(2)]

    few, many = (
        Tables(2, 7, Rules(turn_limit=1)),
        Tables(5, 7, Rules(turn_limit=1), "compact", True),
    )
    batch = few.reset()
    many.reset()
    first = starts(few)
    assert first == starts(many) != first[::-1]
    while not batch.terminated.all():
        batch = few.step((batch.legal_action_mask * (np.arange(111) != 108)).argmax(axis=1))
    many.reset()
    assert starts(few) == starts(many) != first


@pytest.mark.parametrize("options", [{}, {"rules": okey101.STANDARD, "plays": "auto"}])
def test_a_copy_goes_on_alike(options):
    tables, rng = Tables(4, "seed", skip_forced=True, **options), np.random.default_rng(0)
    batch = pickle.loads(pickle.dumps(tables)).reset()
    assert np.array_equal(batch.observation, tables.reset().observation)
    for step in range(60):
        if step % 25 == 0:
            copies = pickle.loads(pickle.dumps(tables)), copy.deepcopy(tables)
        ids = keen_ids(batch, rng)
        batch = tables.step(ids)
        assert all(all(map(np.array_equal, batch, it.step(ids))) for it in copies)


def test_reshaping_or_locking_a_batch_leaves_the_next_step_whole():
    tables, untouched = Tables(2, 7), Tables(2, 7)
    batch, _ = tables.reset(), untouched.reset()
    batch.observation.shape = (2, -1)
    batch.rewards.flags.writeable = False
    assert all(map(np.array_equal, tables.step([109] * 2), untouched.step([109] * 2)))


def test_a_bad_id_names_its_table_and_moves_none():
    tables = Tables(3, 7)
    with refused(OkeyError, "not_reset"):
        tables.step([109] * 3)
    tables.reset().legal_action_mask[:] = True
    for ids, kind, code, says in [
        ([109, 109, 106], IllegalActionError, "wrong_phase", "table 2: cannot draw"),
        ([109, -1, 109], NotationError, "bad_id", "table 1: -1"),
        ([111, 109, 109], NotationError, "bad_id", "table 0: 111"),
        ([109, 109], OkeyError, "bad_argument", "each of 3 tables"),
        ([109.0] * 3, TypeError, "wrong_type", "integers"),
        ([109, [109], 109], TypeError, "wrong_type", "integers"),
    ]:
        with refused(kind, code, says):
            tables.step(ids)
    assert [tables.state(number).step for number in range(len(tables))] == [0, 0, 0]


@pytest.mark.parametrize(
    ("arguments", "says"),
    [
        ({"count": 0}, "1 to 100,000"),
        ({"count": 10**9}, "1 to 100,000"),
        ({"observe": "pixels"}, "'planes' or 'compact'"),
        ({"plays": "auto"}, "only for Okey 101"),
    ],
)
def test_bad_arguments_are_refused(arguments, says):
    with refused(OkeyError, "bad_argument", says):
        Tables(**{"count": 2} | arguments)


@examples(0.5)
@given(any_state | moments.any_state, st.booleans())
def test_rows_expand_to_observations_and_ids_are_those_of_the_mask(state, recall):
    views = [state.view(seat, recall=recall) for seat in (None, *range(state.rules.players))]
    planes = arrays.expand([arrays.compact(view) for view in views], state.rules)
    for view, expanded in zip(views, planes, strict=True):
        assert np.array_equal(expanded, arrays.observation(view))
        assert np.array_equal(arrays.legal_ids(view), np.flatnonzero(arrays.action_mask(view)))


def test_expand_keeps_the_leading_axes_and_refuses_what_is_no_row():
    row = arrays.compact(GameState.new(7).view(0))
    assert arrays.expand(np.tile(row, (2, 3, 1))).shape == (2, 3, 39, 53)
    assert arrays.expand(np.empty((0, 945), np.uint8), okey101.STANDARD).shape == (0, 115, 53)
    with refused(OkeyError, "bad_argument", "rows of 945 bytes"):
        arrays.expand(row, okey101.STANDARD)
    with refused(HandError, "bad_row", "row 1: byte 477 cannot be 99"):
        arrays.expand([row, [*row[:477], 99, *row[478:]]])


@pytest.mark.parametrize(
    ("rules", "at", "value", "says"),
    [
        (Rules(), 488, 2, "number of players cannot be 2"),
        (Rules(turn_limit=10), 498, 11, "turn cannot be 11"),
        (Rules(), 499, 255, "turn cannot be -256"),
        (Rules(max_rounds=3), 500, 4, "round cannot be 4"),
        (Rules(), 500, 0, "round cannot be 0"),
        (okey101.Rules(players=3), 488, 4, "number of players cannot be 4"),
        (okey101.Rules(rounds=2), 500, 3, "round cannot be 3"),
    ],
)
def test_expand_refuses_a_row_of_other_rules(rules, at, value, says):
    rows = Tables(2, rules=rules, observe="compact").reset().observation
    rows[1, at] = value
    with refused(HandError, "bad_row", f"row 1: under these rules, the {says}"):
        arrays.expand(rows, rules)


def test_after_an_interrupted_step_every_step_asks_for_a_reset(monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    tables = arrays.Tables(4)
    ids = tables.reset().legal_action_mask.argmax(axis=1)
    with monkeypatch.context() as patch:
        patch.setattr(tables, "_show", interrupt)
        with pytest.raises(KeyboardInterrupt):
            tables.step(ids)
    for _ in range(2):
        with refused(OkeyError, "not_reset", "interrupted: call reset()"):
            tables.step(ids)
    tables.step(tables.reset().legal_action_mask.argmax(axis=1))


def test_two_threads_leave_the_tables_sound():
    tables = arrays.Tables(64)
    batches = [tables.reset()]

    def work(_):
        for _ in range(100):
            with suppress(OkeyError):
                batches.append(tables.step(batches[-1].legal_action_mask.argmax(axis=1)))

    with ThreadPoolExecutor(2) as pool:
        list(pool.map(work, range(2)))
    tables.step([tables.state(number).legal_actions()[0].id for number in range(64)])
    assert len(batches) > 100


@pytest.mark.parametrize("observe", ["planes", "compact"])
def test_each_step_gives_new_arrays(observe):
    tables = arrays.Tables(np.int64(4), seed=np.int64(2), observe=observe)
    batches, copies = [tables.reset()], []
    for _ in range(9):
        copies.append([it.copy() for it in batches[-1]])
        batches.append(tables.step(batches[-1].legal_action_mask.argmax(axis=1)))
    for batch, kept in zip(batches, copies, strict=False):
        assert all(map(np.array_equal, batch, kept))
    assert not any(map(np.shares_memory, *batches[:2]))


def test_text_is_no_flag_and_a_row_has_no_third_copy():
    with refused(OkeyError, "wrong_type", "skip_forced"):
        arrays.Tables(4, skip_forced="no")
    row = arrays.compact(GameState.new(7).view(0, recall=True))
    row[[0, 53]] = 2
    with refused(OkeyError, "bad_row", "a third copy of R1"):
        arrays.expand(row)


class Hashing:
    """A policy that depends on all that it is shown, and prefers plays."""

    def __init__(self):
        self.calls = 0

    def __call__(self, observation, mask, rng):
        self.calls += 1
        ids, digest = np.flatnonzero(mask), zlib.crc32(observation.tobytes() + mask.tobytes())
        return ids[-1 if digest % 5 < 3 else digest % len(ids)]


@examples(0.4)
@given(testing.rules() | testing.okey101_rules(), *OPTIONS, st.booleans())
def test_a_policy_makes_the_same_moves_as_a_bot_as_in_tables(rules, seed, observe, skips, is_auto):
    plays = "auto" if is_auto and isinstance(rules, okey101.Rules) else "each"
    tables, trained, policy = Tables(1, seed, rules, observe, skips, plays), Hashing(), Hashing()
    batch, bot = tables.reset(), arrays.as_bot(policy, observe, plays, skips)
    assert batch.legal_action_mask.shape[1:] == arrays.shapes(rules, plays=plays).action_mask
    state = tables.state(0)
    for _ in range(80):
        mask = batch.legal_action_mask[0]
        assert np.array_equal(mask, arrays.action_mask(view_of(state), plays=plays))
        batch = tables.step([trained(batch.observation[0], mask, None)])
        while state.phase not in ENDED and (
            batch.terminated[0] or state.step < tables.state(0).step
        ):
            action = bot(view_of(state), None)
            assert arrays.action_id(action, view_of(state), plays=plays) in ids_of(state, plays)
            state = state.apply(action)
        assert policy.calls == trained.calls
        if batch.terminated[0]:
            break
        assert state == tables.state(0)


def test_a_policys_bot_deals_by_itself_and_pickles():
    bot = pickle.loads(pickle.dumps(arrays.as_bot(Hashing(), plays="auto")))
    ended = view_of(moments.MOMENTS["won"]())
    assert (str(bot(ended, None)), bot.policy.calls) == ("deal", 0)
    assert arrays.legal_ids(ended, plays="auto").tolist() == [AUTO]
    with refused(OkeyError, "bad_argument", "only for Okey 101"):
        bot(view_of(GameState.new(7)), None)


def test_the_twins_pairs_have_52_more_ids():
    rules = okey101.Rules(twin_pairs="any")
    (before,), (now,) = (arrays.shapes(it).action_mask for it in (okey101.STANDARD, rules))
    view, pair = (
        view_of(okey101.GameState.from_position(indicator="K9", rules=rules)),
        "lay R2 K9=R2",
    )
    assert (now - before, str(arrays.action_from_id(before + 1, view))) == (52, pair)
    assert arrays.action_id(okey101.parse_action(pair), view) == before + 1
