"""Under K9, K10 is wild."""

from collections import Counter
from itertools import pairwise
from random import Random
from typing import get_args

import pytest
from hypothesis import given
from hypothesis import strategies as st

from okey_rules import GameState, OkeyError, Tile, describe, okey101, testing, to_data
from okey_rules.okey101 import Fined, GaveBack, MarksRaised, Opened, Placed, WildWon, effects
from tests.okey101.moments import MOMENTS, POOR, RICH, opened, played, unopened
from tests.okey101.support import position
from tests.okey101.test_against_the_model import rigged
from tests.support import after, examples, refused

KINDS = get_args(okey101.Effect)
OPENING = ["lay R11 R12 R13", "lay Y11 Y12 Y13", "lay B10 B11 B12 B13"]


def of_the_last(state, *actions):
    before = after(state, *actions[:-1])
    return effects(before, before.apply(actions[-1]))


class Client:
    """Keeps the public state of a round from events and effects, with no rule of its own."""

    def __init__(self, state):
        self.table = [list(group.tiles) for group in state.table]
        self.owners, self.opened = list(state.owners), list(state.opened)
        self.fines, self.to_open = list(state.fines), state.to_open
        self.piles = list(map(list, state.discards))

    def follow(self, event, told):
        action, verb = event.action, str(event.action).split()[0]
        if verb == "take":
            self.piles[event.seat - 1].pop()
        elif verb == "discard":
            self.piles[event.seat].append(event.tile)
        for effect in told:
            match effect:
                case Placed(seat, group, None):
                    self.table.insert(group, list(action.group.tiles))
                    self.owners.append(seat)
                case Placed(_, group, at):
                    self.placed = group, at, action.tile
                    self.table[group].append(action.tile)
                case WildWon(_, group, owner):
                    assert owner == self.owners[group]
                    self.table[group].remove(self.wild)
                case GaveBack(seat, tile):
                    self.piles[seat - 1].append(tile)
                case Opened(seat, pattern, _):
                    self.opened[seat] = pattern
                case Fined(seat, points, _):
                    assert points > 0
                    self.fines[seat] += points
                case MarksRaised(to_open):
                    assert to_open != self.to_open
                    self.to_open = to_open


@examples(0.6)
@given(
    testing.okey101_rules(),
    st.sampled_from(["early", "pairs", "late"]),
    st.integers(),
)
def test_events_and_effects_account_for_every_change(rules, start, seed):
    first = okey101.GameState.from_position(**rigged(rules, start, Random(seed)), rules=rules)
    client = Client(first)
    client.wild = first.wild
    for before, now in pairwise(played(first, seed)):
        told, client.placed = effects(before, now), None
        assert told == effects(before.view(1), now.view(1))
        if now.round_number > 1:
            assert told == ()
            break
        assert [type(it) for it in told] == sorted(map(type, told), key=KINDS.index)
        client.follow(now.view(None).last_event, told)
        assert list(map(Counter, client.table)) == [Counter(it.tiles) for it in now.table]
        assert client.piles == list(map(list, now.discards))
        for name in ("owners", "opened", "fines", "to_open"):
            assert tuple(getattr(client, name)) == getattr(now, name)
        if client.placed:
            group, at, tile = client.placed
            assert now.table[group].tiles[at] == tile


@pytest.mark.parametrize(
    ("play", "at"),
    [
        ("lay R3 on 0", 0),
        ("lay R7 on 0", 3),
        ("lay K10=R3 on 0", 0),
        ("lay K10=R7 on 0", 3),
        ("lay Y8 on 1", 1),
        ("lay K10 on 1", 1),
    ],
)
def test_a_lay_off_says_where_the_tile_went(play, at):
    state = opened("R3 R7 Y8 K10 B2", table=["R4 K10 R6", "R8 B8 K8"])
    assert of_the_last(state, play) == (Placed(0, int(play[-1]), at),)


def test_a_swap_says_whose_wild_was_won():
    state = opened("B1 B2", table=["B1 K10"])
    assert of_the_last(state, "swap B1 on 0") == (Placed(0, 0, 1), WildWon(0, 0, 1))


def test_an_opening_fines_the_feeder_and_raises_the_threshold_at_its_discard():
    rules = okey101.Rules(feeding_fine=10, escalating=True)
    state = unopened(RICH, "B10", rules=rules).apply("take")
    assert of_the_last(state, *OPENING[:2]) == (Placed(0, 1, None),)
    assert of_the_last(state, *OPENING)[1:] == (Opened(0, "melds", 118), Fined(3, 100, "feeding"))
    assert of_the_last(state, *OPENING, "discard B9") == (
        Fined(0, 101, "playable"),
        MarksRaised((119, 5)),
    )


def test_the_opening_that_voids_a_round_has_its_worth():
    *_, before, void = MOMENTS["void"]().record().replay()
    assert effects(before, void)[1] == Opened(0, "pairs", 5)


def test_other_fines_have_their_reasons():
    state = unopened(POOR, rules=okey101.Rules(taking="free", giving_back_fine=50))
    assert of_the_last(state, "take", "draw") == (GaveBack(0, "K1"), Fined(0, 50, "giving_back"))
    assert of_the_last(opened("K10 R1", table=[]), "discard K10") == (Fined(0, 101, "wild"),)


def test_two_that_are_not_one_action_apart_are_refused():
    before = opened("R3 R7 B2")
    now = before.apply("lay R3 on 0")
    for pair, cause in [
        ((now, before), "steps 1 and 0"),
        ((before, now.apply("lay R7 on 0")), "steps 0 and 2"),
        ((before.view(0), now.view(1)), "seats 0 and 1"),
        ((opened("R3 R7 B2", table=[]), now), "does not lead"),
        ((opened("R3 R7 B2", rules=okey101.Rules(rounds=2)), now), "does not lead"),
    ]:
        with refused(OkeyError, "bad_argument", cause):
            effects(*pair)
    with refused(TypeError, "wrong_type", "classic Okey's GameState"):
        effects(GameState.new(7), now)


@pytest.mark.parametrize(
    ("effect", "kind", "words"),
    [
        (Placed(0, 3, None), "placed", "The new group is number 3 on the table."),
        (Placed(0, 3, 1), "placed", "The tile lies in place 2 of group 3."),
        (WildWon(0, 3, 2), "wild_won", "Seat 0 wins a wild from a group that seat 2 laid."),
        (GaveBack(0, Tile.R5), "gave_back", "Seat 0 gives red 5 back."),
        (Fined(1, 101, "wild"), "fined", "Seat 1 is fined 101. The discard was a wild."),
        (MarksRaised((110, 5)), "marks_raised", "An opening now needs 110 points or 5 pairs."),
    ],
)
def test_an_effect_in_data_and_in_words(effect, kind, words):
    assert (to_data(effect)["kind"], describe(effect)) == (kind, words)
    assert describe(effect, lang="tr") != words


@pytest.mark.parametrize("seat", [None, 0, 1, "state"])
@pytest.mark.parametrize("recall", [False, True])
def test_two_branches_of_a_game_are_not_one_action_apart(seat, recall):
    start = position("R7 B9 Y1 Y13", "R4 R5 R6")
    for one, other in [("R7", "B9"), ("B9", "Y1")]:
        states = start.apply(f"discard {one}"), after(start, f"discard {other}", "draw")
        with refused(OkeyError, "bad_argument", "does not lead"):
            okey101.effects(
                *(it if seat == "state" else it.view(seat, recall=recall) for it in states)
            )


def test_a_deal_has_no_effects():
    ended = position("R7", "R4 R5 R6").apply("discard R7")
    assert effects(ended.view(1), ended.apply("deal").view(1)) == ()


def test_an_action_that_the_first_does_not_allow_does_not_lead_from_it():
    laid = position("R7 B9 Y1", "R4 R5 R6").apply("lay R7 on 0")
    for other in (position("R7 B9 Y1", "Y4 Y5 Y6"), position("R3 B9 Y1", "R4 R5 R6")):
        with refused(OkeyError, "bad_argument", "does not lead"):
            okey101.effects(other.view(0), laid.view(0))
