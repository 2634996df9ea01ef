from okey_rules import Discard, Pattern, Tile, describe, okey101
from okey_rules.analysis import Advice, Outlook, Reason
from okey_rules.words._speaker import Speaker
from tests.okey101.moments import MOMENTS


def test_advice_is_its_actions_its_reasons_and_its_estimate():
    advice = Advice((Discard("R9"),), 0.416, -1.25, (Reason("distance", distance=1, outs=4),))
    estimate = "Estimate: a 42% chance of winning the round, and -1.2 points."
    assert describe(Outlook(0.416, -1.25)) == estimate
    reason = "The hand is 1 tile from a win, with 4 outs."
    assert describe(advice) == f"Discard red 9. {reason} {estimate}"


def test_an_opening_and_a_void_round():
    opens = describe(okey101.Opened(1, Pattern.PAIRS, 5))
    assert opens == "Seat 1 opens with pairs. The opening has 5 pairs."
    assert describe(MOMENTS["void"]().results[-1]).endswith("the round is void.")


def test_a_wild_has_a_star_in_short_spelling():
    assert Speaker("en", short=True).with_wild(Tile.K10).name((Tile.K9, Tile.K10)) == "K9 K10*"
