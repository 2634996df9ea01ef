import gettext
import pickle
import re
import string

import polib
import pytest
from hypothesis import given

import okey_rules as okey
from okey_rules import Discard, Hand, OkeyError, Tile, describe, okey101
from tests import refusals
from tests.catalogues import WORDS, messages
from tests.okey101 import moments
from tests.okey101.moments import MOMENTS, POOR, RICH, opened, unopened
from tests.support import JUNK, MELDS, any_state, documented_codes, examples, position, refused

CATALOGUES = sorted(WORDS.glob("*.po"))


def fields(message):
    return {name for _, name, _, _ in string.Formatter().parse(message) if name}


@pytest.mark.parametrize("path", CATALOGUES, ids=lambda path: path.stem)
def test_no_catalogue_lacks_an_entry_or_a_field_and_each_is_compiled(path):
    entries = polib.pofile(path)
    assert {it.msgid: it.msgid_plural for it in entries} == messages()
    assert entries.percent_translated() == 100
    with path.with_suffix(".mo").open("rb") as file:
        compiled = gettext.GNUTranslations(file)
    for entry in entries:
        words = entry.msgstr or entry.msgstr_plural[0]
        found = compiled.gettext(entry.msgid)
        # Players do not number groups, and may have a word of their own for a wild.
        spared = fields(entry.msgid) - fields(words)
        assert (found, fields(words) | spared) == (words, fields(entry.msgid))
        assert spared <= {"on", "at", "group"} or entry.msgid == "{wild}"
        assert not re.search(r"}['\u2019]?\w", words), "a suffix depends on the word before it"


def both(value):
    english, turkish = describe(value), describe(value, lang="tr")
    assert english != turkish
    for words in (english, turkish):
        assert not re.search(r"[{}]|None|\b[RYBK]\d", re.sub("'.*'", "", words))
        assert (words[0] == words[0].upper(), words[-1]) == (True, ".")
    return english, turkish


def caught(call):
    with pytest.raises(OkeyError) as error:
        call()
    return error.value


@pytest.mark.parametrize("lang", ["en", "tr"])
def test_every_tile_reads_back(lang):
    assert [Tile.parse(describe(tile, lang)) for tile in Tile] == list(Tile)
    assert Hand(describe(Hand(JUNK), lang)) == Hand(JUNK)


@pytest.mark.parametrize(
    ("value", "english", "turkish"),
    [
        (lambda: Discard("Y3"), "Discard yellow 3.", "Sarı 3 at."),
        (
            lambda: okey101.parse_action("lay K10=R8 on 3"),
            "Lay off black 10 as red 8 on group 3.",
            "Masadaki pere kırmızı 8 yerine okey işle.",
        ),
        (
            lambda: position(to_move=0).apply("draw").view(1).last_event,
            "Seat 0 draws.",
            "Oyuncu 0 ortadan taş çekti.",
        ),
        (
            lambda: position(f"{MELDS} J", to_move=0).apply("finish J").results[0],
            "Seat 0 wins with melds, discarding false joker.",
            "Oyuncu 0, sahte okey atarak per ile bitti.",
        ),
        (
            lambda: MOMENTS["won"]().results[0],
            "Seat 0 wins with melds, discarding black 10. The points count 2 times.",
            "Oyuncu 0, okey atarak per ile bitti. Puanlar 2 ile çarpılır.",
        ),
        (
            lambda: caught(lambda: unopened(POOR, "B10").apply("take")),
            "With blue 10, the best opening has 99 points, and it needs 101.",
            "Mavi 10 ile en iyi açılış 99 puan ediyor, baraj ise 101.",
        ),
        (
            lambda: caught(lambda: opened("K1 K3 K5 J").apply("lay K1 K3 K5")),
            "The numbers of a run must follow one another.",
            "Bir serinin sayıları ardışık olmalıdır.",
        ),
        (
            lambda: caught(lambda: opened("K10 J", table=["R4 R5 R6"]).apply("lay K10=R9 on 0")),
            "Group 0 has no room for black 10 as red 9.",
            "Bu pere kırmızı 9 yerine siyah 10 işlenemez.",
        ),
        (
            lambda: okey.check_groups(["R1 R2"], "K9"),
            "There are 2 tiles, and 14 are needed. "
            "Red 1, red 2: A pair is two tiles of one number and one colour.",
            "2 taş var, ama 14 taş gerekiyor. "
            "Kırmızı 1, kırmızı 2: Çift, sayısı ve rengi aynı iki taştır.",
        ),
    ],
)
def test_sentences(value, english, turkish):
    assert both(value()) == (english, turkish)


def test_every_code_has_words_of_its_own_in_each_language():
    for cause in (*refusals.errors(), *refusals.problems()):
        assert both(cause) == both(pickle.loads(pickle.dumps(cause)))
    for code in documented_codes():
        both(OkeyError(code, "a message"))
    assert describe(OkeyError("of_the_caller", "the room is full"), "tr") == "The room is full"


def test_every_action_has_its_own_sentence():
    actions = [okey.action_from_id(number) for number in range(okey.ACTION_COUNT)]
    actions += opened("R3 R5 R7 K7 B2 B3 B4").legal_actions()[7:]
    assert len(set(map(both, actions))) == len(actions) > 115


@examples(0.5)
@given(any_state | moments.any_state)
def test_every_event_and_result_has_a_sentence(state):
    for value in (*state.view(0, recall=True).events, *state.results):
        both(value)


def test_what_the_solver_finds_has_a_sentence():
    view = unopened(RICH).apply("draw").view(0)
    found = [
        okey.solve(MELDS, "K9"),
        okey.nearest(JUNK, "K9"),
        okey.arrange(MELDS, "K9"),
        okey.arrange(JUNK, "K9"),
        okey.rank_discards(f"{MELDS} J", "K9")[0],
        okey.rank_discards(f"{JUNK} J", "K9")[0],
        okey101.check_opening(view, okey101.best_opening(view.hand, "K9").groups),
        okey101.check_opening(view, []),
    ]
    assert len(set(map(both, found))) == len(found)
    win = found[0]
    assert both(okey.nearest(MELDS, "K9")) == both(okey.check_groups(win.groups, "K9")) == both(win)


def test_errors_carry_their_tile_and_their_seat():
    error = caught(lambda: position(f"{JUNK} J", to_move=0).apply("discard R2"))
    assert (error.tile, error.seat, error.action) == ("R2", 0, Discard("R2"))
    assert caught(lambda: position(to_move=0).apply("draw", player=2)).seat == 2
    assert caught(lambda: position().view(9)).seat == 9
    for call in (
        lambda: Hand("K9 K9 K9"),
        lambda: Hand() - "K9",
        lambda: okey.distance("K9 K9", "K9"),
        lambda: okey.rank_discards(f"{JUNK} K9", "K9", seen="K9"),
    ):
        assert caught(call).tile is Tile.K9


def test_a_problem_without_details_is_still_told():
    old = okey.Problem(1, "too_short", "R1: too short.")
    assert (old.tiles, describe(old)) == ((), "A meld needs at least three tiles.")


def test_a_fault_in_saved_data_is_not_told_as_a_fault_of_play():
    error = okey.FormatError("wrong_phase", "no turn is under way", "$.start.plays")
    assert describe(error) == "That position cannot arise in a game: $.start.plays."


def test_a_region_is_ignored_and_anything_unknown_is_refused():
    assert describe("R5", "tr-TR") == describe(Tile.R5, "TR_tr.UTF-8") == "kırmızı 5"
    for lang in ("de", "", "../tr"):
        with refused(OkeyError, "bad_argument", "'en' or 'tr'"):
            describe(Tile.R5, lang)
    for value, lang in [(5, "en"), (position(), "en"), (Tile.R5, None)]:
        with refused(TypeError, "wrong_type"):
            describe(value, lang)
