"""The house rules that apps have. The indicator is K9, so K10 is wild and K9 is the twin."""

import pickle
from collections import Counter

import attrs
import pytest
from hypothesis import given
from hypothesis import strategies as st

from okey_rules import (
    FormatError,
    IllegalActionError,
    OkeyError,
    PositionError,
    Rack,
    RulesError,
    describe,
    okey101,
    render,
    testing,
    to_data,
)
from okey_rules.okey101 import GameState, Rules, best_opening, best_plays, check_opening, effects
from tests.okey101.support import (
    ALL_21,
    FIVE_PAIRS,
    WORTH_101,
    assert_refused,
    lays,
    opening,
    plays,
    position,
    unopened,
)
from tests.oracles.okey101 import most_worth
from tests.support import after, examples, refused, texts

TEAMS = {"partners": True, "escalating": True, "partner_raises": False}
TIERS = {"opening_bonuses": [(120, 6, 202), (101, 5, 101)]}
ANY, DEALT, LOST = {"twin_pairs": "any"}, {"twin_pairs": "dealt"}, {"lost_wild_fine": 101}


def test_an_opening_raises_only_the_other_teams_threshold():
    before = opening(WORTH_101, "R4 R5 R6 Y1", rules=TEAMS).apply("lay R4 R5 R6")
    state = before.apply("discard Y1")
    assert [state.to_open_for(seat) for seat in range(4)] == [(101, 5), (117, 5)] * 2
    assert [state.view(seat).to_open[0] for seat in (0, 1, None)] == [101, 117, 117]
    for seat in (0, 1, None):
        raised = effects(before.view(seat), state.view(seat))[-1]
        assert raised == okey101.MarksRaised((117, 5), (1, 3))
    assert describe(raised) == "For seat 1 and seat 3, an opening now needs 117 points or 5 pairs."
    assert "needs 117 or 5 pairs" in render.text(state.view(0))
    with refused(OkeyError, "no_such_seat"):
        state.to_open_for(4)


def test_without_partners_it_raises_everyones():
    state = opening(WORTH_101, "Y1", rules=TEAMS | {"partners": False}).apply("discard Y1")
    assert {state.to_open_for(seat) for seat in range(4)} == {(102, 5)}


@pytest.mark.parametrize(
    ("rules", "arguments", "field"),
    [
        ({}, {"to_open": [(101, 5), (120, 5)] * 2}, "to_open"),
        (TEAMS, {"to_open": [(101, 5)] * 3 + [(120, 5)]}, "to_open"),
        (TEAMS, {"to_open": [(101, 5)] * 3}, "to_open"),
        (ANY, {"shown_by": 0}, "shown_by"),
        ({}, {"bonuses": [101, 0, 0, 0]}, "bonuses"),
        (TIERS, {"bonuses": [-1, 0, 0, 0]}, "bonuses"),
    ],
)
def test_a_position_has_only_what_its_rules_allow(rules, arguments, field):
    with refused(PositionError, "bad_position", field):
        GameState.from_position(indicator="K9", rules=Rules(**rules), **arguments)


def test_the_twin_completes_an_opening_with_pairs():
    state = unopened(FIVE_PAIRS[1:], "K9 Y13", rules=ANY)
    best = best_opening(state.hands[0], "K9", pattern="pairs", twin=state.view(0).twin_pairs)
    assert "Y13 K9=Y13" in texts(best.groups)
    rack = Rack.of(state.hands[0]).sorted("K9", "pairs", rules=state.rules, twin=True)
    verdict = check_opening(state.view(0), rack.groups()[:5])
    assert after(state, *verdict.actions).opened[0] == "pairs"
    assert after(state, *best_plays(state.view(0))).opened[0] == "pairs"
    laid = state.apply("lay K9 Y13")
    assert laid == state.apply(okey101.parse_action("lay K9=Y13 Y13"))
    assert (texts(laid.table), laid.view(1).fine_for("Y13")) == (["Y13 K9=Y13"], 0)
    assert_refused(state, "lay K9=Y12 Y13", "not_a_group", "cannot stand for those faces")


def test_only_whoever_was_dealt_the_twin_may_pair_it():
    for shown_by, may in [(0, True), (1, False), (None, False)]:
        state = position("K9 Y13 R1", opened="pairs", rules=DEALT, shown_by=shown_by)
        assert (state.view(0).twin_pairs, bool(plays(state))) == (may, may)
    assert_refused(state, "lay Y13 K9=Y13", "not_a_group", "who was dealt the twin")
    assert not state.view(None).twin_pairs


def test_with_a_wild_the_twin_makes_an_ordinary_pair():
    state = position("K9 K10 R1", opened="pairs", rules=ANY)
    assert plays(state) == {"lay K9 K10=K9", "lay R1 K10=R1", "lay R1 K9=R1"}


def test_the_twin_lets_any_tile_be_taken():
    assert "take" in texts(
        position("K9 R1", opened="pairs", offered="Y7", rules=ANY).legal_actions()
    )
    assert_refused(position("K9 R1", opened="pairs", offered="Y7"), "take", "take_unusable")


@given(testing.hands(min_size=1, max_size=12), st.data())
def test_the_best_opening_with_the_twin_has_the_most_pairs(case, data):
    hand, indicator = case
    hand = hand if indicator in hand else hand + indicator
    using = data.draw(st.none() | st.sampled_from(list(hand)))
    best = best_opening(hand, indicator, pattern="pairs", twin=True, using=using)
    wild = GameState.from_position(indicator=indicator).wild
    most = max(most_worth(tuple(sorted(texts(hand))), wild, "pairs", indicator)[1:])
    assert (len(best.groups) if best else 0) == most
    assert not (best and using) or any(using in group.tiles for group in best.groups)


def dealt_game(is_shown):
    games = (GameState.new(seed, rules=Rules(**DEALT)) for seed in range(99))
    return next(it for it in games if it.shown_by == (it.current_player if is_shown else None))


def test_the_shown_twin_is_known_until_it_leaves_the_hand():
    state = dealt_game(True)
    holder, twin = state.shown_by, state.indicator
    view = state.view(holder - 1 if holder else 3, recall=True)
    assert (list(view.known[holder]), "showed" in render.text(view)) == ([twin], True)
    for recall in (True, False):
        sample = state.view(view.seat, recall=recall).sample_state(1)
        assert twin in sample.hands[holder]
    later = state.apply(f"discard {twin}")
    assert (later.shown_by, len(later.view(None, recall=True).known[holder])) == (holder, 0)


def test_a_twin_that_nobody_was_dealt_is_sampled_in_the_stock_or_with_a_seat_that_drew():
    state = dealt_game(False)
    state = state.apply(state.legal_actions()[0]).apply("draw")
    view, holders = state.view(None, recall=True), Counter()
    for seed in range(150):
        hands = view.sample_state(seed).hands
        holders.update([at for at, it in enumerate(hands) if state.indicator in it] or [None])
    assert set(holders) == {None, state.current_player}


def test_without_recall_a_twin_that_nobody_was_dealt_may_be_anywhere():
    state = dealt_game(False)
    samples = [state.view(None).sample_state(seed) for seed in range(30)]
    assert {state.indicator in it.stock for it in samples} == {True, False}


def test_the_twin_pairs_with_the_tile_that_must_be_used():
    best = best_opening("K9 R5 B12 Y1", "K9", pattern="pairs", using="R5", twin=True)
    assert [set(it.tiles) for it in best.groups] == [{"K9", "R5"}]


def test_a_chosen_position_may_have_the_twin_anywhere():
    rules = Rules(**DEALT)
    assert "K9" in GameState.from_position(indicator="K9", shown_by=2, rules=rules).hands[2]
    for shown_by in (None, 1):
        view = position("K9 R1", rules=DEALT, shown_by=shown_by).view(2, recall=True)
        assert all(view.sample_state(seed).view(2, recall=True) == view for seed in range(20))


@pytest.mark.parametrize(("partners", "fines"), [(False, (0, 0, 101, 0)), (True, (0, 0, 0, 0))])
def test_whoever_put_a_wild_there_pays_when_an_opponent_takes_it(partners, fines):
    others, rules = {2: ("melds", "B13")}, LOST | {"partners": partners}
    before = position("R5 Y1", "R4 K10 R6", others=others, rules=rules)
    state = before.apply("swap R5 on 0")
    assert (before.wilds_by[0], state.wilds_by[0], state.fines) == ((2,), (), fines)
    assert effects(before, state)[2:] == (okey101.Fined(2, 101, "lost_wild"),) * (not partners)


@pytest.mark.parametrize(
    ("group", "laid", "swap", "wilds_by", "fined"),
    [
        ("R4 K10 R6", "K10=R3", "R3", (0, 2), 0),
        ("R4 K10 R6", "K10=R7", "R5", (2, 0), 101),
        ("R5 Y5 K10", "K10", "K5", (2, 0), 101),
    ],
)
def test_each_wild_of_a_group_is_of_whoever_placed_it(group, laid, swap, wilds_by, fined):
    state = position(f"K10 {swap} Y1", group, others={2: ("melds", "B13")}, rules=LOST)
    state = state.apply(f"lay {laid} on 0")
    assert state.wilds_by[0] == state.view(1).sample_state(0).wilds_by[0] == wilds_by
    assert state.apply(f"swap {swap} on 0").fines == (0, 0, fined, 0)


def test_the_whole_opening_earns_the_largest_bonus_when_the_turn_ends():
    state = opening(WORTH_101, "B9 B10 B11 Y1", rules=TIERS)
    assert (state.opening_worth, state.apply("discard Y1").bonuses[0]) == (101, 101)
    state = state.apply("lay B9 B10 B11")
    assert (state.view(1).opening_worth, state.bonuses[0]) == (131, 0)
    state = state.apply("discard Y1")
    assert (state.opening_worth, state.view(1).opening_worth, state.bonuses[0]) == (None, None, 202)
    assert "bonus 202" in render.text(state.view(1))


def test_a_bonus_is_never_multiplied():
    state = opening(ALL_21, "B13", rules=TIERS).apply("discard B13")
    assert (state.results[-1].bonuses, state.scores[0]) == ((202, 0, 0, 0), -404)
    assert "-202 as a bonus" in describe(state.scorecard())
    assert pickle.loads(pickle.dumps(state.results[-1])) == state.results[-1]


def test_a_void_round_scores_the_bonus_of_the_pairs_that_voided_it():
    others = dict.fromkeys((1, 2, 3), ("pairs", "B13")) | {3: ("pairs", "B12")}
    state = opening(FIVE_PAIRS, "Y13 Y13", others=others, rules=TIERS)
    assert (state.results[-1].reason, state.scores) == ("all_pairs", (-101, 0, 0, 0))


def test_each_end_of_a_run_has_its_own_limit():
    rules = {"lay_off_limit": 2, "limit_each_end": True}
    state = position("Y3 Y4 Y5 Y9 Y10 Y11 K10", "Y6 Y7 Y8", opened="melds", rules=rules)
    state = after(state, "lay Y5 on 0", "lay Y4 on 0", "lay Y9 on 0")
    assert_refused(state, "lay Y3 on 0", "lay_off_limit", "one end of a run")
    assert_refused(state, "lay K10=Y3 on 0", "lay_off_limit")
    assert_refused(state.apply("lay K10=Y10 on 0"), "lay Y11 on 0", "lay_off_limit")


@pytest.mark.parametrize(
    "tiers",
    [
        101,
        "151",
        [151, 7, 101],
        [(151, 7)],
        [(151, 7, -1)],
        [(0, 7, 1)],
        [(1, True, 1)],
        [(1,) * 3] * 5,
    ],
)
def test_a_bad_tier_is_named(tiers):
    with refused(RulesError, "bad_rule", "opening_bonuses must be up to 4 tiers"):
        Rules(opening_bonuses=tiers)


def test_tiers_may_be_lists_and_come_back_from_json():
    rules = Rules.from_data({"opening_bonuses": [[151.0, 7, 101]]})
    assert rules.opening_bonuses == ((151, 7, 101),)
    assert Rules.from_data(to_data(rules)) == rules == eval(repr(rules))


@pytest.mark.parametrize(
    ("damage", "path"),
    [
        ({"to_open": [120, 5]}, "$.start.to_open"),
        ({"thresholds": []}, "$.start.to_open"),
        ({"thresholds": [[101, 5]]}, "$.start.thresholds"),
        ({"wilds_by": [[0, 0]]}, "$.start.wilds_by"),
    ],
)
def test_a_document_must_agree_with_its_rules(damage, path):
    data = position("R5 Y1", "R4 K10 R6", rules=TEAMS | LOST).to_dict()
    with pytest.raises(FormatError) as caught:
        GameState.from_dict(data | {"start": data["start"] | damage})
    assert caught.value.path == path


def test_a_result_has_a_bonus_only_under_rules_that_give_one():
    view = after(opening(ALL_21, "B13", rules=TIERS), "discard B13", "deal").view(0)
    with refused(FormatError, "unknown_field", "bonuses"):
        okey101.PlayerView.from_dict(attrs.evolve(view, rules=Rules()).to_dict())


@examples(0.5)
@given(testing.okey101_states(rules=testing.okey101_rules()), st.booleans())
def test_every_view_is_read_back_and_its_samples_agree(state, recall):
    assert GameState.from_json(state.to_json()) == state
    for seat in (None, *range(state.rules.players)):
        view = state.view(seat, recall=recall)
        assert okey101.PlayerView.from_json(view.to_json()) == view
        if seat == state.current_player:
            assert view.sample_state(1).view(seat, recall=recall) == view


def test_a_false_opening_is_fined_when_the_round_ends():
    state = unopened(WORTH_101, "Y1", stock=0)
    with refused(IllegalActionError, "wrong_phase", "later=True"):
        state.amend([101, 0, 0, 0])
    state = state.amend([101, 0, 0, 0], "false opening", later=True)
    assert (state.scores[0], state.view(1).amendments[0].step) == (0, 0)
    state = after(state, *lays(*WORTH_101), "discard Y1")
    assert state.scores == state.scorecard().changes
    assert state.scores[0] == state.results[-1].points[0] + 101
    assert GameState.from_json(state.to_json()) == state
