import json

import pytest

from tests.golden.encodings import RULES, digests_of
from tests.support import ROOT


@pytest.mark.parametrize("name", RULES)
def test_planes_rows_and_masks_are_those_of_0_3_0(name):
    pinned = json.loads((ROOT / "tests/golden/encodings.json").read_text())
    assert digests_of(RULES[name]) == pinned[name]
