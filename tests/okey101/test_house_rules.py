"""The house rules of Okey 101, one by one. The indicator is K9, so K10 is wild."""

import attrs
import pytest

from okey_rules import okey101
from tests.okey101.support import (
    FIVE_PAIRS,
    WORTH_100,
    WORTH_101,
    assert_refused,
    lays,
    legal,
    opening,
    plays,
    position,
    unopened,
)
from tests.support import after

ESCALATING = {"escalating": True}
PARTNERS = {"partners": True}
FEEDING = {"feeding_fine": 10}


def test_the_defaults_are_the_standard_game():
    assert okey101.Rules() == okey101.STANDARD
    assert attrs.asdict(okey101.STANDARD) == {
        "players": 4,
        "rounds": 11,
        "opening_points": 101,
        "opening_pairs": 5,
        "escalating": False,
        "partners": False,
        "discard_fine": 101,
        "feeding_fine": 0,
        "join_pairs": True,
        "lay_off_limit": None,
        "swap": "full_sets",
        "stock_out": "hands",
        "taking": "usable",
        "giving_back_fine": 0,
        "partner_raises": True,
        "twin_pairs": "never",
        "lost_wild_fine": 0,
        "opening_bonuses": (),
        "limit_each_end": False,
        "win_points": 101,
        "not_opened_points": 202,
        "held_wild_points": 101,
    }


@pytest.mark.parametrize(("players", "stock"), [(2, 62), (3, 41), (4, 20)])
def test_the_stock_is_what_the_deal_to_two_three_or_four_players_leaves(players, stock):
    state = okey101.GameState.new(1, rules=okey101.Rules(players=players))
    assert sorted(map(len, state.hands)) == [21] * (players - 1) + [22]
    assert len(state.stock) == stock


def test_two_players_who_open_with_pairs_make_a_round_void():
    state = opening(FIVE_PAIRS, others={1: ("pairs", "R5")}, rules={"players": 2})
    assert state.results[0].reason == "all_pairs"


@pytest.mark.parametrize(("round_number", "over"), [(2, False), (3, True)])
def test_the_game_lasts_the_agreed_rounds(round_number, over):
    state = position("B12", round_number=round_number, rules={"rounds": 3})
    assert state.apply("discard B12").is_over is over


def test_the_mark_for_melds_can_be_changed():
    assert opening(WORTH_100, rules={"opening_points": 100}).opened[0] == "melds"
    assert plays(unopened(WORTH_101, rules={"opening_points": 102})) == set()


def test_the_mark_for_pairs_can_be_changed():
    assert opening(FIVE_PAIRS[:4], rules={"opening_pairs": 4}).opened[0] == "pairs"
    assert plays(unopened(FIVE_PAIRS, rules={"opening_pairs": 6})) == set()


def test_the_marks_do_not_rise_by_default():
    assert opening(WORTH_101, "B12").apply("discard B12").to_open == (101, 5)


@pytest.mark.parametrize(("groups", "marks"), [(WORTH_101, (102, 5)), (FIVE_PAIRS, (101, 6))])
def test_escalating_raises_the_mark_of_the_openings_pattern_when_the_turn_ends(groups, marks):
    state = opening(groups, "B12", rules=ESCALATING)
    assert state.to_open == (101, 5)
    assert state.apply("discard B12").to_open == marks


def test_escalating_counts_every_group_of_the_pattern_laid_in_that_turn_as_laid():
    others = {2: ("pairs", "B13")}
    state = opening(WORTH_101, "R7 Y7 B7 K7 Y9 Y9 B12", others=others, rules=ESCALATING)
    state = after(state, "lay R7 Y7 B7", "lay K7 on 5", "lay Y9 Y9", "discard B12")
    assert state.to_open == (123, 5)


def test_escalating_ignores_the_lays_of_later_turns():
    state = position("R11 R12 R13 B5 B12", rules=ESCALATING | {"opening_points": 30})
    assert after(state, "lay R11 R12 R13", "discard B12").to_open == (30, 5)


@pytest.mark.parametrize("partners", [False, True])
def test_a_raised_mark_binds_everyone_a_partner_too(partners):
    rules = ESCALATING | {"partners": partners}
    others = {2: (None, " ".join(WORTH_101))}
    state = opening(WORTH_101, "B12", others=others, stock="B9 B9 Y9", rules=rules)
    state = after(state, "discard B12", "draw", "discard B9", "draw")
    assert_refused(state, "lay R11 R12 R13", "cannot_open", "102")


def test_raised_marks_last_for_one_round():
    state = position("B12", to_open=(130, 7), rules=ESCALATING)
    assert after(state, "discard B12", "deal").to_open == (101, 5)


@pytest.mark.parametrize("partner", [("melds", "R5 K10"), (None, "")])
def test_the_winners_partner_pays_only_fines(partner):
    state = position("B12", others={2: partner}, fines=[0, 0, 101, 0], rules=PARTNERS)
    assert state.apply("discard B12").results[0].points == (-101, 202, 101, 202)


def test_with_no_winner_partners_pay_like_anyone():
    state = position("R5 B12", stock=0, rules=PARTNERS)
    assert state.apply("discard B12").results[0].points == (5, 202, 202, 202)


@pytest.mark.parametrize(("score", "winners"), [(504, (0, 2)), (505, (0, 1, 2, 3)), (506, (1, 3))])
def test_the_team_with_the_lower_sum_wins_the_game(score, winners):
    state = position("B12", scores=[0, 0, score, 0], round_number=11, rules=PARTNERS)
    assert state.apply("discard B12").winners == winners


@pytest.mark.parametrize("fine", [0, 50])
@pytest.mark.parametrize("tile", ["K10", "Y8"])
def test_the_fine_for_a_discard_can_be_changed_or_dropped(tile, fine):
    state = position(f"{tile} B12", "Y5 Y6 Y7", rules={"discard_fine": fine})
    assert state.apply(f"discard {tile}").fines[0] == fine


def test_the_fine_for_a_discard_does_not_change_the_cost_of_a_wild_held():
    state = position("B12", others={1: ("melds", "K10")}, rules={"discard_fine": 0})
    assert state.apply("discard B12").results[0].points[1] == 101


@pytest.mark.parametrize(("rules", "fine"), [({}, 0), (FEEDING, 130)])
def test_feeding_an_opening_is_fined_when_the_opening_is_complete(rules, fine):
    state = unopened(WORTH_101[1:], "R11 R12", offered="R13", rules=rules)
    state = after(state, "take", *lays(*WORTH_101[:-1]))
    assert state.fines == (0, 0, 0, 0)
    assert state.apply(f"lay {WORTH_101[-1]}").fines == (0, 0, 0, fine)


def test_feeding_an_opening_with_pairs_is_fined_twice_over():
    state = unopened(FIVE_PAIRS[1:], "R3", offered="R3", rules=FEEDING)
    assert after(state, "take", *lays(*FIVE_PAIRS)).fines == (0, 0, 0, 60)


@pytest.mark.parametrize(("tile", "group"), [("K10", "K11 K12 K10=K13"), ("J", "J=K10 K11 K12")])
def test_a_wild_or_a_false_joker_that_is_fed_counts_as_the_wilds_number(tile, group):
    state = unopened(WORTH_101[:2], "K11 K12", offered=tile, rules=FEEDING)
    assert after(state, "take", *lays(group, *WORTH_101[:2])).fines == (0, 0, 0, 100)


def test_feeding_a_player_who_has_opened_is_free():
    state = position("R4 R5 B12", offered="R6", rules=FEEDING)
    assert after(state, "take", "lay R4 R5 R6").fines == (0, 0, 0, 0)


def test_without_join_pairs_a_melds_player_never_lays_pairs():
    arguments = {"others": {2: ("pairs", "B13")}, "rules": {"join_pairs": False}}
    assert_refused(position("R4 R4 B12", **arguments), "lay R4 R4", "no_pairs")
    assert "lay R4 R4" in legal(position("R4 R4 B12", opened="pairs", **arguments))


def test_the_limit_on_lay_offs_is_for_each_group_both_ends_together():
    state = position("Y4 Y8 Y9 R8 B12", "Y5 Y6 Y7", "R5 R6 R7", rules={"lay_off_limit": 2})
    state = after(state, "lay Y4 on 0", "lay Y8 on 0")
    assert plays(state) == {"lay R8 on 1"}
    assert_refused(state, "lay Y9 on 0", "lay_off_limit")


def test_the_limit_on_lay_offs_starts_afresh_each_turn():
    rules = {"players": 2, "lay_off_limit": 1}
    state = position("Y8 Y9 B12", "Y5 Y6 Y7", stock="R13 K13 B13", rules=rules)
    state = after(state, "lay Y8 on 0", "discard B12", "draw", "discard R13", "draw")
    assert plays(state) == {"lay Y9 on 0"}


def test_a_swap_is_no_lay_off_for_the_limit():
    state = position("Y6 Y8 B12", "Y5 K10=Y6 Y7", rules={"lay_off_limit": 1})
    assert "lay Y8 on 0" in legal(state.apply("swap Y6 on 0"))
    assert "swap Y6 on 0" in legal(state.apply("lay Y8 on 0"))


def test_the_limit_on_lay_offs_does_not_change_what_is_playable():
    state = position("Y8 Y9 B12", "Y5 Y6 Y7", rules={"lay_off_limit": 1})
    assert after(state, "lay Y8 on 0", "discard Y9").fines[0] == 101


def test_a_tile_beyond_the_limit_on_lay_offs_cannot_be_taken():
    state = position("Y8 B12", "Y5 Y6 Y7", offered="Y9", rules={"lay_off_limit": 1})
    assert_refused(state, "take", "take_unusable")


@pytest.mark.parametrize(("tile", "written"), [("Y7", "R7 Y7 K7"), ("B7", "R7 B7 K7")])
def test_any_set_allows_a_swap_in_a_set_of_three(tile, written):
    state = position(f"{tile} B12", "R7 K10=Y7 K7", rules={"swap": "any_set"})
    assert str(state.apply(f"swap {tile} on 0").table[0]) == written


@pytest.mark.parametrize(
    ("group", "opened"),
    [("Y6 K10=Y7 Y8", "melds"), ("R7 K10=Y7 B7 K7", "melds"), ("Y7 K10=Y7", "pairs")],
)
def test_never_allows_no_swap_so_swaps_make_no_tile_playable(group, opened):
    state = position("Y7 B12", group, opened=opened, rules={"swap": "never"})
    assert_refused(state, "swap Y7 on 0", "cannot_swap")
    assert state.apply("discard Y7").fines[0] == 0


def test_stock_out_wilds_charges_only_fines_and_wilds_held_opened_or_not():
    others = {1: ("pairs", "R5 K10"), 2: (None, "K10")}
    rules = {"stock_out": "wilds"}
    state = position("R4 B12", others=others, stock=0, fines=[101, 0, 0, 0], rules=rules)
    assert state.apply("discard B12").results[0].points == (101, 101, 101, 0)


def test_stock_out_wilds_does_not_change_a_round_that_is_won():
    state = position("B12", others={1: ("melds", "R5")}, stock=0, rules={"stock_out": "wilds"})
    assert state.apply("discard B12").results[0].points == (-101, 5, 202, 202)
