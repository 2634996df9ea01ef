from okey_rules import Hand, Tile, improving
from okey_rules.solver._wins import EITHER, REFUSED, WINS, solve_rows
from tests.support import INDICATOR, MELDS, PAIRS


def test_rows_of_ids_get_the_answers_of_their_hands_or_are_refused():
    hands = MELDS, MELDS.replace("Y6", "K5"), MELDS.replace("Y5 Y6", "R1 R1")
    ids = bytes(Tile(it).id for hand in hands for it in hand.split())
    indicators = bytes([INDICATOR.id] * 3)
    assert list(solve_rows(ids, 14, indicators, True, EITHER)) == [0, 1, REFUSED]
    assert list(solve_rows(ids, 14, indicators, True, WINS)) == [1, 0, REFUSED]


def test_only_a_twin_or_a_wild_improves_pairs():
    hand = Hand(PAIRS) - "R1" + "R2"
    assert improving(hand, INDICATOR, pattern="pairs") == ("R1", "R2", "K10")
