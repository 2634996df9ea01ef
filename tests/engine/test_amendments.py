"""``amend``, in both games."""

import pickle
import tracemalloc
from xml.etree import ElementTree

import attrs
import pytest

import okey_rules
from okey_rules import (
    Amendment,
    FormatError,
    GameState,
    Hand,
    IllegalActionError,
    OkeyError,
    Record,
    Rules,
    ScoreLine,
    describe,
)
from okey_rules.render import svg, text
from tests.classic.test_saving import VALIDATOR
from tests.okey101.moments import MOMENTS
from tests.support import MELDS, position, refused, with_twin


def classic(**arguments):
    return position(Hand(MELDS) + "K1", to_move=0, **arguments).apply("finish K1")


@pytest.fixture(params=["classic", "101"])
def ended(request):
    return classic(round_number=3) if request.param == "classic" else MOMENTS["won"]()


def test_it_changes_the_scores_and_the_card_but_not_the_result_or_the_step(ended):
    state = ended.amend([0, -4, 0, 0], "false finish").amend([1, 0, 0, 0])
    assert state.scores == (ended.scores[0] + 1, ended.scores[1] - 4, *ended.scores[2:])
    assert (state.results, state.step, state.phase) == (ended.results, ended.step, ended.phase)
    assert state.amendments[0] == Amendment(ended.round_number, [0, -4, 0, 0], "false finish")
    later = state.apply("deal")
    assert later.scorecard(0) == later.view(2).scorecard() == state.scorecard()
    assert set(state.scorecard().lines) - set(ended.scorecard().lines) == {
        ScoreLine(0, "amended", 1, ""),
        ScoreLine(1, "amended", -4, "false finish"),
    }
    assert ended.amend([0] * 4) != ended


def test_each_round_keeps_its_own_amendments():
    state = classic(rules=Rules(turn_limit=1, show="never")).amend([1, 0, 0, 0]).apply("deal")
    state = state.apply(state.legal_actions()[0]).amend([0, 0, 0, 2])
    assert (state.scorecard(0).changes, state.scorecard(1).changes) == (
        (1, -2, -2, -2),
        (0, 0, 0, 2),
    )


def test_views_saves_and_records_keep_it(ended):
    amended = ended.amend([0, -4, 0, 0], "sahte bitiş")
    for state in (amended, amended.apply("deal"), amended.view(1).sample_state(1).amend([1] * 4)):
        for value in (state, state.view(0, recall=True), state.record()):
            VALIDATOR.validate(value.to_dict())
            assert (
                type(value).from_json(value.to_json()) == pickle.loads(pickle.dumps(value)) == value
            )
        assert list(state.record().replay())[-1] == state
    assert amended in amended.apply("deal").record().replay()
    assert amended.to_dict()["version"] > ended.to_dict()["version"]
    assert "amendments" not in ended.to_json() + ended.view(0).to_json()


def test_it_may_end_a_game_and_change_its_winner_but_never_reopens_one():
    over = classic().amend([0, -18, 0, 0])
    again = over.amend([0, 30, 0, 0])
    assert (over.is_over, over.winners, again.is_over, again.winners) == (True, (0,), True, (1,))
    shown = with_twin(1, 0, rules=Rules(starting_score=1)).apply("show").amend([5] * 4)
    for view in (again.view(0), shown.view(0)):
        assert type(view).from_json(view.to_json()) == view


@pytest.mark.parametrize(
    ("changes", "reason", "code", "message"),
    [
        ([0] * 3, "", "bad_argument", "each of 4 seats, not 3"),
        ([0] * 9, "", "bad_argument", "not more"),
        ([0, 10**6 + 1, 0, 0], "", "bad_argument", "seat 1"),
        ([0, 0, 0.5, 0], "", "wrong_type", "seat 2"),
        ([0] * 4, "x" * 201, "bad_argument", "the limit is 200"),
        ([0] * 4, None, "wrong_type", "reason"),
    ],
    ids=range(6),
)
def test_a_bad_amendment_is_refused(changes, reason, code, message):
    with refused(OkeyError, code, message):
        classic().amend(changes, reason)


def test_it_waits_for_the_end_of_a_round(ended):
    with refused(IllegalActionError, "wrong_phase", "the round has not ended"):
        ended.apply("deal").amend([0] * 4)
    with refused(OkeyError, "bad_argument", "there is no result 1"):
        ended.scorecard(1)
    record = attrs.evolve(ended.record(), amendments=[Amendment(9, [0] * 4, "")])
    with refused(IllegalActionError, "wrong_phase", "round 9"):
        list(record.replay())


def as_format_1(data):
    plain = (okey_rules.okey101 if "101" in data["kind"] else okey_rules).GameState.new(1).to_dict()
    data.update(version=1, rules=plain["rules"])


@pytest.mark.parametrize(
    ("of_view", "damage", "code"),
    [
        (False, lambda data: data["amendments"][0].update(round_number=9), "impossible"),
        (True, lambda data: data["amendments"][0].update(round_number=9), "bad_history"),
        (False, lambda data: data["amendments"][0].update(reason=5), "bad_field"),
        (False, lambda data: data.update(amendments=[]), "bad_field"),
        (False, as_format_1, "unknown_field"),
    ],
    ids=range(5),
)
def test_a_document_with_a_bad_amendment_is_refused(ended, of_view, damage, code):
    value = ended.amend([1] * 4).view(0) if of_view else ended.amend([1] * 4)
    data = value.to_dict()
    damage(data)
    with refused(FormatError, code, "amendments"):
        type(value).from_dict(data)


def test_the_reason_stays_text(ended):
    view = ended.amend([1, 0, 0, 0], "<b>{x}\x1b[2J\n").view(0)
    assert "(<b>{x}\\x1b[2J\\n)" in text(view)
    assert "\x1b" not in describe(view.scorecard())
    assert "<b>{x}" in "".join(ElementTree.fromstring(svg(view)).itertext())


def test_a_reason_that_no_reply_could_hold_is_refused():
    with refused(OkeyError, "bad_argument", "not valid Unicode"):
        Amendment(1, [0, 0], "\ud800")


@pytest.mark.long
def test_many_amendments_take_memory_in_proportion():
    ended = GameState.from_position(indicator="K9", hands=[f"{MELDS} J", *[None] * 3], to_move=0)
    record = Record(ended, ["finish J"], [Amendment(1, [0] * 4, "")] * 5000)
    tracemalloc.start()
    *_, state = record.replay()
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert (len(state.amendments), peak < 5000 * 1000) == (5000, True)


def about_to_win(**arguments):
    hands = [f"{MELDS} J", *[None] * 3]
    return GameState.from_position(indicator="K9", hands=hands, to_move=0, **arguments)


def test_a_later_amendment_is_listed_at_once_and_scored_when_the_round_ends():
    state = about_to_win().amend([0, -4, 0, 0], "false finish", later=True)
    assert (state.scores, state.amendments) == (
        (20,) * 4,
        (Amendment(1, (0, -4, 0, 0), "false finish", 0),),
    )
    ended = state.apply("finish J").amend([1, 0, 0, 0], later=True)
    assert (ended.scores, ended.amendments[1].step) == ((21, 14, 18, 18), None)
    assert ended.scorecard().changes == (1, -6, -2, -2)
    later = ended.apply("deal").amend([0, 0, 0, 1], later=True)
    assert later.scores == ended.scores
    for value in (state, later, later.record(), later.view(0), later.view(0).sample_state(0)):
        assert value.to_dict()["version"] == 4
        assert type(value).from_json(value.to_json()) == value


@pytest.mark.parametrize(
    ("scores", "changes", "is_over"),
    [
        ([20, 5, 20, 20], [-3], True),
        ([20, 2, 20, 20], [9], True),
        ([20, 5, 20, 20], [-3, 3], True),
        ([20, 5, 20, 20], [-30, 0], True),
        ([20, 5, 20, 20], [3, -3], False),
    ],
)
def test_a_later_amendment_may_end_the_game_but_never_prevents_its_end(scores, changes, is_over):
    state = about_to_win(scores=scores)
    for change in changes:
        state = state.amend([0, change, 0, 0], later=True)
    assert not state.is_over
    view = state.apply("finish J").view(0)
    assert view.is_over == type(view).from_json(view.to_json()).is_over == is_over


def test_an_amendment_is_read_only_at_a_step_of_its_round_and_only_from_format_4():
    state = about_to_win().amend([0, -4, 0, 0], later=True)
    for value in (state, state.view(0)):
        data = value.to_dict()
        with refused(FormatError, "unknown_field", "'step'"):
            type(value).from_dict(data | {"version": 3})
        data["amendments"][0]["step"] = 5
        with pytest.raises(FormatError, match="step"):
            type(value).from_dict(data)
