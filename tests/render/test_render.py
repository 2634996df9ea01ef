from itertools import pairwise
from pathlib import Path
from xml.etree import ElementTree

import pytest
from hypothesis import given
from hypothesis import strategies as st

from okey_rules import Entry, Hand, Pad, Rack, Rules, arrange, nearest, solve, testing
from okey_rules.cli import main
from okey_rules.render import svg, text
from tests.okey101 import moments
from tests.okey101.moments import MOMENTS
from tests.support import INDICATOR, JUNK, MELDS, any_state, examples, position, refused

WIN = solve("R1 K10 R3 Y7 B7 K7 B12 B13 B1 J K11 K12 K13 K1", INDICATOR)

WON = position(f"{MELDS} J", to_move=0).apply("finish J")


def parsed(picture):
    return ElementTree.fromstring(picture)


def words(element):
    return [label.text for label in element.iterfind(".//{*}text")]


def tiles(picture):
    """Each tile's place, and its drawing."""
    for tile in parsed(picture).iterfind("{*}g"):
        x, y = map(int, tile.get("transform").removeprefix("translate(")[:-1].split())
        yield x, y, tile


def test_text_marks_wilds_and_false_jokers():
    assert text(WIN) == "R1 K10*=R2 R3 | Y7 B7 K7 | B12 B13 B1 | J=K10 K11 K12 K13 K1"
    assert text(Hand("R1 K10 J")) == "R1 K10 J"
    assert text(Hand("R1 K10 J"), INDICATOR) == "R1 K10* J=K10"
    assert text(arrange("J K11 K12 R5", INDICATOR)) == "J=K10 K11 K12 | left over: R5"


@pytest.mark.parametrize("draw", [svg, text])
def test_a_hand_may_come_as_any_tiles(draw):
    assert draw("J red 1") == draw(iter(["R1", "J"])) == draw(Hand("R1 J"))


def test_a_view_as_text():
    state = position(JUNK, discards=["", "J", "", "R2 R3"], to_move=0, shown_by=2, dealer=2)
    assert text(state.view(0)).splitlines() == [
        "Round 1, seat 0 to draw. Indicator K9, wild K10, stock 46.",
        "  Seat 0  score 20  pile -    you",
        "  Seat 1  score 20  pile J",
        "  Seat 2  score 20  pile -    dealer, showed",
        "  Seat 3  score 20  pile R3",
        f"Hand: {Hand(JUNK)}",
    ]


def test_melds_stand_apart_and_stand_ins_say_what_they_play_as():
    xs = [x for x, _, _ in tiles(svg(WIN))]
    steps = [right - left for left, right in pairwise(xs)]
    assert [at for at, step in enumerate(steps) if step > min(steps)] == [2, 5, 8]
    assert [word for word in words(parsed(svg(WIN))) if "=" in word] == ["=R2", "=K10"]


def test_colours_wilds_and_false_jokers_differ_in_shape_and_not_only_in_colour():
    drawn = tiles(svg(Hand("R10 Y10 B10 K5 K10 J"), INDICATOR))
    shapes = {tuple(part.get("d") for part in tile) for _, _, tile in drawn}
    assert len(shapes) == 6


@examples(0.3)
@given(testing.hands(min_size=0, max_size=22))
def test_every_tile_is_drawn_inside_the_picture_and_none_on_another(case):
    for subject in (case[0], arrange(*case, rules=Rules())):
        picture = svg(subject, case[1])
        drawn, size = list(tiles(picture)), parsed(picture).attrib
        numbers = sorted(str(tile.number or "J") for tile in case[0])
        assert sorted(words(tile)[0] for _, _, tile in drawn) == numbers
        for at, (x, y, _) in enumerate(drawn):
            assert 0 < x < int(size["width"]) - 40
            assert 0 < y < int(size["height"]) - 58
            assert all(abs(x - x2) >= 40 or abs(y - y2) >= 58 for x2, y2, _ in drawn[:at])


@examples(0.2)
@given(any_state, st.sampled_from([0, None]))
def test_a_view_shows_the_indicator_the_tops_and_the_own_hand(state, seat):
    view = state.view(seat)
    shown = [view.indicator, *filter(None, view.discard_tops), *(view.hand or ())]
    if view.phase in ("round_over", "game_over") and view.results[-1].win:
        shown += [tile for group in view.results[-1].win.groups for tile in group.tiles]
    assert [words(tile)[0] for _, _, tile in tiles(svg(view))] == [
        str(tile.number or "J") for tile in shown
    ]


@given(st.text(st.characters(), min_size=1) | st.just('</text><script>alert("&")</script>'))
def test_a_title_stays_text(title):
    picture = parsed(svg(WIN, title=title))
    assert len(list(picture.iter())) == len(list(parsed(svg(WIN, title="x")).iter()))
    assert words(picture)[0] == title or not title.isprintable()


def test_values_draw_themselves_in_a_notebook():
    results = (WON.results[0], MOMENTS["won"]().results[0], nearest(JUNK, INDICATOR))
    views = (position().view(0), MOMENTS["busy"]().view(0))
    for subject in (Hand(JUNK), WIN, arrange(JUNK, INDICATOR), Rack.of(JUNK), *results, *views):
        assert subject._repr_svg_() == svg(subject) == svg(subject)._repr_svg_()


@pytest.mark.parametrize("draw", [svg, text])
def test_a_state_cannot_be_drawn_since_it_is_secret(draw):
    with refused(TypeError, "wrong_type", "or a PlayerView"):
        draw(position())


def test_a_title_is_text():
    with refused(TypeError, "wrong_type", "title"):
        svg(WIN, title=5)


@pytest.mark.parametrize(
    ("hand", "count", "caption"),
    [
        (MELDS, 14, "Wins with melds"),
        (f"{MELDS} J", 14, "Wins with melds after discarding J"),
        (f"{JUNK} J", 15, "No discard wins: 6 tiles away"),
    ],
)
def test_the_command_writes_a_picture(tmp_path, hand, count, caption):
    path = Path(tmp_path, "hand.svg")
    main(["check", hand, "--indicator", "K9", "--svg", str(path)])
    picture = path.read_text(encoding="utf-8")
    assert (len(list(tiles(picture))), words(parsed(picture))[0]) == (count, caption)


def test_a_view_of_101_as_text():
    assert text(MOMENTS["owing"]().view(0)).splitlines() == [
        "Round 1, seat 0 to play. Indicator K9, wild K10, stock 37.",
        "  Seat 0  score 0   pile -    4 tiles, opened with melds, you, dealer",
        "  Seat 1  score 0   pile -    13 tiles, opened with melds",
        "  Seat 2  score 0   pile -    21 tiles, not opened",
        "  Seat 3  score 0   pile -    21 tiles, not opened",
        "Table:",
        "   0: R4 R5 R6 R7  (seat 1)",
        "   1: K10*=R7 Y7 B7  (seat 1)",
        "   2: B1 B1  (seat 1)",
        "To open: 101 points or 5 pairs. Still to be played: R9.",
        "Hand: R9 Y2 Y4 K10*",
    ]
    fined = moments.opened("R7 Y1").apply("discard R7").view(None)
    assert "fined 101" in text(fined)
    assert "ceza 101" in words(parsed(svg(fined, lang="tr")))


@examples(0.3)
@given(moments.any_state)
def test_a_table_of_101_is_drawn_whole_with_no_tile_on_another(state):
    picture = svg(state.view(None))
    drawn, size = list(tiles(picture)), parsed(picture).attrib
    assert len(drawn) > sum(len(group.tiles) for group in state.table)
    assert set(map(str, range(len(state.table)))) <= set(words(parsed(picture)))
    for at, (x, y, _) in enumerate(drawn):
        assert (x + 40 < int(size["width"]), y + 58 < int(size["height"])) == (True, True)
        assert all(abs(x - x2) >= 40 or abs(y - y2) >= 58 for x2, y2, _ in drawn[:at])


def test_a_view_at_the_end_of_a_round_shows_who_won_and_how():
    lines = text(WON.results[0]).splitlines()
    assert (lines[0], Hand(lines[1])) == ("Seat 0 wins with melds, discarding J.", Hand(MELDS))
    assert lines[2:] == ["Points lost: 0 2 2 2"]
    itemised = [f"Seat {n}: -2 for the win" for n in (1, 2, 3)]
    assert text(WON.view(1)).splitlines()[-6:] == lines + itemised
    assert lines[0] in words(parsed(svg(WON.view(None))))
    assert "wins" not in text(WON.apply("deal").view(1))
    assert "Seat 0 scores -202 (opened with melds)\nSeat 1" in text(MOMENTS["won"]().view(2))


def test_the_tiles_that_a_nearest_win_lacks_are_marked():
    hint = nearest("R1 R2 R3 Y7 B7 K7 B12 B13 B1 K2 K3 K5 K6 Y11", "Y1")
    assert text(hint).endswith("K2 K3 (K4) K5 K6 | left over: Y11")
    assert [words(tile) for _, _, tile in tiles(svg(hint)) if tile.get("opacity")] == [["4"]]
    assert Hand(text(hint, lang="tr")) == Hand(text(hint))


def test_a_rack_is_drawn_with_its_gaps():
    rack = Rack(["R1", None, "K10", None, "J", "R2"], 3)
    assert text(rack, INDICATOR) == "R1 | K10*\nJ=K10 R2"
    (x0, y0, _), (x1, y1, _), (x2, y2, _), _ = tiles(svg(rack))
    assert (x1 - x0, y1, y2 > y0) == (2 * (x2 - x0), y0, True)


def test_the_columns_of_a_sheet_line_up_whatever_the_names():
    names = ["\U0001f600a", "Gu\u0308l", "\u0645\u06cc\u200c\u0631", "Can"]  # Each is three wide.
    heading, *rows = text(Pad().add(Entry(winner=0)), names=names).splitlines()
    assert (heading.split("  ")[-4:], rows[1]) == (
        [" " + names[0], *names[1:]],
        "Round 1    0   -2   -2   -2",
    )
