"""The score pads of both games. The indicator is K9, so K10 is wild."""

import json
import operator
import pickle
from itertools import repeat
from random import Random

import jsonschema
import pydantic
import pytest
from hypothesis import given
from hypothesis import strategies as st

import okey_rules as okey
from okey_rules import (
    Amendment,
    Entry,
    FormatError,
    OkeyError,
    Pad,
    Rules,
    bots,
    okey101,
    render,
    testing,
    to_data,
)
from okey_rules.bots import okey101 as bots101
from scripts.schema import SCHEMA
from tests.support import JUNK, MELDS, examples, refused

WON = okey101.Entry(opened=["melds", None, "pairs", "melds"], held=[14, None, 9, None], winner=3)
SHORT = Rules(starting_score=5)


def classic_entry(state):
    result = state.results[-1]
    held = state.hands if all(len(it) == 14 for it in state.hands) else None
    how = (
        {"pattern": result.win.pattern, "on_wild": result.discard is state.wild}
        if result.win
        else {}
    )
    return Entry(state.indicator, winner=result.winner, shown_by=result.shown_by, held=held, **how)


def entry_of_101(state, worths):
    result = state.results[-1]
    return okey101.Entry(
        state.indicator,
        opened=result.opened,
        held=result.hands,
        winner=result.winner,
        on_wild=result.discard is state.wild,
        from_hand="from_hand" in state.scorecard().causes,
        fines=result.fines,
        worths=worths,
    )


@examples(0.4)
@given(testing.rules() | testing.okey101_rules(), st.integers())
def test_a_pad_of_the_rounds_of_a_game_has_its_cards_totals_end_and_winners(rules, seed):
    is_classic, rng, seats = isinstance(rules, Rules), Random(seed), range(rules.players)
    game, bot = (okey, bots.greedy_bot) if is_classic else (okey101, bots101.greedy_bot)
    state, pad, worths = game.GameState.new(seed, rules=rules), game.Pad(rules), {}
    assert pad.scores == state.scores
    while not state.is_over and len(pad.entries) < 5:
        if state.phase != "round_over" and rng.random() < 0.01:
            state = state.amend([rng.randint(-4, 4) for _ in seats], "during", later=True)
        before, mover = state, state.current_player
        state = state.apply(bot(state.view(mover), rng))
        for effect in () if is_classic else okey101.effects(before, state):
            worths |= {mover: effect.worth} if effect.kind == "opened" else {}
        worths |= {mover: state.opening_worth} if getattr(state, "opening", False) else {}
        if state.phase in ("round_over", "game_over"):
            entry = (
                classic_entry(state) if is_classic else entry_of_101(state, map(worths.get, seats))
            )
            pad, worths = pad.add(entry), {}
            if rng.random() < 0.4:
                state = state.amend([rng.randint(-4, 4) for _ in seats], "after")
            for amendment in state.amendments[len(pad.amendments) :]:
                pad = pad.amend(amendment.changes, amendment.reason)
            assert pad.cards == tuple(map(state.scorecard, range(len(state.results))))
            assert (pad.scores, pad.is_over, pad.winners) == (
                state.scores,
                state.is_over,
                state.winners,
            )
    assert game.Pad.from_json(pad.to_json()) == pickle.loads(pickle.dumps(pad)) == pad
    jsonschema.validate(pad.to_dict(), SCHEMA)


def test_a_round_is_replaced_with_its_amendments_and_removed_without_them():
    pad = (
        Pad()
        .add(Entry(winner=0))
        .amend([0, -1, 0, 0], "first")
        .add(Entry(winner=1))
        .amend([0, 0, 5, 0])
    )
    assert (pad.scores, pad.leaders) == ((18, 17, 21, 16), (2,))
    assert pad.replace(0, Entry(winner=3)).scores == (16, 17, 21, 18)
    assert pad.remove(0) == Pad().add(Entry(winner=1)).amend([0, 0, 5, 0])
    assert pad.remove(-1).amendments == pad.without_amendment(1).amendments == pad.amendments[:1]
    assert hash(pad.remove(0).remove(0)) == hash(Pad())


def test_no_round_follows_the_end_of_the_game():
    pad = (
        Pad(SHORT)
        .add(Entry(winner=0))
        .amend([9] * 4)
        .add(Entry(winner=0, pattern="pairs"))
        .add(Entry())
    )
    corrections = [
        lambda: (
            pad.replace(1, Entry(winner=0, pattern="pairs", on_wild=True))
            .amend([-9] * 4)
            .add(Entry())
        ),
        lambda: pad.without_amendment(0),
        lambda: pad.replace(0, Entry(winner=0, pattern="pairs", on_wild=True)),
    ]
    for number, correction in zip((3, 2, 1), corrections, strict=True):
        with refused(OkeyError, "game_over", f"the game ends with round {number}"):
            correction()


@pytest.mark.parametrize(
    ("call", "code", "message"),
    [
        (lambda: Pad().remove(0), "bad_argument", "no round has the index 0"),
        (lambda: Pad().add(Entry()).without_amendment(-1), "bad_argument", "no amendment"),
        (lambda: Pad().amend([0] * 4), "wrong_phase", "no round yet"),
        (lambda: Pad().add(Entry()).amend([0] * 3), "bad_argument", "each of 4 seats"),
        (lambda: Pad().add(WON), "wrong_type", "Okey 101's Entry"),
        (lambda: okey101.Pad(SHORT), "wrong_type", "okey101.Rules"),
        (lambda: Pad(SHORT, [], [Amendment(2, [0] * 4, "")]), "bad_argument", "a round on the pad"),
        (lambda: Pad(SHORT, iter(Entry, None)), "bad_argument", "at most 10,000 rounds"),
        (lambda: Entry.from_data({"winer": 1}), "bad_argument", "no 'winer'"),
        (lambda: Entry.from_data([]), "wrong_type", "as a dict"),
        (lambda: okey101.Entry.from_data({}), "bad_argument", "needs opened"),
        (
            lambda: okey101.score_round(opened=[None] * 4, worths=[0, 104, 0, 0]),
            "bad_argument",
            "seat 1",
        ),
        (lambda: okey101.score_round(opened=[None] * 4, wilds=[1] * 4), "third_copy", "the wild"),
    ],
)
def test_what_cannot_be_is_refused(call, code, message):
    with refused(OkeyError, code, message):
        call()


def test_the_indicator_is_asked_for_only_where_the_score_needs_it():
    doubling, opened = Rules(double_red_black=True), ["melds", None, None, "melds"]
    assert okey.score_round(rules=doubling).changes == (0,) * 4
    assert okey.score_round(winner=0, held=[None, JUNK, 0, 0]).changes == (0, -2, -2, -2)
    in_teams = okey101.Rules(partners=True)
    assert (
        okey101.score_round(opened=opened, held=[3, 0, 0, ()], winner=3, rules=in_teams).changes[0]
        == 3
    )
    for call in (
        lambda: okey.score_round(winner=0, rules=doubling),
        lambda: okey.score_round(winner=0, held=[MELDS, 0, 0, 0]),
        lambda: okey101.score_round(opened=opened, held=["R5", 0, 0, 0], winner=3),
    ):
        with refused(OkeyError, "bad_argument", "the indicator is needed"):
            call()


def test_a_worth_earns_a_bonus_and_is_not_checked_against_a_threshold():
    pad = okey101.Pad(okey101.Rules(opening_bonuses=[(151, 7, 101)]))
    entry = okey101.Entry.from_data(to_data(WON) | {"worths": [50, None, 7, 155]})
    assert (pad.add(WON).scores, pad.add(entry).scores) == (
        (14, 202, 18, -101),
        (14, 202, -83, -202),
    )


def test_an_entry_is_a_field_that_reads_a_form_and_a_pad_is_a_reply():
    class Round(pydantic.BaseModel):
        entry: okey101.Entry

    form = {"opened": ["melds", "", "pairs", "melds"], "held": ["14", "", "9", ""], "winner": "3"}
    form |= {"indicator": "", "on_wild": "false", "from_hand": ""}
    assert (
        Round(entry=form).entry
        == WON
        == Round.model_validate_json(Round(entry=WON).model_dump_json()).entry
    )
    jsonschema.validate({"entry": form}, Round.model_json_schema())
    sent = json.loads(pydantic.TypeAdapter(okey101.Pad).dump_json(okey101.Pad().add(WON)))
    assert (sent["scores"], sent["cards"][0]["changes"], sent["leaders"]) == (
        *[[14, 202, 18, -101]] * 2,
        [3],
    )


@pytest.mark.parametrize(
    ("damage", "path"),
    [
        ({"kind": "okey101/pad"}, "$.kind"),
        ({"version": 3}, "$.version"),
        ({"rules": {"players": 4}}, "$.rules.starting_score"),
        ({"entries": [{"winner": 9}]}, "$.entries[0]"),
        ({"entries": [7]}, "$.entries[0]"),
        ({"entries": [to_data(Entry(winner=0))] * 11}, "$"),
        ({"scores": [20] * 4}, "$.scores[1]"),
        ({"more": 1}, "$"),
    ],
)
def test_a_damaged_pad_is_refused_with_its_path(damage, path):
    with pytest.raises(FormatError) as caught:
        Pad.from_dict(Pad().add(Entry(winner=0)).to_dict() | damage)
    assert caught.value.path == path


def test_the_sheet_has_a_row_for_each_round_and_says_who_leads():
    pad = Pad(Rules(players=2, starting_score=5)).add(Entry(winner=1)).amend([0, -1], "\x1b[2J")
    assert render.text(pad, names=["Ayşe", None]).splitlines() == [
        "         Ayşe  Seat 1",
        "Start       5       5",
        "Round 1    -2      -1",
        "Total       3       4",
        "Round 1. Seat 1: -1 by amendment (\\x1b[2J).",
        "In the lead: seat 1.",
    ]
    assert render.text(okey101.Pad(), lang="tr").endswith("Önde olan yok.")
    assert render.text(pad.amend([-3, 0])).endswith("Game over. Won by seat 1.")


def test_adding_a_round_does_not_score_the_earlier_ones_again():
    rules, entries = okey.Rules(starting_score=999), [okey.Entry(winner=it % 4) for it in range(30)]
    whole, pad = okey.Pad(rules, entries, [okey.Amendment(30, [0, -4, 0, 0], "")]), okey.Pad(rules)
    for entry in entries:
        before, pad = pad, pad.add(entry)
        assert all(map(operator.is_, before.cards, pad.cards))
    pad = pad.amend(["0", "-4", "", "0"])
    assert (pad, pad.to_dict()) == (whole, whole.to_dict())


def test_too_many_amendments_are_refused():
    with refused(OkeyError, "bad_argument", "1,000,000 amendments"):
        okey.Pad(entries=[okey.Entry()], amendments=repeat(okey.Amendment(1, [0] * 4, "")))
