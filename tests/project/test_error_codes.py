"""Programs test an error's class and code, so each kind of bad input keeps its own."""

import numpy as np
import pytest

import okey_rules as okey
from okey_rules import GameState, Hand, Rules, Tile, arrays, bots, okey101
from okey_rules.adapters.pettingzoo import env
from okey_rules.bots import okey101 as bots101
from tests.support import JUNK, MELDS, position, refused

ARRAY = np.array([1, 2])
NAMES = {
    **vars(okey),
    "Notation": okey.Notation,
    "Rack": okey.Rack,
    "okey101": okey101,
    "arrays": arrays,
    "bots": bots,
    "bots101": bots101,
}
NAMES |= {"env": env, "position": position, "ARRAY": ARRAY, "JUNK": JUNK, "MELDS": MELDS}
NAMES |= {"STATE": GameState.new(7), "STATE_101": okey101.GameState.new(7)}

CODES = {
    (okey.NotationError, "unknown_tile"): [
        *(
            f"Hand({text!r})"
            for text in ["X", "-", "...", "|", "!", "hand:", ";", "R", "5", "R1-R5"]
        ),
        "Tile.parse('-')",
        "Notation().hand('R1 - R5')",
        "Notation().hand('-')",
    ],
    (okey.NotationError, "ambiguous_tile"): ["Hand('S5')", "Hand('okey')", "Hand('R1R2')"],
    (okey.NotationError, "bad_number"): ["Hand('R14')", "Hand('R0')", "Tile.of('red', 14)"],
    (okey.NotationError, "not_one_tile"): ["Tile.parse('')", "Tile.parse('R1 R2')"],
    (okey.NotationError, "text_too_long"): ["Hand('R1 ' * 5000)"],
    (okey.NotationError, "bad_id"): ["Tile.from_id(53)", "action_from_id(111)"],
    (okey.NotationError, "unknown_action"): [
        "parse_action('jump')",
        "okey101.parse_action('show')",
        "okey101.parse_action('swap R5=B9 on 0')",
    ],
    (okey.NotationError, "unknown_name"): [
        "distance(MELDS, 'K9', pattern='runs')",
        "distance(MELDS, 'K9', pattern=5)",
        "distance(MELDS, 'K9', pattern=ARRAY)",
        "arrange(MELDS, 'K9', pattern=ARRAY)",
        "arrays.distance([[1]], 13, pattern=ARRAY)",
        "STANDARD.points(ARRAY)",
        "Tile.of(ARRAY, 1)",
        "Rack.of('R1').sorted('K9', ARRAY)",
        "okey101.best_opening('R1', 'K9', pattern=ARRAY)",
        "okey101.GameState.from_position(indicator='K9', phase=ARRAY)",
        "okey101.GameState.from_position(indicator='K9', opened=[ARRAY] * 4)",
    ],
    (okey.HandError, "third_copy"): ["Hand('R1 R1 R1')", "distance('K9 K9', 'K9')"],
    (okey.HandError, "joker_indicator"): ["wild_for('J')", "distance('R1', 'J')"],
    (okey.HandError, "wrong_count"): ["is_winning('R1', 'K9')", "is_winning('', 'K9')"],
    (okey.HandError, "too_many_tiles"): ["Hand(['R1'] * 107)"],
    (okey.HandError, "tile_not_held"): ["Hand() - 'R1'"],
    (okey.HandError, "bad_row"): [
        "arrays.distance([[53]], 13)",
        "arrays.distance([[True, 5]], 13)",
        "arrays.distance([[4], [5]], [13, True])",
    ],
    (okey.RulesError, "bad_rule"): ["Rules(players=5)", "Rules(players='4')", "Rules(show=ARRAY)"],
    (okey.RulesError, "rules_conflict"): ["Rules(players=3, partners=True)"],
    (okey.PositionError, "bad_position"): ["position('R1')"],
    (okey.IllegalActionError, "not_your_turn"): ["STATE.apply('pass', player=3)"],
    (okey.IllegalActionError, "wrong_phase"): ["STATE.apply('draw')", "STATE_101.apply('draw')"],
    (okey.IllegalActionError, "tile_not_held"): [
        "position(JUNK + ' J', to_move=0).apply('discard R2')"
    ],
    (okey.IllegalActionError, "not_winning"): [
        "position(JUNK + ' J', to_move=0).apply('finish J')"
    ],
    (okey.FormatError, "bad_json"): ["GameState.from_json('{')"],
    (okey.FormatError, "missing_field"): ["GameState.from_json('{}')"],
    (okey.FormatError, "wrong_kind"): ["GameState.from_json(STATE_101.to_json())"],
    (okey.OkeyError, "bad_seed"): ["GameState.new('x' * 10_001)"],
    (okey.OkeyError, "no_such_seat"): ["STATE.view(4)"],
    (okey.OkeyError, "bad_argument"): [
        "arrange('R1', 'K9', goal='most')",
        "arrange('R1', 'K9', goal=ARRAY)",
        "bots.play([bots.greedy_bot], 7)",
        "bots.play_from(STATE, [bots.greedy_bot] * 4, 7, until=ARRAY)",
        "env(episode=ARRAY)",
        "env(render_mode=ARRAY)",
    ],
    (TypeError, "wrong_type"): [
        "Hand(5)",
        "Hand([5])",
        "GameState.new(None)",
        "STATE.apply(5)",
        "STATE.apply('pass', player=None)",
        "STATE.view(0, recall=ARRAY)",
        "STANDARD.points('melds', ARRAY)",
        "arrange('R1', 'K9', rules=101)",
        "bots.random_bot(STATE.view(0), None)",
        "bots101.random_bot(STATE_101.view(0), None)",
    ],
}


@pytest.mark.parametrize(
    ("kind", "code", "call"), [(*error, call) for error, calls in CODES.items() for call in calls]
)
def test_each_kind_of_bad_input_keeps_its_code(kind, code, call):
    with refused(kind, code):
        eval(call, NAMES)


@pytest.mark.parametrize(
    "call",
    [
        lambda: okey.distance("R1", "K9", rules=okey101.STANDARD),
        lambda: GameState.new(7, rules=okey101.STANDARD),
        lambda: okey101.Record(GameState.new(7), []),
        lambda: okey101.GameState.new(7, rules=Rules()),
    ],
    ids=range(4),
)
def test_a_value_of_the_other_game_is_refused_by_naming_both_games(call):
    with refused(TypeError, "wrong_type", "classic Okey") as caught:
        call()
    assert "101" in str(caught.value)


@pytest.mark.parametrize("text", ["", " ", "[]", "( , )", "{}\n", "\ufeff", repr(Hand())])
def test_text_of_only_spaces_commas_and_brackets_is_an_empty_hand(text):
    assert Hand(text) == Hand()


def test_a_range_is_quoted_whole():
    with refused(okey.NotationError, "unknown_tile", "'Kırmızı 7-8-9-10' is not a tile"):
        Hand("R1, Kırmızı 7-8-9-10, R2")
    assert Tile.parse("Kırmızı 7") is Tile.R7
