"""The search on its own, with fewer tiles and less room than any public call gives it."""

from hypothesis import given
from hypothesis import strategies as st

from okey_rules import STANDARD
from okey_rules.solver._holding import read
from okey_rules.solver._kernel import ANY, leftovers, meldable, most_covered
from tests.oracles import hands as oracle
from tests.support import cases_up_to


def bit(face):
    return 1 << 16 * oracle.COLORS.index(face[0]) + int(face[1:]) - 1


@given(cases_up_to(15), st.sampled_from([3, 4, 5, 6, 7, 9, 10, 11, 14]))
def test_what_can_be_covered_and_what_is_then_left_over(case, room):
    hand, faces = read(*case, STANDARD, 0, 15), oracle.split(*case)[0]
    masks = hand.once, hand.twice, hand.high, room

    def most(faces):
        return max(oracle.most_kept(tuple(faces), places, True) for places in range(room + 1))

    best = most(faces)
    spare = sum(bit(face) for face in set(faces) if most(oracle.without(faces, face)) == best)
    assert most_covered(*masks, 0) == best
    assert leftovers(*masks, best, hand.once | ANY) == spare | ANY
    assert leftovers(*masks, best + 1, hand.once | ANY) == 0


def test_no_more_can_be_covered_than_is_held():
    assert leftovers(bit("R1") | bit("R2"), 0, 0, 14, 3, ANY) == 0


@given(cases_up_to(15), st.integers(0, 2))
def test_the_faces_that_lie_in_some_meld(case, wilds):
    hand, faces = read(*case, STANDARD, 0, 15), set(oracle.split(*case)[0])
    melds = [meld for meld in oracle.MELDS[True] if len(set(meld) - faces) <= wilds]
    assert meldable(hand.once, hand.high, wilds) == sum(map(bit, faces & set().union(*melds)))
