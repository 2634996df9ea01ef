"""Tiles as people type them."""

import contextlib
import re
import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from okey_rules import (
    Hand,
    Notation,
    NotationError,
    OkeyError,
    Rack,
    Rules,
    Tile,
    arrange,
    check_groups,
    describe,
    is_winning,
    parse_action,
    render,
    solve,
    testing,
)
from tests.support import examples, refused


@pytest.mark.parametrize(
    "text",
    [
        "r5 y12 j",
        "R5,Y12;J",
        " R5\tY12\r\nJ\n",
        "R5\u00a0Y12\u202fJ",
        '["R5", "Y12", "J"]',
        "('R5', 'Y12', 'J')",
        "\u201cR5\u201d \u2018Y12\u2019 J",
        "5R 12y J",
        "R05 Y12 J",
        "red 5 yellow 12 false joker",
        "5 red 12 yellow False_Joker",
        "red-5 12-yellow J",
        "RED:5, YELLOW: 12, FALSE JOKER",
        "kırmızı 5 sarı 12 sahte okey",
        "kirmizi 5 sari 12 sahte okey",
        "KIRMIZI 5 SARI 12 SAHTE OKEY",
        "KİRMİZİ 5 SARİ 12 J",
        "KİRMİZİ 5 SARİ 12 J".lower(),
        unicodedata.normalize("NFD", "KİRMİZİ 5 SARİ 12 J"),
        "R\u0665\u060c Y\u0661\u0662\u060c J",
        "R\u06f5 \u200fY\u06f1\u06f2 J",
        "\uff32\uff15\uff0c\uff39\uff11\uff12\u3000\uff2a",
        "\ufeffR5 Y12 J",
    ],
)
def test_each_spelling_reads_the_same(text):
    assert list(Hand(text)) == ["R5", "Y12", "J"]


def test_b_is_blue_and_k_is_black():
    assert Hand("B1 blue 2 mavi 3 MAVİ 4") == Hand("B1 B2 B3 B4")
    assert Hand("K1 black 2") + "siyah 3" + "SİYAH 4" == Hand("K1 K2 K3 K4")
    assert (Tile.B1.color, Tile.K1.color) == ("blue", "black")


@pytest.mark.parametrize(
    ("text", "code", "advice"),
    [
        ("S5", "ambiguous_tile", "'S5' may mean sarı or siyah: write Y for yellow"),
        ("5 s", "ambiguous_tile", "'5 s' may mean sarı or siyah"),
        ("M5", "ambiguous_tile", "write B for blue (mavi)"),
        ("okey", "ambiguous_tile", "write a wild as printed"),
        ("WILD", "ambiguous_tile", "write a wild as printed"),
        ("joker", "ambiguous_tile", "a false joker as J"),
        ("R1R2 3", "ambiguous_tile", "'R1R2' runs tiles together: put spaces between"),
        ("R1 2 3", "unknown_tile", "'2' is not a tile: it has no colour"),
        ("red", "unknown_tile", "it has no number"),
        ("red\n5", "unknown_tile", "'red' is not a tile"),
        ("R 5 Y", "unknown_tile", "'Y' is not a tile"),
        ("R1-R3", "unknown_tile", "'R1-R3' is not a tile"),
        ("R5?", "unknown_tile", "'R5?' is not a tile"),
        ("R1.5", "unknown_tile", "'R1.5' is not a tile"),
        ("green 5", "unknown_tile", "write R (red), Y (yellow), B (blue) or K (black)"),
        ("J5", "unknown_tile", "'J5' is not a tile"),
        ("R\u00b2", "unknown_tile", "is not a tile"),
        ("R0", "bad_number", "'R0': numbers run from 1 to 13"),
        ("R14", "bad_number", "'R14'"),
        ("R" + "9" * 5000, "bad_number", "'R999"),
    ],
    ids=lambda value: value[:12],
)
def test_what_is_unclear_is_refused_with_the_spelling_to_use(text, code, advice):
    with refused(NotationError, code, advice):
        Hand(f"Y1, {text}, Y2")


WORDS = {
    "red": ["R", "red", "kırmızı"],
    "yellow": ["Y", "yellow", "sarı"],
    "blue": ["B", "blue", "mavi"],
    "black": ["K", "black", "siyah"],
}


@given(testing.hands(min_size=0, max_size=22), st.randoms())
def test_any_mix_of_spellings_drops_no_tile(case, rng):
    def spelled(tile):
        if tile is Tile.J:
            return rng.choice(["J", "false joker", "sahte okey"])
        parts = [rng.choice(WORDS[tile.color]), f"{tile.number:0{rng.choice([1, 2])}}"]
        return rng.choice(["", " ", "-", ":"]).join(rng.sample(parts, 2))

    text = "".join(spelled(tile) + rng.choice([" ", ", ", "\n", ";", "\t"]) for tile in case[0])
    assert Hand(rng.choice([text, text.upper(), text.lower(), text.title()])) == case[0]


PIECES = [*"RYBKJSM0159 ,:-\n\x00\x1b", "red", "sahte", "okey", "discard ", "finish ", "draw"]


@examples(5)
@given(st.text(st.characters()) | st.lists(st.sampled_from(PIECES)).map("".join))
def test_any_text_is_read_or_refused_in_one_short_printable_line(text):
    for read in (Hand, Tile.parse, parse_action):
        try:
            value = read(text)
        except OkeyError as error:
            message = str(error)
        else:
            message = ""
            assert read(str(value)) == value
        assert message.isprintable()
        assert len(message) < 400


@given(st.text(), st.sampled_from(["\x00", "?", "x", "7,"]))
def test_a_stray_token_is_never_dropped(text, stray):
    read = None
    with contextlib.suppress(OkeyError):
        read = Hand(f"R1, {stray} ,{text}")
    assert read is None


@pytest.mark.parametrize("read", [Hand, Tile.parse, parse_action])
def test_text_is_limited_to_ten_thousand_characters(read):
    text = "discard R5" if read is parse_action else "R5"
    assert read(text.ljust(10_000)) == read(text)
    with refused(NotationError, "text_too_long", "... has 10,001 characters") as caught:
        read(text.ljust(10_001))
    assert len(str(caught.value)) < 120


@pytest.mark.parametrize(
    ("text", "tiles"),
    [
        ("R9|R10|R11", "R9 R10 R11"),
        ("Y2=K4 Y2* J=Y2", "Y2 Y2 J"),
        ("R1 R2 Y2*=R3 | left over: B9 J = Y2", "R1 R2 Y2 B9 J"),
        ("4 Sarı - 4 Mavi - 4 Siyah", "Y4 B4 K4"),
        ("5 mavi-6 mavi-7 mavi", "B5 B6 B7"),
        ("Mavi 3, Siyah 3.", "B3 K3"),
        ("R1-R2 R5\u2013Y9 K1-K5-K9", "R1 R2 R5 Y9 K1 K5 K9"),
        ("- R1/R2 + R3 \u2022 \xabred_4\xbb. R5!", "R1 R2 R3 R4 R5"),
    ],
)
def test_punctuation_parts_tiles(text, tiles):
    assert Hand(text) == Hand(tiles)


@pytest.mark.parametrize("text", ["R1-R5", "R1-5", "R1 \u2013 R5", "R1..R5", "1-5 mavi", "R9:R5"])
def test_what_may_be_a_range_is_refused(text):
    with refused(NotationError, "unknown_tile", f"{text!r} is not a tile: it may be a range"):
        Hand(f"Y1, {text}, Y2")


@pytest.mark.parametrize("text", ["Siyah 3?", "siyah ?3", "3? siyah", "sahte okey?", "R1 ? R3"])
def test_a_refusal_names_the_character_that_cannot_be_read(text):
    with refused(NotationError, "unknown_tile", "'?' (U+003F) cannot be read"):
        Hand(text)


@pytest.mark.parametrize(
    ("text", "code"),
    [("R1 *", "ambiguous_tile"), ("Y2=J", "unknown_tile"), ("Y2=K14", "bad_number")],
)
def test_a_mark_needs_its_tile_and_a_face_its_number(text, code):
    with refused(NotationError, code):
        Hand(text)


def test_the_tile_constructor_points_to_parse():
    with refused(NotationError, "unknown_name", "Tile.parse"):
        Tile("red 5")


@given(testing.winning_hands() | testing.hands(min_size=0, max_size=22))
def test_whatever_is_printed_reads_back(case):
    hand, indicator = case
    layouts = [
        hand,
        arrange(*case, rules=Rules()),
        *([win] if len(hand) == 14 and (win := solve(*case)) else []),
    ]
    printed = [str(hand), repr(hand), str(list(hand)), *map(str, layouts[2:])]
    for each in [
        *printed,
        *(render.text(it, indicator, lang=lang) for it in layouts for lang in ("en", "tr")),
    ]:
        assert Hand(each) == hand


def outcome(tiles):
    try:
        return Hand(tiles)
    except OkeyError as error:
        return error.code


NEARLY_STANDARD = st.lists(
    st.sampled_from(
        [*Tile, "r5", "j", "R0", "R05", "R14", "R21", "K", "J1", "X1", "R:", "İ1", "R1R"]
    )
    | st.text("RrJj\x12\u0152 ,/0149:", max_size=3),
    max_size=8,
)


@examples(5)
@given(NEARLY_STANDARD, st.sampled_from([" ", ",", ", ", ""]))
def test_the_fast_readers_agree_with_the_full_one(words, gap):
    # Only the full reader takes a line end, or an iterator.
    assert outcome(gap.join(words)) == outcome(gap.join(words) + "\n")
    assert outcome(words) == outcome(tuple(words)) == outcome(iter(words))


THEIRS = Notation(red="K", yellow="S", blue="M", black="X", joker="SO", number_first=True)


@given(testing.hands(min_size=0, max_size=22), st.sampled_from([THEIRS, Notation(joker="0")]))
def test_a_notation_reads_what_it_writes(case, notation):
    words = [notation.spell(tile) for tile in case[0]]
    assert notation.hand(notation.spell(case[0])) == notation.hand(words) == case[0]
    assert notation.hand(case[0]) == case[0]


def test_a_notation_leaves_a_tile_as_it_is():
    assert THEIRS.tile(Tile.K5) is Tile.K5


def test_a_notation_reads_its_own_spelling_only():
    assert THEIRS.hand("5k, 12S SO") == Hand("R5 Y12 J")
    for text in ("K5", "5R", "J", "14K"):
        with refused(
            NotationError, "unknown_tile", f"{text!r} is not a tile: this notation writes 1K"
        ):
            THEIRS.tile(text)
    with refused(NotationError, "not_one_tile"):
        THEIRS.tile("5K 6K")


@pytest.mark.parametrize(
    "letters",
    [{"red": "K"}, {"red": "k"}, {"red": ""}, {"red": "R1"}, {"red": "a b"}, {"joker": "R5"}],
    ids=str,
)
def test_an_ambiguous_table_of_letters_is_refused(letters):
    with refused(NotationError, "bad_notation"):
        Notation(**letters)


def test_a_space_may_follow_a_notations_word_and_a_dash_may_separate_tiles():
    german = Notation(red="Rot", yellow="Gelb", blue="Blau", black="Schwarz", joker="Joker")
    assert german.hand("Gelb 3 \u2013 Gelb 4, Joker rot5") == Hand("Y3 Y4 J R5")
    assert Notation(number_first=True, joker="0").hand("5 R 0 12Y") == Hand("R5 J Y12")


@pytest.mark.parametrize("parts", [["K1", "K2", "siyah 4"], ["kır5", "3 k"], ["Kırmızı 1", "K2"]])
def test_k_beside_a_turkish_colour_is_ambiguous_unless_another_letter_settles_it(parts):
    groups = [lambda it: check_groups(it, "Y1"), lambda it: Rack(it, 1)]
    for read in (Hand, lambda it: Hand(" ".join(it)), lambda it: Hand(tuple(it)), *groups):
        with refused(OkeyError, "ambiguous_tile", "may mean kırmızı (red) or siyah (black)"):
            read(parts)
        read([*parts, "B9"])
    assert Hand([Tile.K1, "siyah 4"]) == Hand("K1 black 4")


@pytest.mark.parametrize("lang", ["en", "tr"])
def test_an_errors_sentence_has_its_token_or_both_counts(lang):
    with pytest.raises(OkeyError) as unknown:
        Hand("R1 Q7")
    with pytest.raises(OkeyError) as short:
        is_winning("R1 R2", "K9")
    assert "'Q7'" in describe(unknown.value, lang)
    assert re.findall(r"\d+", describe(short.value, lang)) == ["2", "14"]
