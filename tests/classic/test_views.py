import pytest

from okey_rules import Event, Hand, OkeyError, Rules, Tile, parse_action, rank_discards
from tests.support import INDICATOR, JUNK, MELDS, after, position, refused, with_twin

READY = Hand(MELDS) + "K4"
TWO = Rules(players=2)


def test_a_view_has_the_seats_own_tiles_and_the_tops_of_the_piles():
    state = position(JUNK, READY, discards=["R2 R3", "", "J", "Y1 Y9 K1"], to_move=1)
    view = state.view(0)
    assert (view.seat, view.hand, view.hand_sizes) == (0, Hand(JUNK), (14, 15, 14, 14))
    assert (view.discard_tops, view.discard_sizes) == (("R3", None, "J", "K1"), (2, 0, 1, 3))
    assert (view.stock_size, view.seen) == (42, ("R3", "J", "K1"))
    assert view.events is view.discards is view.known is view.last_event is view.offered is None


def test_a_spectator_has_no_hand_and_no_move():
    view = position().view(None)
    assert (view.seat, view.hand, view.legal_actions()) == (None, Hand(), ())
    assert view.to_dict()["hand"] is None
    assert type(view).from_json(view.to_json()) == view


@pytest.mark.parametrize("seat", [-1, 4])
def test_a_seat_that_does_not_exist_has_no_view(seat):
    with refused(OkeyError, "no_such_seat", says=f"{seat}: seats run from 0 to 3"):
        position().view(seat)


@pytest.mark.parametrize("seat", ["0", True])
def test_a_seat_is_a_number(seat):
    with refused(TypeError, "wrong_type", "expected a seat, or None for a spectator, got"):
        position().view(seat)


def test_the_offered_tile_is_the_previous_players_last_discard():
    state = position(discards=["R2 R3", "", "J", "Y1"], to_move=1)
    assert state.view(1).offered is state.view(None).offered is Tile.R3


def test_only_the_seat_that_drew_a_tile_sees_it():
    before = position(to_move=2)
    state = before.apply("draw")
    for seat in (0, 2, None, 2, 3):
        tile = before.stock[0] if seat == 2 else None
        assert state.view(seat).last_event == Event(1, 2, parse_action("draw"), tile)


def test_recall_has_the_events_of_this_round():
    state = after(with_twin(2, dealer=0), "pass", "show")
    tile = next(iter(state.hands[1]))
    state = after(state, f"discard {tile}", "take", "discard K13", "draw")
    view = state.view(0, recall=True)
    assert [(event.step, event.seat, str(event.action), event.tile) for event in view.events] == [
        (1, 1, "pass", None),
        (2, 2, "show", INDICATOR),
        (3, 1, f"discard {tile}", tile),
        (4, 2, "take", tile),
        (5, 2, "discard K13", "K13"),
        (6, 3, "draw", None),
    ]
    assert view.discards == state.discards
    assert view.known == (Hand(), Hand(), Hand([tile, INDICATOR]), Hand())


def test_recall_starts_again_with_each_deal():
    state = after(
        position(MELDS, discards=["", "", "", "J"], to_move=0), "take", "finish J", "deal"
    )
    view = state.view(1, recall=True)
    assert view.events == (Event(3, 1, parse_action("deal"), None),)
    assert view.known == (Hand(),) * 4


def test_a_known_tile_is_forgotten_when_its_face_is_discarded():
    state = position(JUNK, discards=["", "", "", "R1"], to_move=0).apply("take")
    assert state.apply("discard R5").view(1, recall=True).known[0] == Hand("R1")
    assert state.apply("discard R1").view(1, recall=True).known[0] == Hand()


def test_a_seat_can_be_known_to_hold_both_copies():
    state = position(JUNK, Hand(MELDS) - "R1" + "J", discards=["", "J"], to_move=0, rules=TWO)
    state = after(state, "take", "discard R1", "take", "discard J", "take")
    assert state.view(1, recall=True).known == (Hand("J J"), Hand("R1"))


def test_seen_has_the_piles_and_what_others_are_known_to_hold():
    state = position(JUNK, MELDS, discards=["R2 J", "Y1 K1"], to_move=0, rules=TWO)
    view = after(state, "take", "discard R5", "take").view(1, recall=True)
    assert view.seen == ("R2", "J", "Y1", "K1")
    assert rank_discards(view.hand, view.indicator, seen=view.seen)[0].tile == "R5"
