"""What a paper sheet has: names, bare totals, a fine in the round being played, and teams."""

import json
import pickle
from importlib.resources import files

import jsonschema
import pytest

import okey_rules as okey
from okey_rules import Entry, FormatError, HandError, OkeyError, Pad, Rules, describe, okey101
from okey_rules.render import svg, text
from tests.support import refused

NAMES = ("Kuzey", "Doğu", "Güney", "Batı")
SCHEMA = json.loads((files("okey_rules") / "schema.json").read_bytes())
games = pytest.mark.parametrize("game", [okey, okey101], ids=["classic", "101"])


def reopened(pad):
    jsonschema.validate(pad.to_dict(), SCHEMA)
    assert type(pad).from_json(pad.to_json()) == pickle.loads(pickle.dumps(pad)) == pad
    return pad.to_dict()["version"]


@games
def test_names_outlast_every_change(game):
    entry = game.Entry(totals=[1, 2, 3, 4])
    pad = game.Pad(names=NAMES).add(entry).add(entry).amend([1, 0, 0, 0])
    pad = pad.replace(0, entry).without_amendment(0).remove(0)
    assert (pad.names, reopened(pad)) == (NAMES, 2)
    assert text(pad).split()[:4] == list(NAMES)
    assert text(pad, names=["a", "b", "c", "d"]).split()[:4] == list("abcd")
    assert describe(pad).startswith(f"Kuzey: {pad.scores[0]}. Doğu: ")


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("", "is empty"),
        (" \u200b", "is empty"),
        ("BATI", "from another"),
        ("gu\u0308ney ", "from another"),
        ("12", "all digits"),
        ("\u0663", "all digits"),
        ("x" * 201, "longer than 200"),
        ("a\ud800", "not valid Unicode"),
    ],
    ids=range(8),
)
def test_a_bad_name_is_refused(name, cause):
    with refused(OkeyError, "bad_argument", cause) as caught:
        Pad(names=[name, *NAMES[1:]])
    assert "ad olamaz" in describe(caught.value, "tr")


def test_there_is_a_name_for_each_seat():
    with refused(HandError, "wrong_count", "each of 4 seats, not 3"):
        Pad(names=NAMES[:3])
    with refused(TypeError, "wrong_type", "a list with a name"):
        Pad(names="abcd")


@games
@pytest.mark.parametrize("totals", [(-1, 3, 0, 4), (0, 0, 0, 0)], ids=["some", "zeros"])
def test_totals_are_what_the_round_adds(game, totals):
    pad = game.Pad().add(game.Entry(totals=totals))
    assert pad.cards[0].changes == totals
    assert [it.code for it in pad.cards[0].lines] == ["entered"] * sum(map(bool, totals))
    assert reopened(pad) == 2
    assert game.Entry.from_data({"totals": [str(it or "") for it in totals]}) == pad.entries[0]


@games
def test_totals_go_with_no_other_fact_and_are_one_a_seat(game):
    for fact in ({"winner": 0}, {"indicator": "R1"}, {"held": [0] * 4}, {"on_wild": True}):
        with refused(OkeyError, "bad_argument", f"no other fact, but has {next(iter(fact))}"):
            game.Entry(totals=[0] * 4, **fact)
    for totals in ([], [1, 2, 3]):
        with refused(HandError, "wrong_count", "totals"):
            game.Pad().add(game.Entry(totals=totals))


@games
def test_a_fine_in_the_round_being_played_counts_once_that_round_is_added(game):
    entry, start = game.Entry(totals=[0, 0, 0, 1]), game.Pad().scores[0]
    pad = game.Pad().add(entry).amend([0, 5, 0, 0], "slip", later=True).amend([2, 0, 0, 0])
    assert [it - start for it in pad.scores] == [2, 0, 0, 1]
    assert "Round 2, not yet counted. Seat 1: +5 by amendment (slip)." in text(pad)
    assert reopened(pad) == 2
    assert pad.add(entry).cards[1].changes == (0, 5, 0, 1)
    assert pad.remove(0).add(entry).cards[0].changes == (0, 5, 0, 1)


def test_no_fine_waits_once_the_game_is_over():
    with refused(OkeyError, "game_over", "no round 2"):
        Pad(Rules(max_rounds=1)).add(Entry()).amend([1] * 4, later=True)


def test_format_1_holds_only_what_it_always_did():
    assert reopened(Pad().amend([1] * 4, later=True).add(Entry(winner=1))) == 1
    for pad in (
        Pad(names=NAMES),
        Pad().add(Entry(totals=[0] * 4)),
        Pad().amend([1] * 4, later=True),
        okey101.Pad(okey101.Rules(win_points=50)),
    ):
        with pytest.raises(FormatError, match=r"format 2|names"):
            type(pad).from_dict(pad.to_dict() | {"version": 1})


@pytest.mark.parametrize(
    ("game", "rules", "teams", "leaders"),
    [
        (okey, {}, (25, 24), (0, 2)),
        (okey, {"scoring": "gains"}, (5, 4), (0, 2)),
        (okey, {"scoring": "leftovers"}, (6, 7), (0, 2)),
        (okey101, {}, (6, 7), (0, 2)),
    ],
    ids=["countdown", "gains", "leftovers", "101"],
)
def test_a_team_has_its_sum_where_the_lowest_wins_and_else_its_best(game, rules, teams, leaders):
    entry = game.Entry(totals=[5, 3, 1, 4])
    assert game.Pad(game.Rules(**rules)).add(entry).team_scores is None
    pad = game.Pad(game.Rules(partners=True, **rules)).add(entry)
    assert (pad.team_scores, pad.leaders) == (teams, leaders)
    assert ["Team", *map(str, teams * 2)] in [line.split() for line in text(pad).splitlines()]
    state = game.GameState.from_position(indicator="K9", scores=pad.scores, rules=pad.rules)
    assert state.team_scores == state.view(None).team_scores == teams
    told = f"Teams: seat 0 and seat 2: {teams[0]}; seat 1 and seat 3: {teams[1]}."
    assert told in text(state.view(0))
    assert f">{told}<" in svg(state.view(0))


def test_a_tables_own_numbers_are_multiplied_as_the_usual_ones_are():
    rules = okey101.Rules(win_points=50, not_opened_points=300, held_wild_points=7)
    facts = {"opened": ["melds", None, "pairs", "melds"], "held": [14, None, 9, None]}
    facts |= {"wilds": [0, 0, 1, 0], "rules": rules}
    assert okey101.score_round(winner=3, on_wild=True, **facts).changes == (28, 600, 43, -100)
    rules = okey101.Rules(held_wild_points=7, stock_out="wilds")
    assert okey101.score_round(**facts | {"rules": rules}).changes == (0, 0, 7, 0)
