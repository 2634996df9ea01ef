"""The forms of scoring, scorecards and the pad. The indicator is K9, whose factor is 5."""

import pickle

import pytest
from hypothesis import given

from okey_rules import (
    FormatError,
    GameState,
    Hand,
    HandError,
    NotationError,
    OkeyError,
    PlayerView,
    Rules,
    RulesError,
    ScoreLine,
    describe,
    score_round,
    solve,
    to_data,
    wild_for,
)
from okey_rules.bots import greedy_bot, play
from okey_rules.render import svg, text
from tests.classic.test_saving import VALIDATOR
from tests.support import JUNK, MELDS, PAIRS, any_state, position, refused, with_twin

GAINS, LEFTOVERS = Rules(scoring="gains"), Rules(scoring="leftovers")
SEVENTEEN = "R4 R5 R6 Y8 B8 K8 B2 B3 B4 K1 K2 K3 R12 Y5"
SIX_PAIRS = "R10 R10 Y10 Y10 K5 K5 K12 K12 B6 B6 R13 R13 Y1 K4"


def won(rules=LEFTOVERS):
    return position(f"{MELDS} K10", SEVENTEEN, SIX_PAIRS, to_move=0, rules=rules).apply(
        "finish K10"
    )


@pytest.mark.parametrize(
    ("rules", "finish", "changes", "multiplier", "causes"),
    [
        ({}, {}, (-2, -2, 0, -2), 1, ()),
        ({}, {"pattern": "pairs", "on_wild": True}, (-8, -8, 0, -8), 2, ("on_wild",)),
        ({"partners": True}, {"shown_by": 1}, (-1, -2, -1, -2), 1, ()),
        ({"scoring": "gains"}, {"shown_by": 1}, (0, 1, 2, 0), 1, ()),
        ({"scoring": "gains", "partners": True}, {"pattern": "pairs"}, (4, 0, 4, 0), 1, ()),
        ({"scoring": "leftovers"}, {}, (85, 20, -50, 0), 1, ()),
        ({"scoring": "leftovers"}, {"shown_by": 0}, (35, 20, -50, 0), 1, ()),
        ({"scoring": "leftovers"}, {"winner": None}, (85, 20, 0, 0), 1, ()),
        ({"scoring": "leftovers", "partners": True}, {"shown_by": 1}, (0, -30, -50, 0), 1, ()),
        (
            {"scoring": "leftovers"},
            {"pattern": "pairs", "on_wild": True},
            (340, 80, -200, 0),
            4,
            ("pairs", "on_wild"),
        ),
    ],
)
def test_the_score_of_a_round(rules, finish, changes, multiplier, causes):
    card = score_round("K9", **{"winner": 2} | finish, held=[17, 4, 0, 0], rules=Rules(**rules))
    assert (card.changes, card.multiplier, card.causes) == (changes, multiplier, causes)
    assert all(line.points for line in card.lines)
    for seat, change in enumerate(changes):
        assert sum(line.points for line in card.lines if line.seat == seat) == change


def test_each_colour_has_its_factor():
    assert [LEFTOVERS.points("melds", indicator=f"{it}5") for it in "RYBK"] == [40, 20, 30, 50]


def test_a_hand_counts_by_melds_or_by_twice_its_pairs_whichever_is_lower():
    card = score_round("K9", winner=0, held=[MELDS, SEVENTEEN, SIX_PAIRS, 0], rules=LEFTOVERS)
    assert card.changes == (-50, 17 * 5, 2 * 5 * 5, 0)


def test_a_hand_of_both_patterns_wins_as_pairs_whatever_the_points_of_other_forms():
    both = "R1 R1 R2 R2 R3 R3 Y4 Y4 Y5 Y5 Y6 Y6 Y7 Y7"
    assert solve(both, "K9", rules=Rules(scoring="leftovers", meld_points=9)).pattern == "pairs"


@pytest.mark.parametrize(
    ("arguments", "kind", "code", "message"),
    [
        ({"held": [17, None, 0, 0]}, OkeyError, "bad_argument", "seat 1: its hand is scored"),
        ({"held": [17, -1, 0, 0]}, OkeyError, "bad_argument", "seat 1: held"),
        ({"held": [17, True, 0, 0]}, TypeError, "wrong_type", "seat 1: expected"),
        ({"held": [17, 4, 3, 0]}, OkeyError, "bad_argument", "seat 2: it is the winner"),
        ({"held": [17, 4, JUNK, 0]}, HandError, "not_winning", "seat 2: it is the winner"),
        ({"held": [17, "R1 R2", 0, 0]}, HandError, "wrong_count", "seat 1: expected 14"),
        ({"held": [17, "R1 X", 0, 0]}, NotationError, "unknown_tile", "seat 1: 'X'"),
        ({"held": [PAIRS, JUNK, 0, 0]}, HandError, "third_copy", "seat 1: a third copy of R1"),
        ({"held": [17, 4]}, HandError, "wrong_count", "each of 4 seats, not 2"),
        ({"winner": 4}, OkeyError, "no_such_seat", "4"),
        ({"winner": None, "on_wild": True}, OkeyError, "bad_argument", "no winner"),
        ({"shown_by": 1, "rules": Rules(show="never")}, OkeyError, "bad_argument", "seat 1"),
    ],
)
def test_a_round_that_cannot_be_is_refused(arguments, kind, code, message):
    with refused(kind, code, message):
        score_round("K9", **{"winner": 2, "held": [17, 4, 0, 0], "rules": LEFTOVERS} | arguments)


@pytest.mark.parametrize(
    "more",
    [{"double_red_black": True}, {"bonus": 10**6, "red_factor": 10**6, "wild_multiplier": 10**3}],
)
def test_rules_that_cannot_go_with_leftovers(more):
    with refused(RulesError, "rules_conflict"):
        Rules(scoring="leftovers", **more)


def test_leftovers_reveal_every_hand_and_a_sample_keeps_them():
    state = won()
    result = state.results[-1]
    assert result.losses[:3] == state.scores[:3] == (-100, 170, 100)
    assert (result.layouts[0], result.layouts[1].leftover) == (None, Hand("R12 Y5"))
    assert state.view(None).sample_state(1).hands == state.hands
    assert pickle.loads(pickle.dumps(result)) == result
    assert "layouts" not in repr(won(Rules()).results) + str(to_data(won(Rules()).results))


def test_gains_end_the_game_by_a_showing_too_and_leftovers_never_do():
    gained = with_twin(1, 0, rules=Rules(scoring="gains", starting_score=1)).apply("show")
    assert (gained.scores, gained.winners, gained.results[0].losses[1]) == ((0, 1, 0, 0), (1,), -1)
    shown = with_twin(1, 0, rules=Rules(scoring="leftovers", starting_score=1)).apply("show")
    assert (shown.scores, shown.is_over) == ((0, -50, 0, 0), False)


def test_a_game_of_leftovers_has_11_rounds_and_the_lowest_wins():
    final = play([greedy_bot] * 2, 1, rules=Rules(scoring="leftovers", players=2, turn_limit=1))
    assert (len(final.results), final.winners) == (11, (final.scores.index(min(final.scores)),))


def test_the_team_with_the_lower_sum_wins_leftovers():
    rules = Rules(scoring="leftovers", partners=True, max_rounds=1)
    assert won(rules).amend([0, -5000, 6000, 0]).winners == (1, 3)
    assert won(rules).amend([0, -5000, 0, 6000]).winners == (0, 2)


@given(any_state)
def test_the_pad_scores_as_the_game_does(state):
    if state.phase in ("round_over", "game_over") and state.results[-1].reason != "shown":
        result = state.results[-1]
        assert state.scorecard() == score_round(
            state.indicator,
            winner=result.winner,
            pattern=result.win.pattern if result.win else "melds",
            on_wild=result.discard is wild_for(state.indicator),
            shown_by=result.shown_by,
            held=state.hands,
            rules=state.rules,
        )


@pytest.mark.parametrize("rules", [GAINS, LEFTOVERS], ids=str)
def test_the_new_forms_are_saved_in_format_3(rules):
    state = won(rules).apply("deal")
    for value in (state, state.view(1, recall=True), state.view(0).sample_state(0).record()):
        VALIDATOR.validate(value.to_dict())
        assert (value.to_dict()["version"], type(value).from_json(value.to_json())) == (3, value)
    assert not VALIDATOR.is_valid({**state.to_dict(), "version": 2})


@pytest.mark.parametrize(
    "damage",
    [
        lambda result: result.pop("layouts"),
        lambda result: result["layouts"].reverse(),
        lambda result: result["layouts"][1].update(points=0),
        lambda result: result["layouts"][1]["leftover"].pop(),
        lambda result: result["layouts"][1]["groups"][0]["faces"].reverse(),
        lambda result: result["layouts"][1].update(groups=[], leftover=SEVENTEEN.split(), points=0),
    ],
    ids=range(6),
)
def test_layouts_that_are_not_the_counted_ones_are_refused(damage):
    data = won().apply("deal").view(None).to_dict()
    damage(data["results"][0])
    with refused(FormatError, "bad_history", "the layouts"):
        PlayerView.from_dict(data)


def test_the_revealed_hands_are_those_of_the_position():
    data = won().view(0).sample_state(0).to_dict()
    data["start"]["hands"][1:3] = data["start"]["hands"][2:0:-1]
    with refused(FormatError, "bad_history"):
        GameState.from_dict(data)


def test_a_card_in_words_as_data_and_in_pictures():
    state = won()
    assert describe(state.scorecard().lines[1]) == "Seat 1: +170 for the tiles held."
    assert describe(ScoreLine(0, "win", -2), "tr") == "Oyuncu 0: bitiş için -2."
    assert describe(score_round("K9", winner=0, shown_by=2)).splitlines()[:2] == [
        "Seat 0: -1 for the showing",
        "Seat 1: -2 for the win, -1 for the showing = -3",
    ]
    assert to_data(score_round("K9", shown_by=0, rules=GAINS)) == {
        "changes": [1, 0, 0, 0],
        "lines": [{"seat": 0, "code": "showing", "points": 1, "reason": None}],
        "multiplier": 1,
        "causes": [],
    }
    saved = PlayerView.from_json(state.view(None).to_json())
    assert text(saved.results[0]) == text(state.results[0])
    for subject in (state.view(None), saved):
        for picture in (text(subject), svg(subject)):
            assert "Seat 1 counts 17" in picture
            assert "Multiplier 2: finishing on a wild." in picture
            assert "Seat 1: +170 for the tiles held" in picture
    assert "Points: 4 0 0 0" in text(pickle.loads(pickle.dumps(won(GAINS).results[0])))


def test_the_pad_scores_tiles_that_are_both_melds_and_pairs_as_the_game_does():
    both, rules = "R1 R1 R2 R2 R3 R3 R4 R4 Y1 Y1 Y2 Y2 Y3 Y3", Rules(scoring="leftovers")
    card = score_round("K5", winner=0, held=[both, "17", 0, 0], rules=rules)
    assert (card.changes, card.causes) == ((-100, 170, 0, 0), ("pairs",))


def test_a_refusal_of_the_pad_is_worded_with_its_seat():
    with refused(OkeyError, "bad_argument") as caught:
        score_round("K5", winner=0, held=[None, None, 0, 0], rules=Rules(scoring="leftovers"))
    assert describe(caught.value, names=["A", "B"]) == "Enter the tiles that B held, or their sum."


def test_the_pad_reads_a_forms_texts_and_refuses_a_count_that_no_hand_has():
    rules = Rules(scoring="leftovers")
    card = score_round("K5", winner="2", shown_by="", held=["17", " 4", "", "176"], rules=rules)
    assert card.changes == (85, 20, -50, 880)
    with refused(
        OkeyError, "bad_argument", "seat 0: held, if it is no tiles, must be from 0 to 176"
    ):
        score_round("K5", winner=2, held=[364, 4, None, 30], rules=rules)


def test_the_text_no_is_not_taken_for_true():
    with refused(TypeError, "wrong_type", "on_wild to be True or False"):
        score_round(winner=2, on_wild="no")
