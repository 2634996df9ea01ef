from itertools import product

import numpy as np
import pytest

from okey_rules import Color, HandError, NotationError, Tile, wild_for
from tests.oracles.hands import FACES, TILES, wild_of
from tests.support import refused


def test_tiles_are_thirteen_numbers_in_four_colours_and_the_false_joker():
    assert list(Tile) == TILES
    assert [tile.id for tile in Tile] == list(range(53))
    assert [(tile.color, tile.number) for tile in Tile] == [
        *product(["red", "yellow", "blue", "black"], range(1, 14)),
        (None, None),
    ]


def test_tiles_sort_by_id_and_not_as_text():
    assert sorted(map(Tile, sorted(TILES))) == list(Tile)
    assert Tile.R2 < Tile.R10 <= Tile.R10 < "B1" < Tile.J
    assert Tile.J > Tile.K13 >= Tile.K13 > "Y1"


def test_beside_other_text_a_tile_sorts_as_text():
    assert sorted(["total", Tile.R1, "A"]) == ["A", "R1", "total"]


def test_a_tile_is_found_by_its_parts_or_its_id():
    for face in map(Tile, FACES):
        assert Tile.of(face.color, face.number) is Tile.from_id(face.id) is face
    assert Tile.of("blue", np.int8(4)) is Tile.B4
    assert Tile.from_id(52) is Tile.J


@pytest.mark.parametrize(
    ("make", "code", "message"),
    [
        (lambda: Tile.of(Color.RED, 0), "bad_number", "0: numbers run from 1 to 13"),
        (lambda: Tile.of(Color.RED, 14), "bad_number", "14: numbers"),
        (lambda: Tile.of("green", 1), "unknown_name", "'green' is not a Color"),
        (lambda: Tile.from_id(-1), "bad_id", "-1: tile ids run from 0 to 52"),
        (lambda: Tile.from_id(53), "bad_id", "53: tile ids"),
        (lambda: Tile.from_id(10**5000), "bad_id", "tile ids"),
        (lambda: Tile("R14"), "unknown_name", "'R14' is not a Tile"),
        (lambda: Tile.parse("R1 R2"), "not_one_tile", "'R1 R2' is 2 tiles"),
        (lambda: Tile.parse(""), "not_one_tile", "'' is 0 tiles"),
    ],
)
def test_there_are_no_other_tiles(make, code, message):
    with refused(NotationError, code, message):
        make()


def test_a_bare_int_is_a_type_error_since_it_may_be_a_number_or_an_id():
    with refused(TypeError, "wrong_type", "got int 5"):
        Tile.parse(5)


@pytest.mark.parametrize("number", [True, 5.0, "5", None])
def test_a_number_is_an_integer(number):
    with refused(TypeError, "wrong_type"):
        Tile.of(Color.RED, number)


def test_the_wild_is_the_next_number_of_the_indicators_colour():
    assert [wild_for(face) for face in FACES] == [wild_of(face) for face in FACES]


def test_under_a_thirteen_the_one_of_that_colour_is_wild():
    assert wild_for("Y13") is Tile.Y1


def test_a_false_joker_cannot_be_the_indicator():
    with refused(HandError, "joker_indicator", "J"):
        wild_for(Tile.J)
