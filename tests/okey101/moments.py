"""Moments of Okey 101 under K9, where K10 is wild."""

from random import Random

from hypothesis import strategies as st

from okey_rules import okey101, testing
from tests.support import after

RICH = "R11 R12 R13 Y11 Y12 Y13 B11 B12 B13 R1 R1 Y3 Y3 B5 B5 K7 K7 K2 K2 Y8 B9"
POOR = "R11 R12 R13 Y7 Y8 Y9 B8 B9 R1 R3 R5 R7 Y1 Y3 Y5 B1 B3 K2 K4 K6 K13"
TABLE = ["R4 K10 R6", "Y7 B7 K10", "B1 B1"]

any_state = testing.okey101_states(rules=st.just(okey101.STANDARD) | testing.okey101_rules())


def unopened(hand, offered="K1", **arguments):
    """Seat 0 is to draw or to take."""
    return okey101.GameState.from_position(
        indicator="K9",
        hands=[hand, None, None, None],
        discards=["", "", "", offered],
        to_move=0,
        **arguments,
    )


def opened(hand, offered=None, table=TABLE, pattern="melds", others=("melds", None, None), **more):
    """Seat 0 has opened, and has drawn unless a tile is on offer."""
    return okey101.GameState.from_position(
        indicator="K9",
        hands=[hand, None, None, None],
        discards=["", "", "", offered or ""],
        table=table,
        owners=[1] * len(table),
        opened=[pattern, *others],
        to_move=0,
        phase="draw" if offered else "discard",
        **more,
    )


MOMENTS = {
    "dealt": lambda: okey101.GameState.new(7),
    "opening": lambda: after(unopened(RICH, "B10"), "take", "lay R11 R12 R13"),
    "owing": lambda: after(opened("R5 R7 Y2 Y4", "R9"), "take", "swap R5 on 0", "lay R7 on 0"),
    "busy": lambda: after(opened("R7 K7 R3 Y2 Y4"), "lay K7 on 1", "swap R7 on 1", "lay R3 on 0"),
    "won": lambda: after(opened("R5 R7"), "swap R5 on 0", "lay R7 on 0", "discard K10"),
    "next": lambda: MOMENTS["won"]().apply("deal"),
    "void": lambda: after(
        unopened(RICH, opened=[None, "pairs", "pairs", "pairs"]),
        "draw",
        *(f"lay {tile} {tile}" for tile in ["R1", "Y3", "B5", "K7", "K2"]),
    ),
}


def played(state, seed=0):
    """Every state to the end of the game, with plays rather than discards."""
    rng = Random(seed)
    yield state
    while legal := state.legal_actions():
        eager = [it for it in legal if str(it).split()[0] not in ("discard", "draw")]
        state = state.apply(rng.choice(eager or legal))
        yield state
