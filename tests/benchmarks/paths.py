"""The ways in and out: text, lists, arrays, sheets, views, observations and JSON."""

import csv
import json
import os
import subprocess
import sys
import tempfile
from itertools import islice, repeat, tee
from pathlib import Path
from random import Random
from statistics import median
from subprocess import DEVNULL, PIPE
from time import perf_counter

import okey_rules as okey
from okey_rules.bots import greedy_bot
from tests.benchmarks import inputs
from tests.benchmarks.inputs import distinct
from tests.benchmarks.timing import (
    PASSES,
    microseconds_each,
    over_pairs,
    over_singles,
    print_row,
    race,
)

rng = Random(2027)
ROLLS = (rng.random() for _ in repeat(None))
TURKISH = {"R": "kırmızı ", "Y": "sarı ", "B": "mavi ", "K": "siyah ", "J": "sahte okey"}


def shuffled(hands):
    for hand, indicator in distinct(hands):
        yield rng.sample(list(hand), len(hand)), indicator


def in_turkish(tiles):
    return ", ".join(TURKISH[tile[0]] + tile[1:] for tile in tiles)


def texts():
    import riichienv

    def peer(hands, parse=riichienv.parse_hand, shanten=riichienv.calculate_shanten):
        for text in hands:
            shanten(parse(text)[0])

    forms = {
        "standard text": " ".join,
        "a list of tiles": list,
        "a list of texts": lambda tiles: " ".join(tiles).split(),
        "Turkish text": in_turkish,
    }
    for name, spell in forms.items():
        ours = ((spell(tiles), str(it)) for tiles, it in shuffled(inputs.random_hands(rng, 14)))
        theirs = distinct(map(inputs.mahjong_text, inputs.random_mahjong(rng)))
        race(
            f"distance / riichienv, from {name}",
            over_pairs(okey.distance),
            ours,
            peer,
            theirs,
            4000,
        )


def arrays():
    import numpy as np
    import riichienv
    from mahjong.agari import Agari

    from okey_rules import arrays

    def tables(hands):
        rows = ([*(tile.id for tile in tiles), it.id] for tiles, it in shuffled(hands))
        while True:
            yield np.array(list(islice(rows, 20_000)))

    def race_array(title, call, peer, theirs):
        def ours(arrays):
            call(arrays[0][:, :14], arrays[0][:, 14])

        hands = tables(inputs.random_hands(rng, 14))
        race(title, ours, hands, over_singles(peer), theirs, 20_000, ours_at_once=True)

    mahjong = distinct(inputs.random_mahjong(rng), tuple)
    race_array("arrays.distance / riichienv", arrays.distance, riichienv.calculate_shanten, mahjong)
    counts = map(inputs.mahjong_counts, mahjong)
    race_array("arrays.is_winning / mahjong", arrays.is_winning, Agari.is_agari, counts)


def gin_rummy_steps(pyspiel):
    game = pyspiel.load_game("gin_rummy")

    def steps(rolls):
        state = game.new_initial_state()
        for roll in rolls:
            if not (actions := state.legal_actions()):
                state = game.new_initial_state()
                actions = state.legal_actions()
            state.apply_action(actions[int(roll * len(actions))])

    return steps


def bot_steps():
    import riichienv

    def ours(rolls):
        state = okey.GameState.new(rng.getrandbits(64))
        for roll in rolls:
            if state.is_over:
                state = okey.GameState.new(rng.getrandbits(64))
            actions = state.view(state.current_player, recall=True).legal_actions()
            state = state.apply(actions[int(roll * len(actions))])

    def theirs(rolls):
        table = riichienv.RiichiEnv(seed=rng.getrandbits(32))
        seen = table.reset()
        for roll in rolls:
            if table.done():
                seen = table.reset()
            choices = {seat: observation.legal_actions() for seat, observation in seen.items()}
            seen = table.step({seat: it[int(roll * len(it))] for seat, it in choices.items()})

    race("view + legal_actions + apply / RiichiEnv", ours, ROLLS, theirs, ROLLS, 20_000)


def environments():
    import pyspiel

    from okey_rules.adapters.pettingzoo import env

    table = env()

    def ours(rolls):
        table.reset(seed=rng.getrandbits(64))
        for roll in rolls:
            observation, _, is_over, _, _ = table.last()
            if is_over:
                table.reset()
                observation = table.last()[0]
            actions = observation["action_mask"].nonzero()[0]
            table.step(actions[int(roll * len(actions))])

    theirs = gin_rummy_with_tensors(pyspiel)
    race("PettingZoo step / gin_rummy, with observations", ours, ROLLS, theirs, ROLLS, 5000)


def gin_rummy_with_tensors(pyspiel):
    game = pyspiel.load_game("gin_rummy")

    def theirs(rolls):
        """Chance is played too, but only a player's move counts as a step."""
        state = game.new_initial_state()
        for roll in rolls:
            if state.is_terminal():
                state = game.new_initial_state()
            while state.is_chance_node():
                state.apply_action(rng.choice(state.legal_actions()))
            state.observation_tensor()
            actions = state.legal_actions()
            state.apply_action(actions[int(roll * len(actions))])

    return theirs


def tables():
    import numpy as np
    import pyspiel

    from okey_rules import arrays, okey101

    count, steps = 1024, 20
    cases = {
        "classic, planes": {},
        "101, auto, compact": {"rules": okey101.STANDARD, "plays": "auto", "observe": "compact"},
    }
    for name, options in cases.items():
        seated = arrays.Tables(count, rng.getrandbits(64), **options)
        chance = np.random.default_rng(1)
        latest = [seated.reset()]

        def seconds(seated=seated, latest=latest, chance=chance):
            """Of one step of random moves. Choosing them is the learner's work, so is not timed."""
            mask = latest[0].legal_action_mask
            ids = (chance.random(mask.shape, np.float32) + mask).argmax(axis=1)
            start = perf_counter()
            latest[0] = seated.step(ids)
            return perf_counter() - start

        for _ in range(250):  # Until the tables are at all stages of their rounds.
            seconds()
        times, theirs = [], gin_rummy_with_tensors(pyspiel)
        for _ in range(PASSES):
            ours = sum(seconds() for _ in range(steps)) / steps / count * 1e6
            times.append((ours, microseconds_each(theirs, list(islice(ROLLS, 5000)), 5000)))
        print_row(f"Tables, {name} / gin_rummy with tensors", times)


def memory_of_tables():
    """In a process of its own, so that the peak is that of the tables."""
    if sys.platform != "linux":
        print("Tables' memory: left out, as it is read from Linux's /proc")
        return
    for options, steps in [
        ("observe='planes'", 10_000),
        ("rules=okey101.STANDARD, plays='auto'", 10_000),
        ("rules=okey101.STANDARD", 400),  # Choosing among 15,998 ids is slow.
    ]:
        script = PEAKS.format(options=options, steps=steps)
        subprocess.run([sys.executable, "-c", script], check=True)


PEAKS = """
import numpy as np
from okey_rules import arrays, okey101
def peak():  # Not getrusage, whose peak starts at the parent's.
    return int(open("/proc/self/status").read().split("VmHWM:")[1].split()[0]) * 1024 / 1e6
idle, chance, peaks = peak(), np.random.default_rng(1), []
tables = arrays.Tables(1024, 1, {options})
batch = tables.reset()
for step in range(1, {steps} + 1):
    mask = batch.legal_action_mask
    table, ids = np.divmod(np.flatnonzero(mask), mask.shape[1])
    counts = np.bincount(table)
    batch = tables.step(ids[counts.cumsum() - counts + chance.integers(counts)])
    if step in ({steps} // 4, {steps}):
        peaks.append(f"{{peak() - idle:.0f}} MB after {{step * 1024:,}} steps")
print("Tables(1024, {options})", *peaks, sep="; ")
"""


def played_views():
    while True:
        state = okey.GameState.new(rng.getrandbits(64))
        while not state.is_over:
            view = state.view(state.current_player, recall=True)
            yield view
            state = state.apply(greedy_bot(view, rng))


def views():
    ours, same = tee(played_views())
    documents = (view.to_dict() for view in same)
    to_json = over_singles(okey.PlayerView.to_json)
    race("view.to_json / json.dumps", to_json, ours, over_singles(json.dumps), documents, 2000)
    seeds = (rng.getrandbits(64) for _ in repeat(None))
    sample, new = over_pairs(okey.PlayerView.sample_state), over_singles(okey.GameState.new)
    cases = zip(played_views(), seeds, strict=True)
    race("sample_state / GameState.new", sample, cases, new, seeds, 2000)


COPY = (
    "import csv, sys; "
    "csv.writer(sys.stdout).writerows(csv.reader(open(sys.argv[1], newline='', encoding='utf-8')))"
)


def sheets():
    def seconds(*command):
        start = perf_counter()
        ended = subprocess.run(
            [sys.executable, *command], stdout=DEVNULL, stderr=PIPE, env=BUFFERED
        )
        assert ended.returncode in (0, 1), ended.stderr
        assert b"Traceback" not in ended.stderr
        return perf_counter() - start

    forms = {
        "one column": (inputs.random_hands(rng, 14), lambda tiles: [" ".join(tiles)]),
        "a column a tile": (inputs.random_hands(rng, 14), list),
        "winning hands": (inputs.winning_hands(rng), lambda tiles: [" ".join(tiles)]),
        "Turkish text": (inputs.random_hands(rng, 14), lambda tiles: [in_turkish(tiles)]),
    }
    for name, (hands, cells) in forms.items():
        times, stream = [], shuffled(hands)
        for _ in range(3):
            with tempfile.TemporaryDirectory() as folder:
                path = Path(folder, "hands.csv")
                with path.open("w", newline="", encoding="utf-8") as file:
                    names = [f"tile{n}" for n in range(1, 15)] if cells is list else ["tiles"]
                    csv.writer(file).writerow(["indicator", *names])
                    rows = ([it, *cells(tiles)] for tiles, it in islice(stream, SHEET))
                    csv.writer(file).writerows(rows)
                ours = seconds("-m", "okey_rules", "check", "--csv", path)
                times.append((ours, ours / seconds("-c", COPY, path)))
        ours, ratio = (median(column) for column in zip(*times, strict=True))
        print(f"check --csv, {name}: {ours:.2f} s for {SHEET:,} rows, {ratio:.1f} times a copy")


SHEET = 200_000
BUFFERED = {**os.environ, "PYTHONUNBUFFERED": ""}
SECTIONS = [texts, arrays, bot_steps, environments, tables, memory_of_tables, views, sheets]
