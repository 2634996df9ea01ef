from collections import Counter
from itertools import islice

import attrs
import pytest
from hypothesis import given
from hypothesis import strategies as st

from okey_rules import GameState, Hand
from tests.support import (
    BOX,
    INDICATOR,
    JUNK,
    MELDS,
    after,
    all_tiles,
    any_state,
    examples,
    played,
    position,
    with_twin,
)


@examples(0.5)
@given(any_state, st.booleans(), st.data())
def test_a_sampled_state_gives_the_same_view_and_plays_on(state, recall, data):
    seat = data.draw(st.sampled_from([*range(state.rules.players), None]))
    view = state.view(seat, recall=recall)
    sample = view.sample_state(data.draw(st.integers()))
    assert sample.view(seat, recall=recall) == view
    assert (sample.record().start, sample.record().actions) == (sample, ())
    *_, later = islice(played(sample), 30)
    assert all_tiles(sample) == all_tiles(later) == BOX
    assert GameState.from_json(later.to_json()) == later


@examples(0.3)
@given(any_state)
def test_every_seat_of_a_sample_remembers_what_was_public(state):
    sample = state.view(0, recall=True).sample_state(1)
    public = state.view(None, recall=True)
    assert sample.view(None, recall=True) == public
    assert attrs.evolve(sample.view(1, recall=True), seat=None, hand=Hand()) == public
    for known, hand in zip(public.known, sample.hands, strict=True):
        assert Counter(known) <= Counter(hand)


def test_the_seed_decides_the_sample():
    view = position().view(0)
    assert view.sample_state(1) == view.sample_state(1)
    assert view.sample_state(1).hands != view.sample_state("1").hands


def test_unseen_tiles_go_anywhere():
    view = position(JUNK, discards=["R2 R3", "", "", ""], to_move=0).view(0)
    samples = [view.sample_state(seed) for seed in range(400)]
    unseen = set(BOX - Counter([*Hand(JUNK), INDICATOR, "R3"]))
    assert {tile for sample in samples for tile in sample.stock[:3]} == unseen
    assert len({sample.discards[0][0] for sample in samples}) > 45


@pytest.mark.parametrize("recall", [False, True])
def test_a_shown_twin_and_a_revealed_win_stay_where_they_are(recall):
    shown = after(with_twin(2, dealer=0), "pass", "show")
    shown = shown.apply(shown.legal_actions()[0])
    won = position(None, Hand(MELDS) + "J", to_move=1).apply("finish J")
    for seed in range(5):
        assert INDICATOR in shown.view(0, recall=recall).sample_state(seed).hands[2]
        assert won.view(0, recall=recall).sample_state(seed).hands[1] == Hand(MELDS)
        later = won.apply("deal").view(0, recall=recall).sample_state(seed)
        assert Counter(later.hands[1]) & Counter(Hand(MELDS)) != Counter(Hand(MELDS))


def places_of_the_twin(view):
    found = set()
    for sample in map(view.sample_state, range(60)):
        for name in ("hands", "discards"):
            found |= {(name, n) for n, at in enumerate(getattr(sample, name)) if INDICATOR in at}
    return found


def test_without_recall_a_shown_twin_may_be_buried_in_its_seats_pile():
    state = position(None, None, JUNK, discards=["", "", "R2 K9 R3", ""], to_move=0, shown_by=2)
    assert places_of_the_twin(state.view(0)) == {("hands", 2), ("discards", 2)}
    assert places_of_the_twin(state.view(2)) == {("discards", 2)}
    assert {state.view(2).sample_state(seed).discards[2][-1] for seed in range(5)} == {"R3"}


@pytest.mark.parametrize("seat", [1, 3])
def test_a_shown_twin_that_its_seat_cannot_have_has_gone_to_the_right(seat):
    state = position(*[None] * seat, JUNK, to_move=0, shown_by=seat)
    assert places_of_the_twin(state.view(seat)) == {("hands", (seat + 1) % 4)}
