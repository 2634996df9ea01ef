import pytest

from okey_rules import (
    Discard,
    DrawStock,
    Finish,
    GameState,
    OkeyError,
    Pattern,
    TakeDiscard,
    Tile,
    describe,
    okey101,
)
from okey_rules.analysis import Advice, Decision, Outlook, Reason, Review, outlook
from okey_rules.words._speaker import Speaker
from tests.okey101.moments import MOMENTS
from tests.support import refused


def test_advice_is_its_actions_its_reasons_and_its_estimate():
    advice = Advice((Discard("R9"),), 0.416, -1.25, (Reason("distance", distance=1, outs=4),))
    estimate = "Estimate: 42% chance of winning the round. Expected gain from this round: -1.2."
    assert describe(Outlook(0.416, -1.25)) == estimate
    reason = "The hand is 1 tile from a win, with 4 outs."
    assert describe(advice) == f"Discard red 9. {reason} {estimate}"


def test_turkish_advice_is_as_a_player_would_say_it():
    actions = [okey101.parse_action(it) for it in ("lay R1 R2 R3", "lay B5 B6 K10=B7")]
    told = describe(Advice((*actions, Discard("K10")), 0.5, 20.64, (), Tile.K10), "tr")
    assert (told.count("Masaya indir"), "20,6" in told, "Okey at" in told) == (1, True, True)
    assert "siyah 10" not in told


def test_a_decision_tells_only_what_differs_and_a_small_loss_is_no_mistake():
    lay, kept = okey101.parse_action("lay R1 R2 R3"), Reason("wild_kept")
    fined = Reason("fine", Tile.B2, points=101)
    played, best = (
        Advice((lay, Discard("B2")), 0, 0, (fined, kept)),
        Advice((lay, Discard("Y9")), 0, 0, (kept,)),
    )
    clear, small = (Decision(13, 1, played, best, loss, 2, noise=5) for loss in (12, 4))
    assert describe(clear) == (
        "Seat 1, step 13. Round 2. Played: Discard blue 2. The tile fits the table: a fine of 101. "
        "Better: Discard yellow 9. The rest of the turn is the same. It cost about 12.0 points."
    )
    assert describe(small).endswith("a fine of 101. No choice was clearly better.")
    assert describe(Review((small, clear), (0, 16))).splitlines() == [
        "Seat 0 made no clear mistake in 0 choices.",
        "Seat 1 made 1 clear mistake in 2 choices, and lost an estimated 12.0 points.",
        f"  {describe(clear)}",
    ]


def test_an_opening_and_a_void_round():
    opens = describe(okey101.Opened(1, Pattern.PAIRS, 5))
    assert opens == "Seat 1 opens with pairs. The opening has 5 pairs."
    assert describe(MOMENTS["void"]().results[-1]).endswith("the round is void.")


def test_a_wild_has_a_star_in_short_spelling():
    speaker = Speaker("en", short=True).with_wild(Tile.K10)
    assert speaker.name((Tile.K9, Tile.K10)) == "K9 K10*"
    assert speaker.name(okey101.parse_action("lay B5 B6 K10=B7").group) == "B5 B6 K10*=B7"


def test_only_the_better_choice_is_told_why_waiting_pays():
    reason = Reason("holds_opening", pattern=Pattern.PAIRS, worth=5, needed=5, draws=2)
    assert describe(reason).endswith("rules out melds, and doubles what the hand costs.")
    played, best = Advice((Discard("B2"),), 0, 0, (reason,)), Advice((Discard("Y9"),), 0, 12, ())
    assert describe(Decision(13, 1, played, best, 12)) == (
        "Seat 1, step 13. Played: Discard blue 2. The hand could open with 5 pairs, but has "
        "2 draws to come. Better: Discard yellow 9. It cost about 12.0 points."
    )


def test_a_partner_hears_the_teams_chance():
    assert "70% chance that the team wins" in describe(Outlook(0.4, 1, team_chance=0.7))


def test_a_wild_in_a_group_is_called_by_its_name_in_turkish_and_in_advice():
    lay = okey101.parse_action("lay B5 B6 K10=B7")
    assert describe(lay.group, "tr") == "mavi 5, mavi 6, mavi 7 yerine okey"
    assert "blue 6, the wild as blue 7." in describe(Advice((lay,), 0, 0, (), Tile.K10))
    assert describe(okey101.parse_action("lay R5 K9=R5").group, "tr").endswith("siyah 9")


@pytest.mark.parametrize(
    ("game_chance", "told"),
    [
        (1, "It ends the game in first place."),
        (0.995, "Estimate: over 99% chance of winning the game."),
        (0.005, "Estimate: under 1% chance of winning the game."),
        (0, "It ends the game as a loss, but no other choice has a real chance."),
    ],
)
def test_a_finish_is_told_by_what_it_does_to_the_scores_and_the_game(game_chance, told):
    wins = Reason("wins", Tile.R1, points=2)
    advice = Advice((Finish("R1"),), 1, 6, (wins,), game_chance=game_chance, costs_opponents=True)
    assert (
        describe(advice) == f"Finish with red 1. It wins the round. Each opponent loses 2. {told}"
    )


def test_losing_the_game_is_a_mistake_whatever_it_costs_in_points():
    played = Advice((Finish("R1"),), 1, 6, (), game_chance=0, ruled_out="loses_game")
    best = Advice((Discard("R1"),), 0.5, 2, (), game_chance=0.2)
    assert describe(Decision(3, 0, played, best, 0)).endswith("fell from 20% to 0%.")
    assert "20% of winning the game" in describe(best)


def test_a_take_and_its_giving_back_are_told_as_such():
    take = Advice((TakeDiscard(),), 0, 0, (), taken=Tile.R5, then=Tile.B1)
    assert describe(take).startswith("Take red 5, and end the turn with blue 1.")
    assert describe(Advice((DrawStock(),), 0, 0, (), taken=Tile.R5)).startswith("Give it back")


def test_a_group_on_the_table_is_named_briefly():
    for group, told in [
        ("R4 R5 R6", "red 4\u20136 run"),
        ("R4 Y4 B4", "set of 4s"),
        ("R4 R4", "pair of red 4"),
    ]:
        target = okey101.parse_action(f"lay {group}").group
        advice = Advice((okey101.LayOff("R7", 0),), 0, 0, (), None, (target,))
        assert describe(advice).startswith(f"Add red 7 to the {told}.")


def test_many_outs_are_only_counted():
    reason = Reason("distance", distance=3, outs=12)
    assert "with 12 outs." in describe(
        Advice((Discard("R1"),), 0, 0, (reason,), outs=tuple(Tile)[:6])
    )


def test_no_estimate_is_made_without_recall():
    with refused(OkeyError, "bad_argument", "recall=True"):
        outlook(GameState.new(7).view(0))
    assert "% of winning the game" in describe(outlook(GameState.new(7).view(0, recall=True)))


def test_thousands_are_marked_in_english_only():
    assert [Speaker(lang).thousands(12000) for lang in ("en", "tr")] == ["12,000", "12000"]
