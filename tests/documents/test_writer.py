"""A view's text is written by other code than its dict."""

import json

from hypothesis import given
from hypothesis import strategies as st

from okey_rules import GameState, bots, testing
from okey_rules.documents._writer import _MOST_REMEMBERED


def as_dumped(view):
    return json.dumps(view.to_dict(), separators=(",", ":"))


@given(
    testing.states(rules=testing.rules(every_rule=True))
    | testing.okey101_states(rules=testing.okey101_rules(every_rule=True)),
    st.text(st.characters(codec="utf-8"), max_size=20),
    st.booleans(),
)
def test_a_views_json_is_that_of_its_dict(state, reason, recall):
    amended = state.amend([-300] * len(state.scores), reason, later=True)
    for view in (state.view(state.current_player, recall=recall), amended.view(None)):
        assert view.to_json() == view.to_json() == as_dumped(view)


def test_texts_stay_right_when_more_are_written_than_are_remembered():
    seed = events = 0
    while events <= _MOST_REMEMBERED:
        state = bots.play_from(GameState.new(seed), [bots.random_bot] * 4, seed, "round")
        view = state.view(0, recall=True)
        assert view.to_json() == as_dumped(view)
        seed, events = seed + 1, events + len(view.events)
