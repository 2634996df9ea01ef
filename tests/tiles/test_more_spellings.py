"""Arabic colours, the wild's inverse, sums of hands, and what a `Notation` shares with `Hand`."""

import unicodedata

import pytest

from okey_rules import Hand, HandError, Notation, NotationError, Tile, describe, indicator_for
from okey_rules.tiles._spelling import refuse_k
from tests.oracles.hands import FACES, wild_of
from tests.support import refused

ARABIC = {"R": "حمراء أحمر", "Y": "صفراء أصفر", "B": "زرقاء أزرق", "K": "سوداء أسود"}
GERMAN = Notation(red="rot", yellow="gelb", blue="blau", black="weiß", number_first=True)


@pytest.mark.parametrize("letter", ARABIC)
def test_an_arabic_colour_in_either_gender_with_or_without_article_and_hamza(letter):
    for word in ARABIC[letter].split():
        bare = word.replace("\u0623", "\u0627").removesuffix("\u0621")
        for form in (word, bare, f"ال{word}", f"ال{bare}", unicodedata.normalize("NFD", word)):
            assert Hand(f"\u0665 {form}، {form} 12") == Hand(f"{letter}5 {letter}12")
            assert Tile.of(form, 5) == f"{letter}5"


def test_an_unknown_arabic_word_is_named():
    with refused(NotationError, "unknown_tile", "'5 خضراء'"):
        Hand("4 حمراء 5 خضراء")


@pytest.mark.parametrize("name", ["RED", "Red", "KIRMIZI", "Kırmızı", "kir", " red ", "r"])
def test_a_tile_is_made_from_any_name_of_its_colour(name):
    assert Tile.of(name, 5) is Tile.R5


def test_indicator_for_undoes_wild_for():
    assert [indicator_for(wild_of(face)) for face in FACES] == FACES
    with refused(HandError, "joker_indicator", "the wild cannot") as caught:
        indicator_for("J")
    assert describe(caught.value) == "A false joker cannot be the wild."


@pytest.mark.parametrize("other", [Hand("R1 Y2"), "R1 sarı 2", ["R1", Tile.Y2], {"R1", "Y2"}])
def test_several_tiles_are_added_and_taken_away(other):
    assert Hand("R1 J") + other == Hand("R1 R1 Y2 J")
    assert Hand("R1 R1 Y2 J") - other == Hand("R1 J")
    with refused(HandError, "third_copy", "R1"):
        Hand("R1 R1") + other
    with refused(HandError, "tile_not_held", "no Y2"):
        Hand("R1") - other


def test_a_tile_cannot_be_taken_more_often_than_it_is_held():
    with refused(HandError, "tile_not_held", "too few R1"):
        Hand("R1") - "R1 R1"


@pytest.mark.parametrize(
    "text", ["4 gelb, 9 rot.", "[04gelb|\u0669 ROT]", "4-gelb; 9_rot", "\uff14 gelb - 9:rot"]
)
def test_a_notation_takes_the_digits_and_separators_of_a_hand(text):
    assert GERMAN.hand(text) == Hand("Y4 R9")


def test_a_notation_ignores_case_in_any_alphabet():
    assert GERMAN.hand("1 WEISS 2 Weiß") == Hand("K1 K2")


@pytest.mark.parametrize(
    ("text", "token"),
    [
        ("4 gelb, 9 rott.", "9 rott"),
        ("4 gelb 14 rot", "14 rot"),
        ("1rot-5rot", "1rot-5rot"),
        ("-", "-"),
    ],
)
def test_a_notation_blames_the_true_token(text, token):
    with refused(NotationError, "unknown_tile", f"{token!r} is not a tile"):
        GERMAN.hand(text)


def test_a_separator_cannot_be_a_name():
    with refused(NotationError, "bad_notation", "separator"):
        Notation(joker="-")


def test_at_a_turkish_prompt_only_the_letter_k_is_refused():
    assert refuse_k("R5, kırmızı 3") is None
    with refused(NotationError, "ambiguous_tile", "'K3' may mean"):
        refuse_k("R5, K3")
