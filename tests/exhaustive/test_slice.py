import pytest

from tests.exhaustive.census import FACES, check_sample, check_slice

pytestmark = pytest.mark.long


@pytest.mark.parametrize("high_one", [True, False])
def test_a_slice_of_the_census(high_one):
    possible, short = check_slice(FACES.index("K6"), high_one)
    assert possible > 0
    assert short > 0


def test_a_sample_with_wilds_and_changed_tiles():
    won, lost = check_sample(FACES.index("Y3"), True, share=0.003)
    assert won > 10
    assert lost > 10
