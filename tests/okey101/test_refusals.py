"""What a player is told, how text is read, and chosen positions."""

import pickle

import pytest
from hypothesis import given
from hypothesis import strategies as st

import okey_rules
from okey_rules import Group, IllegalActionError, NotationError, OkeyError, PositionError, arrange
from okey_rules.okey101 import GameState, Lay, LayOff, Rules, Swap, parse_action
from tests.okey101.moments import MOMENTS, POOR, RICH, any_state, opened, unopened
from tests.support import after, examples, refused

HAND = "R5 R7 R8 R3 K7 Y1 Y2 Y3 K1 K1"
RUNS = ["R4 R5 R6", "Y7 B7 K7", "B11 B12 B13"]


def holding(hand=HAND, *actions, **options):
    return after(opened(hand, **options), *actions)


REFUSALS = [
    (
        lambda: unopened(POOR, "B10"),
        "take",
        "cannot_open",
        "with B10 is worth 99 and 101 is needed",
    ),
    (lambda: unopened(POOR, "K11"), "take", "cannot_open", "K11, would be in no group"),
    (lambda: unopened(RICH, ""), "take", "nothing_to_take", "pile is empty"),
    (lambda: unopened(RICH), "lay R1 R1", "wrong_phase", "it is time to draw or take"),
    (lambda: unopened(RICH), "lay R1 R5", "wrong_phase", "it is time to draw or take"),
    (holding, "draw", "wrong_phase", "it is time to play tiles and discard"),
    (holding, "deal", "wrong_phase", "it is time to play tiles and discard"),
    (
        lambda: unopened(RICH + " J", rules=Rules(opening_pairs=6)),
        "lay R1 R1",
        "cannot_open",
        "the best opening with that group has 5 pairs and 6 are needed",
    ),
    (MOMENTS["opening"], "discard R1", "opening_incomplete", "36 points of 101, and B10 is still"),
    (MOMENTS["opening"], "lay R1 R1", "opening_incomplete", "36 points of 101"),
    (MOMENTS["opening"], "lay B10 on 0", "opening_incomplete", "36 points of 101"),
    (MOMENTS["owing"], "discard Y2", "tile_owed", "the taken tile, R9, is still owed"),
    (MOMENTS["owing"], "lay K10=R3 on 0", "tile_owed", "could not be played after that"),
    (lambda: opened("R7 Y1", "K13"), "take", "take_unusable", "K13 could not reach the table"),
    (lambda: unopened(RICH + " J"), "lay R1 on 0", "not_opened", "only a player who has opened"),
    (holding, "discard J", "tile_not_held", "the hand holds no J"),
    (holding, "lay R5 R5", "tile_not_held", "the hand holds only one R5"),
    (holding, "lay R3 R5 R7", "not_a_group", "must follow one another"),
    (holding, "lay Y1 Y2 Y3=Y4", "not_a_group", "cannot stand for those faces"),
    (holding, Lay(Group("run", ["Y1", "Y2", "Y3"], ["Y1"])), "not_a_group", "cannot lay Y1 Y2 Y3"),
    (holding, "lay K1 K1", "no_pairs", "until another has opened with pairs"),
    (lambda: holding(pattern="pairs"), "lay Y1 Y2 Y3", "no_melds", "lays no melds"),
    (lambda: holding("R7"), "lay R7 on 0", "last_tile", "must be discarded"),
    (holding, "lay R7 on 3", "no_such_group", "there is no group 3"),
    (holding, Swap("R5", -1), "no_such_group", "there is no group -1"),
    (
        lambda: holding("K1 Y1", table=["K1 K10"]),
        "lay K1 on 0",
        "pair_cannot_grow",
        "a pair cannot",
    ),
    (holding, "lay R8 on 0", "does_not_fit", "R4 K10=R5 R6 has room for R3 or R7"),
    (holding, "lay R7=R3 on 0", "does_not_fit", "has room for"),
    (lambda: holding("K10 Y1", table=RUNS), "lay K10 on 0", "ambiguous_end", "K10=R3 or K10=R7"),
    (
        lambda: holding(HAND, "lay R7 on 0", rules=Rules(lay_off_limit=1)),
        "lay R8 on 0",
        "lay_off_limit",
        "at most 1",
    ),
    (holding, "swap R7 on 0", "cannot_swap", "gives up its wild only for R5"),
    (holding, "swap K7 on 1", "cannot_swap", "only when it has four tiles"),
    (holding, "swap K1 on 2", "cannot_swap", "B1 B1 has no wild"),
    (lambda: holding(rules=Rules(swap="never")), "swap R5 on 0", "cannot_swap", "no swaps"),
]


@pytest.mark.parametrize(("moment", "action", "code", "cause"), REFUSALS)
def test_a_refusal_says_why(moment, action, code, cause):
    state = moment()
    assert not state.is_legal(action)
    with refused(IllegalActionError, code, cause) as caught:
        state.apply(action)
    assert vars(pickle.loads(pickle.dumps(caught.value))) == vars(caught.value)


@pytest.mark.parametrize(
    ("typed", "listed"),
    [
        ("LAY red 8, siyah 10, red 9", "lay R8 R9 K10=R10"),
        ("lay K10 R8 R9", "lay K10=R7 R8 R9"),
        ("lay R9 R8 K10", "lay K10=R7 R8 R9"),
        ("lay R8 K10=R7 R9", "lay K10=R7 R8 R9"),
        ("lay K10 Y8 R8", "lay R8 Y8 K10=B8"),
        ("lay R8 Y8 K10=K8", "lay R8 Y8 K10=B8"),
        ("lay K10 R8 K10", "lay K10=R7 R8 K10=R9"),
        ("lay K10 R13 K10", "lay R13 K10=Y13 K10=B13"),
        ("lay K10 R8", "lay R8 K10=R8"),
        ("lay K10 on 2", "lay K10=B10 on 2"),
        ("lay K10=R7 on 1", "lay K10 on 1"),
        ("lay R7=R7 ON #0", "lay R7 on 0"),
    ],
)
def test_a_state_reads_looser_text_and_records_the_listed_form(typed, listed):
    state = opened("R7 R8 R9 R13 Y8 K10 K10", table=RUNS, others=["pairs", None, None])
    (action,) = state.apply(typed).record().actions
    assert (str(action), action in state.legal_actions()) == (listed, True)


def test_the_groups_of_an_arrangement_can_be_laid():
    state = opened("R8 B8 K10 Y1", table=RUNS)
    for faces in (["R8", "B8", "K8"], ["R8", "Y8", "B8"]):
        tiles = [face if face in ("R8", "B8") else "K10" for face in faces]
        assert str(state.apply(Lay(Group("set", tiles, faces))).table[-1]) == "R8 K10=Y8 B8"
    assert state.is_legal(Lay(arrange(state.hands[0], "K9").groups[0]))
    paired = opened("R8 K10 Y1", table=RUNS, pattern="pairs")
    assert str(paired.apply(Lay(Group("pair", ["K10", "R8"], ["R8"] * 2))).table[-1]) == "R8 K10=R8"


@examples(0.3)
@given(any_state)
def test_every_listed_action_reads_back_from_its_text(state):
    legal = state.legal_actions()
    assert len(set(legal)) == len(legal)
    for action in legal[-20:]:
        assert parse_action(str(action)) == action == pickle.loads(pickle.dumps(action))
        assert state.apply(str(action)) == state.apply(action)


@pytest.mark.parametrize(
    "text", ["lay", "lay R4 J R6", "lay R1 R2 on 3", "swap R1", "lay R1 on", "finish R1", "pass"]
)
def test_text_that_is_no_action_is_refused(text):
    with refused(NotationError, "unknown_action"):
        parse_action(text)


@given(
    st.lists(st.sampled_from(["lay ", "swap ", " on ", "0", "R7", "K10", "=", " ", "J", "9" * 20]))
)
def test_any_text_is_applied_or_refused(pieces):
    state = MOMENTS["owing"]()
    try:
        assert state.apply("".join(pieces)).step == state.step + 1
    except OkeyError as error:
        message = str(error)
        assert message.isprintable()


def test_what_is_of_the_wrong_type_is_refused():
    for call in (
        lambda: holding().apply(okey_rules.Pass()),
        lambda: okey_rules.GameState.new(7).apply(Swap("R1", 0)),
        lambda: GameState.new(7, rules=okey_rules.STANDARD),
        lambda: LayOff("R1", "0"),
        lambda: Lay("R1 R2 R3"),
    ):
        with refused(TypeError, "wrong_type"):
            call()


@pytest.mark.parametrize(
    ("arguments", "field", "code"),
    [
        ({"phase": "draw", "stock": "", "to_move": 0}, "stock", "wrong_phase"),
        ({"phase": "show"}, "phase", "wrong_phase"),
        ({"opened": ["pairs"] * 4}, "opened", "wrong_phase"),
        ({"hands": ["R1", None, None, None]}, "hands[0]", "wrong_count"),
        ({"hands": ["", None, None, None], "opened": ["melds"] * 4}, "hands[0]", "wrong_count"),
        ({"table": ["R1 R2 R4"], "owners": [0]}, "table[0]", "not_a_group"),
        (
            {"table": [Group("set", ["R1"] * 2, ["R1"] * 2)], "owners": [0]},
            "table[0]",
            "not_a_group",
        ),
        ({"table": ["R1 R2 R3"], "owners": [0]}, "owners[0]", "not_opened"),
        ({"table": ["R1 R2 R3"]}, "owners", "wrong_count"),
        ({"to_open": [101]}, "to_open", "wrong_count"),
        ({"to_open": [0, 5]}, "to_open", "out_of_range"),
        ({"round_number": 12}, "round_number", "out_of_range"),
        ({"indicator": "J", "table": ["R1 R2 R3"], "owners": [0]}, "indicator", "joker_indicator"),
    ],
)
def test_a_position_that_play_could_not_go_on_from_is_refused(arguments, field, code):
    with refused(PositionError, "bad_position") as caught:
        GameState.from_position(**{"indicator": "K9", **arguments})
    assert (field, code) in [problem[:2] for problem in caught.value.problems]


def test_a_chosen_position_takes_the_groups_of_another():
    state = MOMENTS["busy"]()
    assert opened("R1", table=state.table).table == state.table


@pytest.mark.parametrize(
    ("state", "action", "expected"),
    [
        (lambda: unopened(POOR, "B10"), "take", ("B10", "melds", 99, 101)),
        (lambda: unopened(POOR, "K11"), "take", ("K11", None, None, None)),
        (MOMENTS["opening"], "discard Y8", ("Y8", "melds", 36, 101)),
        (MOMENTS["owing"], "discard Y2", ("R9", None, None, None)),
    ],
)
def test_a_refusal_has_its_tile_and_its_shortfall_as_fields(state, action, expected):
    with pytest.raises(IllegalActionError) as caught:
        state().apply(action)
    error = caught.value
    assert (error.tile, error.pattern, error.worth, error.needed) == expected
