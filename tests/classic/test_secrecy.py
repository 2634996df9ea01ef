"""A view leaks nothing: change only what a seat cannot see, and nothing that it gets changes."""

import json
import pickle
import re
from collections import Counter
from itertools import islice
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from okey_rules import GameState, IllegalActionError, PlayerView, Record, Tile
from okey_rules.render import svg
from tests.oracles.hidden import contents, other_start, shuffled_behind
from tests.support import any_state, examples, played

SHARED = ["rules", "phase", "current_player", "dealer", "round_number", "step", "turn", "scores"]
SHARED += ["indicator", "wild", "shown_by", "results", "is_over", "winners"]


@st.composite
def seated(draw):
    state = draw(any_state)
    return state, draw(st.sampled_from([*range(state.rules.players), None]))


def everything(view):
    return view, view.to_json(), repr(view), view.legal_actions(), view.seen, svg(view)


def check_alike(one, other):
    assert everything(one) == everything(other)
    assert pickle.loads(pickle.dumps(one)) == other
    assert pickle.dumps(PlayerView.from_json(one.to_json())) == pickle.dumps(other)


@examples(0.5)
@given(seated(), st.integers())
def test_other_hands_the_stock_buried_discards_and_the_seed_do_not_show(case, seed):
    state, seat = case
    if state.phase in ("draw", "discard"):
        one, other = (
            GameState.from_position(**shuffled_behind(state, seat, Random(seed + n)))
            for n in (0, 1)
        )
        assert one.hands != other.hands
        check_alike(one.view(seat), other.view(seat))


@pytest.mark.long
@examples(0.5)
@given(seated(), st.integers())
def test_a_round_played_alike_from_another_deal_is_recalled_alike(case, seed):
    state, seat = case
    one = state.record().to_dict()
    one["actions"] = one["actions"][: (one["actions"] + ["deal"]).index("deal")]
    other = other_start(one, seat, Random(seed))
    assert one["start"] != other["start"]
    pairs = list(zip(*(Record.from_dict(game).replay() for game in (one, other)), strict=True))
    if state.rules.scoring == "leftovers" and pairs[-1][0].results:
        pairs.pop()  # The end of the round shows every hand.
    for mine, theirs in [*pairs[::15], pairs[-1]]:
        check_alike(mine.view(seat, recall=True), theirs.view(seat, recall=True))


def tiles_in(data):
    """The tiles that a view's document spells. Its hands are bags, which hold no tile objects."""
    events = [data["last_event"] or {}, *(data["events"] or ())]
    shown = [data["indicator"], data["discard_tops"], data["discards"], data["results"], events]
    without_bags = re.sub(r'"leftover": \[.*?\]', "", json.dumps(shown))
    return Counter(re.findall(r"\b(?:[RYBK]\d+|J)\b", without_bags))


@examples(0.2)
@given(seated(), st.booleans())
def test_a_view_holds_only_public_values(case, recall):
    state, seat = case
    view = state.view(seat, recall=recall)
    kinds, words, tiles = contents(view)
    assert words <= {
        view.rules.show,
        view.rules.scoring,
        *(result.reason for result in view.results),
    }
    assert tiles == tiles_in(view.to_dict())
    public = "PlayerView Hand Bag Rules RoundResult Win Group Event tuple int bool NoneType"
    public += " Arrangement Phase Pattern GroupKind Tile str"
    actions = "Discard Finish DrawStock TakeDiscard ShowIndicator Pass Deal"
    assert "Rules" in kinds
    assert kinds <= {*public.split(), *actions.split()}


def test_a_repr_shows_neither_the_seed_nor_a_tile():
    state = GameState.new("hunter2").apply("pass")
    outline = "<GameState round_number=1 step={} phase=show current_player={} scores={}>"
    first = outline.format(0, state.record().start.current_player, state.scores)
    assert repr(state) == outline.format(1, state.current_player, state.scores)
    assert repr(state.record()) == f"<Record of 1 actions from {first}>"
    assert not set(re.findall(r"\w+", repr(state.record()))) & {"hunter2", *Tile}


@examples(0.2)
@given(any_state)
def test_an_action_out_of_turn_gets_the_same_error_whatever_anyone_holds(state):
    sender = ((state.current_player or 0) + 1) % state.rules.players
    errors = set()
    for table in (state, state.view(None).sample_state(1)):
        for action in ["show", "draw", "take", *(f"finish {tile}" for tile in Tile)]:
            with pytest.raises(IllegalActionError) as caught:
                table.apply(action, player=sender)
            errors.add((caught.value.code, str(caught.value)))
    assert len(errors) == 1


@examples(0.3)
@given(any_state)
def test_a_view_agrees_with_its_state(start):
    for state in islice(played(start), 40):
        for seat in range(state.rules.players):
            view = state.view(seat)
            assert [getattr(view, n) for n in SHARED] == [getattr(state, n) for n in SHARED]
            own = state.legal_actions() if seat == state.current_player else ()
            assert (view.hand, view.legal_actions()) == (state.hands[seat], own)
