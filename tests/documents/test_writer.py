"""Values keep their text, so writing a view again must give the same."""

import json

from hypothesis import given
from hypothesis import strategies as st

from okey_rules import testing


def as_dumped(view):
    return json.dumps(view.to_dict(), separators=(",", ":"))


@given(
    testing.states(rules=testing.rules()) | testing.okey101_states(rules=testing.okey101_rules()),
    st.text(st.characters(codec="utf-8"), max_size=20),
    st.booleans(),
)
def test_a_views_json_is_that_of_its_dict(state, reason, recall):
    amended = state.amend([-300] * len(state.scores), reason, later=True)
    for view in (state.view(state.current_player, recall=recall), amended.view(None)):
        assert view.to_json() == view.to_json() == as_dumped(view)
