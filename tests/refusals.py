"""A way for a user to get each error and each problem."""

import json
from random import Random

import okey_rules as okey
from okey_rules import GameState, Hand, Record, Rules, arrays, bots, okey101
from tests.okey101.moments import MOMENTS
from tests.okey101.test_openings import VERDICTS
from tests.okey101.test_refusals import REFUSALS
from tests.support import HAS_OPEN_SPIEL, JUNK, MELDS, last_tiles, position


def _damaged(**changes):
    GameState.from_dict({**GameState.new(7).to_dict(), **changes})


def _record_that_starts(**changes):
    data = GameState.new(7).record().to_dict()
    Record.from_dict({**data, "start": {**data["start"], **changes}})


def _idler(view, rng):
    return view.legal_actions()[-1 if view.phase == "show" else 0]


def _environment():
    from okey_rules.adapters.pettingzoo import env

    return env()


def _open_spiel():
    from okey_rules.adapters.openspiel import OkeyGame

    return OkeyGame().new_initial_state()


CALLS = [
    *(lambda text=text: okey.Tile.parse(text) for text in ["X", "S5", "R14", "", "R1 " * 5000]),
    lambda: okey.parse_action("jump"),
    lambda: okey.Color("green"),
    lambda: okey.Tile.from_id(53),
    lambda: okey.Notation(red="K"),
    lambda: arrays.distance([[53]], "K9"),
    lambda: Hand("R1 R1 R1"),
    lambda: okey.distance("R1*", "K9"),
    lambda: okey.wild_for("J"),
    lambda: okey.is_winning("R1", "K9"),
    lambda: Hand(["R1"] * 107),
    lambda: Hand() - "R1",
    lambda: Rules(players=5),
    lambda: Rules(players=3, partners=True),
    lambda: position("R1 R1 R1", dealer=7, stock="", turn=-1, shown_by=0),
    lambda: position(turn=1),
    lambda: _record_that_starts(events=[{"step": 0, "seat": 0, "action": "pass", "tile": None}]),
    lambda: GameState.new(7).apply("pass", player=3),
    lambda: GameState.new(7, rules=Rules(starting_score=1)).apply("show").apply("draw"),
    lambda: GameState.new(7).apply("draw"),
    *(
        lambda action=action: position(Hand(JUNK) + "J", to_move=0).apply(action)
        for action in ["discard R2", "finish J"]
    ),
    *(lambda action=action: position(to_move=0).apply(action) for action in ["take", "pass"]),
    lambda: last_tiles(JUNK, "").apply("draw"),
    *(lambda text=text: GameState.from_json(text) for text in ["{", "[" * 9, "{}"]),
    lambda: GameState.from_json(json.dumps(" " * 16_000_000)),
    lambda: _damaged(kind="view"),
    lambda: _damaged(version=99),
    lambda: _damaged(more=1),
    lambda: _damaged(seed=7),
    lambda: _damaged(step=1),
    lambda: bots.play([lambda view, rng: 1 / 0] * 4, 7),
    lambda: bots.play([lambda view, rng: "deal"] * 4, 7),
    lambda: bots.play([_idler] * 2, 7, rules=Rules(players=2, turn_limit=1, show="never")),
    lambda: bots.random_bot(GameState.new(7).view(1), Random(0)),
    lambda: Hand(5),
    lambda: okey.build_wall(1, 0),
    lambda: GameState.new("\ud800"),
    lambda: GameState.new(7).view(4),
    lambda: _environment().game_state,
    *([lambda: _open_spiel().apply_action(52)] if HAS_OPEN_SPIEL else []),
]


def _no_plays():
    rules = okey101.Rules(opening_points=400, opening_pairs=11)
    tables = arrays.Tables(1, rules=rules, plays="auto")
    tables.reset()
    tables.step([55])


def _stuck():
    data = okey101.Record(MOMENTS["opening"](), []).to_dict()
    data["start"]["to_open"][0] = 200
    okey101.Record.from_dict(data)


CALLS += [lambda case=case: case[0]().apply(case[1]) for case in REFUSALS]
CALLS += [_no_plays, _stuck, lambda: MOMENTS["opening"]().view(1).sample_state(0)]

_GROUPS = ["R1", "R1 Y2 B3", "R5 R5 Y5", "R8 Y8 B8 K10 K10", "Y1 Y1 Y2", "B1 B2 B4", "K13 K1 K2"]
_ROW = " ".join(f"R{number}" for number in range(1, 14))


def errors():
    for call in CALLS:
        try:
            call()
        except okey.OkeyError as error:
            yield error
        else:
            raise AssertionError(f"line {call.__code__.co_firstlineno} was not refused")


def problems():
    layouts = [_GROUPS, ["R1 R2"], ["R1 R1", MELDS[:8]], [f"{_ROW} R1", "Y12 Y13 Y1"]]
    for high_one in (True, False):
        for layout in layouts:
            yield from okey.check_groups(layout, "K9", rules=Rules(high_one=high_one)).problems
    yield from okey.check_hand("R1 R2 R3 Y7 B7 K7 B11 B12 B13 K2 K3 J K5 K6", "Y1").problems
    for view, groups, _ in VERDICTS:
        yield from okey101.check_opening(view(), groups).problems
    for error in errors():
        yield from getattr(error, "problems", ())
