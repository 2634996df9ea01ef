"""Under K9, K10 is wild."""

from okey_rules import Rack, okey101
from tests.okey101.moments import POOR
from tests.support import JUNK


def test_one_tile_leaves_a_stretch():
    assert Rack.of("R1 R2 R3", 1, 4).sync("R1 R3").slots == ("R1", None, "R3", None)


def test_hands_that_neither_win_nor_go_out_keep_their_best_melds():
    assert Rack.of(JUNK).sorted("K9").hand == Rack.of(JUNK).hand
    rack = Rack.of(f"{POOR} B13").sorted("K9", rules=okey101.STANDARD)
    assert ("Y7", "Y8", "Y9") in rack.groups()


def test_a_meld_that_is_longer_than_a_row_joins_the_loose_tiles():
    rack = Rack.of("R1 R2 R3 R4 R5 Y7 B7 K7", rows=2, width=4).sorted("K9")
    assert sorted(filter(None, rack.slots)) == ["R1", "R2", "R3", "R4", "R5", "Y7", "B7", "K7"]
