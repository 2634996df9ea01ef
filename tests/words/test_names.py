from xml.etree import ElementTree

import pytest

from okey_rules import GameState, OkeyError, describe, okey101
from okey_rules.render import svg, text
from tests.okey101.moments import MOMENTS
from tests.support import refused

NAMES = ["ilker", "Doğu", None, "Batı"]
SHOWING = GameState.new(seed=7).apply("show").view(1).last_event


def test_a_name_is_used_as_it_was_given():
    assert describe(SHOWING, names=NAMES) == "ilker shows blue 5."
    assert describe(SHOWING, "tr", names=iter(NAMES)) == "ilker gösterge yaptı: mavi 5."
    assert describe(okey101.WildWon(2, 0, 1), names=NAMES) == (
        "Seat 2 wins a wild from a group that Doğu laid."
    )


@pytest.mark.parametrize("lang", ["en", "tr"])
def test_no_seat_keeps_its_number_in_words_or_pictures(lang):
    view, names = MOMENTS["won"]().view(0), ["Kuzey", "Doğu", "Güney", "Batı"]
    told = [describe(it, lang, names=names) for it in (view.results[-1], view.scorecard())]
    for words in [*told, *(draw(view, lang=lang, names=names) for draw in (text, svg))]:
        assert "Kuzey" in words
        assert "seat" not in words.lower()
        assert "oyuncu" not in words.lower()


def test_names_stay_text():
    names = ["<script>&", "\x1b[2J{seat}", "a\nb", "x" * 200]
    view = MOMENTS["won"]().view(0)
    assert describe(view.results[-1], names=names[1:]).startswith("\\x1b[2J{seat} wins")
    assert text(view, names=names).count("\n") == text(view).count("\n")
    labels = [it.text for it in ElementTree.fromstring(svg(view, names=names))]
    assert "<script>&: -202" in labels
    assert "xxxxxxxx\u2026: 404" in labels


@pytest.mark.parametrize(
    ("names", "code", "cause"),
    [
        ("abcd", "wrong_type", "a name for each seat"),
        ([1, 2], "wrong_type", "a name to be text"),
        ([], "bad_argument", "none for seat 0"),
        ([*"abcde"], "bad_argument", "more entries"),
        (["x" * 201], "bad_argument", "longer than 200"),
    ],
)
def test_bad_names_are_refused(names, code, cause):
    with refused(OkeyError, code, cause):
        describe(SHOWING, names=names)
