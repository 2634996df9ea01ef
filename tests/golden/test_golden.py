"""What users may have stored. Every later release passes these tests, on these very files.

Never write the files again: a new format gets a folder of its own.
"""

import json
import pickle
import subprocess
import sys
from pathlib import Path

import pytest

import okey_rules as okey
from okey_rules import (
    GameState,
    Hand,
    PlayerView,
    Record,
    Rules,
    analysis,
    bots,
    build_wall,
    render,
)
from okey_rules.bots import okey101 as bots101
from tests.oracles.game import Model

HERE = Path(__file__).parent
FORMAT_1 = HERE / "format1"
KINDS = {"state": GameState, "record": Record, "view": PlayerView}


def load(name):
    return KINDS[name.split("-")[0]].from_json((FORMAT_1 / f"{name}.json").read_bytes())


@pytest.mark.parametrize(
    "name",
    [
        "record-classic",
        "record-partners",
        "state-house-rules",
        "state-in-play",
        "state-sampled",
        "view-recall",
        "view-spectator",
    ],
)
def test_documents_of_format_1_open_whole(name):
    assert load(name).to_json() + "\n" == (FORMAT_1 / f"{name}.json").read_text()


def test_records_of_format_1_replay_to_the_same_end():
    *_, team = load("record-partners").replay()
    assert (team.scores, team.winners) == ((0, 4, 0, 4), (1, 3))
    states = list(load("record-classic").replay())
    assert (states[-1].scores, states[-1].is_over) == ((6, 0, 3, 8), True)
    assert states[168] == load("state-in-play")
    assert states[168].view(states[168].current_player, recall=True) == load("view-recall")


def test_the_model_of_the_game_agrees_with_the_classic_record():
    model = Model(7, Rules())
    for action in load("record-classic").actions:
        model.play(str(action))
    assert (model.scores, model.phase) == ([6, 0, 3, 8], "game_over")


def test_pickles_of_the_first_release_open():
    *values, state, record = pickle.loads((FORMAT_1 / "values.pickle").read_bytes())
    lines = (FORMAT_1 / "values.txt").read_text().splitlines()
    assert values == [eval(line, vars(okey)) for line in lines]
    assert (state, record) == (GameState.new(7).apply("pass"), state.record())


@pytest.mark.parametrize("line", range(9))
def test_a_seed_deals_the_same_for_ever(line):
    deal = json.loads((HERE / "deals.jsonl").read_text().splitlines()[line])
    tag, _, text = deal["seed"].partition(":")
    seed = {"int": int, "str": str, "bytes": bytes.fromhex}[tag](text)
    wall = build_wall(seed, deal["round"])
    assert (wall.indicator, " ".join(sum(wall.stacks, ()))) == (deal["indicator"], deal["tiles"])
    for players, dealer in deal["first_dealer"].items():
        assert GameState.new(seed, rules=Rules(players=int(players))).dealer == dealer


def test_a_seed_fills_a_position_and_a_sample_the_same_for_ever():
    chosen = GameState.from_position(indicator="K9", seed=3, shown_by=2)
    assert chosen.hands[2] == Hand("R1 Y1 Y2 Y3 Y10 Y13 B10 K3 K4 K7 K8 K8 K9 K13")
    assert chosen.stock[:5] == ("B11", "B4", "Y4", "B9", "Y4")
    sample = GameState.new(7).view(0).sample_state(3)
    assert sample.hands[2] == Hand("R1 R2 R3 R6 R8 Y3 Y4 Y5 B1 B9 K1 K2 K8 J")
    assert sample.stock[:5] == ("K1", "Y9", "Y8", "K13", "B11")


def unpickled(name):
    return pickle.loads((FORMAT_1 / f"{name}.pickle").read_bytes())


def test_pickled_errors_of_the_first_release_open_whole():
    pytest.importorskip("pettingzoo")
    errors = unpickled("errors")
    told = [f"{type(error).__name__} {error.code} {error}" for error in errors]
    assert told == (FORMAT_1 / "errors.txt").read_text().splitlines()
    *_, position, illegal, damaged, wrong_type, bot, not_reset = errors
    assert position.problems == (("dealer", "no_such_seat", "7: seats run from 0 to 3"),)
    assert type(position.problems[0]) is okey.PositionProblem
    assert (illegal.index, damaged.path) == (1, "$.kind")
    assert (bot.bot, bot.seat, bot.seed, bot.record) == ("cheat", 0, 7, GameState.new(7).record())
    assert isinstance(wrong_type, TypeError)
    assert isinstance(not_reset, AttributeError)


def test_pickled_bots_and_reports_of_the_first_release_open():
    report, *functions = unpickled("bots")
    assert report == eval((FORMAT_1 / "report.txt").read_text(), vars(bots))
    assert (repr(report) + "\n", report.deals) == ((FORMAT_1 / "report.txt").read_text(), ())
    with pytest.raises(okey.OkeyError, match="no deals"):
        report.difference("greedy_bot", "random_bot")
    assert functions == [bots.random_bot, bots.greedy_bot, bots.expert_bot, bots.play, bots.arena]


def test_pickled_functions_and_classes_of_the_first_release_open():
    named = unpickled("names")
    assert named.pop("picture").startswith("<svg")
    assert len(named) > 40
    assert named == {name: {**vars(okey), **vars(render)}[name] for name in named}


@pytest.mark.parametrize("kind", KINDS)
def test_documents_of_format_2_open_whole(kind):
    text = (HERE / "format2" / f"{kind}.json").read_text()
    value = KINDS[kind].from_json(text)
    assert value.to_json() + "\n" == text
    final = list(value.replay())[-1] if kind == "record" else value
    assert final.scores == (12, 14, 14, 16)


@pytest.mark.parametrize("name", ["record-game", "state-opening", "view-owing", "view-won"])
def test_documents_of_okey_101_open_whole(name):
    text = (HERE / "okey101" / f"{name}.json").read_text()
    kind = getattr(okey.okey101, KINDS[name.split("-")[0]].__name__)
    assert kind.from_json(text).to_json() + "\n" == text


def test_a_record_of_okey_101_replays_to_the_same_end_from_the_same_deal():
    record = okey.okey101.Record.from_json((HERE / "okey101/record-game.json").read_text())
    assert list(record.replay())[-1].scores == (-92, 24)
    assert record.start == okey.okey101.GameState.new(7, rules=record.start.rules)


def test_pickles_of_okey_101_open():
    *values, state = pickle.loads((HERE / "okey101/values.pickle").read_bytes())
    lines = (HERE / "okey101/values.txt").read_text().splitlines()
    assert values == [eval(line, vars(okey) | vars(okey.okey101)) for line in lines]
    assert state.to_json() + "\n" == (HERE / "okey101/state-opening.json").read_text()


def test_pickled_bots_and_reports_of_okey_101_open():
    report, *functions = pickle.loads((HERE / "okey101/bots.pickle").read_bytes())
    assert report == eval((HERE / "okey101/report.txt").read_text(), vars(bots) | vars(bots101))
    players = [bots101.random_bot, bots101.idle_bot, bots101.greedy_bot, bots101.expert_bot]
    assert functions == [*players, bots.idle_bot, bots.play_from]


def test_a_rack_and_a_notation_open():
    text = (HERE / "rooms/rack.json").read_text()
    rack, notation = pickle.loads((HERE / "rooms/values.pickle").read_bytes())
    assert rack == okey.Rack.from_json(text)
    assert rack.to_json() + "\n" == text
    assert notation.hand("5K 12S SO") == Hand("R5 Y12 J")


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize(
    ("folder", "game", "scores"),
    [("format3", okey, (96, -80, 129)), ("okey101-format2", okey.okey101, (12, -61, 4))],
    ids=["leftovers", "101"],
)
def test_amended_documents_open_whole(folder, game, scores, kind):
    text = (HERE / folder / f"{kind}.json").read_text()
    value = getattr(game, KINDS[kind].__name__).from_json(text)
    assert value.to_json() + "\n" == text
    final = list(value.replay())[-1] if kind == "record" else value
    assert (final.scores, final.amendments[0].reason) == (scores, "false finish")


@pytest.mark.parametrize("kind", KINDS)
def test_documents_with_free_taking_open_whole(kind):
    text = (HERE / "okey101-format3" / f"{kind}.json").read_text()
    value = getattr(okey.okey101, KINDS[kind].__name__).from_json(text)
    assert value.to_json() + "\n" == text
    final = list(value.replay())[-1] if kind == "record" else value
    assert (final.fines, final.taken) == ((0, 50, 0), "R7")


def test_pickles_of_0_3_0_open():
    names = {it: getattr(okey, it) for it in (*okey.__all__, "okey101")} | {"analysis": analysis}
    lines = (HERE / "pickles-0.3/values.txt").read_text().splitlines()
    values = pickle.loads((HERE / "pickles-0.3/values.pickle").read_bytes())
    by_line = dict(zip(lines, pickle.loads(pickle.dumps(values)), strict=True))
    apply, amend = by_line.pop("GameState.apply"), by_line.pop("okey101.GameState.amend")
    assert list(by_line.values()) == [eval(line, names) for line in by_line]
    assert apply(okey.GameState.new(7), "pass") == okey.GameState.new(7).apply("pass")
    with pytest.raises(okey.OkeyError, match="round"):
        amend(okey.okey101.GameState.new(7), [1] * 4)


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("game", [okey, okey.okey101], ids=["format4", "okey101-format4"])
def test_documents_of_format_4_open_whole(game, kind, request):
    text = (HERE / request.node.callspec.id.removesuffix(f"-{kind}") / f"{kind}.json").read_text()
    value = getattr(game, KINDS[kind].__name__).from_json(text)
    assert value.to_json() + "\n" == text
    final = list(value.replay())[-1] if kind == "record" else value
    assert (final.round_number, [it.step for it in final.amendments]) == (2, [3, final.step])


@pytest.mark.parametrize("kind", KINDS)
def test_documents_with_a_tables_own_numbers_open_whole(kind):
    text = (HERE / "okey101-format5" / f"{kind}.json").read_text()
    value = getattr(okey.okey101, KINDS[kind].__name__).from_json(text)
    assert (value.to_json() + "\n", value.to_dict()["version"]) == (text, 5)
    assert (list(value.replay())[-1] if kind == "record" else value).scores == (8, 29, 4, 38)


@pytest.mark.parametrize(
    ("name", "kind", "scores"),
    [
        ("classic", okey.Pad, (133, -12, 30, 230)),
        ("okey101", okey.okey101.Pad, (129, 303, 18, -202)),
        ("classic-2", okey.Pad, (18, 20, 18, 18)),
        ("okey101-2", okey.okey101.Pad, (-50, 300, 17, 40)),
    ],
)
def test_pads_open_whole(name, kind, scores):
    text = (HERE / "pads" / f"{name}.json").read_text()
    pad = kind.from_json(text)
    assert (pad.to_json() + "\n", pad.scores) == (text, scores)


def raised(call):
    with pytest.raises(okey.OkeyError) as caught:
        call()
    return caught.value


def outline(value):
    """What must be the same in a value that 0.4.0 pickled, and in one that is made today."""
    if isinstance(value, tuple):
        return list(map(outline, value))
    if isinstance(value, okey.OkeyError):
        return type(value), value.code, value.seat, value.tile, value.detail
    if isinstance(value, analysis.Outlook | analysis.Review):  # The estimates may change.
        return type(value), okey.describe(value)[:4]
    if isinstance(value, analysis.Advice):
        return value.actions, value.reasons, value.wild, value.targets, 0 <= value.chance <= 1
    if type(value).__name__ == "Tables":
        return value.state(1)
    return value.tolist() if hasattr(value, "tolist") else value


def test_pickles_of_0_4_0_open():
    arrays = pytest.importorskip("okey_rules.arrays")
    names = {it: getattr(okey, it) for it in (*okey.__all__, "okey101")}
    names |= {"analysis": analysis, "arrays": arrays, "bots": bots, "bots101": bots101}
    names |= {"render": render, "raised": raised}
    lines = (HERE / "pickles-0.4/values.txt").read_text().splitlines()
    values = pickle.loads((HERE / "pickles-0.4/values.pickle").read_bytes())
    for line, value in zip(lines, values, strict=True):
        assert outline(value) == outline(eval(line, names)), line


def test_the_functions_and_methods_that_0_4_0_pickled_open_in_a_new_process():
    pytest.importorskip("numpy")
    code = """
import pickle, pkgutil, sys
named = pickle.load(sys.stdin.buffer)
for name, value in named.items():
    assert value == pkgutil.resolve_name(name) or "." in name.partition(":")[2], name
state = named["okey_rules:GameState.new"](7)
assert named["okey_rules:GameState.apply"](state, "show") == state.apply("show")
assert named["okey_rules:GameState.to_json"](state) == state.to_json()
"""
    pickled = (HERE / "pickles-0.4/names.pickle").read_bytes()
    subprocess.run([sys.executable, "-c", code], input=pickled, check=True)
