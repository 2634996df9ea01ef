"""Importing the package more than once in a process, and building it where mypyc cannot run."""

import os
import shutil
import subprocess
import sys
import textwrap
from importlib.util import find_spec

import pytest

from okey_rules import COMPILED
from tests.support import ROOT

PLAY = """
from okey_rules import GameState, Hand, Phase, Tile, is_winning
from okey_rules.bots import greedy_bot, play

def check():
    state = GameState.new(7)
    assert state.phase is Phase.SHOW and state.indicator is Tile.B5
    assert state.apply("show").scores == (20, 19, 19, 19)
    assert is_winning(Hand("R1 R2 R3 Y7 B7 K7 B12 B13 B1 K2 K3 K4 K5 K6"), "Y1")
    final = play([greedy_bot] * 4, 7)
    assert GameState.from_json(final.to_json()) == final
"""


def python(*arguments, **options):
    env = {name: value for name, value in os.environ.items() if name != "PYTEST_ADDOPTS"}
    ended = subprocess.run(
        [sys.executable, *arguments], capture_output=True, text=True, env=env, **options
    )
    assert ended.returncode == 0, ended.stdout + ended.stderr
    return ended.stdout + ended.stderr


@pytest.mark.parametrize("first", ["import okey_rules", PLAY + "check()"], ids=["bare", "used"])
def test_importing_again_after_the_modules_were_forgotten(first):
    forgotten = f"with mock.patch.dict(sys.modules):\n{textwrap.indent(first, ' ')}\n"
    python("-c", f"import sys\nfrom unittest import mock\n{forgotten * 2}{PLAY}check()")


def test_states_are_freed_soundly_from_any_depth():
    """CPython puts off freeing what is nested deeply, and ``-X dev`` checks each block it frees."""
    code = """
from okey_rules import GameState, okey101
for game in (GameState, okey101.GameState):
    chain = None
    for seed in range(200):
        chain = [chain, game.new(seed)]
        chain[1].legal_actions()
    del chain
print("freed")
"""
    assert python("-X", "dev", "-c", code) == "freed\n"


@pytest.mark.long
def test_a_user_can_measure_the_coverage_of_one_of_their_own_modules(tmp_path):
    (tmp_path / "mygame").mkdir()
    (tmp_path / "mygame/__init__.py").write_text("import okey_rules")
    (tmp_path / "mygame/server.py").write_text(PLAY)
    (tmp_path / "test_server.py").write_text("from mygame.server import check as test_it")
    assert "1 passed" in python("-m", "pytest", "--cov=mygame.server", cwd=tmp_path)


@pytest.mark.skipif(not find_spec("_xxsubinterpreters"), reason="needs Python 3.11 or 3.12")
def test_a_second_interpreter_works_or_is_refused_and_leaves_the_first_sound():
    code = f"""
import _xxsubinterpreters as interpreters
{PLAY}
for _ in range(2):
    other = interpreters.create(isolated=False)
    try:
        interpreters.run_string(other, {PLAY + "check()"!r})
    except interpreters.RunFailedError as error:
        print(error)
    interpreters.destroy(other)
    check()
"""
    told = python("-c", code)
    assert told.count("ImportError'>: the compiled okey_rules is already") == 2 * COMPILED
    assert COMPILED or not told


@pytest.mark.long
def test_it_builds_interpreted_where_importing_mypyc_exits(tmp_path, monkeypatch):
    for name in ("setup.py", "pyproject.toml", "README.md", "LICENSE"):
        shutil.copy(ROOT / name, tmp_path)
    shutil.copytree(ROOT / "src", tmp_path / "src")
    (tmp_path / "mypyc.py").write_text("raise SystemExit('Running mypy on PyPy is not supported')")
    monkeypatch.delenv("OKEY_RULES_NO_COMPILE", raising=False)
    stale = tmp_path / "out/okey_rules/deleted.py"
    stale.parent.mkdir(parents=True)
    stale.touch()
    told = python("setup.py", "build", "--build-lib", "out", cwd=tmp_path)
    assert "will run interpreted: Running mypy on PyPy" in told
    assert (tmp_path / "out/okey_rules/solver/_kernel.py").exists()
    assert not stale.exists()
